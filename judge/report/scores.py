"""A solution's score, and what it earned in each subtask."""

from judge.report.layout import cells, clip, pad
from judge.report.text import Line, paint
from judge.results.records import CaseResult, SolutionResult
from judge.results.scores import Score, score_text
from judge.results.verdict import Verdict

_MAX_SUBTASKS_LISTED = 12
_MAX_NAME_WIDTH = 28


def score_lines(result: SolutionResult, width: int) -> list[Line]:
    if result.score is None:
        return []
    total = paint(f"score {score_text(result.score, result.max_score)}", "strong")
    if result.is_partial or any(case.verdict == Verdict.SKIP for case in result.cases):
        total += "" if result.compile_error else paint(" (cases not run earn nothing)", "faint")
    if result.compile_error:
        return [total]
    listed = result.subtasks
    if len(listed) > _MAX_SUBTASKS_LISTED:
        short = [task for task in listed if task.score != task.max_score]
        listed = tuple(short[:_MAX_SUBTASKS_LISTED])
    by_name = {case.name: case for case in result.cases}
    names = [clip(task.name, _MAX_NAME_WIDTH) for task in listed]
    points = [score_text(task.score, task.max_score) for task in listed]
    name_width, points_width = max(map(cells, names), default=0), max(map(len, points), default=0)
    lines = [total]
    for task, name, earned in zip(listed, names, points, strict=True):
        line = "  " + pad(name, name_width) + "  " + earned.rjust(points_width)
        cause = _cause(task, by_name)
        lines.append(clip(line + paint(f"  {cause}", "faint") if cause else line, width))
    unlisted = len(result.subtasks) - len(listed)
    if unlisted:
        lines.append(paint(f"  … and {unlisted:,} more (--json lists all)", "faint"))
    return lines


def _cause(task: Score, by_name: dict[str, CaseResult]) -> str:
    """The failure that cost it most."""
    failures = [by_name[name] for name in task.cases if name in by_name and by_name[name].failed]
    if not failures:
        return ""
    worst = min(failures, key=lambda case: case.share or 0)
    if worst.share:
        return f"{worst.share * 100:.4g}% on {worst.name}"
    return f"{worst.verdict} on {worst.name}"
