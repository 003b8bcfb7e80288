"""Judging one solution on one input: run it, classify the facts, and rule on the output."""

from dataclasses import replace
from typing import BinaryIO

from judge.errors import JudgeError, describe_error
from judge.grading import evidence
from judge.grading.confinement_hints import failure_hint
from judge.grading.named_files import run_with_files
from judge.grading.protocols import Ruling
from judge.grading.ruling import rule_on_output
from judge.grading.solution import ReadySolution, RunStyle, result_of, solution_call
from judge.problem.model import Case
from judge.problem.reading import OpenCase, is_blank, open_case
from judge.process.program import Usage
from judge.process.streams import anonymous_file, seal
from judge.process.worker import Worker
from judge.results.records import CaseResult, Detail
from judge.results.verdict import Verdict
lazy from judge.grading.grid_evidence import with_picture
lazy from judge.grading.interaction import interact
lazy from judge.grading.likely_causes import doubt_without_checker, likely_cause

_FLUSH_HINT = "Both programs were waiting. Flush the output after each line that you print."


def judge_case(worker: Worker, solution: ReadySolution, case: Case, style: RunStyle) -> CaseResult:
    """Whatever goes wrong that is not the solution's doing becomes JE."""
    try:
        with open_case(case, solution.problem) as opened:
            return judge_open_case(worker, solution, opened, style)
    except (JudgeError, OSError) as error:
        return CaseResult(case.name, Verdict.JE, message=describe_error(error))


def judge_open_case(
    worker: Worker, solution: ReadySolution, opened: OpenCase, style: RunStyle
) -> CaseResult:
    """Raises JudgeError or OSError when a helper or the judge fails."""
    case = opened.case
    with anonymous_file() as output:
        ruling = None
        if solution.interactor:
            usage, ruling = interact(worker, solution, opened, output, style)
        else:
            call = solution_call(solution, case, style)
            usage = run_with_files(worker, call, solution.settings, opened.input, output)
        result = result_of(solution, case, usage)
        if case.lacks_answer and solution.problem.needs_answers:
            if not result.failed:
                result = replace(result, verdict=Verdict.SKIP, unjudged=True)
        elif not result.failed:
            judged = replace(opened, answer=output) if opened.answers_itself else opened
            ruling = ruling or rule_on_output(worker, solution, judged, output)
            if ruling.next_pass:
                return _after_next_pass(worker, solution, opened, style, ruling.next_pass, result)
            if not ruling.accepted:
                result = result_of(solution, case, usage, wrong=ruling.message)
            if ruling.message or ruling.mark or ruling.holds:
                result = ruling.noted_in(result)
        elif result.verdict == Verdict.TLE and not usage.stopped_by:
            # It ended by itself. A quicker second run must not erase what else was wrong.
            is_sound = not result_of(solution, case, replace(usage, cpu_seconds=0)).failed
            if is_sound and not opened.answers_itself:
                is_sound = (ruling or rule_on_output(worker, solution, opened, output)).accepted
            result = replace(result, has_other_fault=not is_sound)
        if result.verdict == Verdict.AC and not (usage.stderr or style.verbose):
            return result
        stderr = evidence.telling_part(usage.stderr, verbose=style.verbose)
        detail = replace((ruling or Ruling()).detail, stderr=stderr)
        if result.verdict != Verdict.AC:
            detail = _with_texts(detail, solution, opened, output, verbose=style.verbose)
        if result.failed:
            detail = replace(detail, hint=_hint(detail, solution, opened, output, usage))
        return replace(result, detail=detail)


def _after_next_pass(
    worker: Worker,
    solution: ReadySolution,
    opened: OpenCase,
    style: RunStyle,
    next_pass: tuple[Case, bytes],
    earlier: CaseResult,
) -> CaseResult:
    """The last pass gives the verdict, and the costliest gives each figure."""
    case, given = next_pass
    with seal(anonymous_file([given])) as stdin:
        later = judge_open_case(worker, solution, OpenCase(case, stdin, opened.answer), style)
    return replace(
        later,
        cpu_ms=max(earlier.cpu_ms, later.cpu_ms),
        wall_ms=max(earlier.wall_ms, later.wall_ms),
        memory_kib=max(earlier.memory_kib, later.memory_kib),
    )


def _hint(
    detail: Detail, solution: ReadySolution, opened: OpenCase, output: BinaryIO, usage: Usage
) -> str:
    if solution.interactor and usage.stopped_by == "wall":
        return _FLUSH_HINT
    cause = "" if usage.stopped_by else likely_cause(solution, opened, output, detail)
    if detail.expected and solution.settings.lacks_checker and not is_blank(output):
        return f"{cause} {doubt_without_checker(solution.problem)}".lstrip()
    return cause or failure_hint(usage.stderr, solution.prepared)


def _with_texts(
    detail: Detail, solution: ReadySolution, opened: OpenCase, output: BinaryIO, *, verbose: bool
) -> Detail:
    detail = replace(
        detail,
        input=evidence.whole_if_short(opened.input, verbose=verbose),
        answer=evidence.whole_if_short(opened.answer, verbose=verbose),
        output=evidence.whole_if_short(output, verbose=verbose),
    )
    format = solution.settings.format
    if format is None or not format.grids:
        return detail
    return with_picture(detail, format, opened, output, verbose=verbose)
