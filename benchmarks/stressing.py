"""`judge stress`: how much it catches, how small it makes it, and how fast it runs."""

import contextlib
import io
import re
import shutil
import sys
import tomllib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations, product
from pathlib import Path

from benchmarks import grids
from benchmarks.lab import ROOT, Lab, Row, timed

SEEDS = 5
_ENUMERATED_CELLS = 12
_LOOP_RUNS = 100
_GENERATOR = """import random, sys
random.seed(sys.argv[1])
h, w = random.randint(1, 6), random.randint(2, 6)
cells = random.choices("..#", k=h * w - 2) + ["S", "G"]
random.shuffle(cells)
print(h, w)
for y in range(h): print("".join(cells[y * w : y * w + w]))
"""


def rows(lab: Lab) -> Iterator[Row]:
    yield _rate(lab)
    yield from _large_shrinks(lab)
    yield from _catches(lab)


def _rate(lab: Lab) -> Row:
    reference = (ROOT / "solutions/bfs.py").read_text()
    settings = '[grid]\nheight = [1, 6]\nwidth = [2, 6]\ncells = ".#SG"\nonce = "SG"\n'
    files = {"bfs.py": reference, "trusted.py": reference, "gen.py": _GENERATOR}
    home = lab.workspace("rate", files | {"cases/bfs/problem.toml": settings})
    loop = (
        f"for i in $(seq {_LOOP_RUNS}); do python3 gen.py $i > in; python3 bfs.py < in > a; "
        "python3 trusted.py < in > b; diff a b || exit 1; done"
    )
    command = [lab.judge, "stress", "bfs.py", "--against", "trusted.py", "--runs", "3000"]
    ours, shell = lab.race(lambda: lab.run(command, home), lambda: lab.run(loop, home), repeats=2)
    ours, shell = 3000 / ours, _LOOP_RUNS / shell
    return (
        "stress, runs a second",
        f"{ours:.0f}",
        f"shell loop {shell:.0f}",
        f"{ours / shell:.1f}x",
        "25x",
    )


def _finding(printed: str) -> int | None:
    """The cells in the reported input. The folder that holds it is removed."""
    if kept := re.search(r"Kept .*: (\S+)", printed):
        shutil.rmtree(Path(kept[1]).parent)
    size = re.search(r"on this input \((\d+)x(\d+)\)", printed)
    return size and int(size[1]) * int(size[2])


def _large_shrinks(lab: Lab) -> Iterator[Row]:
    scattered, maze = grids.scattered(1000, 1000, seed=lab.seed), grids.maze(1000, 1000, lab.seed)
    for wrong, grid in (
        ("solutions/bfs/wrong_answer/diagonal.py", grids.with_ends(maze)),
        ("benchmarks/wrong/components_euler_formula.py", scattered),
        ("benchmarks/wrong/bfs_flat_row_wrap.py", grids.with_ends(scattered)),
    ):
        given = lab.workspace("shrink", {"big.txt": grids.as_input(grid)}) / "big.txt"
        command, printed = [lab.judge, "shrink", wrong, given], []
        seconds = timed(lambda: printed.append(lab.run(command, ROOT, codes=(1,))))
        work = f"shrink 1000x1000, {Path(wrong).stem}"
        yield work, f"{seconds:.1f} s", "", f"to {_finding(printed[0])} cells", "30 s"


def _catches(lab: Lab) -> Iterator[Row]:
    wrong = sorted((ROOT / "benchmarks/wrong").glob("*.py"))
    caught, ratios, slowest = [0] * SEEDS, [], 0.0
    with ProcessPoolExecutor() as pool:
        minima = list(pool.map(_true_minimum, wrong))
    for path, least in zip(wrong, minima, strict=True):
        sizes = []
        for number in range(SEEDS):
            command = [lab.judge, "stress", path, "--seed", str(lab.seed + number)]
            seconds = timed(lambda: sizes.append(_finding(lab.run(command, ROOT, codes=(0, 1)))))
            slowest = max(slowest, seconds)
            caught[number] += bool(sizes[-1])
            ratios += [sizes[-1] / least] if sizes[-1] and least else []
        print(f"  {path.stem}: cells {sizes}, true minimum {least}", file=sys.stderr)
    each_seed = ", ".join(map(str, caught))
    yield (
        f"wrong solutions caught, of {len(wrong)}",
        each_seed,
        "",
        f"longest {slowest:.0f} s",
        "19",
    )
    yield (
        "shrunk size over the true minimum",
        f"{len(ratios)} findings",
        "",
        f"{max(ratios):.2f}x at worst",
        "2x",
    )


def _true_minimum(path: Path) -> int | None:
    """By running both programs, in this process, on every grid in order of area."""
    problem = next(p for p in (ROOT / "cases").iterdir() if path.stem.startswith(f"{p.name}_"))
    declared = tomllib.loads((problem / "problem.toml").read_text())["grid"]
    once = declared.get("once", "")
    plain = [cell for cell in declared["cells"] if cell not in once]
    programs = [
        compile(p.read_text(), p.name, "exec")
        for p in (path, ROOT / f"solutions/{problem.name}.py")
    ]
    for area in range(1, _ENUMERATED_CELLS + 1):
        for places in permutations(range(area), len(once)):
            for filling in product(plain, repeat=area - len(once)):
                cells = list(filling)
                for place, cell in sorted(zip(places, once, strict=True)):
                    cells.insert(place, cell)
                if not set(declared.get("at_least_once", "")) <= set(cells):
                    continue
                for width in (width for width in range(1, area + 1) if area % width == 0):
                    text = grids.as_input(
                        ["".join(cells[at : at + width]) for at in range(0, area, width)]
                    )
                    if _output(programs[0], text) != _output(programs[1], text):
                        return area
    return None


def _output(program, text: str) -> list[str] | None:
    stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(text.encode()))
    printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    try:
        with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
            exec(program, {"__name__": "__main__"})
        return printed.buffer.getvalue().split()
    except Exception:
        return None
    finally:
        sys.stdin = stdin
