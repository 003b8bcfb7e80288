"""Walking the lines of an input as its format lays them out."""

from array import array
from collections import defaultdict

from judge.formats.counting import Misfit, Progress
from judge.formats.model import Column, Format, Item, Line, Repeat, Scope, Values, lines_of
from judge.formats.source import Source
from judge.formats.tables import Words, chosen_words, is_tabular, plain_words
from judge.formats.words import Converter

_MAX_EMPTY_RUNS = 500_000
_CONVERT_EVERY = 8192  # lines


class Reader:
    def __init__(self, format: Format, source: Source) -> None:
        self.format = format
        self.source = source
        self.converter = Converter(format.allows_leading_zeros)
        self.columns: dict[str, Column] = {name: [] for name in format.variables}
        for line in lines_of(format.layout):
            if len(line.alternatives) > 1:
                self.columns[line.key] = []
        self.counts: dict[Scope, list[int]] = {scope: [] for scope in format.counts}
        # For each line of the format, the lines of the input that it took.
        self.taken: dict[str, array[int]] = defaultdict(lambda: array("q"))
        self._words: dict[str, list[str]] = {name: [] for name in format.variables}
        self._convert_at = _CONVERT_EVERY
        # Counts need these at once. All others are converted in bulk.
        counts = filter(None, format.counts.values())
        self._urgent = {name for count in counts for name in count.names()}
        self._runs_so_far: dict[int, int] = defaultdict(int)
        progress = Progress(format, self.columns, self.counts)
        self._count, self._positions, self._places = (
            progress.count,
            progress.positions,
            progress.places,
        )
        urgent_lines = {format.variables[name].line.key for name in self._urgent}
        self._tabular = {
            one.key for one in lines_of(format.layout) if is_tabular(one)
        } - urgent_lines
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
            if len(line.alternatives) == 1:
                continue
            has_it = [any(item.name == name for item in items) for items in line.alternatives]
            if variable.is_array:  # Its counts stop at the last line that had it.
                counts = self.counts[variable.scope]
                counts += [0] * (len(columns[line.key]) - len(counts))
            elif variable.is_optional:
                present = iter(columns[name])
                taken = columns[line.key]
                columns[name] = [next(present, None) if has_it[one] else None for one in taken]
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

    def _read_nodes(self, nodes: tuple[Line | Repeat, ...]) -> None:
        for node in nodes:
            if isinstance(node, Line):
                self._read_line(node)
            else:
                self._read_repeat(node)

    def _read_repeat(self, repeat: Repeat) -> None:
        source = self.source
        count = self._count(repeat.times, repeat) if repeat.times else None
        earlier = self._runs_so_far[id(repeat)]
        line, done = repeat.body[0], 0
        if count and len(repeat.body) == 1 and isinstance(line, Line) and line.key in self._tabular:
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
                raise Misfit("too few", repeat, count=count, done=done) from None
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

    def _read_table(self, line: Line, count: int) -> int:
        """Read lines in bulk, for as long as they fit. Return how many."""
        source, done = self.source, 0
        while done < count:
            lines = source.peek_some(count - done)
            words = self._cut(line, lines) if lines else None
            if words is None:
                break
            for name, some in words.items():
                self._words[name] += some
            self.taken[line.key].extend(range(source.taken, source.taken + len(lines)))
            source.skip(len(lines))
            done += len(lines)
            if source.taken > self._convert_at:
                self._convert()
        return done

    def _cut(self, line: Line, lines: list[str]) -> Words | None:
        items = line.alternatives[0]
        if len(line.alternatives) == 1:
            return (
                {items[0].name: lines} if self._is_whole_line(items) else plain_words(items, lines)
            )
        taken, words = chosen_words(line, lines) or ([], None)
        self.columns[line.key] += taken
        return words

    def _is_whole_line(self, items: tuple[Item, ...]) -> bool:
        """A string alone on its line is all of it, so a blank inside it is a character."""
        only = items[0]
        if len(items) > 1 or only.length or only.word:
            return False
        return self.format.variables[only.name].type == "string"

    def _read_line(self, line: Line) -> None:
        source, items = self.source, line.alternatives[0]
        self.taken[line.key].append(source.taken)
        is_empty = items[0].length and all(
            item.length and not self._count(item.length, line) for item in items
        )
        text = "" if is_empty else source.take()
        if text is None:
            raise Misfit("ended", line)
        if len(line.alternatives) > 1:
            items = self._choose(line, text)
        rest, last = text, items[-1]
        for item in items:
            if item.length:
                rest = self._read_array(line, item, rest, item is last)
                continue
            if not rest:
                raise Misfit("too few words", line, item=item)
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
            raise Misfit("too many words", line, surplus=rest.count(" ") + 1)

    def _read_array(self, line: Line, item: Item, text: str, is_last: bool) -> str:
        """Return the rest of the line."""
        assert item.length
        length = self._count(item.length, line)
        available = text.count(" ") + 1 if text else 0
        if available < length or (is_last and available > length):
            raise Misfit("array", line, item=item, length=length, available=available)
        self._record(self.format.variables[item.name].scope, length, self._places[-1])
        rest = text.split(" ", length)[-1] if available > length else ""
        if length:
            self._words[item.name].append(text[: len(text) - len(rest)].rstrip(" "))
        if item.name in self._urgent:
            self._convert()
        return rest

    def _choose(self, line: Line, text: str) -> tuple[Item, ...]:
        place = line.word_place
        word = text.split(" ", place + 1)[place : place + 1]
        for number, items in enumerate(line.alternatives):
            if [items[place].word] == word:
                self.columns[line.key].append(number)
                return items
        raise Misfit("other line", line)
