"""A small real program for each verdict, and the rules for running cases again."""

import pytest
from workspace import SUM, SUM_CASES, sum_cases

from judge.grading.classify import classify
from judge.problem.model import Settings
from judge.process.program import MIB, Usage

LIMITS = {"cases/sum/problem.toml": "time_limit = 0.3\nmemory_limit = 64\noutput_limit = 1\n"}
PROGRAMS = {
    "right": (SUM, "AC", ""),
    "chatty": ("import sys\nprint('debug', file=sys.stderr)\n" + SUM, "AC", ""),
    "stderr flood": ("import os\nfor _ in range(300): os.write(2, bytes(65536))\n" + SUM, "AC", ""),
    "closes stdout": ("import os\nos.write(1, b'3')\nos.close(1)\nos._exit(0)", "AC", ""),
    "naps": ("import time\ntime.sleep(0.5)\n" + SUM, "AC", ""),
    "wrong": ("print(4)", "WA", "line 1: expected 3, got 4"),
    "silent": ("", "WA", "expected 3, got no output"),
    "extra": ("print(3)\nprint(3)", "WA", "line 2: expected nothing more, got 3"),
    "not utf-8": ("import os\nos.write(1, b'3\\xff')", "WA", "got 3\\xff"),
    "spins": ("while True: pass", "TLE", "CPU time"),
    "child spins": (
        "import os\nif os.fork(): os.wait()\nelse:\n  while 1: pass",
        "TLE",
        "CPU time",
    ),
    "children that leave no account": (
        """import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(12):
    if not os.fork():
        while time.process_time() < 0.08: pass
        os._exit(0)
    time.sleep(0.1)
print(3)""",
        "TLE",
        "CPU time",
    ),
    "wrong, with a long literal": ("print(" + "7" * 5000 + " % 2)", "WA", "got 1"),
    "sleeps": ("import time\ntime.sleep(30)", "TLE", "sleeping"),
    "hoards": ("data = b'x' * (100 << 20)\n" + SUM, "MLE", "64 MiB"),
    "floods": ("while True: print('x' * 9999)", "OLE", "1 MiB"),
    "raises": (SUM + "1 / 0", "RE", "exit code 1"),
    "exits": (SUM + "raise SystemExit(7)", "RE", "exit code 7"),
    "segfaults": ("import ctypes\nctypes.string_at(0)", "RE", "SIGSEGV"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_verdict(space, name):
    source, verdict, message = PROGRAMS[name]
    outcome = space.write(SUM_CASES | LIMITS | {"sum.py": source}).judge(
        "run", "sum.py", "--json", "-"
    )
    (case,) = outcome.saved["results"][0]["cases"]
    assert case["verdict"] == verdict
    assert outcome.code == int(verdict != "AC")
    assert message in case["message"]
    assert not case["flaky"]


@pytest.mark.parametrize("start", [[], ["--cold"]])
def test_a_syntax_error_is_a_compile_error(space, start):
    result = space.write(SUM_CASES | {"sum.py": "def ("}).result("sum.py", *start)
    assert result["verdict"] == "CE"
    assert "SyntaxError" in result["compile_error"]


def test_a_large_input_need_not_be_read(space):
    space.write({"cases/a/1.in": "1234567\n" * 1_000_000, "cases/a/1.out": "0", "a.py": "print(0)"})
    assert space.verdict("a.py") == "AC"


@pytest.mark.parametrize(
    ("usage", "verdict"),
    [
        (Usage(-9, 3.0, 3.0, 2000 * MIB, 300 * MIB), "TLE"),
        (Usage(-9, 1.0, 1.0, 2000 * MIB, 300 * MIB), "MLE"),
        (Usage(-9, 1.0, 1.0, MIB, 300 * MIB), "OLE"),
        (Usage(1, 1.0, 1.0, MIB), "RE"),
        (Usage(0, 2.0, 9.0, 1024 * MIB, 256 * MIB), "WA"),
    ],
)
def test_precedence(usage, verdict):
    assert classify(usage, Settings(), wrong="differs")[0] == verdict


def test_the_verdict_is_that_of_the_first_failing_case_in_order(space):
    source = "import time\nif input() == '1 1': time.sleep(0.2)\nelse: 1 / 0"
    assert space.write(sum_cases(3) | {"sum.py": source}).verdict("sum.py", "-j3") == "WA"


def test_x_skips_the_rest_and_a_skip_is_no_pass(space):
    space.write(sum_cases(4) | {"sum.py": "print(2)", "sum_b.py": SUM})
    saved = space.judge("run", "sum.py", "sum_b.py", "-x", "-j1", "--json", "-").saved
    first, second = saved["results"]
    assert [case["verdict"] for case in first["cases"]] == ["AC", "WA", "SKIP", "SKIP"]
    assert second["verdict"] == "SKIP"
    assert second["ok"] is False
    assert saved["ok"] is False


def test_a_bad_case_outranks_the_solutions_failures(space):
    space.write(sum_cases(2) | {"cases/sum/2.out": b"\xff", "sum.py": "1 / 0"})
    outcome = space.judge("run", "sum.py", "--json", "-")
    assert outcome.saved["results"][0]["verdict"] == "JE"
    assert outcome.code == 2


def test_sixteen_workers_give_the_serial_verdicts(space):
    source = "a, b = map(int, input().split())\nassert a % 97\nprint(a + b + (a % 89 == 0))"
    space.write(sum_cases(1000) | {"sum.py": source})
    serial, crowded = (
        [case["verdict"] for case in space.result("sum.py", jobs, "--time-limit", "0.1")["cases"]]
        for jobs in ("-j1", "-j16")
    )
    assert serial == crowded
    assert (serial.count("RE"), serial.count("WA")) == (10, 11)


def test_memory_is_the_solutions_own(space):
    space.write(SUM_CASES | {"sum.py": "data = b'x' * (100 << 20)\n" + SUM})
    assert 100 << 10 < space.case("sum.py")["memory_kib"] < 120 << 10
