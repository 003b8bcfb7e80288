"""Changes to the rows of one grid. None means that a required cell would be lost."""

from collections.abc import Iterator
from itertools import permutations, product

from judge.formats.making.grids import Place, Rows
from judge.formats.model import Grid
from judge.formats.shrinking.cutting import Span


def find(rows: Rows, cell: str) -> Place:
    return divmod("".join(rows).find(cell), len(rows[0]))


def _put(rows: Rows, place: Place, cell: str) -> Rows:
    y, x = place
    return (*rows[:y], rows[y][:x] + cell + rows[y][x + 1 :], *rows[y + 1 :])


def without(grid: Grid, rows: Rows, down: list[Span], across: list[Span]) -> Rows | None:
    """Drop spans of rows and of columns, each list from last to first."""
    kept = rows
    for top, bottom in down:
        kept = kept[:top] + kept[bottom:]
    for left, right in across:
        kept = tuple(row[:left] + row[right:] for row in kept)
    if not kept or not kept[0]:
        return None
    # Each required cell that was cut away goes as near as can be to where it was.
    for cell in grid.required:
        if not any(cell in row for row in kept):
            y, x = find(rows, cell)
            near = _near(kept, (_shifted(y, down), _shifted(x, across)))
            place = next(((y, x) for y, x in near if kept[y][x] not in grid.once), None)
            if place is None:
                return None
            kept = _put(kept, place, cell)
    return kept


def _shifted(at: int, dropped: list[Span]) -> int:
    return at - sum(max(0, min(at, end) - start) for start, end in dropped)


def _near(rows: Rows, place: Place) -> Iterator[Place]:
    for down, right in product((0, -1, 1, -2, 2), repeat=2):
        y, x = place[0] + down, place[1] + right
        yield max(0, min(y, len(rows) - 1)), max(0, min(x, len(rows[0]) - 1))


def cleared(grid: Grid, rows: Rows, down: Span, across: Span) -> Rows:
    to_open = dict.fromkeys(map(ord, grid.plain), grid.plain[0])
    (top, bottom), (left, right) = down, across
    block = (
        row[:left] + row[left:right].translate(to_open) + row[right:] for row in rows[top:bottom]
    )
    return (*rows[:top], *block, *rows[bottom:])


def moved(grid: Grid, rows: Rows | None, cell: str, place: Place) -> Rows | None:
    if rows is None or not (place[0] < len(rows) and place[1] < len(rows[0])):
        return None
    displaced = rows[place[0]][place[1]]
    left_behind = displaced if displaced in grid.once else grid.plain[0]
    return _put(_put(rows, find(rows, cell), left_behind), place, cell)


def every_grid(grid: Grid, height: int, width: int) -> Iterator[Rows]:
    area = height * width
    for places in permutations(range(area), len(grid.once)):
        for filling in product(grid.plain, repeat=area - len(places)):
            cells = list(filling)
            for place, cell in sorted(zip(places, grid.once, strict=True)):
                cells.insert(place, cell)
            yield tuple("".join(cells[start : start + width]) for start in range(0, area, width))
