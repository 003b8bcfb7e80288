"""The validator that a format is: it reads an input, and checks every rule."""

from collections.abc import Iterable

from judge.errors import JudgeError
from judge.formats.evaluator import holds
from judge.formats.input.reader import Misfit, Reader
from judge.formats.input.source import InputLines
from judge.formats.input.writer import write_input
from judge.formats.model import Format, Values
lazy from judge.formats.input.explanation import explain


class InputError(JudgeError):
    def __init__(self, faults: list[str], broken_rules: list[str]) -> None:
        super().__init__(faults[0])
        self.faults = faults  # Each starts with file:line:column.
        self.broken_rules = broken_rules  # Empty if the lines themselves do not fit.


def parse_input(format: Format, text: str | Iterable[str], name: str) -> Values:
    """The values of a valid input. Blank lines, and blanks around values, mean nothing.

    The text may come in pieces, and none is asked for beyond the first line that does not fit.
    """
    reader = Reader(format, InputLines(text))
    misfit = None
    try:
        reader.read()
    except Misfit as stopped:
        misfit = stopped
    values = reader.values()
    is_read = misfit is None and not reader.converter.has_met_bad_word
    broken = [rule.text for rule in format.rules if is_read and not holds(rule, values)]
    if is_read and not broken:
        return values
    raise InputError([f"{name}:{fault}" for fault in explain(reader, values, misfit)], broken)


def valid_text(format: Format, values: Values) -> str | None:
    """The input, if the format's validator accepts it and reads these very values from it.

    Every generated or shrunk input passes this gate before a program, a file or a user sees it. The
    validator would read other values if a string is empty or has stray blanks, or if a line looks
    like a closing one.
    """
    text = write_input(format, values)
    try:
        read = parse_input(format, text, "a generated input")
    except InputError:
        return None
    return text if read == values else None
