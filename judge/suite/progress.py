"""One solution's way through its cases. The rules that it follows are in `results/confirming`."""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from judge.errors import JudgeError, describe_error
from judge.grading.digests import with_digests
from judge.grading.judging import judge_case
from judge.grading.options import Options
from judge.grading.solution import RunStyle
from judge.language.build import CompileError
from judge.language.prepare import check_syntax
from judge.problem.model import Case
from judge.process.worker import Worker
from judge.results.baseline import Recorded
from judge.results.confirming import History, may_be_load, needs_second_run, reconcile
from judge.results.records import CaseResult, Detail, SolutionResult
from judge.results.verdict import Verdict
from judge.suite.planning import Assignment
lazy from judge.grading.replays import with_dialogue
lazy from judge.results.abridging import abridged, with_short_texts

_MAX_WARNING_CHARACTERS = 8000
Alone = Callable[[], AbstractContextManager[Worker]]  # Gives a worker with nothing beside it.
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
        self._details[failed] += 1
        count = self._details[failed]
        if is_telling or count <= MAX_WHOLE_DETAILS:
            return with_short_texts(detail)
        if count <= MAX_DETAILS and (failed or self._verbose):
            return abridged(detail)
        return None

    def cases(self) -> tuple[CaseResult, ...]:
        return tuple(sorted(self._cases, key=lambda case: case.index))


class SolutionProgress:
    """A `turn` is a place in the assignment's running order."""

    def __init__(
        self, assignment: Assignment, recorder: Recorder, recorded: Recorded, *, verbose: bool
    ) -> None:
        self.assignment, self._recorder, self._recorded = assignment, recorder, recorded
        self.is_abandoned = False
        self._verbose = verbose
        self._compile_error = assignment.empty_result.compile_error
        self._history = History()

    @property
    def has_failed(self) -> bool:
        return self._history.has_regressed or bool(self._compile_error)

    def first_run(self, worker: Worker, turn: int) -> CaseResult:
        """Any thread may call this."""
        if self._has_stopped():
            return self._skipped(turn)
        return self._run(worker, turn, self._style(turn, cold=False))

    def decides_what_follows(self, result: CaseResult) -> bool:
        """Whether no other case should start until this result is settled."""
        may_stop = result.verdict == Verdict.TLE and self.assignment.max_timeouts is not None
        return may_stop or self._needs_second_run(result)

    def settle(self, turn: int, result: CaseResult, alone: Alone) -> CaseResult:
        """The final result of the case. Called for each turn in order."""
        if self._needs_second_run(result):
            with alone() as worker:
                result = self._confirmed(worker, turn, result)
        elif self._compile_error or (self._has_stopped() and not result.failed):
            # Another worker ran it before the stop. Skipping it keeps results repeatable.
            result = self._skipped(turn)
        is_regression = self._is_regression(result)
        is_telling = is_regression and not self._history.has_regressed
        self._history = self._history.after(result, is_regression=is_regression)
        return self._recorder.keep(result, self._index(turn), is_telling=is_telling)

    def result(self) -> SolutionResult:
        cases, empty = self._recorder.cases(), self.assignment.empty_result
        solution = self.assignment.solution
        warnings = solution.prepared.warnings if solution and self._history.failures else ""
        return replace(
            empty,
            cases=cases,
            compile_error=self._compile_error,
            warnings=warnings[:_MAX_WARNING_CHARACTERS],
        )

    def _has_stopped(self) -> bool:
        most = self.assignment.max_timeouts
        is_too_slow = most is not None and self._history.timeouts >= most
        return is_too_slow or self.is_abandoned or bool(self._compile_error)

    def _is_regression(self, result: CaseResult) -> bool:
        expectation = self.assignment.empty_result.expectation
        return result.failed and not (expectation.permits(result) or self._recorded.excuses(result))

    def _needs_second_run(self, result: CaseResult) -> bool:
        if self._compile_error or (self._has_stopped() and not may_be_load(result)):
            return False
        time_limit = self.assignment.empty_result.time_limit
        return self._recorded.is_slower(result) or needs_second_run(
            result, self._history, time_limit, is_regression=self._is_regression(result)
        )

    def _confirmed(self, worker: Worker, turn: int, first: CaseResult) -> CaseResult:
        solution, style = self.assignment.solution, self._style(turn, cold=True)
        assert solution
        if first.verdict == Verdict.RE and turn == 0:  # A syntax error looks like a crash.
            try:
                check_syntax(worker, solution.prepared)
            except CompileError as error:
                self._compile_error = str(error)
                return self._skipped(turn)
            except (JudgeError, OSError) as error:
                return CaseResult(first.name, Verdict.JE, message=describe_error(error))
        second = self._run(worker, turn, style)
        self._history = self._history.after_second_run(first, second)
        result = reconcile(first, second, solution.settings.time_limit)
        is_first_failure = result.failed and not self._history.failures
        if solution.interactor and (self._verbose or is_first_failure):
            return with_dialogue(worker, solution, self._case(turn), style, result)
        return result

    def _run(self, worker: Worker, turn: int, style: RunStyle) -> CaseResult:
        assert self.assignment.solution
        result = judge_case(worker, self.assignment.solution, self._case(turn), style)
        return self._recorder.identified(result, self._index(turn))

    def _style(self, turn: int, *, cold: bool) -> RunStyle:
        assert self.assignment.solution
        seed_count = len(self.assignment.solution.prepared.programs)
        # Cases share a hash seed in unbroken blocks, since each change of seed restarts Python.
        hash_variant = turn * seed_count // len(self.assignment.case_indexes)
        return RunStyle(hash_variant, cold, self._verbose and not cold, self._verbose)

    def _skipped(self, turn: int) -> CaseResult:
        result = CaseResult(self._case(turn).name, Verdict.SKIP)
        return self._recorder.identified(result, self._index(turn))

    def _index(self, turn: int) -> int:
        return self.assignment.case_indexes[turn]

    def _case(self, turn: int) -> Case:
        return self.assignment.problem.cases[self._index(turn)]
