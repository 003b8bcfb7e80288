"""Judging one solution on one input."""

from dataclasses import replace
from typing import BinaryIO

from judge.errors import JudgeError, describe_error
from judge.grading import evidence
from judge.grading.hints import failure_hint
from judge.grading.results import CaseResult, Detail
from judge.grading.running import result_of, solution_call
from judge.grading.session import Bench
from judge.grading.trial import Ruling, Trial, rule_on_output
from judge.grading.verdict import Verdict
from judge.problem.model import Case
from judge.problem.reading import read_answer, read_input
from judge.process.program import Usage
from judge.process.streams import anonymous_file, chunks
from judge.process.worker import Worker

_FLUSH_HINT = "Both programs were waiting. Flush the output after each line that you print."


def judge_case(
    worker: Worker, bench: Bench, case: Case, *, cold: bool = False, records_dialogue: bool = False
) -> CaseResult:
    """Whatever goes wrong that is not the solution's doing becomes JE."""
    try:
        with (
            read_input(case.input, bench.problem) as stdin,
            read_answer(case.answer, bench.problem) as answer,
        ):
            result = judge_trial(worker, bench, Trial(case, stdin, answer, cold, records_dialogue))
            return (
                replace(result, digest=digest(stdin, answer)) if bench.options.digests else result
            )
    except (JudgeError, OSError) as error:
        return CaseResult(case.name, Verdict.JE, message=describe_error(error))


def digest(*files: BinaryIO) -> str:
    from hashlib import sha256

    whole = sha256()
    for file in files:
        part = sha256()
        for chunk in chunks(file):
            part.update(chunk)
        whole.update(part.digest())
    return whole.hexdigest()[:24]


def judge_trial(worker: Worker, bench: Bench, trial: Trial) -> CaseResult:
    """Raises JudgeError or OSError when a helper or the judge fails."""
    with anonymous_file() as output:
        if bench.interactor:
            from judge.grading.interaction import interact

            usage, ruling = interact(worker, bench, trial, output)
        else:
            call = solution_call(bench, trial.case, cold=trial.cold)
            usage, ruling = worker.run(call, trial.input, output), Ruling()
        result = result_of(bench, trial.case, usage)
        if not result.failed:
            ruling = ruling if bench.interactor else rule_on_output(worker, bench, trial, output)
            if not ruling.accepted:
                result = result_of(bench, trial.case, usage, wrong=ruling.message)
            elif ruling.message:
                result = replace(result, message=ruling.message)
        if result.failed or bench.options.verbose:
            return replace(
                result, detail=_detail(bench, trial, output, usage, result.verdict, ruling)
            )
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
