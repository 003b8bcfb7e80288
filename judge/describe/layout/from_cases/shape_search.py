"""Finding the simplest shapes that all the cases of a problem have.

The search is best-first. A state is a list of shapes that fits the start of every case, and it is
extended by each line or repetition that fits what comes next. Each shape has a cost, and the
cheapest list that uses up every case wins. Take the cases `2 / 5 7` and `3 / 1 4 1`. Both start
with one value, N. Their second lines differ in length, so they hold an array. That could be `A[N]`
or `K A[N-1]`, and the first costs less.

The costs were tuned on the samples of AtCoder's contests whose number is a multiple of 4.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count as counter
from itertools import pairwise

from judge.describe.layout.from_cases.shapes import (
    TO_END,
    ChoiceShape,
    Count,
    Known,
    LineShape,
    RepeatShape,
    Shape,
    Words,
    as_count,
    counts,
    fixed,
    match,
)

_MAX_STEPS = 100
_MAX_WORK = 15_000  # steps times lines
_MAX_WAYS_TO_ONE_PLACE = 3
_CHEAPEST_LINE = 1.45
_MAX_SHAPES = 14
_MAX_VALUES_ON_LINE = 8
_MAX_COUNT_SOURCES = 8
_MAX_TAGS = 6
_USUAL_VALUES_IN_ROW = 5
_VALUE_COST = 0.45
_ODD_COUNT_COST = 1.5
Row = tuple[Words, Known, int]  # a line, what is known before it, and its position
_Option = tuple[Shape, float, frozenset[int]]  # a shape, its cost, and the values its counts use


@dataclass(frozen=True)
class _State:
    shapes: tuple[Shape, ...]
    ends: tuple[tuple[int, Known], ...]  # how far each case has been read
    cost: float = 0
    used: frozenset[int] = frozenset()
    has_tests: bool = False  # the first value counts them, so it is no other count


def simplest_shapes(cases: list[list[Words]]) -> Iterator[tuple[Shape, ...]]:
    """The shapes that fit every case, the likeliest first."""
    order = counter()
    waiting = [(0.0, next(order), _State((), ((0, ()),) * len(cases)))]
    firsts = [lines[0] if lines else [] for lines in cases]
    if all(len(words) == 1 and as_count(words[0]) for words in firsts) and any(
        words != ["1"] for words in firsts
    ):
        ends = ((1, (None,)),) * len(cases)
        waiting.append((1.0, next(order), _State((LineShape(1),), ends, 1.4, has_tests=True)))
    visits: Counter[tuple[int, ...]] = Counter()
    steps_left = min(_MAX_STEPS, _MAX_SHAPES + _MAX_WORK // sum(map(len, cases)))
    while waiting and steps_left:
        state = heapq.heappop(waiting)[2]
        reached = (state.has_tests, *(end for end, _ in state.ends))
        visits[reached] += 1
        if visits[reached] > _MAX_WAYS_TO_ONE_PLACE * (1 + 2 * state.has_tests):
            continue
        steps_left -= 1
        if _is_done(state, cases):
            if not state.has_tests:
                yield state.shapes
        elif len(state.shapes) < _MAX_SHAPES:
            for following in (*_extensions(state, cases), *_as_tests(state, cases)):
                may_end = following.has_tests or _is_done(following, cases)
                least = following.cost + (0 if may_end else _CHEAPEST_LINE)
                heapq.heappush(waiting, (least, next(order), following))


def _is_done(state: _State, cases: list[list[Words]]) -> bool:
    return all(end == len(lines) for (end, _), lines in zip(state.ends, cases, strict=True))


def _usable(knowns: list[Known]) -> list[int]:
    columns = enumerate(zip(*knowns, strict=False))
    return [place for place, column in columns if None not in column][-_MAX_COUNT_SOURCES:]


def _price(count: Count, used: frozenset[int]) -> float:
    """Where two values would do, the first one that is not yet a count is the likelier."""
    return count.cost + sum(0.05 * (place in used) + 0.001 * place for place in count.uses)


def _extensions(state: _State, cases: list[list[Words]]) -> Iterator[_State]:
    for shape, cost, uses in _next_shapes(state, cases):
        ends = [match([shape], lines, *end) for lines, end in zip(cases, state.ends, strict=True)]
        matched = tuple(filter(None, ends))
        if len(matched) == len(cases):
            shapes, total = (*state.shapes, shape), state.cost + cost
            yield replace(state, shapes=shapes, ends=matched, cost=total, used=state.used | uses)


def _next_shapes(state: _State, cases: list[list[Words]]) -> Iterator[_Option]:
    rests = [(lines[end:], known) for lines, (end, known) in zip(cases, state.ends, strict=True)]
    heads = [(rest[0] if rest else [], known, 0) for rest, known in rests]
    for line, cost in _lines(heads, state.used):
        yield line, 1 + cost, frozenset(line.array.uses if line.array else ())
    options = [*counts(_usable([known for _, known in rests])), TO_END]
    shortest = min(len(rest) for rest, _ in rests)
    is_block = all(len({len("".join(words)) > 2 for words in rest}) == 1 for rest, _ in rests)
    if shortest > 2 and is_block and all(len(rest) == shortest for rest, _ in rests):
        options.append(fixed(shortest, 2.5))
    by_lengths = defaultdict(list)
    for count in sorted(options, key=lambda count: _price(count, state.used)):
        lengths = [len(rest) if count is TO_END else count.value(known) for rest, known in rests]
        fits = all(0 <= n <= len(rest) for n, (rest, _) in zip(lengths, rests, strict=True))
        if fits and max(lengths) > (not state.has_tests):
            by_lengths[tuple(lengths)].append(count)
    for row_counts, alike in by_lengths.items():
        rows = [
            (words, known, position)
            for (rest, known), length in zip(rests, row_counts, strict=True)
            for position, words in enumerate(rest[:length], 1)
        ]
        for count in alike[:2]:
            yield from _repeats(count, rows, state.used)


def _repeats(count: Count, rows: list[Row], used: frozenset[int]) -> Iterator[_Option]:
    price = 1 + _price(count, used) + 0.2 * bool(used.intersection(count.uses))
    if count.form not in ("n", "n-1"):
        price += _ODD_COUNT_COST  # two blocks of N lines are more usual than one of 2*N
    bodies: list[tuple[Shape, float]] = [*_lines(rows, used.union(count.uses)), *_choice(rows)]
    for body, cost in bodies:
        uses = body.array.uses if isinstance(body, LineShape) and body.array else ()
        total = price + cost + 3 * _mixes_kinds(rows, body)
        yield RepeatShape(count, (body,)), total, frozenset((*count.uses, *uses))


def _lines(rows: list[Row], used: frozenset[int]) -> Iterator[tuple[LineShape, float]]:
    """The shapes that all these lines have."""
    widths = {len(words) for words, _, _ in rows}
    widest = max(widths)
    is_even = len(widths) == 1
    if is_even and 0 < widest <= _MAX_VALUES_ON_LINE:
        yield LineShape(widest), _VALUE_COST * widest
    if is_even and widest > _MAX_VALUES_ON_LINE - 2:
        yield LineShape(0, fixed(widest, 0)), _VALUE_COST * (_MAX_VALUES_ON_LINE - 1.5)
    may_hold_its_length = not is_even or widest > 4
    most_before = min(3, *widths) if may_hold_its_length else 0
    for before in range(most_before + 1):
        for line, count in _arrays(rows, before):
            # A length that never varies may match by chance.
            doubt = count.cost * is_even + 0.3 * (line.size - 1) + (widest < 2)
            if is_even and rows[0][2] and widest <= _USUAL_VALUES_IN_ROW:
                doubt += _VALUE_COST * widest
            yield line, _VALUE_COST * line.size + _price(count, used) + doubt


def _arrays(rows: list[Row], before: int) -> Iterator[tuple[LineShape, Count]]:
    """The ways for the lines to be so many values and then an array."""
    words, known, position = rows[-1]
    own = range(len(known), len(known) + before)
    earlier = _usable([rows[0][1], known]) if position or not before else []
    known += LineShape(before).known(words)
    for count in counts([*own, *earlier], in_rows=position > 0):
        after = len(words) - before - count.value(known, position)
        is_empty = not position and not before and count.value(known) == 0
        if is_empty or after == 0 or (after == 1 and before):
            line = LineShape(before, count, 0 if is_empty else after)
            allowed = () if position else (0,)  # an empty array leaves no line
            if all(line.width(*row) in (len(row[0]), *allowed) for row in rows):
                yield line, count


def _choice(rows: list[Row]) -> Iterator[tuple[ChoiceShape, float]]:
    widths = dict.fromkeys((words[0], len(words) - 1) for words, _, _ in rows)
    tags = sorted(tag for tag, _ in widths)
    if not 1 < len(tags) <= _MAX_TAGS or any(one == other for one, other in pairwise(tags)):
        return
    if not all(tag.isascii() and tag.isprintable() and '"' not in tag for tag in tags):
        return
    if any(width > _MAX_VALUES_ON_LINE for _, width in widths):
        return
    if len({width for _, width in widths}) > 1 and len(tags) < len(rows):
        is_usual = all(not tag.isdigit() or int(tag) <= len(tags) + 1 for tag in tags)
        is_usual &= len(rows) >= 1.5 * len(tags)
        yield ChoiceShape(tuple(sorted(widths))), 1.2 + 0.3 * len(tags) + 3 * (not is_usual)


def _mixes_kinds(rows: list[Row], body: Shape) -> bool:
    """Whether numbers and other words share a column."""
    if not isinstance(body, LineShape) or body.array:
        return False
    columns = zip(*(words for words, _, _ in rows), strict=True)
    return any(len({word.lstrip("-")[:1].isdigit() for word in column}) > 1 for column in columns)


def _as_tests(state: _State, cases: list[list[Words]]) -> Iterator[_State]:
    """Take the last few shapes as the first of several tests that fill the rest of each case."""
    for split in range(1, len(state.shapes) - 1):
        head, body = state.shapes[:split], state.shapes[split:]
        size = sum(shape.size for shape in head)
        usable = set(_usable([known[:size] for _, known in state.ends])) - state.used
        if state.has_tests and split == 1:
            usable = {0}
        for place in usable:
            shapes = (*head, RepeatShape(next(counts([place])), body))
            ends = tuple(filter(None, (match(shapes, lines, 0, ()) for lines in cases)))
            if [end for end, _ in ends] == [len(lines) for lines in cases] and ends != state.ends:
                yield _State(shapes, ends, state.cost + 0.5 * (size > 1))
