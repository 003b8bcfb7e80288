"""Making one column of choices or of strings."""

import sys
from collections.abc import Sequence
from typing import Any

from judge.formats.evaluator import evaluate_in
from judge.formats.generate.grids import USUAL_SHAPES, make_rows
from judge.formats.generate.mazes import SHAPES
from judge.formats.generate.number_columns import quota_ranges, runs_of
from judge.formats.generate.sequences import arranged, with_counts
from judge.formats.generate.steps import Step
from judge.formats.generate.strings import fitting_words, strings
from judge.formats.generate.style import Style, Unmet
from judge.formats.model import Column, Scope, Values

_MAX_LETTERED_CELLS = 10_000


def chosen(step: Step, style: Style, total: int) -> Column:
    rng = style.rng
    if step.distinct_in is not None and total <= len(step.choices):
        return rng.sample(step.choices, total)
    weights = [rng.choice((1, 2, 2, 4)) for _ in step.choices]
    return arranged(style, rng.choices(step.choices, weights, k=total))


def string_column(step: Step, style: Style, values: Values, lengths: list[int]) -> Column:
    if step.grid is None:
        return strings(style, step.alphabet, lengths, step.has_distinct_characters)
    column: Column = []
    for run in runs_of(step.scope[:-1], step, values):
        height, width = run.stop - run.start, max(lengths[run], default=0)
        words = fitting_words(style, step.alphabet) if len(step.alphabet) > 6 else []
        rows: Sequence[str]
        if words and height * width < _MAX_LETTERED_CELLS:
            word = max(words, key=len)
            rows = _lettered_rows(style, word if word[1:] else "".join(words), height, width)
        else:
            shape, far_apart = style.choose(SHAPES, USUAL_SHAPES), style.fills_budget
            rows = make_rows(step.grid, style.rng, height, width, shape, far_apart=far_apart)
        column += [row[:length] for row, length in zip(rows, lengths[run], strict=True)]
    return column


def _lettered_rows(style: Style, word: str, height: int, width: int) -> list[str]:
    """The word runs across and down, and some cells hold another of its letters."""
    rng, noise = style.rng, style.rng.choice((0, 0.1, 0.3, 1))
    return [
        "".join(
            rng.choice(word) if rng.random() < noise else word[(y + x) % len(word)]
            for x in range(width)
        )
        for y in range(height)
    ]


def with_quotas(step: Step, style: Style, values: Values, column: Column) -> Column:
    """With each counted value or character as often as its rule asks."""
    is_text = step.type == "string"
    for scope in dict.fromkeys(quota.scope for quota in step.quotas if quota.counted):
        column = list(column)
        runs = runs_of(scope, step, values)
        for run, allowed in zip(runs, _allowed_counts(step, scope, values), strict=True):
            items = list("".join(filter(None, column[run]))) if is_text else column[run]
            known = step.alphabet or step.choices or dict.fromkeys(filter(None, items))
            fitting = {
                item: range(times.start, min(times.stop, len(items) + 1))
                for item, times in allowed.items()
                if not is_text or len(item) == 1
            }
            if sum(times.start for times in fitting.values()) > len(items):
                raise Unmet
            changed = with_counts(style.rng, items, fitting, list(known))
            column[run] = _cut_like(column[run], "".join(changed)) if is_text else changed
    return column


def _allowed_counts(step: Step, scope: Scope, values: Values) -> list[dict[Any, range]]:
    allowed: list[dict[Any, range]] = [{} for _ in range(values.total(scope))]
    for quota in step.quotas:
        if quota.counted is None or quota.scope != scope:
            continue
        items = evaluate_in(quota.counted, scope, values)
        ends = quota_ranges(quota.limits, scope, values)
        for known, item, least, most in zip(allowed, items, *ends, strict=True):
            if type(item) in (str, int):
                old = known.get(item, range(sys.maxsize))
                stop = old.stop if most is None else min(old.stop, most + 1)
                known[item] = range(max(old.start, least or 0), stop)
    return allowed


def _cut_like(texts: Column, joined: str) -> Column:
    result, start = [], 0
    for text in texts:
        result.append(text and joined[start : start + len(text)])
        start += len(text or "")
    return result
