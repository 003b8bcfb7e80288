"""Carrying a baseline's results over, and marking new ones so that they can be carried over."""

from dataclasses import replace

from judge.grading.session import Session
from judge.results.baseline import Baseline
from judge.results.records import SolutionResult
from judge.results.verdict import Verdict
from judge.suite.fingerprint import Fingerprints
from judge.suite.planning import Assignment


class Reuse:
    def __init__(self, session: Session) -> None:
        self._options = session.options
        self._baseline = Baseline(session.options.baseline if session.options.reuse else None)
        self.fingerprints = Fingerprints(session)

    def carried_over(self, assignment: Assignment) -> SolutionResult | None:
        """The baseline's result, if judging again could only repeat it.

        Call this before the build: it also notes what the solution's files hold now.
        """
        now, old = assignment.empty_result, self._baseline.find(assignment.empty_result)
        fingerprint = self.fingerprints.digest(assignment, old.reported_files if old else ())
        if old is None or old.fingerprint != fingerprint or not self._is_final(old, assignment):
            return None
        cases = old.cases
        if self._options.conceals_secrets:
            cases = tuple(case.concealed() for case in cases)
        return replace(
            now,
            cases=cases,
            compile_error=old.compile_error,
            compile_hint=old.compile_hint,
            warnings=old.warnings,
            fingerprint=fingerprint,
            reported_files=old.reported_files,
            reused=True,
        )

    def marked(self, planned: Assignment, built: Assignment) -> Assignment:
        reported = self.fingerprints.reported(planned)
        fingerprint = self.fingerprints.digest(planned, reported)
        result = replace(built.empty_result, fingerprint=fingerprint, reported_files=reported)
        return replace(built, empty_result=result)

    def _is_final(self, old: SolutionResult, assignment: Assignment) -> bool:
        if len(old.cases) != len(assignment.case_indexes):
            return False  # It is one shard's.
        if old.time_limit != assignment.empty_result.time_limit:
            return False  # A derived limit depends on the machine.
        if old.compile_error:
            # A build that fails does not say which files it read.
            return not assignment.source.language.build and old.verdict == Verdict.CE
        hides_failure = any(case.hidden and case.failed for case in old.cases)
        if hides_failure and not self._options.conceals_secrets:
            return False  # The details that this run is to show were not kept.
        if old.verdict == Verdict.JE or any(case.flaky for case in old.cases):
            return False
        return _skips_are_meant(old, assignment)


def _skips_are_meant(old: SolutionResult, assignment: Assignment) -> bool:
    """Only a solution that is meant to time out may have skipped cases, behind its TLE."""
    verdicts = [case.verdict for case in old.cases]
    if Verdict.SKIP not in verdicts:
        return True
    is_behind_timeout = Verdict.TLE in verdicts[: verdicts.index(Verdict.SKIP)]
    return is_behind_timeout and assignment.max_timeouts is not None
