"""The fewest walls to break on the way from S to G.

0-1 breadth-first search: entering a road costs 0 and entering a wall costs 1. Each
round floods all that can be reached for free and sets aside the walls it touches;
the next round starts from those walls, with one more broken. The cost belongs to
the cell, not to the side it is entered from, so the first visit is the cheapest.

The grid is flattened into one bytearray with a border that counts as visited, so
a cell is one integer and the search needs no bounds checks.

Cost: O(HW) time and memory.
"""

import sys

WALL = ord("#")


def fewest_walls(rows: list[str]) -> int:
    """Return the least number of "#" cells on any way from S to G."""
    stride = len(rows[0]) + 1  # one cell between rows borders both of them
    border = "\0" * stride
    unvisited = bytearray("\0".join([border, *rows, border]), "ascii")
    start, goal = unvisited.index(b"S"), unvisited.index(b"G")

    unvisited[start] = 0
    frontier = [start]
    touched_walls: list[int] = []
    broken = 0
    while unvisited[goal]:
        if not frontier:
            frontier, touched_walls = touched_walls, []
            broken += 1
        next_frontier = []
        for cell in frontier:
            for neighbour in (cell - stride, cell + stride, cell - 1, cell + 1):
                if symbol := unvisited[neighbour]:
                    unvisited[neighbour] = 0
                    if symbol == WALL:
                        touched_walls.append(neighbour)
                    else:
                        next_frontier.append(neighbour)
        frontier = next_frontier
    return broken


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
    print(fewest_walls(rows))


if __name__ == "__main__":
    main()
