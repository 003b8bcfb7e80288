"""Judging a program on stored cases and on candidates alike."""

import os
from dataclasses import dataclass, replace

from judge.formats.generate.bounds import Bound
from judge.formats.model import Rule
from judge.grading.judging import judge_open_case
from judge.grading.solution import ReadySolution, RunStyle
from judge.problem.model import Case, Problem
from judge.problem.reading import open_case
from judge.process.worker import Worker
from judge.results.confirming import reconcile
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.search.strength.candidates import Candidate, open_candidate
from judge.search.strength.mutation import Mutant

Input = Case | Candidate


@dataclass(frozen=True, eq=False)
class Hole:
    """What the cases miss, and an input that proves it."""

    proof: Candidate
    bound: Bound | None = None  # Either a bound that no case reaches,
    within: Rule | None = None  # at least none of the subtask with this rule,
    program: ReadySolution | None = None  # or a wrong program that passes them all.
    mutant: Mutant | None = None  # Set if that program is one.
    result: CaseResult | None = None  # The program's, on the proof.


def with_time_limit(solution: ReadySolution, seconds: float) -> ReadySolution:
    return replace(solution, settings=replace(solution.settings, time_limit=seconds))


def smallest_first(problem: Problem) -> list[Case]:
    return sorted(problem.cases, key=lambda case: os.path.getsize(case.input))


def trial(worker: Worker, solution: ReadySolution, given: Input) -> CaseResult:
    """Raises if a helper fails. A run that other work kept waiting is made again."""
    problem = solution.problem
    opening = (
        open_case(given, problem) if isinstance(given, Case) else open_candidate(given, problem)
    )
    with opening as opened:
        result = judge_open_case(worker, solution, opened, RunStyle())
        if result.verdict == Verdict.TLE and result.waited_for_core:
            again = judge_open_case(worker, solution, opened, RunStyle())
            return reconcile(result, again, solution.settings.time_limit)
        return result
