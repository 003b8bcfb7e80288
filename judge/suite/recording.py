"""What is kept of each result: its digests for baselines, its details, and no secret."""

from collections import Counter
from dataclasses import replace

from judge.grading.digests import with_digests
from judge.grading.options import Options
from judge.results.records import CaseResult, Detail
from judge.suite.assignment import Assignment

# A solution's first failures keep their whole detail, and the next an abridged one.
# Any after those keep only their message. Cases that did not fail are counted apart.
MAX_WHOLE_DETAILS, MAX_DETAILS = 20, 1000


class Recorder:
    def __init__(self, assignment: Assignment, options: Options, *, with_digests: bool) -> None:
        self._problem = assignment.problem
        self._with_digests, self._verbose = with_digests, options.verbose
        self._conceals_secrets = options.conceals_secrets
        self._details = Counter[bool]()  # How many there were, by whether their case failed.
        self._cases: list[CaseResult] = []

    def identified(self, result: CaseResult, index: int) -> CaseResult:
        """With what a baseline needs to know the case. Any thread may call this."""
        if not self._with_digests:
            return result
        return with_digests(result, self._problem, self._problem.cases[index])

    def keep(self, result: CaseResult, index: int, *, is_telling: bool) -> CaseResult:
        """Returns it with all its detail, to be printed now. What is stored may have less.

        A result that `is_telling` is the one that a summary explains, so it is never abridged.
        """
        is_secret = self._problem.is_secret(self._problem.cases[index])
        result = replace(result, index=index, secret=is_secret)
        if self._conceals_secrets:
            result = result.concealed()
        if result.detail:
            detail = self._what_fits(result.detail, failed=result.failed, is_telling=is_telling)
            self._cases.append(replace(result, detail=detail))
        else:
            self._cases.append(result)
        return result

    def _what_fits(self, detail: Detail, *, failed: bool, is_telling: bool) -> Detail | None:
        from judge.results.abridging import abridged, with_short_texts

        self._details[failed] += 1
        count = self._details[failed]
        if is_telling or count <= MAX_WHOLE_DETAILS:
            return with_short_texts(detail)
        if count <= MAX_DETAILS and (failed or self._verbose):
            return abridged(detail)
        return None

    def cases(self) -> tuple[CaseResult, ...]:
        return tuple(sorted(self._cases, key=lambda case: case.index))
