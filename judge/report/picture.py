"""Drawing grids."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from judge.report.text import cells, pad, paint, visible
from judge.results.records import Picture

_DIGIT_ROLES = {"0": "white", "1": "green", "2": "red"}
_GAP = "   "


def input_roles(wall: str, special: str) -> dict[str, str]:
    return dict.fromkeys(wall, "wall") | dict.fromkeys(special, "special")


def answer_roles(rows: Sequence[str]) -> dict[str, str]:
    """A map of 0, 1 and 2 is a search's: not examined, open and blocked."""
    return _DIGIT_ROLES if set("".join(rows)) <= set(_DIGIT_ROLES) else {}


def painted_row(row: str, roles: dict[str, str], other: str | None = None) -> str:
    """Cells that differ from those of `other` stand out."""
    marked = [
        (char if char.isprintable() else "?", roles.get(char, "") if twin == char else "differs")
        for char, twin in zip_longest(row, row if other is None else other[: len(row)])
    ]
    return "".join(
        paint("".join(char for char, _ in run), role)
        for role, run in groupby(marked, key=lambda pair: pair[1])
    )


def side_by_side(panels: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cells, panel), default=0) for panel in panels]
    return [
        _GAP.join(map(pad, parts, widths)).rstrip(" ")
        for parts in zip_longest(*panels, fillvalue="")
    ]


def draw(picture: Picture, width: int, height: int) -> list[str]:
    """At most `height` lines: the input, beside both answers where those are grids."""
    got = [*picture.got, *[""] * (len(picture.expected) - len(picture.got))]
    differences = [
        (y, next(x for x, pair in enumerate(zip_longest(ours, theirs)) if pair[0] != pair[1]))
        for y, (ours, theirs) in enumerate(zip(picture.expected, got, strict=False))
        if ours != theirs
    ]
    specials = [
        (y, row.find(cell))
        for cell in picture.special
        for y, row in enumerate(picture.rows)
        if cell in row
    ]
    focus_y, focus_x = next(iter(differences or specials), (0, 0))
    stored_width = max(map(len, picture.rows), default=0)
    room = (width - 2 - 2 * len(_GAP)) // 3 if picture.expected else width
    if not "".join(picture.rows).isascii():
        room //= 2
    rows = _span(focus_y, len(picture.rows), max(1, height - 2 - bool(differences)))
    columns = _span(focus_x, stored_width, room)

    def cut(grid: Sequence[str]) -> list[str]:
        return [row[columns] for row in grid[rows]]

    roles = input_roles(picture.wall, picture.special)
    panels = [[paint("input", "faint"), *(painted_row(row, roles) for row in cut(picture.rows))]]
    if picture.expected:
        roles, pairs = (
            answer_roles(picture.expected),
            list(zip(cut(picture.expected), cut(got), strict=False)),
        )
        panels += [
            [paint("expected", "faint"), *(painted_row(a, roles, b) for a, b in pairs)],
            [
                paint("got", "faint"),
                *(painted_row(b, roles, a) + ("" if a == b else " <") for a, b in pairs),
            ],
        ]
        if differences:  # Without colour, these marks are what shows the place.
            panels[-1].append(" " * (focus_x - columns.start) + "^")
    lines = side_by_side(panels)
    size = f"{picture.height}x{picture.width}"
    shown_height, shown_width = len(cut(picture.rows)), min(room, stored_width)
    if (shown_height, shown_width) != (picture.height, picture.width):
        top, left = picture.top + rows.start, picture.left + columns.start
        part = f"rows {top + 1}-{top + shown_height}, columns {left + 1}-{left + shown_width}"
        lines.append(paint(visible(f"{part} of {size}"), "faint"))
    elif not picture.expected:
        lines[0] = paint(f"input, {size}", "faint")
    return lines


def _span(focus: int, length: int, room: int) -> slice:
    start = max(0, min(focus - room // 2, length - room))
    return slice(start, start + room)


def scaled_down(rows: Sequence[str], step: int, special: str) -> list[str]:
    """One cell for each `step` by `step` block: a special one if it has any, else a sample."""
    small = [list(row[::step]) for row in rows[::step]]
    for y, row in enumerate(rows):
        for cell in special:
            if (x := row.find(cell)) >= 0:
                small[y // step][x // step] = cell
    return ["".join(row) for row in small]
