"""The one way from generated or shrunk values to an input that a program, file or user sees."""

from judge.formats.model import Format, Values
from judge.formats.parsing import InputError, parse_input
from judge.formats.writing import write_input


def valid_text(format: Format, values: Values) -> str | None:
    """The input, if the format's validator accepts it and reads these very values from it.

    It would read others if a string is empty or has stray blanks, or a line looks like a closing
    one.
    """
    text = write_input(format, values)
    try:
        read = parse_input(format, text, "a generated input")
    except InputError:
        return None
    return text if read == values else None
