"""How fast the reference solutions are.

Run `python -m benchmarks.reference_speed` from the root of the repository. Each time is
the CPU time of a whole process, start-up and parsing included, and the best of its runs.
"""

import argparse
import inspect
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks import grids
from benchmarks.grids import Grid

SOLUTIONS = Path(__file__).resolve().parent.parent / "solutions"
RATIO_SIDE = 1000
LIMIT_SIDE = 2000

RATIO_SHAPES: dict[str, Callable[[int, int], Grid]] = {
    "open": grids.open_field,
    "random": grids.scattered,
    "serpentine": grids.serpentine,
    "maze": grids.maze,
}
LIMIT_SHAPES = RATIO_SHAPES | {"checkerboard": grids.checkerboard, "solid": grids.solid}

# How a grid of roads and walls becomes a valid input of each problem.
PROBLEMS: dict[str, Callable[[Grid], Grid]] = {
    "bfs": grids.with_ends,
    "reachability": grids.as_ox,
    "components": lambda grid: grid,
    "multi_source": lambda grid: grids.with_cell(grid, 0, 0, "#"),
    "zero_one": grids.with_ends,
    "route": grids.with_ends,
}

# A child's peak memory starts at its parent's size, and this process holds large grids.
LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""
MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Measurement:
    seconds: float
    mebibytes: float
    output: bytes


def textbook_bfs() -> None:
    """The baseline: a deque of tuples and a table of distances, stopping at the goal."""
    from collections import deque  # here, because this function's source is run alone

    height, width = map(int, input().split())
    rows = [input() for _ in range(height)]
    start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
    distance = [[-1] * width for _ in range(height)]
    distance[start[0]][start[1]] = 0
    queue = deque([start])
    while queue:
        row, column = queue.popleft()
        if rows[row][column] == "G":
            print(distance[row][column])
            return
        for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            y, x = row + down, column + right
            if 0 <= y < height and 0 <= x < width and rows[y][x] != "#" and distance[y][x] < 0:
                distance[y][x] = distance[row][column] + 1
                queue.append((y, x))
    print(-1)


def measure(command: list[str], grid: Grid, runs: int) -> Measurement:
    measurements = []
    with tempfile.TemporaryFile(buffering=0) as stdin:
        stdin.write(grids.as_input(grid).encode())
        for _ in range(runs):
            stdin.seek(0)
            finished = subprocess.run(
                [sys.executable, "-S", "-c", LAUNCHER, *command],
                stdin=stdin,
                capture_output=True,
                check=True,
            )
            seconds, maxrss = map(float, finished.stderr.split()[-2:])
            measurements.append(Measurement(seconds, maxrss / MAXRSS_PER_MIB, finished.stdout))
    return min(measurements, key=lambda measurement: measurement.seconds)


def print_ratios(python: str, runs: int) -> None:
    print(f"bfs.py against a textbook BFS at {RATIO_SIDE}x{RATIO_SIDE}")
    print(f"{'shape':<14}{'textbook':>10}{'bfs.py':>10}{'ratio':>8}")
    textbook_source = inspect.getsource(textbook_bfs) + "textbook_bfs()"
    ratios = []
    for shape, make in RATIO_SHAPES.items():
        grid = grids.with_ends(make(RATIO_SIDE, RATIO_SIDE))
        textbook = measure([python, "-c", textbook_source], grid, runs)
        reference = measure([python, str(SOLUTIONS / "bfs.py")], grid, runs)
        if textbook.output != reference.output:
            sys.exit(f"the two programs disagree on the {shape} grid")
        ratios.append(textbook.seconds / reference.seconds)
        print(
            f"{shape:<14}{textbook.seconds:>8.3f} s{reference.seconds:>8.3f} s{ratios[-1]:>7.2f}x"
        )
    print(f"{'geometric mean':<34}{statistics.geometric_mean(ratios):>7.2f}x")
    # A slow start (many installed .pth files, say) pulls every ratio towards 1.
    start_up = measure([python, "-c", "pass"], ["."], runs)
    print(f"Each time includes {start_up.seconds:.3f} s of interpreter start-up.")


def print_limits(python: str, runs: int) -> None:
    print(f"CPU time and peak memory at {LIMIT_SIDE}x{LIMIT_SIDE}")
    print(f"{'shape':<14}" + "".join(f"{problem:>17}" for problem in PROBLEMS))
    for shape, make in LIMIT_SHAPES.items():
        grid = make(LIMIT_SIDE, LIMIT_SIDE)
        line = f"{shape:<14}"
        for problem, adapt in PROBLEMS.items():
            used = measure([python, str(SOLUTIONS / f"{problem}.py")], adapt(grid), runs)
            line += f"{used.seconds:>7.2f} s{used.mebibytes:>4.0f} MiB"
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="the interpreter to measure")
    parser.add_argument("--runs", type=int, default=3, help="runs of each measurement")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    print_ratios(arguments.python, arguments.runs)
    print()
    print_limits(arguments.python, arguments.runs)


if __name__ == "__main__":
    main()
