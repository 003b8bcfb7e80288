"""Bounds that no rule states: what earlier values must obey, for later ones to have room."""

from collections.abc import Iterator, Mapping
from functools import partial, reduce
from itertools import product

from judge.formats.expressions import arithmetic, compare, constant
from judge.formats.generate.limits import Limit
from judge.formats.generate.patterns import run_count
from judge.formats.generate.steps import Step
from judge.formats.model import ColumnName, Expr, Scope

_ONE = constant(1)


def room_for_values(step: Step, counts: Mapping[Scope, Expr]) -> Iterator[Expr]:
    """What the number of values must obey, for them to be distinct or to have their sum."""
    outer = step.scope[:-1] if step.distinct_in is None else step.distinct_in
    runs = run_count(outer, step.scope, counts)
    if step.type != "integer" or step.present_when or not step.scope or runs is None:
        return
    last = step.pair.second if step.pair else step
    lows = unconditional(step, step.outer(step.lows))
    highs = unconditional(last, last.outer(last.highs))
    for low, high in product(lows, highs):
        width = arithmetic("+", arithmetic("-", high, low), _ONE)
        pairs = arithmetic("//", arithmetic("*", width, arithmetic("-", width, _ONE)), constant(2))
        if step.distinct_in is not None and not step.pair:
            yield compare("<=", runs, width)
        elif step.pair and "simple" in step.pair.rules:
            yield compare("<=", runs, pairs)
    for quota in step.quotas:
        for limit in quota.limits:
            if quota.counted is None and quota.scope == outer:
                tightest = lows if limit.is_upper else highs
                for each in tightest:
                    yield compare(limit.op, arithmetic("*", runs, each), limit.expr)


def room_for_characters(step: Step, steps: dict[ColumnName, Step]) -> Iterator[Expr]:
    """A string is as long as the counts of its characters ask for, and allow."""
    counts = [
        (quota.counted.value, limit)
        for quota in step.quotas
        if step.type == "string" and quota.counted and quota.scope == step.scope
        for limit in quota.limits
        if quota.counted.value in list(step.alphabet) and limit.expr.op != "if"
    ]
    for is_upper in (False, True):
        ends = {item: limit.inclusive() for item, limit in counts if limit.is_upper == is_upper}
        if ends and (not is_upper or len(ends) == len(step.alphabet)):
            total = reduce(partial(arithmetic, "+"), ends.values())
            yield compare("<=" if is_upper else ">=", steps[step.length].expr, total)


def unconditional(step: Step, limits: list[Limit]) -> list[Expr]:
    kept = [limit for limit in limits if limit.expr.op != "if"]
    return [limit.inclusive() if step.type == "integer" else limit.expr for limit in kept]


def least_of(step: Step) -> int:
    """What its constant limits alone show."""
    lows = unconditional(step, step.lows)
    return max((low.value for low in lows if low.op == "constant"), default=0)
