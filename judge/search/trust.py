"""Trying the reference and the checker on stored cases, since a search relies on them."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress

from judge.errors import JudgeError, shown
from judge.grading.ruling import rule_on_output
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.problem.model import Case, Problem
from judge.problem.reading import open_case
from judge.process.streams import anonymous_file
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.search.trial import result_or_fault, smallest_first, with_time_limit

# What even a brute force can be expected to answer.
_SMALL_CASES, _SMALL_CASE_BYTES = 3, 2000
_WRONG_OUTPUTS = (b"", b"nonsense\n")


def check_reference(
    session: Session,
    reference: ReadySolution,
    cases: Sequence[Case],
    seconds: float,
    forbidden: Collection[Verdict],
) -> dict[Case, CaseResult]:
    """Its result on each case, within so many seconds. Raises if it gets a forbidden verdict.

    A wrong reference would have right solutions blamed, and wrong answers saved.
    """
    limited = with_time_limit(reference, seconds)
    results = session.pool.map(lambda worker, case: result_or_fault(worker, limited, case), cases)
    for case, result in zip(cases, results, strict=True):
        if result.verdict in forbidden:
            raise JudgeError(_what_is_wrong(session, reference, case, result))
    return dict(zip(cases, results, strict=True))


def _what_is_wrong(
    session: Session, reference: ReadySolution, case: Case, result: CaseResult
) -> str:
    if result.verdict == Verdict.JE:
        return result.message
    detail = "" if session.options.conceals(reference.problem, case) else f": {result.message}"
    advice = "Correct one of them."
    if result.verdict == Verdict.WA:
        advice = (
            "Correct it, or that case's answer. "
            "If both are right, the problem needs a tolerance or a checker."
        )
    path = shown(reference.prepared.source.place)
    return f"the reference {path} gets {result.verdict} on the case {case.name}{detail}. {advice}"


def require_strict_checker(session: Session, solution: ReadySolution) -> None:
    """A checker that prints "wrong" but exits with 0 would make every search look clean."""
    problem = solution.problem
    if not solution.checkers or solution.interactor or problem.settings.marking:
        return
    cases = [case for case in small_cases(session, problem) if os.path.getsize(case.answer or "")]
    if cases and all(_is_accepted(session, solution, cases[0], wrong) for wrong in _WRONG_OUTPUTS):
        code = 43 if problem.settings.protocol == "icpc" else 1
        raise JudgeError(
            f"{shown(solution.checkers[0].source.place)} accepts an empty output, and nonsense, on "
            f"the case {cases[0].name}. To reject an output, have it exit with {code}."
        )


def _is_accepted(session: Session, solution: ReadySolution, case: Case, text: bytes) -> bool:
    with (
        suppress(JudgeError),
        open_case(case, solution.problem) as opened,
        anonymous_file([text]) as output,
    ):
        return rule_on_output(session.worker, solution, opened, output).accepted
    return False


def small_cases(session: Session, problem: Problem) -> list[Case]:
    """A few that have an answer and may be shown."""
    cases = [
        case
        for case in smallest_first(problem)
        if case.answer and not session.options.conceals(problem, case)
    ]
    return [one for one in cases[:_SMALL_CASES] if os.path.getsize(one.input) <= _SMALL_CASE_BYTES]
