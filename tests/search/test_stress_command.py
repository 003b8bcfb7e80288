"""`judge stress` and `judge shrink`, as a contestant uses them."""

import re
import signal
from pathlib import Path

import pytest
from stress_reports import kept
from workspace import SUM, wait_until

DIAGONAL = "solutions/bfs/wrong_answer/diagonal.py"
LIST = {
    "cases/top/problem.toml": 'reference = "../../trusted.py"\ngenerator = "generate.py"\n',
    "cases/top/generate.py": """import random, sys
random.seed(sys.argv[1])
n = random.randint(3, 30)
print(n)
print(*(random.randint(1, 999) for _ in range(n)))""",
    "trusted.py": "input()\nprint(max(map(int, input().split())))",
    "top.py": "input()\nprint(max(input().split()))",
}
VALIDATOR = """n = int(input())
items = list(map(int, input().split()))
assert 0 < n == len(items) and min(items) > 0"""


@pytest.fixture
def bfs(space):
    return space.copy("cases/bfs/problem.toml", "solutions/bfs.py", DIAGONAL)


def test_the_same_seed_gives_the_same_tiny_grid_whatever_the_jobs(bfs):
    outcomes = [bfs.judge("stress", DIAGONAL, "--seed", "5", jobs) for jobs in ("-j1", "-j5")]
    assert (
        kept(outcomes[0])
        == kept(outcomes[1])
        in ("2 2\nS.\n.G\n", "2 2\nG.\n.S\n", "2 2\n.S\nG.\n", "2 2\n.G\nS.\n")
    )
    assert "expected 2, got 1" in outcomes[0].text


def test_save_stores_the_case_with_the_references_answer(bfs):
    assert "Saved as a case: cases/bfs/stress-1.in" in bfs.judge("stress", DIAGONAL, "--save").text
    assert bfs.verdict(DIAGONAL) == "WA"
    assert bfs.verdict("solutions/bfs.py") == "AC"


def test_a_right_solution_gets_an_account_of_what_was_covered(bfs):
    bfs.write({"solutions/bfs_mine.py": bfs.read("solutions/bfs.py")})
    outcome = bfs.judge("stress", "solutions/bfs_mine.py", "--runs", "200")
    assert outcome.code == 0, outcome
    assert re.search(
        r"No difference found .* 200 distinct inputs in .* up to \d+x\d+", outcome.text
    )
    assert bfs.judge("stress", "solutions/bfs_mine.py", "--seconds", "0.3").code == 0


def test_shrink_finds_the_wrong_answer_behind_a_timeout(space):
    slow = "import time\nwhile n == 9 and time.process_time() < 0.5: pass"
    settings = 'reference = "../../trusted.py"\ntime_limit = 0.3\nformat = "N\\n\\n1 <= N <= 9"'
    space.write({"cases/top/problem.toml": settings, "trusted.py": "print(0)"})
    space.write({"top.py": f"n = int(input())\n{slow}\nprint(n)"})
    outcome = space.judge("shrink", "top.py", "-", stdin="9")
    assert kept(outcome) == "1\n"
    assert "WA on input" in outcome.text and "also gets TLE" in outcome.text


def test_shrink_takes_an_input_from_elsewhere(bfs):
    bfs.write({"big.txt": "60 60\nS" + "." * 59 + ("\n" + "." * 60) * 58 + "\n" + "." * 59 + "G"})
    assert kept(bfs.judge("shrink", DIAGONAL, "big.txt")).startswith("2 2\n")
    passing = bfs.judge("shrink", DIAGONAL, "-", stdin="1 2\nSG")
    assert passing.code == 0, passing
    assert "nothing to shrink" in passing.out


def test_a_timeout_is_reported_unshrunk(bfs):
    bfs.write({"solutions/bfs_slow.py": "while True: pass"})
    outcome = bfs.judge("stress", "solutions/bfs_slow.py", "--time-limit", "0.1")
    assert outcome.code == 1, outcome
    assert "Not shrunk" in outcome.text
    assert "TLE" in outcome.text


def test_a_hang_that_starts_just_before_the_deadline_is_found(bfs):
    bfs.write({"solutions/bfs_stuck.py": "import time\ntime.sleep(20)"})
    outcome = bfs.judge(
        "stress", "solutions/bfs_stuck.py", "--seconds", "0.1", "--time-limit", "0.1"
    )
    assert outcome.code == 1, outcome


def test_ctrl_c_keeps_the_best_so_far(bfs):
    marker = bfs.root / "shrinking"
    source = (
        f"import time\nif input() != '9 2':\n    open({str(marker)!r}, 'w')\n    time.sleep(20)"
    )
    bfs.write({"solutions/bfs_a.py": source, "given": "9 2\nSG" + "\n.." * 8})
    with bfs.start("shrink", "solutions/bfs_a.py", "given", "--no-sandbox") as judge:
        wait_until(marker.exists)
        judge.send_signal(signal.SIGINT)
        printed, _ = judge.communicate(timeout=10)
    assert judge.returncode == 130
    assert Path(re.search(r"Kept .*: (\S+)", printed)[1]).read_text().startswith("9 2\n")


def test_opaque_text_is_shrunk_only_with_a_validator(space):
    unshrunk = space.write(LIST).judge("stress", "top.py", "--seed", "1")
    assert "Not shrunk" in unshrunk.text
    assert 3 <= int(kept(unshrunk).split()[0]) <= 5
    settings = LIST["cases/top/problem.toml"] + 'validator = "valid.py"'
    space.write({"cases/top/problem.toml": settings, "cases/top/valid.py": VALIDATOR})
    assert sorted(kept(space.judge("stress", "top.py", "--seed", "1")).split()[1:]) == ["10", "2"]


def test_no_cases_folder_is_needed(space):
    space.write({"a.py": "print(3)", "b.py": SUM, "g.py": "import sys\nprint(sys.argv[1], 1)"})
    outcome = space.judge(
        "stress", "a.py", "--against", "b.py", "--generator", "g.py", "--seed", "2"
    )
    assert kept(outcome) == "3 1\n"


@pytest.mark.parametrize(
    ("files", "words", "message"),
    [
        ({"trusted.py": "1 / 0"}, "top.py", "the reference trusted.py failed"),
        (
            {"cases/top/generate.py": "exit(3)"},
            "top.py",
            "the generator cases/top/generate.py failed",
        ),
        ({}, "top.py --against top.py", "is the reference itself"),
        ({"cases/top/problem.toml": ""}, "top.py --against trusted.py", "--generator PROGRAM"),
        (
            {"trusted.py": "while True: pass"},
            "top.py --seconds 0.2 --time-limit 0.1",
            "no input could be judged: the reference was too slow",
        ),
    ],
)
def test_faults_of_the_set_up_are_never_findings(space, files, words, message):
    assert message in space.write(LIST | files).refusal("stress", *words.split())


@pytest.mark.parametrize(
    ("problem", "wrong"), [("route", "not_reversed"), ("explore", "never_backtracks")]
)
def test_checkers_and_interactors_decide_here_too(space, problem, wrong):
    mistaken = f"solutions/{problem}/wrong_answer/{wrong}.py"
    space.copy(f"cases/{problem}", f"solutions/{problem}.py", mistaken)
    space.write({f"solutions/{problem}_b.py": space.read(f"solutions/{problem}.py")})
    assert space.judge("stress", f"solutions/{problem}_b.py", "--runs", "50").code == 0
    assert space.judge("stress", mistaken, "--seed", "1", "--save").code == 1
    assert space.verdict(mistaken, "-k", "stress-1") == "WA"
