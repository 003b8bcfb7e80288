"""Judging many solutions on many cases: in parallel, in order, and confirmed alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from judge.errors import JudgeError, describe_error
from judge.grading.baseline import Recorded
from judge.grading.judging import digest, judge_case
from judge.grading.results import CaseResult, SolutionResult, Started
from judge.grading.session import Bench, Session
from judge.grading.verdict import TIME_MARGIN, Verdict
from judge.language.build import CompileError
from judge.language.prepare import check_syntax
from judge.problem.model import Case, Problem
from judge.problem.reading import read_answer, read_input
from judge.process.worker import Worker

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


def load_explains(result: CaseResult) -> bool:
    return result.verdict == Verdict.TLE or result.signal == "SIGKILL"


def reconcile(first: CaseResult, alone: CaseResult) -> CaseResult:
    """A run alone can overturn only what load explains. Any other failure stands."""
    if load_explains(first) or Verdict.JE in (first.verdict, alone.verdict):
        return alone
    if first.failed:
        return first if alone.verdict == first.verdict else replace(first, flaky=True)
    return replace(alone, flaky=alone.failed and not load_explains(alone))


def _with_dialogue(worker: Worker, bench: Bench, case: Case, result: CaseResult) -> CaseResult:
    """Recording slows a dialogue down, so it is done in a replay that decides nothing."""
    is_stuck = result.verdict == Verdict.TLE and result.cpu_ms < 1000 * bench.settings.time_limit
    if is_stuck:  # No need to sit out the whole wall limit again.
        brief = min(bench.settings.time_limit, 0.1 + result.cpu_ms / 250)
        bench = replace(bench, settings=replace(bench.settings, time_limit=brief))
    replay = judge_case(worker, bench, case, records_dialogue=True)
    if replay.verdict != result.verdict:
        return result
    return replace(result, detail=replay.detail, message=(result if is_stuck else replay).message)


class _Progress:
    """One solution's results so far, and what they mean for its remaining cases."""

    def __init__(self, entry: Entry, session: Session) -> None:
        self.entry, self.options = entry, session.options
        self.results: list[CaseResult] = []
        self.compile_error = entry.blank.compile_error
        self.is_abandoned = False
        self._recorded = Recorded(self.options.baseline, entry.blank)
        self._failures = 0
        self._has_surprised = False
        self._met_new_tle = self._met_known_tle = False
        self._has_real_overload = self._was_overturned = False

    def skipped(self, case: Case) -> CaseResult | None:
        """The case's SKIP, if it is not to be judged."""
        stops = self.entry.blank.stops_at_tle
        is_over = self.is_abandoned or self.compile_error or (stops and self._met_new_tle)
        if not (is_over or (stops and self._met_known_tle)):
            return None
        result = CaseResult(case.name, Verdict.SKIP, digest=self._digest(case))
        # After a TLE that the baseline excuses, what is new or used to pass still has to run.
        return result if is_over or self._recorded.excuses(result) else None

    def needs_second_run(self, result: CaseResult) -> bool:
        if result.verdict in (Verdict.SKIP, Verdict.JE):
            return False
        share_of_limit = result.cpu_ms / 1000 / self.entry.blank.time_limit
        if abs(share_of_limit - 1) < TIME_MARGIN:
            return True
        if not self._has_surprised and self.is_regression(result):
            return True
        if load_explains(result):
            return self._was_overturned or not self._has_real_overload
        return not self._failures if result.failed else self._recorded.is_slower(result)

    def settle(self, place: int, result: CaseResult, alone: Alone) -> CaseResult:
        case = self.entry.problem.cases[place]
        result = self.skipped(case) or result
        if self.needs_second_run(result):
            with alone() as worker:
                result = self._confirmed(worker, case, result)
        if result.verdict == Verdict.TLE:
            self._met_known_tle |= self._recorded.excuses(result)
            self._met_new_tle |= not self._recorded.excuses(result)
        self._failures += result.failed
        is_first_surprise = not self._has_surprised and self.is_regression(result)
        self._has_surprised |= is_first_surprise
        if self._failures > MAX_DETAILED_FAILURES and not (
            self.options.verbose or is_first_surprise
        ):
            result = replace(result, detail=None)
        holds = self.entry.blank.expectation.messages_in(result.message)
        result = replace(
            result, index=place, holds=holds, secret=self.entry.problem.is_secret(case)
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

    def _confirmed(self, worker: Worker, case: Case, first: CaseResult) -> CaseResult:
        bench = self.entry.bench
        assert bench
        if first.failed and not self.results:
            try:
                check_syntax(worker, bench.solution)
            except CompileError as error:
                self.compile_error = str(error)
                return CaseResult(case.name, Verdict.SKIP, digest=first.digest)
            except (JudgeError, OSError) as error:
                return CaseResult(case.name, Verdict.JE, message=describe_error(error))
        second = judge_case(worker, bench, case, cold=True)
        if load_explains(first):
            self._has_real_overload |= load_explains(second)
            self._was_overturned |= not load_explains(second)
        result = reconcile(first, second)
        if bench.interactor and (self.options.verbose or (result.failed and not self._failures)):
            return _with_dialogue(worker, bench, case, result)
        return result

    def _digest(self, case: Case) -> str:
        if not self.options.digests:
            return ""
        try:
            with (
                read_input(case.input, self.entry.problem) as stdin,
                read_answer(case.answer, self.entry.problem) as answer,
            ):
                return digest(stdin, answer)
        except (JudgeError, OSError):
            return ""  # Whoever runs the case reports it.


def judge_entries(session: Session, entries: Sequence[Entry]) -> list[SolutionResult]:
    """All share one pool. Events are emitted in order, from the calling thread."""
    solutions = [_Progress(entry, session) for entry in entries]

    def jobs() -> Iterator[tuple[_Progress, int]]:
        return ((progress, place) for progress in solutions for place in progress.entry.places)

    def first_run(worker: Worker, job: tuple[_Progress, int]) -> CaseResult:
        progress, place = job
        case, bench = progress.entry.problem.cases[place], progress.entry.bench
        if skipped := progress.skipped(case):
            return skipped
        assert bench
        return judge_case(worker, bench, case, records_dialogue=session.options.verbose)

    finished = []
    with session.pool.stream(
        first_run, jobs(), pause_at=lambda job, result: job[0].needs_second_run(result)
    ) as stream:
        for (progress, place), first in stream:
            if not progress.results:
                session.emit(Started(progress.entry.blank, len(progress.entry.places)))
            result = progress.settle(place, first, stream.alone)
            session.emit(result)
            if session.options.fail_fast and (
                progress.compile_error or progress.is_regression(result)
            ):
                for solution in solutions:
                    solution.is_abandoned = True
            if len(progress.results) == len(progress.entry.places):
                finished.append(progress.finished())
                session.emit(finished[-1])
    return finished
