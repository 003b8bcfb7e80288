"""Checkers and interactors, in both protocols."""

import os

import pytest
from workspace import SUM, SUM_CASES, needs, skip_unless

TOML = "cases/sum/problem.toml"
TESTLIB = """import sys
given, output, answer = (open(path).read().split() for path in sys.argv[1:])
print("saw", *given, *output, *answer, file=sys.stderr)
sys.exit(output != answer)"""
ICPC = """import sys
given, answer = (open(path).read().split() for path in sys.argv[1:3])
output = sys.stdin.read().split()
print("saw", *given, *output, *answer, file=open(sys.argv[3] + "judgemessage.txt", "w"))
sys.exit(42 if output == answer else 43)"""


def checked(space, checker, solution=SUM, protocol="testlib"):
    settings = f'checker = "check.py"\nprotocol = "{protocol}"\nhelper_time_limit = 0.3'
    space.write(SUM_CASES | {TOML: settings, "cases/sum/check.py": checker, "sum.py": solution})
    case = space.case("sum.py")
    return case["verdict"], case["message"]


@pytest.mark.parametrize(
    ("protocol", "checker"), [("testlib", TESTLIB), ("icpc", ICPC)], ids=["testlib", "icpc"]
)
def test_a_checker_gets_its_files_and_gives_the_message(space, protocol, checker):
    assert checked(space, checker, SUM, protocol) == ("AC", "saw 1 2 3 3")
    assert checked(space, checker, "print(9)", protocol) == ("WA", "saw 1 2 9 3")
    assert checked(space, checker, SUM + "exit(1)", protocol)[0] == "RE"


@pytest.mark.parametrize(
    ("checker", "protocol", "verdict", "message"),
    [
        ("exit(2)", "testlib", "WA", "rejected the output"),
        ("exit(3)", "testlib", "JE", "a fault in itself or the case"),
        ("exit(7)", "testlib", "JE", "points"),
        ("import os\nos.write(2, b'partially correct (0) ')", "testlib", "JE", "points"),
        ("exit('partially correct (1) ')", "testlib", "JE", "points"),
        ("exit(42)", "testlib", "JE", "exit code 42 means nothing"),
        ("exit(0)", "icpc", "JE", "exit code 0 means nothing"),
        ("1 / 0", "testlib", "JE", "an uncaught exception"),
        ("def", "testlib", "JE", "an uncaught exception"),
        ("import os\nos.abort()", "testlib", "JE", "SIGABRT"),
        ("while True: pass", "testlib", "JE", "CPU time"),
    ],
)
def test_exit_codes(space, checker, protocol, verdict, message):
    got = checked(space, checker, SUM, protocol)
    assert got[0] == verdict
    assert message in got[1]


@skip_unless(os.path.exists("/usr/bin/python3"), "needs the system's Python")
def test_an_uncaught_exception_in_an_executable_checker_is_je(space):
    space.write(SUM_CASES | {"sum.py": SUM, "check": "#!/usr/bin/env python3\n1 / 0"})
    assert space.verdict("sum.py", "--checker", "check") == "JE"


def test_a_solution_cannot_edit_the_input_that_the_checker_reads(space):
    solution = "import os\ntry: os.pwrite(0, b'7', 0)\nexcept OSError: print(3)"
    assert checked(space, TESTLIB, solution) == ("AC", "saw 1 2 3 3")


@needs("gcc")
def test_a_compiled_checker_may_include_a_header_among_the_cases(space):
    files = {
        "cases/sum/check.c": '#include "code.h"\nint main(void) { return CODE; }',
        "sum.py": "",
    }
    space.write(SUM_CASES | files | {"cases/sum/code.h": "#define CODE 0"})
    assert space.verdict("sum.py", "--checker", "cases/sum/check.c") == "AC"
    space.write({"cases/sum/code.h": ""})
    assert "does not compile" in space.refusal("run", "sum.py", "--checker", "cases/sum/check.c")


def test_add_and_check_use_the_checker(space):
    space.copy("cases/route/problem.toml", "cases/route/check.py", "solutions/route.py")
    grid = "2 2\nS.\n.G"
    for name, route in (("a", "RD"), ("b", "DR")):
        space.write({f"cases/route/{name}.in": grid, f"cases/route/{name}.out": route})
    assert space.judge("check").code == 0
    space.write({"bad.py": "print('UU')"})
    assert "check" in space.refusal("add", "route", "--against", "bad.py", stdin="1 3\nS.G")


HOST = """import sys
OK, NO = {codes}
print(open(sys.argv[1]).read().split()[0], flush=True)
reply = sys.stdin.readline().strip()
if reply != "2":
    print("bad reply", reply, file=sys.stderr)
    sys.exit(NO)
print("bye " * 50000, flush=True)
sys.exit(OK)
"""
REPLY = "print(int(input()) + 1, flush=True)\n"
GUESTS = {
    "right": (REPLY + "input()", "AC"),
    "leaves the farewell unread": (REPLY, "AC"),
    "babbles afterwards": (REPLY + "input()\nprint('x' * 500000)", "AC"),
    "wrong, then crashes on the silence": ("print(5, flush=True)\ninput()\ninput()", "WA"),
    "wrong, then spins": ("print(5, flush=True)\nwhile True: pass", "WA"),
    "crashes first": ("1 / 0", "RE"),
    "right, then crashes": (REPLY + "input()\n1 / 0", "RE"),
    "right, then spins": (REPLY + "input()\nwhile True: pass", "TLE"),
    "says nothing": ("", "WA"),
    "looks for the input": ("open('input')", "RE"),
}


def interactive(space, guest, protocol="testlib", host=HOST):
    codes = (0, 1) if protocol == "testlib" else (42, 43)
    settings = f'interactor = "host.py"\nprotocol = "{protocol}"\n'
    settings += "time_limit = 0.2\nhelper_time_limit = 0.5"
    files = {TOML: settings, "cases/sum/host.py": host.replace("{codes}", str(codes))}
    return space.write(files | {"cases/sum/1.in": "1 2", "sum.py": guest})


@pytest.mark.parametrize("protocol", ["testlib", "icpc"])
@pytest.mark.parametrize("name", GUESTS)
def test_whoever_fails_first_decides(space, name, protocol):
    guest, verdict = GUESTS[name]
    case = interactive(space, guest, protocol).case("sum.py")
    assert case["verdict"] == verdict
    assert case["flaky"] is False


def test_a_deadlock_gets_a_hint_and_the_dialogue(space):
    printed = (
        interactive(space, "import sys\ninput()\nprint(2)\nsys.stdin.read()")
        .judge("run", "sum.py")
        .text
    )
    assert "TLE on 1: still sleeping or waiting" in printed
    assert "dialogue < 1" in printed
    assert "Flush the output" in printed


def test_the_dialogue_is_shown_on_failure_and_with_v(space):
    assert "dialogue < 1 > 5" in interactive(space, "input()\nprint(5)").judge("run", "sum.py").text
    assert "dialogue < 1 > 2 <" in interactive(space, REPLY).judge("run", "sum.py", "-v").text


@pytest.mark.parametrize("host", ["1 / 0", "while True: pass", "exit(9)"])
def test_a_broken_interactor_is_je(space, host):
    assert interactive(space, REPLY, host=host).verdict("sum.py") == "JE"


def test_an_interactor_that_trips_over_a_dead_solution_is_not_to_blame(space):
    assert interactive(space, "1 / 0", host="input()").verdict("sum.py") == "RE"
    assert interactive(space, "while True: pass", host="input()").verdict("sum.py") == "TLE"


def test_closing_a_pipe_is_seen_by_the_other_side(space):
    host = "import os, sys\nos.close(1)\nsys.exit(input() != 'done')"
    assert interactive(space, "open(0).read()\nprint('done')", host=host).verdict("sum.py") == "AC"


def test_a_checker_judges_what_the_interactor_wrote(space):
    interactive(space, "print(3)", host="import sys\nprint(input(), file=open(sys.argv[2], 'w'))")
    space.write({"check.py": TESTLIB, "cases/sum/1.out": "4"})
    assert space.case("sum.py", "--checker", "check.py")["message"] == "saw 1 2 3 4"
