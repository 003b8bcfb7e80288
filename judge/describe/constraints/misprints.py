"""Constraints that were typed or copied without LaTeX, and so may not say what they seem to."""

import re

from judge.describe.drawn.formulas import Unreadable
from judge.describe.drawn.variables import Variables
from judge.describe.page.notation import plain, with_braced_scripts

# No other power is a usual bound, and none of these numbers is.
_FLAT_POWER = re.compile(
    r"(?<![\d.,^{])(?:(10)([2-9]|1[0-8]|10{2,6})|(2)(20|3[0-2]|6[0-4]))(?![\d^]|[.,]\d{3})"
)
_THOUSANDS_DOTS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:\.000)+(?!\d)")


def likely_meant(sentence: str, variables: Variables) -> str:
    """A copy makes 105 of 10^5, and much of the world writes 200000 as 200.000."""
    sentence = _FLAT_POWER.sub(
        lambda flat: "{}^{{{}}}".format(*filter(None, flat.groups())), sentence
    )
    if all(variable.looks_integer or variable.is_text for variable in variables):
        sentence = _THOUSANDS_DOTS.sub(lambda number: number[0].replace(".", ""), sentence)
    return sentence


def without_code_marks(sentence: str, variables: Variables) -> str:
    """Markdown puts symbols and amounts in backquotes, as well as the words that an input holds."""
    words = {word for variable in variables if variable.is_text for word in variable.seen}
    characters = set("".join(words))
    letters = {variable.letters for variable in variables}

    def unmarked(span: re.Match[str]) -> str:
        code = span[1]
        is_subject = span.start() == 0 and code in letters
        if not is_subject and (code in words or code in characters):
            return span[0]
        spelt = with_braced_scripts(plain(code))
        try:
            formula = variables.parse(spelt)
        except Unreadable:
            return span[0]
        names = {node.text for node in formula.walk() if node.kind == "name"}
        return spelt if names <= letters | ({"i", "j"} if names & letters else set()) else span[0]

    return re.sub(r"`([^`]+)`", unmarked, sentence)
