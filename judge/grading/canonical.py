"""The canonical form of a file under each way of comparing, and the way back from it.

tokens  the tokens, with one space between them
lines   no blanks at the ends of lines, and no blank lines at the end
exact   LF for CRLF, and no final newline
bytes   the file as it is
"""

from collections.abc import Iterator
from typing import BinaryIO

from judge.process.streams import CHUNK, chunks, read_at, size_of

BLANKS = b" \t\n\r\v\f"
BLANKS_TO_SPACES = bytes.maketrans(BLANKS, b" " * len(BLANKS))
_BOM = b"\xef\xbb\xbf"


def _start(file: BinaryIO, skips_bom: bool) -> int:
    return len(_BOM) if skips_bom and read_at(file, 0, len(_BOM)) == _BOM else 0


def canonical(file: BinaryIO, mode: str, skips_bom: bool) -> Iterator[bytes]:
    forms = {"tokens": _tokens, "lines": _lines, "exact": _exact, "bytes": chunks}
    return forms[mode](file, _start(file, skips_bom))


def _tokens(file: BinaryIO, start: int = 0) -> Iterator[bytes]:
    has_begun = owes_space = False
    for chunk in chunks(file, start):
        text = chunk.translate(BLANKS_TO_SPACES).strip()
        if b"  " in text:
            text = b" ".join(text.split())
        if text:
            if has_begun and (owes_space or chunk[:1].isspace()):
                yield b" "
            yield text
            has_begun = True
        owes_space = chunk[-1:].isspace()


def _lines(file: BinaryIO, start: int = 0) -> Iterator[bytes]:
    # White space counts only once text follows it. It may be endless, so it is read again then.
    owed_newlines, blanks_from = 0, start
    for chunk in chunks(file, start):
        text = chunk.strip()
        lead = chunk[: len(chunk) - len(chunk.lstrip())]
        if b"\n" in lead:
            owed_newlines += lead.count(b"\n")
            blanks_from = start + lead.rindex(b"\n") + 1
        if text:
            for done in range(0, owed_newlines, CHUNK):
                yield b"\n" * min(CHUNK, owed_newlines - done)
            text_from = start + len(lead)
            for offset in range(blanks_from, text_from, CHUNK):
                yield read_at(file, offset, min(CHUNK, text_from - offset))
            yield b"\n".join(map(bytes.rstrip, text.split(b"\n")))
            tail = chunk[len(lead) + len(text) :]
            owed_newlines = tail.count(b"\n")
            blanks_from = text_from + len(text) + tail.rfind(b"\n") + 1
        start += len(chunk)


def _exact(file: BinaryIO, start: int = 0) -> Iterator[bytes]:
    held = b""  # A line end, or half of one, that may turn out to be the last.
    for chunk in chunks(file, start):
        text = held + chunk
        kept = len(text) - (2 if text.endswith(b"\r\n") else text.endswith((b"\r", b"\n")))
        held = text[kept:]
        yield text[:kept].replace(b"\r\n", b"\n")
    if held == b"\r":
        yield held


def source_offset(file: BinaryIO, mode: str, skips_bom: bool, offset: int) -> int:
    """Where, in the file itself, the byte at a canonical offset lies.

    The offset is turned into a count of whole tokens or lines, and a column in the next one. Both
    forms agree on those. In "ab cd", offset 4 is one token and one column on. In the file
    "  ab   cd" the second token starts at 7, so the result is 8.
    """
    if mode == "bytes":
        return offset
    separator = b" " if mode == "tokens" else b"\n"
    units = column = 0
    for chunk in canonical(file, mode, skips_bom):
        passed = chunk[:offset]
        units += passed.count(separator)
        last = passed.rfind(separator)
        column = column + len(passed) if last < 0 else len(passed) - last - 1
        offset -= len(passed)
        if len(passed) < len(chunk):
            break
    find = _token_start if mode == "tokens" else _line_start
    return find(file, _start(file, skips_bom), units) + column


def _token_start(file: BinaryIO, start: int, skipped: int) -> int:
    in_token = False
    for chunk in chunks(file, start):
        continued = in_token and not chunk[:1].isspace()
        parts = chunk.split(None, skipped + continued)
        if len(parts) > skipped + continued:
            return start + len(chunk) - len(parts[-1])
        skipped -= len(parts) - continued
        in_token = not chunk[-1:].isspace()
        start += len(chunk)
    return size_of(file)


def _line_start(file: BinaryIO, start: int, skipped: int) -> int:
    for chunk in chunks(file, start):
        count = chunk.count(b"\n")
        if count >= skipped:
            return start + len(chunk) - len(chunk.split(b"\n", skipped)[-1])
        skipped -= count
        start += len(chunk)
    return size_of(file)
