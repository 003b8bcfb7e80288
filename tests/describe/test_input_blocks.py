"""The Input block of a statement becomes the lines of a format."""

import pytest
from written_statements import described, markdown

from judge.describe.statement import read_statement
from judge.errors import JudgeError

QUERIES = r"Q / \mathrm{query}_1 / \vdots / \mathrm{query}_Q"
TESTS = r"T / \mathrm{case}_1 / \vdots / \mathrm{case}_T"


@pytest.mark.parametrize(
    ("drawn", "sample", "lines"),
    [
        (r"N K / A_1 A_2 \ldots A_N", "2 9 / 4 5", "N K; A[N]"),
        (r"N / P_0 \dots P_{N}", "1 / 4 5", "N; P[N+1]"),
        (r"N / P_2 P_3 ... P_N", "3 / 1 1", "N; P[N-1]"),
        (r"N / A_1 \cdots A_{2^N}", "1 / 4 5", "N; A[2^N]"),
        ("x_1 y_1 x_2 y_2", "1 2 3 4", "x1 y1 x2 y2"),
        ("S_1 / S_2 / S_3", "a / b / c", "repeat 3: S"),
        (r"N / u_1 v_1 / : / u_{N-1} v_{N-1}", "2 / 1 2", "N; repeat N-1: u v"),
        (
            r"H W / A_{1,1} \ldots A_{1,W} / \vdots / A_{H,1} \ldots A_{H,W}",
            "1 2 / 3 4",
            "H W; repeat H: A[W]",
        ),
        (
            r"H W / c_{11}c_{12}...c_{1W} / \vdots / c_{H1}c_{H2}...c_{HW}",
            "1 2 / .#",
            "H W; repeat H: c",
        ),
        (
            r"N / K_1 A_{1,1} \dots A_{1,K_1} / \vdots / K_N A_{N,1} \dots A_{N,K_N}",
            "2 / 1 7 / 2 8 9",
            "N; repeat N: K A[K]",
        ),
        (
            r"N / D_{1,2} \dots D_{1,N} / D_{2,3} \dots D_{2,N} / \vdots / D_{N-1,N}",
            "3 / 5 6 / 7",
            "N; repeat N-1: D[N-i]",
        ),
        (
            r"N / A_{1,1} / A_{2,1} A_{2,2} / \vdots / A_{N,1} A_{N,2} \dots A_{N,N}",
            "2 / 5 / 6 7",
            "N; repeat N: A[i]",
        ),
        (f"{QUERIES} // 1 l r // 2", "2 / 1 1 2 / 2", 'Q; repeat Q: "1" l r | "2"'),
        (f"{QUERIES} // + x // ? x", "2 / + 1 / ? 2", 'Q; repeat Q: "+" x | "?" x'),
        (rf"{TESTS} // N / A_1 \dots A_N", "1 / 2 / 3 4", "T; repeat T:;     N;     A[N]"),
        ("T // A B", "1 / 2 3", "T; repeat T: A B"),
    ],
)
def test_drawn_lines(drawn, sample, lines):
    assert "; ".join(described(drawn, samples=[sample])[0]) == lines


def test_samples_say_whether_values_touch():
    drawn = r"N / S_1S_2\ldots{}S_N"
    assert described(drawn, samples=["2 / ab"])[0] == ["N", "S"]
    assert described(drawn, samples=["2 / 1 2"])[0] == ["N", "S[N]"]


def test_queries_that_only_the_story_draws():
    story = "Process these.\n\n- `1 x`: push.\n- `2`: pop."
    lines, _ = described(QUERIES, samples=["2 / 1 5 / 2"], story=story)
    assert lines == ["Q", 'repeat Q: "1" x | "2"']


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not a statement"),
        ("import sys\nprint(sys.argv)\n", "not a statement"),
        ("<h1>Sign in</h1><p>Please.</p>", "not a statement"),
        (markdown(r"A_1 \dots A_N", samples=["1 2"]), "a count is not a value"),
        (markdown("N M", samples=["1 2 3"]), "sample 1:1"),
        (markdown("N", [r"$1 \le N \le 5$"], ["6"]), "N is 6, which breaks `1 <= N <= 5`"),
        ("x" * ((4 << 20) + 1), "larger than 4 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_give_the_reason(text, reason):
    with pytest.raises(JudgeError, match=reason):
        read_statement(text)


def test_a_stored_case_can_contradict_the_statement():
    text = markdown("N", [r"$1 \le N \le 5$"], ["5"])
    with pytest.raises(JudgeError, match=r"big\.in:1:1"):
        read_statement(text, [("big.in", "7\n")])
