"""Walking the lines of an input as its format lays them out."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from judge.formats.evaluator import NO_VALUE, evaluate_scalar
from judge.formats.input.source import InputLines
from judge.formats.input.words import Converter, Words, chosen_words, is_tabular, plain_words
from judge.formats.model import (
    Column,
    ColumnName,
    Expr,
    Format,
    Item,
    Kind,
    Layout,
    LayoutLine,
    Repeat,
    Scope,
    Values,
    lines_of,
)
from judge.formats.operations import AGGREGATES

_MAX_EMPTY_RUNS = 500_000
_CONVERT_EVERY = 8192  # lines


@dataclass
class Misfit(Exception):
    """The input does not have the lines of the format, so reading cannot go on."""

    cause: Literal[
        "bad count",  # It is negative, or no whole number.
        "ended",  # The input ends before a line.
        "too few runs",  # The input ends before a run of a repetition.
        "unclosed",  # The input ends before the line of an `until`.
        "endless",  # A repetition goes on without reading anything.
        "surplus",  # The input goes on after the last line.
        "other line",  # A line has the wrong words, or too few or too many.
        "array length",
    ]
    node: LayoutLine | Repeat
    names: Sequence[ColumnName] = ()  # The array, or those that a bad count uses.
    wanted: int = 0  # How many runs, or how many values of the array.
    found: int = 0


class Reader:
    def __init__(self, format: Format, source: InputLines) -> None:
        self.format = format
        self.source = source
        self.converter = Converter(format.allows_leading_zeros)
        self.columns: dict[ColumnName, Column] = {name: [] for name in format.variables}
        for line in lines_of(format.layout):
            if line.is_choice:
                self.columns[line.taken] = []
        self.counts: dict[Scope, list[int]] = {scope: [] for scope in format.counts}
        # For the number of each line of the format, the lines of the input that it took.
        self.taken: dict[int, array[int]] = defaultdict(lambda: array("q"))
        self._words: dict[str, list[str]] = {name: [] for name in format.variables}
        self._convert_at = _CONVERT_EVERY
        # Counts need these at once. All others are converted in bulk.
        counts = filter(None, format.counts.values())
        self._urgent = {name for count in counts for name in count.names()}
        self._runs_so_far: dict[int, int] = defaultdict(int)
        # For each open repetition: the position in it from 1, and which of all its runs this is.
        self._positions, self._places = [1], [0]
        variables = format.variables.values()
        urgent_lines = {one.line.number for one in variables if one.name in self._urgent}
        tabular = {line.number for line in lines_of(format.layout) if is_tabular(line)}
        self._tabular = tabular - urgent_lines  # These can be read many at a time.
        # Until the end, these have no entry for the lines that lack them.
        self._sparse = {one.name for one in variables if one.is_optional}
        self._empty_runs = 0

    def read(self) -> None:
        try:
            self._read_nodes(self.format.layout)
            if self.source.peek() is not None:
                raise Misfit("surplus", self.format.layout[-1])
        finally:
            self._convert()

    def values(self) -> Values:
        """What has been read. Where a line lacks a name, its column gets None."""
        columns = dict(self.columns)
        for name, variable in self.format.variables.items():
            line = variable.line
            if not line.is_choice:
                continue
            if variable.is_array:  # Its counts stop at the last line that had it.
                counts = self.counts[variable.scope]
                counts += [0] * (len(columns[line.taken]) - len(counts))
            elif variable.is_optional:
                present = iter(columns[name])
                having, taken = line.alternatives_with(name), columns[line.taken]
                columns[name] = [next(present, None) if one in having else None for one in taken]
        return Values(columns, self.counts)

    def _convert(self) -> None:
        for name, words in self._words.items():
            if words:
                variable = self.format.variables[name]
                if variable.is_array or variable.type != "string":
                    self.converter.extend(self.columns[name], " ".join(words), variable.type)
                else:
                    self.columns[name] += words
                words.clear()
        self._convert_at = self.source.taken + _CONVERT_EVERY

    def _count(self, expr: Expr, node: LayoutLine | Repeat) -> int:
        try:
            count = evaluate_scalar(expr, self._latest)
            if count >= 0 and count.denominator == 1:
                return int(count)
        except NO_VALUE:
            pass
        raise Misfit("bad count", node, expr.names())

    def _latest(self, part: Expr) -> Any:
        """What a part of a count is at this point of the input."""
        if part.op == "name":
            place = -1 if part.value in self._sparse else self._places[len(part.scope)]
            value = self.columns[part.value][place]
            if isinstance(value, str) and part.kind != Kind.TEXT:
                raise ValueError("a word that is no number")
            return value
        if part.op == "position":
            return self._positions[len(part.scope)]
        (name,) = part.args
        column, counts = self.columns[name.value], self.counts[name.scope]
        run = self._places[len(name.scope) - 1]
        end = len(column) - sum(counts[run + 1 :])
        return AGGREGATES[part.op](column[end - counts[run] : end])

    def _read_nodes(self, nodes: Layout) -> None:
        for node in nodes:
            if isinstance(node, LayoutLine):
                self._read_line(node)
            else:
                self._read_repeat(node)

    def _read_repeat(self, repeat: Repeat) -> None:
        source = self.source
        count = self._count(repeat.times, repeat) if repeat.times else None
        earlier = self._runs_so_far[id(repeat)]
        line, done = repeat.body[0], 0
        is_one_line = len(repeat.body) == 1
        if count and is_one_line and isinstance(line, LayoutLine) and line.number in self._tabular:
            done = self._read_table(line, count)
        self._positions.append(0)
        self._places.append(0)
        before = source.taken
        try:
            while done != count and not (count is None and self._is_closed(repeat)):
                if source.taken > self._convert_at:
                    self._convert()
                self._positions[-1], self._places[-1] = done + 1, earlier + done
                before = source.taken
                self._read_nodes(repeat.body)
                done += 1
                if source.taken == before:
                    self._note_empty_run(repeat)
        except Misfit as misfit:
            if misfit.cause == "ended" and source.taken == before:
                raise Misfit("too few runs", repeat, wanted=count or 0, found=done) from None
            raise
        finally:
            self._positions.pop()
            self._record(repeat.scope, done, self._places[-2])
            self._places.pop()
            self._runs_so_far[id(repeat)] += done

    def _record(self, scope: Scope, count: int, run: int) -> None:
        counts = self.counts[scope]
        if len(counts) < run:  # The lines since the last took other alternatives.
            counts += [0] * (run - len(counts))
        if len(counts) == run:  # Otherwise a repetition that is spelt alike has recorded it.
            counts.append(count)

    def _is_closed(self, repeat: Repeat) -> bool:
        line = self.source.peek()
        if line is None and repeat.until:
            raise Misfit("unclosed", repeat)
        if line == repeat.until:
            self.source.take()
        return line is None or line == repeat.until

    def _note_empty_run(self, repeat: Repeat) -> None:
        self._empty_runs += 1
        if self._empty_runs > _MAX_EMPTY_RUNS or repeat.times is None:
            raise Misfit("endless", repeat)

    def _read_table(self, line: LayoutLine, count: int) -> int:
        """Read lines in bulk, for as long as they fit. Return how many."""
        source, done = self.source, 0
        while done < count:
            lines = source.peek_some(count - done)
            words = self._cut(line, lines) if lines else None
            if words is None:
                break
            for name, some in words.items():
                self._words[name] += some
            self.taken[line.number].extend(range(source.taken, source.taken + len(lines)))
            source.skip(len(lines))
            done += len(lines)
            if source.taken > self._convert_at:
                self._convert()
        return done

    def _cut(self, line: LayoutLine, lines: list[str]) -> Words | None:
        items = line.alternatives[0]
        if not line.is_choice:
            if self._is_whole_line(items):
                return {items[0].name: lines}
            return plain_words(items, lines)
        taken, words = chosen_words(line, lines) or ([], None)
        self.columns[line.taken] += taken
        return words

    def _is_whole_line(self, items: tuple[Item, ...]) -> bool:
        """A string alone on its line is all of it, so a blank inside it is a character."""
        only = items[0]
        if len(items) > 1 or only.length or only.word:
            return False
        return self.format.variables[only.name].type == "string"

    def _read_line(self, line: LayoutLine) -> None:
        source, items = self.source, line.alternatives[0]
        self.taken[line.number].append(source.taken)
        text = "" if items[0].length and self._is_empty(line) else source.take()
        if text is None:
            raise Misfit("ended", line)
        if line.is_choice:
            items = self._choose(line, text)
        rest, last = text, items[-1]
        for item in items:
            if item.length:
                rest = self._read_array(line, item, rest, item is last)
                continue
            if not rest:
                raise Misfit("other line", line)
            word, _, rest = rest.partition(" ")
            if rest and self._is_whole_line(items):
                word, rest = text, ""
            if item.word:
                if word != item.word:
                    raise Misfit("other line", line)
            elif item.name in self._urgent:
                type = self.format.variables[item.name].type
                self.columns[item.name].append(self.converter.one(word, type))
            else:
                self._words[item.name].append(word)
        if rest:
            raise Misfit("other line", line)

    def _is_empty(self, line: LayoutLine) -> bool:
        """It holds only arrays of length zero, and so the input has no line for it."""
        for item in line.alternatives[0]:
            if not item.length or self._count(item.length, line):
                return False
        return True

    def _read_array(self, line: LayoutLine, item: Item, text: str, is_last: bool) -> str:
        """Return the rest of the line."""
        assert item.length
        length = self._count(item.length, line)
        available = text.count(" ") + 1 if text else 0
        if available < length or (is_last and available > length):
            raise Misfit("array length", line, [item.name], length, available)
        self._record(self.format.variables[item.name].scope, length, self._places[-1])
        rest = text.split(" ", length)[-1] if available > length else ""
        if length:
            self._words[item.name].append(text[: len(text) - len(rest)].rstrip(" "))
        if item.name in self._urgent:
            self._convert()
        return rest

    def _choose(self, line: LayoutLine, text: str) -> tuple[Item, ...]:
        place = line.word_place
        word = text.split(" ", place + 1)[place : place + 1]
        for number, items in enumerate(line.alternatives):
            if [items[place].word] == word:
                self.columns[line.taken].append(number)
                return items
        raise Misfit("other line", line)
