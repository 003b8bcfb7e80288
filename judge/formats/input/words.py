"""Cutting many lines into words at once, and turning the words into values."""

import json
import re
from collections.abc import Iterator
from itertools import compress
from typing import Any

from judge.formats.model import Column, Item, LayoutLine, ValueType
from judge.formats.operations import MAX_DIGITS, foreign_characters
lazy from judge.formats.input.reals import read_real

_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_PADDED_INTEGER = re.compile(r"[0-9]+")
_REAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_BATCH = 1 << 17
_SHORT_WORD = 5
Words = dict[str, list[str]]


class Converter:
    def __init__(self, allows_leading_zeros: bool) -> None:
        self._integer = _PADDED_INTEGER if allows_leading_zeros else _INTEGER
        self._shared: dict[Any, Any] = {}
        self.has_met_bad_word = False

    def one(self, word: str, type: ValueType) -> Any:
        """The value. A word that is not the number it should be stays text."""
        if type not in ("integer", "real"):
            return word
        pattern = self._integer if type == "integer" else _REAL
        if len(word) > MAX_DIGITS or not pattern.fullmatch(word):
            self.has_met_bad_word = True
            return word
        if type == "integer":
            return int(word)
        return read_real(word)

    def extend(self, column: Column, words: str, type: ValueType) -> None:
        """Add the values of words that have one space between them."""
        for batch in _batches(words):
            values = _integers(batch) if type == "integer" else None
            if values is None and type in ("string", "word"):
                values = batch.split(" ")
            elif values is None:
                values = [self.one(word, type) for word in batch.split(" ")]
            if type != "real" and 1000 < len(batch) < len(values) * _SHORT_WORD:
                # An object takes ten times the room of a short word, so equal ones are shared.
                column.extend(map(self._shared.setdefault, values, values, strict=True))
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


def is_tabular(line: LayoutLine) -> bool:
    """It has no array, and no fixed word but those that tell its alternatives apart."""
    allowed = line.word_place if line.is_choice else None
    return not any(
        item.length or (item.word and place != allowed)
        for items in line.alternatives
        for place, item in enumerate(items)
    )


def plain_words(items: tuple[Item, ...], lines: list[str]) -> Words | None:
    """The words of each name. None if some line does not fit."""
    words, stride = " \n ".join(lines).split(" "), len(items) + 1
    line_ends = words[stride - 1 :: stride]
    if len(words) + 1 != stride * len(lines) or line_ends.count("\n") < len(line_ends):
        return None
    return {item.name: words[place::stride] for place, item in enumerate(items)}


def chosen_words(line: LayoutLine, lines: list[str]) -> tuple[list[int], Words] | None:
    """Which alternative each line takes, and the words of each name."""
    place = line.word_place
    number_of = {items[place].word: number for number, items in enumerate(line.alternatives)}
    try:
        taken = [number_of[text.split(" ", place + 1)[place]] for text in lines]
    except LookupError:
        return None
    by_alternative = []
    for number, items in enumerate(line.alternatives):
        own = list(compress(lines, map(number.__eq__, taken)))
        words = plain_words(items, own) if own else {}
        if words is None:
            return None
        by_alternative.append(words)
    names = {name for words in by_alternative for name in words if name}
    return taken, {name: _in_order(name, by_alternative, taken) for name in names}


def _in_order(name: str, by_alternative: list[Words], taken: list[int]) -> list[str]:
    having = {number: one[name] for number, one in enumerate(by_alternative) if name in one}
    if len(having) == 1:
        return having.popitem()[1]
    rest = {number: iter(words) for number, words in having.items()}
    return [next(rest[number]) for number in taken if number in rest]
