"""`[grid]`: the short spelling of the format "H W, then H rows"."""

import re
from collections.abc import Mapping
from typing import Any

from judge.config_file import TEXT, ValueRule, check_table
from judge.errors import JudgeError
from judge.formats.grammar import parse_format
from judge.formats.model import Format

MAX_SIDE = 1_000_000
_DEFAULT_SIDES = (1, 2000)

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
    options = ""
    for key in _MARKS:
        for cell in table.get(key, ""):
            if cell not in cells:
                raise JudgeError(f"{where}: {key} names '{cell}'. Add that to cells.")
        if key in table:
            options += f", {key}={_quoted(table[key])}"
    if set(cells) <= set(once):
        raise JudgeError(f"{where}: every cell is in once. Add a cell that can fill the rest.")
    if height[1] * width[1] < len({*once, *table.get("at_least_once", "")}):
        raise JudgeError(f"{where}: the required cells do not fit. Raise height or width.")
    text = (
        "H W\nrepeat H: S\n\n"
        f"{height[0]} <= H <= {height[1]}\n"
        f"{width[0]} <= W <= {width[1]}\n"
        f"grid(S, W, {_quoted(cells)}{options})\n"
    )
    return parse_format(text, where)._replace(allows_leading_zeros=True)


def _quoted(cells: str) -> str:
    """These very characters as an alphabet, where a - must not look like a range."""
    cells = "".join(dict.fromkeys(cells))
    if re.search(r"\w-\w", cells):
        cells = cells.replace("-", "") + "-"
    return '"' + cells.replace('"', '" \'"\' "') + '"'
