"""`judge run` against online-judge-tools and BAPCtools, and its figures against GNU time."""

import json
import statistics
from collections.abc import Iterator
from itertools import count

from benchmarks import sums
from benchmarks.lab import CORES, Lab, Row, versus

_BIG_OUTPUT = """#include <charconv>
#include <cstdio>
int main() {
    static char block[8000];
    for (int n = 1000000; n < 9000000; fwrite(block, 1, sizeof block, stdout))
        for (char *at = block; at < block + sizeof block; at += 8)
            *std::to_chars(at, at + 8, n++).ptr = '\\n';
}
"""
_WORKLOADS = {
    "idle.py": sums.PYTHON,
    "busy.py": "import heapq\ndata = bytearray(200 << 20)\nsum(range(20_000_000))\n" + sums.PYTHON,
}


def rows(lab: Lab) -> Iterator[Row]:
    yield from _small_cases(lab)
    yield _big_output(lab)
    yield _many_cases(lab)
    yield from _accuracy(lab)


def _oj(lab: Lab, command: str, *more: str) -> list[str]:
    return [lab.peer("oj"), "test", "-j", CORES, "-c", command, *more]


def _small_cases(lab: Lab) -> Iterator[Row]:
    sources = {"a.py": sums.PYTHON, "a.cpp": sums.CPP}
    for work, size, source, target in (
        ("200 small cases, Python", 200, "a.py", "5x"),
        ("200 small cases, C++, built", 200, "a.cpp", "3x"),
        ("3 samples, Python", 3, "a.py", "3x"),
    ):
        home = lab.workspace(f"small-{size}", sources | sums.cases("test", size, lab.seed))
        submissions = {f"accepted/{name}": text for name, text in sources.items()}
        limit = "limits:\n  time_limit: 2.0\n"
        package = lab.workspace(f"bt{size}", sums.package(size, lab.seed, submissions, limit))
        lab.run(f"g++ {sums.CPP_FLAGS} a.cpp -o a", home)
        command = f"{lab.python} a.py" if source == "a.py" else "./a"
        ours, oj, bt = lab.race(
            lambda: lab.run([lab.judge, "run", source], home),
            lambda: lab.run(_oj(lab, command), home),
            lambda: lab.run(sums.bt_run(lab, f"submissions/accepted/{source}"), package),
        )
        yield versus(work, ours, "oj", oj, target)
        yield versus(work, ours, "bt", bt, "")

    edits = count()

    def after_edit(*commands: list | str) -> None:
        (home / "a.cpp").write_text(f"{sums.CPP}int edit = {next(edits)}; // {id(edits)}\n")
        for command in commands:
            lab.run(command, home)

    ours, oj = lab.race(
        lambda: after_edit([lab.judge, "run", "a.cpp"]),
        lambda: after_edit(f"g++ {sums.CPP_FLAGS} a.cpp -o a", _oj(lab, "./a")),
    )
    yield versus("edit, compile with bits/stdc++.h, 3 samples", ours, "g++, oj", oj, "3x")


def _big_output(lab: Lab) -> Row:
    home = lab.workspace("big", {"a.cpp": _BIG_OUTPUT, "test/1.in": "\n"})
    lab.run(f"g++ {sums.CPP_FLAGS} a.cpp -o a && ./a > test/1.out", home)
    command = [lab.judge, "run", "a.cpp"]
    ours, oj = lab.race(
        lambda: lab.run(command, home), lambda: lab.run(_oj(lab, "./a"), home), repeats=3
    )
    work, _, peer, ratio, target = versus(
        "one case, 64 MB of output", ours, "oj", oj, "2x, 100 MiB"
    )
    return work, f"{ours:.3f} s, {lab.gnu_time(command, home)[1]:.0f} MiB", peer, ratio, target


def _many_cases(lab: Lab) -> Row:
    command, figures = [lab.judge, "run", "a.py"], []
    for size in (1000, 10_000):
        home = lab.workspace(
            f"many-{size}", {"a.py": sums.PYTHON} | sums.cases("test", size, lab.seed)
        )
        (seconds,) = lab.race(lambda: lab.run(command, home), repeats=2)
        figures.append((seconds, f"{seconds:.2f} s, {lab.gnu_time(command, home)[1]:.0f} MiB"))
    (few, few_text), (many, many_text) = figures
    return (
        "10,000 cases",
        many_text,
        f"1,000: {few_text}",
        f"{many / few:.1f}x the time",
        "11x at most",
    )


def _accuracy(lab: Lab) -> Iterator[Row]:
    """GNU time counts in steps of 10 ms, so both sides are the mean of ten runs."""
    home = lab.workspace("accuracy", _WORKLOADS | sums.cases("test", 10, lab.seed))

    def by_gnu_time(name: str) -> tuple[float, float]:
        loop = f"for case in test/*.in; do {lab.python} {name} < $case; done"
        ms, mib = lab.gnu_time(["sh", "-c", loop], home)
        return ms / 10, mib

    def by_judge(*words: str) -> tuple[float, float]:
        saved = json.loads(lab.run([lab.judge, "run", *words, "-j1", "--json", "-"], home))
        cases = saved["results"][0]["cases"]
        peak = max(case["memory_kib"] for case in cases) / 1024
        return statistics.mean(case["cpu_ms"] for case in cases), peak

    for name in _WORKLOADS:
        rounds = [(by_gnu_time(name), by_judge(name), by_judge(name, "--cold")) for _ in range(3)]
        (true_ms, true_mib), *reported = map(min, zip(*rounds, strict=True))
        for start, (ms, mib) in zip(("warm", "cold"), reported, strict=True):
            yield (
                f"reported use, {name}, {start}",
                f"{ms:.0f} ms, {mib:.0f} MiB",
                f"GNU time {true_ms:.0f} ms, {true_mib:.0f} MiB",
                f"{ms - true_ms:+.0f} ms, {mib - true_mib:+.0f} MiB",
                "10% or 10 ms, 10 MiB",
            )
