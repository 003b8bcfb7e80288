"""Mistakes in a format are refused with their line and a fix."""

import re
from pathlib import Path

import pytest
from real_formats import FORMATS

from judge.errors import JudgeError
from judge.formats import syntax
from judge.formats.generate.generator import Generator
from judge.formats.input.validator import parse_input
from judge.formats.input.writer import write_input
from judge.formats.parser import parse_format, parse_written
from judge.formats.printer import expr_text, format_text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: expected a line of the input"),
        ("N\n\n1 <= n", "line 3 ('1 <= n'): 'n' is not a value that has been read by then. Did"),
        ("A[N]; N", "'N' is not a value that has been read"),
        ("N; N", "'N' is read twice"),
        ("N; N <= 10^10^10", "at most 4000 digits"),
        ("N; N <= 1e999999999", "at most 4000 digits"),
        ("N; N <= 10**9", "Write ^ for a power"),
        ("N; 1 ≤ N", "Write <= instead"),
        ("N; N = 1", "Write == to compare"),
        ("N; A[2N]", "as in 2*N"),
        ("N # the size", "no comments"),
        ("N M; 1 <= N <= 9, 1 <= M <= 9", "a comma does not separate rules"),
        ("N; 1 <= N <= 200,000", "a number cannot hold a comma"),
        ("N; -1,500 <= N <= 2*1,500", "a number cannot hold a comma"),
        ("x; real(x, 1); x <= 0,5", "a number cannot hold a comma"),
        ('S; string(S, "a-z", 200,000)', "a number cannot hold a comma"),
        ("N; N > 0; M", "Put the lines of the input first"),
        ("N; repeat N:; x", "this repeats nothing"),
        ("N\n  M", "this line is indented"),
        ("N; A[N][N]", "repeat H: A[W]"),
        ("N M; A[N]; B[M]; A < B", "repeat M times with values that repeat N times"),
        ("N; A[N]; B[A]", "has many values here"),
        ("N; repeat N: x | y z", "nothing tells these alternatives apart"),
        ("N; sum(N) < 3", "needs values that repeat"),
        ("N; abs(N)", "not a rule"),
        ("N; __import__('os')", "there is no function '__import__'"),
        ("N; A[N]; distinkt(A)", "Did you mean 'distinct'?"),
        ('S; string(S, "z-a")', "is not a range"),
        ('S; string(S, "a"); S < 3', "compares text with a number"),
        ('N; repeat N: S; grid(S, N, ".#", once="S")', "once names 'S'"),
        ("N; N < " + "(" * 500 + "1" + ")" * 500, "nested more than"),
        ("N; A[" + "+".join("N" * 5000) + "]", "too long"),
        ("N; " + ",".join("N" * 4000) + " < " + ",".join("N" * 4000), "too long"),
        ("N; A[N]; 1 <= A_i <= 5", "Write just A"),
        ("N; 1 <= |N|", "Write abs(x) or len(S)"),
        ("N; N < 1/0", "no exact value"),
        ("N " * 20_000, "at most 20000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(JudgeError) as caught:
        parse_format(text, "problem.toml: format")
    assert str(caught.value).startswith("problem.toml: format")
    assert message in str(caught.value)


def test_blocks_braces_and_inline_repeats_mean_the_same():
    indented = parse_format("  T\n  repeat T:\n\tN\n\trepeat N:\n\t\tx y\n  K\nx < K", "f")
    braced = parse_format("T; repeat T: { N; repeat N: x y }; K; x < K", "f")
    for format in (indented, braced):
        scopes = {name: variable.scope for name, variable in format.variables.items()}
        assert scopes == {"T": (), "N": ("T",), "x": ("T", "N"), "y": ("T", "N"), "K": ()}


def test_the_examples_in_the_docs_are_formats_that_can_be_generated():
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text()
    examples = re.findall(r"```text\n(.*?)```", page, re.S)
    assert len(examples) > 3
    for text in examples:
        format = parse_format(text, "docs/formats.md")
        values = Generator(format).make("medium", 0).values
        assert parse_input(format, write_input(format, values), "generated") == values


def test_a_list_of_excluded_numbers_is_no_number_with_a_comma():
    assert len(parse_format("N; N != 2, 300", "format").rules[0].checks) == 2


@pytest.mark.parametrize("name", FORMATS)
def test_a_printed_format_means_the_same(name):
    original = parse_format(FORMATS[name], "format")
    printed = format_text(parse_written(FORMATS[name], "format"))
    again = parse_format(printed, "printed")
    assert again.counts == original.counts, printed
    for read, wanted in ((again.rules, original.rules), (again.guesses, original.guesses)):
        assert [rule.checks for rule in read] == [rule.checks for rule in wanted], printed


def test_the_printer_adds_the_parentheses_that_a_built_expression_needs():
    a, b, c = map(syntax.name, "abc")
    difference, power = syntax.operation("-", b, c), syntax.operation("^", a, b)
    either = syntax.joined("or", [syntax.chain(a, "<", b), syntax.chain(a, "<", c)])
    built = {
        "a-(b-c)": syntax.operation("-", a, difference),
        "b-c-a": syntax.operation("-", difference, a),
        "-(b-c)": syntax.operation("negative", difference),
        "(b-c) % a": syntax.operation("%", difference, a),
        "(a^b)^c": syntax.operation("^", power, c),
        "(-1)^a": syntax.operation("^", syntax.number(-1), a),
        "(a < b or a < c) and c > 0": syntax.joined(
            "and", [either, syntax.chain(c, ">", syntax.number(0))]
        ),
        """"it's "'"'""": syntax.quoted("it's \""),
    }
    assert list(map(expr_text, built.values())) == list(built)
