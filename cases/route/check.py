"""Checker for `route`: accepts any shortest route from S to G.

Called as `check.py INPUT OUTPUT ANSWER`, in the testlib protocol: the exit code is the
verdict, and one line on stderr gives the reason.
"""

import sys

ACCEPTED, WRONG_ANSWER, MALFORMED, JURY_FAULT = range(4)
PREFIXES = ("ok", "wrong answer", "wrong output format", "FAIL")
STEPS = {ord("U"): (-1, 0), ord("D"): (1, 0), ord("L"): (0, -1), ord("R"): (0, 1)}


class Rejection(Exception):
    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def read_grid(path: str) -> list[str]:
    try:
        with open(path, encoding="utf-8-sig") as file:
            height, width, *rows = file.read().split()
        well_shaped = len(rows) == int(height) and {len(row) for row in rows} == {int(width)}
    except (OSError, ValueError) as error:
        raise Rejection(JURY_FAULT, f"cannot read the input: {error}") from error
    if not well_shaped or "".join(rows).replace(".", "").replace("#", "") not in ("SG", "GS"):
        raise Rejection(JURY_FAULT, "the input is not H rows of W cells with one S and one G")
    return rows


def read_route(path: str) -> bytes | None:
    """Return the moves in a file, or None if it says -1. Bytes, as it may hold anything."""
    try:
        with open(path, "rb") as file:
            words = file.read().removeprefix(b"\xef\xbb\xbf").split(maxsplit=1)
    except OSError as error:
        raise Rejection(MALFORMED, f"cannot read the file: {error.strerror}") from error
    if len(words) != 1:
        raise Rejection(MALFORMED, f"expected one word, got {'more' if words else 'nothing'}")
    if words[0] == b"-1":
        return None
    if foreign := words[0].lstrip(b"UDLR"):
        raise Rejection(MALFORMED, f"expected -1 or the letters UDLR, got {str(foreign[:20])[1:]}")
    return words[0]


def route_length(rows: list[str], path: str) -> int | None:
    """Walk the route in a file and return its length, or None if the file says -1."""
    route = read_route(path)
    if route is None:
        return None
    height, width = len(rows), len(rows[0])
    if len(route) >= height * width:  # also bounds the time that a flood of output can cost
        raise Rejection(WRONG_ANSWER, f"{len(route)} moves must visit some cell twice")
    row, column = divmod("".join(rows).index("S"), width)
    for number, move in enumerate(route, 1):
        down, right = STEPS[move]
        row, column = row + down, column + right
        if not (0 <= row < height and 0 <= column < width):
            raise Rejection(WRONG_ANSWER, f"move {number} ({chr(move)}) leaves the grid")
        if rows[row][column] == "#":
            place = f"row {row + 1}, column {column + 1}"
            raise Rejection(WRONG_ANSWER, f"move {number} ({chr(move)}) hits the wall at {place}")
    if rows[row][column] != "G":
        place = f"row {row + 1}, column {column + 1}"
        raise Rejection(WRONG_ANSWER, f"the route ends at {place}, not on G")
    return len(route)


def check(arguments: list[str]) -> tuple[int, str]:
    if len(arguments) != 3:
        return JURY_FAULT, "usage: check.py INPUT OUTPUT ANSWER"
    input_path, output_path, answer_path = arguments
    rows = read_grid(input_path)
    try:
        shortest = route_length(rows, answer_path)
    except Rejection as rejection:
        return JURY_FAULT, f"the answer file is wrong: {rejection}"
    length = route_length(rows, output_path)

    if length == shortest:
        return ACCEPTED, "there is no route" if length is None else f"a route of length {length}"
    if length is None:
        return WRONG_ANSWER, f"printed -1, but there is a route of length {shortest}"
    if shortest is None or length < shortest:
        return JURY_FAULT, f"a valid route of length {length} beats the answer file"
    return WRONG_ANSWER, f"the route has length {length}, but the shortest has {shortest}"


def main() -> int:
    try:
        code, message = check(sys.argv[1:])
    except Rejection as rejection:
        code, message = rejection.code, str(rejection)
    print(PREFIXES[code], message, file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
