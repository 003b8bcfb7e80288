"""A run with many solutions: its progress in a log, and the overview at its end."""

from collections.abc import Callable, Sequence

from judge.errors import first_few
from judge.report.failure import explain_surprise
from judge.report.layout import wrap
from judge.report.screen import Screen
from judge.report.tables import author_tables, outcome, points, solution_table, time_tables
from judge.report.text import Line, counted, paint
from judge.results.events import Event, Planned, Status
from judge.results.records import Change, RunResult, SolutionResult

_DETAIL_LINES = 18
_MAX_EXPLAINED = 50  # Further surprises get one line each.
_MAX_CASES_NAMED, _MAX_HARMLESS_CHANGES = 3, 20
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
        sections += [solution_table([one for one in run.results if not one.author], width)]
        sections += author_tables(run, width)
        surprises = surprises_of(run)
        sections += [_surprise(result, width) for result in surprises[:_MAX_EXPLAINED]]
        sections += [[_title(result) for result in surprises[_MAX_EXPLAINED:]]]
    else:
        sections += time_tables(run.results, width)
    if run.changes is not None:
        sections.append(change_lines(run.changes, width))
    tolerances = {one.problem: one.tolerance_text for one in run.results if one.tolerance}
    if in_full and tolerances:
        listed = ", ".join(f"{name} {text}" for name, text in tolerances.items())
        sections.append(wrap(f"Tolerance: {listed}", width))
    sections.append(wrap(paint(closing_line(run), "good" if run.ok else "bad"), width))
    return [line for section in filter(None, sections) for line in (Line(), *section)][1:]


def closing_line(run: RunResult) -> str:
    total = len(run.results)
    surprises = len(surprises_of(run))
    unfinished = sum(not result.ok for result in run.results) - surprises
    excused = sum(result.excused for result in run.results)
    ran = [result for result in run.results if not result.compile_error]
    skipped = sum(case.verdict == "SKIP" for result in ran for case in result.cases)
    errors = len(run.errors) - run.incomplete  # The interruption is listed among them.
    reused = sum(result.reused for result in run.results)
    counts = {
        f"{excused:,} excused by the baseline": excused,
        f"{surprises:,} not": surprises,
        f"{unfinished:,} unfinished": unfinished,
        counted(errors, "error"): errors,
        f"{counted(skipped, 'case')} skipped": skipped,
        f"{reused:,} reused": reused,
    }
    parts = [
        f"{total - surprises - unfinished - excused:,} of {counted(total, 'solution')} as expected"
    ]
    parts += [text for text, count in counts.items() if count]
    shard = f" (shard {run.shard[0]}/{run.shard[1]})" if run.shard else ""
    return ("Incomplete: " if run.incomplete else "") + ", ".join(parts) + shard


def surprises_of(run: RunResult) -> list[SolutionResult]:
    """Those worth explaining. That an interrupted run never got to a solution is not."""
    surprises = [result for result in run.results if not result.ok]
    return [one for one in surprises if not (run.incomplete and one.verdict == "SKIP")]


def wanted_and_got(result: SolutionResult) -> str:
    text = f"wanted {result.expectation.label}, got {result.verdict}"
    if result.telling_verdict != result.verdict:
        text += f" and {result.telling_verdict}"
    elif result.verdict == result.expectation.label and result.surprise:
        text += f", but not as required: {result.surprise}"
    if result.score is not None:
        text += f", score {points(result)}"
    skipped = sum(case.verdict == "SKIP" for case in result.cases)
    if skipped and not result.compile_error:
        advice = "; --all runs them" if result.stops_at_tle else ""
        text += f" ({counted(skipped, 'case')} skipped{advice})"
    return text


def _title(result: SolutionResult) -> Line:
    return paint(result.solution, "strong") + f": {wanted_and_got(result)}"


def _surprise(result: SolutionResult, width: int) -> list[Line]:
    return [_title(result), *explain_surprise(result, width, _DETAIL_LINES)]


def change_lines(changes: Sequence[Change], width: int) -> list[Line]:
    lines = []
    for kind, role in _CHANGE_ROLES.items():
        groups = _grouped([change for change in changes if change.kind == kind])
        shown = groups if role else groups[:_MAX_HARMLESS_CHANGES]
        for subject, items in shown:
            text = f": {subject}"
            if named := list(filter(None, items)):
                text += f": {first_few(named, _MAX_CASES_NAMED)}"
            lines += ["  " + line for line in wrap(paint(kind, role) + text, width - 2)]
        if len(shown) < len(groups):
            lines.append(Line(f"  {kind}: {len(groups) - len(shown):,} more"))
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


class ProgressLog:
    """Where there is no terminal to animate: a line for each solution. It passes each event on."""

    def __init__(self, screen: Screen, pass_on: Callable[[Event], None]) -> None:
        self._screen, self._pass_on = screen, pass_on
        self._done = self._total = 0

    def __call__(self, event: Event) -> None:
        self._pass_on(event)
        if isinstance(event, Planned):
            self._done, self._total = 0, event.solutions
        elif isinstance(event, Status) and not event.lasting:
            self._screen.print([event.text])
        elif isinstance(event, SolutionResult):
            self._done += 1
            count = f"[{self._done}/{self._total}]"
            self._screen.print([f"{count} {event.solution}: " + outcome(event) + _remark(event)])


def _remark(result: SolutionResult) -> str:
    """Whether a failure is excused is known only at the end, so no line here says FAIL."""
    remarks = []
    if result.expectation.label != "AC":
        remarks.append(f"wanted {result.expectation.label}")
    if result.reused:
        remarks.append("reused")
    return f" ({', '.join(remarks)})" if remarks else ""
