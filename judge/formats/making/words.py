"""Making one column of choices or of strings."""

from judge.formats.evaluation import evaluate_in
from judge.formats.making.columns import quota_ranges, runs_of
from judge.formats.making.grids import USUAL_SHAPES, make_rows
from judge.formats.making.sequences import arranged, strings, with_count
from judge.formats.making.shapes import SHAPES
from judge.formats.making.steps import Step
from judge.formats.making.style import Style
from judge.formats.model import Column, Values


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
        shape = style.choose(SHAPES, USUAL_SHAPES)
        rows = make_rows(step.grid, style.rng, height, width, shape, far_apart=style.fills_budget)
        column += [row[:length] for row, length in zip(rows, lengths[run], strict=True)]
    return column


def with_quotas(step: Step, style: Style, values: Values, column: Column) -> Column:
    """With each counted value or character as often as its rule asks."""
    quotas = [quota for quota in step.quotas if quota.counted is not None]
    subjects = [evaluate_in(one.counted, one.scope, values) for one in quotas if one.counted]
    reserved = {counted for subject in subjects for counted in subject}
    for quota, subject in zip(quotas, subjects, strict=True):
        column = list(column)
        least, most = quota_ranges(quota.limits, quota.scope, values)
        for number, run in enumerate(runs_of(quota.scope, step, values)):
            part, counted = column[run], subject[number]
            is_text = step.kind == "string"
            if type(counted) not in (str, int):
                continue
            items = "".join(filter(None, part)) if is_text else part
            count = items.count(counted)
            wanted = count if most[number] is None else min(count, most[number])
            wanted = max(wanted, least[number] or 0)
            if wanted == count or (is_text and len(counted) != 1):
                continue
            known = step.alphabet or step.choices or dict.fromkeys(part)
            others = [one for one in known if one not in reserved and one is not None]
            changed = with_count(style.rng, list(items), counted, wanted, others)
            column[run] = _cut_like(part, "".join(changed)) if is_text else changed
    return column


def _cut_like(texts: Column, joined: str) -> Column:
    result, start = [], 0
    for text in texts:
        result.append(text and joined[start : start + len(text)])
        start += len(text or "")
    return result
