"""Joining many small inputs into one, where an input is a count and then that many tests."""

from collections.abc import Sequence

from judge.formats.input.validator import InputError, parse_input
from judge.formats.model import Format
from judge.formats.summary import leading_count


def packed(format: Format, texts: Sequence[str]) -> str | None:
    """One valid input with the tests of as many of the texts as its bounds allow."""
    if not leading_count(format):
        return None
    while len(texts) > 1:
        counts, _, tests = zip(*(text.partition("\n") for text in texts), strict=True)
        text = f"{sum(map(int, counts))}\n{''.join(tests)}"
        try:
            parse_input(format, text, "the packed input")
        except InputError:
            texts = texts[::2]
        else:
            return text
    return None
