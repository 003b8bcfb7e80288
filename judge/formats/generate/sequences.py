"""Orders and repetitions that break programs, for numbers and characters alike."""

from collections import Counter
from collections.abc import Callable
from itertools import chain, cycle, islice, repeat
from random import Random
from typing import Any

from judge.formats.generate.numbers import uniform
from judge.formats.generate.style import Style, Unmet
from judge.formats.model import Column

_PILES = 499
Arrangement = Callable[[Random, Column], Column]


def shuffled(rng: Random, items: Column) -> Column:
    """A long list is dealt into piles that are gathered at random, which is far quicker."""
    if len(items) < _PILES * 8:
        return rng.sample(items, len(items))
    for _ in range(3):
        piles = [items[start::_PILES] for start in rng.sample(range(_PILES), _PILES)]
        items = list(chain.from_iterable(piles))
    return items


def _periodic(rng: Random, items: Column) -> Column:
    period = rng.choice((2, 2, 3, 4, len(items) // 2 + 1))
    return list(islice(cycle(items[:period]), len(items)))


def _palindrome(rng: Random, items: Column) -> Column:
    return items[: (len(items) + 1) // 2] + items[: len(items) // 2][::-1]


def _runs(rng: Random, items: Column) -> Column:
    longest = rng.choice((2, 3, 4, len(items) // 3 + 2))
    runs = (repeat(item, rng.randint(1, longest)) for item in items)
    return list(islice(chain.from_iterable(runs), len(items)))


def _one_differs(rng: Random, items: Column) -> Column:
    result = [items[0]] * len(items)
    result[rng.choice((0, -1, rng.randrange(len(items))))] = items[-1]
    return result


def _nearly_sorted(rng: Random, items: Column) -> Column:
    result = sorted(items)
    a, b = rng.randrange(len(items)), rng.randrange(len(items))
    result[a], result[b] = result[b], result[a]
    return result


# These keep the values, so they suit distinct ones too.
REORDERINGS: dict[str, Arrangement] = {
    "unordered": lambda rng, items: items,
    "sorted": lambda rng, items: sorted(items),
    "reversed": lambda rng, items: sorted(items, reverse=True),
    "nearly-sorted": _nearly_sorted,
}
# Each was kept because `judge stress` missed a wrong AtCoder submission without it, but for
# "reversed", "periodic" and "palindrome": those are the worst cases of many slow programs.
ARRANGEMENTS: dict[str, Arrangement] = {
    "all-equal": lambda rng, items: items[:1] * len(items),
    "few-distinct": lambda rng, items: rng.choices(items[: rng.randint(2, 4)], k=len(items)),
    **REORDERINGS,
    "periodic": _periodic,
    "palindrome": _palindrome,
    "runs": _runs,
    "one-differs": _one_differs,
}
_USUAL = (*ARRANGEMENTS, *["unordered"] * 21)  # About three lists in ten have a pattern.


def arranged(style: Style, items: Column, keeps_values: bool = False) -> Column:
    if len(items) < 2:
        return items
    name = style.choose(ARRANGEMENTS, ("unordered",) if style.fills_budget else _USUAL)
    if keeps_values and name not in REORDERINGS:
        return items
    return ARRANGEMENTS[name](style.rng, items)


def made_distinct(rng: Random, items: list[int], low: int, high: int) -> list[int]:
    """With each repeated number replaced by an unused one from near the others."""
    kept = dict.fromkeys(items)
    if len(kept) == len(items):
        return items
    if high - low + 1 < len(items):
        raise Unmet
    margin = rng.choice((len(items), 2 * len(items)))
    low, high = max(low, min(kept) - margin), min(high, max(kept) + margin)
    if high - low < 4 * len(items):
        unused = [value for value in range(low, high + 1) if value not in kept]
        kept.update(dict.fromkeys(rng.sample(unused, len(items) - len(kept))))
    while len(kept) < len(items):
        kept.update(dict.fromkeys(uniform(rng, low, high, len(items) - len(kept))))
    return shuffled(rng, list(kept))


def with_variety(
    rng: Random, items: list[int], least: int | None, most: int | None, ends: tuple[int, int]
) -> list[int]:
    """With from `least` to `most` different numbers."""
    present = list(dict.fromkeys(items))
    wanted = max(least or 0, len(present) if most is None else min(most, len(present)))
    if wanted == len(present):
        return items
    if not 0 < wanted <= len(items):
        raise Unmet
    different = made_distinct(rng, (present + present[:1] * wanted)[:wanted], *ends)
    return shuffled(rng, different + rng.choices(different, k=len(items) - wanted))


def with_sum(rng: Random, items: list[int], ends: list[int], wanted: int) -> list[int]:
    """Numbers with that sum. Each moves towards its end by a share of the room that it has."""
    missing = wanted - sum(items)
    room = sum(ends) - sum(items)
    if abs(room) < abs(missing) or room * missing < 0:
        raise Unmet
    result = [item + (end - item) * missing // room for item, end in zip(items, ends, strict=True)]
    # Each was rounded down, so what is still missing is positive and is less than their number.
    tops = ends if missing > 0 else items
    below_top = [place for place, item in enumerate(result) if item < tops[place]]
    for place in rng.sample(below_top, wanted - sum(result)):
        result[place] += 1
    return result


def with_counts(rng: Random, items: Column, allowed: dict[Any, range], known: Column) -> Column:
    """With each counted item as often as it is allowed, by changing as few as can be."""
    counts = Counter(items)
    if all(counts[item] in times for item, times in allowed.items()):
        return items
    result = list(items)
    lacking = [item for item, times in allowed.items() for _ in range(counts[item], times.start)]
    places = shuffled(rng, [place for place, item in enumerate(items) if item is not None])
    for takes_spare in (False, True):  # Those that are too many make room first.
        for place in places:
            item = result[place]
            times = allowed.get(item, range(len(items) + 1))
            is_spare = takes_spare and bool(lacking) and counts[item] > times.start
            if counts[item] < times.stop and not is_spare:
                continue
            if lacking:
                result[place] = lacking.pop()
            else:
                roomy = [
                    one for one in known if one not in allowed or counts[one] + 1 in allowed[one]
                ]
                result[place] = rng.choice(roomy or [item])
            counts[item] -= 1
            counts[result[place]] += 1
    return result
