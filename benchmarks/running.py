"""`judge run` against online-judge-tools, BAPCtools and the bare runtimes."""

import os
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks import sums
from benchmarks.lab import CORES, Lab, Row, timed, versus

_BIG_OUTPUT = """#include <charconv>
#include <cstdio>
int main() {
    static char block[8000];
    for (int n = 1000000; n < 9000000; fwrite(block, 1, sizeof block, stdout))
        for (char *at = block; at < block + sizeof block; at += 8)
            *std::to_chars(at, at + 8, n++).ptr = '\\n';
}
"""
_BIG_PRINTF = """#include <cstdio>
int main() { for (int n = 1000000; n < 9000000; n++) printf("%d\\n", n); }
"""
_FLOATS = """#include <cstdio>
int main() { for (int n = 1; n <= 2000000; n++) printf("%.9f\\n", n / 7.0); }
"""
_JAVA = """public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
    }
}
"""
_NODE = """const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
console.log(a + b);
"""
_GO = """package main
import "fmt"
func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }
"""
_WITH_ACL = """#include <bits/stdc++.h>
#include <atcoder/all>
int main() { long a, b; std::cin >> a >> b; std::cout << a + b + atcoder::dsu(1).leader(0); }
"""
_SLOW_REPEATS = 3
_edits = count()


def rows(lab: Lab) -> Iterator[Row]:
    for measure in ROWS.values():
        yield from measure(lab)


def _oj(lab: Lab, command: str, *more: str) -> list[str]:
    return [lab.peer("oj"), "test", "-j", CORES, "-c", command, *more]


def _small_cases(work: str, size: int, source: str, target: str, lab: Lab) -> Iterator[Row]:
    sources = {"a.py": sums.PYTHON, "a.cpp": sums.CPP}
    home = lab.workspace(f"small-{size}", sources | sums.cases("test", size, lab.seed))
    command = f"{lab.python} a.py"
    if source == "a.cpp":
        lab.run(f"g++ {sums.CPP_FLAGS} a.cpp -o a", home)
        command = "./a"
    ours, oj = lab.race(
        lambda: lab.run([lab.judge, "run", source], home), lambda: lab.run(_oj(lab, command), home)
    )
    yield versus(work, ours, "oj", oj, target)
    submissions = {f"accepted/{name}": text for name, text in sources.items()}
    limit = "limits:\n  time_limit: 2.0\n"
    package = lab.workspace(f"bt{size}", sums.package(size, lab.seed, submissions, limit))
    bt_command = sums.bt_run(lab, f"submissions/accepted/{source}")
    (bt,) = lab.race(lambda: lab.run(bt_command, package), repeats=1)
    yield versus(work, ours, "bt", bt, "")


def _failing(lab: Lab) -> Iterator[Row]:
    wrong = sums.PYTHON.replace("a + b", "a - b")
    home = lab.workspace("failing", {"a.py": wrong} | sums.cases("test", 3, lab.seed))
    ours, oj = lab.race(
        lambda: lab.run([lab.judge, "run", "a.py"], home, (1,)),
        lambda: lab.run(_oj(lab, f"{lab.python} a.py"), home, (1,)),
    )
    yield versus("3 samples, Python, all wrong", ours, "oj", oj, "3x")


def _pypy(lab: Lab) -> Iterator[Row]:
    home = lab.workspace("pypy", {"a.py": sums.PYTHON} | sums.cases("test", 200, lab.seed))
    ours, oj = lab.race(
        lambda: lab.run([lab.judge, "run", "a.py", "--language", "pypy"], home),
        lambda: lab.run(_oj(lab, "pypy3 a.py"), home),
        repeats=2,
    )
    yield versus("200 small cases, PyPy", ours, "oj", oj, "5x")


def _runtime(name: str, source: str, text: str, command: str, lab: Lab) -> Iterator[Row]:
    """The bare runtime only runs the cases, on all cores, and compares nothing."""
    home = lab.workspace(name, {source: text} | sums.cases("test", 100, lab.seed))
    if source.endswith(".java"):
        lab.run(["javac", source], home)
    loops = [
        f"for case in $(ls test/*.in | sed -n {core + 1}~{CORES}p); do {command} < $case; done &"
        for core in range(int(CORES))
    ]
    ours, bare = lab.race(
        lambda: lab.run([lab.judge, "run", source, "--cases", "test"], home),
        lambda: lab.run(" ".join(loops) + " wait", home),
        repeats=2,
    )
    work, result = f"100 small cases, {name}", f"{ours / bare - 1:+.0%}"
    yield work, f"{ours:.2f} s", f"bare {bare:.2f} s", result, "+5% at most"


def _after_edit(lab: Lab, path: Path, *commands: list | str) -> None:
    with path.open("a") as source:
        source.write(f"// {next(_edits)} {os.urandom(4).hex()}\n")
    for command in commands:
        lab.run(command, path.parent)


def _edit(lab: Lab) -> Iterator[Row]:
    sources = {"a.cpp": sums.CPP, "acl.cpp": _WITH_ACL, "a.go": _GO}
    home = lab.workspace("edit", sources | sums.cases("test", 3, lab.seed))

    def judged(name: str) -> None:
        _after_edit(lab, home / name, [lab.judge, "run", name])

    by_hand = (f"g++ {sums.CPP_FLAGS} a.cpp -o a", _oj(lab, "./a"))
    ours, oj = lab.race(
        lambda: judged("a.cpp"),
        lambda: _after_edit(lab, home / "a.cpp", *by_hand),
        repeats=_SLOW_REPEATS,
    )
    yield versus("edit, compile with bits/stdc++.h, 3 samples", ours, "g++, oj", oj, "3x")
    ours, oj = lab.race(
        lambda: judged("a.go"),
        lambda: _after_edit(lab, home / "a.go", "go build -o a a.go", _oj(lab, "./a")),
        repeats=_SLOW_REPEATS,
    )
    yield versus("edit, compile Go, 3 samples", ours, "go, oj", oj, "")
    if "AC_LIBRARY" in os.environ:  # The path of a copy of it.
        (home / "ac-library").symlink_to(os.path.abspath(os.environ["AC_LIBRARY"]))
        ours, plain = lab.race(
            lambda: judged("acl.cpp"), lambda: judged("a.cpp"), repeats=_SLOW_REPEATS
        )
        work, result = "edit, compile with atcoder/all too", f"{ours / plain:.2f}x the time"
        yield work, f"{ours:.3f} s", f"without {plain:.3f} s", result, "1.5x at most"


def _big_output(lab: Lab) -> Iterator[Row]:
    for way, source, target in (("", _BIG_OUTPUT, "2x, 100 MiB"), (" by printf", _BIG_PRINTF, "")):
        home = lab.workspace("big", {"a.cpp": source, "test/1.in": "\n"})
        lab.run(f"g++ {sums.CPP_FLAGS} a.cpp -o a && ./a > test/1.out", home)
        command = [lab.judge, "run", "a.cpp"]
        ours, oj = lab.race(
            lambda: lab.run(command, home),
            lambda: lab.run(_oj(lab, "./a"), home),
            repeats=_SLOW_REPEATS,
        )
        work, _, *rest = versus(f"one case, 64 MB of output{way}", ours, "oj", oj, target)
        yield work, f"{ours:.3f} s, {lab.gnu_time(command, home)[1]:.0f} MiB", *rest


def _floats(lab: Lab) -> Iterator[Row]:
    """The answer has more digits than the output, so every number has to be converted."""
    sources = {"a.cpp": _FLOATS, "b.cpp": _FLOATS.replace(".9f", ".12f")}
    home = lab.workspace("floats", sources | {"test/1.in": "\n"})
    lab.run("g++ -O2 a.cpp -o a && g++ -O2 b.cpp -o b && ./b > test/1.out", home)
    ours, oj = lab.race(
        lambda: lab.run([lab.judge, "run", "a.cpp", "--tolerance", "1e-6"], home),
        lambda: lab.run(_oj(lab, "./a", "-e", "1e-6"), home),
        repeats=2,
    )
    yield versus("2 million floats under a tolerance", ours, "oj", oj, "2x")


def _endless_loop(lab: Lab) -> Iterator[Row]:
    """The limit sets these times, so each is taken once."""
    home = lab.workspace("loop", {"a.py": "while True: pass"} | sums.cases("test", 20, lab.seed))
    ours = timed(lambda: lab.run([lab.judge, "run", "a.py", "--time-limit", "2"], home, (1,)))
    oj = timed(lambda: lab.run(_oj(lab, f"{lab.python} a.py", "-t", "2"), home, (1,)))
    yield versus("an endless loop on 20 cases", ours, "oj", oj, "2x")


ROWS = {
    "python": partial(_small_cases, "200 small cases, Python", 200, "a.py", "10x"),
    "cpp": partial(_small_cases, "200 small cases, C++, built", 200, "a.cpp", "4x"),
    "samples": partial(_small_cases, "3 samples, Python", 3, "a.py", "4x"),
    "failing": _failing,
    "pypy": _pypy,
    "java": partial(
        _runtime, "Java", "Main.java", _JAVA, "java -XX:+UseSerialGC -XX:-UsePerfData Main"
    ),
    "node": partial(_runtime, "Node", "a.js", _NODE, "node a.js"),
    "edit": _edit,
    "output": _big_output,
    "floats": _floats,
    "loop": _endless_loop,
}
