"""Parsing a formula that is in the plain spelling of `notation`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

ORDERS = ("≤", "<", "≥", ">")
RELATIONS = (*ORDERS, "=", "≠", "∈", "∉", "≡")
_FUNCTIONS = ("min", "max", "gcd")
_TOKEN = re.compile(r"`[^`]*`|\d+(?:\.\d+)?|[A-Za-z]+'*|\S")
_MAX_TOKENS = 300
_MAX_DEPTH = 20


class Unreadable(Exception):
    """This part of a statement is beyond the reader."""


@dataclass(frozen=True)
class Node:
    """`kind` is number, word, name, dots, list, tuple, set, bars, sum, call, chain or an operator.

    A name's parts are its indices. A sum's are its two limits and its term. A chain's `text`
    holds its relations, one between each two parts.
    """

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def items(self) -> tuple["Node", ...]:
        return self.parts if self.kind == "list" else (self,)


DOTS = Node("dots")
NOTHING = Node("list")


def number(value: int) -> Node:
    return Node("number", str(value))


def parse_formula(text: str, names: Collection[str]) -> Node:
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

    def chain(self) -> Node:
        parts = [self.listing()]
        relations = ""
        while self._next() in RELATIONS:
            relations += self.tokens.pop()
            parts.append(self.listing())
        return Node("chain", relations, tuple(parts)) if relations else parts[0]

    def listing(self) -> Node:
        items = [self._addition()]
        while self._take(",") or self._next() == "…" or (items[-1] == DOTS and self._at_factor()):
            items.append(self._addition())
        return items[0] if len(items) == 1 else Node("list", parts=tuple(items))

    def _addition(self) -> Node:
        node = Node("negative", parts=(self._product(),)) if self._take("-") else self._product()
        while self._next() in ("+", "-"):
            node = Node(self.tokens.pop(), parts=(node, self._product()))
        return node

    def _product(self) -> Node:
        node = self._power()
        while node != DOTS:
            if self._next() in ("*", "/"):
                node = Node(self.tokens.pop(), parts=(node, self._power()))
            elif self._take("mod") or self._take("%"):
                node = Node("%", parts=(node, self._power()))
            elif self._at_factor() and not self._next()[0].isdigit():
                node = Node("*", parts=(node, self._power()))
            else:
                break
        return node

    def _at_factor(self) -> bool:
        token = self._next()
        return token[:1].isalnum() or token in ("(", "∑") or (token == "|" and not self.in_bars)

    def _power(self) -> Node:
        node = self._atom()
        return Node("^", parts=(node, self._script())) if self._take("^") else node

    def _atom(self) -> Node:
        self.depth += 1
        if not self.tokens or self.depth > _MAX_DEPTH:
            raise Unreadable
        node = self._atom_from(self.tokens.pop())
        self.depth -= 1
        return node

    def _atom_from(self, token: str) -> Node:
        if token[0] in "0123456789":
            return Node("number", token)
        if token[0] == "`" and len(token) > 2:
            return Node("word", token[1:-1])
        if token == "…":
            return DOTS
        if token in _FUNCTIONS:
            inner = self._atom()
            return Node("call", token, inner.parts if inner.kind in ("tuple", "set") else (inner,))
        if token[0].isascii() and token[0].isalpha():
            return self._name(token)
        if token == "(":
            inner = self._enclosed(")")
            return Node("tuple", parts=inner.parts) if inner.kind == "list" else inner
        if token == "{":
            return Node("set", parts=self._enclosed("}").items)
        if token == "⌊":
            inner = self._enclosed("⌋")
            if inner.kind == "/":
                return Node("//", parts=inner.parts)
        if token == "⌈":
            inner = self._enclosed("⌉")
            if inner.kind == "/":
                raised = Node("-", parts=(Node("+", parts=inner.parts), number(1)))
                return Node("//", parts=(raised, inner.parts[1]))
        if token == "|":
            self.in_bars = True
            inner = self._enclosed("|")
            self.in_bars = False
            return Node("bars", parts=(inner,))
        if token == "∑":
            lower = self._script() if self._take("_") else NOTHING
            upper = self._script() if self._take("^") else NOTHING
            return Node("sum", parts=(lower, upper, self._product()))
        raise Unreadable(token)

    def _name(self, letters: str) -> Node:
        indices: tuple[Node, ...] = ()
        if self._take("_"):
            indices = self._script().items
            # In `a_{ij}` the two letters are two indices.
            if len(indices) == 1 and _is_letter_pair(indices[0]):
                indices = indices[0].parts
        while self._take("["):
            indices += self._enclosed("]").items
        return Node("name", letters, indices)

    def _script(self) -> Node:
        if not self._take("{"):
            raise Unreadable
        return self._enclosed("}")

    def _enclosed(self, closing: str) -> Node:
        self.depth += 1
        inner = self.chain()
        self.depth -= 1
        if not self._take(closing):
            raise Unreadable
        return inner

    def _next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def _take(self, token: str) -> bool:
        if self._next() != token:
            return False
        self.tokens.pop()
        return True


def _is_letter_pair(node: Node) -> bool:
    return node.kind == "*" and [part.text for part in node.parts] in (["i", "j"], ["j", "i"])


def symbols_in(node: Node) -> list[Node]:
    return [part for part in node.walk() if part.kind == "name"]
