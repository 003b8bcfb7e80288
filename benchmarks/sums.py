"""A tiny problem, a + b, so that what is measured is the judge and not the solution."""

from random import Random

from benchmarks.lab import CORES, Lab

PYTHON = "a, b = map(int, input().split())\nprint(a + b)\n"
CPP = """#include <bits/stdc++.h>
int main() { long a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }
"""
CPP_FLAGS = "-std=gnu++23 -O2 -DONLINE_JUDGE -DATCODER -Wall -Wextra -march=native -pthread"


def cases(folder: str, count: int, seed: int, answer: str = "out") -> dict[str, str]:
    rng, files = Random(seed), {}
    for number in range(count):
        a, b = rng.randrange(10**9), rng.randrange(10**9)
        files[f"{folder}/{number:05}.in"] = f"{a} {b}\n"
        files[f"{folder}/{number:05}.{answer}"] = f"{a + b}\n"
    return files


def package(
    count: int, seed: int, submissions: dict[str, str], time_limit: str = ""
) -> dict[str, str]:
    """In the 2025-09 format, which both judge and BAPCtools read."""
    config = (
        "problem_format_version: 2025-09\nname: Sums\n"
        f"uuid: 00000000-0000-4000-8000-{count:012}\n" + time_limit
    )
    return {
        "problem.yaml": config,
        "statement/problem.en.tex": "\\problemname{Sums}\n",
        **cases("data/sample", 1, seed + 1, "ans"),
        **cases("data/secret", count - 1, seed, "ans"),
        **{f"submissions/{name}": text for name, text in submissions.items()},
    }


def bt_run(lab: Lab, *words: str) -> list[str]:
    """BAPCtools at its fastest: no generating, no sanity checks, no progress bar."""
    # Left to itself it runs Python by PyPy, which is slower to start. Packages look one folder up.
    cpython = f"cpython3:\n  priority: 9000\n  run: '{lab.python} \"{{mainfile}}\"'\n"
    lab.workspace("", {"languages.yaml": cpython})
    return [lab.peer("bt"), "run", "-G", "-S", "-B", "-j", CORES, *words]
