"""Finding the first place where two canonical streams differ by more than a tolerance.

Whole blocks are converted and compared at once. Only a block in which something is wrong or in
doubt is gone through token by token, and that alone can reject an output.

With an absolute tolerance of 0.1 and the answer 1.0, the output 1.05 passes with its block. For
1.1, binary floats make the error 0.10000000000000009, which is too near to call. That block is
gone through again, and decimal arithmetic accepts the token.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, compress, zip_longest
from math import isfinite
from operator import ne, sub
lazy from decimal import Decimal, DecimalException, localcontext

lazy from msgspec import DecodeError, json

from judge.grading.canonical import BLANKS, BLANKS_TO_SPACES
from judge.problem.model import Comparison

# Longer runs are split, and compared as text.
_PIECE_BYTES = 4096
_PIECE = rb"\S{1,%d}|\s" % _PIECE_BYTES
_NUMBER = rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
# Made of these alone, a token is a _NUMBER exactly if `float` accepts it.
_NUMBER_BYTES = b"0123456789+-.eE"
_NOT_BLANKS = bytes(range(256)).translate(None, BLANKS)
_BLOCK_BYTES, _WORTH_JSON_BYTES = 1 << 16, 1 << 15
# Rounding to binary moves a number by less than this share of its size.
_ROUNDING = 1e-14


def first_distant_piece(
    answer: Iterable[bytes], output: Iterable[bytes], how: Comparison
) -> tuple[int, int] | None:
    """Its offset in each stream, or None if they agree."""
    ours, theirs = _Reader(answer), _Reader(output)
    while True:
        start = ours.offset, theirs.offset
        count = min(ours.whole_tokens(), theirs.whole_tokens())
        if count:
            expected, got = ours.take(count), theirs.take(count)
            if expected == got or _are_clearly_close(expected, got, how):
                continue
            found = _first_by_pieces([expected], [got], how)
        else:
            found = _first_by_pieces(ours.rest(), theirs.rest(), how)
        if found:
            return start[0] + found[0], start[1] + found[1]
        if not count:
            return None


class _Reader:
    """Hands out a stream in blocks that end after a blank. Two blanks enclose an empty token."""

    def __init__(self, stream: Iterable[bytes]) -> None:
        self._stream = iter(stream)
        self._held = self._spaced = b""
        self.offset = self._count = 0

    def whole_tokens(self) -> int:
        """How many can be taken now. It is 0 at the end of the stream, and inside a huge token."""
        if len(self._held) < _BLOCK_BYTES:
            for chunk in self._stream:
                self._held += chunk
                if len(self._held) >= _BLOCK_BYTES:
                    break
        self._spaced = self._held.translate(BLANKS_TO_SPACES)
        self._count = self._spaced.count(b" ")
        return self._count

    def take(self, count: int) -> bytes:
        size = len(self._spaced.rsplit(b" ", self._count - count + 1)[0]) + 1
        block, self._held = self._held[:size], self._held[size:]
        self.offset += size
        return block

    def rest(self) -> Iterator[bytes]:
        return chain([self._held], self._stream)


def _are_clearly_close(expected: bytes, got: bytes, how: Comparison) -> bool:
    """For two blocks of as many tokens."""
    if expected.translate(None, _NOT_BLANKS) != got.translate(None, _NOT_BLANKS):
        return False
    expected, got = (block[:-1].translate(BLANKS_TO_SPACES) for block in (expected, got))
    targets, values = _numbers_in(expected), _numbers_in(got)
    if not (targets and values):  # There may be words among them, which must be equal.
        ours, theirs = expected.split(b" "), got.split(b" ")
        differs = list(map(ne, ours, theirs, strict=False))
        targets, values = (
            _numbers_in(b" ".join(compress(both, differs))) for both in (ours, theirs)
        )
    if not (targets and values):
        return False
    errors = list(map(abs, map(sub, values, targets, strict=False)))
    absolute = (how.absolute or 0.0) * (1 - _ROUNDING) - 1e-300
    if max(errors) < absolute - _ROUNDING * max(max(targets), -min(targets)):
        return True
    relative = (how.relative or 0.0) * (1 - _ROUNDING) - _ROUNDING
    return all(
        error + 1e-300 < relative * size or error < absolute - _ROUNDING * size
        for error, size in zip(errors, map(abs, targets), strict=True)
    )


def _numbers_in(text: bytes) -> list[float]:
    """Empty unless each token is a finite number of ordinary length."""
    step = _PIECE_BYTES // 2
    starts = range(0, len(text) - step, step)
    if text.translate(None, _NUMBER_BYTES + b" ") or any(
        b" " not in text[at : at + step] for at in starts
    ):
        return []
    numbers = []
    if len(text) > _WORTH_JSON_BYTES:
        # It is several times faster than `float`, but refuses forms such as `.5` and `+1`.
        with suppress(DecodeError):
            numbers = json.decode(b"[%s]" % text.replace(b" ", b","), type=list[float])
    with suppress(ValueError):
        numbers = numbers or list(map(float, text.split(b" ")))
    return numbers if isfinite(sum(numbers)) else []


def _pieces(stream: Iterable[bytes]) -> Iterator[bytes]:
    """Tokens, and single bytes of white space."""
    unfinished = b""
    for chunk in filter(None, stream):
        *finished, unfinished = re.findall(_PIECE, unfinished + chunk)
        yield from finished
    if unfinished:
        yield unfinished


def _first_by_pieces(
    answer: Iterable[bytes], output: Iterable[bytes], how: Comparison
) -> tuple[int, int] | None:
    is_number = re.compile(_NUMBER).fullmatch
    in_answer = in_output = previous_size = 0
    for expected, got in zip_longest(_pieces(answer), _pieces(output), fillvalue=b""):
        if expected != got and not (
            _PIECE_BYTES not in (previous_size, len(expected), len(got))
            and is_number(expected)
            and is_number(got)
            and _is_close(expected, got, how)
        ):
            return in_answer, in_output
        previous_size = len(expected)
        in_answer += previous_size
        in_output += len(got)
    return None


def _is_close(expected: bytes, got: bytes, how: Comparison) -> bool:
    absolute, relative = how.absolute or 0.0, how.relative or 0.0
    target = float(expected)
    slack = max(absolute, relative * abs(target)) - abs(float(got) - target)
    if _ROUNDING * (abs(target) + absolute) + 1e-300 < abs(slack) < 1e300:
        return slack > 0
    # Too near the boundary, or too large, for binary floating point to decide.
    try:
        with localcontext(prec=2 * _PIECE_BYTES):
            exact = Decimal(expected.decode())
            allowed = max(Decimal(repr(absolute)), Decimal(repr(relative)) * abs(exact))
            return abs(Decimal(got.decode()) - exact) <= allowed
    except DecimalException:
        return False
