"""Judging many solutions on many cases: in parallel, and reported in order."""

from collections.abc import Iterator, Sequence

from judge.grading.session import Session
from judge.results.baseline import Baseline, Recorded
from judge.results.events import Started
from judge.results.records import SolutionResult
from judge.suite.planning import Assignment
from judge.suite.progress import Recorder, SolutionProgress

Job = tuple[SolutionProgress, int]  # A solution, and which of its cases.


class Schedule:
    def __init__(
        self, session: Session, assignments: Sequence[Assignment], *, is_recorded: bool
    ) -> None:
        self._session = session
        options, baseline = session.options, Baseline(session.options.baseline)
        self._solutions = [
            SolutionProgress(
                assignment,
                Recorder(assignment, options, with_digests=is_recorded),
                Recorded(baseline.find(assignment.empty_result)),
                verbose=options.verbose,
            )
            for assignment in assignments
            if assignment.case_indexes
        ]
        self._finished: list[SolutionResult] = []

    def judge(self) -> list[SolutionResult]:
        """All share one pool. Events are emitted in order, from the calling thread."""
        session = self._session
        with session.pool.stream(
            lambda worker, job: job[0].first_run(worker, job[1]),
            self._jobs(),
            pause_at=lambda job, result: job[0].decides_what_follows(result),
        ) as stream:
            for (progress, turn), first in stream:
                case_count = len(progress.assignment.case_indexes)
                if turn == 0:
                    session.emit(Started(progress.assignment.empty_result, case_count))
                session.emit(progress.settle(turn, first, stream.alone))
                if session.options.fail_fast and progress.has_failed and not progress.is_abandoned:
                    for solution in self._solutions:
                        solution.is_abandoned = True
                if turn == case_count - 1:
                    self._finished.append(progress.result())
                    session.emit(self._finished[-1])
        return self._finished

    def results(self) -> list[SolutionResult]:
        """After an interruption too: a solution then has only the cases that it got through."""
        unfinished = self._solutions[len(self._finished) :]
        return [*self._finished, *(progress.result() for progress in unfinished)]

    def _jobs(self) -> Iterator[Job]:
        for progress in self._solutions:
            for turn in range(len(progress.assignment.case_indexes)):
                yield progress, turn
