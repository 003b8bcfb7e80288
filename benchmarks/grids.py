"""Makers of large grids, in the shapes that are hardest on a search.

A grid is a list of rows of "." and "#". The same arguments always give the same grid.
"""

import random

Grid = list[str]


def open_field(height: int, width: int) -> Grid:
    return ["." * width] * height


def solid(height: int, width: int) -> Grid:
    return ["#" * width] * height


def checkerboard(height: int, width: int) -> Grid:
    """As many separate regions as will fit."""
    pattern = ".#" * width
    return [pattern[row % 2 : row % 2 + width] for row in range(height)]


def scattered(height: int, width: int, density: float = 0.25, seed: int = 0) -> Grid:
    """Random walls, with two corners cleared so that a search is not shut in at once."""
    chance = random.Random(seed).random
    rows = [
        "".join("#" if chance() < density else "." for _ in range(width)) for _ in range(height)
    ]
    clearing = min(5, height, width)
    for row in range(clearing):
        rows[row] = "." * clearing + rows[row][clearing:]
        rows[-1 - row] = rows[-1 - row][:-clearing] + "." * clearing
    return rows


def serpentine(height: int, width: int) -> Grid:
    """One corridor that winds through every other row: a search has one cell per level."""
    wall = "#" * (width - 1)
    period = ["." * width, wall + ".", "." * width, "." + wall]
    return [period[row % 4] for row in range(height)]


def maze(height: int, width: int, seed: int = 0) -> Grid:
    """A maze without loops, carved depth-first, so its corridors are long."""
    chance = random.Random(seed).random
    cells = [["#"] * width for _ in range(height)]
    cells[0][0] = "."
    trail = [(0, 0)]
    while trail:
        row, column = trail[-1]
        uncarved = [
            (y, x)
            for y, x in ((row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2))
            if 0 <= y < height and 0 <= x < width and cells[y][x] == "#"
        ]
        if not uncarved:
            trail.pop()
            continue
        # Only random() is promised to give the same sequence in every Python version.
        y, x = uncarved[int(chance() * len(uncarved))]
        cells[y][x] = cells[(row + y) // 2][(column + x) // 2] = "."
        trail.append((y, x))
    return ["".join(row) for row in cells]


def with_cell(grid: Grid, row: int, column: int, symbol: str) -> Grid:
    changed = grid[row][:column] + symbol + grid[row][column + 1 :]
    return [*grid[:row], changed, *grid[row + 1 :]]


def with_ends(grid: Grid) -> Grid:
    """Put S on the first road and G on the last; in the corners if there is no road."""
    width = len(grid[0])
    cells = "".join(grid)
    start, goal = cells.find("."), cells.rfind(".")
    if start == goal:
        start, goal = 0, len(cells) - 1
    return with_cell(with_cell(grid, *divmod(start, width), "S"), *divmod(goal, width), "G")


def as_ox(grid: Grid) -> Grid:
    """The same grid in the alphabet of `reachability`."""
    return [row.replace(".", "o").replace("#", "x") for row in grid]


def as_input(grid: Grid) -> str:
    return "\n".join([f"{len(grid)} {len(grid[0])}", *grid, ""])
