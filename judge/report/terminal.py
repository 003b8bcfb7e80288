"""The report that `run` and `verify` print."""

from collections import Counter
from collections.abc import Sequence

from judge.report.blocks import LabelledBlock, fair_shares, labelled, shortened
from judge.report.failure import explain, explain_surprise, shown_message
from judge.report.layout import UNLIMITED, cells, clip, clip_start, pad, wrap
from judge.report.screen import Screen
from judge.report.text import (
    Line,
    Text,
    counted,
    data_lines,
    mebibytes,
    milliseconds,
    paint,
    paint_verdict,
    split_lines,
)
from judge.results.events import Event, Replayed, Started, Status
from judge.results.records import CaseResult, Detail, RunResult, SolutionResult
from judge.results.scores import Score, score_text
from judge.results.verdict import Verdict
lazy from judge.report.summary import summary

_MAX_PASSES_LISTED = 20
_MAX_ROWS_BESIDE_FAILURE = 4
_MAX_UNJUDGED_SHOWN = 3
_MAX_SUBTASKS_LISTED = 12
_MAX_NAME_WIDTH = 28


def show_status(screen: Screen, event: Event) -> None:
    if isinstance(event, Status) and event.lasting:
        screen.print(wrap(f"note: {event.text}", screen.width))
    elif isinstance(event, Status):
        screen.status(event.text)


def show_error(screen: Screen, message: str) -> None:
    first, _, rest = message.partition("\n")
    width = screen.message_width
    screen.print([*wrap(paint("error:", "bad") + f" {first}", width), *wrap(rest, width)])


class TerminalReport:
    """`run` shows each solution as it ends. `verify` waits, and shows only the surprises."""

    def __init__(
        self, screen: Screen, *, verifying: bool, verbose: bool = False, shows_stderr: bool = False
    ) -> None:
        self._shows_stderr = shows_stderr  # Of cases that pass, too.
        self._screen, self._verifying, self._verbose = screen, verifying, verbose
        self._started: Started | None = None
        self._done = self._failures = 0
        self._gap: list[Line] = []  # A blank line, once something has been printed.
        self._first_failure = ""

    def __call__(self, event: Event) -> None:
        screen = self._screen
        if isinstance(event, Started):
            self._started, self._done, self._failures, self._first_failure = event, 0, 0, ""
            if self._verbose or not self._verifying:
                screen.print([*self._gap, *header(event.result, screen.width)])
                self._gap = [Line()]
        elif isinstance(event, CaseResult):
            self._show_case(event)
        elif isinstance(event, SolutionResult):
            if self._verbose or not self._verifying:
                screen.print(self._ending(event))
        elif isinstance(event, Replayed):
            screen.print(wrap(event.text, screen.message_width))
        else:
            show_status(screen, event)

    def finish(self, run: RunResult) -> None:
        self._screen.clear_status()
        for error in run.errors:
            show_error(Screen(on_stderr=True), error)
        is_many = len(run.results) > 1 or run.changes is not None or run.shard
        if is_many or (self._verifying and (run.results or run.unjudged)):
            lines = summary(run, self._screen.width, in_full=self._verifying)
            self._screen.print([*self._gap, *lines])
        self._gap = []

    def _show_case(self, case: CaseResult) -> None:
        assert self._started
        self._done += 1
        if case.failed:
            self._failures += 1
            self._first_failure = self._first_failure or f"{case.verdict} on {case.name}"
        if self._verbose and (case.verdict != "SKIP" or case.unjudged):
            self._screen.print(_verbose_lines(case, self._screen.message_width))
        total = self._started.selected
        failures = f", {self._failures} failed ({self._first_failure})" if self._failures else ""
        subject = f"{self._started.result.solution} " if self._verifying else ""
        self._screen.status(f"{subject}{self._done}/{total}{failures}", self._done, total)

    def _ending(self, result: SolutionResult) -> list[Line]:
        width, height = self._screen.width, self._screen.height
        rows = [] if self._verbose or result.compile_error else _rows(result.cases, width)
        lines, ending = list(rows), [*_score_lines(result, width), tally(result)]
        height -= len(ending) - 1
        if self._shows_stderr and not (self._verbose or result.unexpected):
            lines += _stderr_of_passes(result.cases, width, height - len(rows) - 5)
        sections = []
        unjudged = [case for case in result.cases if case.unjudged and not self._verbose]
        for case in unjudged[:_MAX_UNJUDGED_SHOWN]:
            sections.append(explain(case, width, height // 2))
        has_failed = result.unexpected or not any(case.unjudged for case in result.cases)
        if result.surprise and has_failed and (result.compile_error or not self._verbose):
            # Two blank lines, the tally, the command and the next prompt take five lines.
            room = height - len(rows) - len(header(result, width)) - 5
            sections.append(explain_surprise(result, width, room))
        elif self._verbose:
            lines += labelled("warning", split_lines(result.warnings), UNLIMITED)
        for section in sections:
            lines += [Line(), *section] if lines else section
        return [*lines, Line(), *ending] if sections else [*lines, *ending]


def _stderr_of_passes(cases: Sequence[CaseResult], width: int, room: int) -> list[Line]:
    printed = {
        case.name: case.detail.stderr for case in cases if case.detail and case.detail.stderr
    }
    blocks = [
        LabelledBlock(name, data_lines(text), keeps_end=True) for name, text in printed.items()
    ]
    blocks = blocks[: max(1, room // 3)]
    lines = []
    for block, share in zip(
        blocks, fair_shares([len(block.lines) for block in blocks], room - len(blocks)), strict=True
    ):
        lines.append(paint(f"  stderr of {block.label}", "faint"))
        lines += ["    " + clip(line, width - 4) for line in shortened(block, share)]
    return lines


def header(result: SolutionResult, width: int) -> list[Line]:
    facts = f"{result.language}, {result.time_limit:g} s, {result.memory_limit} MiB"
    if result.tolerance_text:
        facts += f", tolerance {result.tolerance_text}"
    title = paint(result.solution, "strong") + f" on {result.cases_folder}"
    remark = paint(f"({facts})", "faint")
    return [title + " " + remark] if cells(title + remark) < width else [title, "  " + remark]


def tally(result: SolutionResult) -> Line:
    counts = Counter("not judged" if case.unjudged else case.verdict for case in result.cases)
    text = f"  {counts.pop(Verdict.AC, 0):,} of {counted(len(result.cases), 'case')} passed"
    if counts:
        text += f" ({', '.join(f'{count:,} {verdict}' for verdict, count in counts.items())})"
    line = paint_verdict(result.verdict) + text
    ran = [case for case in result.cases if case.memory_kib]
    if not ran:
        return line
    slowest, peak = max(case.cpu_ms for case in ran), max(case.memory_kib for case in ran)
    return line + paint(f"; at most {milliseconds(slowest)}, {mebibytes(peak)}", "faint")


def _row(case: CaseResult, name: Text, name_width: int, width: int) -> Line:
    usage = f" {milliseconds(case.cpu_ms):>8} {mebibytes(case.memory_kib):>9}"
    line = "  " + pad(paint_verdict(case.verdict), 5) + pad(name, name_width)
    line += paint(usage, "faint") if case.memory_kib else " " * len(usage)
    message = ("(flaky) " if case.flaky else "") + shown_message(case).partition("\n")[0]
    return line + "  " + clip(message, width - cells(line) - 2)


def _rows(cases: Sequence[CaseResult], width: int) -> list[Line]:
    """One line a case, until there are too many: then passes are folded, and then failures."""
    ran = [case for case in cases if case.verdict != "SKIP"]
    failures = [case for case in ran if case.failed]
    passes = [case for case in ran if not case.failed]
    listed, folded = ran, ""
    if len(ran) > (_MAX_ROWS_BESIDE_FAILURE + 1 if failures else _MAX_PASSES_LISTED):
        slowest = sorted(passes, key=lambda case: -case.cpu_ms)[:3]
        listed = failures[:_MAX_ROWS_BESIDE_FAILURE] or slowest
        more = {
            "failed": len(failures[len(listed) :]),
            "passed": len(passes if failures else passes[len(listed) :]),
        }
        parts = [f"{count:,} {word}" for word, count in more.items() if count]
        folded = f"  … and {', '.join(parts)}{'' if failures else ', none slower'} (-v lists all)"
    names = [clip_start(case.name, _MAX_NAME_WIDTH) for case in listed]
    name_width = max(map(cells, names), default=0)
    rows = [_row(case, name, name_width, width) for case, name in zip(listed, names, strict=True)]
    return [*rows, paint(folded, "faint")] if folded else rows


def _verbose_lines(case: CaseResult, width: int) -> list[Line]:
    lines = [_row(case, case.name, _MAX_NAME_WIDTH - 4, width)]
    if case.failed or case.unjudged:
        return lines + ["  " + line for line in explain(case, width - 2, UNLIMITED)]
    detail = case.detail or Detail()
    for label, text in (("dialogue", detail.dialogue), ("stderr", detail.stderr)):
        lines += ["  " + line for line in labelled(label, data_lines(text), UNLIMITED)]
    return lines


def _score_lines(result: SolutionResult, width: int) -> list[Line]:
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
