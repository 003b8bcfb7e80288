"""One small change to a column. What it breaks is mended afterwards."""

from judge.formats.making.steps import Step
from judge.formats.making.strings import with_one_change
from judge.formats.making.style import Style
from judge.formats.model import Column


def tweaked(step: Step, style: Style, column: Column) -> Column:
    rng, column = style.rng, list(column)
    place, other = rng.randrange(len(column)), rng.randrange(len(column))
    value, chance = column[place], rng.random()
    if place != other and chance < 0.2:
        column[place], column[other] = column[other], value
    elif place != other and chance < 0.35:
        column[place] = column[other]
    elif step.choices:
        column[place] = rng.choice(step.choices)
    elif step.kind == "string":
        column[place] = value and with_one_change(rng, value, step.alphabet)
    elif step.is_size:
        column[place] += rng.choice((-2, -1, -1, 1, 1))
    else:
        earlier = rng.choice(style.seen or [0])
        near = value + rng.randint(-style.width, style.width)
        options = (value - 1, value + 1, value - 1, value + 1, near, near, earlier, earlier)
        column[place] = rng.choice((*options, 0, 1, -value, 2 * value, value // 2, 10 * value))
    return column
