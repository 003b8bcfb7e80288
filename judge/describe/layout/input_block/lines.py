"""The lines of a format and their variables, from the folded blocks of a statement."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from judge.describe.document.algebra import as_expr, combined, replaced
from judge.describe.document.formulas import Formula, Unreadable, numeral
from judge.describe.layout.input_block.drawing import DrawnItem, DrawnLine, Rows, fold
from judge.describe.layout.variables import (
    ROW,
    Axis,
    Counts,
    StatedLayout,
    StatedVariable,
    StatedVariables,
)
from judge.formats.model import Expr, Item, Layout, LayoutLine, Repeat
from judge.formats.parser import KEYWORDS

_RESERVED = (*KEYWORDS, "to", "end", "until", "abs", "min", "max", "len", "sum", "count", "all")
STANDS_FOR_LINES = re.compile(r"(test|case|query|event|op)[a-z]*", re.IGNORECASE)
_POSITION = Formula("position", "i")


@dataclass(frozen=True)
class _Place:
    """Where a line stands."""

    rows: Axis | None = None
    scope: Counts = ()
    in_tests: bool = False
    tag: str = ""


def lay_out(blocks: list[list[DrawnLine]], separate: frozenset[str] = frozenset()) -> StatedLayout:
    """Each kind of query gets its own copy of the symbols in `separate`."""
    builder = _Builder(blocks[1:], separate)
    if not blocks:
        raise Unreadable("it is empty")
    lines = builder.block(fold(blocks[0]), _Place())
    if not builder.variables:
        raise Unreadable("it names no value, so it may be a sample")
    # A lone T may be followed by one test's lines, with nothing drawn to stand for the tests.
    if builder.blocks and len(builder.variables) == 1:
        count = builder.variables[0]
        builder.counted.add(count.name)
        lines += (Repeat(count.expr, builder.stood_for(_Place(scope=(count.expr,)))),)
    elif builder.blocks and not _starts_query(builder.blocks[0]):
        lines += builder.block(fold(builder.blocks.pop(0)), _Place())
    if builder.blocks:
        raise Unreadable("nothing says where the lines of its last block go")
    return StatedLayout(lines, builder.variables, tuple(builder.tags), frozenset(builder.counted))


def _starts_query(block: list[DrawnLine]) -> bool:
    return bool(block[0]) and block[0][0].is_literal


@dataclass
class _Builder:
    blocks: list[list[DrawnLine]]
    separate: frozenset[str]
    variables: StatedVariables = field(default_factory=StatedVariables)
    tags: list[str] = field(default_factory=list)
    counted: set[str] = field(default_factory=set)
    row: int = 0

    def block(self, drawn: list[DrawnLine | Rows], place: _Place) -> Layout:
        lines: list[LayoutLine | Repeat] = []
        for part in drawn:
            if isinstance(part, Rows):
                lines.append(self._rows(part, place, is_last=part is drawn[-1]))
            else:
                self.row += 1
                lines.append(LayoutLine((self._items(part, place),)))
        return tuple(lines)

    def stood_for(self, place: _Place, may_be_test: bool = True) -> Layout:
        """The lines of one test or query, which later blocks draw."""
        if not self.blocks:
            raise Unreadable("the lines of a test or query are not drawn")
        all_short = all(len(block) == 1 for block in self.blocks)
        if not _starts_query(self.blocks[0]) and not (all_short and len(self.blocks) > 1):
            body = fold(self.blocks.pop(0))
            if may_be_test and len(self.variables) == 1:
                place = _Place(in_tests=True)
            return self.block(body, place)
        self.row += 1
        alternatives = []
        while self.blocks and (all_short or _starts_query(self.blocks[0])):
            for line in fold(self.blocks.pop(0)):
                if isinstance(line, Rows) or line[0].indices:
                    raise Unreadable("a query has several lines")
                tag, *items = _with_whole_words(line)
                self.tags.append(tag.letters)
                values = self._items(tuple(items), replace(place, tag=tag.letters))
                alternatives.append((Item(word=tag.letters), *values))
        return (LayoutLine(tuple(alternatives)),)

    def _rows(self, rows: Rows, place: _Place, is_last: bool) -> Repeat:
        first, *others = (item for line in rows.lines for item in line)
        is_named = STANDS_FOR_LINES.fullmatch(first.letters) is not None
        count: Expr | None
        try:
            count = self._count(rows.axis.count, place)
        except Unreadable:
            if is_named and len(self.variables) == 1:
                count = self._count(Formula("name", self.variables[0].letters), place)
            elif is_last and not self.variables:
                count = None
            else:
                raise
        inner = replace(place, rows=rows.axis, scope=(*place.scope, count))
        if not others and len(first.indices) == 1 and (is_named or (is_last and self.blocks)):
            is_query = first.letters.lower().startswith(("q", "event"))
            return Repeat(count, self.stood_for(inner, may_be_test=not is_query))
        return Repeat(count, self.block(list(rows.lines), inner))

    def _items(self, line: DrawnLine, place: _Place) -> tuple[Item, ...]:
        items = []
        for item in _with_whole_words(line):
            if item.is_literal:
                items.append(Item(word=item.letters))
            elif item.letters:
                items.append(self._declare(item, place))
            else:
                raise Unreadable("its dots do not stand between two values of one array")
        return tuple(items)

    def _declare(self, item: DrawnItem, place: _Place) -> Item:
        indices = list(item.indices)
        places: list[int] = []
        length = None
        for at, index in enumerate(item.indices):
            if isinstance(index, Axis):
                length = self._count(index.count, place)
                places.append(at)
            elif place.rows and _is_row_number(index, place, self.variables):
                index = ROW if place.tag or ROW not in index.walk() else index
                ends = (replaced(index, ROW, end) for end in (place.rows.first, place.rows.last))
                indices[at] = Axis(*map(combined, ends))
                places.insert(0, at)
        is_array = bool(length) and not item.glued
        variable = StatedVariable(
            self._new_name(item, indices, place),
            item.letters.partition("^")[0],
            tuple(indices),
            tuple(places),
            scope=(*place.scope, length) if is_array else place.scope,
            in_tests=place.in_tests,
            is_array=is_array,
            width=None if is_array else length,
            tags=frozenset([place.tag] if place.tag else []),
            row=self.row,
            is_text=bool(length) and not is_array,
        )
        twin = next(self._twins(variable), None)
        if twin:
            twin.tags |= variable.tags
            return Item(twin.name)
        self.variables.append(variable)
        return Item(variable.name, length if is_array else None)

    def _twins(self, new: StatedVariable) -> Iterator[StatedVariable]:
        """The same symbol in another kind of query."""
        if new.tags and not new.is_array and new.letters not in self.separate:
            for old in self.variables:
                if (old.row, old.letters, old.indices) == (new.row, new.letters, new.indices):
                    yield old

    def _new_name(self, item: DrawnItem, indices: list[Formula | Axis], place: _Place) -> str:
        labels = [
            part.text for index in indices if isinstance(index, Formula) for part in index.walk()
        ]
        name = re.sub(r"[^A-Za-z0-9]", "", item.letters.replace("'", "p") + "".join(labels))
        if item.letters in self.separate and place.tag.isalnum():
            name += place.tag
        if not name.isidentifier():
            raise Unreadable(f"{item.letters!r} cannot be the name of a value")
        taken = {variable.name for variable in self.variables}
        while name in taken or name in _RESERVED:
            name += "_"
        return name

    def _count(self, count: Formula, place: _Place) -> Expr:
        if place.rows:
            row = combined(_POSITION, place.rows.first, minus=(numeral(1),))
            count = combined(_with_row(count, row))
        try:
            return _rounding_down(as_expr(count, self._earlier_value))
        except Unreadable:
            raise Unreadable("a count is not a value that comes before it") from None

    def _earlier_value(self, symbol: Formula) -> Expr:
        meant = self.variables.meant_by(symbol) if symbol.kind == "name" else []
        single = [variable for variable in meant if not variable.is_array]
        if not single:
            raise Unreadable
        self.counted.add(single[-1].name)
        return single[-1].expr


def _rounding_down(count: Expr) -> Expr:
    op = "//" if count.op == "/" else count.op
    return count._replace(op=op, args=tuple(map(_rounding_down, count.args)))


def _with_row(node: Formula, row: Formula) -> Formula:
    if node == ROW:
        return row
    if node.kind == "name":
        return node
    return replace(node, parts=tuple(_with_row(part, row) for part in node.parts))


def _is_row_number(index: Formula, place: _Place, variables: StatedVariables) -> bool:
    return ROW in index.walk() or (index.text in ("i", "q") and variables.is_free_index(index))


def _with_whole_words(line: DrawnLine) -> DrawnLine:
    """Symbols that touch, as in `X.Y` or `HH:MM`, are one word of the input."""
    items: list[DrawnItem] = []
    for item in line:
        if (
            items
            and item.glued
            and (item.is_literal or items[-1].is_literal or _is_word(items[-1]))
        ):
            before = items.pop()
            both_literal = before.is_literal and item.is_literal
            item = DrawnItem(before.letters + item.letters, before.indices, is_literal=both_literal)
        items.append(item)
    return tuple(items)


def _is_word(item: DrawnItem) -> bool:
    return re.search(r"[.:/-]", item.letters) is not None
