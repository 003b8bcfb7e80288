"""Every command and interface, on a usual amount of work and on ten times as much."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks import sums
from benchmarks.lab import Lab, Row, timed

SIZES = (200, 2000)
_WRONG = sums.PYTHON.replace("a + b", "a + b + (a % 4 == 0)")


def rows(lab: Lab) -> Iterator[Row]:
    small, large = (dict(_timings(lab, size)) for size in SIZES)
    for work, seconds in small.items():
        growth = f"{large[work] / seconds:.1f}x the time"
        yield (
            f"{work}, {SIZES[0]} cases",
            f"{seconds:.3f} s",
            f"{SIZES[1]:,}: {large[work]:.3f} s",
            growth,
            "",
        )


def _timings(lab: Lab, size: int) -> Iterator[tuple[str, float]]:
    files = {
        "solutions/sums.py": sums.PYTHON,
        "solutions/sums/wrong_answer/a.py": _WRONG,
        "cases/sums/problem.toml": 'reference = "../../solutions/sums.py"\n',
        "new.txt": "1 2\n",
    }
    home = lab.workspace(f"commands-{size}", files | sums.cases("cases/sums", size, lab.seed))
    shutil.make_archive(str(home / "archive"), "zip", home / "cases/sums")
    judge, beside = lab.judge, Path(lab.judge).parent
    api = "from judge import api; assert api.run('solutions/sums.py').ok"
    commands = {
        "--help": f"{judge} --help",
        "run": f"{judge} run solutions/sums.py",
        "verify --json": f"{judge} verify --json result.json",
        "verify --baseline": f"{judge} verify --baseline result.json",
        "report --html --junit": f"{judge} report result.json --html r.html --junit r.xml",
        "check": f"{judge} check sums",
        "show": f"{judge} show sums",
        "add": f"{judge} add sums new.txt --name new --force",
        "import": f"rm -rf cases/copy; {judge} import copy archive.zip",
        "the API": f'{beside}/python -c "{api}"',
        "pytest --judge": f"{beside}/pytest -q -p no:hypothesispytest --judge solutions/sums.py",
    }
    for work, command in commands.items():
        yield work, lab.race(lambda: lab.run(command, home), repeats=2)[0]
    yield "--watch, from save to verdict", _after_save(lab, home)


def _after_save(lab: Lab, home: Path) -> float:
    command = [lab.judge, "run", "solutions/sums.py", "--watch"]
    with subprocess.Popen(
        command, cwd=home, env=lab.environment, stdout=subprocess.PIPE
    ) as watcher:

        def wait_for_verdict() -> None:
            next(line for line in watcher.stdout if b"watching" in line)

        wait_for_verdict()
        (home / "solutions/sums.py").write_text(sums.PYTHON + "# saved\n")
        seconds = timed(wait_for_verdict)
        watcher.terminate()
    return seconds
