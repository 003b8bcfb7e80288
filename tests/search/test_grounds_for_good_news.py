"""`stress` and `shrink` give good news only on evidence, and accuse only on a valid input."""

import re

import pytest
from stress_reports import READ, kept, rerun

TOTAL = {
    "cases/a/1.in": "4\n3 2 7 6\n",
    "cases/a/1.out": "18\n",
    "b.py": READ + "print(sum(items))",
}
ECHO = {"a.py": "print(input())", "b.py": "print(int(input()))"}
SPLIT = {
    "cases/a/1.in": "5\n",
    "cases/a/1.out": "2 3\n",
    "cases/a/problem.toml": "checker = 'check.py'\nformat = 'n; 2 <= n <= 100'",
    "cases/a/check.py": "import sys\n"
    "n, parts = (open(name).read().split() for name in sys.argv[1:3])\n"
    "if sum(map(int, parts)) != int(n[0]): sys.exit('bad sum')",
}


def stress(space, *words):
    return space.judge("stress", "a.py", "--against", "b.py", "--seed", "1", *words)


@pytest.mark.parametrize("seed", ["1", "int(sys.argv[1]) // 20"])
def test_a_generator_that_ignores_its_seed_is_named(space, seed):
    space.write(ECHO | {"g.py": f"import random, sys\nrandom.seed({seed})\nprint(random.random())"})
    space.write({"b.py": "print(input())"})
    outcome = stress(space, "--generator", "g.py", "--runs", "30")
    assert outcome.code == 2, outcome
    assert re.search(r"g.py gave [12] distinct inputs? for 30 seeds", outcome.text)
    assert "No difference" not in outcome.text


@pytest.mark.parametrize(
    ("words", "count"),
    [
        (("--format", "x; 1 <= x <= 3"), "3 distinct inputs"),
        (("--format", "x; 1 <= x <= 99", "--runs", "1"), "1 distinct input "),
        (("--generator", "g.py", "--runs", "30"), "2 distinct inputs"),
    ],
)
def test_a_small_range_or_few_runs_are_grounds_enough(space, words, count):
    space.write(ECHO | {"g.py": "import sys\nprint(int(sys.argv[1]) % 2)"})
    outcome = stress(space, *words)
    assert outcome.code == 0, outcome
    assert count in outcome.text


@pytest.mark.parametrize(
    ("files", "format", "cause"),
    [
        ({"v.py": "assert input() == '1'"}, "x; 1 <= x <= 10^9", "the validator rejected"),
        ({"b.py": "print({1: 1}[int(input())])"}, "x; 1 <= x <= 10^9", "the reference failed on"),
        ({"cases/a/1.in": "5", "cases/a/1.out": "5"}, "x", "Give its values their bounds"),
        ({}, '"3"', "the format gave only 1 distinct input"),
    ],
)
def test_next_to_nothing_is_no_good_news(space, files, format, cause):
    space.write(ECHO | {"v.py": ""} | files)
    outcome = stress(space, "--format", format, "--validator", "v.py", "--runs", "40")
    assert outcome.code == 2, outcome
    assert cause in outcome.text


def test_a_rule_that_is_rarely_met_is_named(space):
    space.write({"a.py": "print(1)", "b.py": "print(1)"})
    format = "x y; 1 <= x, y <= 60; x*y == 2021"
    outcome = stress(space, "--format", format, "--runs", "20")
    assert outcome.code == 2, outcome
    assert "rarely meet the rule `x*y == 2021`" in outcome.text
    assert "--seconds" not in outcome.text


def test_good_news_counts_what_was_lost_and_says_if_all_answers_agree(space):
    space.write({"a.py": "print(0)", "b.py": "print(0)", "v.py": "assert int(input()) <= 30"})
    outcome = stress(space, "--format", "x; 1 <= x <= 40", "--validator", "v.py")
    assert "30 distinct inputs" in outcome.text
    assert "The validator rejected 10 more." in outcome.text
    assert "They all have the same answer" in outcome.text


@pytest.mark.parametrize(
    ("line", "is_crash"),
    [
        ("[0, 0, 0][x]", True),
        ("max(range(x, 3))", True),
        ("(1 << 5000 * (x > 2)) / 1", True),
        ("if x > 2: raise IndexError('too large')", False),
        ("assert x < 3", False),
        ("int('1' if x < 3 else 'one')", False),
    ],
)
def test_a_validator_that_crashes_has_rejected_nothing(space, line, is_crash):
    space.write(ECHO | {"v.py": f"x = int(input())\n{line}"})
    outcome = stress(space, "--format", "x; 1 <= x <= 4", "--validator", "v.py")
    assert outcome.code == (2 if is_crash else 0), outcome
    assert ("v.py failed: it crashed" if is_crash else "rejected 2 more") in outcome.text


def test_a_difference_is_no_accusation_where_several_answers_are_right(space):
    settings = "several_answers = true\nformat = 'n; 4 <= n <= 9'"
    space.write({"cases/a/problem.toml": settings, "a.py": "print(1, int(input()) - 1)"})
    outcome = stress(space.write({"b.py": "print(2, int(input()) - 2)"}), "--save")
    assert "a.py differs from the answer on this input" in outcome.text
    assert "this output may be right too" in outcome.text
    assert "not saved" in outcome.text


def test_a_checker_rules_without_a_reference(space):
    space.write(SPLIT | {"a.py": "n = int(input())\nprint(1, min(n - 1, 6))"})
    outcome = space.judge("stress", "a.py", "--seed", "1")
    assert kept(outcome) == "8\n"
    again = rerun(space, outcome)
    assert "WA on input: bad sum" in again.text
    passed = space.write({"a.py": "print(1, int(input()) - 1)"}).judge(
        "stress", "a.py", "--runs", 20
    )
    assert "No invalid output found" in passed.text
    assert "could not tell whether a better one exists" in passed.text


def test_a_checker_that_rejects_by_assertion_is_shown_the_input_and_the_way(space):
    checker = "import sys\nassert open(sys.argv[2]).read() != '7\\n'"
    space.write(SPLIT | {"cases/a/check.py": checker, "a.py": "print(input())"})
    text = space.write({"b.py": "print(0)"}).refusal("stress", "a.py", "--against", "b.py")
    assert "To reject an output, print the reason to stderr and exit with 1." in text
    assert re.search(r"The input is kept in \S+: 7$", text), text


def test_shrink_holds_a_stored_case_against_its_answer(space):
    space.write(TOTAL | {"a.py": "print(0)", "far/x.in": "1\n4\n", "far/x.out": "4\n"})
    for path, answer in (("cases/a/1.in", 18), ("far/x.in", 4)):
        outcome = space.judge("shrink", "a.py", path)
        assert outcome.code == 1, outcome
        assert f"expected {answer}, got 0" in outcome.text
        assert "Not shrunk: nothing can answer a smaller input. Pass --against" in outcome.text
    assert "no answer to compare" in space.refusal("shrink", "a.py", "-", stdin="1\n9")
    space.write({"b.py": "print(0)"})
    assert "agree with each other" in space.refusal(
        "shrink", "a.py", "cases/a/1.in", "--against", "b.py"
    )


def test_a_slow_start_costs_none_of_the_first_inputs(space):
    """As on a busy machine, the first runs use up the time of the whole search."""
    source = "import time\nx = int(input())\ntime.sleep(0.4 * (x < 3))\nprint(x % 5)"
    space.write(ECHO | {"a.py": source})
    assert kept(stress(space, "--format", "x; 1 <= x <= 9", "--seconds", "0.2", "-j1")) == "5\n"


def test_a_sleeping_solution_times_out_however_long_the_reference_took(space):
    space.write({"a.py": "import time\ntime.sleep(20)", "b.py": "import time\ntime.sleep(0.9)"})
    words = "--format", "x; 1 <= x <= 9", "--seconds", "0.1", "--time-limit", "0.1"
    assert "TLE on input" in stress(space, *words).text


ADDING = {
    "cases/p/1.in": "1 2",
    "cases/p/1.out": "3",
    "cases/p/problem.toml": 'format = "A B; 1 <= A, B <= 9"',
    "p.py": "print(sum(map(int, input().split())))",
}


@pytest.mark.parametrize("command", ["stress p.py --save", "shrink p.py cases/p/1.in"])
@pytest.mark.parametrize("reference", ["print(0)", "def main(): pass"])
def test_a_reference_that_fails_a_case_is_not_believed(space, command, reference):
    before = space.write(ADDING | {"brute.py": reference}).snapshot()
    message = space.refusal(*command.split(), "--against", "brute.py")
    assert "the reference brute.py gets WA on the case 1" in message
    assert space.snapshot() == before


@pytest.mark.parametrize("command", ["stress zero.py --cases cases/p --runs 20", "strength p"])
def test_a_checker_that_rejects_nothing_gives_no_good_news(space, command):
    settings = ADDING["cases/p/problem.toml"] + '\nchecker = "check.py"\nreference = "../../p.py"'
    files = {"cases/p/problem.toml": settings, "cases/p/check.py": "print('wrong')"}
    for number, side in ((2, 1), (3, 9)):  # With these, no bound is missed.
        files |= {f"cases/p/{number}.in": f"{side} {side}", f"cases/p/{number}.out": f"{2 * side}"}
    space.write(ADDING | files | {"zero.py": "print(0)"})
    assert "accepts an empty output, and nonsense" in space.refusal(*command.split())
