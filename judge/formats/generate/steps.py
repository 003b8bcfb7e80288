"""The steps of making an input: one for each column, with all that the rules say of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from judge.formats.generate.limits import Limit
from judge.formats.model import (
    Column,
    ColumnName,
    Expr,
    Format,
    Grid,
    Layout,
    LayoutLine,
    LengthOf,
    RunCount,
    Scope,
    TakenAlternative,
    Values,
    ValueType,
    WorkingColumn,
)
from judge.formats.operations import GraphRule, Op

# "chain" is `R[i] < L[i+1]`: intervals that follow each other.
PairRule = Literal[GraphRule, "distinct", "chain"]
LOWERCASE = "abcdefghijklmnopqrstuvwxyz"


class Quota(NamedTuple):
    """Limits on a sum, or on how often a value or a character occurs, in each run of a scope."""

    scope: Scope
    counted: Expr | None  # None for a sum.
    limits: list[Limit]


@dataclass
class Pair:
    """Two columns that are made together, such as the ends of edges."""

    second: Step
    rules: set[PairRule]
    is_ordered: bool = False  # The first of each pair is the smaller,
    is_falling: bool = False  # or with this, the larger.
    has_no_loops: bool = False


@dataclass(eq=False)
class Step:
    """A column, and what the plan has learnt of it."""

    name: ColumnName
    scope: Scope
    type: ValueType  # A column that says which alternative or option is taken is a word too.
    # The column and the values of it that say which runs have this one.
    present_when: tuple[TakenAlternative, frozenset[int]] | None = None
    lows: list[Limit] = field(default_factory=list)
    highs: list[Limit] = field(default_factory=list)
    usual: tuple[int, int] = (1, 100)  # For a side with no limit.
    choices: tuple[Any, ...] = ()
    decimals: int = 0
    alphabet: str = ""
    grid: Grid | None = None
    residue: tuple[Expr, Expr] | None = None  # A modulus, and the remainder.
    is_prime: bool = False
    is_permutation: bool = False
    distinct_in: Scope | None = None
    has_distinct_characters: bool = False
    differs_from: set[ColumnName] = field(default_factory=set)  # Names, as in `u != v`.
    order: Op | None = None
    quotas: list[Quota] = field(default_factory=list)
    variety: list[Limit] = field(default_factory=list)  # On how many different values it has.
    history: list[Expr] = field(default_factory=list)  # Checks on which lines may follow which.
    pair: Pair | None = None  # Only the first of the two columns has it.
    is_paired: bool = False  # Both have this.
    is_size: bool = False  # The length of the input depends on it.

    @property
    def expr(self) -> Expr:
        return Expr("name", (), self.name, self.scope, has_gaps=self.present_when is not None)

    @property
    def length(self) -> LengthOf:
        """For a string or a word."""
        assert isinstance(self.name, str)
        return LengthOf(self.name)

    @property
    def is_number(self) -> bool:
        return self.type in ("integer", "real")

    def outer(self, limits: list[Limit]) -> list[Limit]:
        """Those that are the same for all its values in one run of the scope around it."""
        return [limit for limit in limits if len(limit.expr.scope) < max(1, len(self.scope))]


def with_length_columns(expr: Expr) -> Expr:
    """With each `len(S)` as a name of its own, so that it can have limits as a number has."""
    if expr.op == "length" and expr.args[0].op == "name":
        return expr._replace(op="name", args=(), value=LengthOf(expr.args[0].value))
    return expr._replace(args=tuple(map(with_length_columns, expr.args)))


def with_working_columns(format: Format, values: Values) -> Values:
    columns = dict(values.columns)
    for name, variable in format.variables.items():
        if variable.is_text:
            columns[LengthOf(name)] = [text and len(text) for text in columns[name]]
    for scope, count in format.counts.items():
        if count is None:
            columns[RunCount(scope)] = list(values.counts[scope])
    return Values(columns, dict(values.counts))


def without_working_columns(values: Values) -> Values:
    columns = values.columns.items()
    kept: dict[ColumnName, Column] = {
        name: column for name, column in columns if not isinstance(name, WorkingColumn)
    }
    return Values(kept, values.counts)


def steps_of(format: Format, nodes: Layout) -> Iterator[Step]:
    for node in nodes:
        if isinstance(node, LayoutLine):
            yield from _line_steps(format, node)
            continue
        if node.times is None:
            yield Step(RunCount(node.scope), node.scope[:-1], "integer")
        yield from steps_of(format, node.body)


def _line_steps(format: Format, line: LayoutLine) -> Iterator[Step]:
    if line.is_choice:
        yield Step(line.taken, line.scope, "word", choices=tuple(range(len(line.alternatives))))
    for name, variable in format.variables.items():
        if variable.line.number != line.number:
            continue
        present_when = (line.taken, line.alternatives_with(name)) if variable.is_optional else None
        if variable.type == "string":
            yield Step(LengthOf(name), variable.scope, "integer", present_when)
        yield Step(name, variable.scope, variable.type, present_when)
