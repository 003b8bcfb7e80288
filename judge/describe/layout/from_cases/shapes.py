"""The shapes that lines of an input can have, and matching them against cases.

Values are numbered in the order of the input. `Known` holds, for one case, the value of each one
that a count could use, and None for the others.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

Words = list[str]
Known = tuple[int | None, ...]
_MAX_COUNT_DIGITS = 7
_MAX_EXPONENT = 24


@dataclass(frozen=True)
class Count:
    """How long an array or a repetition is. Rarer forms cost more."""

    form: str  # In the grammar of formats. `n` and `m` stand for the values in `uses`.
    compute: Callable[..., int]  # The same, but quick: the search calls it very often.
    cost: float
    uses: tuple[int, ...] = ()

    def value(self, known: Known, position: int = 0) -> int:
        """Negative if there is none. `position` is the row's, counted from 1."""
        values = [known[place] for place in self.uses]
        return -1 if None in values else self.compute(*values, position)


_OF_ONE: tuple[tuple[str, Callable[..., int], float], ...] = (
    ("n", lambda n, i: n, 0),
    ("n-1", lambda n, i: n - 1, 0.4),
    ("2*n", lambda n, i: 2 * n, 0.8),
    ("n+1", lambda n, i: n + 1, 0.9),
    ("2^n", lambda n, i: 2 ** min(n, _MAX_EXPONENT), 1.2),
    ("3*n", lambda n, i: 3 * n, 1.3),
    ("2*n-1", lambda n, i: 2 * n - 1, 1.4),
    ("2^n-1", lambda n, i: 2 ** min(n, _MAX_EXPONENT) - 1, 1.5),
    ("n*(n-1)//2", lambda n, i: n * (n - 1) // 2, 1.5),
    ("n^2", lambda n, i: n * n, 1.5),
    ("n-2", lambda n, i: n - 2, 1.6),
    ("2*n+1", lambda n, i: 2 * n + 1, 1.6),
    ("4*n", lambda n, i: 4 * n, 1.6),
    ("3^n", lambda n, i: 3 ** min(n, _MAX_EXPONENT), 1.6),
)
_OF_TWO: tuple[tuple[str, Callable[..., int], float], ...] = (
    ("n+m", lambda n, m, i: n + m, 1.3),
    ("n*m", lambda n, m, i: n * m, 1.5),
)
_OF_ROW: tuple[tuple[str, Callable[..., int], float], ...] = (
    ("n-i", lambda n, i: n - i, 1.2),
    ("n+1-i", lambda n, i: n - i + 1, 1.3),
    ("2*n-i", lambda n, i: 2 * n - i, 1.6),
)
TO_END = Count("", lambda i: -1, 4)


def counts(usable: Sequence[int], in_rows: bool = False) -> Iterator[Count]:
    """Every count that can be made of these values."""
    for place in usable:
        for form, compute, cost in _OF_ONE + (_OF_ROW if in_rows else ()):
            yield Count(form, compute, cost, (place,))
    for pair in combinations(usable[:4], 2):
        for form, compute, cost in _OF_TWO:
            yield Count(form, compute, cost, pair)
    if in_rows:
        yield Count("i", lambda i: i, 1.3)


def fixed(count: int, cost: float) -> Count:
    return Count(str(count), lambda i: count, cost)


def as_count(word: str) -> int | None:
    is_count = word.isascii() and word.isdigit() and len(word) <= _MAX_COUNT_DIGITS
    return int(word) if is_count and (word == "0" or word[0] != "0") else None


@dataclass(frozen=True)
class LineShape:
    """Some values, then perhaps an array, then some more values."""

    before: int
    array: Count | None = None
    after: int = 0

    @property
    def size(self) -> int:
        return self.before + (self.array is not None) + self.after

    def known(self, words: Words) -> Known:
        return (*map(as_count, words[: self.before]), *[None] * (self.size - self.before))

    def width(self, words: Words, known: Known, position: int) -> int:
        if self.array is None:
            return self.before
        if len(words) < self.before:
            return -1
        length = self.array.value(known + self.known(words), position)
        return -1 if length < 0 else self.before + length + self.after


@dataclass(frozen=True)
class ChoiceShape:
    """For each first word, how many values follow it."""

    widths: tuple[tuple[str, int], ...]

    @property
    def size(self) -> int:
        return sum(width for _, width in self.widths)


@dataclass(frozen=True)
class RepeatShape:
    count: Count
    body: tuple[Shape, ...]

    @property
    def size(self) -> int:
        return sum(shape.size for shape in self.body)


Shape = LineShape | ChoiceShape | RepeatShape


def match(
    shapes: Sequence[Shape], lines: list[Words], start: int, known: Known, position: int = 0
) -> tuple[int, Known] | None:
    """Where the shapes end and what is known by then, if the lines from `start` have them."""
    for shape in shapes:
        words = lines[start] if start < len(lines) else []
        if isinstance(shape, RepeatShape):
            count = shape.count.value(known, position)
            count = len(lines) - start if shape.count is TO_END else count
            if not 0 <= count <= len(lines) - start:
                return None
            for row in range(1, count + 1):
                matched = match(shape.body, lines, start, known, row)
                if matched is None:
                    return None
                start = matched[0]
            known += (None,) * shape.size
        elif isinstance(shape, ChoiceShape):
            if not words or (words[0], len(words) - 1) not in shape.widths:
                return None
            start, known = start + 1, known + (None,) * shape.size
        else:
            width = shape.width(words, known, position)
            if width not in (0, len(words)):
                return None
            start, known = start + (width > 0), known + shape.known(words)
    return start, known
