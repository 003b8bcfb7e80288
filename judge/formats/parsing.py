"""Reading an input against its format."""

from collections.abc import Iterable

from judge.errors import JudgeError
from judge.formats.counting import Misfit
from judge.formats.evaluation import holds
from judge.formats.model import Format, Values
from judge.formats.reading import Reader
from judge.formats.source import Source


class InputError(JudgeError):
    def __init__(self, faults: list[str], broken_rules: list[str]) -> None:
        super().__init__(faults[0])
        self.faults = faults  # Each starts with file:line:column.
        self.broken_rules = broken_rules  # Empty if the lines themselves do not fit.


def parse_input(format: Format, text: str | Iterable[str], name: str) -> Values:
    """The values of a valid input. Blank lines, and blanks around values, mean nothing.

    The text may come in pieces, and none is asked for beyond the first line that does not fit.
    """
    reader = Reader(format, Source(text))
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
    from judge.formats.misfits import explain

    raise InputError([f"{name}:{fault}" for fault in explain(reader, values, misfit)], broken)
