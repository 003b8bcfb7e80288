"""A shortest route from S to G as the letters U, D, L and R, or -1.

Breadth-first search backwards from G, writing into each cell the move that leads
one step closer to G. The route is then read by following those moves from S.

The grid is flattened into one bytearray with walls around it, so a cell is one
integer and the search needs no bounds checks.

Cost: O(HW) time and memory.
"""

from __future__ import annotations

import sys

ROAD, UP, DOWN, LEFT, RIGHT = b".UDLR"


def shortest_route(rows: list[str]) -> str | None:
    """Return the moves of one shortest route from S to G, or None if there is no way."""
    stride = len(rows[0]) + 1  # one wall between rows borders both of them
    border = "#" * stride
    cells = bytearray("#".join([border, *rows, border]), "ascii")
    start, goal = cells.index(b"S"), cells.index(b"G")
    offsets = {UP: -stride, DOWN: stride, LEFT: -1, RIGHT: 1}
    moves = list(offsets.items())

    cells[start] = ROAD
    frontier = [goal]
    while cells[start] == ROAD:
        if not frontier:
            return None
        next_frontier = []
        for cell in frontier:
            for move, offset in moves:
                previous = cell - offset
                if cells[previous] == ROAD:
                    cells[previous] = move
                    next_frontier.append(previous)
        frontier = next_frontier

    route = bytearray()
    cell = start
    while cell != goal:
        move = cells[cell]
        route.append(move)
        cell += offsets[move]
    return route.decode()


def parse_grid(text: str) -> list[str]:
    """Return the rows of the grid, or raise ValueError saying what is wrong with it."""
    words = text.split()
    if len(words) < 2 or not (words[0].isdecimal() and words[1].isdecimal()):
        raise ValueError("the first line must be H W")
    height, width, rows = int(words[0]), int(words[1]), words[2:]
    if height < 1 or width < 1:
        raise ValueError("H and W must be at least 1")
    if len(rows) != height:
        raise ValueError(f"expected {height} rows, got {len(rows)}")
    for number, row in enumerate(rows, 1):
        foreign = row.encode().translate(None, b".#SG")  # what deleting the valid cells leaves
        if foreign or len(row) != width:
            raise ValueError(f"row {number} must be {width} characters out of .#SG")
    if text.count("S") != 1 or text.count("G") != 1:
        raise ValueError("there must be exactly one S and one G")
    return rows


def main() -> None:
    try:
        rows = parse_grid(sys.stdin.buffer.read().decode("ascii", "replace"))
    except ValueError as error:
        sys.exit(f"bad input: {error}")
    print(shortest_route(rows) or "-1")


if __name__ == "__main__":
    main()
