"""`judge shrink`: finding how a solution fails on a given input, and making that input small."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, shown
from judge.grading.digests import twin_of
from judge.grading.session import Session
from judge.problem.model import Case
from judge.problem.reading import as_input, read_answer
from judge.process.streams import chunks
from judge.results.verdict import Verdict
from judge.search.candidate import Candidate, text_of
from judge.search.findings import (
    Outcome,
    Saving,
    problem_of,
    require_right_reference,
    shrink_and_keep,
    suspect_of,
)
from judge.search.trial import (
    COSTLY_VERDICTS,
    Suspect,
    Trial,
    answered,
    confirmed,
    judged,
    with_time_limit,
)

_TIME_FOR_A_SLOW_INPUT = 3  # Times the limit.


def shrink_input(
    session: Session, solution: Path, raw: BinaryIO, name: str, saving: Saving, *, is_against: bool
) -> Outcome:
    session.options.require_showable(name)
    suspect = suspect_of(session, solution, problem_of(session, solution, is_against))
    with as_input(raw, name, suspect.problem) as stdin:
        candidate = Candidate(text_of(stdin))
    outcome = Outcome(suspect)
    failure = _failure_on(session, suspect, candidate, name)
    failures = [failure] if failure else []
    if failure and failure.failure == Verdict.TLE:
        # A TLE cannot be shrunk, but a wrong answer or a crash behind it can.
        seconds = suspect.solution.settings.time_limit * _TIME_FOR_A_SLOW_INPUT
        patient = with_time_limit(suspect.solution, seconds)
        behind = judged(session.worker, patient, failure)
        if behind.failure and behind.failure not in COSTLY_VERDICTS:
            suspect, failures = replace(suspect, solution=patient), [behind, failure]
    shrink_and_keep(session, suspect, outcome, failures, saving)
    return outcome


def _failure_on(
    session: Session, suspect: Suspect, candidate: Candidate, name: str
) -> Trial | None:
    """None if the solution really passes."""
    trial = answered(session.worker, suspect.oracle, candidate)
    if trial.fault:
        raise trial.fault
    trial = judged(session.worker, suspect.solution, trial)
    failure = confirmed(session.worker, suspect.solution, trial) if trial.failure else None
    if failure and failure.failure == Verdict.WA:
        require_right_reference(session, suspect)
    return failure or _against_stored_answer(session, suspect, candidate, name)


def _against_stored_answer(
    session: Session, suspect: Suspect, candidate: Candidate, name: str
) -> Trial | None:
    case = _stored_case(session, suspect, candidate, name)
    if case is None:
        if suspect.checks_output:
            return None
        raise JudgeError(
            f"{name}: the solution ends well, but there is no answer to compare its output with. "
            "Pass --against with a solution that is right."
        )
    with read_answer(case.answer, suspect.problem) as file:
        answer = b"".join(chunks(file))
    trial = judged(session.worker, suspect.solution, Trial(candidate, answer=answer))
    if trial.failure == Verdict.WA and suspect.oracle.can_answer:
        raise JudgeError(
            f"{shown(case.answer)}: the solution and the reference agree with each other, but not "
            "with this answer. Correct the answer, or pass --against with another solution."
        )
    return trial if trial.failure else None


def _stored_case(
    session: Session, suspect: Suspect, candidate: Candidate, name: str
) -> Case | None:
    """The case with this input and an answer: one of the problem's, or the file of this name."""
    problem = suspect.problem
    with candidate.as_file() as stdin:
        case = twin_of(problem, stdin)
    if case is None and os.path.isfile(name):
        with suppress(JudgeError):  # It is not named like a case.
            solution = Path(suspect.solution.prepared.source.place)
            (case,) = session.finder.for_solution(solution, Path(name)).cases
    return case if case and case.answer and not session.options.conceals(problem, case) else None
