"""The words that the values of a format have in some cases."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from judge.describe.spelling import any_word
from judge.errors import JudgeError
from judge.formats.input.validator import parse_input
from judge.formats.parser import parse_format

Case = tuple[str, str]  # a name for messages, and an input
INTEGER = re.compile(r"0|-?[1-9][0-9]*")
DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_FEW_CHARACTERS = 5


def words_of(lines: list[str], free: set[str], cases: Sequence[Case]) -> dict[str, list[str]]:
    """The different words that each name has in the cases. Those of `free` may be any text."""
    format = parse_format("\n".join([*lines, *map(any_word, free)]), "the format")
    words: dict[str, dict[object, None]] = {name: {} for name in format.variables}
    for case, text in cases:
        columns = parse_input(format, text, case).columns
        for name in words:
            words[name].update(dict.fromkeys(columns[name]))
            if name in free and any(" " in word for word in columns[name] if word):
                raise JudgeError(f"{case} has several words where {name} should be.")
    return {name: [str(word) for word in words[name] if word is not None] for name in words}


def likely_alphabet(words: Iterable[str]) -> str:
    """The characters seen, and all letters or digits if many of their kind were."""
    seen = sorted(c for c in set("".join(words)) if c.isprintable())
    for family in (ascii_lowercase, ascii_uppercase, digits):
        if sum(character in family for character in seen) > _FEW_CHARACTERS + (family != digits):
            seen += family
    return "".join(dict.fromkeys(seen)) or ascii_lowercase
