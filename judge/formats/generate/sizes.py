"""Choosing the counts and lengths of an input, so that it has about the size that is wanted."""

import math
from bisect import bisect_right
from typing import Any

from judge.formats.generate.limits import estimate
from judge.formats.generate.numbers import uniform
from judge.formats.generate.plan import Plan
from judge.formats.generate.steps import Step
from judge.formats.generate.style import Style
from judge.formats.model import ColumnName, Scope, Values

MAX_VALUES = 5_000_000
CHARACTERS_A_VALUE = 4  # A character costs this much less than a number.
_WHOLE_RANGE, _MAX_HINTED = 12, 100


def sizes(
    plan: Plan, step: Step, style: Style, values: Values, lows: list[int], highs: list[int]
) -> list[int]:
    """Sizes for the step. They may still pass limits that differ from run to run."""
    rng, low, high = style.rng, min(lows), max(highs)
    pin = style.pins.get(step.name)
    if lows == highs or low > high or pin == "low":
        return lows
    if pin == "thin":
        return uniform(rng, low, min(high, low + rng.choice((0, 0, 1, 2))), len(lows))
    hinted = [size for size in style.hints.numbers if low <= size <= min(high, _MAX_HINTED)]
    if hinted and len(lows) == 1 and rng.random() < 0.15:
        return [max(low, rng.choice(hinted) + rng.randint(-1, 1))]
    if not style.budget and pin != "high":
        reach = style.reach if rng.random() < 0.7 else rng.randint(1, 2 * style.reach)
        if high - low <= _WHOLE_RANGE and rng.random() < style.reach / 30:
            reach = _WHOLE_RANGE
        top = min(high, max(low, 1) + reach)
        return [max(rng.randint(low, top), rng.randint(low, top)) for _ in lows]
    if pin == "high":
        top = _most(plan, step, style, values, low, high, MAX_VALUES // len(lows) * len(lows))
        return [high, *[top if len(lows) < 4 else low] * (len(lows) - 1)]
    top = _most(plan, step, style, values, low, high, style.budget)
    if style.fills_budget and (len(lows) == 1 or rng.random() < 0.7):
        return [top] * len(lows)
    if len(lows) > 1:
        return uniform(rng, low, top, len(lows))
    return [rng.choice((top, rng.randint(low, top), rng.randint((low + top) // 2, top)))]


def _most(
    plan: Plan, step: Step, style: Style, values: Values, low: int, high: int, budget: int
) -> int:
    """The largest size that keeps to the budget, if the sizes still to come grow with it."""
    known = {}
    for name, column in values.columns.items():
        if name in plan.steps and plan.steps[name].is_size and name != step.name:
            present = [size for size in column if size is not None]
            known[name] = sum(present) // max(1, len(present))
    coming = [one for one in plan.steps.values() if one.is_size and one.name not in known]
    coming.remove(step)
    is_greedy = style.pins.get(step.name) in ("greedy", "high")

    def volume(size: int) -> Any:
        guesses = {**known, step.name: size}
        for one in coming:
            stays_low = is_greedy or style.pins.get(one.name) in ("low", "thin")
            wished = 1 if stays_low else size
            guesses[one.name] = _within(one, wished, guesses)
            # Under H*W <= 10^6, a larger H would crowd out W.
            if guesses[one.name] < min(wished, _within(one, wished, {**guesses, step.name: low})):
                return math.inf
        return _volume(plan, guesses)

    # Where other sizes have used up the budget already, this one may still grow for free.
    allowed = max(budget, volume(low))
    candidates = range(low, min(high, low + budget * CHARACTERS_A_VALUE) + 1)
    if volume(candidates[-1]) <= allowed:
        return candidates[-1]
    return candidates[bisect_right(candidates, allowed, key=volume) - 1]


def _within(step: Step, wished: int, guesses: dict[ColumnName, Any]) -> Any:
    for limit in [*step.highs, *step.lows]:
        end = estimate(limit.expr, guesses)
        if end is not None:
            wished = min(wished, end) if limit.is_upper else max(wished, end)
    return wished


def _volume(plan: Plan, guesses: dict[ColumnName, Any]) -> Any:
    """The length of the longest column."""
    runs: dict[Scope, Any] = {(): 1}
    for scope, count in plan.counts.items():
        guess = estimate(count.args[0] if count.op == "if" else count, guesses)
        runs[scope] = runs[scope[:-1]] * max(1, guess or 1)
    strings = (step for step in plan.steps.values() if step.type == "string")
    characters = [runs[step.scope] * guesses[step.length] for step in strings]
    return max(*runs.values(), max(characters, default=0) // CHARACTERS_A_VALUE)
