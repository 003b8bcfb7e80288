"""A format as it is written, before its names have a meaning.

The parser reads one from text, `describe` builds one with the functions here, and the printer
writes one. An expression keeps its spelling, so `1 <= H, W <= 2e3` is

    chain(number(1), "<=", listed([name("H"), name("W")]), "<=", number("2e3"))
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import Literal, NamedTuple

from judge.formats.model import Expr, Item, Kind, Layout, LayoutLine
from judge.formats.operations import Comparison, Op

Relation = Literal[Comparison, "in", "not in"]


class WrittenRule(NamedTuple):
    expr: Expr
    is_guess: bool = False
    text: str = ""  # As it was typed.
    place: int = 0  # On which line of the format's text, from 1.


class WrittenFormat(NamedTuple):
    layout: Layout
    rules: tuple[WrittenRule, ...] = ()
    unchecked: tuple[str, ...] = ()  # The `?` lines, without the mark.
    text: str = ""  # As it was typed.


def number(digits: int | str) -> Expr:
    text = str(digits)
    if text.startswith("-"):
        return Expr("negative", (number(text[1:]),))
    return Expr("number", value=text)


def quoted(text: str) -> Expr:
    return Expr("constant", value=text, kind=Kind.TEXT)


def name(text: str, *indices: Expr) -> Expr:
    return Expr("index" if indices else "name", indices, text)


def operation(op: Op, *operands: Expr) -> Expr:
    return Expr(op, operands)


def call(function: str, *arguments: Expr, **keywords: Expr) -> Expr:
    named = (Expr("keyword", (argument,), key) for key, argument in keywords.items())
    return Expr("call", (*arguments, *named), function)


def chain(*parts: Expr | Relation) -> Expr:
    """Sides, with a relation between each two. The relations become its `value`."""
    sides = tuple(part for part in parts if isinstance(part, Expr))
    return Expr("chain", sides, parts[1::2])


def listed(operands: Sequence[Expr]) -> Expr:
    """One side of a chain. The comparison holds for each of them."""
    return joined("list", operands)


def items_of(side: Expr) -> tuple[Expr, ...]:
    return side.args if side.op == "list" else (side,)


def joined(op: Literal["and", "or", "list"], operands: Iterable[Expr]) -> Expr:
    """A lone operand stays as it is."""
    parts = tuple(operands)
    return parts[0] if len(parts) == 1 else Expr(op, parts)


def one_of(subject: Expr, choices: Iterable[Expr]) -> Expr:
    different = tuple(dict.fromkeys(choices))
    if len(different) == 1:
        return chain(subject, "==", different[0])
    return chain(subject, "in", Expr("tuple", different))


def between(low: Expr, subject: Expr, high: Expr) -> Expr:
    return chain(low, "<=", subject, "<=", high)


def line(*items: Item) -> LayoutLine:
    """One with a single alternative."""
    return LayoutLine((items,))


def links_of(comparison: Expr) -> Iterator[tuple[Expr, Relation, Expr]]:
    """All the pairs that a chain compares. `1 <= H, W` has `1 <= H` and `1 <= W`."""
    for relation, sides in zip(comparison.value, pairwise(comparison.args), strict=True):
        for left, right in product(*map(items_of, sides)):
            yield left, relation, right


def has_link(rules: Iterable[Expr], left: Expr, relations: Iterable[Relation], right: Expr) -> bool:
    """Whether some rule is a chain that compares these two in one of these ways."""
    wanted = {(left, relation, right) for relation in relations}
    return any(not wanted.isdisjoint(links_of(rule)) for rule in rules if rule.op == "chain")
