"""The greatest distance from any cell to its nearest "#".

One breadth-first search that starts from every "#" at once. Each level holds the
cells whose nearest "#" is one move farther away, so the answer is the number of
levels after the first.

The grid is flattened into one bytearray with a border that counts as visited, so
a cell is one integer and the search needs no bounds checks.

Cost: O(HW) time and memory, however many sources there are.
"""

import sys


def greatest_distance(rows: list[str]) -> int:
    """Return the most moves that any cell is from its nearest "#". There must be one."""
    stride = len(rows[0]) + 1  # one cell between rows borders both of them
    border = "\0" * stride
    cells = "\0".join([border, *rows, border])
    unvisited = bytearray(cells.replace("#", "\0"), "ascii")

    frontier = [cell for cell, symbol in enumerate(cells) if symbol == "#"]
    distance = 0
    while True:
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
        if not next_frontier:
            return distance
        frontier = next_frontier
        distance += 1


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
        foreign = row.encode().translate(None, b".#")  # what deleting the valid cells leaves
        if foreign or len(row) != width:
            raise ValueError(f"row {number} must be {width} characters out of .#")
    if "#" not in text:
        raise ValueError("there must be at least one #")
    return rows


def main() -> None:
    try:
        rows = parse_grid(sys.stdin.buffer.read().decode("ascii", "replace"))
    except ValueError as error:
        sys.exit(f"bad input: {error}")
    print(greatest_distance(rows))


if __name__ == "__main__":
    main()
