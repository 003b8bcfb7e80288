"""The API, the pytest plugin and --watch."""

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
    assert not imported & {"rich", "yaml", "msgspec", "watchfiles", "tomllib", "judge.stress"}
