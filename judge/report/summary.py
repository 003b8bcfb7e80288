"""The overview of a run with many solutions."""

from collections.abc import Sequence

from judge.report.failure import explain_surprise
from judge.report.text import (
    cells,
    clip_start,
    counted,
    milliseconds,
    pad,
    paint,
    paint_verdict,
    visible,
    wrap,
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


def summary(run: RunResult, width: int, *, in_full: bool) -> list[str]:
    sections = []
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
    sections.append(wrap(closing_line(run), width))
    sections[-1] = [paint(line, "good" if run.ok else "bad") for line in sections[-1]]
    return [line for section in filter(None, sections) for line in ("", *section)][1:]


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
    text = f"wanted {visible(result.expectation.label)}, got {result.verdict}"
    skipped = sum(case.verdict == "SKIP" for case in result.cases)
    if skipped and not result.compile_error:
        text += f" ({counted(skipped, 'case')} skipped; --all runs them)"
    return text


def passed_share(result: SolutionResult) -> str:
    return f"{sum(case.verdict == 'AC' for case in result.cases)}/{len(result.cases)}"


def slowest(result: SolutionResult) -> str:
    return milliseconds(max((case.cpu_ms for case in result.cases), default=0))


def _table(rows: Sequence[Sequence[str]], right_aligned: Sequence[int] = ()) -> list[str]:
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            " " * (width - cells(text)) + text if place in right_aligned else pad(text, width)
            for place, (text, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]
    return [paint(lines[0].rstrip(), "faint"), *lines[1:]]


def _listing(results: Sequence[SolutionResult], width: int) -> list[str]:
    rows = [
        (
            paint(standing(result), "faint" if result.ok else "bad"),
            clip_start(visible(result.solution), width - 38),
            visible(result.expectation.label),
            paint_verdict(result.verdict),
            passed_share(result),
            slowest(result),
        )
        for result in results
    ]
    heading = ("", "solution", "wanted", "got", "passed", "slowest")
    return _table([heading, *rows], right_aligned=(4, 5)) if rows else []


def _author_tables(results: Sequence[SolutionResult], width: int) -> list[list[str]]:
    """Authors by problems, continued in another table when the problems do not fit."""
    found: dict[tuple[str, str], list[str]] = {}
    for result in results:
        cell = paint_verdict(result.verdict)
        cell += "" if result.verdict in ("AC", "CE") else f" {passed_share(result)}"
        found.setdefault((result.author, result.problem), []).append(
            f"{cell} (excused)" if result.excused else cell
        )
    authors = list(dict.fromkeys(author for author, _ in found))
    names = ["author", *(clip_start(visible(author), 24) for author in authors)]
    tables: list[list[list[str]]] = []
    for problem in sorted({problem for _, problem in found}):
        column = [visible(problem), *(", ".join(found.get((a, problem), "-")) for a in authors)]
        if not tables or sum(max(map(cells, part)) + 2 for part in [*tables[-1], column]) > width:
            tables.append([names])
        tables[-1].append(column)
    return [_table(list(zip(*columns, strict=True))) for columns in tables]


def _surprise(result: SolutionResult, width: int) -> list[str]:
    title = f"{paint(visible(result.solution), 'strong')}: {wanted_and_got(result)}"
    return [title, *explain_surprise(result, width, _DETAIL_LINES)]


def change_lines(changes: Sequence[Change], width: int) -> list[str]:
    lines = []
    for kind, role in _CHANGE_ROLES.items():
        by_solution: dict[str, list[str]] = {}
        for change in changes:
            if change.kind == kind:
                note = f"({change.note})" if change.case and change.note else change.note
                by_solution.setdefault(change.solution, []).append(f"{change.case} {note}".strip())
        # One new or vanished case touches every solution alike, and is worth one line.
        grouped: dict[tuple[str, ...], list[str]] = {}
        for solution, items in by_solution.items():
            is_shared = kind in ("new", "vanished") and all(items)
            grouped.setdefault((*items, "" if is_shared else solution), []).append(solution)
        for (*items, _), solutions in grouped.items():
            named = ", ".join(filter(None, items[:_MAX_CASES_NAMED]))
            more = f" and {len(rest)} more" if (rest := items[_MAX_CASES_NAMED:]) else ""
            subject = solutions[0] if len(solutions) == 1 else counted(len(solutions), "solution")
            first, *others = wrap(f"{kind}: {subject}{named and ': '}{named}{more}", width, "  ")
            lines += [first.replace(kind, paint(kind, role), 1), *("  " + line for line in others)]
    return [paint("Against the baseline:", "strong"), *(lines or ["  no changes"])]
