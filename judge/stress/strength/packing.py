"""Joining many small inputs into one, where an input is a count and then that many tests."""

from collections.abc import Sequence

from judge.formats.model import Format, Line, Repeat
from judge.formats.parsing import InputError, parse_input


def packed(format: Format, texts: Sequence[str]) -> str | None:
    """One valid input with the tests of as many of the texts as its bounds allow."""
    if not _is_count_and_tests(format):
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


def _is_count_and_tests(format: Format) -> bool:
    match format.layout:
        case (Line(alternatives=((count,),)), Repeat(times=times)) if times:
            return times.op == "name" and times.value == count.name
    return False
