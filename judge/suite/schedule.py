"""Judging many solutions on many cases: in parallel, and reported in order."""

from collections.abc import Iterator, Sequence

from judge.grading.session import Session
from judge.results.baseline import Baseline, Recorded
from judge.results.events import Started
from judge.results.records import SolutionResult
from judge.suite.assignment import Assignment
from judge.suite.progress import Progress
from judge.suite.recording import Recorder

Job = tuple[Progress, int]  # A solution, and which of its cases.


def judge_assignments(
    session: Session, assignments: Sequence[Assignment], *, is_recorded: bool
) -> list[SolutionResult]:
    """All share one pool. Events are emitted in order, from the calling thread."""
    options, baseline = session.options, Baseline(session.options.baseline)
    solutions = [
        Progress(
            assignment,
            Recorder(assignment, options, with_digests=is_recorded),
            Recorded(baseline.find(assignment.empty_result)),
            verbose=options.verbose,
        )
        for assignment in assignments
    ]

    def jobs() -> Iterator[Job]:
        for progress in solutions:
            for turn in range(len(progress.assignment.case_indexes)):
                yield progress, turn

    finished = []
    with session.pool.stream(
        lambda worker, job: job[0].first_run(worker, job[1]),
        jobs(),
        pause_at=lambda job, result: job[0].decides_what_follows(result),
    ) as stream:
        for (progress, turn), first in stream:
            case_count = len(progress.assignment.case_indexes)
            if turn == 0:
                session.emit(Started(progress.assignment.empty_result, case_count))
            session.emit(progress.settle(turn, first, stream.alone))
            if options.fail_fast and progress.has_failed and not progress.is_abandoned:
                for solution in solutions:
                    solution.is_abandoned = True
            if turn == case_count - 1:
                finished.append(progress.result())
                session.emit(finished[-1])
    return finished
