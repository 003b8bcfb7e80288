"""Cutting a picture out of the grid in an input, and out of an answer of the same shape."""

from dataclasses import replace
from typing import BinaryIO

from judge.formats.model import Format
from judge.formats.summary import FoundGrid, find_grids, is_plain_grid
from judge.problem.reading import OpenCase
from judge.problem.validating import values_of
from judge.process.streams import as_text, read_at
from judge.results.records import (
    Detail,
    Picture,
    first_differing_cell,
    first_special_cell,
    window_around,
)

_WINDOW_HEIGHT, _WINDOW_WIDTH = 40, 76
_MAX_TITLE_LINES = 3


def with_picture(
    detail: Detail, format: Format, opened: OpenCase, output: BinaryIO, *, verbose: bool
) -> Detail:
    grids = find_grids(format, values_of(opened.input, format), most=1)
    if not grids:
        return detail
    picture = _picture(grids[0], opened.answer, output, differs=bool(detail.expected))
    is_whole = (len(picture.rows), len(picture.rows[0])) == (picture.height, picture.width)
    # The picture of a plain grid says all that its text would, unless -v asks for the rest.
    if is_plain_grid(format) and (is_whole or not verbose):
        detail = replace(detail, input="")
    return replace(detail, picture=picture)


def _picture(grid: FoundGrid, answer: BinaryIO, output: BinaryIO, *, differs: bool) -> Picture:
    """A window around the first differing cell if the answer is a grid, else a special cell."""
    height, width = len(grid.rows), len(grid.rows[0])
    expected: list[str] = []
    got: list[str] = []
    if differs:
        expected, got = _answer_grids(answer, output, height, width)
    centre = first_differing_cell(expected, got) or first_special_cell(grid.rows, grid.special)
    y, x = centre or (0, 0)
    whole = Picture(
        height, width, 0, 0, tuple(grid.rows), grid.wall, grid.special, tuple(expected), tuple(got)
    )
    return whole.cut(
        window_around(y, height, _WINDOW_HEIGHT), window_around(x, width, _WINDOW_WIDTH)
    )


def _answer_grids(
    answer: BinaryIO, output: BinaryIO, height: int, width: int
) -> tuple[list[str], list[str]]:
    expected, got = _leading_lines(answer, height, width), _leading_lines(output, height, width)
    start = grid_start(expected, height, width)
    if start is None:
        return [], []
    # An output that lacks a title line, or has one too many, still has its grid somewhere.
    own_start = grid_start(got, height, width)
    if own_start is None or got[:start] == expected[:start]:
        own_start = start
    return expected[start : start + height], got[own_start : own_start + height]


def grid_start(lines: list[str], height: int, width: int) -> int | None:
    """How many lines precede a block of the grid's shape in an answer, if it has one."""
    for title in range(_MAX_TITLE_LINES, -1, -1):
        block = lines[title : title + height]
        is_shaped = len(block) == height and all(len(line) == width for line in block)
        # A lone line that happens to be as long as the grid is wide is more likely a number.
        if is_shaped and (len(lines) > 1 or width > 9):
            return title
    return None


def _leading_lines(file: BinaryIO, height: int, width: int) -> list[str]:
    count = height + _MAX_TITLE_LINES
    lines = read_at(file, 0, count * (4 * width + 80)).splitlines()
    return [as_text(line).rstrip() for line in lines[:count]]
