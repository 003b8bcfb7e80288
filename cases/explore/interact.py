"""Interactor for `explore`: shows the solution its four neighbours, and moves it.

Called as `interact.py INPUT OUTFILE [ANSWER]`, in the testlib protocol: stdin reads the
solution, stdout feeds it, the exit code is the verdict, and one line on stderr gives the
reason. OUTFILE gets the result of an accepted run. ANSWER is not needed.
"""

import contextlib
import os
import sys

ACCEPTED, WRONG_ANSWER, MALFORMED, JURY_FAULT = range(4)
PREFIXES = ("ok", "wrong answer", "wrong output format", "FAIL")
NO_WAY = b"!"
LONGEST_LINE = 1024


class Rejection(Exception):
    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class Maze:
    """The grid as one string with walls around it, so that a cell is one integer."""

    def __init__(self, rows: list[str]) -> None:
        self.height, self.width = len(rows), len(rows[0])
        stride = self.width + 1
        cells = "#".join(["#" * stride, *rows, "#" * stride])
        self.start, self.goal = cells.index("S"), cells.index("G")
        self.cells = cells.replace("S", ".")
        self.offsets = {b"U": -stride, b"D": stride, b"L": -1, b"R": 1}

    def view(self, cell: int) -> str:
        return "".join(self.cells[cell + offset] for offset in self.offsets.values())

    def has_way(self) -> bool:
        visited, stack = {self.start}, [self.start]
        while stack:
            cell = stack.pop()
            for offset in self.offsets.values():
                if self.cells[cell + offset] != "#" and cell + offset not in visited:
                    visited.add(cell + offset)
                    stack.append(cell + offset)
        return self.goal in visited


def read_maze(path: str) -> Maze:
    try:
        with open(path, encoding="utf-8-sig") as file:
            height, width, *rows = file.read().split()
        well_shaped = len(rows) == int(height) and {len(row) for row in rows} == {int(width)}
    except (OSError, ValueError) as error:
        raise Rejection(JURY_FAULT, f"cannot read the input: {error}") from error
    if not well_shaped or "".join(rows).replace(".", "").replace("#", "") not in ("SG", "GS"):
        raise Rejection(JURY_FAULT, "the input is not H rows of W cells with one S and one G")
    return Maze(rows)


def send(line: str) -> None:
    # Whether a write meets a closed pipe is a race with the solution's exit, so it must
    # not decide the verdict. A solution that left early is caught by the next read.
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), f"{line}\n".encode())


def receive() -> bytes:
    """Return the solution's next line that is not blank, or b"" at the end of its output."""
    while line := sys.stdin.buffer.readline(LONGEST_LINE):
        if line.strip():
            break
    return line.strip()


def quoted(reply: bytes) -> str:
    return repr(reply[:20]).removeprefix("b")


def play(maze: Maze) -> str:
    """Hold the dialogue up to DONE, and return what the solution achieved."""
    budget = 2 * maze.height * maze.width
    send(f"{maze.height} {maze.width}")
    cell, moves = maze.start, 0
    while cell != maze.goal:
        send(maze.view(cell))
        reply = receive()
        if not reply:
            raise Rejection(MALFORMED, f"the output ended before move {moves + 1}")
        if reply == NO_WAY:
            if maze.has_way():
                raise Rejection(WRONG_ANSWER, "gave up, but G can be reached")
            return f"there is no way; used {moves} of {budget} moves"
        if reply not in maze.offsets:
            raise Rejection(MALFORMED, f"expected U, D, L, R or !, got {quoted(reply)}")
        moves += 1
        if moves > budget:
            raise Rejection(WRONG_ANSWER, f"went over the budget of {budget} moves")
        cell += maze.offsets[reply]
        if maze.cells[cell] == "#":
            raise Rejection(WRONG_ANSWER, f"move {moves} ({reply.decode()}) hits a wall")
    return f"reached G; used {moves} of {budget} moves"


def finish() -> None:
    send("DONE")
    os.close(sys.stdout.fileno())  # releases a solution that reads until its input ends
    if extra := receive():
        raise Rejection(MALFORMED, f"expected nothing after DONE, got {quoted(extra)}")


def interact(arguments: list[str]) -> tuple[int, str]:
    if len(arguments) not in (2, 3):
        return JURY_FAULT, "usage: interact.py INPUT OUTFILE [ANSWER]"
    try:
        with open(arguments[1], "w", encoding="utf-8") as outfile:
            result = play(read_maze(arguments[0]))
            finish()
            print(result, file=outfile)
    except Rejection as rejection:
        return rejection.code, str(rejection)
    except OSError as error:
        return JURY_FAULT, str(error)
    return ACCEPTED, result


def main() -> int:
    code, message = interact(sys.argv[1:])
    print(PREFIXES[code], message, file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
