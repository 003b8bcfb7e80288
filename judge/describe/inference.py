"""A format from a problem's cases alone. Every rule in it is a guess."""

from collections.abc import Sequence
from itertools import islice

from judge.describe.layout.from_cases.naming import name_shapes
from judge.describe.layout.from_cases.shape_search import simplest_shapes
from judge.describe.layout.seen_words import NamedInput, words_of
from judge.describe.rules.from_cases.guesses import guessed_rules
from judge.errors import JudgeError
from judge.formats.printer import format_text
from judge.formats.syntax import WrittenFormat, WrittenRule

_MAX_CASES_SEARCHED = 12
_MAX_CHARACTERS_SEARCHED = 30_000
_MAX_READINGS = 5


def infer_format(cases: Sequence[NamedInput]) -> str:
    """The text of a format that every case fits. It takes time in step with their total size."""
    if not any(text.strip() for _, text in cases):
        raise JudgeError("There is no case to infer a format from. Add one, or give a statement.")
    cases = sorted(cases, key=lambda case: len(case[1]))
    searched: list[list[list[str]]] = []
    room = _MAX_CHARACTERS_SEARCHED
    for _, text in cases[:_MAX_CASES_SEARCHED]:
        room -= len(text)
        if room >= 0 or not searched:
            searched.append([line.split() for line in text.split("\n") if line.strip()])
    for shapes in islice(simplest_shapes(searched), _MAX_READINGS):
        named = name_shapes(shapes)
        try:
            words = words_of(named.lines, set(named.names) - named.counted, cases)
        except JudgeError:
            continue
        guesses = (WrittenRule(rule, is_guess=True) for rule in guessed_rules(named, words, cases))
        return format_text(WrittenFormat(named.lines, tuple(guesses)))
    raise JudgeError(
        "The cases share no shape that a format could be inferred from. "
        "Give the statement to `judge describe`, or write the format by hand."
    )
