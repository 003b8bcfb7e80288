"""The least number of moves from S to G in a grid with walls, or -1.

Breadth-first search, one level at a time: the frontier holds the cells that are
exactly `distance` moves from S, so no distance is stored per cell.

The grid is flattened into one list with walls around it. A cell is then one
integer, its neighbours are at -stride, +stride, -1 and +1, and a single lookup
answers "inside the grid, not a wall, and not yet visited?".

Cost: O(HW) time and memory.
"""

import sys


def shortest_distance(rows: list[str]) -> int:
    """Return the least number of moves from S to G, or -1 if there is no way."""
    stride = len(rows[0]) + 1  # one wall between rows borders both of them
    border = "#" * stride
    cells = "#".join([border, *rows, border])
    start, goal = cells.index("S"), cells.index("G")
    # CPython indexes a list faster than a bytearray, which repays the 8 bytes a cell.
    unvisited = list(cells.encode().translate(bytes.maketrans(b"#", b"\0")))

    unvisited[start] = 0
    frontier = [start]
    distance = 0
    while frontier:
        distance += 1
        next_frontier = []
        for cell in frontier:
            # Written out four times, because a loop over the directions is slower.
            neighbour = cell - stride
            if unvisited[neighbour]:
                unvisited[neighbour] = 0
                next_frontier.append(neighbour)
            neighbour = cell + stride
            if unvisited[neighbour]:
                unvisited[neighbour] = 0
                next_frontier.append(neighbour)
            neighbour = cell - 1
            if unvisited[neighbour]:
                unvisited[neighbour] = 0
                next_frontier.append(neighbour)
            neighbour = cell + 1
            if unvisited[neighbour]:
                unvisited[neighbour] = 0
                next_frontier.append(neighbour)
        if not unvisited[goal]:
            return distance
        frontier = next_frontier
    return -1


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
    print(shortest_distance(rows))


if __name__ == "__main__":
    main()
