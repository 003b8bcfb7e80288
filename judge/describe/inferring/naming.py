"""Inferred shapes as the lines of a format, with a name for each value."""

from dataclasses import dataclass, field
from itertools import chain
from itertools import count as counter

from judge.describe.inferring.shapes import Choice, Count, Line, Repeat, Shape
from judge.describe.spelling import quoted, repeated

_SINGLE_NAMES = "NMKLPRXYZ"
_ARRAY_NAMES = "ABCDEFG"
_ROW_NAMES = "abcdefghpqrstuvwxyz"


@dataclass
class NamedLines:
    lines: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # in the order of the input
    counted: set[str] = field(default_factory=set)  # those that counts use


def name_shapes(shapes: tuple[Shape, ...]) -> NamedLines:
    named = NamedLines()
    has_tests = shapes[0] == Line(1) and len(shapes) == 2 and len(_body(shapes[1])) > 1
    if has_tests:
        named.names.append("T")
        named.lines.append("T")
    named.lines += _block(shapes[has_tests:], named, in_rows=False)
    return named


def _body(shape: Shape) -> tuple[Shape, ...]:
    return shape.body if isinstance(shape, Repeat) else ()


def _block(shapes: tuple[Shape, ...], named: NamedLines, in_rows: bool) -> list[str]:
    lines = []
    for shape in shapes:
        if isinstance(shape, Repeat):
            count = _count(shape.count, named)
            lines += repeated(count, _block(shape.body, named, in_rows=len(shape.body) == 1))
        elif isinstance(shape, Choice):
            options = [
                " ".join([quoted(tag), *_new_names(named, _ROW_NAMES, width)])
                for tag, width in shape.widths
            ]
            lines.append(" | ".join(options))
        else:
            pool = _ROW_NAMES if in_rows else _SINGLE_NAMES
            words = _new_names(named, pool, shape.before)
            if shape.array:
                words.append(
                    f"{_new_names(named, _ARRAY_NAMES, 1)[0]}[{_count(shape.array, named)}]"
                )
            lines.append(" ".join(words + _new_names(named, pool, shape.after)))
    return lines


def _count(count: Count, named: NamedLines) -> str:
    names = [named.names[place] for place in count.uses]
    named.counted.update(names)
    return count.template.format(*names)


def _new_names(named: NamedLines, pool: str, how_many: int) -> list[str]:
    numbered = (f"{pool[0]}{number}" for number in counter(2))
    unused = (name for name in chain(pool, numbered) if name not in named.names)
    names = [next(unused) for _ in range(how_many)]
    named.names += names
    return names
