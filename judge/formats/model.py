"""What a format is, and what an input is once it has been read.

An input is held by columns: each name has one flat list of all its values, and each repetition has
the list of how often it ran. A rule is then a few passes over lists, however the input is nested.
Under `T; repeat T: { N; A[N] }`, the input `2 / 1 / 7 / 2 / 8 9` is held as

    columns = {"T": [2], "N": [1, 2], "A": [7, 8, 9]}
    counts = {("T",): [2], ("T", "N"): [1, 2]}
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal, NamedTuple

from judge.formats.operations import Op


@dataclass(frozen=True)
class CharactersOf:
    """A repetition that no line has: it runs once for each character of a string."""

    string: str

    def __str__(self) -> str:
        return f"characters of {self.string}"


# The repetitions around a value, outermost first, each spelt as its count: ("T", "N-1").
# Repetitions that are spelt alike are one scope, which is what pairs A[N] with B[N].
Scope = tuple[str | CharactersOf, ...]


@dataclass(frozen=True)
class TakenAlternative:
    """The column that says which alternative each run of a line took, counted from 0."""

    line: int


@dataclass(frozen=True)
class LengthOf:
    """The column of a string's lengths. It is made before the string, so rules can limit it."""

    string: str

    def __str__(self) -> str:
        return f"len({self.string})"


@dataclass(frozen=True)
class RunCount:
    """The column that decides how often an `until` or a `to end` runs."""

    scope: Scope


@dataclass(frozen=True)
class TakenOption:
    """The column that decides which side of an `or` each generated value meets."""

    number: int


# These columns exist only while an input is being generated or shrunk.
WorkingColumn = LengthOf | RunCount | TakenOption
ColumnName = str | TakenAlternative | WorkingColumn  # A str is the name of a variable.
Column = list[Any]
ValueType = Literal["integer", "real", "string", "word"]  # A word is one of a few quoted choices.


class Kind(StrEnum):
    """What an expression yields, as a message calls it."""

    NUMBER = "a number"
    TEXT = "text"
    TRUTH = "a condition"
    TUPLE = "a tuple"
    SET = "a set"


class Expr(NamedTuple):
    """An expression. `syntax` makes them as they are written, and `expressions` checked ones."""

    op: Op
    args: tuple[Expr, ...] = ()
    value: Any = None  # The constant, or the name.
    # The type checker fills in the rest.
    scope: Scope = ()  # It has one value for each run of this scope.
    kind: Kind = Kind.NUMBER
    has_gaps: bool = False  # Whether some of those values may be missing or undefined.
    within: Scope = ()  # For an index, the scope of the name that it picks from.

    def walk(self) -> Iterator[Expr]:
        """Itself and all its parts, from left to right."""
        waiting = [self]
        while waiting:
            part = waiting.pop()
            yield part
            waiting += reversed(part.args)

    def names(self) -> list[ColumnName]:
        found = (part.value for part in self.walk() if part.op in ("name", "index"))
        return list(dict.fromkeys(found))


class Item(NamedTuple):
    """A part of a line: a value, an array of values, or a fixed word."""

    name: str = ""
    length: Expr | None = None
    word: str = ""


class LayoutLine(NamedTuple):
    alternatives: tuple[tuple[Item, ...], ...]
    text: str = ""  # As it was typed.
    place: int = 0  # On which line of the format's text, from 1.
    # The type checker fills in the rest.
    scope: Scope = ()
    number: int = 0  # It tells this line from the others of its format.
    word_place: int = 0  # Where the word stands that tells the alternatives apart.

    @property
    def is_choice(self) -> bool:
        return len(self.alternatives) > 1

    @property
    def taken(self) -> TakenAlternative:
        """Only a line with several alternatives has this column."""
        return TakenAlternative(self.number)

    def alternatives_with(self, name: str) -> frozenset[int]:
        return frozenset(
            number
            for number, items in enumerate(self.alternatives)
            if any(item.name == name for item in items)
        )


class Repeat(NamedTuple):
    times: Expr | None  # None for `until` and `to end`.
    body: Layout
    until: str = ""
    place: int = 0  # On which line of the format's text, from 1.
    scope: Scope = ()  # That of its body. The type checker fills it in.


Layout = tuple[LayoutLine | Repeat, ...]


class Variable(NamedTuple):
    name: str
    scope: Scope
    line: LayoutLine
    type: ValueType = "integer"
    is_array: bool = False
    is_optional: bool = False  # Lines that take another alternative hold None.

    @property
    def is_text(self) -> bool:
        return self.type in ("string", "word")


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
    layout: Layout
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
    def counted(self) -> set[ColumnName]:
        """The names that a count, or the width of a grid, depends on."""
        counts = [*filter(None, self.counts.values()), *(grid.width for grid in self.grids)]
        return {name for count in counts for name in count.names()}

    @property
    def caveats(self) -> list[str]:
        """The `?` and `~` lines, as they are shown beside a finding."""
        unchecked = [f"? {text}" for text in self.unchecked]
        return unchecked + [f"~ {guess.text}" for guess in self.guesses]


class Values:
    """One input. It is hashable, so leave it unchanged once it has been handed on."""

    def __init__(self, columns: dict[ColumnName, Column], counts: dict[Scope, list[int]]) -> None:
        self.columns = columns
        self.counts = counts  # For each run of the scope around it, how often a scope ran.

    def total(self, scope: Scope) -> int:
        return sum(self.counts_of(scope)) if scope else 1

    def counts_of(self, scope: Scope) -> list[int]:
        innermost = scope[-1]
        if isinstance(innermost, CharactersOf):
            return [len(string or "") for string in self.columns[innermost.string]]
        return self.counts[scope]

    @cached_property
    def _hash(self) -> int:
        # As text, because the numbers -1 and -2 have the same hash.
        return hash(frozenset(map(repr, [*self.columns.items(), *self.counts.items()])))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Values):
            return NotImplemented
        return self.columns == other.columns and self.counts == other.counts

    def __repr__(self) -> str:
        return f"Values({self.columns}, {self.counts})"


def characters_scope(variable: Variable) -> Scope:
    return (*variable.scope, CharactersOf(variable.name))


def encloses(outer: Scope, inner: Scope) -> bool:
    return inner[: len(outer)] == outer


def lines_of(layout: Layout) -> Iterator[LayoutLine]:
    for node in layout:
        if isinstance(node, LayoutLine):
            yield node
        else:
            yield from lines_of(node.body)
