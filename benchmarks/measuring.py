"""How `judge run` grows, what its safeguards cost, and its figures against GNU time."""

import json
import statistics
from collections.abc import Iterator

from benchmarks import sums
from benchmarks.lab import Lab, Row

_WORKLOADS = {
    "idle.py": sums.PYTHON,
    "busy.py": "import heapq\ndata = bytearray(200 << 20)\nsum(range(20_000_000))\n" + sums.PYTHON,
}
_SHOWS_SET_ORDER = sums.PYTHON.replace("a + b", "*{a + b}")


def rows(lab: Lab) -> Iterator[Row]:
    for measure in ROWS.values():
        yield from measure(lab)


def _secret_cases(lab: Lab) -> Iterator[Row]:
    sources = {"a.py": sums.PYTHON, "a.cpp": sums.CPP}
    hidden = lab.workspace("secret", sources | sums.cases("cases/a/secret", 200, lab.seed))
    plain = lab.workspace("public", sources | sums.cases("cases/a/public", 200, lab.seed))
    for name, words in (
        ("Python", ["a.py"]),
        ("cold Python", ["a.py", "--cold"]),
        ("C++", ["a.cpp"]),
    ):
        command = [lab.judge, "run", *words]
        ours, base = lab.race(
            lambda: lab.run(command, hidden), lambda: lab.run(command, plain), repeats=3
        )
        yield _cost(f"200 secret cases, {name}", ours, "not secret", base)


def _hash_seeds(lab: Lab) -> Iterator[Row]:
    sources = {"a.py": sums.PYTHON, "b.py": _SHOWS_SET_ORDER}
    home = lab.workspace("seeds", sources | sums.cases("test", 200, lab.seed))
    ours, base = lab.race(
        lambda: lab.run([lab.judge, "run", "b.py"], home),
        lambda: lab.run([lab.judge, "run", "a.py"], home),
    )
    yield _cost("200 cases, Python, eight hash seeds", ours, "one seed", base)


def _cost(work: str, ours: float, other: str, base: float) -> Row:
    return work, f"{ours:.3f} s", f"{other} {base:.3f} s", f"{ours - base:+.3f} s", ""


def _many_cases(lab: Lab) -> Iterator[Row]:
    command, figures = [lab.judge, "run", "a.py"], []
    for size in (1000, 10_000):
        home = lab.workspace(
            f"many-{size}", {"a.py": sums.PYTHON} | sums.cases("test", size, lab.seed)
        )
        (seconds,) = lab.race(lambda: lab.run(command, home), repeats=2)
        figures.append((seconds, f"{seconds:.2f} s, {lab.gnu_time(command, home)[1]:.0f} MiB"))
    (few, few_text), (many, many_text) = figures
    yield (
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


ROWS = {"many": _many_cases, "accuracy": _accuracy, "secret": _secret_cases, "seeds": _hash_seeds}
