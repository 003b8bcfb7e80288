"""Everything that a problem's cases miss. `strength` shows it, and `generate` mends it."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.digests import digest
from judge.grading.oracle import Oracle, no_reference, oracle_for
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.problem.model import Case, Problem
from judge.problem.reading import read_answer
from judge.problem.subtasks import idle_patterns, subtasks_of
from judge.process.folders import make_scratch_folder
from judge.results.events import Status
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.search.strength.bounds import BoundReport, try_bounds
from judge.search.strength.candidates import Candidate, open_candidate
from judge.search.strength.mutants import MutantReport, try_mutants
from judge.search.strength.solutions import (
    SolutionReport,
    is_right,
    slowest,
    solutions_to,
    try_solutions,
)
from judge.search.strength.supply import Supply, group_prefix, usable_format
from judge.search.strength.trials import Hole, smallest_first, trial, with_time_limit


@dataclass(frozen=True, eq=False)
class Survey:
    oracle: Oracle
    supply: Supply
    bounds: BoundReport
    mutants: MutantReport
    solutions: SolutionReport

    @property
    def problem(self) -> Problem:
        return self.oracle.problem

    @property
    def holes(self) -> list[Hole]:
        return [*self.bounds.holes, *self.solutions.holes, *self.mutants.holes]

    def unproved_holes(self, added: Mapping[str, Candidate]) -> list[str]:
        """What is plainly missing, even with these new cases, though no input was found for it."""
        add = f"Add one with `{self.problem.command('add')}`."
        sentences = [
            f"No case reaches {bound.text}, and the rules are too tight to generate one. {add}"
            for bound in self.bounds.out_of_reach
        ]
        sentences += [
            f"{path} is meant to fail and passes every case. No input was found that it fails."
            for path in self.solutions.unrefuted
        ]
        sentences += [
            f"Every case of the subtask {name} has one answer, so printing that earns its points."
            for name in _subtasks_with_one_answer(self.problem, added)
        ]
        return sentences

    def why_next_to_nothing(self) -> str:
        """Empty if enough was tried for the lack of a hole to mean something."""
        programs = self.mutants.caught + self.solutions.caught + self.solutions.passing
        if not (programs or self.bounds.reached):
            return (
                f"nothing could test the cases of {self.problem.name}: it has no bound to reach, "
                "no mutant and no other solution. Give it a format, or name a solution."
            )
        return self.supply.why_next_to_nothing()


@contextmanager
def surveyed(
    session: Session, problem: Problem, named_solutions: Sequence[Path], seed: int
) -> Iterator[Survey]:
    """The mutants can be run until the block ends."""
    problem = _with_reference(problem)
    usable_format(problem)
    _require_no_fault(problem)
    problem = session.problems.with_time_limit(problem)
    oracle = oracle_for(session, problem)
    reference = oracle.reference
    assert reference
    results = _reference_results(session, reference)
    supply = Supply(session, oracle, seed)
    case_seconds = {case: result.cpu_ms / 1000 for case, result in results.items()}
    with _scratch_folder() as folder:
        modest = supply.modest
        mutants = try_mutants(session, reference, case_seconds, modest, folder)
        session.emit(Status("looking at the bounds"))
        bounds = try_bounds(supply, problem)
        batches: list[Callable[[], Sequence[Candidate]]] = [
            lambda: modest,
            lambda: [hole.proof for hole in bounds.holes if not hole.proof.fault],
            partial(supply.each_family, "large"),
            partial(supply.each_family, "max"),
        ]
        paths = solutions_to(session, problem, named_solutions)
        solutions = try_solutions(session, problem, paths, batches)
        solutions.right += slowest(reference, list(results.values()))
        yield Survey(oracle, supply, bounds, mutants, solutions)


def _require_no_fault(problem: Problem) -> None:
    """A subtask may already name the cases that are yet to be generated."""
    idle_anyway = idle_patterns(problem, [group_prefix(problem) + "case"])
    waiting = set(idle_patterns(problem)).difference(idle_anyway)
    for fault in problem.faults:
        if fault not in waiting:
            raise JudgeError(fault)


def _with_reference(problem: Problem) -> Problem:
    """A package names none, so one of its accepted submissions serves, in Python if it can be."""
    if problem.settings.reference:
        return problem
    accepted = [path for path, one in problem.submissions.items() if is_right(one)]
    if not accepted:
        raise no_reference(problem)
    reference = min(accepted, key=lambda path: (path.suffix != ".py", path))
    return replace(problem, settings=replace(problem.settings, reference=reference))


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """If the judge is killed, a later command removes it."""
    folder, lock = make_scratch_folder()
    try:
        yield Path(folder)
    finally:
        shutil.rmtree(folder)
        os.close(lock)


def _reference_results(session: Session, reference: ReadySolution) -> dict[Case, CaseResult]:
    """Smallest first. Raises if the reference is wrong on a case: then it cannot be trusted."""
    problem, settings = reference.problem, reference.settings
    patient = with_time_limit(reference, max(settings.time_limit, settings.helper_time_limit))
    cases = smallest_first(problem)
    session.emit(Status("running the reference"))
    results = session.pool.map(lambda worker, case: trial(worker, patient, case), cases)
    for result in results:
        if result.failed and result.verdict != Verdict.TLE:
            raise JudgeError(
                f"the reference {shown(reference.prepared.source.place)} gets {result.verdict} "
                f"on the case {result.name}. Correct one of them."
            )
    return dict(zip(cases, results, strict=True))


def _subtasks_with_one_answer(problem: Problem, added: Mapping[str, Candidate]) -> list[str]:
    if not (problem.settings.subtasks and problem.scoring and problem.needs_answers):
        return []
    stored = {}
    for case in problem.cases:
        with read_answer(case.answer, problem) as answer:
            stored[case.name] = digest(answer)
    groups = problem.scoring.groups
    answers = {group.name: {stored[name] for name in group.cases} for group in groups}
    for name, candidate in added.items():
        with open_candidate(candidate, problem) as opened:
            for subtask in subtasks_of(problem, name, opened.input):
                answers[subtask].add(digest(opened.answer))
    return [group.name for group in groups if group.points and len(answers[group.name]) == 1]
