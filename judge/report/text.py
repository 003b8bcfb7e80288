"""Lines of text in which each span has a role, such as "bad" or "faint".

Plain strings are made safe as they enter a line, so nothing from outside can act on a terminal.
Each kind of report decides how a role looks.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, NoReturn

from judge.errors import ODD_SPACES, prints_as_itself

_ODD_SPACE = re.compile(f"[{ODD_SPACES}]")
_VERDICT_ROLES = {"AC": "good", "SKIP": "faint", "TLE": "limit", "MLE": "limit", "OLE": "limit"}


class Span(NamedTuple):
    text: str
    role: str = ""


class Line:
    __slots__ = ("spans",)

    def __init__(self, *parts: str | Span | Line) -> None:
        spans: list[Span] = []
        for part in parts:
            if isinstance(part, Line):
                spans += part.spans
            elif isinstance(part, Span):
                spans.append(Span(visible(part.text), part.role))
            else:
                spans.append(Span(visible(part)))
        self.spans: tuple[Span, ...] = tuple(span for span in spans if span.text)

    def __add__(self, other: str | Line) -> Line:
        return Line(self, other)

    def __radd__(self, other: str) -> Line:
        return Line(other, self)

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __format__(self, _: str) -> NoReturn:
        raise TypeError("a Line would lose its roles in an f-string: join it with +")

    @property
    def plain(self) -> str:
        return "".join(span.text for span in self.spans)

    def part(self, start: int, end: int) -> Line:
        """The characters from `start` up to `end`, with their roles."""
        kept, offset = [], 0
        for text, role in self.spans:
            kept.append(Span(text[max(0, start - offset) : max(0, end - offset)], role))
            offset += len(text)
        return Line(*kept)


Text = str | Line


def paint(text: str, role: str) -> Line:
    return Line(Span(text, role))


def paint_verdict(verdict: str) -> Line:
    return paint(str(verdict), _VERDICT_ROLES.get(verdict, "bad"))


def joined(separator: str, parts: Iterable[Text]) -> Line:
    pieces = [piece for part in parts for piece in (separator, part)]
    return Line(*pieces[1:])


def plain(lines: Iterable[Text]) -> str:
    return "\n".join(Line(line).plain for line in lines)


def visible(text: str) -> str:
    """Every character that prints as nothing, or acts on the terminal, becomes an escape.

    A wide or no-break space stays, as names have them.
    """
    if text.isprintable():
        return text
    return "".join(char if prints_as_itself(char) else ascii(char)[1:-1] for char in text)


def odd_spaces_escaped(data: str) -> str:
    """For an input or an output, where a wide or no-break space may be the whole difference."""
    return data if data.isascii() else _ODD_SPACE.sub(lambda found: ascii(found[0])[1:-1], data)


def split_lines(text: str) -> list[Line]:
    if not text:
        return []
    return [Line(line.expandtabs(4)) for line in text.rstrip("\n").split("\n")]


def data_lines(data: str) -> list[Line]:
    return split_lines(odd_spaces_escaped(data))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def milliseconds(value: float) -> str:
    return f"{value:.0f} ms"


def mebibytes(kibibytes: float) -> str:
    mib = kibibytes / 1024
    return f"{mib:.1f} MiB" if mib < 100 else f"{mib:.0f} MiB"
