"""The project's solutions to a problem: which slip through its cases, and how long they take."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.errors import JudgeError, describe_error, shown
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.language.build import CompileError
from judge.language.source import language_of
from judge.problem.discovery import find_solutions, is_linked_folder
from judge.problem.landmarks import SOLUTIONS, absolute
from judge.problem.model import Case, Problem
from judge.problem.pairing import is_ignored
from judge.problem.submission import Submission
from judge.results.events import Status
from judge.results.expectation import Expectation
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.search.trial import Trial, prepare_solution, result_on, smallest_first, with_time_limit

_OVERTIME = 3  # A solution that is meant to be too slow is timed to this many times the limit.


@dataclass(frozen=True)
class Timing:
    solution: str
    case: str  # Its slowest.
    seconds: float
    was_stopped: bool = False


@dataclass(frozen=True, eq=False)
class SolutionHole:
    """A wrong solution passes every case."""

    proof: Trial  # With the solution's result.
    program: ReadySolution


@dataclass
class SolutionReport:
    caught: int = 0
    passing: int = 0  # Meant to pass, and no input shows otherwise.
    unrefuted: list[str] = field(default_factory=list)  # Meant to fail, yet no input shows it.
    holes: list[SolutionHole] = field(default_factory=list)
    right: list[Timing] = field(default_factory=list)
    too_slow: list[Timing] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # Why each cannot be run.


def is_right(submission: Submission) -> bool:
    """Whether it is meant to pass every case."""
    return any(rule.cases == "*" and rule.permitted == ("AC",) for rule in submission.rules)


def solutions_to(session: Session, problem: Problem, named: Sequence[Path]) -> list[Path]:
    """Those that were named, and those that `run` gives this problem. No trusted program is one."""
    paths = [*map(absolute, named), *problem.submissions]
    if not problem.submissions:
        paths += [path for path in _nearby(session, problem) if _is_for(session, path, problem)]
    trusted = set(map(os.path.realpath, problem.settings.trusted_programs))
    return [path for path in dict.fromkeys(paths) if os.path.realpath(path) not in trusted]


def _nearby(session: Session, problem: Problem) -> Iterator[Path]:
    """The programs in `solutions/`, and the sources beside the cases or in a folder above them."""
    with suppress(JudgeError):  # There are none.
        found = find_solutions([problem.project / SOLUTIONS], session.finder)
        yield from (path for path in found if not is_linked_folder(path))
    project = session.finder.project(problem.project)
    for folder in (problem.folder, *problem.folder.parents[:2]):
        if folder.is_relative_to(problem.project) and folder.is_dir():
            for path in sorted(folder.iterdir()):
                is_source = path.is_file() and language_of(path, project.languages)
                if is_source and not (is_ignored(path.name) or project.excludes(path)):
                    yield path


def _is_for(session: Session, path: Path, problem: Problem) -> bool:
    try:
        its = session.finder.for_solution(path)
    except JudgeError, OSError:
        return False
    return (its.folder, its.case_prefix) == (problem.folder, problem.case_prefix)


def slowest(solution: ReadySolution, results: Sequence[CaseResult]) -> list[Timing]:
    """Empty if nothing was run."""
    name = shown(solution.prepared.source.place)
    worst = sorted(results, key=lambda result: (result.verdict == Verdict.TLE, result.cpu_ms))[-1:]
    return [Timing(name, one.name, one.cpu_ms / 1000, one.verdict == Verdict.TLE) for one in worst]


def _until_failure(
    session: Session, solution: ReadySolution, inputs: Iterable[Case | Trial]
) -> list[CaseResult]:
    """The results in order. Only the last can be a failure."""
    name, results = shown(solution.prepared.source.place), []
    with session.pool.stream(
        lambda worker, given: result_on(worker, solution, given), inputs, lambda _, one: one.failed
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
    batches: Sequence[Callable[[], Sequence[Trial]]],
) -> SolutionReport:
    """Each batch of candidates is asked for only if some solution passes all before it."""
    report = SolutionReport()
    for path in paths:
        try:
            solution = prepare_solution(session, path, problem)
        except CompileError:
            report.left_out.append(f"{shown(path)} does not compile.")
            continue
        except (JudgeError, OSError) as error:
            report.left_out.append(describe_error(error))
            continue
        submission = problem.submission(path)
        if _is_caught(session, solution, submission, report):
            report.caught += 1
            continue
        hole = _hole(session, solution, batches)
        if hole:
            report.holes.append(hole)
        elif any(rule.required for rule in submission.rules):
            report.unrefuted.append(shown(path))
        else:
            report.passing += 1
    wrong = {shown(hole.program.prepared.source.place) for hole in report.holes}
    report.right = [timing for timing in report.right if timing.solution not in wrong]
    return report


def _is_caught(
    session: Session, solution: ReadySolution, submission: Submission, report: SolutionReport
) -> bool:
    """Whether it fails a case. Its time goes into the report if it bears on the limit."""
    limit, cases = solution.settings.time_limit, smallest_first(solution.problem)
    is_too_slow = Expectation.of(submission).is_met_by_timeout
    if is_right(submission) or is_too_slow:
        solution = with_time_limit(solution, _OVERTIME * limit)
    results = _until_failure(session, solution, cases)
    verdict = results[-1].verdict if results else Verdict.AC
    if is_right(submission) and verdict in (Verdict.AC, Verdict.TLE):
        report.right += slowest(solution, results)
    elif is_too_slow and verdict in (Verdict.AC, Verdict.TLE):
        report.too_slow += slowest(solution, results)
    return any(result.failed or result.cpu_ms / 1000 > limit for result in results)


def _hole(
    session: Session, solution: ReadySolution, batches: Sequence[Callable[[], Sequence[Trial]]]
) -> SolutionHole | None:
    for batch in batches:
        trials = sorted(batch(), key=lambda trial: trial.length)
        results = _until_failure(session, solution, trials)
        if results and results[-1].failed:
            return SolutionHole(replace(trials[len(results) - 1], result=results[-1]), solution)
    return None
