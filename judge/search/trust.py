"""Trying the reference and the checker on stored cases, since a search relies on them."""

import os
from contextlib import suppress

from judge.errors import JudgeError, shown
from judge.grading.ruling import rule_on_output
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.problem.model import Case, Problem
from judge.problem.reading import open_case
from judge.process.streams import anonymous_file
from judge.search.suspect import Suspect

# A brute force need not cope with more.
_CASES_TRIED, _MAX_INPUT_BYTES, _SECONDS_A_CASE = 3, 2000, 0.3
_WRONG_OUTPUTS = (b"", b"nonsense\n")


def require_right_reference(session: Session, suspect: Suspect) -> None:
    """Otherwise a right solution would be blamed, and a wrong answer saved."""
    oracle, problem = suspect.with_patience(_SECONDS_A_CASE).oracle, suspect.problem
    if oracle.reference is None or problem.settings.lacks_checker or not problem.needs_answers:
        return
    for case in _small_cases(session, problem):
        try:
            with open_case(case, problem) as opened:
                ruling = oracle.review(session.worker, opened)
        except JudgeError:
            continue  # It gave no answer. The search reports that, if it happens there too.
        if not ruling.accepted:
            raise JudgeError(
                f"the reference {shown(oracle.reference.prepared.source.place)} gets WA on the "
                f"case {case.name}: {ruling.message}. Correct it, or that case's answer. "
                "If both are right, the problem needs a tolerance or a checker."
            )


def require_strict_checker(session: Session, solution: ReadySolution) -> None:
    """A checker that prints "wrong" but exits with 0 would make every search look clean."""
    problem = solution.problem
    if not solution.checkers or solution.interactor or problem.settings.marking:
        return
    cases = [case for case in _small_cases(session, problem) if os.path.getsize(case.answer or "")]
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


def _small_cases(session: Session, problem: Problem) -> list[Case]:
    cases = (case for case in problem.cases if not session.options.conceals(problem, case))
    sizes = {case: os.path.getsize(case.input) for case in cases if case.answer}
    smallest = sorted(sizes, key=sizes.__getitem__)[:_CASES_TRIED]
    return [case for case in smallest if sizes[case] <= _MAX_INPUT_BYTES]
