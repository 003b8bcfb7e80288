"""`judge strength`: the holes in a problem's cases, each with as small a proof as can be found."""

from dataclasses import dataclass, replace

from judge.grading.session import Session
from judge.problem.arguments import name_of_problem_here
from judge.search.bounds import BoundHole
from judge.search.minimizing import minimize, why_not_shrinkable
from judge.search.mutants.testing import MutantHole, with_brief_limit
from judge.search.survey import Hole, Survey, SurveyRequest, surveyed
from judge.search.trial import Suspect

_SHRINKING_SECONDS = 5  # For each hole.


@dataclass(frozen=True)
class Assessment:
    survey: Survey
    holes: list[Hole]  # Those of the survey, with their proofs shrunk.
    unproved_holes: list[str]


def assess(session: Session, request: SurveyRequest) -> Assessment:
    problem = session.problems.named(request.problem or name_of_problem_here(session.finder))
    with surveyed(session, problem, request) as survey:
        unproved = survey.unproved_holes({})
        if not (survey.holes or unproved):
            survey.require_grounds(session)
        holes = [_shrunk(session, survey, hole) for hole in survey.holes]
    return Assessment(survey, holes, unproved)


def _shrunk(session: Session, survey: Survey, hole: Hole) -> Hole:
    if isinstance(hole, BoundHole):
        return hole
    proof, program = hole.proof, hole.program
    if isinstance(hole, MutantHole):
        program = with_brief_limit(program, proof.reference_seconds)
    suspect, format = Suspect(program, survey.oracle), survey.problem.settings.format
    if not why_not_shrinkable(suspect, proof):
        for smaller in minimize(session, suspect, hole.proof, format, _SHRINKING_SECONDS):
            proof = smaller
    return replace(hole, proof=proof)
