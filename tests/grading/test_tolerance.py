"""Comparing whole blocks of numbers gives what comparing them one by one does."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from judge.grading import tolerance
from judge.problem.model import Comparison

TOKENS = [
    b"",
    b"0",
    b"1",
    b"1.1",
    b"1.10001",
    b"1.05",
    b".95",
    b"-1",
    b"1e999",
    b"2e999",
    b"1e-999",
]
TOKENS += [
    b"100",
    b"109",
    b"1_0",
    b"10",
    b"nan",
    b"inf",
    b"x",
    b"e",
    b"1" * 4096,
    b"1" * 4095 + b"2",
]
TOKEN, BLANK = st.sampled_from(TOKENS), st.sampled_from([b" ", b" ", b" ", b"\n"])
CLOSE = st.sampled_from([(b"1 ", b"1.05 "), (b"x\n", b"x\n"), (b"100 ", b"100.01 ")])
ANY = st.builds(lambda a, b, c, d: (a + c, b + d), TOKEN, TOKEN, BLANK, BLANK)
BOUND = st.sampled_from([None, 0.0, 0.1])


@settings(max_examples=400)
@given(st.lists(CLOSE), ANY, st.lists(CLOSE | ANY, max_size=3), BOUND, BOUND, st.integers(1, 40))
def test_blocks_agree_with_single_tokens(start, middle, end, absolute, relative, block_bytes):
    answer, output = zip(*start, middle, *end, strict=True)
    how = Comparison("lines", absolute, relative)
    with patch.multiple(tolerance, _BLOCK_BYTES=block_bytes, _WORTH_JSON_BYTES=block_bytes // 4):
        found = tolerance.first_distant_piece(answer, output, how)
    assert found == tolerance._first_by_pieces(answer, output, how)
