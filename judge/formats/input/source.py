"""The lines of an input, taken only as they are needed, without blank lines and stray blanks."""

import re
from collections.abc import Iterable, Iterator

_BLOCK = 1 << 16
_BLANKS = " \t\r"


class InputLines:
    def __init__(self, text: str | Iterable[str]) -> None:
        self._blocks = _blocks([text] if isinstance(text, str) else text)
        self._seen: list[str] = []  # As they were typed, for placing a fault.
        self._lines: list[str] = []
        self._next = 0
        self.taken = 0

    def peek(self) -> str | None:
        while self._next == len(self._lines):
            block = next(self._blocks, None)
            if block is None:
                return None
            self._seen.append(block)
            self._lines, self._next = _tidy_lines(block), 0
        return self._lines[self._next]

    def take(self) -> str | None:
        if self._next == len(self._lines) and self.peek() is None:
            return None
        self._next += 1
        self.taken += 1
        return self._lines[self._next - 1]

    def peek_some(self, most: int) -> list[str]:
        self.peek()
        return self._lines[self._next : self._next + most]

    def skip(self, count: int) -> None:
        """Pass over lines that `peek_some` gave."""
        self._next += count
        self.taken += count

    def as_typed(self, wanted: set[int]) -> dict[int, tuple[int, str]]:
        """For lines counted from 0 as they were taken: their numbers in the file, and text."""
        found: dict[int, tuple[int, str]] = {}
        number = taken = 0
        for block in self._seen:
            for line in block.removesuffix("\n").split("\n"):
                number += 1
                if line.strip(_BLANKS):
                    if taken in wanted:
                        found[taken] = number, line
                    taken += 1
            if len(found) == len(wanted):
                break
        return found


def _blocks(pieces: Iterable[str]) -> Iterator[str]:
    """The text again, in blocks of whole lines."""
    unfinished: list[str] = []
    for piece in pieces:
        for start in range(0, len(piece), _BLOCK):
            lines, newline, rest = piece[start : start + _BLOCK].rpartition("\n")
            if newline:
                block, unfinished = "".join([*unfinished, lines, newline]), []
                yield block
            unfinished.append(rest)
    yield "".join(unfinished)


def _tidy_lines(block: str) -> list[str]:
    if "\t" in block or "\r" in block:
        block = block.replace("\t", " ").replace("\r", " ")
    if " " in block:
        while "  " in block:
            block = block.replace("  ", " ")
        block = block.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
    return list(filter(None, block.split("\n")))


def word_start(line: str, word: int) -> int:
    """Where a word of a line as typed starts, both counted from 0. Past the last, its end."""
    for place, found in enumerate(re.finditer(f"[^{_BLANKS}]+", line)):
        if place == word:
            return found.start()
    return len(line.rstrip(_BLANKS))
