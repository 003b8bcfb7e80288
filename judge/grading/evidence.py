"""Cutting short, telling excerpts out of inputs and outputs of any size."""

import re
from typing import BinaryIO

from judge.errors import with_short_paths
from judge.process.streams import as_text, chunks, read_at, size_of
from judge.results.records import Excerpt

_CONTEXT_BYTES = 90
_SHORT_TOKEN_BYTES = 20
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_LINE_END = {"lines": rb"[^\S\n]*(\n|\Z)", "exact": rb"\r?\n|\Z"}
_STDERR_CHARACTERS = 3000
_SCREEN_LINES, _SCREEN_BYTES = 100, 4000
VERBOSE_BYTES = 1 << 26
_OPENING_LINES, _OPENING_BYTES = 8, 1000


def excerpts(
    answer: BinaryIO, output: BinaryIO, offsets: tuple[int, int], mode: str
) -> tuple[Excerpt, Excerpt]:
    """Moved from the first unequal byte to where a reader would say that the difference is."""
    differences = list(zip((answer, output), offsets, strict=True))
    behind = [_before(file, offset, _CONTEXT_BYTES) for file, offset in differences]
    ahead = [read_at(file, offset, 4096) for file, offset in differences]
    shifts = _shifts_over_blanks(behind, ahead, mode)
    if not any(shifts):
        shifts = [-_bytes_into_character(behind[0], ahead[0])] * 2
    return _excerpt(answer, offsets[0] + shifts[0]), _excerpt(output, offsets[1] + shifts[1])


def _shifts_over_blanks(behind: list[bytes], ahead: list[bytes], mode: str) -> list[int]:
    """How far to move in each file: back to the start of a short token, or on to the next text."""
    to_next_text = [len(text) - len(text.lstrip()) for text in ahead]
    if mode == "tokens":
        shared_start = min(len(re.split(rb"\s", text)[-1]) for text in behind)
        token_goes_on = any(text[:1].strip() for text in ahead)
        if token_goes_on and 0 < shared_start < _SHORT_TOKEN_BYTES:
            return [-shared_start, -shared_start]
        return to_next_text
    if mode not in _LINE_END:
        return [0, 0]
    line_ends = [re.match(_LINE_END[mode], text) for text in ahead]
    if not all(line_ends):
        return [0, 0]
    # Both lines end here, so one file has more lines than the other.
    return to_next_text if mode == "lines" else [found.end() for found in line_ends if found]


def _bytes_into_character(behind: bytes, ahead: bytes) -> int:
    begun = re.search(rb"[\xc0-\xff][\x80-\xbf]{0,2}\Z", behind)
    is_inside = b"\x80" <= ahead < b"\xc0"
    return len(begun[0]) if begun and is_inside else 0


def _before(file: BinaryIO, offset: int, size: int) -> bytes:
    return read_at(file, max(0, offset - size), min(offset, size))


def _excerpt(file: BinaryIO, offset: int) -> Excerpt:
    line, column, remaining = 1, 1, offset
    for chunk in chunks(file):
        passed = chunk[:remaining]
        line += passed.count(b"\n")
        _, newline, last_line = passed.rpartition(b"\n")
        column = (1 if newline else column) + len(last_line.translate(None, _CONTINUATION_BYTES))
        remaining -= len(passed)
        if not remaining:
            break
    before = _before(file, offset, _CONTEXT_BYTES)
    onward = as_text(read_at(file, offset, _CONTEXT_BYTES))
    parts = re.match(r"(\r?\n|[ \t]+|[^ \t\r\n]+|\r|)([^\n]*)", onward)
    assert parts
    return Excerpt(
        line,
        column,
        as_text(before.rpartition(b"\n")[2].lstrip(_CONTINUATION_BYTES)),
        parts[1],
        "" if parts[1].endswith("\n") else parts[2],
    )


def difference_message(expected: Excerpt, got: Excerpt) -> str:
    def described(excerpt: Excerpt, nothing: str) -> str:
        text = excerpt.differing
        if not text:
            return nothing
        if text.endswith("\n"):
            return "the end of the line" if excerpt.column > 1 else "an empty line"
        if not text.strip(" \t"):
            return "a space" if text[0] == " " else "a tab"
        return text if len(text) <= 20 else text[:19] + "…"

    end = "no output" if (got.line, got.column) == (1, 1) else "the end of the output"
    column = f", column {got.column}" if got.column > 1 else ""
    return (
        f"line {got.line}{column}: "
        f"expected {described(expected, 'nothing more')}, got {described(got, end)}"
    )


def opening(file: BinaryIO) -> str:
    """The first few lines, and a mark if there is more."""
    lines = read_at(file, 0, _OPENING_BYTES).splitlines(True)[:_OPENING_LINES]
    kept = b"".join(lines)
    more = f"\n… {size_of(file):,} bytes in all" if len(kept) < size_of(file) else ""
    return as_text(kept).removesuffix("\n") + more


def whole_if_short(file: BinaryIO, *, verbose: bool) -> str:
    """All of a file that a large screen could show, else its opening."""
    if size_of(file) > (VERBOSE_BYTES if verbose else _SCREEN_BYTES):
        return opening(file)
    content = b"".join(chunks(file))
    if content.count(b"\n") > _SCREEN_LINES and not verbose:
        return opening(file)
    return as_text(content).removesuffix("\n")


def telling_part(stderr: str, *, verbose: bool) -> str:
    """Its end; or, of a sanitizer's long report, the cause and the frames in the user's code."""
    stderr = with_short_paths(stderr)
    if verbose:
        return stderr
    if "Sanitizer" in stderr or ": runtime error: " in stderr:
        cause = re.search(r"(?m)^Error: .*(\n.+)?|^.*(runtime error|ERROR): .*", stderr)
        frames = re.findall(
            r"(?m)^ *#\d+ 0x\w+ (in .* (?!/usr/|\.\./|nptl/|stdlib/)\S+:\d+)", stderr
        )
        stderr = "\n".join([cause[0], *frames[:3]]) if cause else stderr
    return stderr[-_STDERR_CHARACTERS:]
