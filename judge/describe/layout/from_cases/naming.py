"""Inferred shapes as the lines of a format, with a name for each value."""

from dataclasses import dataclass, field
from itertools import chain
from itertools import count as counter

from judge.describe.layout.from_cases.shapes import (
    TO_END,
    ChoiceShape,
    Count,
    LineShape,
    RepeatShape,
    Shape,
)
from judge.formats import syntax
from judge.formats.model import Expr, Item, Layout, LayoutLine, Repeat
from judge.formats.parser import parse_count

_SINGLE_NAMES = "NMKLPRXYZ"
_ARRAY_NAMES = "ABCDEFG"
_ROW_NAMES = "abcdefghpqrstuvwxyz"


@dataclass
class NamedLines:
    lines: Layout = ()
    names: list[str] = field(default_factory=list)  # in the order of the input
    counted: set[str] = field(default_factory=set)  # those that counts use


def name_shapes(shapes: tuple[Shape, ...]) -> NamedLines:
    named = NamedLines()
    has_tests = shapes[0] == LineShape(1) and len(shapes) == 2 and len(_body(shapes[1])) > 1
    if has_tests:
        named.names.append("T")
        named.lines = (syntax.line(Item("T")),)
    named.lines += _block(shapes[has_tests:], named, in_rows=False)
    return named


def _body(shape: Shape) -> tuple[Shape, ...]:
    return shape.body if isinstance(shape, RepeatShape) else ()


def _block(shapes: tuple[Shape, ...], named: NamedLines, in_rows: bool) -> Layout:
    lines: list[LayoutLine | Repeat] = []
    for shape in shapes:
        if isinstance(shape, RepeatShape):
            times = None if shape.count is TO_END else _count(shape.count, named)
            lines.append(Repeat(times, _block(shape.body, named, in_rows=len(shape.body) == 1)))
        elif isinstance(shape, ChoiceShape):
            alternatives = tuple(
                (Item(word=tag), *map(Item, _new_names(named, _ROW_NAMES, width)))
                for tag, width in shape.widths
            )
            lines.append(LayoutLine(alternatives))
        else:
            lines.append(_line(shape, named, _ROW_NAMES if in_rows else _SINGLE_NAMES))
    return tuple(lines)


def _line(shape: LineShape, named: NamedLines, pool: str) -> LayoutLine:
    items = list(map(Item, _new_names(named, pool, shape.before)))
    if shape.array:
        (array,) = _new_names(named, _ARRAY_NAMES, 1)
        items.append(Item(array, _count(shape.array, named)))
    return syntax.line(*items, *map(Item, _new_names(named, pool, shape.after)))


def _count(count: Count, named: NamedLines) -> Expr:
    names = [named.names[place] for place in count.uses]
    named.counted.update(names)
    return _renamed(parse_count(count.form), dict(zip("nm", names, strict=False)))


def _renamed(expr: Expr, names: dict[str, str]) -> Expr:
    if expr.op == "name":
        return syntax.name(names.get(expr.value, expr.value))
    return expr._replace(args=tuple(_renamed(part, names) for part in expr.args))


def _new_names(named: NamedLines, pool: str, how_many: int) -> list[str]:
    numbered = (f"{pool[0]}{number}" for number in counter(2))
    unused = (name for name in chain(pool, numbered) if name not in named.names)
    names = [next(unused) for _ in range(how_many)]
    named.names += names
    return names
