"""What a format is, and what an input is once it has been read.

An input is held by columns: each name has one flat list of all its values, and each repetition has
the list of how often it ran. A rule is then a few passes over lists, however the input is nested.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

# The repetitions around a value, outermost first, each spelt as its count: ("T", "N-1").
# Repetitions that are spelt alike are one scope, which is what pairs A[N] with B[N].
Scope = tuple[str, ...]
Column = list[Any]

NUMBER, TEXT, TRUTH, TUPLE, SET = "a number", "text", "a condition", "a tuple", "a set"


class Expr(NamedTuple):
    op: str  # "constant", "name", "position", "index", an operator or a function.
    args: tuple["Expr", ...] = ()
    value: Any = None  # The constant, or the name.
    scope: Scope = ()  # It has one value for each run of this scope.
    kind: str = NUMBER
    has_gaps: bool = False  # Whether some of those values may be missing or undefined.
    within: Scope = ()  # For an index, the scope of the name that it picks from.

    def walk(self) -> Iterator["Expr"]:
        yield self
        for argument in self.args:
            yield from argument.walk()

    def names(self) -> list[str]:
        found = (part.value for part in self.walk() if part.op in ("name", "index"))
        return list(dict.fromkeys(found))


class Item(NamedTuple):
    """A part of a line: a value, an array of values, or a fixed word."""

    name: str = ""
    length: Expr | None = None
    word: str = ""


class Line(NamedTuple):
    alternatives: tuple[tuple[Item, ...], ...]
    scope: Scope
    text: str
    key: str  # With several alternatives, the column of this name says which each line took.
    word_place: int = 0  # Where the word stands that tells the alternatives apart.


class Repeat(NamedTuple):
    body: tuple["Line | Repeat", ...]
    scope: Scope  # That of its body.
    times: Expr | None  # None for `until` and `to end`.
    until: str = ""


class Variable(NamedTuple):
    name: str
    scope: Scope
    line: Line
    type: str = "integer"  # Or "real", "string", or "word" for one of a few quoted choices.
    is_array: bool = False
    is_optional: bool = False  # Lines that take another alternative hold None.


class Rule(NamedTuple):
    text: str
    # It holds if each of these does: `1 <= H, W <= 9` makes four.
    checks: tuple[Expr, ...]


class Grid(NamedTuple):
    """What a `grid(...)` rule declares."""

    name: str
    width: Expr
    cells: str
    once: str = ""
    at_least_once: str = ""
    wall: str = ""
    checks: tuple[Expr, ...] = ()  # What makes up the rule.

    @property
    def plain(self) -> str:
        """The cells that may occur any number of times, open ones first."""
        repeatable = (cell for cell in self.cells if cell not in self.once)
        return "".join(sorted(repeatable, key=self.wall.__contains__))

    @property
    def required(self) -> str:
        return "".join(dict.fromkeys(self.once + self.at_least_once))


class Format(NamedTuple):
    text: str
    layout: tuple[Line | Repeat, ...]
    variables: dict[str, Variable]  # In the order of the input.
    counts: dict[Scope, Expr | None]  # How often each repetition runs.
    tests: frozenset[Scope]  # The repetitions of several lines, such as a file's tests.
    rules: tuple[Rule, ...] = ()
    guesses: tuple[Rule, ...] = ()  # The `~` lines, without the mark.
    unchecked: tuple[str, ...] = ()  # The `?` lines, without the mark.
    grids: tuple[Grid, ...] = ()
    allows_leading_zeros: bool = False  # As in the header of a `[grid]`.

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def caveats(self) -> list[str]:
        """The `?` and `~` lines, as they are shown beside a finding."""
        unchecked = [f"? {text}" for text in self.unchecked]
        return unchecked + [f"~ {guess.text}" for guess in self.guesses]


class Values:
    """One input. It is hashable, so leave it unchanged once it has been handed on."""

    def __init__(self, columns: dict[str, Column], counts: dict[Scope, list[int]]) -> None:
        self.columns = columns
        self.counts = counts  # For each run of the scope around it, how often a scope ran.

    def total(self, scope: Scope) -> int:
        return sum(self.counts_of(scope)) if scope else 1

    def counts_of(self, scope: Scope) -> list[int]:
        if scope in self.counts:
            return self.counts[scope]
        strings = self.columns[scope[-1].removeprefix(_CHARACTERS)]
        return [len(string or "") for string in strings]

    @cached_property
    def _hash(self) -> int:
        # As text, because the numbers -1 and -2 have the same hash.
        return hash(repr((sorted(self.columns.items()), sorted(self.counts.items()))))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Values):
            return NotImplemented
        return self.columns == other.columns and self.counts == other.counts

    def __repr__(self) -> str:
        return f"Values({self.columns}, {self.counts})"


_CHARACTERS = "characters of "


def characters_scope(variable: Variable) -> Scope:
    """The scope that runs once for each character of a string."""
    return (*variable.scope, _CHARACTERS + variable.name)


def encloses(outer: Scope, inner: Scope) -> bool:
    return inner[: len(outer)] == outer


def lines_of(layout: tuple[Line | Repeat, ...]) -> Iterator[Line]:
    for node in layout:
        if isinstance(node, Line):
            yield node
        else:
            yield from lines_of(node.body)
