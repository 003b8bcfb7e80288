"""The least number of moves from S to G that enter at most K walls, or -1.

Breadth-first search over pairs of a cell and the number of walls that may still be
entered. A later visit to a cell is useful only if it has more walls to spare than
every earlier one, so one number for each cell replaces a table of visited pairs.

The grid is flattened into one string with a border that no visit can improve on,
so a cell is one integer and the search needs no bounds checks.

Cost: O(HWK) time and O(HW) memory.
"""

import sys

BORDER = "|"


def shortest_distance(rows: list[str], allowance: int) -> int:
    """Return the least number of moves from S to G, or -1 if every way has too many walls."""
    stride = len(rows[0]) + 1  # one cell between rows borders both of them
    cells = BORDER.join([BORDER * stride, *rows, BORDER * stride])
    start, goal = cells.index("S"), cells.index("G")
    most_spare = [allowance if symbol == BORDER else -1 for symbol in cells]

    most_spare[start] = allowance
    frontier = {start: allowance}
    distance = 0
    while frontier:
        distance += 1
        next_frontier = {}
        for cell, spare in frontier.items():
            for neighbour in (cell - stride, cell + stride, cell - 1, cell + 1):
                left = spare - (cells[neighbour] == "#")
                if left > most_spare[neighbour]:
                    most_spare[neighbour] = next_frontier[neighbour] = left
        if goal in next_frontier:
            return distance
        frontier = next_frontier
    return -1


def parse_input(text: str) -> tuple[list[str], int]:
    """Return the rows and K, or raise ValueError saying what is wrong with the input."""
    words = text.split()
    header, rows = words[:3], words[3:]
    if len(header) < 3 or not all(word.isdecimal() for word in header):
        raise ValueError("the first line must be H W K")
    height, width, allowance = map(int, header)
    if len(rows) != height:
        raise ValueError(f"expected {height} rows, got {len(rows)}")
    for number, row in enumerate(rows, 1):
        if len(row) != width or not set(row) <= set(".#SG"):
            raise ValueError(f"row {number} must be {width} characters out of .#SG")
    if text.count("S") != 1 or text.count("G") != 1:
        raise ValueError("there must be exactly one S and one G")
    return rows, allowance


def main() -> None:
    try:
        rows, allowance = parse_input(sys.stdin.buffer.read().decode("ascii", "replace"))
    except ValueError as error:
        sys.exit(f"bad input: {error}")
    print(shortest_distance(rows, allowance))


if __name__ == "__main__":
    main()
