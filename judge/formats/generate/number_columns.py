"""Making one column of numbers, within its limits and with its known patterns."""

from functools import cache
from itertools import accumulate, pairwise
from operator import gt

from judge.formats.evaluator import counts_within, evaluate_in, groups
from judge.formats.generate.limits import Limit, tightest
from judge.formats.generate.numbers import choose_palette, prime_near, window
from judge.formats.generate.sequences import arranged, made_distinct, with_sum, with_variety
from judge.formats.generate.steps import Step
from judge.formats.generate.style import Style
from judge.formats.model import Column, Scope, Values

_MAX_RUNS_APART = 200  # More runs than this are made as one long one.
_CHEAP_WIDTH = 100


def ranges(step: Step, values: Values) -> tuple[list[int], list[int]]:
    """The least and the most for each value. A side with no limit follows the samples."""
    scale = 10**step.decimals
    lows = tightest(step.lows, step.scope, values, scale)
    highs = tightest(step.highs, step.scope, values, scale)
    least, most = step.usual
    if None in lows:
        for place, high in enumerate(highs):
            if lows[place] is None:
                lows[place] = least if high is None else min(least, high)
    if None in highs:
        for place, low in enumerate(lows):
            if highs[place] is None:
                highs[place] = max(most, low)
    return lows, highs


def runs_of(outer: Scope, step: Step, values: Values) -> list[slice]:
    ends = accumulate(counts_within(outer, step.scope, values), initial=0)
    return [slice(start, end) for start, end in pairwise(ends)]


def numbers(step: Step, style: Style, values: Values, lows: list[int], highs: list[int]) -> Column:
    """A proposal: each run follows a pattern within the widest of its limits."""
    runs = runs_of(step.scope[:-1], step, values)
    column: Column = []
    stretches = runs if len(runs) <= _MAX_RUNS_APART else [slice(0, len(lows))]
    for run in stretches:
        if run.start < run.stop:
            low, high = min(lows[run]), max(highs[run])
            if style.is_cheap:
                low, high = window(low, high, _CHEAP_WIDTH * 10**step.decimals)
            made = choose_palette(style)(style, low, max(low, high), run.stop - run.start)
            column += made if step.distinct_in is not None else arranged(style, made)
    return column


def one_number(style: Style, low: int, high: int) -> int:
    if low >= high:
        return low
    if style.is_cheap:
        low, high = window(low, high, _CHEAP_WIDTH)
    return choose_palette(style)(style, low, high, 1)[0]


def within(style: Style, column: Column, lows: list[int], highs: list[int]) -> Column:
    """With a new value for each that passes its limits."""
    is_any_too_low = any(map(gt, lows, column, strict=False))
    if not is_any_too_low and not any(map(gt, column, highs, strict=False)):
        return column
    rng = style.rng
    # The ends of a range make intervals that touch or are empty.
    spread = rng.choice(("near", "near", "anywhere", "anywhere", "anywhere", "ends"))
    result = list(column)
    for place, (value, low, high) in enumerate(zip(column, lows, highs, strict=True)):
        if low <= value <= high:
            continue
        room = max(0, high - low)
        if spread == "near" or style.is_cheap:
            room = min(room, style.width)
        step = rng.getrandbits(room.bit_length() + 8) % (room + 1)
        if spread == "ends":
            step = room * (step & 1)
        result[place] = low + step if value < low else high - step
    return result


def patterned(
    step: Step, style: Style, values: Values, column: Column, lows: list[int], highs: list[int]
) -> Column:
    """The column, changed to be distinct and to have its sum."""
    rng, column = style.rng, list(column)
    if step.distinct_in is not None:
        for run in runs_of(step.distinct_in, step, values):
            if run.stop - run.start > 1:
                different = made_distinct(rng, column[run], min(lows[run]), max(highs[run]))
                if not step.is_paired:  # A new order would part it from the other column.
                    different = arranged(style, different, keeps_values=True)
                column[run] = different
    if step.variety:
        least, most = quota_ranges(step.variety, step.scope[:-1], values)
        for number, run in enumerate(runs_of(step.scope[:-1], step, values)):
            if run.start < run.stop:
                ends = min(lows[run]), max(highs[run])
                column[run] = with_variety(rng, column[run], least[number], most[number], ends)
    for quota in step.quotas:
        if quota.counted is None:
            least, most = quota_ranges(quota.limits, quota.scope, values)
            for number, run in enumerate(runs_of(quota.scope, step, values)):
                total = sum(column[run])
                if most[number] is not None and total > most[number]:
                    column[run] = with_sum(rng, column[run], lows[run], most[number])
                elif least[number] is not None and total < least[number]:
                    column[run] = with_sum(rng, column[run], highs[run], least[number])
    return column


def quota_ranges(limits: list[Limit], scope: Scope, values: Values) -> tuple[Column, Column]:
    lower = [limit for limit in limits if not limit.is_upper]
    upper = [limit for limit in limits if limit.is_upper]
    return tightest(lower, scope, values), tightest(upper, scope, values)


def in_order(step: Step, values: Values, column: Column) -> Column:
    """Sorted as its rule asks. Lines that lack the value are passed over."""
    result: Column = []
    for run in groups(column, values.counts[step.scope]):
        present = [value for value in run if value is not None]
        ordered = iter(sorted(present, reverse=step.order in ("decreasing", "nonincreasing")))
        result += [None if value is None else next(ordered) for value in run]
    return result


def snapped(
    step: Step, style: Style, values: Values, column: Column, lows: list[int], highs: list[int]
) -> Column:
    """Each value moved to a near one that is prime, or has the remainder that it should."""
    if step.is_prime:
        if len(column) > 1000 and step.distinct_in is None:  # Finding a prime is slow.
            column = style.rng.choices(column[:300], k=len(column))
        return list(map(cache(prime_near), column, lows, highs, strict=False))
    if step.residue is None:
        return column
    moduli, remainders = (evaluate_in(part, step.scope, values) for part in step.residue)
    result = []
    for value, low, modulus, remainder in zip(column, lows, moduli, remainders, strict=True):
        if isinstance(modulus, int) and isinstance(remainder, int) and modulus > 0:
            value -= (value - remainder) % modulus
            value += modulus * (value < low)
        result.append(value)
    return result
