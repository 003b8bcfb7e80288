"""Kinds of numbers that break programs. Each function gives some from `low` to `high`."""

from collections.abc import Callable
from itertools import chain
from random import Random

from judge.formats.generate.style import Style
from judge.formats.operations import is_prime

_MAX_PRIME = 10**24
_MAX_DIFFERENT = 300  # Kinds that cost much for each value make this many, and repeat them.
Palette = Callable[[Style, int, int, int], list[int]]


def uniform(rng: Random, low: int, high: int, count: int) -> list[int]:
    if high - low < 1 << 40:
        return rng.choices(range(low, high + 1), k=count)
    size = high - low + 1
    bits = size.bit_length() + 8
    return [low + rng.getrandbits(bits) % size for _ in range(count)]


def nearest_zero(low: int, high: int) -> int:
    return max(low, min(0, high))


def window(low: int, high: int, width: int) -> tuple[int, int]:
    centre = nearest_zero(low, high)
    return max(low, centre - width), min(high, centre + width)


def _among(style: Style, wished: list[int], low: int, high: int, count: int) -> list[int]:
    if low < 0:
        wished = wished + [-value for value in wished]
    fitting = [value for value in wished if low <= value <= high]
    return style.rng.choices(fitting, k=count) if fitting else small(style, low, high, count)


def small(style: Style, low: int, high: int, count: int) -> list[int]:
    width = style.width if style.rng.random() < 0.75 else style.rng.choice((1, 2, 4, 9, 30))
    return uniform(style.rng, *window(low, high, width), count)


def anywhere(style: Style, low: int, high: int, count: int) -> list[int]:
    return uniform(style.rng, low, high, count)


def _any_length(rng: Random, low: int, high: int) -> int:
    width = 1 << rng.randint(0, (high - low).bit_length())
    return rng.randint(*window(low, high, width))


def any_length(style: Style, low: int, high: int, count: int) -> list[int]:
    made = [_any_length(style.rng, low, high) for _ in range(min(count, _MAX_DIFFERENT))]
    return made + style.rng.choices(made, k=count - len(made))


def one_length(style: Style, low: int, high: int, count: int) -> list[int]:
    width = 1 << style.rng.randint(1, max(1, (high - low).bit_length()))
    return uniform(style.rng, *window(low, high, width), count)


def extremes(style: Style, low: int, high: int, count: int) -> list[int]:
    wished = [low, high]
    if style.rng.random() < 0.6:
        wished += [low, high, low + 1, high - 1, 0, 1, (low + high) // 2]
    return _among(style, wished, low, high, count)


def highest(style: Style, low: int, high: int, count: int) -> list[int]:
    below = style.rng.choice((0, 0, 1, style.width, (high - low) // 10))
    return uniform(style.rng, max(low, high - below), high, count)


def near_powers(style: Style, low: int, high: int, count: int) -> list[int]:
    rng, top = style.rng, max(abs(low), abs(high))
    base = rng.choice((2, 2, 10))
    most = top.bit_length() if base == 2 else len(str(top))
    powers = [base ** rng.randint(0, most) for _ in range(rng.choice((1, 3, 20)))]
    offsets = rng.choice(((0,), (-1, 0, 1), (-1, 0, 1), (-2, -1, 0, 1, 2)))
    return _among(style, [one + offset for one in powers for offset in offsets], low, high, count)


def echoes(style: Style, low: int, high: int, count: int) -> list[int]:
    """Earlier numbers, and their sums, differences, multiples and neighbours."""
    rng, wished = style.rng, []
    for _ in range(min(count + 3, 30) if style.seen else 0):
        a, b = rng.choices(style.seen, k=2)
        value = rng.choice((a, a, a, a + b, abs(a - b), a * b, 2 * a, a // 2))
        wished.append(value + rng.choice((0, 0, 0, 0, -1, 1)))
    return _among(style, wished, low, high, count)


def prime_near(value: int, low: int, high: int) -> int:
    """The prime at or below the value, or else the one above. Without one, the value."""
    start = min(value, _MAX_PRIME)
    below, above = (
        range(start, max(low, 2) - 1, -1),
        range(max(start, 2), min(high, _MAX_PRIME) + 1),
    )
    return next(filter(is_prime, chain(below, above)), value)


def few_digits(style: Style, low: int, high: int, count: int) -> list[int]:
    rng, wished = style.rng, []
    digits = rng.choice(("09", "01", "19", "0123456789", "".join(rng.sample("0123456789", 2))))
    for _ in range(min(count + 2, 30)):
        text = "".join(rng.choices(digits, k=rng.randint(1, len(str(max(abs(low), abs(high)))))))
        if rng.random() < 0.3:
            text = text[: (len(text) + 1) // 2] + text[: len(text) // 2][::-1]
        wished.append(int(text))
    return _among(style, wished, low, high, count)


def hinted(style: Style, low: int, high: int, count: int) -> list[int]:
    """The hints and their neighbours, or multiples of one that lie between two others."""
    rng, numbers = style.rng, style.hints.numbers
    if not numbers:
        return small(style, low, high, count)
    some = rng.choices(numbers, k=rng.choice((1, 2, 3, 8)))
    if rng.random() < 0.6:
        offsets = rng.choice(((0,), (-1, 0, 1), (-1, 0, 1)))
        return _among(style, [one + offset for one in some for offset in offsets], low, high, count)
    unit = rng.choice(numbers)
    least, most = sorted(max(low, min(high, rng.choice((0, *numbers)))) for _ in range(2))
    factors = uniform(rng, least // unit, most // unit + rng.randint(0, 1), min(count + 5, 50))
    return _among(style, [unit * factor for factor in factors], low, high, count)


# Each was kept because `judge stress` missed a wrong AtCoder submission without it.
PALETTES: dict[str, Palette] = {
    "random": anywhere,
    "high-values": highest,
    "small-values": small,
    "extremes": extremes,
    "mixed-lengths": any_length,
    "one-length": one_length,
    "near-powers": near_powers,
    "echoes": echoes,
    "few-digits": few_digits,
}
# A name that is listed twice is twice as likely. These were tuned on the same submissions.
_USUAL = (*PALETTES, "small-values", "small-values", "random", "random", "one-length", "echoes")
_USUAL_WHEN_CHEAP = (*["small-values"] * 6, "random", "echoes", "echoes", "extremes")
_USUAL_WHEN_FULL = ("random", "random", "high-values")


def choose_palette(style: Style) -> Palette:
    if style.hints.numbers and style.rng.random() < 0.5:
        return hinted
    if style.is_cheap:
        return PALETTES[style.choose(PALETTES, _USUAL_WHEN_CHEAP)]
    return PALETTES[style.choose(PALETTES, _USUAL_WHEN_FULL if style.fills_budget else _USUAL)]
