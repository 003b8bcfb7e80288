"""Judging one solution on one input: run it, classify the facts, and rule on the output."""

from dataclasses import replace
from typing import BinaryIO

from judge.errors import JudgeError, describe_error
from judge.grading import evidence
from judge.grading.hints import failure_hint
from judge.grading.ruling import Ruling, rule_on_output
from judge.grading.solution import ReadySolution, RunStyle, result_of, solution_call
from judge.problem.model import Case
from judge.problem.reading import OpenCase, open_case
from judge.process.program import Usage
from judge.process.streams import anonymous_file
from judge.process.worker import Worker
from judge.results.records import CaseResult, Detail
from judge.results.verdict import Verdict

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
            from judge.grading.interaction import interact

            usage, ruling = interact(worker, solution, opened, output, style)
        else:
            usage = worker.run(solution_call(solution, case, style), opened.input, output)
        result = result_of(solution, case, usage)
        if not result.failed:
            ruling = ruling or rule_on_output(worker, solution, opened, output)
            if not ruling.accepted:
                result = result_of(solution, case, usage, wrong=ruling.message)
            elif ruling.message:
                result = replace(result, message=ruling.message)
        elif result.verdict == Verdict.TLE and not usage.stopped_by:
            # It ended by itself. A quicker second run must not erase what else was wrong.
            is_sound = not result_of(solution, case, replace(usage, cpu_seconds=0)).failed
            if is_sound:
                is_sound = (ruling or rule_on_output(worker, solution, opened, output)).accepted
            result = replace(result, has_other_fault=not is_sound)
        if not (result.failed or style.verbose):
            return result
        stderr = evidence.telling_part(usage.stderr, verbose=style.verbose)
        detail = replace((ruling or Ruling()).detail, stderr=stderr)
        if result.failed:
            detail = _with_evidence(detail, solution, opened, output, usage)
        return replace(result, detail=detail)


def _with_evidence(
    detail: Detail, solution: ReadySolution, opened: OpenCase, output: BinaryIO, usage: Usage
) -> Detail:
    if solution.interactor and usage.stopped_by == "wall":
        hint = _FLUSH_HINT
    else:
        hint = failure_hint(detail.stderr, solution.prepared)
    detail = replace(detail, hint=hint, input=evidence.opening(opened.input))
    format = solution.settings.format
    if format is None or not format.grids:
        return detail
    from judge.grading.grid_evidence import with_picture

    return with_picture(detail, format, opened, output)
