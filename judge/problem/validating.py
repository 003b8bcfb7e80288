"""Holding an input to its format. Large inputs that have passed are remembered."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import BinaryIO
lazy from hashlib import sha256

from judge.errors import JudgeError, shown
from judge.formats.input import validator
from judge.formats.input.writer import write_input
from judge.formats.model import Format, Values
from judge.language.cache import note, recall, stamp
from judge.problem.decoding import decoded
from judge.process.streams import anonymous_file, chunks, size_of

MAX_FORMATTED_BYTES = 1 << 26
_WORTH_REMEMBERING_BYTES = 1 << 14


def _as_it_is(text: str) -> str:
    return text


def _without_stray_blanks(text: str) -> str:
    return "".join(" ".join(words) + "\n" for words in map(str.split, text.split("\n")) if words)


# Quick ways to the canonical form. Which of them gives it is remembered for each content.
_SHORT_CUTS: tuple[Callable[[str], str], ...] = (_as_it_is, _without_stray_blanks)


def canonical_input(raw: BinaryIO, name: str, format: Format) -> BinaryIO:
    """Raises InputError, which names each fault's place."""
    size = size_of(raw) if _is_whole_file(raw) else 0
    if not _WORTH_REMEMBERING_BYTES <= size <= MAX_FORMATTED_BYTES:
        return anonymous_file([_parsed_and_written(raw, name, format).encode()])
    key = _key(raw, format)
    known = recall(key)
    if isinstance(known, int):
        return anonymous_file([_SHORT_CUTS[known]("".join(decoded(raw, name))).encode()])
    canonical = _parsed_and_written(raw, name, format)
    raw.seek(0)
    text = "".join(decoded(raw, name))
    for number, short_cut in enumerate(_SHORT_CUTS):
        if short_cut(text) == canonical:
            note(key, number)
            break
    return anonymous_file([canonical.encode()])


def values_of(stdin: BinaryIO, format: Format) -> Values:
    """For an input that has passed already."""
    return validator.parse_input(format, b"".join(chunks(stdin)).decode(), "the input")


def _is_whole_file(raw: BinaryIO) -> bool:
    return isinstance(getattr(raw, "name", None), str | int) and raw.seekable() and not raw.tell()


def _parsed_and_written(raw: BinaryIO, name: str, format: Format) -> str:
    def pieces() -> Iterator[str]:
        total = 0
        for piece in decoded(raw, name):
            total += len(piece)
            if total > MAX_FORMATTED_BYTES:
                raise JudgeError(
                    f"{shown(name)}: an input that has a format may hold at most 64 MiB. "
                    "Make it smaller."
                )
            yield piece

    return write_input(format, validator.parse_input(format, pieces(), shown(name)))


def _key(raw: BinaryIO, format: Format) -> tuple[object, ...]:
    content = sha256()
    for chunk in chunks(raw):
        content.update(chunk)
    return "valid input", content.hexdigest(), format.text, format.allows_leading_zeros, _engine()


@cache
def _engine() -> object:
    """Changes when the judge is upgraded."""
    return stamp(validator.__file__)
