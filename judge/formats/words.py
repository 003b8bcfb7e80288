"""Turning the words of an input into values, many at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from judge.formats.model import Column
from judge.formats.operations import MAX_DIGITS, foreign_characters

_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_PADDED_INTEGER = re.compile(r"[0-9]+")
_REAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_BATCH = 1 << 17
_SHORT_WORD = 5


class Converter:
    def __init__(self, allows_leading_zeros: bool) -> None:
        self._integer = _PADDED_INTEGER if allows_leading_zeros else _INTEGER
        self._shared: dict[Any, Any] = {}
        self.has_met_bad_word = False

    def one(self, word: str, type: str) -> Any:
        """The value. A word that is not the number it should be stays text."""
        if type not in ("integer", "real"):
            return word
        pattern = self._integer if type == "integer" else _REAL
        if len(word) > MAX_DIGITS or not pattern.fullmatch(word):
            self.has_met_bad_word = True
            return word
        if type == "integer":
            return int(word)
        from judge.formats.reals import read_real

        return read_real(word)

    def extend(self, column: Column, words: str, type: str) -> None:
        """Add the values of words that have one space between them."""
        for batch in _batches(words):
            values = _integers(batch) if type == "integer" else None
            if values is None and type in ("string", "word"):
                values = batch.split(" ")
            elif values is None:
                values = [self.one(word, type) for word in batch.split(" ")]
            if type != "real" and 1000 < len(batch) < len(values) * _SHORT_WORD:
                # An object takes ten times the room of a short word, so equal ones are shared.
                column.extend(map(self._shared.setdefault, values, values))
            else:
                column.extend(values)


def _batches(words: str) -> Iterator[str]:
    start = 0
    while start < len(words):
        end = words.find(" ", start + _BATCH)
        if end < 0:
            end = len(words)
        yield words[start:end]
        start = end + 1


def _integers(words: str) -> Column | None:
    """JSON spells integers as inputs do, but for -0, and its reader is twice as fast as `int`."""
    if foreign_characters(words, "0123456789 -") or ("-" in words and "-0" in words):
        return None
    try:
        values: Column = json.loads(f"[{words.replace(' ', ',')}]")
    except ValueError:
        return None
    return values
