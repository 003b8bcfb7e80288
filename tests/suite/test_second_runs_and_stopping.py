"""The rules for running a case again, and for stopping early."""

import pytest
from workspace import SUM, sum_cases

from judge.problem.submission import BY_FOLDER
from judge.results.confirming import History, needs_second_run, reconcile, timeouts_before_stopping
from judge.results.expectation import Expectation
from judge.results.records import CaseResult
from judge.results.verdict import Verdict


def case(verdict, cpu_ms=10, **facts):
    return CaseResult("a", Verdict(verdict), cpu_ms, **facts)


@pytest.mark.parametrize(
    ("first", "alone", "verdict", "flaky"),
    [
        (case("TLE"), case("AC", 400), "AC", False),
        (case("TLE"), case("WA", 400), "WA", False),
        (case("TLE"), case("AC", 300), "TLE", True),
        (case("TLE", waited_for_core=True), case("AC"), "AC", False),
        (case("TLE", has_other_fault=True), case("AC", 900), "TLE", True),
        (case("TLE", has_other_fault=True), case("RE", 900), "RE", False),
        (case("TLE"), case("TLE"), "TLE", False),
        (case("RE", signal="SIGKILL"), case("AC"), "AC", False),
        (case("WA"), case("AC"), "WA", True),
        (case("RE"), case("WA"), "RE", True),
        (case("MLE"), case("AC"), "MLE", True),
        (case("AC"), case("TLE"), "TLE", False),
        (case("AC"), case("WA"), "WA", True),
    ],
)
def test_a_run_alone_overturns_only_what_load_explains(first, alone, verdict, flaky):
    result = reconcile(first, alone, time_limit=1)
    assert (result.verdict, result.flaky) == (verdict, flaky)


@pytest.mark.parametrize(
    ("result", "history", "is_rerun"),
    [
        (case("AC"), History(), False),
        (case("AC", 950), History(), True),
        (case("WA"), History(), True),
        (case("WA"), History(failures=1), False),
        (case("TLE", 1200), History(failures=1), True),
        (case("TLE", 1200), History(overload_repeated=True), False),
        (case("TLE", 1200), History(overload_repeated=True, overload_vanished=True), True),
        (case("JE"), History(), False),
    ],
)
def test_which_results_are_run_again(result, history, is_rerun):
    assert needs_second_run(result, history, 1, is_regression=False) == is_rerun


@pytest.mark.parametrize(
    ("folder", "flags", "most"),
    [
        ("accepted", "", 3),
        ("accepted", "verifying", 1),
        ("accepted", "verifying is_recorded", None),
        ("accepted", "all_cases", None),
        ("time_limit_exceeded", "verifying is_recorded", 1),
        ("time_limit_exceeded", "verifying all_cases", None),
    ],
)
def test_when_a_solution_stops(folder, flags, most):
    given = {name: name in flags for name in ("verifying", "all_cases", "is_recorded")}
    assert timeouts_before_stopping(Expectation.of(BY_FOLDER[folder]), **given) == most


def once_only(marker, action, always="pass"):
    """A solution that misbehaves the first time that it sees each input."""
    return f"""import os, time
line = input()
marker = {str(marker)!r} + line
if not os.path.exists(marker):
    open(marker, "w").close()
    {action}
{always}
print(sum(map(int, line.split())))
"""


@pytest.mark.parametrize(
    ("action", "always", "verdict"),
    [
        ("print(0)", "pass", "WA"),
        ("while True: pass", "pass", "TLE"),
        ("while time.process_time() < 0.3: pass\n    1 / 0", "sum(range(10**6))", "TLE"),
    ],
)
def test_a_failure_that_does_not_repeat_is_flaky(space, action, always, verdict):
    space.write(sum_cases(1) | {"sum.py": once_only(space.root / "seen", action, always)})
    result = space.case("sum.py", "--no-sandbox", "--time-limit", "0.3")
    assert result["verdict"] == verdict
    assert result["flaky"] is True


def test_every_timeout_is_rerun_once_one_is_overturned(space):
    busy = "while time.process_time() < 0.11: pass"
    space.write(sum_cases(2) | {"sum.py": once_only(space.root / "seen", "while 1: pass", busy)})
    assert space.verdict("sum.py", "--no-sandbox", "--time-limit", "0.3") == "AC"


def test_run_stops_after_three_timeouts_and_counts_the_rest(space):
    space.write(sum_cases(6) | {"solutions/sum.py": "while True: pass"})
    words = ("solutions/sum.py", "--time-limit", "0.05", "-j1")
    assert "(3 TLE, 3 SKIP)" in space.judge("run", *words).text
    assert "(6 TLE)" in space.judge("run", *words, "--all").text
    assert "5 cases skipped" in space.judge("verify", *words).text


def test_a_failure_seen_behind_the_stop_stands(space):
    source = "if input() == '1 1':\n    while True: pass\nprint(0)"
    space.write(sum_cases(2) | {"solutions/sum/time_limit_exceeded/a.py": source})
    words = ("verify", "--time-limit", "0.2")
    assert "WA on 2" in space.judge(*words, "-j2").text
    for shard in (1, 2):
        space.judge(*words, "--shard", f"{shard}/2", "--json", f"{shard}.json")
    assert space.judge("report", "1.json", "2.json").code == 1


@pytest.mark.parametrize("start", [[], ["--cold"]], ids=["warm", "cold"])
def test_a_python_solution_meets_eight_hash_seeds(space, start):
    source = SUM + "import sys\nprint(hash('a'), file=sys.stderr)"
    cases = space.write(sum_cases(9) | {"sum.py": source}).result("sum.py", "-v", *start)["cases"]
    assert len({result["detail"]["stderr"] for result in cases}) >= 8
