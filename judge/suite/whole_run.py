"""`run` and `verify` from start to end: plan, build, judge, and compare with the baseline."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError, describe_error, located
from judge.grading.session import Session
from judge.problem.folder import missing_answers
from judge.problem.lookup import NoProblem
from judge.problem.places import absolute
from judge.process.worker import Worker
from judge.results.records import RunResult
from judge.suite.assignment import Assignment
from judge.suite.planning import NothingSelected, Planner
from judge.suite.schedule import judge_assignments


def judge_paths(
    session: Session,
    paths: Sequence[Path],
    *,
    is_recorded: bool,
    first: Collection[str] = (),
    replays: bool = False,
) -> RunResult:
    """What cannot be judged raises JudgeError; when verifying, it joins the result's errors.

    A run that `is_recorded` can serve as a baseline. The cases named in `first` are run first.
    With `replays`, a crash or a timeout is run again afterwards to find its line.
    """
    options = session.options
    planned, errors = _plan(Planner(session, is_recorded=is_recorded), session, paths)

    def build(worker: Worker, assignment: Assignment) -> Assignment | str:
        try:
            return assignment.built(session.builds, worker)
        except (JudgeError, OSError) as error:
            if not session.verifying:
                raise
            return located(error, assignment.empty_result.solution)

    # Every shard builds every solution: only a build shows all the files that it includes.
    outcomes = session.pool.map(build, planned)
    work = ""
    if options.shard:
        from judge.suite.fingerprint import work_digest

        work = work_digest(session, planned)
    ready = []
    for number, outcome in enumerate(outcomes):
        if isinstance(outcome, str):
            errors.append(outcome)
        else:
            ready.append(_arranged(outcome, number, options.shard, first))
    results = judge_assignments(session, ready, is_recorded=is_recorded)
    if replays and not all(result.ok for result in results):
        from judge.suite.replaying import replay_failures

        replay_failures(session, ready, results)
    for assignment in planned:
        problem = assignment.problem
        errors += problem.unsupported
        errors += missing_answers(
            problem, (problem.cases[index] for index in assignment.case_indexes)
        )
    run = RunResult(tuple(results), tuple(dict.fromkeys(errors)), options.shard, work)
    if options.baseline is None:
        return run
    from judge.results.baseline import against_baseline

    return against_baseline(run, options.baseline)


def _plan(
    planner: Planner, session: Session, paths: Sequence[Path]
) -> tuple[list[Assignment], list[str]]:
    if not session.verifying:
        return [planner.plan(path) for path in dict.fromkeys(map(absolute, paths))], []
    planned, errors, unselected = [], [], []
    for path in planner.discover(paths):
        try:
            planned.append(planner.plan(path))
        except NothingSelected as error:
            unselected.append(str(error))
        except NoProblem as error:
            errors.append(f"{error} If it is no solution, list it under `exclude` in judge.toml.")
        except (JudgeError, OSError) as error:
            errors.append(describe_error(error))
    return planned, errors if planned else errors + unselected


def _arranged(
    assignment: Assignment, number: int, shard: tuple[int, int] | None, first: Collection[str]
) -> Assignment:
    indexes, cases = assignment.case_indexes, assignment.problem.cases
    if shard:
        from judge.results.shards import share_of

        indexes = share_of(indexes, number, shard)
    if first:
        indexes = sorted(indexes, key=lambda index: cases[index].name not in first)
    empty_result = replace(assignment.empty_result, index=number)
    return replace(assignment, case_indexes=indexes, empty_result=empty_result)
