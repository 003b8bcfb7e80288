"""Running a case again only to learn more about it. A replay never changes a verdict."""

from dataclasses import replace

from judge.grading.judging import judge_case
from judge.grading.solution import ReadySolution, RunStyle
from judge.problem.model import Case
from judge.process.worker import Worker
from judge.results.records import CaseResult
from judge.results.verdict import Verdict


def with_dialogue(
    worker: Worker, solution: ReadySolution, case: Case, style: RunStyle, result: CaseResult
) -> CaseResult:
    """Recording slows a dialogue down, so the judged run goes without."""
    time_limit = solution.settings.time_limit
    is_stuck = result.verdict == Verdict.TLE and result.cpu_ms < 1000 * time_limit
    if is_stuck:  # No need to sit out the whole wall limit again.
        brief = min(time_limit, 0.1 + result.cpu_ms / 250)
        solution = replace(solution, settings=replace(solution.settings, time_limit=brief))
    replay = judge_case(worker, solution, case, replace(style, cold=False, records_dialogue=True))
    if replay.verdict != result.verdict:
        return result
    return replace(result, detail=replay.detail, message=(result if is_stuck else replay).message)
