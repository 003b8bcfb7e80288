"""Remake the large cases, `cases/*/large-*`, with the answers of the reference solutions.

Run `python -m scripts.make_cases` from the root of the repository. The default seed gives
the committed files, byte for byte.
"""

import argparse
import subprocess
import sys
import tomllib
from pathlib import Path

from benchmarks import grids
from benchmarks.grids import Grid, as_ox, with_cell, with_ends

CASES = Path(__file__).resolve().parent.parent / "cases"
DEFAULT_SEED = 1


def large_grids(seed: int) -> dict[str, dict[str, Grid]]:
    """The grids by problem and name: large enough to catch a mistake, small enough to commit."""
    return {
        "bfs": {
            "open": with_ends(grids.open_field(400, 400)),
            "random": with_ends(grids.scattered(300, 400, seed=seed)),
            "maze": with_ends(grids.maze(301, 301, seed)),
            "serpentine": with_ends(grids.serpentine(401, 400)),  # a distance beyond 16 bits
            "row": with_ends(grids.open_field(1, 2000)),
            "column": with_ends(grids.open_field(2000, 1)),
        },
        "reachability": {
            "open": as_ox(grids.open_field(300, 300)),
            "random": as_ox(grids.scattered(150, 250, 0.35, seed)),
            "maze": as_ox(grids.maze(151, 151, seed)),
            "row": as_ox(grids.open_field(1, 2000)),
        },
        "components": {
            "checkerboard": grids.checkerboard(370, 370),  # a count beyond 16 bits
            "random": grids.scattered(200, 300, 0.4, seed),
            "serpentine": grids.serpentine(201, 200),
        },
        "multi_source": {
            "one-source": with_cell(grids.open_field(200, 300), 0, 0, "#"),
            "sparse": grids.scattered(200, 300, 0.001, seed),
            "dense": grids.scattered(300, 300, 0.3, seed),
        },
        "zero_one": {
            "solid": with_ends(grids.solid(200, 300)),
            "random": with_ends(grids.scattered(300, 200, 0.6, seed)),
            "maze": with_ends(grids.maze(201, 201, seed)),
        },
        "route": {
            "random": with_ends(grids.scattered(150, 200, seed=seed)),
            "maze": with_ends(grids.maze(201, 201, seed)),
        },
        "explore": {
            "random": with_ends(grids.scattered(40, 50, seed=seed)),
            "maze": with_ends(grids.maze(49, 49, seed)),
        },
    }


def write_case(problem: Path, name: str, grid: Grid) -> None:
    settings = tomllib.loads((problem / "problem.toml").read_text(encoding="utf-8"))
    text = grids.as_input(grid).encode()
    (problem / f"{name}.in").write_bytes(text)
    if "interactor" not in settings:  # an interactive case has no answer
        command = [sys.executable, str(problem / settings["reference"])]
        (problem / f"{name}.out").write_bytes(subprocess.check_output(command, input=text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED)
    for problem, named_grids in large_grids(parser.parse_args().seed).items():
        for name, grid in named_grids.items():
            write_case(CASES / problem, f"large-{name}", grid)
            print(f"{problem}/large-{name}: {len(grid)}x{len(grid[0])}")


if __name__ == "__main__":
    main()
