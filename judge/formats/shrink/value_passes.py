"""Ways to make any input shorter, and its values plainer."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from operator import add
from typing import Any

from judge.formats.generate.number_columns import runs_of
from judge.formats.generate.plan import Plan
from judge.formats.generate.steps import Step, with_working_columns
from judge.formats.input.reals import scaled_real
from judge.formats.model import Values
from judge.formats.shrink.editor import (
    Editor,
    Edits,
    Span,
    doublings,
    edit,
    first_number,
    numbered_by,
    spans,
)

_COARSE_PARTS = 4
_MAX_PARTS_OF_A_NUMBER = 64  # For a size that counts nothing, such as N of `1 <= u <= N`.
_MAX_VALUES_ONE_BY_ONE = 300


def _sizes(plan: Plan) -> list[Step]:
    """Those that are free to change, outermost first. Grids have passes of their own too."""
    steps = [
        step
        for step in plan.steps.values()
        if step.type == "integer" and (step.is_size or any(numbered_by(plan, step)))
    ]
    return sorted(filter(_is_free, steps), key=lambda step: len(step.scope))


def _is_free(step: Step) -> bool:
    return {low.expr for low in step.lows}.isdisjoint(high.expr for high in step.highs)


def _lowered(editor: Editor, size: Step, run: int, span: Span, renumbers: bool) -> None:
    editor.lower(size, run, span, renumbers)
    for step in numbered_by(editor.plan, size):
        # What is left of a permutation closes up.
        if not renumbers and step.scope and step.distinct_in is not None:
            _ranked(editor, step)


def _drops(plan: Plan, values: Values, all_parts: Callable[[int], Iterable[int]]) -> Edits:
    columns = with_working_columns(plan.format, values).columns
    for size in _sizes(plan):
        ways = (True, False) if any(numbered_by(plan, size)) else (False,)
        for run, length in enumerate(columns[size.name]):
            if not length or length < 0:
                continue
            for parts in all_parts(length if size.is_size else min(length, _MAX_PARTS_OF_A_NUMBER)):
                for span in spans(length, parts):
                    for renumbers in ways:
                        yield edit(plan, values, _lowered, size, run, span, renumbers)


def coarse_drops(plan: Plan, values: Values) -> Edits:
    return _drops(plan, values, lambda length: doublings(1, min(length, _COARSE_PARTS)))


def fine_drops(plan: Plan, values: Values) -> Edits:
    return _drops(plan, values, partial(doublings, 2 * _COARSE_PARTS))


def _without_pair(editor: Editor, size: Step, run: int, first: int, second: int) -> None:
    editor.lower(size, run, (second, second + 1))
    editor.lower(size, run, (first, first + 1))


def paired_drops(plan: Plan, values: Values) -> Edits:
    """Two at once keep a count even, or brackets matched."""
    columns = with_working_columns(plan.format, values).columns
    for size in _sizes(plan):
        for run, length in enumerate(columns[size.name][:3]):
            if size.is_size and length and length <= 16:
                for second in reversed(range(length)):
                    for first in reversed(range(second)):
                        yield edit(plan, values, _without_pair, size, run, first, second)


def _numbers(plan: Plan) -> list[Step]:
    return [step for step in plan.steps.values() if step.type == "integer" and not step.is_size]


def _ranked(editor: Editor, step: Step) -> None:
    column: list[Any] = []
    for rows in runs_of(step.distinct_in or (), step, editor.values):
        run = editor.columns[step.name][rows]
        rank = _ranks(run, first_number(step))
        column += [rank.get(value) for value in run]
    editor.columns[step.name] = column


def _ranks(numbers: Iterable[int | None], first: int) -> dict[int, int]:
    present = sorted({number for number in numbers if number is not None})
    return {number: rank for rank, number in enumerate(present, first)}


def _mapped(editor: Editor, steps: list[Step], change: Callable[[int], int]) -> None:
    for step in steps:
        column = editor.columns[step.name]
        editor.columns[step.name] = [None if one is None else change(one) for one in column]


def _divided(divisor: int, number: int) -> int:
    return number // divisor if number >= 0 else -(-number // divisor)


def _replaced(replacements: Mapping[int, int], number: int) -> int:
    return replacements.get(number, number)


def joint_changes(plan: Plan, values: Values) -> Edits:
    """The same change to many numbers, which keeps the order and the equalities between them."""
    numbers = _numbers(plan)
    for steps in [numbers, *([step] for step in numbers)]:
        present = {one for step in steps for one in values.columns[step.name] if one is not None}
        if not present:
            continue
        least, largest = min(present), max(map(abs, present))
        ranks = _ranks(present | {0}, -sum(number < 0 for number in present))
        changes: list[Callable[[int], int]] = [partial(_replaced, ranks), abs]
        changes += [partial(_divided, 10**digits) for digits in (9, 3, 1) if 10**digits <= largest]
        changes.append(partial(_divided, 2))
        changes += [partial(add, nearer - least) for nearer in _towards_zero(least)]
        if len(present) <= 30:
            changes += [
                partial(_replaced, {number: nearer})
                for number in sorted(present)
                for nearer in _towards_zero(number)
            ]
        for change in changes:
            yield edit(plan, values, _mapped, steps, change)


def _towards_zero(number: int) -> Iterator[int]:
    """Zero and a few small ones, then ever nearer to the number."""
    sign, size = (1, number) if number > 0 else (-1, -number)
    wished = [0, 1, 2, 3, size >> size.bit_length() // 2]
    # The steps fall evenly, so that none is left to be repeated a million times.
    steps = [size >> shift for shift in range(1, size.bit_length(), 2)]
    wished += [size - step for step in (*steps, 2, 1)]
    return (sign * one for one in dict.fromkeys(wished) if 0 <= one < size)


def _plainest(step: Step) -> Any:
    if step.choices:
        return step.choices[0]
    return scaled_real(0, 0) if step.type == "real" else 0


def _cleared(editor: Editor, step: Step, span: Span) -> None:
    column, plain = editor.columns[step.name], _plainest(step)
    block = [None if value is None else plain for value in column[span[0] : span[1]]]
    editor.columns[step.name] = column[: span[0]] + block + column[span[1] :]


def _with_plain_characters(editor: Editor, step: Step, run: int, span: Span) -> None:
    text = editor.columns[step.name][run]
    editor.put(
        step.name, run, text[: span[0]] + step.alphabet[0] * (span[1] - span[0]) + text[span[1] :]
    )


def clearings(plan: Plan, values: Values, most_parts: int) -> Edits:
    """Runs of values become the plainest that their limits allow."""
    for name in plan.format.variables:
        step, column = plan.steps[name], values.columns[name]
        if step.is_size or step.grid or step.pair:
            continue
        if step.type != "string" or step.choices:
            for parts in doublings(1, min(len(column), most_parts)):
                for span in spans(len(column), parts):
                    yield edit(plan, values, _cleared, step, span)
            continue
        for run, text in enumerate(column[:most_parts]):
            for parts in doublings(1, min(len(text or ""), most_parts)):
                for span in spans(len(text or ""), parts):
                    yield edit(plan, values, _with_plain_characters, step, run, span)


def single_changes(plan: Plan, values: Values) -> Edits:
    for name in plan.format.variables:
        step = plan.steps[name]
        if step.is_size or not step.is_number:
            continue
        for place, value in enumerate(values.columns[name][:_MAX_VALUES_ONE_BY_ONE]):
            if value is None:
                continue
            nearer: list[Any] = list(_towards_zero(int(value)))
            if step.type == "real":
                nearer = [scaled_real(whole, 0) for whole in nearer]
                nearer += [scaled_real(int(value * 10**few), few) for few in range(step.decimals)]
            for smaller in nearer:
                yield edit(plan, values, Editor.put, name, place, smaller)
