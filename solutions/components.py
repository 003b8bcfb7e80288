"""The number of connected regions of "." among "#".

Flood fill: find a cell that no fill has reached, count one region, and erase all
that is connected to it. The order of a fill does not matter, so a list serves as
its stack.

The grid is flattened into one bytearray with walls around it. That removes the
bounds checks, and lets `bytearray.find` do the scan for the next region.

Cost: O(HW) time and memory.
"""

import sys

ROAD = ord(".")


def count_regions(rows: list[str]) -> int:
    """Return how many regions the "." cells form, joined along edges only."""
    stride = len(rows[0]) + 1  # one wall between rows borders both of them
    border = "#" * stride
    unvisited = bytearray("#".join([border, *rows, border]).replace("#", "\0"), "ascii")

    regions = 0
    seed = unvisited.find(ROAD)
    while seed != -1:
        regions += 1
        unvisited[seed] = 0
        stack = [seed]
        while stack:
            cell = stack.pop()
            # Written out four times, because a loop over the directions is slower.
            neighbour = cell - stride
            if unvisited[neighbour]:
                unvisited[neighbour] = 0
                stack.append(neighbour)
            neighbour = cell + stride
            if unvisited[neighbour]:
                unvisited[neighbour] = 0
                stack.append(neighbour)
            neighbour = cell - 1
            if unvisited[neighbour]:
                unvisited[neighbour] = 0
                stack.append(neighbour)
            neighbour = cell + 1
            if unvisited[neighbour]:
                unvisited[neighbour] = 0
                stack.append(neighbour)
        seed = unvisited.find(ROAD, seed)
    return regions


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
    return rows


def main() -> None:
    try:
        rows = parse_grid(sys.stdin.buffer.read().decode("ascii", "replace"))
    except ValueError as error:
        sys.exit(f"bad input: {error}")
    print(count_regions(rows))


if __name__ == "__main__":
    main()
