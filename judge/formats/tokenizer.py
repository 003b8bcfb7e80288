"""Cutting the text of a format into tokens."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from judge.errors import JudgeError

_MAX_DEPTH = 24

_TOKEN = re.compile(
    r"""[^\S\n]*(?:
      (?P<number>[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)
    | (?P<name>[^\W\d]\w*)
    | (?P<quoted>"[^"\n]*"|'[^'\n]*')
    | (?P<unchecked>\?[^\n]*)
    | (?P<symbol><=|>=|==|!=|//|\*\*|[-+*/%^<>=()\[\]{},:;|~\n])
    | (?P<stray>\S))""",
    re.VERBOSE,
)
_INSTEAD = {
    "≤": "Write <= instead.",
    "≦": "Write <= instead.",
    "≥": "Write >= instead.",
    "≠": "Write != instead.",
    "\N{MULTIPLICATION SIGN}": "Write * instead.",
    "\N{MINUS SIGN}": "Write - instead.",
    "&": "Write 'and' instead.",
    "#": "A format has no comments. Start the line with ? for a rule that is not checked.",
    ".": "Write A[N] for N values on a line, and 'repeat N: x' for N lines.",
    '"': "Close the quotes on the same line.",
    "'": "Close the quotes on the same line.",
}


class Mistake(Exception):
    """A mistake in a format: its cause and its fix."""

    def placed(self, where: str, text: str, place: int) -> JudgeError:
        """For the user. `place` is a line of the text, from 1, or 0 if there is no text."""
        if not place:
            return JudgeError(f"{where}: {self}")
        line = text.split("\n")[place - 1].strip()
        excerpt = line if len(line) <= 70 else line[:69] + "…"
        quoted = f" ({excerpt!r})" if line else ""
        return JudgeError(f"{where}, line {place}{quoted}: {self}")


class Token(NamedTuple):
    kind: str  # A group of _TOKEN, or "end".
    text: str
    start: int


class Tokens:
    """A cursor over the tokens of a text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.all = []
        for line in re.finditer(r"[^\n]*\n", text + "\n"):
            end = line.start() + len(line[0].rstrip())
            for found in _TOKEN.finditer(text, line.start(), end):
                kind = found.lastgroup or ""
                self.all.append(Token(kind, found[kind], found.start(kind)))
            self.all.append(Token("symbol", "\n", end))
        self.all.append(Token("end", "", len(text.rstrip())))
        self.place = 0
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.all[self.place]

    def take(self) -> Token:
        token = self.next
        self.place += token.kind != "end"
        return token

    def skip(self, *texts: str) -> bool:
        """Pass over these tokens, if they come next."""
        coming = self.all[self.place : self.place + len(texts)]
        if tuple(token.text for token in coming) != texts:
            return False
        self.place += len(texts)
        return True

    def expect(self, text: str, fix: str) -> None:
        if not self.skip(text):
            raise self.unexpected(f"'{text}'", fix)

    def unexpected(self, wanted: str, fix: str) -> Mistake:
        token = self.next
        if token.kind == "stray":
            fix = _INSTEAD.get(token.text, "Use plain ASCII, or put it in straight quotes.")
        elif token.text == "**":
            fix = "Write ^ for a power."
        elif token.text == "|":
            fix = "Write abs(x) or len(S) instead of bars, and 'or' between two conditions."
        elif token.text == "=":
            fix = "Write == to compare."
        elif token.kind == "name" and self.all[self.place - 1].kind == "number":
            fix = "Write * for a product, as in 2*N."
        found = repr(token.text[:30]) if token.text.strip() else "the end of the line"
        return Mistake(f"expected {wanted}, found {found}. {fix}")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise Mistake(f"this is nested more than {_MAX_DEPTH} deep. Write it more simply.")
        yield
        self.depth -= 1

    def text_since(self, place: int) -> str:
        return self.text[self.all[place].start : self.next.start].strip()

    def line_number(self) -> int:
        """That of the next token, from 1."""
        return self.text.count("\n", 0, self.next.start) + 1

    def indent(self) -> int:
        """That of the line which the next token is on."""
        before = self.text[self.text.rfind("\n", 0, self.next.start) + 1 : self.next.start]
        before = before.expandtabs(4)
        return len(before) - len(before.lstrip())
