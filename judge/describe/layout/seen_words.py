"""The words that the values of a format have in some cases."""

import re
from collections.abc import Iterable, Sequence

from judge.errors import JudgeError
from judge.formats import syntax
from judge.formats.input.validator import parse_input
from judge.formats.model import Expr, Layout
from judge.formats.syntax import WrittenFormat, WrittenRule
from judge.formats.type_checker import check_format

NamedInput = tuple[str, str]  # a name for messages, and an input
INTEGER = re.compile(r"0|-?[1-9][0-9]*")
DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def words_of(
    lines: Layout, free: set[str], cases: Sequence[NamedInput], rules: Iterable[Expr] = ()
) -> dict[str, list[str]]:
    """The different words that each name has in the cases. Those of `free` may be any text."""
    written = WrittenFormat(lines, (*map(WrittenRule, rules), *map(any_text, free)))
    format = check_format(written, "the format")
    words: dict[str, dict[object, None]] = {name: {} for name in format.variables}
    for case, text in cases:
        columns = parse_input(format, text, case).columns
        for name in words:
            words[name].update(dict.fromkeys(columns[name]))
            if name in free and any(" " in word for word in columns[name] if word):
                raise JudgeError(f"{case} has several words where {name} should be.")
    return {name: [str(word) for word in words[name] if word is not None] for name in words}


def any_text(name: str) -> WrittenRule:
    """A rule that only makes a value text."""
    return WrittenRule(syntax.call("string", syntax.name(name)), is_guess=True)


def most_decimals(words: Iterable[str]) -> int:
    return max(len(word.partition(".")[2]) for word in words)
