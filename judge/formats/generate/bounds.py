"""The bounds of a format: which of them an input reaches, and an input that reaches one."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.formats.evaluator import UNDEFINED, evaluate_in
from judge.formats.generate.generator import SIZES, CannotGenerate, Generated, Generator
from judge.formats.generate.steps import with_length_columns
from judge.formats.generate.style import Pin
from judge.formats.model import ColumnName, Expr, Format, Kind, Values
from judge.formats.operations import INEQUALITIES, MIRRORED, Op
from judge.formats.printer import expr_text

_NEARLY = 10  # A value within a tenth of a bound that is at least this large nearly reaches it.
_TRIES = {"tiny": 12, "small": 8, "medium": 4, "large": 1, "max": 2}


class Side(NamedTuple):
    measure: Expr
    op: Op  # How the measure compares with the limit.
    limit: Expr


class Bound(NamedTuple):
    text: str  # Like "N = 200000", "l = r" or "H = 2000 and W = 2000".
    name: str  # Fit for the name of a case, like "max-N".
    sides: tuple[Side, ...]  # All are to be reached at once.


def bounds_of(format: Format) -> list[Bound]:
    """One for each side of each stated range, and one for all the sizes at their most at once."""
    checks = (check for rule in format.rules for check in rule.checks)
    sides = list(dict.fromkeys(filter(None, (_side(format, check) for check in checks))))
    bounds = [_bound([side]) for side in sides]
    counted = format.counted
    largest = [
        side
        for side in sides
        if "<" in side.op and side.limit.op == "constant" and not side.measure.scope
        if side.measure.op == "name" and side.measure.value in counted
    ]
    return [*bounds, _bound(largest)] if len(largest) > 1 else bounds


def _side(format: Format, check: Expr) -> Side | None:
    if check.op not in INEQUALITIES or not check.names():
        return None
    left, right = check.args
    if left.kind != Kind.NUMBER or not set(check.names()) <= format.variables.keys():
        return None
    order: list[ColumnName] = list(format.variables)

    def rank(expr: Expr) -> int:
        return max(map(order.index, expr.names()), default=-1)

    if rank(left) >= rank(right):
        return Side(left, check.op, right)
    return Side(right, MIRRORED[check.op], left)


def _bound(sides: list[Side]) -> Bound:
    texts = []
    for measure, op, limit in sides:
        relation = {"<": "just under", ">": "just over"}.get(op, "=")
        texts.append(f"{expr_text(measure)} {relation} {expr_text(limit)}")
    names = [str(name) for side in sides for name in side.measure.names()]
    name = "-".join(["max" if "<" in sides[0].op else "min", *names])
    return Bound(" and ".join(texts), name, tuple(sides))


def reaches(bound: Bound, values: Values, *, nearly: bool = True) -> bool:
    """Nearly is within a tenth of a large limit. A small one, like N = 1, must be met exactly."""
    return all(any(_closeness(side, values, nearly)) for side in bound.sides)


def _closeness(side: Side, values: Values, nearly: bool) -> Iterator[bool]:
    scope = max(side.measure.scope, side.limit.scope, key=len)
    columns = (evaluate_in(part, scope, values) for part in (side.measure, side.limit))
    for value, limit in zip(*columns, strict=True):
        if value is None or limit is None or UNDEFINED in (value, limit):
            continue
        slack = 0 if "=" in side.op else 1
        is_far_from_zero = side.limit.op == "constant" or "<" in side.op
        if nearly and is_far_from_zero and abs(limit) > _NEARLY:
            slack += abs(limit) // _NEARLY
        yield abs(limit - value) <= slack


def reaching(generator: Generator, bound: Bound) -> Generated | None:
    """A valid input, as small as it comes, that reaches the bound. Other rules may forbid one."""
    pins: dict[ColumnName, Pin] = {}
    for measure, op, _ in bound.sides:
        for name in with_length_columns(measure).names():
            pins[name] = "high" if "<" in op else "low"
    nearest = None
    for size in SIZES:
        for index in range(_TRIES[size]):
            try:
                made = generator.make(size, index, "random", pins)._replace(name=bound.name)
            except CannotGenerate:
                return None
            if reaches(bound, made.values, nearly=False):
                return made
            if nearest is None and reaches(bound, made.values):
                nearest = made
            if sum(map(len, made.values.columns.values())) > 20_000 and index:
                break  # More tries of this size would be as slow, and as far off.
    return nearest
