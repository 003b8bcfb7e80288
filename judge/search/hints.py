"""The numbers and words that programs mention, which is where their special cases lie."""

import re
from collections.abc import Iterable

from judge.formats.generate.style import Hints
from judge.language.source import read_source

_MAX_SOURCE_CHARACTERS = 200_000
_MAX_HINTS = 60
_QUOTED = r""""([^"\s\\]{1,20})"|'([^'\s\\]{1,20})'"""
# Such as 675, 2e5, 10**9 and 1 << 30, in any language.
_NUMBER = r"(?<![\w.])([0-9]{1,19})(?:\s*(e|\*\*|<<)\s*([0-9]{1,2}))?(?![0-9.])"
_IN_EVERY_PROGRAM = {0, 1, 2, "__main__"}


def hints_in(paths: Iterable[str]) -> Hints:
    numbers: dict[int, None] = {}
    words: dict[str, None] = {}
    for path in paths:
        source = read_source(path)[:_MAX_SOURCE_CHARACTERS]
        words.update(dict.fromkeys(one or other for one, other in re.findall(_QUOTED, source)))
        numbers.update(dict.fromkeys(_value(*parts) for parts in re.findall(_NUMBER, source)))
    return Hints(
        tuple(number for number in numbers if number not in _IN_EVERY_PROGRAM)[:_MAX_HINTS],
        tuple(word for word in words if word not in _IN_EVERY_PROGRAM)[:_MAX_HINTS],
    )


def _value(digits: str, operator: str, exponent: str) -> int:
    number: int = int(digits)
    if operator == "**":
        number **= int(exponent)
    elif operator:
        number *= (10 if operator == "e" else 2) ** int(exponent)
    return number
