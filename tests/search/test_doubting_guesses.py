"""A guessed rule holds for only part of a search, and a finding that breaks one says so."""

import re

import pytest
from stress_reports import READ, kept

from judge.formats.input.validator import parse_input
from judge.formats.parser import parse_format
from judge.formats.printer import expr_text
from judge.search.guesses import weigh_guesses

TOTAL = {
    "cases/a/1.in": "4\n3 2 7 6\n",
    "cases/a/1.out": "18\n",
    "b.py": READ + "print(sum(items))",
}


def stress(space, *words):
    return space.judge("stress", "a.py", "--against", "b.py", "--seed", "1", *words)


@pytest.mark.parametrize(
    ("bug", "guess"),
    [
        ("print(sum(set(items)))", "`distinct(A)`"),
        ("print(sum(items) + (max(items) > 40))", "A <= 10`"),
        ("print(sum(items[:12]))", "N <= 10`"),
        ("print(sum(items) + (n == 1))", "`2 <= N"),
        ("print(sum(items) + (0 in items))", "`1 <= A"),
        ("print(sum(map(abs, items)))", "`1 <= A"),
    ],
)
def test_a_bug_behind_a_guess_is_found_and_the_finding_names_the_guess(space, bug, guess):
    outcome = stress(space.write(TOTAL | {"a.py": READ + bug}), "--runs", "120")
    assert outcome.code == 1, outcome
    assert guess in re.search("It breaks a guess.*?Found after", outcome.text)[0]


def test_a_finding_within_the_range_of_the_cases_is_preferred(space):
    source = READ + "assert n > 3 and min(items) > 1\nprint(sum(items) + (max(items) == 9))"
    outcome = stress(space.write(TOTAL | {"a.py": source}))
    assert sorted(kept(outcome).split()[1:]) == ["2", "3", "4", "9"]
    assert "breaks a guess" not in outcome.text


def test_a_timeout_past_the_guessed_bounds_is_no_finding(space):
    source = READ + "while max(items) > 10: pass\nprint(sum(items))"
    outcome = stress(space.write(TOTAL | {"a.py": source}), "--runs", "60")
    assert outcome.code == 0, outcome
    assert "The solution was not waited for on" in outcome.text


def test_good_news_names_the_guesses_that_narrowed_it(space):
    outcome = stress(space.write(TOTAL | {"a.py": TOTAL["b.py"]}), "--runs", "100")
    assert re.search(r"100 distinct inputs in [\d.]+ s", outcome.text), outcome
    assert re.search(r"Some inputs broke a part of these.*`distinct\(A\)`", outcome.text), outcome
    assert "Families" not in outcome.text


@pytest.mark.parametrize(
    ("rule", "case", "is_trusted"),
    [
        ("distinct(A)", "4\n3 2 7 6", False),
        ("distinct(A)", "20\n" + " ".join(map(str, range(1, 21))), True),
        ("distinct(A)", "20\n" + " ".join(map(str, range(1000, 21000, 1000))), False),
        ("increasing(A)", "3\n1 2 5", False),
        ("increasing(A)", "8\n1 2 5 6 7 8 9 20", True),
        ("permutation(A)", "4\n2 1 4 3", True),
        ("A <= 100", "2\n5 100", True),
        ("A <= 97", "2\n5 97", False),
    ],
)
def test_a_guess_holds_throughout_only_if_the_cases_make_it_very_likely(rule, case, is_trusted):
    format = parse_format(f"N; A[N]; ~ {rule}", "format")
    guesses = weigh_guesses(format, [parse_input(format, case, "case")])
    assert bool(guesses.loosened or guesses.widened) != is_trusted


@pytest.mark.parametrize(
    ("format", "case", "unusual"),
    [
        ("N; A[N]; ~ 1 <= A", "2\n4 5", ["A >= 0", "A >= -10"]),
        ("N; A[N]; ~ 0 <= A", "2\n0 5", ["A >= -10"]),
        ("N; A[N]; ~ 1 <= A", "10\n" + "7 " * 10, ["A >= 0"]),
        ("N; A[N]; ~ 1 <= A", "10\n" + "1 " * 10, []),
        ("N; A[N]; ~ 1 <= A <= N", "10\n" + "7 " * 10, []),
        ("N; A[N]; ~ 1 <= N", "1\n4", []),
    ],
)
def test_only_quantities_go_below_one_and_only_if_the_cases_leave_a_doubt(format, case, unusual):
    format = parse_format(format, "format")
    guesses = weigh_guesses(format, [parse_input(format, case, "case")])
    assert [expr_text(one.guesses[0].checks[0]) for one in guesses.unusual] == unusual


@pytest.mark.parametrize(
    ("alphabet", "case", "is_trusted"),
    [("ab", "abba", False), ("ab", "ab" * 10, True), (".#", ".#", True), ("a-z", "abc", True)],
)
def test_an_alphabet_is_doubted_if_the_cases_are_short(alphabet, case, is_trusted):
    format = parse_format(f'S; ~ string(S, "{alphabet}")', "format")
    guesses = weigh_guesses(format, [parse_input(format, case, "case")])
    assert bool(guesses.unusual) != is_trusted


def test_a_bug_behind_a_guessed_alphabet_is_found(space):
    space.write({"cases/a/1.in": "abca\n", "cases/a/1.out": "3\n"})
    space.write({"b.py": "print(len(set(input())))", "a.py": "print(len(set(input()) & {*'abc'}))"})
    outcome = stress(space, "--runs", "60")
    assert set(kept(outcome).strip()) - set("abc")
    assert re.search(r"It breaks a guess.*`string\(", outcome.text), outcome


def test_a_zero_is_reported_only_if_nothing_likelier_fails(space):
    source = READ + "print(sum(items) + (min(items) < 1 or max(items) > 10**6))"
    outcome = stress(space.write(TOTAL | {"a.py": source}), "--runs", "200")
    assert min(map(int, kept(outcome).split())) >= 1


@pytest.mark.parametrize(
    ("line", "words"),
    [("while min(items) < 1: pass", ["--against", "b.py"]), ("assert min(items) >= 1", [])],
)
def test_a_zero_convicts_neither_by_a_hang_nor_without_a_reference(space, line, words):
    space.write(TOTAL | {"a.py": f"{READ}{line}\nprint(sum(items))"})
    outcome = space.judge("stress", "a.py", "--seed", "1", "--runs", "60", *words)
    assert outcome.code == 0, outcome


@pytest.mark.parametrize(("line", "code"), [("n != 5", 0), ("items == [3, 2, 7, 6]", 2)])
def test_a_reference_that_crashes_under_a_guess_is_not_simply_blamed(space, line, code):
    space.write(TOTAL | {"a.py": TOTAL["b.py"], "b.py": f"{TOTAL['b.py']}\nassert {line}"})
    outcome = stress(space, "--runs", "60")
    assert outcome.code == code, outcome
    assert "the input may be invalid" in outcome.text
    assert "Correct it" not in outcome.text
