"""The Input block of a statement, folded from `A_1 … A_N` and `⋮` into arrays and repetitions.

    N M
    u_1 v_1          is folded into the line `N M`, and
    ⋮                Rows(Axis(1, M)) of the line `u_ROW v_ROW`
    u_M v_M

The lines just above and below the dots give the repeated ones. The index that differs between the
first and the last of them numbers the rows, and every other index is expressed in terms of it.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from judge.describe.document.algebra import as_integer, combined, difference, replaced
from judge.describe.document.formulas import Formula, Unreadable, parse_formula
from judge.describe.layout.variables import ROW, Axis

_SCRIPT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_ITEM = re.compile(
    rf"(\s*)(?:(…+|\.\.+)|([A-Za-z]+\d*'*)((?:[_^]{_SCRIPT}|\[[^\]]*\])*)('*)|(\d+|\S))"
)
_LETTERS = [chr(code) for code in range(ord("A"), ord("z") + 1)]
_MAX_LINES = 120
_MAX_LINE_LENGTH = 600


@dataclass(frozen=True)
class DrawnItem:
    """A symbol, an array (one index is an Axis), a literal word, or dots (no letters)."""

    letters: str
    indices: tuple[Formula | Axis, ...] = ()
    is_literal: bool = False
    glued: bool = False  # No space stands before this symbol, or between the values of this array.


DrawnLine = tuple[DrawnItem, ...]


@dataclass(frozen=True)
class Rows:
    axis: Axis
    lines: tuple[DrawnLine, ...]


def split_lines(block: str) -> list[DrawnLine]:
    """The items of each line. A line of dots is empty."""
    texts = block.replace("⋮", "\n⋮\n").replace("`", " ").split("\n")
    if len(texts) > _MAX_LINES or max(map(len, texts)) > _MAX_LINE_LENGTH:
        raise Unreadable("it is too long")
    lines: list[DrawnLine] = []
    for text in filter(str.strip, texts):
        if text.strip(" ⋮:.…*"):
            lines.append(tuple(map(_item, _ITEM.finditer(" " + text.rstrip()))))
        elif not lines or lines[-1]:
            lines.append(())
    return lines


def _item(found: re.Match[str]) -> DrawnItem:
    space, dots, letters, scripts, primes, other = found.groups()
    if dots:
        return DrawnItem("")
    if other:
        return DrawnItem(other, is_literal=True, glued=not space)
    label = re.search(r"\^\{\(?(\w+)\)?\}$|^\^\{\(?(\w+)\)?\}", scripts)
    if label:
        scripts = scripts.replace(label[0], "")
        letters += "^" + (label[1] or label[2])
    indices = parse_formula("x" + scripts, _LETTERS).parts
    return DrawnItem(letters + primes, indices, glued=not space)


def fold(lines: list[DrawnLine]) -> list[DrawnLine | Rows]:
    lines = [_with_arrays(line) for line in lines]
    folded: list[DrawnLine | Rows] = []
    done = 0
    for gap, line in enumerate(lines):
        if line or gap < done:
            continue
        start, end, period = _extent(lines, gap, done)
        groups = [line for line in lines[start:end] if line]
        folded += _numbered_rows(lines[done:start])
        folded.append(_rows([groups[n : n + period] for n in range(0, len(groups), period)]))
        done = end
    return folded + _numbered_rows(lines[done:])


def _with_arrays(line: DrawnLine) -> DrawnLine:
    items: list[DrawnItem] = []
    start = 0
    while start < len(line):
        end = start + 1
        while end < len(line) and _continues(line[start:end], line[end]):
            end += 1
        run = [item for item in line[start:end] if item.letters]
        has_dots = len(run) < end - start
        if has_dots and len(run) < 2:
            raise Unreadable("its dots do not stand between two values of one array")
        # `c_1 c_2` are two values, and `c_1 c_2 c_3` an array.
        if has_dots or len(run) > 2 or (len(run) == 2 and run[1].glued):
            items.append(_array(run))
        else:
            items += run
        start = end
    return tuple(items)


def _continues(run: DrawnLine, item: DrawnItem) -> bool:
    first = run[0]
    if not item.letters:
        return bool(first.indices)
    if item.letters != first.letters or len(item.indices) != len(first.indices):
        return False
    if not run[-1].letters:
        return True
    steps = [_step(old, new) for old, new in zip(run[-1].indices, item.indices, strict=True)]
    return [step for step in steps if step != 0] in ([1], [-1])


def _step(old: Formula | Axis, new: Formula | Axis) -> int | None:
    return difference(new, old) if isinstance(old, Formula) and isinstance(new, Formula) else None


def _array(run: list[DrawnItem]) -> DrawnItem:
    indices = list(run[0].indices)
    pairs = list(zip(indices, run[-1].indices, strict=True))
    moving = [place for place, (first, last) in enumerate(pairs) if first != last]
    if not moving:
        raise Unreadable(f"the indices of {run[0].letters} do not change")
    first, last = pairs[moving[-1]]
    assert isinstance(first, Formula) and isinstance(last, Formula)
    indices[moving[-1]] = Axis(last, first) if as_integer(last) in (0, 1) else Axis(first, last)
    return DrawnItem(run[0].letters, tuple(indices), glued=any(item.glued for item in run[1:]))


def _signature(line: DrawnLine) -> tuple[tuple[str, int], ...]:
    """What the lines of one repetition share. A short row of a triangle is not yet an array."""
    return tuple(dict.fromkeys((item.letters, len(item.indices)) for item in line))


def _extent(lines: list[DrawnLine], gap: int, done: int) -> tuple[int, int, int]:
    """Where the repetition around these dots starts and ends, and how many lines it repeats."""
    signatures = [_signature(line) for line in lines]
    for period in range(1, gap - done + 1):
        group = signatures[gap - period : gap]
        if group != signatures[gap + 1 : gap + 1 + period] or not all(group):
            continue
        start, end = gap, gap + 1
        while start - period >= done and signatures[start - period : start] == group:
            start -= period
        while signatures[end : end + period] == group:
            end += period
        return start, end, period
    raise Unreadable("the lines above and below its dots do not match")


def _fixed(item: DrawnItem) -> list[Formula]:
    return [index for index in item.indices if isinstance(index, Formula)]


def _numbered_rows(lines: list[DrawnLine]) -> list[DrawnLine | Rows]:
    """Rows that are all written out, such as S_1, S_2 and S_3."""
    runs: list[list[DrawnLine]] = []
    for line in lines:
        if runs and _signature(line) == _signature(runs[-1][-1]) and _fixed(line[0]):
            runs[-1].append(line)
        else:
            runs.append([line])
    folded: list[DrawnLine | Rows] = []
    for run in runs:
        heads = [_fixed(line[0]) for line in run]
        if len(run) > 1 and all(1 in map(_step, *pair, strict=False) for pair in pairwise(heads)):
            folded.append(_rows([[line] for line in run]))
        else:
            folded += run
    return folded


def _rows(groups: list[list[DrawnLine]]) -> Rows:
    heads = [_fixed(group[0][0]) for group in groups]
    moving = [column for column in zip(*heads, strict=False) if column[0] != column[-1]]
    if not moving:
        raise Unreadable("its repeated lines are not numbered")
    numbers = moving[0]
    lines = []
    for versions in zip(*groups, strict=True):
        if len({len(line) for line in versions}) > 1:
            versions = tuple(map(_as_arrays, versions))
        if len({len(line) for line in versions}) > 1:
            raise Unreadable("its repeated lines differ in length")
        lines.append(tuple(_general(items, numbers) for items in zip(*versions, strict=True)))
    return Rows(Axis(numbers[0], numbers[-1]), tuple(lines))


def _as_arrays(line: DrawnLine) -> DrawnLine:
    """Make an array of a row that has only two values, as near the tip of a triangle."""
    if len(line) > 1 and _continues(line[-2:-1], line[-1]):
        return (*line[:-2], _array(list(line[-2:])))
    return line


def _general(items: tuple[DrawnItem, ...], numbers: tuple[Formula, ...]) -> DrawnItem:
    """The item of any row, from those of the rows that are drawn."""
    indices: list[Formula | Axis] = []
    for column in zip(*(item.indices for item in items), strict=False):
        firsts = [index.first if isinstance(index, Axis) else index for index in column]
        lasts = [index.last if isinstance(index, Axis) else index for index in column]
        if any(isinstance(index, Axis) for index in column):
            indices.append(Axis(_in_any_row(firsts, numbers), _in_any_row(lasts, numbers)))
        else:
            indices.append(_in_any_row(firsts, numbers))
    is_array = any(isinstance(index, Axis) for index in indices)
    glued = any(item.glued for item in items) if is_array else items[0].glued
    return replace(items[0], indices=tuple(indices), glued=glued)


def _in_any_row(values: list[Formula], numbers: tuple[Formula, ...]) -> Formula:
    if all(value == values[0] for value in values):
        return values[0]
    pairs = list(zip(values, numbers, strict=True))
    for candidates in (
        {combined(value, ROW, minus=(row,)) for value, row in pairs},
        {combined(value, row, minus=(ROW,)) for value, row in pairs},
    ):
        if len(candidates) == 1:
            return candidates.pop()
    # A length such as K_1, or a slip in the last row's numbers: the first row decides.
    return replaced(values[0], numbers[0], ROW)
