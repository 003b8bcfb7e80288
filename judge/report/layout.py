"""Fitting lines to a width, with rich. Short ASCII text does without, to save the import."""

import re
from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from judge.errors import ODD_SPACES
from judge.report.text import Line, Span, Text, split_lines

if TYPE_CHECKING:
    import rich.console
    import rich.text

UNLIMITED = 1 << 30
GAP = "   "
# rich breaks lines at any space. These stand in for those where it must not. No line holds one,
# since `visible` escapes private characters.
_STAND_INS = {space: chr(0xE000 + number) for number, space in enumerate(" " + ODD_SPACES)}
_UNBROKEN = str.maketrans(_STAND_INS)
_SPACES_AGAIN = str.maketrans({stand_in: space for space, stand_in in _STAND_INS.items()})


def cells(text: Text) -> int:
    """How many columns the text takes."""
    plain = Line(text).plain
    if plain.isascii():
        return len(plain)
    from rich.cells import cell_len

    return cell_len(plain)


def pad(text: Text, width: int) -> Line:
    return Line(text, " " * (width - cells(text)))


def _fitting(plain: str, width: int) -> int:
    """How many of the leading characters fit."""
    width = max(0, width)
    if plain.isascii():
        return min(len(plain), width)
    from rich.cells import chop_cells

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
    text = _as_rich(line)
    unbroken = f"`[^`]*`|[{ODD_SPACES}]"
    text.plain = re.sub(unbroken, lambda found: found[0].translate(_UNBROKEN), text.plain)
    # Japanese prose has no spaces, and may be broken anywhere.
    words = [word for word in text.plain.split() if word.isascii() or re.search("[`/]", word)]
    longest_word = max((cells(word.translate(_SPACES_AGAIN)) for word in words), default=0)
    return _rendered(text, max(width, longest_word))


def table(
    heading: Sequence[str], rows: Sequence[Sequence[Text]], right_aligned: Collection[int] = ()
) -> list[Line]:
    """Columns as wide as their content. Clip the cells first where they must fit a screen."""
    from rich.table import Table

    grid = Table(box=None, pad_edge=False, show_header=False, highlight=False)
    for index, column in enumerate(zip(heading, *rows, strict=True)):
        # A stated width saves rich from measuring every cell several times.
        width = max(map(cells, column))
        grid.add_column(justify="right" if index in right_aligned else "left", width=width)
    for row in ([Line(Span(title, "faint")) for title in heading], *rows):
        grid.add_row(*(_as_rich(Line(cell)) for cell in row))
    return _rendered(grid, UNLIMITED)


def side_by_side(panels: Sequence[Sequence[Text]]) -> list[Line]:
    widths = [max(map(cells, panel), default=0) for panel in panels]
    lines = []
    for *parts, last in zip_longest(*panels, fillvalue=""):
        lines.append(
            Line(
                *(pad(part, width) + GAP for part, width in zip(parts, widths, strict=False)), last
            )
        )
    return lines


def _as_rich(line: Line) -> "rich.text.Text":
    """A role travels through rich as the target of a link."""
    from rich.style import Style
    from rich.text import Text as RichText

    return RichText.assemble(
        *((text, Style(link=role) if role else "") for text, role in line.spans)
    )


def _rendered(renderable: "rich.console.RenderableType", width: int) -> list[Line]:
    from rich.console import Console

    lines = []
    for segments in Console(width=width, height=1).render_lines(renderable, pad=False):
        line = Line(
            *(
                Span(text.translate(_SPACES_AGAIN), (style and style.link) or "")
                for text, style, _ in segments
            )
        )
        lines.append(line.part(0, len(line.plain.rstrip())))
    return lines
