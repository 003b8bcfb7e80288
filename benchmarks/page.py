"""The HTML report of a class in which all 100 solutions fail all 200 cases of 100x100."""

import random
from collections.abc import Iterator

from benchmarks.lab import Lab, Row

_SOLUTIONS, _CASES, _SIZE = 100, 200, 100
# The answer is a grid too: the input with its cells renamed.
_ANSWER = str.maketrans("ox", "12")
_WRONG = """import random, sys
text = sys.stdin.read()
luck = random.Random(text + "{seed}")
cells = list(text.partition("\\n")[2].translate(str.maketrans("ox", "12")))
first = luck.randrange({size}) * ({size} + 1) + luck.randrange({size})
for at in {wrong_cells}:
    if cells[at] != "\\n":
        cells[at] = "0" if at == first else luck.choice("012")
print("".join(cells), end="")
"""
_FAULTS = {"one wrong cell": "[first]", "noise from some cell on": "range(first, len(cells))"}


def project(wrong_cells: str, seed: int) -> dict[str, str]:
    luck = random.Random(seed)
    files = {"cases/map/problem.toml": '[grid]\ncells = "ox"\nwall = "x"\n'}
    for number in range(_CASES):
        grid = "".join("".join(luck.choices("ox", k=_SIZE)) + "\n" for _ in range(_SIZE))
        files[f"cases/map/{number}.in"] = f"{_SIZE} {_SIZE}\n{grid}"
        files[f"cases/map/{number}.out"] = grid.translate(_ANSWER)
    for number in range(_SOLUTIONS):
        source = _WRONG.format(seed=number, size=_SIZE, wrong_cells=wrong_cells)
        files[f"solutions/student-{number}/map.py"] = source
    return files


def rows(lab: Lab) -> Iterator[Row]:
    for number, (fault, wrong_cells) in enumerate(_FAULTS.items()):
        home = lab.workspace(f"page-{number}", project(wrong_cells, lab.seed))
        lab.run([lab.judge, "verify", "--json", "result.json"], home, codes=(1,))
        report = [lab.judge, "report", "result.json", "--html", "report.html"]
        (seconds,) = lab.race(lambda: lab.run(report, home, codes=(1,)), repeats=3)
        page, saved = (
            (home / name).stat().st_size / 1e6 for name in ("report.html", "result.json")
        )
        yield (
            f"report --html, 20,000 failures, {fault}",
            f"{seconds:.2f} s",
            f"JSON {saved:.0f} MB",
            f"page {page:.1f} MB",
            "5 s, 10 MB",
        )
