"""The API, the pytest plugin and --watch."""

import os
import signal
import subprocess
import sys

import pytest
from workspace import SUM, processes_in, sum_cases, wait_until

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
    assert (run.ok, run.exit_code, run.results[0].verdict) == (False, 1, api.Verdict.WA)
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


def test_watch_follows_links_helpers_and_files_that_come_back(space):
    checker = (
        "import sys, rules\nsys.exit(rules.BAD or open('output').read() != open('answer').read())"
    )
    files = {"check.py": checker, "rules.py": "BAD = 0", "far/answer": "3", "cases/sum/1.in": "1 2"}
    space.write(files | {"sum_b.py": "import part"})
    os.symlink("../../far/answer", "cases/sum/1.out")
    words = ("run", "sum_b.py", "--watch", "--checker", "check.py")
    with space.terminal(*words, NO_COLOR="1") as terminal:
        assert "RE on 1" in terminal.read(until="watching")
        for edit, verdict in (
            ({"part.py": SUM}, "AC  1 of"),
            ({"far/answer": "4"}, "WA on 1"),
            ({"far/answer": "3"}, "AC  1 of"),
            ({"rules.py": "BAD = 1"}, "WA on 1"),
            ({"cases/sum_b/2.in": ""}, "on cases/sum_b"),
        ):
            space.write(edit)
            assert verdict in terminal.read(until="watching")


def test_watch(space):
    space.write(sum_cases(3) | {"sum.py": "import part", "part.py": SUM + "assert a < 3"})
    with space.terminal(
        "run", "sum.py", "--watch", "-v", "--time-limit", "30", NO_COLOR="1"
    ) as terminal:
        assert "2 of 3 cases passed" in terminal.read(until="watching")
        space.write({"part.py": "open('stuck', 'w')\nimport time\ntime.sleep(20)"})
        wait_until(lambda: list(space.temporary.glob("*/stuck")))
        space.write({"part.py": SUM})
        printed = terminal.read(until="watching")
        assert "3 of 3 cases passed" in printed
        assert printed.index("AC   3") < printed.index("AC   1")
        space.write(sum_cases(4))
        terminal.read(until="4 of 4 cases passed")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(10) == 130
    assert not processes_in(space.temporary)


def test_a_plain_run_imports_nothing_heavy(space):
    listing = space.write(PROJECT).judge("run", "solutions/sum.py", PYTHONPROFILEIMPORTTIME="1").err
    imported = {line.split()[-1] for line in listing.splitlines()}
    assert "click" in imported
    assert not imported & {"rich", "yaml", "msgspec", "watchfiles", "tomllib", "judge.search"}


def test_python_dash_m_imports_no_solution_in_place_of_a_standard_module(space):
    impostors = dict.fromkeys(("copy.py", "random.py", "json.py"), "raise SystemExit(7)")
    space.write(PROJECT | impostors)
    with space.start("run", "solutions/sum.py", "--json", "-") as process:
        assert '"verdict": "AC"' in process.stdout.read()
