"""`[grid]`: the short spelling of the format "H W, then H rows"."""

import re
from collections.abc import Mapping
from typing import Any

from judge.config_file import TEXT, ValueRule, check_table
from judge.errors import JudgeError
from judge.formats.model import Expr, Format, Item, Repeat
from judge.formats.syntax import (
    WrittenFormat,
    WrittenRule,
    between,
    call,
    line,
    name,
    number,
    quoted,
)
from judge.formats.type_checker import check_format

MAX_SIDE = 1_000_000
_DEFAULT_SIDES = (1, 2000)
_LAYOUT = (line(Item("H"), Item("W")), Repeat(name("H"), (line(Item("S")),)))

_RANGE: ValueRule = (
    f"[least, most], two whole numbers from 1 to {MAX_SIDE}",
    lambda value: (
        isinstance(value, list)
        and list(map(type, value)) == [int, int]
        and 1 <= value[0] <= value[1] <= MAX_SIDE
    ),
)
_CELLS: ValueRule = (
    'the characters that a row may hold, with no blanks, like ".#SG"',
    lambda value: isinstance(value, str) and value.isprintable() and value.split() == [value],
)
_MARKS = ("once", "at_least_once", "wall")
_SCHEMA = {"height": _RANGE, "width": _RANGE, "cells": _CELLS, **dict.fromkeys(_MARKS, TEXT)}


def grid_format(table: Mapping[str, Any], where: str) -> Format:
    check_table(table, _SCHEMA, where)
    height, width = table.get("height", _DEFAULT_SIDES), table.get("width", _DEFAULT_SIDES)
    once = table.get("once", "")
    cells = table.get("cells", ".#" + once)
    for key in _MARKS:
        for cell in table.get(key, ""):
            if cell not in cells:
                raise JudgeError(f"{where}: {key} names '{cell}'. Add that to cells.")
    if set(cells) <= set(once):
        raise JudgeError(f"{where}: every cell is in once. Add a cell that can fill the rest.")
    if height[1] * width[1] < len({*once, *table.get("at_least_once", "")}):
        raise JudgeError(f"{where}: the required cells do not fit. Raise height or width.")
    marks = {key: _alphabet(table[key]) for key in _MARKS if key in table}
    rules = (
        between(number(height[0]), name("H"), number(height[1])),
        between(number(width[0]), name("W"), number(width[1])),
        call("grid", name("S"), name("W"), _alphabet(cells), **marks),
    )
    written = WrittenFormat(_LAYOUT, tuple(map(WrittenRule, rules)))
    return check_format(written, where)._replace(allows_leading_zeros=True)


def _alphabet(cells: str) -> Expr:
    """These very characters, where a - must not look like a range."""
    cells = "".join(dict.fromkeys(cells))
    if re.search(r"\w-\w", cells):
        cells = cells.replace("-", "") + "-"
    return quoted(cells)
