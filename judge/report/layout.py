"""Fitting lines to a width. rich measures wide characters, and is imported only for those."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise, zip_longest

lazy from rich.cells import cell_len, chop_cells

from judge.report.text import Line, Text, paint, split_lines

UNLIMITED = 1 << 30
GAP = "   "
# With the spaces around it. A command in backticks is one word.
_WORD = r" *(?:`[^`]*`|[^ ])+ *"


def cells(text: Text) -> int:
    """How many columns the text takes."""
    plain = Line(text).plain
    if plain.isascii():
        return len(plain)
    return cell_len(plain)


def pad(text: Text, width: int) -> Line:
    return Line(text, " " * (width - cells(text)))


def _fitting(plain: str, width: int) -> int:
    """How many of the leading characters fit."""
    width = max(0, width)
    if plain.isascii():
        return min(len(plain), width)
    return len(chop_cells(plain[: 4 * width], width)[0]) if width else 0


def clip(text: Text, width: int) -> Line:
    line = Line(text)
    if cells(line) <= width:
        return line
    return line.part(0, _fitting(line.plain, width - 1)) + "…"


def clip_start(text: Text, width: int) -> Line:
    line = Line(text)
    if cells(line) <= width:
        return line
    length = len(line.plain)
    return "…" + line.part(length - _fitting(line.plain[::-1], width - 1), length)


def fold(text: Text, width: int, most: int = UNLIMITED) -> list[Line]:
    """Break a line wherever it reaches the width. The last of `most` parts is clipped."""
    line = Line(text)
    parts: list[Line] = []
    plain, start = line.plain, 0
    while len(parts) < most - 1:
        end = start + max(1, _fitting(plain[start : start + 4 * width], width))
        if end >= len(plain):
            break
        parts.append(line.part(start, end))
        start = end
    return [*parts, clip(line.part(start, len(plain)), width)]


def wrap(prose: Text, width: int, indent: str = "") -> list[Line]:
    """Break prose between words. Paths, and commands in backticks, stay whole, to be copied."""
    lines = []
    paragraphs = [prose] if isinstance(prose, Line) else split_lines(prose)
    for line in paragraphs:
        first, *rest = [line] if cells(line) <= width - len(indent) else _wrapped(line, width - 2)
        lines += [indent + first, *((indent or "  ") + part for part in rest)]
    return lines


def _wrapped(line: Line, width: int) -> list[Line]:
    words = re.findall(_WORD, line.plain)
    # Japanese prose has no spaces, and may be broken anywhere.
    unbreakable = [word for word in words if word.isascii() or re.search("[`/]", word)]
    width = max([width, *(cells(word.strip(" ")) for word in unbreakable)])
    starts, offset, used = [0], 0, 0
    for word in words:
        too_long = cells(word.rstrip(" ")) > width
        for piece in [part.plain for part in fold(word, width)] if too_long else [word]:
            if used and piece.strip(" ") and used + cells(piece.rstrip(" ")) > width:
                starts.append(offset)
                used = 0
            offset += len(piece)
            used += cells(piece)
    return [_trimmed(line.part(start, end)) for start, end in pairwise([*starts, offset])]


def _trimmed(line: Line) -> Line:
    return line.part(0, len(line.plain.rstrip(" ")))


def table(
    heading: Sequence[str], rows: Sequence[Sequence[Text]], right_aligned: Collection[int] = ()
) -> list[Line]:
    """Columns as wide as their content. Clip the cells first where they must fit a screen."""
    widths = [max(map(cells, column)) for column in zip(heading, *rows, strict=True)]
    lines = []
    for row in ([paint(title, "faint") for title in heading], *rows):
        parts: list[Text] = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cells(cell))
            parts += (padding, cell, "  ") if index in right_aligned else (cell, padding, "  ")
        lines.append(_trimmed(Line(*parts)))
    return lines


def side_by_side(panels: Sequence[Sequence[Text]]) -> list[Line]:
    widths = [max(map(cells, panel), default=0) for panel in panels]
    lines = []
    for *parts, last in zip_longest(*panels, fillvalue=""):
        padded = (pad(part, width) + GAP for part, width in zip(parts, widths, strict=False))
        lines.append(Line(*padded, last))
    return lines
