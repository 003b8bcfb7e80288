"""Ways to make a grid smaller or plainer. Every candidate is valid."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice, product
from random import Random

from judge.problem.grid import Grid, GridFormat
from judge.stress.generate import Place, every_grid, make_grid, sizes_up_to
from judge.stress.shrink import Edit, Pass, doublings, spans

_COARSE_PARTS = 8
_SMALL_CELLS = 12
_ENUMERATED, _SAMPLED = 500, 1500
_MAX_CELLS_TO_REARRANGE = 150
Edits = Iterator[Edit[Grid]]


def grid_size(declared: GridFormat, grid: Grid) -> tuple[int, int, int]:
    """Fewer cells first, then more open ones, then special ones nearer the top left."""
    joined = "".join(grid)
    return len(joined), -joined.count(declared.plain[0]), sum(map(joined.find, declared.once))


def grid_passes(declared: GridFormat) -> list[Pass[Grid]]:
    quick = (_crop, _coarse, _tiniest_grids)
    thorough = (_drop_lines, _move_specials, _simplify, _cut_and_move, _small_grids)
    return [partial(propose, declared) for propose in (*quick, *thorough)]


def _find(grid: Grid, cell: str) -> Place:
    return divmod("".join(grid).find(cell), len(grid[0]))


def _put(grid: Grid, place: Place, cell: str) -> Grid:
    y, x = place
    return (*grid[:y], grid[y][:x] + cell + grid[y][x + 1 :], *grid[y + 1 :])


def _without(declared: GridFormat, grid: Grid, rows: Place, columns: Place) -> Grid | None:
    """Drop a span of rows and one of columns."""
    kept = tuple(row[: columns[0]] + row[columns[1] :] for row in grid[: rows[0]] + grid[rows[1] :])

    def shifted(at: int, span: Place) -> int:
        return at - max(0, min(at, span[1]) - span[0])

    places = {cell: _find(grid, cell) for cell in declared.once + declared.at_least_once}
    moved = {cell: (shifted(y, rows), shifted(x, columns)) for cell, (y, x) in places.items()}
    return _repaired(declared, kept, moved)


def _window(declared: GridFormat, grid: Grid, centre: Place, side: int) -> Grid | None:
    top = max(0, min(centre[0] - side // 2, len(grid) - side))
    left = max(0, min(centre[1] - side // 2, len(grid[0]) - side))
    kept = tuple(row[left : left + side] for row in grid[top : top + side])
    places = {cell: _find(grid, cell) for cell in declared.once + declared.at_least_once}
    return _repaired(declared, kept, {cell: (y - top, x - left) for cell, (y, x) in places.items()})


def _repaired(declared: GridFormat, grid: Grid, places: dict[str, Place]) -> Grid | None:
    """Put each required cell that was cut away as near as can be to where it was."""
    if not grid or not grid[0]:
        return None
    for cell, (y, x) in places.items():
        if not any(cell in row for row in grid):
            near = (
                (max(0, min(y + down, len(grid) - 1)), max(0, min(x + right, len(grid[0]) - 1)))
                for down, right in product((0, -1, 1, -2, 2), repeat=2)
            )
            free = (place for place in near if grid[place[0]][place[1]] not in declared.once)
            if (place := next(free, None)) is None:
                return None
            grid = _put(grid, place, cell)
    return grid if declared.accepts(grid) else None


def _cleared(declared: GridFormat, grid: Grid, rows: Place, columns: Place) -> Grid | None:
    to_open = dict.fromkeys(map(ord, declared.plain), declared.plain[0])
    (top, bottom), (left, right) = rows, columns
    block = (
        row[:left] + row[left:right].translate(to_open) + row[right:] for row in grid[top:bottom]
    )
    cleared = (*grid[:top], *block, *grid[bottom:])
    return cleared if declared.accepts(cleared) else None


def _moved(declared: GridFormat, grid: Grid | None, cell: str, place: Place) -> Grid | None:
    if grid is None or not (place[0] < len(grid) and place[1] < len(grid[0])):
        return None
    displaced = grid[place[0]][place[1]]
    left_behind = displaced if displaced in declared.once else declared.plain[0]
    moved = _put(_put(grid, _find(grid, cell), left_behind), place, cell)
    return moved if declared.accepts(moved) else None


def _crop(declared: GridFormat, grid: Grid) -> Edits:
    height, width = len(grid), len(grid[0])
    centres = [*(_find(grid, cell) for cell in declared.once), (0, 0), (height, width)]
    for side in (3, 6, 12, 40):
        for centre in centres if 2 * side <= max(height, width) else ():
            yield partial(_window, declared, grid, centre, side)


def _drops(declared: GridFormat, grid: Grid, parts: int) -> Edits:
    for rows in spans(len(grid), parts):
        yield partial(_without, declared, grid, rows, (0, 0))
    for columns in spans(len(grid[0]), parts):
        yield partial(_without, declared, grid, (0, 0), columns)


def _clearings(declared: GridFormat, grid: Grid, parts: int) -> Edits:
    for rows, columns in product(spans(len(grid), parts), spans(len(grid[0]), parts)):
        yield partial(_cleared, declared, grid, rows, columns)


def _coarse(declared: GridFormat, grid: Grid) -> Edits:
    yield from _drops(declared, grid, 2)
    yield from _clearings(declared, grid, 1)
    yield from _clearings(declared, grid, 2)
    yield from _drops(declared, grid, 4)
    yield from _drops(declared, grid, _COARSE_PARTS)


def _drop_lines(declared: GridFormat, grid: Grid) -> Edits:
    for parts in doublings(2, max(len(grid), len(grid[0]))):
        yield from _drops(declared, grid, parts)
    # Two lines at once keep a corridor's turns, and a row with a column keeps a diagonal.
    for y in range(len(grid) - 1):
        yield partial(_without, declared, grid, (y, y + 2), (0, 0))
    for x in range(len(grid[0]) - 1):
        yield partial(_without, declared, grid, (0, 0), (x, x + 2))
    for y, x in _every_place(grid):
        yield partial(_without, declared, grid, (y, y + 1), (x, x + 1))


def _simplify(declared: GridFormat, grid: Grid) -> Edits:
    for parts in doublings(1, max(len(grid), len(grid[0]))):
        yield from _clearings(declared, grid, parts)


def _every_place(grid: Grid) -> Sequence[Place]:
    is_small = len(grid) * len(grid[0]) <= _MAX_CELLS_TO_REARRANGE
    return list(product(range(len(grid)), range(len(grid[0])))) if is_small else []


def _move_specials(declared: GridFormat, grid: Grid) -> Edits:
    for cell in declared.once:
        y, x = _find(grid, cell)
        nearer = [
            (y // 2, x // 2),
            (y // 2, x),
            (y, x // 2),
            (max(0, y - 1), x),
            (y, max(0, x - 1)),
        ]
        for place in [*nearer, *_every_place(grid)]:
            yield partial(_moved, declared, grid, cell, place)


def _cut_and_move(declared: GridFormat, grid: Grid) -> Edits:
    """Lose an outer line and move a special cell in one step, where neither works alone."""
    height, width, none = len(grid), len(grid[0]), (0, 0)
    edges = [
        ((0, 1), none),
        ((height - 1, height), none),
        (none, (0, 1)),
        (none, (width - 1, width)),
    ]
    for rows, columns in edges if height * width <= 40 else ():
        smaller = _without(declared, grid, rows, columns)
        for cell, place in product(declared.once, _every_place(grid)):
            yield partial(_moved, declared, smaller, cell, place)


def _sizes_to_try_afresh(declared: GridFormat, grid: Grid) -> list[Place]:
    return sizes_up_to(declared, min(_SMALL_CELLS, len(grid) * len(grid[0]) // 2))


def _tiniest_grids(declared: GridFormat, grid: Grid) -> Edits:
    """Far smaller grids that owe nothing to this one: editing alone can get stuck."""
    sizes = _sizes_to_try_afresh(declared, grid)
    every = chain.from_iterable(every_grid(declared, *size) for size in sizes)
    return (partial(tuple, candidate) for candidate in islice(every, _ENUMERATED))


def _small_grids(declared: GridFormat, grid: Grid) -> Edits:
    """A sample of the sizes that are too many to enumerate."""
    sizes = [size for size in _sizes_to_try_afresh(declared, grid) if size[0] * size[1] > 4]
    for number in range(_SAMPLED if sizes else 0):
        size = sizes[number * len(sizes) // _SAMPLED]
        shape = ("random", "dense", "sparse")[number % 3]
        yield partial(make_grid, declared, Random(number), *size, shape)
