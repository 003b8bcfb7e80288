"""Which cells a search from the top-left corner examines, and whether it reaches the goal.

Each cell gets a digit: 0 never examined, 1 examined and open, 2 examined and
blocked. The goal, at the bottom right, is marked but never expanded. No digit
depends on the order of the search, so a breadth-first search prints what a
recursive one would, without needing a deep stack.

The grid is flattened into one bytearray with newlines around it. A newline is
neither open nor blocked, so the search needs no bounds checks, and it writes its
digits straight over the cells.

Cost: O(HW) time and memory.
"""

import sys

OPEN, BLOCKED, SEEN_OPEN, SEEN_BLOCKED = b"ox12"


def examined_cells(rows: list[str]) -> list[str]:
    """Return a row of digits for each row of the grid."""
    stride = len(rows[0]) + 1
    border = "\n" * stride
    cells = bytearray(border + "\n".join(rows) + border, "ascii")
    start, goal = stride, len(cells) - stride - 1

    if cells[start] == OPEN:
        cells[start] = SEEN_OPEN
    frontier = [start]
    while frontier:
        next_frontier = []
        for cell in frontier:
            if cell == goal:
                continue
            for neighbour in (cell - stride, cell + stride, cell - 1, cell + 1):
                state = cells[neighbour]
                if state == OPEN:
                    cells[neighbour] = SEEN_OPEN
                    next_frontier.append(neighbour)
                elif state == BLOCKED:
                    cells[neighbour] = SEEN_BLOCKED
        frontier = next_frontier

    # A blocked start counts as open unless a neighbour has looked back at it.
    if cells[start] == BLOCKED:
        cells[start] = SEEN_OPEN
    return cells.translate(bytes.maketrans(b"ox", b"00")).decode().split()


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
        foreign = row.encode().translate(None, b"ox")  # what deleting the valid cells leaves
        if foreign or len(row) != width:
            raise ValueError(f"row {number} must be {width} characters out of ox")
    return rows


def main() -> None:
    try:
        rows = parse_grid(sys.stdin.buffer.read().decode("ascii", "replace"))
    except ValueError as error:
        sys.exit(f"bad input: {error}")
    digits = examined_cells(rows)
    result = "成功" if digits[-1][-1] == "1" else "失敗"
    # Bytes, so that the output is UTF-8 whatever the locale.
    sys.stdout.buffer.write("\n".join(["seen", *digits, f"結果 : {result}\n"]).encode())


if __name__ == "__main__":
    main()
