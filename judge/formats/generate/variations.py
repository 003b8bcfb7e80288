"""Columns that are much like others.

A later array, string or grid may be a variation of an earlier one. Many problems ask whether one
can be turned into the other, and by chance it almost never can.
"""

from itertools import accumulate, pairwise
from random import Random

from judge.formats.generate.sequences import shuffled
from judge.formats.generate.steps import Step
from judge.formats.generate.strings import with_one_change
from judge.formats.generate.style import Style
from judge.formats.model import Column


def varied(rng: Random, items: Column, rows: int, order: range | str) -> Column:
    """The items of a table with so many rows, changed once or twice. `order` has all that fit."""
    for _ in range(rng.choice((0, 1, 1, 1, 1, 2, 2))):
        change = rng.choice(("swap", "swap", "replace", "shift", "lines", "lines", "lines"))
        items = list(items)
        a, b = rng.randrange(len(items)), rng.randrange(len(items))
        if change == "swap":
            items[a], items[b] = items[b], items[a]
        elif change == "replace":
            items[a] = rng.choice((items[b], _shifted(items[a], rng.choice((-1, 1)), order)))
        elif change == "shift":
            step = rng.choice((-2, -1, 1, 2, rng.randint(1, 25)))
            items = [_shifted(item, step, order) for item in items]
        else:
            items = _with_lines_moved(rng, items, rows if len(items) % rows == 0 else 1)
    return items


def _shifted(item: int | str, step: int, order: range | str) -> int | str:
    if isinstance(order, str):
        return order[(order.find(str(item)) + step) % len(order)]
    return order.start + (int(item) + step - order.start) % max(1, order.stop - order.start)


def _with_lines_moved(rng: Random, items: Column, rows: int) -> Column:
    width = len(items) // rows
    down, across = _moved(rng, rows), _moved(rng, width)
    if rows == width and rng.random() < 0.3:
        return [items[x * width + y] for y in down for x in across]
    return [items[y * width + x] for y in down for x in across]


def _moved(rng: Random, count: int) -> list[int]:
    places, turn = list(range(count)), rng.randrange(count)
    way = rng.choice(("shuffle", "shuffle", "rotate", "reverse", "reverse a part"))
    if way == "shuffle":
        return shuffled(rng, places)
    if way == "rotate":
        return places[turn:] + places[:turn]
    start = 0 if way == "reverse" else turn
    end = count if way == "reverse" else rng.randint(turn, count)
    return places[:start] + places[start:end][::-1] + places[end:]


def varied_strings(rng: Random, texts: list[str], alphabet: str) -> list[str]:
    joined = "".join(varied(rng, list("".join(texts)), len(texts), alphabet))
    ends = accumulate(map(len, texts), initial=0)
    return [joined[start:end] for start, end in pairwise(ends)]


def tweaked(step: Step, style: Style, column: Column) -> Column:
    """With one small change. What that breaks is mended afterwards."""
    rng, column = style.rng, list(column)
    place, other = rng.randrange(len(column)), rng.randrange(len(column))
    value, chance = column[place], rng.random()
    if place != other and chance < 0.2:
        column[place], column[other] = column[other], value
    elif place != other and chance < 0.35:
        column[place] = column[other]
    elif step.choices:
        column[place] = rng.choice(step.choices)
    elif step.type == "string":
        column[place] = value and with_one_change(rng, value, step.alphabet)
    elif step.is_size:
        column[place] += rng.choice((-2, -1, -1, 1, 1))
    else:
        earlier = rng.choice(style.seen or [0])
        near = value + rng.randint(-style.width, style.width)
        options = (value - 1, value + 1, value - 1, value + 1, near, near, earlier, earlier)
        column[place] = rng.choice((*options, 0, 1, -value, 2 * value, value // 2, 10 * value))
    return column
