"""A format from cases alone."""

import pytest
from written_statements import case, lines_and_rules

from judge.describe.inference import infer_format
from judge.errors import JudgeError
from judge.formats.evaluator import holds
from judge.formats.input.validator import parse_input
from judge.formats.parser import parse_format


def inferred(*cases):
    """Also checks that every rule is a guess, and that the cases obey each."""
    text = infer_format([(f"{number}.in", case(lines)) for number, lines in enumerate(cases)])
    format = parse_format(text, "inferred")
    assert not format.rules
    for lines in cases:
        values = parse_input(format, case(lines), "case")
        assert all(holds(guess, values) for guess in format.guesses)
    return lines_and_rules(text)


@pytest.mark.parametrize(
    ("cases", "lines"),
    [
        (["3 7", "10 2"], "N M"),
        (["2 9 / 4 5", "3 1 / 4 5 6"], "N M; A[N]"),
        (["1 / 4 5", "2 / 4 5 6 7", "3 / 1 1 1 1 1 1"], "N; A[2*N]"),
        (["2 / 1 2", "4 / 1 2 / 1 3 / 3 4"], "N; repeat N-1: a b"),
        (["2 3 / 1 2 3 / 4 5 6", "3 1 / 7 / 8 / 9"], "N M; repeat N: A[M]"),
        (["3 / 1 9 / 3 9 9 9 / 2 8 8", "1 / 2 7 7"], "N; repeat N: a A[a]"),
        (["4 / 5 5 5 / 6 6 / 7", "3 / 8 8 / 9"], "N; repeat N-1: A[N-i]"),
        (["4 / 1 8 / 2 / 1 9 / 2", "2 / 1 7 / 2"], 'N; repeat N: "1" a | "2"'),
        (["3 / 2 / 7 8 / 1 / 9 / 3 / 5 6 7"], "T; repeat T:;     N;     A[N]"),
        (["ab cd / ef gh", "ij kl"], "repeat to end: a b"),
    ],
)
def test_lines(cases, lines):
    assert "; ".join(inferred(*cases)[0]) == lines


@pytest.mark.parametrize(
    ("cases", "rule"),
    [
        (["3 / 2 1 / 2 3", "5 / 1 2 / 3 1 / 3 4 / 5 3"], "tree(N, a, b)"),
        (["4 / 1 2 / 2 3 / 2 4", "6 / 1 2 / 1 3 / 3 4 / 3 5 / 5 6"], "tree(N, a, b)"),
        (["3 / 2 1 3", "4 / 4 1 3 2"], "permutation(A)"),
        (["3 / 2 2 70", "5 / 1 4 9 9 50"], "nondecreasing(A)"),
        (["9 3 / 1 1 / 2 7 / 3 9", "20 4 / 4 20 / 4 20 / 1 2 / 5 8"], "a <= b"),
        (["2 3 / S.# / ..#", "3 2 / .. / #S / #."], 'grid(a, M, "#.S", once="S")'),
        (["3 / 101", "5 / 11110"], 'string(M, "01", N)'),
        (["0.5", "12.125"], "real(N, 3)"),
    ],
)
def test_guesses(cases, rule):
    assert f"~ {rule}" in inferred(*cases)[1]


@pytest.mark.parametrize("cases", [[], ["1 2 3 / a / 4 5", "7 7 / 7 7 7 7 7 7 7 7 7 7 7"]])
def test_cases_with_nothing_in_common(cases):
    with pytest.raises(JudgeError, match="statement"):
        inferred(*cases)
