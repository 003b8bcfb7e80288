"""The steps of making an input: one for each column, with all that the rules say of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from judge.formats.making.limits import Limit
from judge.formats.model import Expr, Format, Grid, Line, Repeat, Scope, Values

LOWERCASE = "abcdefghijklmnopqrstuvwxyz"


class Quota(NamedTuple):
    """Limits on a sum, or on how often a value or a character occurs, in each run of a scope."""

    scope: Scope
    counted: Expr | None  # None for a sum.
    limits: list[Limit]


@dataclass
class Pair:
    """Two columns that are made together, such as the ends of edges."""

    second: "Step"
    rules: set[str]  # "tree", "simple", "connected", "acyclic", "distinct", "chain".
    is_ordered: bool = False  # The first of each pair is the smaller.
    has_no_loops: bool = False


@dataclass(eq=False)
class Step:
    name: str
    scope: Scope
    kind: str  # "integer", "real", "string" or "choice".
    # The column and the values of it that say which runs have this one.
    present_when: tuple[str, frozenset[int]] | None = None
    lows: list[Limit] = field(default_factory=list)
    highs: list[Limit] = field(default_factory=list)
    usual: tuple[int, int] = (1, 100)  # For a side with no limit.
    choices: tuple[Any, ...] = ()
    decimals: int = 0
    alphabet: str = ""
    grid: Grid | None = None
    residue: tuple[Expr, Expr] | None = None  # A modulus, and the remainder.
    is_prime: bool = False
    distinct_in: Scope | None = None
    has_distinct_characters: bool = False
    differs_from: set[str] = field(default_factory=set)  # Names, as in `u != v`.
    order: str = ""
    quotas: list[Quota] = field(default_factory=list)
    variety: list[Limit] = field(default_factory=list)  # On how many different values it has.
    history: list[Expr] = field(default_factory=list)  # Checks on which lines may follow which.
    pair: Pair | None = None
    is_size: bool = False  # The length of the input depends on it.

    @property
    def expr(self) -> Expr:
        return Expr("name", (), self.name, self.scope, has_gaps=self.present_when is not None)

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "real")

    def outer(self, limits: list[Limit]) -> list[Limit]:
        """Those that are the same for all its values in one run of the scope around it."""
        return [limit for limit in limits if len(limit.expr.scope) < max(1, len(self.scope))]


def length_name(name: str) -> str:
    """A string's length is made first, as a column of its own, so that rules can limit it."""
    return f"len({name})"


def with_length_names(expr: Expr) -> Expr:
    if expr.op == "length" and expr.args[0].op == "name":
        return expr._replace(op="name", args=(), value=length_name(expr.args[0].value))
    return expr._replace(args=tuple(map(with_length_names, expr.args)))


def count_name(scope: Scope) -> str:
    """The column that decides how often an `until` or a `to end` runs."""
    return f"runs({scope[-1]})"


def with_hidden_columns(format: Format, values: Values) -> Values:
    columns = dict(values.columns)
    for name, variable in format.variables.items():
        if variable.type in ("string", "word"):
            columns[length_name(name)] = [text and len(text) for text in columns[name]]
    for scope, count in format.counts.items():
        if count is None:
            columns[count_name(scope)] = list(values.counts[scope])
    return Values(columns, dict(values.counts))


def without_hidden_columns(values: Values) -> Values:
    columns = {name: column for name, column in values.columns.items() if "(" not in name}
    return Values(columns, values.counts)


def steps_of(format: Format, nodes: tuple[Line | Repeat, ...]) -> Iterator[Step]:
    for node in nodes:
        if isinstance(node, Line):
            yield from _line_steps(format, node)
            continue
        if node.times is None:
            yield Step(count_name(node.scope), node.scope[:-1], "integer")
        yield from steps_of(format, node.body)


def _line_steps(format: Format, line: Line) -> Iterator[Step]:
    if len(line.alternatives) > 1:
        yield Step(line.key, line.scope, "choice", choices=tuple(range(len(line.alternatives))))
    for name, variable in format.variables.items():
        if variable.line.key != line.key:
            continue
        present_when = (line.key, alternatives_with(name, line)) if variable.is_optional else None
        if variable.type == "string":
            yield Step(length_name(name), variable.scope, "integer", present_when)
        kind = "choice" if variable.type == "word" else variable.type
        yield Step(name, variable.scope, kind, present_when)


def alternatives_with(name: str, line: Line) -> frozenset[int]:
    return frozenset(
        number
        for number, items in enumerate(line.alternatives)
        if any(item.name == name for item in items)
    )
