"""Statements that were typed or pasted as plain text."""

import pytest
from written_statements import lines_and_rules

from judge.describe.statement import read_statement
from judge.errors import JudgeError

SAMPLE = "Sample Input 1\n2\n3 4\nSample Output 1\n"


def typed(constraints, answer="7\n", output="Print the answer."):
    drawn = "Input\nN\nA_1 A_2 ... A_N"
    return f"Constraints\n{constraints}\n\n{drawn}\n\nOutput\n{output}\n\n{SAMPLE}{answer}"


def rules_of(text):
    return "; ".join(lines_and_rules(read_statement(text).format)[1])


@pytest.mark.parametrize(
    ("constraint", "rules"),
    [
        ("1 ≤ N ≤ 2×10⁵", "1 <= N <= 2e5"),
        ("−10¹⁸ ≤ Aᵢ ≤ 10⁹", "-10^18 <= A <= 10^9"),
        ("A₁ < 2³⁰", "A[1] < 2^30"),
        ("１ ≦ Ｎ ≦ １００", "1 <= N <= 100"),
        ("1 <= N <= 2e5", "1 <= N <= 2e5"),
        ("1 <= N <= 2 x 10**5", "1 <= N <= 2e5"),
        ("1 <= A_i < 998,244,353", "1 <= A < 998244353"),
        ("1 <= N <= 1 000 000", "1 <= N <= 1000000"),
        ("1≤N≤100,100≥A_i", "1 <= N <= 100; 100 >= A"),
    ],
)
def test_numbers_in_any_spelling(constraint, rules):
    assert rules_of(typed(constraint)) == rules


@pytest.mark.parametrize(
    ("constraint", "guess"),
    [
        ("1≤N≤105", "1 <= N <= 10^5"),
        ("1≤N≤2*105", "1 <= N <= 2e5"),
        ("-1018≤A_i≤1018", "-10^18 <= A <= 10^18"),
        ("0≤A_i<230", "0 <= A < 2^30"),
        ("N is at most 109.", "N <= 10^9"),
        ("1≤N≤200.000", "1 <= N <= 200000"),
    ],
)
def test_a_number_that_may_mean_another_is_no_hard_bound(constraint, guess):
    assert rules_of(typed(constraint)) == f"~ {guess}; ? {constraint}"


@pytest.mark.parametrize(
    ("constraint", "rules"),
    [
        ("`1 <= N <= 100`", "1 <= N <= 100"),
        ("`1 <= A_i <= 10^9`", "1 <= A <= 10^9"),
        ("`A_i` are distinct.", "distinct(A)"),
        ("`N` is between `1` and `10^5`.", "1 <= N <= 10^5"),
        ("1 <= N <= 10**9", "1 <= N <= 10^9"),
        ("1 &le; A<sub>i</sub> &le; 10<sup>9</sup>", "1 <= A <= 10^9"),
        ("$N \\le 105$", "N <= 105"),
        ("\n```\n1 <= N <= 9\n1 <= A_i <= 8\n```", "1 <= N <= 9; 1 <= A <= 8"),
    ],
)
def test_markdown_without_latex(constraint, rules):
    text = f"## Constraints\n\n- {constraint}\n\n## Input\n\n```\nN\nA_1 ... A_N\n```\n"
    assert rules_of(text) == rules


def test_a_story_needs_no_heading():
    assert rules_of("Lamps\n\nHere, N is even.\n\n" + typed("N <= 9")) == "N <= 9; N % 2 == 0"


@pytest.mark.parametrize(
    "constraints",
    ["5 <= N <= 3", "1 <= N <= 3\n7 <= N", "4 <= N\n1 <= A_i <= 3\nA_i are distinct."],
)
def test_rules_that_contradict_each_other_are_refused(constraints):
    with pytest.raises(JudgeError, match="contradict"):
        read_statement(typed(constraints).partition("Sample")[0])


@pytest.mark.parametrize("sample", ["3 4", "abc"])
@pytest.mark.parametrize("heading", ["Example\n", ""])
def test_a_statement_in_prose_is_refused(sample, heading):
    prose = "Input\nThe only line contains what is to be added.\n\nOutput\nPrint the sum.\n\n"
    with pytest.raises(JudgeError, match=r"in prose.*infer the format from the cases"):
        read_statement(f"Add them.\n\n{prose}{heading}Input\n{sample}\nOutput\n7\n")


def test_a_sample_of_words_is_no_input_block():
    text = "Input\nA word is given, for example:\nabc\nSample Input 1\nabc\nSample Output 1\n3\n"
    with pytest.raises(JudgeError, match="same as the sample"):
        read_statement(text)


def test_a_format_needs_a_variable():
    with pytest.raises(JudgeError, match="names no value"):
        read_statement("Input\n3 4\n")


@pytest.mark.parametrize(
    ("answer", "explanation"),
    [
        ("##.\n\n.##\n", ""),
        ("1\n\n\n2\n", "\nThe two lamps are lit.\n"),
        ("7\n", "We have 3 + 4 = 7.\n\n3 4\n"),
        ("7\n", "Explanation\n3+4\n"),
        ("7\n", "3 と 4 の和は 7 です。\n"),
        ("Case #1: 3\nCase #2: 4\n", ""),
        ("1,2\n3,4\n", ""),
        ("2\nnote\nproblem\n", ""),
        ("2\nThere is no way.\n5\n", "\nThe second lamp is broken.\n"),
    ],
)
def test_an_answer_is_stored_whole(answer, explanation):
    text = typed("N <= 9", answer + explanation, output="If it fails, print There is no way.")
    assert [sample.answer for sample in read_statement(text).samples] == [answer]


@pytest.mark.parametrize(
    "rest",
    [
        "\nNothing is printed in this case.\n",
        "7\n3 + 4 = 7\n",
        "7\n\n(3, 4)\n",
        "2\nred fox\nThe end\n",
        "",
    ],
)
def test_an_answer_whose_end_is_in_doubt_is_named_and_not_stored(space, rest):
    statement = typed("N <= 9", rest) + "Sample Input 2\n1\n5\nSample Output 2\n5\n"
    assert "Sample 1 was not stored" in space.judge("describe", "p", "-", stdin=statement).text
    assert sorted(space.snapshot()) == [
        f"cases/p/{name}" for name in ("problem.toml", "sample-2.in", "sample-2.out")
    ]


def test_two_rows_with_the_same_cells_are_no_formula():
    answer = "Yes\nx.o\no.x\n"
    story = "There are \n\N{MATHEMATICAL ITALIC CAPITAL N}\nN lamps.\n\n"
    assert read_statement(story + typed("N <= 9", answer)).samples[0].answer == answer


def test_a_missing_answer_does_not_shift_the_others():
    page = "<h3>Input</h3><pre>N</pre><h3>Sample Input 1</h3><pre>1</pre>"
    page += "<h3>Sample Output 1</h3><p>Nothing.</p>"
    for number, answer in ((2, ""), (3, "9")):
        page += f"<h3>Sample Input {number}</h3><pre>{number}</pre>"
        page += f"<h3>Sample Output {number}</h3><pre>{answer}</pre>"
    samples = read_statement(page).samples
    assert [sample.answer for sample in samples] == [None, "\n", "9\n"]


def test_an_invisible_character_hides_no_heading():
    text = "Input\nN\n\nSample Input 1\n1\n\n\u200bSample Output 1\n2\n"
    assert [(one.input, one.answer) for one in read_statement(text).samples] == [("1\n", "2\n")]


def test_samples_in_fences_under_plain_headings():
    text = "Input\nN\n\nSample Input 1\n```\n1\n```\nSample Output 1\n```\n2\n\n3\n```\nSo.\n"
    (sample,) = read_statement(text).samples
    assert (sample.input, sample.answer) == ("1\n", "2\n\n3\n")
