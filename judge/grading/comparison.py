"""Comparing an output with an answer, in time linear in their size and in constant memory.

Each file is streamed in a canonical form, from which all that the mode ignores is gone. The
first difference between the two streams is then traced back to a place in each file.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import BinaryIO

from judge.grading.canonical import canonical, source_offset
from judge.problem.model import Comparison
from judge.process.streams import chunks

# Longer runs are split, and compared as text.
_PIECE_BYTES = 4096
_PIECE = rb"\S{1,%d}|\s" % _PIECE_BYTES
_NUMBER = rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"


def first_difference(answer: BinaryIO, output: BinaryIO, how: Comparison) -> tuple[int, int] | None:
    """Its byte offset in the answer and in the output, or None if they agree."""
    if _first_unequal_byte(chunks(answer), chunks(output)) is None:
        return None
    streams: list[Iterable[bytes]] = [
        canonical(file, how.mode, how.skips_bom) for file in (answer, output)
    ]
    if how.ignore_case:
        streams = [map(bytes.lower, stream) for stream in streams]
    if how.absolute is None and how.relative is None:
        offset = _first_unequal_byte(*streams)
        offsets = None if offset is None else (offset, offset)
    else:
        offsets = _first_distant_piece(streams[0], streams[1], how)
    return offsets and (
        source_offset(answer, how.mode, how.skips_bom, offsets[0]),
        source_offset(output, how.mode, how.skips_bom, offsets[1]),
    )


def _first_unequal_byte(left: Iterable[bytes], right: Iterable[bytes]) -> int | None:
    left, right = filter(None, left), filter(None, right)
    ours = theirs = b""
    offset = 0
    while True:
        ours, theirs = ours or next(left, b""), theirs or next(right, b"")
        shared = min(len(ours), len(theirs))
        if not shared:
            return offset if ours or theirs else None
        if ours[:shared] != theirs[:shared]:
            unequal_bits = int.from_bytes(ours[:shared]) ^ int.from_bytes(theirs[:shared])
            return offset + shared - (unequal_bits.bit_length() + 7) // 8
        ours, theirs, offset = ours[shared:], theirs[shared:], offset + shared


def _pieces(stream: Iterable[bytes]) -> Iterator[bytes]:
    """Tokens, and single bytes of white space."""
    unfinished = b""
    for chunk in filter(None, stream):
        *finished, unfinished = re.findall(_PIECE, unfinished + chunk)
        yield from finished
    if unfinished:
        yield unfinished


def _first_distant_piece(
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
        in_answer += (previous_size := len(expected))
        in_output += len(got)
    return None


def _is_close(expected: bytes, got: bytes, how: Comparison) -> bool:
    absolute, relative = how.absolute or 0.0, how.relative or 0.0
    target = float(expected)
    slack = max(absolute, relative * abs(target)) - abs(float(got) - target)
    if 1e-14 * (abs(target) + absolute) + 1e-300 < abs(slack) < 1e300:
        return slack > 0
    # Too near the boundary, or too large, for binary floating point to decide.
    from decimal import Decimal, DecimalException, localcontext

    try:
        with localcontext(prec=2 * _PIECE_BYTES):
            exact = Decimal(expected.decode())
            allowed = max(Decimal(repr(absolute)), Decimal(repr(relative)) * abs(exact))
            return abs(Decimal(got.decode()) - exact) <= allowed
    except DecimalException:
        return False
