"""`judge stress` on a format: what it finds, what it never blames, and how it tells of it."""

import re

from stress_reports import READ, all_kept, kept, rerun

ARRAY = "N; A[N]; 1 <= N <= 2000; 1 <= A <= 10^9"
FILES = {"trusted.py": READ + "print(max(items))", "top.py": READ + "print(max(items, key=str))"}


def stress(space, *words, format=ARRAY):
    return space.judge("stress", *words, "--format", format, "--seed", "1")


def test_a_finding_is_shrunk_and_its_command_repeats_it(space):
    outcome = stress(space.write(FILES), "top.py", "--against", "trusted.py", "--cold")
    assert sorted(kept(outcome).split()) == ["10", "2", "2"]
    assert "--cold" in outcome.out
    again = rerun(space, outcome)
    assert again.code == 1, again
    assert "expected 10, got 2" in again.text


def test_each_of_several_solutions_gets_its_report(space):
    space.write(FILES | {"good.py": READ + "print(sorted(items)[-1])", "odd.py": "print(("})
    outcome = stress(
        space, "good.py", "odd.py", "top.py", "--against", "trusted.py", "--runs", "30"
    )
    assert outcome.code == 1, outcome
    assert re.search("No difference found for good.py.* odd.py CE", outcome.text)


def test_with_no_reference_it_finds_crashes_and_names_the_slowest_input(space):
    space.write(FILES | {"crash.py": READ + "print(items[0] // (len(set(items)) - 3))"})
    crashed = stress(space, "crash.py")
    assert sorted(kept(crashed).split()) == ["1", "2", "3", "3"]
    assert "ZeroDivisionError" in rerun(space, crashed).text
    passed = stress(space, "top.py", "--runs", "20")
    assert passed.code == 0, passed
    assert re.search("No output was checked.* The slowest input .* of the 2 s limit", passed.text)


def test_a_slow_reference_is_left_out_and_large_inputs_are_still_run(space):
    slow = READ + "while n > 40: pass\nprint(max(items))"
    space.write({"slow.py": slow, "a.py": READ + "assert n < 100\nprint(max(items))"})
    outcome = stress(
        space, "a.py", "--against", "slow.py", "--runs", "400", format=ARRAY + "; A < 2"
    )
    assert kept(outcome).startswith("100\n")
    assert "RE on" in outcome.text


def test_a_timeout_does_not_end_the_search(space):
    source = "x = int(input())\nwhile x == 1: pass\nprint(x % 7)"
    space.write({"a.py": source, "b.py": "print(input())"})
    outcome = stress(
        space, "a.py", "--against", "b.py", "--time-limit", "0.1", format="x; 1 <= x <= 9"
    )
    assert all_kept(outcome) == ["7\n", "1\n"]
    assert "It also gets TLE" in outcome.text


def test_an_input_that_crashes_the_reference_is_no_finding(space):
    space.write({"a.py": "print(6 // int(input()))", "b.py": "print(6 // int(input()))"})
    outcome = stress(space, "a.py", "--against", "b.py", format="x; 0 <= x <= 3")
    assert outcome.code == 0, outcome
    assert "the reference b.py failed" in outcome.text


def test_a_guessed_format_is_shown_and_saving_under_it_needs_force(space):
    cases = {"1.in": "3\n5 12 7\n", "1.out": "12\n", "2.in": "2\n30 9\n", "2.out": "30\n"}
    space.write(FILES | {f"cases/top/{name}": text for name, text in cases.items()})
    words = "stress", "top.py", "--against", "trusted.py", "--seed", "1", "--save"
    refused = space.judge(*words)
    assert refused.code == 2, refused
    assert re.search("guessed from the cases.* ~ .* add --force", refused.text)
    assert len(list((space.root / "cases/top").iterdir())) == 4
    assert rerun(space, space.judge(*words, "--force")).code == 1
    assert len(list((space.root / "cases/top").iterdir())) == 6


def test_an_interactive_finding_shows_its_dialogue_and_repeats(space):
    wrong = "solutions/explore/wrong_answer/never_backtracks.py"
    outcome = space.copy("cases/explore", "solutions/explore.py", wrong).judge("stress", wrong)
    assert "dialogue" in outcome.text
    assert "WA on found" in rerun(space, outcome).text


def test_a_crash_is_shown_with_pythons_own_hints(space):
    space.write({"a.py": "total = int(input())\nprint(total if total < 7 else totl)"})
    outcome = space.judge("stress", "a.py", "--format", "x; 1 <= x <= 99", "--seed", "1")
    assert kept(outcome) == "7\n"
    assert "Did you mean: 'total'?" in outcome.text
