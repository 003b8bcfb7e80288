"""Cutting short, telling excerpts out of inputs and outputs of any size."""

import re
from itertools import islice
from typing import BinaryIO

from judge.errors import with_short_paths
from judge.problem.grid import GridFormat
from judge.process.streams import as_text, chunks, read_at, size_of
from judge.results.records import Excerpt, Picture

_CONTEXT_BYTES = 90
_WINDOW_HEIGHT, _WINDOW_WIDTH = 40, 76
_MAX_TITLE_LINES = 3
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_LINE_END = {"lines": rb"[^\S\n]*(\n|\Z)", "exact": rb"\r?\n|\Z"}
_STDERR_CHARACTERS, _VERBOSE_STDERR_CHARACTERS = 3000, 40_000
_OPENING_LINES, _OPENING_BYTES = 8, 1000


def excerpts(
    answer: BinaryIO, output: BinaryIO, offsets: tuple[int, int], mode: str
) -> tuple[Excerpt, Excerpt]:
    """Moved from the first unequal byte to where a reader would say that the difference is."""
    files = list(zip((answer, output), offsets, strict=True))
    behind = [read_at(file, max(0, at - 60), min(at, 60)) for file, at in files]
    ahead = [read_at(file, at, 4096) for file, at in files]
    shared = min(len(re.split(rb"\s", text)[-1]) for text in behind)
    line_ends = [re.match(_LINE_END.get(mode, rb"(?!)"), text) for text in ahead]
    if mode == "tokens" and 0 < shared < 20 and any(text[:1].strip() for text in ahead):
        shifts = [-shared, -shared]  # To the start of the token.
    elif mode == "tokens" or (mode == "lines" and all(line_ends)):
        shifts = [len(text) - len(text.lstrip()) for text in ahead]
    elif all(line_ends):  # One file has ended, and the other has more lines.
        shifts = [found.end() for found in line_ends if found]
    else:
        shifts = [0, 0]
    partial = re.search(rb"[\xc0-\xff][\x80-\xbf]{0,2}\Z", behind[0])
    if partial and not any(shifts) and b"\x80" <= ahead[0] < b"\xc0":
        shifts = [-len(partial[0])] * 2  # To the start of the character.
    return _excerpt(answer, offsets[0] + shifts[0]), _excerpt(output, offsets[1] + shifts[1])


def _excerpt(file: BinaryIO, offset: int) -> Excerpt:
    line, column, remaining = 1, 1, offset
    for chunk in chunks(file):
        passed = chunk[:remaining]
        line += passed.count(b"\n")
        _, newline, last_line = passed.rpartition(b"\n")
        column = (1 if newline else column) + len(last_line.translate(None, _CONTINUATION_BYTES))
        if not (remaining := remaining - len(passed)):
            break
    before = read_at(file, max(0, offset - _CONTEXT_BYTES), min(offset, _CONTEXT_BYTES))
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


def telling_part(stderr: str, *, verbose: bool) -> str:
    """Its end; or, of a sanitizer's long report, the cause and the frames in the user's code."""
    stderr = with_short_paths(stderr)
    if verbose:
        return stderr[-_VERBOSE_STDERR_CHARACTERS:]
    if "Sanitizer" in stderr or ": runtime error: " in stderr:
        cause = re.search(r"(?m)^Error: .*(\n.+)?|^.*(runtime error|ERROR): .*", stderr)
        frames = re.findall(
            r"(?m)^ *#\d+ 0x\w+ (in .* (?!/usr/|\.\./|nptl/|stdlib/)\S+:\d+)", stderr
        )
        stderr = "\n".join([cause[0], *frames[:3]]) if cause else stderr
    return stderr[-_STDERR_CHARACTERS:]


def picture(
    declared: GridFormat,
    stdin: BinaryIO,
    answer: BinaryIO,
    output: BinaryIO,
    difference: Excerpt | None,
) -> Picture:
    """A window around the difference if the answer is a grid, else around a special cell."""
    _, *rows = b"".join(chunks(stdin)).decode().splitlines()
    height, width = len(rows), len(rows[0])
    expected = _leading_lines(answer, height, width) if difference else []
    title = grid_start(expected, height, width)
    if title is not None and difference:
        centre = (min(difference.line - 1 - title, height), difference.column - 1)
        shaped = [expected[title:], _leading_lines(output, height, width)[title:]]
    else:
        marked = ((y, row.find(cell)) for cell in declared.once for y, row in enumerate(rows))
        centre = next((place for place in marked if place[1] >= 0), (0, 0))
        shaped = [[], []]
    top = max(0, min(centre[0] - _WINDOW_HEIGHT // 2, height - _WINDOW_HEIGHT))
    left = max(0, min(centre[1] - _WINDOW_WIDTH // 2, width - _WINDOW_WIDTH))
    cut = [
        tuple(row[left : left + _WINDOW_WIDTH] for row in grid[:height][top : top + _WINDOW_HEIGHT])
        for grid in (rows, *shaped)
    ]
    return Picture(height, width, top, left, cut[0], declared.wall, declared.once, cut[1], cut[2])


def grid_start(lines: list[str], height: int, width: int) -> int | None:
    """How many lines precede a block of the grid's shape in an answer, if it has one."""
    for title in range(_MAX_TITLE_LINES, -1, -1):
        block = lines[title : title + height]
        is_shaped = len(block) == height and all(len(line) == width for line in block)
        # A lone line that happens to be as long as the grid is wide is more likely a number.
        if is_shaped and (len(lines) > 1 or width > 9):
            return title
    return None


def _leading_lines(file: BinaryIO, height: int, width: int) -> list[str]:
    data = read_at(file, 0, (height + _MAX_TITLE_LINES) * (4 * width + 80))
    return [as_text(line).rstrip() for line in islice(data.splitlines(), height + _MAX_TITLE_LINES)]
