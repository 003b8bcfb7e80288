"""Everything that a problem's cases miss. `strength` shows it, and `generate` mends it."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from judge.errors import JudgeError
from judge.grading.digests import digest
from judge.grading.oracle import Oracle, no_reference, oracle_for
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.problem.model import Problem
from judge.problem.reading import read_answer
from judge.problem.subtasks import idle_patterns, subtasks_of
from judge.process.folders import make_scratch_folder
from judge.results.events import Status
from judge.results.verdict import Verdict
from judge.search.bounds import BoundHole, BoundReport, try_bounds
from judge.search.candidate import Origin
from judge.search.mutants.testing import MutantHole, MutantReport, try_mutants
from judge.search.solutions import (
    SolutionHole,
    SolutionReport,
    is_right,
    slowest,
    solutions_to,
    try_solutions,
)
from judge.search.stock import Stock, group_prefix, usable_format
from judge.search.trial import Fate, Trial, opened, smallest_first
from judge.search.trust import check_reference, require_strict_checker

# Something that the cases miss, with an input that proves it.
Hole = BoundHole | SolutionHole | MutantHole
# A reference may be too slow for a case, but it may not fail one in any other way.
_FORBIDDEN_TO_REFERENCE = (Verdict.WA, Verdict.RE, Verdict.MLE, Verdict.OLE, Verdict.JE)


@dataclass(frozen=True)
class SurveyRequest:
    problem: str | None  # None for that of the working directory.
    solutions: Sequence[Path]  # Besides those of the project.
    seed: int


@dataclass(frozen=True, eq=False)
class Survey:
    oracle: Oracle
    stock: Stock
    bounds: BoundReport
    mutants: MutantReport
    solutions: SolutionReport

    @property
    def problem(self) -> Problem:
        return self.oracle.problem

    @property
    def reference(self) -> ReadySolution:
        assert self.oracle.reference
        return self.oracle.reference

    @property
    def holes(self) -> list[Hole]:
        return [*self.bounds.holes, *self.solutions.holes, *self.mutants.holes]

    def unproved_holes(self, added: Mapping[str, Trial]) -> list[str]:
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
            for name in _subtasks_with_one_answer(self.reference, added)
        ]
        return sentences

    def require_grounds(self, session: Session) -> None:
        """Raises unless enough was tried for the lack of a hole to mean something."""
        require_strict_checker(session, self.reference)
        programs = self.mutants.caught + self.solutions.caught + self.solutions.passing
        if not (programs or self.bounds.reached):
            raise JudgeError(
                f"nothing could test the cases of {self.problem.name}: it has no bound to reach, "
                "no mutant and no other solution. Give it a format, or name a solution."
            )
        if cause := self.stock.why_next_to_nothing():
            raise JudgeError(cause)


@contextmanager
def surveyed(session: Session, problem: Problem, request: SurveyRequest) -> Iterator[Survey]:
    """The mutants can be run until the block ends."""
    problem = _with_reference(problem)
    usable_format(problem)
    _require_no_fault(problem)
    problem = session.problems.with_time_limit(problem)
    oracle = oracle_for(session, problem)
    reference = oracle.reference
    assert reference
    session.emit(Status("running the reference"))
    seconds = max(reference.settings.time_limit, reference.settings.helper_time_limit)
    cases = smallest_first(problem)
    results = check_reference(session, reference, cases, seconds, _FORBIDDEN_TO_REFERENCE)
    stock = Stock(session, oracle, request.seed)
    case_seconds = {case: result.cpu_ms / 1000 for case, result in results.items()}
    with _scratch_folder() as folder:
        mutants = try_mutants(session, reference, case_seconds, stock, folder)
        session.emit(Status("looking at the bounds"))
        bounds = try_bounds(session.worker, stock, problem)
        batches: list[Callable[[], Sequence[Trial]]] = [
            lambda: stock.modest,
            lambda: [hole.proof for hole in bounds.holes if hole.proof.fate == Fate.USABLE],
            partial(stock.each_family, Origin.LARGE),
            partial(stock.each_family, Origin.MAX),
        ]
        paths = solutions_to(session, problem, request.solutions)
        solutions = try_solutions(session, problem, paths, batches)
        solutions.right += slowest(reference, list(results.values()))
        yield Survey(oracle, stock, bounds, mutants, solutions)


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


def _subtasks_with_one_answer(reference: ReadySolution, added: Mapping[str, Trial]) -> list[str]:
    problem = reference.problem
    if not (problem.settings.subtasks and problem.scoring and problem.needs_answers):
        return []
    stored = {}
    for case in problem.cases:
        with read_answer(case.answer, problem) as answer:
            stored[case.name] = digest(answer)
    groups = problem.scoring.groups
    answers = {group.name: {stored[name] for name in group.cases} for group in groups}
    for name, trial in added.items():
        with opened(trial, reference) as new_case:
            for subtask in subtasks_of(problem, name, new_case.input):
                answers[subtask].add(digest(new_case.answer))
    return [group.name for group in groups if group.points and len(answers[group.name]) == 1]
