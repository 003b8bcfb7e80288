"""What is kept of each result: its digests for baselines, its details, and no secret."""

from dataclasses import replace

from judge.grading.digests import with_digests
from judge.grading.options import Options
from judge.results.records import CaseResult
from judge.suite.assignment import Assignment

# Beyond this many failures, a solution's others keep only their message.
MAX_DETAILED_FAILURES = 20


class Recorder:
    def __init__(self, assignment: Assignment, options: Options, *, with_digests: bool) -> None:
        self._problem = assignment.problem
        self._with_digests, self._verbose = with_digests, options.verbose
        self._conceals_secrets = options.conceals_secrets
        self._failures = 0
        self._cases: list[CaseResult] = []

    def identified(self, result: CaseResult, index: int) -> CaseResult:
        """With what a baseline needs to know the case. Any thread may call this."""
        if not self._with_digests:
            return result
        return with_digests(result, self._problem, self._problem.cases[index])

    def keep(self, result: CaseResult, index: int, *, is_telling: bool) -> CaseResult:
        """A result that `is_telling` is the one that a report explains, so its details stay."""
        self._failures += result.failed
        has_room = self._failures <= MAX_DETAILED_FAILURES or self._verbose or is_telling
        result = replace(
            result,
            index=index,
            secret=self._problem.is_secret(self._problem.cases[index]),
            detail=result.detail if has_room else None,
        )
        self._cases.append(result.concealed() if self._conceals_secrets else result)
        return self._cases[-1]

    def cases(self) -> tuple[CaseResult, ...]:
        return tuple(sorted(self._cases, key=lambda case: case.index))
