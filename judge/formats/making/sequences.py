"""Orders and repetitions that break programs, for numbers and characters alike."""

from collections.abc import Callable
from itertools import chain, cycle, islice, repeat
from random import Random
from typing import Any

from judge.formats.making.numbers import uniform
from judge.formats.making.style import Style, Unmet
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
    return list(islice(cycle(items[: rng.choice((2, 2, 3, 4, len(items) // 2 + 1))]), len(items)))


def _runs(rng: Random, items: Column) -> Column:
    longest = rng.choice((2, 3, 4, len(items) // 3 + 2))
    runs = (repeat(item, rng.randint(1, longest)) for item in items)
    return list(islice(chain.from_iterable(runs), len(items)))


def _one_differs(rng: Random, items: Column) -> Column:
    result = [items[0]] * len(items)
    result[rng.choice((0, -1, rng.randrange(len(items))))] = items[-1]
    return result


def _palindrome(rng: Random, items: Column) -> Column:
    return items[: (len(items) + 1) // 2] + items[: len(items) // 2][::-1]


def _nearly_sorted(rng: Random, items: Column) -> Column:
    result = sorted(items)
    a, b = rng.randrange(len(items)), rng.randrange(len(items))
    result[a], result[b] = result[b], result[a]
    return result


def _mountain(rng: Random, items: Column) -> Column:
    ordered = sorted(items, reverse=rng.random() < 0.3)
    return ordered[::2] + ordered[1::2][::-1]


# These keep the values, so they suit distinct ones too.
REORDERINGS: dict[str, Arrangement] = {
    "unordered": lambda rng, items: items,
    "sorted": lambda rng, items: sorted(items),
    "reversed": lambda rng, items: sorted(items, reverse=True),
    "nearly-sorted": _nearly_sorted,
    "mountain": _mountain,
}
ARRANGEMENTS: dict[str, Arrangement] = {
    "all-equal": lambda rng, items: items[:1] * len(items),
    "few-distinct": lambda rng, items: rng.choices(items[: rng.randint(2, 4)], k=len(items)),
    **REORDERINGS,
    "periodic": _periodic,
    "palindrome": _palindrome,
    "runs": _runs,
    "one-differs": _one_differs,
}
_USUAL = (*ARRANGEMENTS, *["unordered"] * 25)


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


def with_count(rng: Random, items: Column, counted: Any, wanted: int, others: Column) -> Column:
    """The items with just so many of them being `counted`."""
    missing = wanted - items.count(counted)
    if not missing:
        return items
    places = [
        place
        for place, item in enumerate(items)
        if item is not None and (item != counted) == (missing > 0)
    ]
    if len(places) < abs(missing) or (missing < 0 and not others):
        raise Unmet
    result = list(items)
    for place in rng.sample(places, abs(missing)):
        result[place] = counted if missing > 0 else rng.choice(others)
    return result


def _letters(style: Style, alphabet: str) -> str:
    """Often only a few, so that equal characters and equal strings come up."""
    rng = style.rng
    if style.family == "random" or (len(alphabet) <= 4 and rng.random() < 0.7):
        return alphabet
    earlier = [one for one in dict.fromkeys("".join(style.texts)[:50]) if one in alphabet]
    few = rng.choice((2, 2, 3, 3, 4, 6))
    ends = alphabet[0] + alphabet[-1]
    some = "".join(rng.choices(alphabet, k=few))
    options = [alphabet, alphabet, alphabet[:few], alphabet[:few], ends + some[2:], some]
    return rng.choice(options + ["".join(earlier)] * 6 * bool(earlier))


def _edited(rng: Random, text: str, length: int, letters: str) -> str:
    """A string of that length that is much like the text."""
    if rng.random() < 0.2:
        turn = rng.randrange(len(text))
        text = rng.choice((text[::-1], text[turn:] + text[:turn]))
    at = rng.choice((0, min(length, len(text)), rng.randint(0, min(length, len(text)))))
    if len(text) > length:
        text = text[:at] + text[at + len(text) - length :]
    else:
        text = text[:at] + "".join(rng.choices(letters, k=length - len(text))) + text[at:]
    return with_one_change(rng, text, letters) if rng.random() < 0.4 else text


def with_one_change(rng: Random, text: str, letters: str) -> str:
    characters = list(text)
    a, b = rng.randrange(len(text)), rng.randrange(len(text))
    if rng.random() < 0.3:
        characters[a], characters[b] = characters[b], characters[a]
    else:
        characters[a] = rng.choice(letters)
    return "".join(characters)


def strings(style: Style, alphabet: str, lengths: list[int], is_distinct: bool) -> list[str]:
    rng = style.rng
    if is_distinct:
        return ["".join(rng.sample(alphabet, min(length, len(alphabet)))) for length in lengths]
    letters = _letters(style, alphabet)
    if rng.random() < 0.25:  # Make one of them common.
        letters += rng.choice(letters) * len(letters) * 2
    echoes = 0.7 if style.family == "echoes" else rng.choice((0, 0, 0.3, 0.7))
    made: list[str] = []
    for length in lengths:
        earlier = made or style.texts
        if length and earlier and rng.random() < echoes:
            text = _edited(rng, rng.choice(earlier) or letters, length, letters)
        else:
            text = "".join(arranged(style, rng.choices(letters, k=length)))
        made.append(text)
    return made
