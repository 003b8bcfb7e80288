"""The project's solutions to a problem: which slip through its cases, and how long they take."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from judge.errors import JudgeError, describe_error, shown
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.language.build import CompileError
from judge.language.prepare import check_syntax
from judge.problem.discovery import find_solutions
from judge.problem.model import Problem
from judge.problem.places import SOLUTIONS, absolute
from judge.results.events import Status
from judge.results.expectation import ACCEPTED, Expectation
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.stress.strength.candidates import Candidate
from judge.stress.strength.trials import Hole, Input, smallest_first, trial, with_time_limit

_OVERTIME = 3  # A solution that is meant to be too slow is timed to this many times the limit.


@dataclass(frozen=True)
class Timing:
    solution: str
    case: str  # Its slowest.
    seconds: float
    was_stopped: bool = False


@dataclass
class SolutionReport:
    caught: int = 0
    unrefuted: list[str] = field(default_factory=list)  # Meant to fail, yet no input shows it.
    holes: list[Hole] = field(default_factory=list)
    right: list[Timing] = field(default_factory=list)
    too_slow: list[Timing] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # Why each cannot be run.


def solutions_to(session: Session, problem: Problem, named: Sequence[Path]) -> list[Path]:
    """Those that were named, and those that `verify` judges. The trusted programs are not."""
    paths = [*map(absolute, named), *problem.submissions]
    if not problem.submissions:
        with suppress(JudgeError):  # There are none.
            everything = find_solutions([problem.project / SOLUTIONS], session.finder)
            paths += [path for path in everything if _is_for(session, path, problem)]
    trusted = set(map(os.path.realpath, problem.settings.trusted_programs))
    return [path for path in dict.fromkeys(paths) if os.path.realpath(path) not in trusted]


def _is_for(session: Session, path: Path, problem: Problem) -> bool:
    try:
        return session.finder.for_solution(path).folder == problem.folder
    except (JudgeError, OSError):
        return False


def slowest(solution: ReadySolution, results: Sequence[CaseResult]) -> list[Timing]:
    """Empty if nothing was run."""
    name = shown(solution.prepared.source.place)
    worst = sorted(results, key=lambda result: (result.verdict == Verdict.TLE, result.cpu_ms))[-1:]
    return [Timing(name, one.name, one.cpu_ms / 1000, one.verdict == Verdict.TLE) for one in worst]


def until_failure(
    session: Session, solution: ReadySolution, inputs: Iterable[Input]
) -> list[CaseResult]:
    """The results in order. Only the last can be a failure."""
    name, results = shown(solution.prepared.source.place), []
    with session.pool.stream(
        lambda worker, given: trial(worker, solution, given), inputs, lambda _, one: one.failed
    ) as stream:
        for _, result in stream:
            results.append(result)
            session.emit(Status(f"running {name}: {len(results):,}"))
            if result.failed:
                break
    return results


def try_solutions(
    session: Session,
    problem: Problem,
    paths: Sequence[Path],
    batches: Sequence[Callable[[], Sequence[Candidate]]],
) -> SolutionReport:
    """Each batch of candidates is asked for only if some solution passes all before it."""
    report = SolutionReport()
    for path in paths:
        try:
            source = session.builds.source(path, problem)
            solution = session.builds.solution(session.worker, source, problem)
            check_syntax(session.worker, solution.prepared)
        except CompileError:
            report.left_out.append(f"{shown(path)} does not compile.")
            continue
        except (JudgeError, OSError) as error:
            report.left_out.append(describe_error(error))
            continue
        expectation = Expectation.of(problem.submission(path))
        if _is_caught(session, solution, expectation, report):
            report.caught += 1
            continue
        hole = _hole(session, solution, batches)
        if hole:
            report.holes.append(hole)
        elif expectation.rules != ACCEPTED.rules:
            report.unrefuted.append(shown(path))
    wrong = {shown(hole.program.prepared.source.place) for hole in report.holes if hole.program}
    report.right = [timing for timing in report.right if timing.solution not in wrong]
    return report


def _is_caught(
    session: Session, solution: ReadySolution, expectation: Expectation, report: SolutionReport
) -> bool:
    """Whether it fails a case. Its time goes into the report if it bears on the limit."""
    limit, cases = solution.settings.time_limit, smallest_first(solution.problem)
    is_right = expectation.rules == ACCEPTED.rules
    if is_right or expectation.is_met_by_timeout:
        solution = with_time_limit(solution, _OVERTIME * limit)
    results = until_failure(session, solution, cases)
    verdict = results[-1].verdict if results else Verdict.AC
    if is_right and verdict in (Verdict.AC, Verdict.TLE):
        report.right += slowest(solution, results)
    elif expectation.is_met_by_timeout and verdict in (Verdict.AC, Verdict.TLE):
        report.too_slow += slowest(solution, results)
    return any(result.failed or result.cpu_ms / 1000 > limit for result in results)


def _hole(
    session: Session, solution: ReadySolution, batches: Sequence[Callable[[], Sequence[Candidate]]]
) -> Hole | None:
    for batch in batches:
        candidates = sorted(batch(), key=lambda candidate: candidate.length)
        results = until_failure(session, solution, candidates)
        if results and results[-1].failed:
            return Hole(candidates[len(results) - 1], program=solution, result=results[-1])
    return None
