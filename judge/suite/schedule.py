"""Judging many solutions on many cases: in parallel, in order, and confirmed alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from judge.errors import JudgeError, describe_error
from judge.grading.digests import with_digests
from judge.grading.judging import judge_case
from judge.grading.options import Options
from judge.grading.session import Bench, Session
from judge.language.build import CompileError
from judge.language.prepare import check_syntax
from judge.problem.model import Case, Problem
from judge.process.worker import Worker
from judge.results.baseline import Baseline, Recorded
from judge.results.confirming import History, may_be_load, needs_second_run, reconcile
from judge.results.events import Started
from judge.results.records import CaseResult, SolutionResult
from judge.results.verdict import Verdict

# Beyond this many failures, a solution's others keep only their message.
MAX_DETAILED_FAILURES = 20
Alone = Callable[[], AbstractContextManager[Worker]]


@dataclass(frozen=True, eq=False)
class Entry:
    """A solution that is ready to be judged."""

    blank: SolutionResult  # All but the cases.
    problem: Problem
    places: Sequence[int]  # Which of the problem's cases, in running order.
    bench: Bench | None  # None if it does not compile.
    max_timeouts: int | None = None  # After this many, its other cases are skipped.


def _with_dialogue(
    worker: Worker, bench: Bench, case: Case, result: CaseResult, hash_variant: int
) -> CaseResult:
    """Recording slows a dialogue down, so it is done in a replay that decides nothing."""
    is_stuck = result.verdict == Verdict.TLE and result.cpu_ms < 1000 * bench.settings.time_limit
    if is_stuck:  # No need to sit out the whole wall limit again.
        brief = min(bench.settings.time_limit, 0.1 + result.cpu_ms / 250)
        bench = replace(bench, settings=replace(bench.settings, time_limit=brief))
    replay = judge_case(worker, bench, case, hash_variant=hash_variant, records_dialogue=True)
    if replay.verdict != result.verdict:
        return result
    return replace(result, detail=replay.detail, message=(result if is_stuck else replay).message)


class _Progress:
    """One solution's results so far, and what they mean for its remaining cases."""

    def __init__(self, entry: Entry, options: Options, recorded: Recorded) -> None:
        self.entry, self.options, self._recorded = entry, options, recorded
        self.results: list[CaseResult] = []
        self.compile_error = entry.blank.compile_error
        self.is_abandoned = False
        self._history = History()

    @property
    def has_stopped(self) -> bool:
        most = self.entry.max_timeouts
        is_too_slow = most is not None and self._history.timeouts >= most
        return is_too_slow or self.is_abandoned or bool(self.compile_error)

    def run(self, worker: Worker, turn: int, *, cold: bool = False) -> CaseResult:
        bench, case = self.entry.bench, self._case(turn)
        if bench is None or (self.has_stopped and not cold):
            return self._identified(CaseResult(case.name, Verdict.SKIP), case)
        result = judge_case(
            worker,
            bench,
            case,
            hash_variant=self._hash_variant(turn),
            cold=cold,
            records_dialogue=self.options.verbose and not cold,
        )
        return self._identified(result, case)

    def needs_second_run(self, result: CaseResult) -> bool:
        if self.compile_error or (self.has_stopped and not may_be_load(result)):
            return False
        return self._recorded.is_slower(result) or needs_second_run(
            result,
            self._history,
            self.entry.blank.time_limit,
            is_regression=self.is_regression(result),
        )

    def decides_what_follows(self, result: CaseResult) -> bool:
        """Whether no other case should start until this result is settled."""
        may_stop = result.verdict == Verdict.TLE and self.entry.max_timeouts is not None
        return may_stop or self.needs_second_run(result)

    def settle(self, turn: int, result: CaseResult, alone: Alone) -> CaseResult:
        case, history = self._case(turn), self._history
        if self.needs_second_run(result):
            with alone() as worker:
                result = self._confirmed(worker, turn, result)
        elif self.compile_error or (self.has_stopped and not result.failed):
            # It had begun before the stop. A failure that it showed stands.
            result = self._identified(CaseResult(case.name, Verdict.SKIP), case)
        self._history = replace(
            self._history,
            failures=history.failures + result.failed,
            timeouts=history.timeouts + (result.verdict == Verdict.TLE),
            has_regressed=history.has_regressed or self.is_regression(result),
        )
        is_first_regression = self._history.has_regressed and not history.has_regressed
        keeps_detail = self.options.verbose or is_first_regression
        if self._history.failures > MAX_DETAILED_FAILURES and not keeps_detail:
            result = replace(result, detail=None)
        result = replace(
            result,
            index=self.entry.places[turn],
            holds=self.entry.blank.expectation.messages_in(result.message),
            secret=self.entry.problem.is_secret(case),
        )
        self.results.append(result.concealed() if self.options.conceals_secrets else result)
        return self.results[-1]

    def is_regression(self, result: CaseResult) -> bool:
        return result.failed and not (
            self.entry.blank.expectation.permits(result) or self._recorded.excuses(result)
        )

    def finished(self) -> SolutionResult:
        cases = tuple(sorted(self.results, key=lambda case: case.index))
        return replace(self.entry.blank, cases=cases, compile_error=self.compile_error)

    def _case(self, turn: int) -> Case:
        return self.entry.problem.cases[self.entry.places[turn]]

    def _hash_variant(self, turn: int) -> int:
        """Cases share a seed in unbroken blocks, since each change of seed restarts Python."""
        assert self.entry.bench
        return turn * len(self.entry.bench.solution.programs) // len(self.entry.places)

    def _identified(self, result: CaseResult, case: Case) -> CaseResult:
        return with_digests(result, self.entry.problem, case) if self.options.digests else result

    def _confirmed(self, worker: Worker, turn: int, first: CaseResult) -> CaseResult:
        bench, case = self.entry.bench, self._case(turn)
        assert bench
        if first.failed and not self.results:
            try:
                check_syntax(worker, bench.solution)
            except CompileError as error:
                self.compile_error = str(error)
                return self._identified(CaseResult(case.name, Verdict.SKIP), case)
            except (JudgeError, OSError) as error:
                return CaseResult(case.name, Verdict.JE, message=describe_error(error))
        second = self.run(worker, turn, cold=True)
        if may_be_load(first) and may_be_load(second):
            self._history = replace(self._history, overload_repeated=True)
        elif may_be_load(first):
            self._history = replace(self._history, overload_vanished=True)
        result = reconcile(first, second, bench.settings.time_limit)
        is_first_failure = result.failed and not self._history.failures
        if bench.interactor and (self.options.verbose or is_first_failure):
            return _with_dialogue(worker, bench, case, result, self._hash_variant(turn))
        return result


def judge_entries(session: Session, entries: Sequence[Entry]) -> list[SolutionResult]:
    """All share one pool. Events are emitted in order, from the calling thread."""
    baseline = Baseline(session.options.baseline)
    solutions = [
        _Progress(entry, session.options, Recorded(baseline.find(entry.blank))) for entry in entries
    ]

    def jobs() -> Iterator[tuple[_Progress, int]]:
        for progress in solutions:
            for turn in range(len(progress.entry.places)):
                yield progress, turn

    finished = []
    with session.pool.stream(
        lambda worker, job: job[0].run(worker, job[1]),
        jobs(),
        pause_at=lambda job, result: job[0].decides_what_follows(result),
    ) as stream:
        for (progress, turn), first in stream:
            if not progress.results:
                session.emit(Started(progress.entry.blank, len(progress.entry.places)))
            result = progress.settle(turn, first, stream.alone)
            session.emit(result)
            has_failed = progress.compile_error or progress.is_regression(result)
            if session.options.fail_fast and has_failed and not progress.is_abandoned:
                for solution in solutions:
                    solution.is_abandoned = True
            if len(progress.results) == len(progress.entry.places):
                finished.append(progress.finished())
                session.emit(finished[-1])
    return finished
