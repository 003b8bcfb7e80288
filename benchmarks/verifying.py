"""`judge verify`: many submissions, an ICPC package, and a long dialogue."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks import sums
from benchmarks.lab import CORES, ROOT, Lab, Row, timed, versus

_EXCHANGES = 100_000
_HOST = f"""#include <cstdio>
int main() {{
    for (int i = 0, reply; i < {_EXCHANGES}; i++) {{
        printf("%d\\n", i); fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != i + 1) return 1;
    }}
    puts("-1");
}}
"""
_GUEST = """#include <cstdio>
int main() { for (int n; scanf("%d", &n) == 1 && n >= 0; fflush(stdout)) printf("%d\\n", n + 1); }
"""


def rows(lab: Lab) -> Iterator[Row]:
    yield from _submissions(lab)
    yield from _reuse(lab)
    yield _package(lab)
    yield _dialogue(lab)


def _submissions(lab: Lab) -> Iterator[Row]:
    sources = {f"solutions/team-{n}/sums.py": f"# {n}\n{sums.PYTHON}" for n in range(50)}
    home = lab.workspace("club", sources | sums.cases("cases/sums", 40, lab.seed))

    def oj_loop() -> None:
        for source in sources:
            command = f"{lab.python} {source}"
            lab.run([lab.peer("oj"), "test", "-j", CORES, "-d", "cases/sums", "-c", command], home)

    ours, oj = lab.race(lambda: lab.run([lab.judge, "verify"], home), oj_loop, repeats=1)
    yield versus("50 Python submissions, 40 cases each", ours, "oj loop", oj, "5x")
    lab.workspace("club", {"solutions/team-7/sums.py": "while True: pass\n"})
    looping = timed(lambda: lab.run([lab.judge, "verify"], home, codes=(1,)))
    yield (
        "the same, one looping for ever",
        f"{looping:.2f} s",
        "",
        f"+{looping - ours:.1f} s",
        "seconds",
    )


def _reuse(lab: Lab) -> Iterator[Row]:
    home = lab.workspace("repository", {})
    for name in ("cases", "solutions"):
        shutil.copytree(ROOT / name, home / name)
    reusing = [lab.judge, "verify", "--baseline", "base.json", "--reuse"]
    lab.run([lab.judge, "verify", "--json", "base.json"], home)
    ours, afresh = lab.race(
        lambda: lab.run(reusing, home), lambda: lab.run([lab.judge, "verify"], home), repeats=3
    )
    yield versus("this repository, reused with nothing changed", ours, "judging it", afresh, "20x")

    files = {}
    for problem in range(10):
        files |= sums.cases(f"cases/p{problem}", 10, lab.seed + problem)
        files |= {f"solutions/s{n}/p{problem}.py": f"# {n}\n{sums.PYTHON}" for n in range(200)}
    home = lab.workspace("class", files)
    afresh = timed(lambda: lab.run([lab.judge, "verify", "--json", "base.json"], home))
    lab.workspace("class", {"solutions/s7/p3.py": f"# edited\n{sums.PYTHON}"})
    reports = ["--json", "new.json", "--csv", "marks.csv"]
    assert "1,999 reused" in lab.run([*reusing, *reports], home)
    (ours,) = lab.race(lambda: lab.run([*reusing, *reports], home), repeats=3)
    work = "2,000 solutions of 10 cases each, reused with one edited"
    yield versus(work, ours, "judging them", afresh, "under 3 s")


def _package(lab: Lab) -> Row:
    submissions = {
        "accepted/a.py": sums.PYTHON,
        "accepted/b.py": "print(sum(map(int, open(0).read().split())))\n",
        "accepted/c.cpp": sums.CPP,
        "accepted/d.cpp": sums.CPP.replace("a + b", "b + a"),
        "wrong_answer/e.py": sums.PYTHON.replace("a + b", "(a + b) % 1_900_000_000"),
        "run_time_error/f.py": sums.PYTHON + "assert a + b < 1_900_000_000\n",
    }
    files = sums.package(100, lab.seed, submissions, "limits:\n  time_limit: 1.0\n")
    files |= {
        "data/secret/99999.in": "999999999 999999999\n",
        "data/secret/99999.ans": "1999999998\n",
    }
    home = lab.workspace("sums", files)
    ours, bt = lab.race(
        lambda: lab.run([lab.judge, "verify", "-j", CORES, "."], home),
        lambda: lab.run(sums.bt_run(lab), home),
        repeats=3,
    )
    return versus("ICPC package, 6 submissions, 101 cases, built", ours, "bt", bt, "3x")


def _dialogue(lab: Lab) -> Row:
    files = {
        "cases/talk/problem.toml": 'interactor = "host.cpp"\ntime_limit = 10\n',
        "cases/talk/host.cpp": _HOST,
        "cases/talk/1.in": "\n",
        "talk.cpp": _GUEST,
    }
    home = lab.workspace("talk", files)
    lab.run("g++ -O2 talk.cpp -o guest && g++ -O2 cases/talk/host.cpp -o host", home)
    ours, bare = lab.race(
        lambda: lab.run([lab.judge, "run", "talk.cpp"], home), lambda: _joined(home)
    )
    ratio = f"{ours / bare:.2f}x the time"
    return "100,000 exchanges", f"{ours:.2f} s", f"bare pipes {bare:.2f} s", ratio, "1.5x at most"


def _joined(home: Path) -> None:
    (host_reads, guest_writes), (guest_reads, host_writes) = os.pipe(), os.pipe()
    with (
        subprocess.Popen([home / "host"], stdin=host_reads, stdout=host_writes),
        subprocess.Popen([home / "guest"], stdin=guest_reads, stdout=guest_writes),
    ):
        for end in (host_reads, guest_writes, guest_reads, host_writes):
            os.close(end)


ROWS = {"reuse": _reuse}
