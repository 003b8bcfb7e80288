"""Comparing an output with an answer, in time linear in their size and in constant memory.

Each file is streamed in a canonical form, from which all that the mode ignores is gone. The
first difference between the two streams is then traced back to a place in each file.

    file     content     as tokens   first unequal byte   in the file
    answer   "1 2\\n"     "1 2"       2                    2
    output   " 1   3"    "1 3"       2                    5
"""

from collections.abc import Iterable
from typing import BinaryIO

from judge.grading.canonical import canonical, source_offset
from judge.problem.model import Comparison
from judge.process.streams import chunks
lazy from judge.grading.tolerance import first_distant_piece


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
        offsets = first_distant_piece(streams[0], streams[1], how)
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
