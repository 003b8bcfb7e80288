"""Drawing grids."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from judge.report.layout import GAP, side_by_side
from judge.report.text import Line, Span, paint
from judge.results.records import Picture, first_differing_cell, first_special_cell, window_around

_DIGIT_ROLES = {"0": "white", "1": "green", "2": "red"}


def input_roles(wall: str, special: str) -> dict[str, str]:
    return dict.fromkeys(wall, "wall") | dict.fromkeys(special, "special")


def answer_roles(rows: Sequence[str]) -> dict[str, str]:
    """A map of 0, 1 and 2 is a search's: not examined, open and blocked."""
    return _DIGIT_ROLES if set("".join(rows)) <= set(_DIGIT_ROLES) else {}


def painted_row(row: str, roles: dict[str, str], other: str | None = None) -> Line:
    """Cells that differ from those of `other` stand out."""
    marked = []
    for cell, twin in zip_longest(row, row if other is None else other[: len(row)]):
        role = roles.get(cell, "") if twin == cell else "differs"
        marked.append(Span(cell if cell.isprintable() else "?", role))
    runs = groupby(marked, key=lambda span: span.role)
    return Line(*(Span("".join(span.text for span in run), role) for role, run in runs))


def painted_within(lines: list[Line], picture: Picture) -> list[Line]:
    """The lines of an input, with those that are rows of the grid in its colours."""
    roles, rows = input_roles(picture.wall, picture.special), set(picture.rows)
    return [painted_row(line.plain, roles) if line.plain in rows else line for line in lines]


def draw(picture: Picture, width: int, height: int) -> list[Line]:
    """At most `height` lines: the input, beside both answers where those are grids."""
    got = [*picture.got, *[""] * (len(picture.expected) - len(picture.got))]
    difference = first_differing_cell(picture.expected, got)
    focus_y, focus_x = difference or first_special_cell(picture.rows, picture.special) or (0, 0)
    stored_width = max(map(len, picture.rows), default=0)
    room = (width - 2 - 2 * len(GAP)) // 3 if picture.expected else width
    if not "".join(picture.rows).isascii():
        room //= 2
    rows = window_around(focus_y, len(picture.rows), max(1, height - 2 - bool(difference)))
    columns = window_around(focus_x, stored_width, room)

    def cut(grid: Sequence[str]) -> list[str]:
        return [row[columns] for row in grid[rows]]

    roles = input_roles(picture.wall, picture.special)
    panels = [[paint("input", "faint"), *(painted_row(row, roles) for row in cut(picture.rows))]]
    if picture.expected:
        panels += _answer_panels(cut(picture.expected), cut(got), answer_roles(picture.expected))
    if difference:  # Without colour, this mark is what shows the place.
        panels[-1].append(Line(" " * (focus_x - columns.start) + "^"))
    lines = side_by_side(panels)
    size = f"{picture.height}x{picture.width}"
    shown_height, shown_width = len(cut(picture.rows)), min(room, stored_width)
    if (shown_height, shown_width) != (picture.height, picture.width):
        top, left = picture.top + rows.start, picture.left + columns.start
        part = f"rows {top + 1}-{top + shown_height}, columns {left + 1}-{left + shown_width}"
        lines.append(paint(f"{part} of {size}", "faint"))
    elif not picture.expected:
        lines[0] = paint(f"input, {size}", "faint")
    return lines


def _answer_panels(expected: list[str], got: list[str], roles: dict[str, str]) -> list[list[Line]]:
    left, right = [paint("expected", "faint")], [paint("got", "faint")]
    for ours, theirs in zip(expected, got, strict=False):
        left.append(painted_row(ours, roles, theirs))
        right.append(painted_row(theirs, roles, ours) + ("" if ours == theirs else " <"))
    return [left, right]


def scaled_down(rows: Sequence[str], step: int, special: str) -> list[str]:
    """One cell for each `step` by `step` block: a special one if it has any, else a sample."""
    small = [list(row[::step]) for row in rows[::step]]
    for y, row in enumerate(rows):
        for cell in special:
            if cell in row:
                small[y // step][row.index(cell) // step] = cell
    return ["".join(row) for row in small]
