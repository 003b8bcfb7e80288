"""The "H W, then H rows" format: what `[grid]` declares, and parsing an input against it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from judge.config_file import TEXT, Rule, check_table
from judge.errors import JudgeError

MAX_SIDE = 1_000_000
MAX_FAULTS = 20
_BLANKS = " \t"

Grid = tuple[str, ...]  # The rows.


@dataclass(frozen=True)
class GridFormat:
    height: tuple[int, int] = (1, 2000)
    width: tuple[int, int] = (1, 2000)
    cells: str = ".#"
    once: str = ""  # Cells that occur exactly once.
    at_least_once: str = ""
    wall: str = ""

    @property
    def plain(self) -> str:
        """The cells that may occur any number of times, open ones first."""
        repeatable = (cell for cell in self.cells if cell not in self.once)
        return "".join(sorted(repeatable, key=self.wall.__contains__))

    def accepts(self, grid: Grid) -> bool:
        """For a rectangle of known cells."""
        joined = "".join(grid)
        return (
            self.height[0] <= len(grid) <= self.height[1]
            and self.width[0] <= len(grid[0]) <= self.width[1]
            and all(joined.count(cell) == 1 for cell in self.once)
            and all(cell in joined for cell in self.at_least_once)
        )


class GridError(JudgeError):
    def __init__(self, faults: list[str]) -> None:
        super().__init__(faults[0])
        self.faults = faults


_RANGE: Rule = (
    f"[least, most], two whole numbers from 1 to {MAX_SIDE}",
    lambda value: (
        isinstance(value, list)
        and list(map(type, value)) == [int, int]
        and 1 <= value[0] <= value[1] <= MAX_SIDE
    ),
)
_CELLS: Rule = (
    'the characters that a row may hold, with no blanks, like ".#SG"',
    lambda value: isinstance(value, str) and value.isprintable() and value.split() == [value],
)
_SCHEMA = {
    "height": _RANGE,
    "width": _RANGE,
    "cells": _CELLS,
    **dict.fromkeys(("once", "at_least_once", "wall"), TEXT),
}


def grid_format(table: Mapping[str, Any], where: str) -> GridFormat:
    check_table(table, _SCHEMA, where)
    values: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else "".join(dict.fromkeys(value))
        for key, value in table.items()
    }
    values.setdefault("cells", GridFormat.cells + values.get("once", ""))
    values.setdefault("wall", "#" * ("#" in values["cells"]))
    declared = GridFormat(**values)
    for key in ("once", "at_least_once", "wall"):
        if unknown := [cell for cell in values.get(key, "") if cell not in declared.cells]:
            raise JudgeError(f"{where}: {key} names '{unknown[0]}'. Add that to cells.")
    if not declared.plain:
        raise JudgeError(f"{where}: every cell is in once. Add a cell that can fill the rest.")
    if declared.height[1] * declared.width[1] < len({*declared.once, *declared.at_least_once}):
        raise JudgeError(f"{where}: the required cells do not fit. Raise height or width.")
    return declared


def grid_text(grid: Grid) -> str:
    return f"{len(grid)} {len(grid[0])}\n" + "\n".join(grid) + "\n"


def parse_grid(text: str, declared: GridFormat, name: str) -> Grid:
    """Blank lines, and blanks around the header and the rows, mean nothing."""
    lines = [
        (number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(_BLANKS)
    ]
    grid = tuple(line.strip(_BLANKS) for _, line in lines[1:])
    faults = [
        f"{name}:{line}:{column}: {cause}"
        for line, column, cause in islice(_faults(lines, grid, declared), MAX_FAULTS)
    ]
    if faults:
        raise GridError(faults)
    return grid


def _faults(
    lines: list[tuple[int, str]], grid: Grid, declared: GridFormat
) -> Iterator[tuple[int, int, str]]:
    if not lines:
        yield 1, 1, "the input is empty. Write 'H W', then H rows of W cells."
        return
    header_line, header = lines[0]
    sizes = re.fullmatch(r"[ \t]*([0-9]{1,18})[ \t]+([0-9]{1,18})[ \t]*", header)
    if not sizes:
        yield header_line, *_header_fault(header)
        return
    height, width = int(sizes[1]), int(sizes[2])
    for place, side, (low, high) in ((1, "height", declared.height), (2, "width", declared.width)):
        if not low <= int(sizes[place]) <= high:
            cause = f"the {side} is {sizes[place]}, but [grid] allows {low} to {high}."
            yield header_line, sizes.start(place) + 1, f"{cause} Correct the input or problem.toml."
    if height != width and len(grid) == width and set(map(len, grid)) == {height}:
        cause = f"the header says {height} {width}, but {width} rows of {height} cells follow."
        yield header_line, 1, f"{cause} Write the height first."
        return
    drop_known = dict.fromkeys(map(ord, declared.cells))
    joined = "".join(grid)
    if joined.translate(drop_known) or set(map(len, grid)) != {width}:
        for (number, line), row in zip(lines[1:], grid, strict=True):
            if foreign := row.translate(drop_known):
                column = line.index(foreign[0], line.index(row[0])) + 1
                cause = f"{_named(foreign[0])} is not a cell. Use only {declared.cells}"
                yield number, column, f"{cause} with nothing between them."
            elif len(row) != width:
                cause = f"this row has {len(row)} cells, but the header says {width}."
                column = line.index(row[0]) + min(len(row), width) + 1
                yield number, column, f"{cause} Correct the row or the header."
    if len(grid) != height:
        cause = f"the header says {height} rows, but there are {len(grid)}."
        yield lines[min(height + 1, len(grid))][0], 1, f"{cause} Correct the rows or the header."
    for cell in declared.once + declared.at_least_once:
        if cell not in joined:
            yield header_line, 1, f"the grid has no '{cell}'. Add one."
        elif cell in declared.once and joined.count(cell) > 1:
            places = (
                (number, found.start() + 1)
                for number, line in lines[1:]
                for found in re.finditer(re.escape(cell), line)
            )
            first, second = islice(places, 2)
            yield *second, f"a second '{cell}'; the first is on line {first[0]}. Keep only one."


def _header_fault(header: str) -> tuple[int, str]:
    odd = re.search(r"[^ -~\t]", header)
    if odd and (odd[0].isdigit() or odd[0].isspace() or not odd[0].isprintable()):
        return odd.start() + 1, f"{_named(odd[0])} in the header. Type 'H W' in plain ASCII."
    excerpt = header.strip()[:30]
    return 1, f"expected the header 'H W', found '{excerpt}'. Start with the two sizes alone."


def _named(character: str) -> str:
    import unicodedata

    code = f"U+{ord(character):04X}"
    if character in _BLANKS:
        return "a space" if character == " " else "a tab"
    if character == "\u3000":
        return f"a full-width space ({code})"
    if unicodedata.east_asian_width(character) == "F":
        return f"a full-width {'digit' if character.isdigit() else 'character'} '{character}'"
    if character.isprintable():
        return f"'{character}'"
    return f"{unicodedata.name(character, 'the control character').lower()} ({code})"
