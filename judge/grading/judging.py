"""Judging one solution on one input."""

from dataclasses import replace
from typing import BinaryIO

from judge.errors import JudgeError, describe_error
from judge.grading import evidence
from judge.grading.hints import failure_hint
from judge.grading.running import result_of, solution_call
from judge.grading.session import Bench
from judge.grading.trial import Ruling, Trial, rule_on_output
from judge.problem.model import Case
from judge.problem.reading import read_answer, read_input
from judge.process.program import Usage
from judge.process.streams import anonymous_file
from judge.process.worker import Worker
from judge.results.records import CaseResult, Detail
from judge.results.verdict import Verdict

_FLUSH_HINT = "Both programs were waiting. Flush the output after each line that you print."


def judge_case(
    worker: Worker,
    bench: Bench,
    case: Case,
    *,
    hash_variant: int = 0,
    cold: bool = False,
    records_dialogue: bool = False,
) -> CaseResult:
    """Whatever goes wrong that is not the solution's doing becomes JE."""
    try:
        with (
            read_input(case.input, bench.problem) as stdin,
            read_answer(case.answer, bench.problem) as answer,
        ):
            trial = Trial(case, stdin, answer, cold, records_dialogue, hash_variant)
            return judge_trial(worker, bench, trial)
    except (JudgeError, OSError) as error:
        return CaseResult(case.name, Verdict.JE, message=describe_error(error))


def judge_trial(worker: Worker, bench: Bench, trial: Trial) -> CaseResult:
    """Raises JudgeError or OSError when a helper or the judge fails."""
    with anonymous_file() as output:
        ruling = None
        if bench.interactor:
            from judge.grading.interaction import interact

            usage, ruling = interact(worker, bench, trial, output)
        else:
            usage = worker.run(solution_call(bench, trial), trial.input, output)
        result = result_of(bench, trial.case, usage)
        if not result.failed:
            ruling = ruling or rule_on_output(worker, bench, trial, output)
            if not ruling.accepted:
                result = result_of(bench, trial.case, usage, wrong=ruling.message)
            elif ruling.message:
                result = replace(result, message=ruling.message)
        elif result.verdict == Verdict.TLE and not usage.stopped_by:
            # It ended by itself. A quicker second run must not erase what else was wrong.
            untimed = result_of(bench, trial.case, replace(usage, cpu_seconds=0))
            if (
                untimed.failed
                or not (ruling or rule_on_output(worker, bench, trial, output)).accepted
            ):
                result = replace(result, has_other_fault=True)
        if result.failed or bench.options.verbose:
            detail = _detail(bench, trial, output, usage, result.verdict, ruling or Ruling())
            return replace(result, detail=detail)
        return result


def _detail(
    bench: Bench, trial: Trial, output: BinaryIO, usage: Usage, verdict: Verdict, ruling: Ruling
) -> Detail:
    stderr = evidence.telling_part(usage.stderr, verbose=bench.options.verbose)
    detail = replace(ruling.detail, stderr=stderr)
    if verdict == Verdict.AC:
        return detail
    if bench.interactor and usage.stopped_by == "wall":
        hint = _FLUSH_HINT
    else:
        hint = failure_hint(stderr, bench.solution)
    if grid := bench.settings.grid:
        picture = evidence.picture(grid, trial.input, trial.answer, output, detail.expected)
        return replace(detail, hint=hint, picture=picture)
    return replace(detail, hint=hint, input=evidence.opening(trial.input))
