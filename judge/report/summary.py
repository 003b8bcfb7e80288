"""The overview of a run with many solutions."""

from collections.abc import Sequence

from judge.report.failure import explain_surprise
from judge.report.layout import cells, clip_start, table, wrap
from judge.report.text import (
    Line,
    counted,
    joined,
    milliseconds,
    paint,
    paint_verdict,
)
from judge.results.records import Change, RunResult, SolutionResult

_DETAIL_LINES = 18
_MAX_CASES_NAMED = 3
_CHANGE_ROLES = {
    "newly failing": "bad",
    "slower": "limit",
    "fixed": "good",
    "new": "",
    "vanished": "",
}


def summary(run: RunResult, width: int, *, in_full: bool) -> list[Line]:
    sections: list[list[Line]] = []
    if in_full:
        sections += [_listing([r for r in run.results if not r.author], width)]
        sections += _author_tables([result for result in run.results if result.author], width)
        sections += [_surprise(result, width) for result in run.results if not result.ok]
    if run.changes is not None:
        sections.append(change_lines(run.changes, width))
    tolerances = {result.problem: result.tolerance for result in run.results if result.tolerance}
    if in_full and tolerances:
        listed = ", ".join(f"{name} {value:g}" for name, value in tolerances.items())
        sections.append(wrap(f"Tolerance: {listed}", width))
    sections.append(wrap(paint(closing_line(run), "good" if run.ok else "bad"), width))
    return [line for section in filter(None, sections) for line in (Line(), *section)][1:]


def closing_line(run: RunResult) -> str:
    total = len(run.results)
    surprises = sum(not result.ok for result in run.results)
    excused = sum(result.excused for result in run.results)
    ran = [result for result in run.results if not result.compile_error]
    skipped = sum(case.verdict == "SKIP" for result in ran for case in result.cases)
    counts = {
        f"{excused} excused by the baseline": excused,
        f"{surprises} not": surprises,
        counted(len(run.errors), "error"): len(run.errors),
        f"{counted(skipped, 'case')} skipped": skipped,
    }
    parts = [f"{total - surprises - excused} of {counted(total, 'solution')} as expected"]
    parts += [text for text, count in counts.items() if count]
    shard = f" (shard {run.shard[0]}/{run.shard[1]})" if run.shard else ""
    return ", ".join(parts) + shard


def standing(result: SolutionResult) -> str:
    if not result.ok:
        return "FAIL"
    if result.is_partial and result.expectation.unmet(result.cases):
        return "open"  # The failure that it must have may lie in a case that was left out.
    return "excused" if result.excused else "ok"


def wanted_and_got(result: SolutionResult) -> str:
    text = f"wanted {result.expectation.label}, got {result.verdict}"
    skipped = sum(case.verdict == "SKIP" for case in result.cases)
    if skipped and not result.compile_error:
        text += f" ({counted(skipped, 'case')} skipped; --all runs them)"
    return text


def passed_share(result: SolutionResult) -> str:
    return f"{sum(case.verdict == 'AC' for case in result.cases)}/{len(result.cases)}"


def slowest(result: SolutionResult) -> str:
    return milliseconds(max((case.cpu_ms for case in result.cases), default=0))


def _listing(results: Sequence[SolutionResult], width: int) -> list[Line]:
    rows = [
        (
            paint(standing(result), "faint" if result.ok else "bad"),
            clip_start(result.solution, width - 38),
            result.expectation.label,
            paint_verdict(result.verdict),
            passed_share(result),
            slowest(result),
        )
        for result in results
    ]
    heading = ("", "solution", "wanted", "got", "passed", "slowest")
    return table(heading, rows, right_aligned=(4, 5)) if rows else []


def _author_tables(results: Sequence[SolutionResult], width: int) -> list[list[Line]]:
    """Authors by problems, continued in another table when the problems do not fit."""
    found: dict[tuple[str, str], list[Line]] = {}
    for result in results:
        cell = paint_verdict(result.verdict)
        cell += "" if result.verdict in ("AC", "CE") else f" {passed_share(result)}"
        cell += " (excused)" if result.excused else ""
        found.setdefault((result.author, result.problem), []).append(cell)
    authors = list(dict.fromkeys(author for author, _ in found))
    names = [Line("author"), *(clip_start(author, 24) for author in authors)]
    pages: list[list[list[Line]]] = []
    for problem in sorted({problem for _, problem in found}):
        column = [Line(problem)]
        column += (joined(", ", found.get((author, problem), ["-"])) for author in authors)
        if not pages or sum(max(map(cells, part)) + 2 for part in [*pages[-1], column]) > width:
            pages.append([names])
        pages[-1].append(column)
    tables = []
    for columns in pages:
        heading, *rows = zip(*columns, strict=True)
        tables.append(table([title.plain for title in heading], rows))
    return tables


def _surprise(result: SolutionResult, width: int) -> list[Line]:
    title = paint(result.solution, "strong") + f": {wanted_and_got(result)}"
    return [title, *explain_surprise(result, width, _DETAIL_LINES)]


def change_lines(changes: Sequence[Change], width: int) -> list[Line]:
    lines = []
    for kind, role in _CHANGE_ROLES.items():
        for subject, items in _grouped([change for change in changes if change.kind == kind]):
            text = f": {subject}"
            if any(items):
                text += ": " + ", ".join(filter(None, items[:_MAX_CASES_NAMED]))
            if len(items) > _MAX_CASES_NAMED:
                text += f" and {len(items) - _MAX_CASES_NAMED} more"
            lines += ["  " + line for line in wrap(paint(kind, role) + text, width - 2)]
    return [paint("Against the baseline:", "strong"), *(lines or [Line("  no changes")])]


def _grouped(changes: Sequence[Change]) -> list[tuple[str, tuple[str, ...]]]:
    """For changes of one kind: whom each line is about, and the cases that it names."""
    by_solution: dict[str, list[str]] = {}
    for change in changes:
        note = f"({change.note})" if change.case and change.note else change.note
        by_solution.setdefault(change.solution, []).append(f"{change.case} {note}".strip())
    # One new or vanished case touches every solution alike, and is worth one line.
    groups: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for solution, items in by_solution.items():
        is_shared = changes[0].kind in ("new", "vanished") and all(items)
        groups.setdefault(("" if is_shared else solution, tuple(items)), []).append(solution)
    return [
        (solutions[0] if len(solutions) == 1 else counted(len(solutions), "solution"), items)
        for (_, items), solutions in groups.items()
    ]
