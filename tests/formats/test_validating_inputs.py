"""Inputs against formats: what is accepted, and what each fault says."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.errors import JudgeError
from judge.formats.evaluator import holds
from judge.formats.grid_table import grid_format
from judge.formats.input.validator import InputError, parse_input
from judge.formats.input.writer import write_input
from judge.formats.parser import parse_format, parse_rule
from judge.formats.summary import describe_size, find_grids, is_plain_grid

MAZE = grid_format({"height": [1, 30], "width": [1, 30], "cells": ".#SG", "once": "SG"}, "[grid]")
QUERIES = """
T
repeat T:
    N Q
    A[N]
    repeat N-1: u v
    repeat Q: "1" x | "2" l r

1 <= T <= 10^4
2 <= N <= 2e5
sum(N) <= 6
-10^9 <= A <= 10^9
tree(N, u, v)
1 <= x <= N
1 <= l <= r <= N
? A query of type 2 never covers a removed vertex; really.
~ Q <= 1
"""
STACK = """Q; repeat Q: "1" x | "2" | "3" k
before("1") > before("2") if line("2"); 1 <= k <= before("1") - before("2")"""
CELL = 'H W K; repeat H: S; y x; grid(S, W, ".#"); S[y][x] == "."'


def faults(format, text):
    if isinstance(format, str):
        format = parse_format(format, "format")
    with pytest.raises(InputError) as caught:
        parse_input(format, text, "a.in")
    return caught.value.faults


# A format, a valid input, an invalid one, and the start of its first fault. A / ends a line.
EXAMPLES = [
    ("N; A[N]; 1 <= A <= 10^9", "2/1 5", "2/1 0", "2:3: A is 0, which breaks `1 <= A <= 10^9`"),
    ("N; A[N]; B[N]", "0//", "2/1 2 3/1 2", "2:5: 'A[N]' needs 2 values of A here, but has 3"),
    ("K A[K] x", "0 7", "2 1 7", "1:1: expected 'K A[K] x'"),
    ("N", "-7", "007", "1:1: expected an integer for N in 'N', found '007'. Write it as 7"),
    ("A[2]", "0 1", "1 -0", "1:3: expected an integer"),
    ("N; A[N-2]", "2/", "1/5", "1:1: a count that follows from N"),
    ("M; repeat M: u v", "1/1 2", "2/1 2 3/4", "2:1: expected 'u v', found '1 2 3'"),
    ("M; repeat M: u v", "0", "3/1 2", "2:1: M says 3 lines of 'u v', but there are 1"),
    ("N; M", "1/2", "1", "1:1: the input ends here, but the line 'M'"),
    ("N", "1", "1/2", "2:1: the input should have ended"),
    ("N; repeat N-1: A[N-i]; A > 0", "3/1 2/3", "3/1 2/0", "3:1: A is 0"),
    ("N; K[N]; repeat N: A[K]", "2/1 2/5/6 7", "2/1 2/5/6", "4:2: 'A[K]' needs 2"),
    ("N; K[N]; B[sum(K)]", "2/1 2/5 6 7", "1/2/5", "3:2: 'B[sum(K)]' needs 2"),
    ('S; A[len(S)]; string(S, "a-c")', "ab/1 2", "ad/1 2", "1:2: S holds 'd'"),
    ('repeat until "0 0": a b; a > 0', "1 0/0 0", "1 0", "1:1: the input ends here without"),
    ("repeat to end: a b; a < b", "1 2/3 4", "1 2/4 4", "2:3: a is 4 and b is 4"),
    (
        'Q; repeat Q: "+" x | "?" k B[k] | "-" x; B, x > 0',
        "3/? 1 4/+ 1/- 2",
        "2/+ 1/? 2 1 0",
        "3:7",
    ),
    ('Q; repeat Q: "1" x | "2"; len(x) >= 1', "2/2/1 5", "1/3 1", '2:1: expected \'"1" x'),
    ("H W; 1 <= H, W <= 9", "1 9", "1 10", "1:3: W is 10"),
    ("N M; M <= N*(N-1)/2", "3 3", "3 4", "1:3: M is 4 and N is 3"),
    ("N; N == -2^2 + 2^3^2 + 1/3*3", "509", "508", "1:1: N is 508"),
    ("N; P[N]; permutation(P)", "2/2 1", "3/2 1 2", "2:5: P is 2"),
    ("N; A[N]; A[i] < A[i+1]", "2/1 2", "3/1 2 2", "2:3: A is 2 and that value of A is 2"),
    ("N k; A[N]; A[k] == 0", "2 2/1 0", "2 3/0 0", "1:3: that value of A does not exist"),
    ("N; P[N-1]; 1 <= P <= i", "3/1 2", "3/2 1", "2:1: P is 2 and the position is 1"),
    ("N; repeat N: A[N]; A[i][j] == A[j][i]", "2/0 1/1 0", "2/0 1/2 0", "2:3"),
    ("N; repeat N: A[N]; A == 0 if i == j", "2/0 1/2 0", "2/0 1/2 3", "3:3"),
    ("N; A[N]; B[N]; A <= B", "2/1 2/1 3", "2/1 2/1 1", "3:3: A is 2 and B is 1"),
    ("N; A[N]; increasing(A)", "2/1 2", "2/2 2", "2:3"),
    ("M; repeat M: u v; distinct(u, v)", "2/1 2/2 1", "2/1 2/1 2", "3:1: u is 1 and v is 2"),
    ("M; repeat M: u v; simple(u, v)", "2/1 2/1 3", "2/1 2/2 1", "3:1: u is 2 and v is 1"),
    ("M; repeat M: u v; acyclic(u, v)", "2/2 1/1 3", "2/1 2/2 1", "2:3: this input breaks"),
    ("N M; repeat M: u v; connected(N, u, v)", "1 0", "3 2/1 2/2 1", "1:1"),
    ("x; real(x, 2); 0 < x <= 1.5", "1.50", "0.125", "1:1: x is 0.125"),
    ('c n; c in ("L", "R"); n > 0 if c == "L"', "R 0", "L 0", "1:3"),
    ("a b; (a, b) != (0, 0)", "0 1", "0 0", "1:3"),
    ("a b; b == 0 or a % b == 0", "1 0", "1 2", "1:3"),
    ("p; prime(p)", "1000000007", "3215031751", "1:1"),
    ("N x; A[N]; x in A; count(A, x) < 2", "2 5/5 1", "2 5/1 1", "1:3"),
    ('S; string(S, "ab", 1, 3); S[i] != S[i+1]', "aba", "abb", "1:1"),
    ('S; string(S, "a-z "); count(S, " ") < 2', "a b", "a b c", "1:1: the count in S is 2"),
    ("T; repeat T: { N; A[N] }; sum(sum(A)) < 5", "2/1/2/1/2", "2/1/2/1/3", "3:1: the sum is 5"),
    ('Q; repeat Q: "1" x | "2"; count("2") >= 1', "2/1 5/2", "1/1 5", "2:3: the count is 0"),
    ("N; repeat N: A[N]; distinct(all(A))", "2/1 2/3 4", "2/1 2/3 1", "3:3: A is 1"),
    ("x y z; distinct(x, y, z)", "1 2 3", "1 2 1", "1:5"),
    ("S; string(S); len(S) < 3", "é!", "abc", "1:1: the length of S is 3"),
    ("N; A[N]; len(set(A)) == 2", "3/1 2 1", "2/1 1", "2:1: the number of different A is 1"),
    (STACK, "3/1 5/3 1/2", "3/1 5/2/2", "4:1"),
    (CELL, "1 2 0/#./1 2", "1 2 0/#./1 1", "3:3: that character of S is '#'"),
    (QUERIES, "1/2 2/5 6/1 2/1 1/2 1 2", "1/3 1/5 6 7/1 2/2 1/1 1", "5:1: u is 2 and v is 1"),
]


@pytest.mark.parametrize(("text", "valid", "invalid", "fault"), EXAMPLES)
def test_valid_inputs_are_written_back_and_faults_are_placed(text, valid, invalid, fault):
    format = parse_format(text, "format")
    valid = valid.replace("/", "\n") + "\n"
    assert write_input(format, parse_input(format, valid, "a.in")) == valid
    assert faults(format, invalid.replace("/", "\n"))[0].startswith(f"a.in:{fault}")


@given(st.sampled_from(EXAMPLES), st.randoms(use_true_random=False))
def test_blanks_blank_lines_and_pieces_change_nothing(example, rng):
    def blanks(least=0):
        return "".join(rng.choices(" \t", k=rng.randint(least, 2)))

    format, lines = parse_format(example[0], "format"), example[1].split("/")
    text = "".join(
        f"{blanks()}\n" * rng.randint(0, 1) + f"{blanks()}{line.replace(' ', blanks(1))} \r\n"
        for line in lines
    )
    cut = rng.randint(0, len(text))
    clean = parse_input(format, "\n".join(lines), "a.in")
    assert parse_input(format, [text[:cut], text[cut:]], "a.in") == clean


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "1:1: the input is empty"),
        ("Sample 1\n1 2\nSG\n", "1:1: expected an integer for H in 'H W', found 'Sample'"),
        ("1\u30002\nSG\n", "1:2: a full-width space"),
        ("1 ２\nSG\n", "1:3: a full-width digit"),
        ("1 31\nSG\n", "1:3: W is 31, which breaks `1 <= W <= 30`"),
        ("2 1\nSG\n", "1:1: the header says 2 1, but rows of 2 cells follow"),
        ("1 2\nS\nG\n", "1:1: the header says 1 2, but rows of 1 cells follow"),
        ("2 2\nSG\n", "2:1: the header says 2 rows, but there are 1"),
        ("1 2\nSG\n..\n", "3:1: the header says 1 rows, but there are more"),
        ("2 2\n\nSG\n...\n", "4:3: this row has 3 cells"),
        ("1 3\n SxG\n", "2:3: 'x' is not a cell"),
        ("1 2\nS G\n", "2:2: a space is not a cell"),
        ("2 2\nSG\n.S\n", "3:2: a second 'S'; the first is on line 2"),
        ("1 2\nS.\n", "2:1: the grid has no 'G'"),
    ],
)
def test_grid_faults_name_the_place_and_cause(text, fault):
    assert faults(MAZE, text)[0].startswith(f"a.in:{fault}")


def test_a_file_gets_up_to_twenty_faults():
    found = faults(MAZE, "30 2\nSG\n" + "x.\n" * 29)
    assert [fault.split(":")[1] for fault in found] == list(map(str, range(3, 23)))


def test_reading_stops_at_the_first_surplus_line():
    pieces = iter(["5 2\nSG\n", *["..\n"] * 100])
    assert faults(MAZE, pieces)[0].startswith("a.in:7:1:")
    assert len(list(pieces)) == 95


def test_a_grid_table_takes_any_cells_and_a_padded_header():
    format = grid_format({"cells": "a-c\"'\\;?", "wall": "-"}, "[grid]")
    values = parse_input(format, "01 08\na-c\"'\\;?\n", "a.in")
    assert write_input(format, values).startswith("1 8\n")
    assert "'b' is not a cell" in faults(format, "1 1\nb\n")[0]


def test_grids_sizes_caveats_and_extra_rules():
    format = parse_format('T; repeat T: { H W; repeat H: S }; grid(S, W, ".#S", once="S")', "f")
    values = parse_input(format, "2\n2 1\nS\n#\n1 2\n.S\n", "a.in")
    assert find_grids(format, values) == [(("S", "#"), "#", "S", 3), ((".S",), "#", "S", 6)]
    assert describe_size(format, values) == "T=2"
    assert describe_size(MAZE, parse_input(MAZE, "1 2\nSG", "a.in")) == "1x2"
    assert is_plain_grid(MAZE) and not is_plain_grid(format)
    assert holds(parse_rule(format, "H*W == 2", "where"), values)
    assert not holds(parse_rule(format, "H == 1", "where"), values)
    assert parse_format(QUERIES, "f").caveats == [
        "? A query of type 2 never covers a removed vertex; really.",
        "~ Q <= 1",
    ]


@pytest.mark.parametrize(
    "rules",
    [
        'grid(grid1, W, ".#") and grid1[1][1] == "."',
        'grid(grid1, W, ".#"); grid1[1][1] == "."',
        'grid(grid1, W, ".#") and sum(count(grid1, ".")) >= 2',
    ],
)
def test_a_rule_that_only_starts_like_a_grid_is_named_when_broken(rules):
    format = parse_format(f"H W; repeat H: grid1; {rules}", "format")
    with pytest.raises(JudgeError, match="which breaks `grid"):
        parse_input(format, "1 2\n#.\n", "a.in")


def test_an_index_of_zero_is_explained():
    with pytest.raises(InputError, match="an index counts from 1"):
        parse_input(parse_format("N; A[N]; A[0] == 1", "f"), "1\n1\n", "case")
