"""Judging from Python and from pytest."""

import subprocess
import sys

import pytest
from workspace import SUM, processes_in, sum_cases

from judge import api

PROJECT = sum_cases(3) | {
    "solutions/sum.py": SUM,
    "solutions/sum_b.py": "print(2)",
    "solutions/sum/wrong_answer/a.py": "print(2)",
    "test_other.py": "import sys\ndef test_light(): assert 'judge.grading' not in sys.modules",
}


def test_api(space):
    space.write(PROJECT)
    run = api.run("solutions/sum_b.py", options=api.Options(patterns=("2",)))
    assert run.ok is False
    assert run.exit_code == 1
    assert run.results[0].verdict == api.Verdict.WA
    assert run.results[0].cases[0].message == "line 1: expected 3, got 2"
    assert [result.ok for result in api.verify().results] == [True, True, False]
    with pytest.raises(api.JudgeError, match="time_limit is -1"):
        api.run("solutions/sum.py", options=api.Options(time_limit=-1))
    assert not processes_in(space.temporary)


@pytest.mark.parametrize("bad", [{"jobs": -1}, {"jobs": 0}, {"shard": (3, 2)}, {"patterns": "1"}])
def test_bad_options_are_refused(bad):
    with pytest.raises(api.JudgeError, match=next(iter(bad))):
        api.run("a.py", options=api.Options(**bad))


def run_pytest(*words):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=100).stdout


def test_pytest_plugin(space):
    space.write(PROJECT)
    assert " 1 passed" in run_pytest()
    printed = run_pytest("--judge", "solutions/", "-v")
    assert "2 failed, 5 passed" in printed
    assert "solutions/sum/wrong_answer/a.py::gets-WA PASSED" in printed
    assert "WA on 2: line 1: expected 3, got 2" in printed
    assert "2 failed, 5 deselected" in run_pytest("--judge", "solutions/", "--lf")
    assert "2 failed, 1 passed, 4 deselected" in run_pytest("--judge", "solutions/", "-k", "sum_b")
    space.write({"solutions/stray.py": ""})
    assert "3 failed, 5 passed" in run_pytest("--judge", "solutions/", "-n2")


@pytest.mark.parametrize(
    ("words", "tally"),
    [
        ("--judge solutions solutions/sum.py::2", " 1 passed"),
        ("solutions/sum.py::2", " 1 passed"),
        ("--judge solutions/sum.py solutions/sum_b.py", " 6 passed"),
        ("--judge solutions/sum.py .", " 4 passed"),
        ("--judge students/a students/b", " 6 passed"),
        ("students/a/sum.py::2", " 1 passed"),
    ],
)
def test_pytest_never_imports_a_solution(space, words, tally):
    trap = f"try: open({str(space.root / 'sprung')!r}, 'w')\nexcept OSError: pass\n"
    names = ("sum", "sum_b", "conftest", "test_trap")
    space.write({f"solutions/{name}.py": trap + SUM for name in names})
    if "students" in words:
        space.write({"students/a/sum.py": trap + SUM, "students/b/sum_test.py": trap + SUM})
    space.write(sum_cases(3) | {"test_other.py": "def test_other(): pass"})
    assert tally in run_pytest(*words.split())
    assert not (space.root / "sprung").exists()
