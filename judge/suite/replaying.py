"""After the verdicts are shown: finding the line at which a solution crashed or ran out of time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from judge.errors import JudgeError
from judge.grading.builds import Builds
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.results.events import Replayed, Status
from judge.results.records import CaseResult, SolutionResult
from judge.results.verdict import Verdict
from judge.suite.assignment import Assignment


def replay_failures(
    session: Session, assignments: Sequence[Assignment], results: Sequence[SolutionResult]
) -> None:
    """Of each solution, only the failure that its report has explained."""
    by_solution = {assignment.empty_result.solution: assignment for assignment in assignments}
    for result in results:
        if result.ok or not result.unexpected or result.unexpected[0].hidden:
            continue
        if not (result.unexpected[0].signal or result.unexpected[0].verdict == Verdict.TLE):
            continue
        with suppress(JudgeError, CompileError, OSError):  # The verdict stands without it.
            text = _replay(session, by_solution[result.solution], result.unexpected[0])
            if text:
                session.emit(Replayed(text))


def _replay(session: Session, assignment: Assignment, failure: CaseResult) -> str:
    from judge.grading.replays import line_at_timeout, line_of_crash

    case, source = assignment.problem.cases[failure.index], assignment.source
    if failure.verdict == Verdict.TLE and assignment.solution:
        session.emit(Status(f"replaying {case.name} to see where the time goes"))
        return line_at_timeout(session.worker, assignment.solution, case)
    has_sanitizers = any("-fsanitize" in flag for flag in source.language.debug_flags)
    if failure.signal and has_sanitizers and not session.options.debug:
        builds = Builds(replace(session.options, debug=True), session.finder, session.emit)
        sanitized = builds.solution(session.worker, source, assignment.problem)
        session.emit(Status(f"replaying {case.name} with sanitizers"))
        return line_of_crash(session.worker, sanitized, case)
    return ""
