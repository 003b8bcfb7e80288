"""Everything that a problem's cases miss. `strength` shows it, and `generate` mends it."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.formats.bounds import Bound, bounds_of, reaches
from judge.formats.model import Format
from judge.formats.parsing import parse_input
from judge.grading.oracle import Oracle, no_reference, oracle_for
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.problem.model import Case, Problem
from judge.problem.reading import read_input
from judge.problem.validating import values_of
from judge.process.folders import make_scratch_folder
from judge.results.events import Status
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.stress.strength.candidates import Candidate
from judge.stress.strength.mutants import MutantReport, try_mutants
from judge.stress.strength.solutions import (
    SolutionReport,
    is_right,
    slowest,
    solutions_to,
    try_solutions,
)
from judge.stress.strength.supply import Supply, usable_format
from judge.stress.strength.trials import Hole, smallest_first, trial, with_time_limit

_FAMILIES_AT_THE_BOUNDS = 2


@dataclass(frozen=True, eq=False)
class Survey:
    oracle: Oracle
    supply: Supply
    bounds_reached: int
    bound_holes: list[Hole]
    mutants: MutantReport
    solutions: SolutionReport

    @property
    def problem(self) -> Problem:
        return self.oracle.problem

    @property
    def holes(self) -> list[Hole]:
        return [*self.bound_holes, *self.solutions.holes, *self.mutants.holes]


@contextmanager
def surveyed(
    session: Session, problem: Problem, named_solutions: Sequence[Path], seed: int
) -> Iterator[Survey]:
    """The mutants can be run until the block ends."""
    problem = _with_reference(problem)
    usable_format(problem)
    if problem.faults:
        raise JudgeError(problem.faults[0])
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
        reached, bound_holes = _bounds(session, supply, problem)
        batches: list[Callable[[], Sequence[Candidate]]] = [
            lambda: modest,
            lambda: [hole.proof for hole in bound_holes if not hole.proof.fault],
            partial(supply.each_family, "large"),
            partial(supply.each_family, "max"),
        ]
        paths = solutions_to(session, problem, named_solutions)
        solutions = try_solutions(session, problem, paths, batches)
        solutions.right += slowest(reference, list(results.values()))
        yield Survey(oracle, supply, reached, bound_holes, mutants, solutions)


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


def _bounds(session: Session, supply: Supply, problem: Problem) -> tuple[int, list[Hole]]:
    """How many bounds the cases reach, and the holes at the others."""
    format = supply.format
    if format is None:
        return 0, []
    session.emit(Status("looking at the bounds"))
    bounds = missed = bounds_of(format)
    for case in smallest_first(problem):
        if missed:
            with read_input(case.input, problem) as stdin:
                values = values_of(stdin, format)
            missed = [bound for bound in missed if not reaches(bound, values)]
    holes = [_bound_hole(supply, format, bound) for bound in missed]
    return len(bounds) - len(missed), list(filter(None, holes))


def _bound_hole(supply: Supply, format: Format, bound: Bound) -> Hole | None:
    if len(bound.sides) > 1:  # Such an input is costly, so it had better be a telling one.
        for candidate in supply.each_family("max", _FAMILIES_AT_THE_BOUNDS):
            if reaches(bound, parse_input(format, candidate.text, candidate.name)):
                return Hole(candidate, bound)
    proof = supply.at_bound(bound)
    return Hole(proof, bound) if proof else None
