"""`judge strength` and `judge generate`, from the problem to what is reported."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from judge.errors import JudgeError
from judge.grading.session import Session
from judge.problem.arguments import name_of_problem_here
from judge.problem.model import Problem
from judge.problem.storing import case_paths
from judge.problem.subtasks import unplaced
from judge.problem.transaction import transaction
from judge.results.events import Status
from judge.search.minimize import minimize, why_not_shrinkable
from judge.search.strength.candidates import Candidate
from judge.search.strength.choosing import Choice
from judge.search.strength.mutants import with_brief_limit
from judge.search.strength.supply import doubts_about, generated_cases, group_prefix, needs_force
from judge.search.strength.survey import Survey, surveyed
from judge.search.strength.trials import Hole
from judge.search.suspect import Finding, Suspect
from judge.search.trust import require_strict_checker

_SHRINKING_SECONDS = 5  # For each hole.


@dataclass(frozen=True)
class Request:
    problem: str | None  # None for that of the working directory.
    solutions: Sequence[Path]  # Besides those of the project.
    seed: int


@dataclass(frozen=True)
class Added:
    survey: Survey
    cases: dict[str, Candidate]  # By name.
    open_holes: list[Hole]
    unproved_holes: list[str]


def assess(session: Session, request: Request) -> tuple[Survey, list[Hole], list[str]]:
    """The survey, its holes with their proofs made as small as they get, and those with none."""
    problem = session.problems.named(request.problem or name_of_problem_here(session.finder))
    with surveyed(session, problem, request.solutions, request.seed) as survey:
        unproved = survey.unproved_holes({})
        if not (survey.holes or unproved):
            _require_grounds(session, survey)
        return survey, [_shrunk(session, survey, hole) for hole in survey.holes], unproved


def _require_grounds(session: Session, survey: Survey) -> None:
    assert survey.oracle.reference
    require_strict_checker(session, survey.oracle.reference)
    if cause := survey.why_next_to_nothing():
        raise JudgeError(cause)


def _shrunk(session: Session, survey: Survey, hole: Hole) -> Hole:
    proof, program = hole.proof, hole.program
    if not (program and hole.result):
        return hole
    if hole.mutant:
        program = with_brief_limit(program, proof.seconds)
    suspect = Suspect(program, survey.oracle)
    finding = Finding(proof.text, proof.answer, hole.result)
    format = survey.problem.settings.format
    if not why_not_shrinkable(suspect, finding):
        for smaller in minimize(session, suspect, finding, format, _SHRINKING_SECONDS):
            finding = smaller
    proof = replace(proof, text=finding.text, answer=finding.answer or b"")
    return replace(hole, proof=proof, result=finding.result)


def generate(session: Session, request: Request, most: int, size: int, *, force: bool) -> Added:
    problem = session.problems.named(request.problem or name_of_problem_here(session.finder))
    paths_for = case_paths(problem)  # It refuses a problem that cannot take cases.
    if needs_force(problem) and not force:
        doubt = doubts_about(problem)[0]
        raise JudgeError(
            f"the inputs might not be valid, because nothing checks `{doubt}`. "
            "Make that line a rule, or add a validator, or pass --force."
        )
    with surveyed(session, problem, request.solutions, request.seed) as survey:
        choice = Choice(session, survey, most, size)
        choice.close_holes()
        choice.add_spread()
    has_some = choice.chosen or generated_cases(problem)
    if choice.unplaced and not has_some:
        raise unplaced(problem, group_prefix(problem) + "*")
    cases = dict(_named(problem, choice.chosen, paths_for))
    unproved = survey.unproved_holes(cases)
    if not (cases or choice.open_holes or unproved):
        _require_grounds(session, survey)
    if cases:
        session.emit(Status("writing the cases"))
        _store(problem, cases, paths_for)
    return Added(survey, cases, choice.open_holes, unproved)


def _named(
    problem: Problem, chosen: list[Candidate], paths_for: Callable[[str], tuple[Path, Path]]
) -> Iterator[tuple[str, Candidate]]:
    taken = {case.name.lower() for case in problem.cases}  # Some file systems ignore case.
    prefix = group_prefix(problem)
    for candidate in chosen:
        name = first = prefix + candidate.name
        numbers = count(2)
        while name.lower() in taken or any(map(os.path.lexists, paths_for(name))):
            name = f"{first}-{next(numbers)}"
        taken.add(name.lower())
        yield name, candidate


def _store(
    problem: Problem, cases: dict[str, Candidate], paths_for: Callable[[str], tuple[Path, Path]]
) -> None:
    with transaction(problem.folder) as changes:
        for name, candidate in cases.items():
            input_path, answer_path = paths_for(name)
            changes.write(input_path, [candidate.text.encode(errors="surrogateescape")])
            if problem.needs_answers:
                changes.write(answer_path, [candidate.answer])
