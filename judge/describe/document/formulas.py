"""Parsing a formula that is in the plain spelling of `notation`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from judge.formats.operations import Arithmetic

# "bars" is |x|. A "position" is the `i` or `j` of a format, and "row" the number of a drawn row.
_Atom = Literal["number", "word", "name", "dots", "position", "row"]
_Compound = Literal["list", "tuple", "set", "bars", "sum", "call", "chain", "negative"]
FormulaKind = Literal[_Atom, _Compound, Arithmetic]

ORDER_SIGNS = ("≤", "<", "≥", ">")
RELATIONS = (*ORDER_SIGNS, "=", "≠", "∈", "∉", "≡")
_FUNCTIONS = ("min", "max", "gcd")
_TOKEN = re.compile(r"`[^`]*`|\d+(?:\.\d+)?|[A-Za-z]+'*|\S")
_MAX_TOKENS = 300
_MAX_DEPTH = 20


class Unreadable(Exception):
    """This part of a statement is beyond the reader."""


@dataclass(frozen=True)
class Formula:
    """Mathematics as a statement writes it.

    The parts of a name are its indices, and those of a sum are its two limits and its term. The
    text of a chain holds its relations: `1≤A_i<N` is a chain with the text "≤<" and three parts.
    """

    kind: FormulaKind
    text: str = ""
    parts: tuple[Formula, ...] = ()

    def walk(self) -> Iterator[Formula]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def items(self) -> tuple[Formula, ...]:
        return self.parts if self.kind == "list" else (self,)


DOTS = Formula("dots")
NOTHING = Formula("list")


def numeral(value: int) -> Formula:
    return Formula("number", str(value))


def parse_formula(text: str, names: Collection[str]) -> Formula:
    """`names` tells a word such as `sx` from a product such as `HW`."""
    parser = _Parser(text, names)
    node = parser.chain()
    if parser.tokens:
        raise Unreadable(text)
    return node


def _tokens(text: str, names: Collection[str]) -> Iterator[str]:
    for token in _TOKEN.findall(text):
        letters = re.findall("[A-Za-z]'*", token)
        if not token[0].isalpha() or token in names or token in (*_FUNCTIONS, "mod"):
            yield token
        elif len(letters) == 1 or (letters and all(c in names or c in "ij" for c in letters)):
            yield from letters
        else:
            raise Unreadable(token)


class _Parser:
    def __init__(self, text: str, names: Collection[str]) -> None:
        self.tokens = list(_tokens(text, names))[::-1]
        self.depth = 0
        self.in_bars = False
        if len(self.tokens) > _MAX_TOKENS:
            raise Unreadable(text)

    def chain(self) -> Formula:
        parts = [self.listing()]
        relations = ""
        while self._next() in RELATIONS:
            relations += self.tokens.pop()
            parts.append(self.listing())
        return Formula("chain", relations, tuple(parts)) if relations else parts[0]

    def listing(self) -> Formula:
        items = [self._addition()]
        while self._take(",") or self._next() == "…" or (items[-1] == DOTS and self._at_factor()):
            items.append(self._addition())
        return items[0] if len(items) == 1 else Formula("list", parts=tuple(items))

    def _addition(self) -> Formula:
        node = Formula("negative", parts=(self._product(),)) if self._take("-") else self._product()
        while sign := self._operator("+", "-"):
            node = Formula(sign, parts=(node, self._product()))
        return node

    def _product(self) -> Formula:
        node = self._power()
        while node != DOTS:
            if sign := self._operator("*", "/"):
                node = Formula(sign, parts=(node, self._power()))
            elif self._take("mod") or self._take("%"):
                node = Formula("%", parts=(node, self._power()))
            elif self._at_factor() and not self._next()[0].isdigit():
                node = Formula("*", parts=(node, self._power()))
            else:
                break
        return node

    def _at_factor(self) -> bool:
        token = self._next()
        return token[:1].isalnum() or token in ("(", "∑") or (token == "|" and not self.in_bars)

    def _power(self) -> Formula:
        node = self._atom()
        return Formula("^", parts=(node, self._script())) if self._take("^") else node

    def _atom(self) -> Formula:
        self.depth += 1
        if not self.tokens or self.depth > _MAX_DEPTH:
            raise Unreadable
        node = self._atom_from(self.tokens.pop())
        self.depth -= 1
        return node

    def _atom_from(self, token: str) -> Formula:
        if token[0] in "0123456789":
            return Formula("number", token)
        if token[0] == "`" and len(token) > 2:
            return Formula("word", token[1:-1])
        if token == "…":
            return DOTS
        if token in _FUNCTIONS:
            inner = self._atom()
            return Formula(
                "call", token, inner.parts if inner.kind in ("tuple", "set") else (inner,)
            )
        if token[0].isascii() and token[0].isalpha():
            return self._name(token)
        if token == "(":
            inner = self._enclosed(")")
            return Formula("tuple", parts=inner.parts) if inner.kind == "list" else inner
        if token == "{":
            return Formula("set", parts=self._enclosed("}").items)
        if token == "⌊":
            inner = self._enclosed("⌋")
            if inner.kind == "/":
                return Formula("//", parts=inner.parts)
        if token == "⌈":
            inner = self._enclosed("⌉")
            if inner.kind == "/":
                raised = Formula("-", parts=(Formula("+", parts=inner.parts), numeral(1)))
                return Formula("//", parts=(raised, inner.parts[1]))
        if token == "|":
            self.in_bars = True
            inner = self._enclosed("|")
            self.in_bars = False
            return Formula("bars", parts=(inner,))
        if token == "∑":
            lower = self._script() if self._take("_") else NOTHING
            upper = self._script() if self._take("^") else NOTHING
            return Formula("sum", parts=(lower, upper, self._product()))
        raise Unreadable(token)

    def _name(self, letters: str) -> Formula:
        indices: tuple[Formula, ...] = ()
        if self._take("_"):
            indices = self._script().items
            # In `a_{ij}` the two letters are two indices.
            if len(indices) == 1 and _is_letter_pair(indices[0]):
                indices = indices[0].parts
        while self._take("["):
            indices += self._enclosed("]").items
        return Formula("name", letters, indices)

    def _script(self) -> Formula:
        if not self._take("{"):
            raise Unreadable
        return self._enclosed("}")

    def _enclosed(self, closing: str) -> Formula:
        self.depth += 1
        inner = self.chain()
        self.depth -= 1
        if not self._take(closing):
            raise Unreadable
        return inner

    def _operator(self, *signs: Arithmetic) -> Arithmetic | None:
        return next(filter(self._take, signs), None)

    def _next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def _take(self, token: str) -> bool:
        if self._next() != token:
            return False
        self.tokens.pop()
        return True


def _is_letter_pair(node: Formula) -> bool:
    return node.kind == "*" and [part.text for part in node.parts] in (["i", "j"], ["j", "i"])


def symbols_in(node: Formula) -> list[Formula]:
    return [part for part in node.walk() if part.kind == "name"]
