"""The first half of a format, the lines of the input, from the blocks drawn in a statement."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from judge.describe.drawn.algebra import combined, replaced
from judge.describe.drawn.arithmetic import spelt
from judge.describe.drawn.drawing import ROW, Axis, Item, Line, Rows, fold
from judge.describe.drawn.formulas import Node, Unreadable, number
from judge.describe.drawn.variables import Variable, Variables
from judge.describe.spelling import quoted, repeated

_RESERVED = re.compile(r"and|or|not|in|if|to|end|until|repeat|abs|min|max|len|sum|count|all")
STANDS_FOR_LINES = re.compile(r"(test|case|query|event|op)[a-z]*", re.IGNORECASE)
_POSITION = Node("verbatim", "i")


@dataclass(frozen=True)
class Layout:
    lines: tuple[str, ...]
    variables: Variables
    tags: tuple[str, ...]  # the first word of each kind of query
    counted: frozenset[str]  # the names that counts use


@dataclass(frozen=True)
class _Place:
    """Where a line stands."""

    rows: Axis | None = None
    scope: tuple[str, ...] = ()
    in_tests: bool = False
    tag: str = ""


def lay_out(blocks: list[list[Line]], separate: frozenset[str] = frozenset()) -> Layout:
    """Each kind of query gets its own copy of the symbols in `separate`."""
    builder = _Builder(blocks[1:], separate)
    if not blocks:
        raise Unreadable("it is empty")
    lines = builder.block(fold(blocks[0]), _Place())
    if not builder.variables:
        raise Unreadable("it names no value, so it may be a sample")
    # A lone T may be followed by one test's lines, with nothing drawn to stand for the tests.
    if builder.blocks and len(builder.variables) == 1:
        count = builder.variables[0].name
        builder.counted.add(count)
        lines += repeated(count, builder.stood_for(_Place(scope=(count,))))
    elif builder.blocks and not _starts_query(builder.blocks[0]):
        lines += builder.block(fold(builder.blocks.pop(0)), _Place())
    if builder.blocks:
        raise Unreadable("nothing says where the lines of its last block go")
    return Layout(tuple(lines), builder.variables, tuple(builder.tags), frozenset(builder.counted))


def _starts_query(block: list[Line]) -> bool:
    return bool(block[0]) and block[0][0].is_literal


@dataclass
class _Builder:
    blocks: list[list[Line]]
    separate: frozenset[str]
    variables: Variables = field(default_factory=Variables)
    tags: list[str] = field(default_factory=list)
    counted: set[str] = field(default_factory=set)
    row: int = 0

    def block(self, drawn: list[Line | Rows], place: _Place) -> list[str]:
        lines = []
        for part in drawn:
            if isinstance(part, Rows):
                lines += self._rows(part, place, is_last=part is drawn[-1])
            else:
                self.row += 1
                lines.append(self._line(part, place))
        return lines

    def stood_for(self, place: _Place, may_be_test: bool = True) -> list[str]:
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
                values = self._line(tuple(items), replace(place, tag=tag.letters))
                alternatives.append(f"{quoted(tag.letters)} {values}".strip())
        return [" | ".join(alternatives)]

    def _rows(self, rows: Rows, place: _Place, is_last: bool) -> list[str]:
        first, *others = (item for line in rows.lines for item in line)
        is_named = STANDS_FOR_LINES.fullmatch(first.letters) is not None
        try:
            count = self._count(rows.axis.count, place)
        except Unreadable:
            if is_named and len(self.variables) == 1:
                count = self._count(Node("name", self.variables[0].letters), place)
            elif is_last and not self.variables:
                count = "to end"
            else:
                raise
        inner = replace(place, rows=rows.axis, scope=(*place.scope, count))
        if not others and len(first.indices) == 1 and (is_named or (is_last and self.blocks)):
            is_query = first.letters.lower().startswith(("q", "event"))
            return repeated(count, self.stood_for(inner, may_be_test=not is_query))
        return repeated(count, self.block(list(rows.lines), inner))

    def _line(self, line: Line, place: _Place) -> str:
        words = []
        for item in _with_whole_words(line):
            if item.is_literal:
                words.append(quoted(item.letters))
            elif item.letters:
                words.append(self._declare(item, place))
            else:
                raise Unreadable("its dots do not stand between two values of one array")
        return " ".join(words)

    def _declare(self, item: Item, place: _Place) -> str:
        indices = list(item.indices)
        places: list[int] = []
        length = ""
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
        variable = Variable(
            self._new_name(item, indices, place),
            item.letters.partition("^")[0],
            tuple(indices),
            tuple(places),
            scope=(*place.scope, length) if is_array else place.scope,
            in_tests=place.in_tests,
            is_array=is_array,
            width="" if is_array else length,
            tags=frozenset([place.tag] if place.tag else []),
            row=self.row,
            is_text=bool(length) and not is_array,
        )
        twin = next(self._twins(variable), None)
        if twin:
            twin.tags |= variable.tags
            return twin.name
        self.variables.append(variable)
        return f"{variable.name}[{length}]" if is_array else variable.name

    def _twins(self, new: Variable) -> Iterator[Variable]:
        """The same symbol in another kind of query."""
        if new.tags and not new.is_array and new.letters not in self.separate:
            for old in self.variables:
                if (old.row, old.letters, old.indices) == (new.row, new.letters, new.indices):
                    yield old

    def _new_name(self, item: Item, indices: list[Node | Axis], place: _Place) -> str:
        labels = [
            part.text for index in indices if isinstance(index, Node) for part in index.walk()
        ]
        name = re.sub(r"[^A-Za-z0-9]", "", item.letters.replace("'", "p") + "".join(labels))
        if item.letters in self.separate and place.tag.isalnum():
            name += place.tag
        taken = {variable.name for variable in self.variables}
        while name in taken or _RESERVED.fullmatch(name):
            name += "_"
        return name

    def _count(self, count: Node, place: _Place) -> str:
        def spell_symbol(node: Node) -> str:
            if node.kind == "name":
                exact = [v for v in self.variables.meant_by(node) if not v.is_array]
                if exact:
                    self.counted.add(exact[-1].name)
                    return exact[-1].name
            raise Unreadable("a count is not a value that comes before it")

        if place.rows:
            row = combined(_POSITION, place.rows.first, minus=(number(1),))
            count = combined(_with_row(count, row))
        try:
            return spelt(count, spell_symbol).replace("//", "/").replace("/", "//")
        except Unreadable:
            raise Unreadable("a count is not a value that comes before it") from None


def _with_row(node: Node, row: Node) -> Node:
    if node == ROW:
        return row
    if node.kind == "name":
        return node
    return replace(node, parts=tuple(_with_row(part, row) for part in node.parts))


def _is_row_number(index: Node, place: _Place, variables: Variables) -> bool:
    return ROW in index.walk() or (index.text in ("i", "q") and variables.is_free_index(index))


def _with_whole_words(line: Line) -> Line:
    """Symbols that touch, as in `X.Y` or `HH:MM`, are one word of the input."""
    items: list[Item] = []
    for item in line:
        if (
            items
            and item.glued
            and (item.is_literal or items[-1].is_literal or _is_word(items[-1]))
        ):
            before = items.pop()
            both_literal = before.is_literal and item.is_literal
            item = Item(before.letters + item.letters, before.indices, is_literal=both_literal)
        items.append(item)
    return tuple(items)


def _is_word(item: Item) -> bool:
    return re.search(r"[.:/-]", item.letters) is not None
