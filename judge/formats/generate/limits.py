"""Turning a comparison into limits on one of its names, and working those limits out."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from judge.formats.evaluator import NO_VALUE, UNDEFINED, evaluate, evaluate_scalar, spread
from judge.formats.expressions import aggregate, arithmetic, constant
from judge.formats.model import Column, ColumnName, Expr, Kind, Scope, Values, encloses
from judge.formats.operations import INEQUALITIES, MIRRORED, Op

ORDERINGS: tuple[Op, ...] = (*INEQUALITIES, "==")


class Limit(NamedTuple):
    op: Op  # The name is <, <=, > or >= the expression.
    expr: Expr  # Where it has no value, there is no limit.

    @property
    def is_upper(self) -> bool:
        return "<" in self.op

    def inclusive(self) -> Expr:
        """For an integer."""
        if "=" in self.op:
            return self.expr
        return arithmetic("-" if self.is_upper else "+", self.expr, constant(1))


def limits_on(subject: Expr, check: Expr) -> list[Limit]:
    """What the check says of a part of it. Factors that are not constants count as positive.

    The check is undone from the outside in. On A, `abs(A-K) <= 5` gives `A <= 5+K` and `A >= -5+K`.
    """
    if check.op == "if":
        body, condition = check.args
        if _depends_on(condition, subject) or not encloses(condition.scope, subject.scope):
            return []
        return [
            Limit(limit.op, arithmetic("if", limit.expr, condition)._replace(has_gaps=True))
            for limit in limits_on(subject, body)
        ]
    if check.op not in ORDERINGS or check.args[0].kind != Kind.NUMBER:
        return []
    op: Op = check.op
    left, right = check.args
    if _depends_on(right, subject):
        op, left, right = MIRRORED[op], right, left
    if _depends_on(right, subject):
        return []
    ops: tuple[Op, ...] = ("<=", ">=") if op == "==" else (op,)
    limits = [limit for one in ops for limit in _isolated(subject, left, one, right)]
    return [_over(one, subject.scope) for one in limits if _is_known(one.expr, subject.scope)]


def _is_known(expr: Expr, scope: Scope) -> bool:
    """The positions in a repetition that is still to come are not."""
    reached = [scope, *(part.scope for part in expr.walk() if part.op == "name")]
    positions = (part.scope for part in expr.walk() if part.op == "position")
    return all(any(encloses(position, one) for one in reached) for position in positions)


def _depends_on(expr: Expr, subject: Expr) -> bool:
    if subject.op == "name":
        return subject.value in expr.names()
    return subject in expr.walk()


def _isolated(subject: Expr, left: Expr, op: Op, right: Expr) -> list[Limit]:
    if left == subject:
        return [Limit(op, right)]
    inside = [place for place, part in enumerate(left.args) if _depends_on(part, subject)]
    if len(inside) != 1:
        return []
    part, other = left.args[inside[0]], left.args[inside[0] - 1]
    is_upper = "<" in op
    if left.op == "abs" and is_upper:
        negated = arithmetic("-", constant(0), right)
        return _isolated(subject, part, op, right) + _isolated(subject, part, MIRRORED[op], negated)
    if left.op in (("greatest", "max") if is_upper else ("least", "min")):
        return _isolated(subject, part, op, right)
    if left.op == "+":
        return _isolated(subject, part, op, arithmetic("-", right, other))
    if left.op == "-" and inside == [0]:
        return _isolated(subject, part, op, arithmetic("+", right, other))
    if left.op == "-":
        return _isolated(subject, part, MIRRORED[op], arithmetic("-", other, right))
    if left.op not in ("*", "/") or (other.op == "constant" and other.value <= 0):
        return []
    if left.op == "*":
        return _isolated(subject, part, op, arithmetic("//" if op == "<=" else "/", right, other))
    return _isolated(subject, part, op, arithmetic("*", right, other)) if inside == [0] else []


def _over(limit: Limit, scope: Scope) -> Limit:
    """A limit that has many values for one value of the name gives its tightest."""
    expr = limit.expr
    while len(expr.scope) > len(scope):
        expr = aggregate("min" if limit.is_upper else "max", [expr], Kind.NUMBER)
    return Limit(limit.op, expr)


def tightest(limits: list[Limit], scope: Scope, values: Values, scale: int = 1) -> Column:
    """Of limits on one side, for each run of the scope: a whole number of 1/scale, or None."""
    if not limits:
        return [None] * values.total(scope)
    first, *others = sorted(limits, key=_depth)
    best, best_scope = _whole(first, evaluate(first.expr, values), scale), first.expr.scope
    for limit in others:
        column = _whole(limit, evaluate(limit.expr, values), scale)
        best = spread(best, best_scope, limit.expr.scope, values)
        best_scope = limit.expr.scope
        choose = min if limit.is_upper else max
        if None in best or None in column:
            pairs = zip(best, column, strict=True)
            best = [_either(choose, *pair) for pair in pairs]
        else:
            best = list(map(choose, best, column, strict=False))
    return spread(best, best_scope, scope, values)


def _depth(limit: Limit) -> int:
    return len(limit.expr.scope)


def _either(choose: Any, first: int | None, second: int | None) -> Any:
    if first is None:
        return second
    return first if second is None else choose(first, second)


def _whole(limit: Limit, column: Column, scale: int) -> Column:
    step = {"<": -1, ">": 1}.get(limit.op, 0)
    if scale == 1 and set(map(type, column)) == {int}:
        return [value + step for value in column] if step else column
    rounded = math.floor if limit.op in ("<=", ">") else math.ceil
    return [
        None if value is None or value is UNDEFINED else rounded(value * scale) + step
        for value in column
    ]


def estimate(expr: Expr, guesses: Mapping[ColumnName, Any]) -> Any:
    """The value if each name had its guessed value and each position were 1, or None."""

    def guessed(part: Expr) -> Any:
        if part.op == "position":
            return 1
        if part.op != "name":
            raise KeyError(part.op)
        return guesses[part.value]

    try:
        return evaluate_scalar(expr, guessed)
    except OverflowError:
        return math.inf
    except (KeyError, AttributeError, *NO_VALUE):
        return None
