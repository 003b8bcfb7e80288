"""Working out each solution's problem, cases and expectation, without running it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from judge.errors import JudgeError, did_you_mean, pasteable, shown
from judge.grading.builds import Builds
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.language.build import CompileError
from judge.language.source import Source
from judge.problem.folder import require_sound
from judge.problem.lookup import Finder
from judge.problem.model import Problem
from judge.process.worker import Worker
from judge.results.confirming import timeouts_before_stopping
from judge.results.events import Status
from judge.results.expectation import ACCEPTED, Expectation
from judge.results.records import SolutionResult


@dataclass(frozen=True, eq=False)
class Assignment:
    source: Source
    problem: Problem
    case_indexes: Sequence[int]  # Into the problem's cases, in running order.
    empty_result: SolutionResult  # All that is known of it before any case is run.
    max_timeouts: int | None  # After this many, its other cases are skipped.
    solution: ReadySolution | None = None  # None until it is built, and if it does not compile.

    def built(self, builds: Builds, worker: Worker) -> Assignment:
        try:
            solution = builds.solution(worker, self.source, self.problem)
        except CompileError as error:
            result = replace(self.empty_result, compile_error=str(error), compile_hint=error.hint)
            return replace(self, empty_result=result)
        result = self.empty_result
        if builds.finder.verifying and solution.prepared.closure.refused:
            # `run` would let it read the other submission, and so would not fail alike.
            result = replace(result, rerun=result.rerun.replace("judge run", "judge verify", 1))
        return replace(self, solution=solution, empty_result=result)


class NothingSelected(JudgeError):
    """-k leaves none of a problem's cases."""


class Planner:
    def __init__(self, session: Session, *, is_recorded: bool, all_must_pass: bool = False) -> None:
        """`is_recorded` says that the result will be saved or compared, so it must be whole."""
        self._session, self._is_recorded = session, is_recorded
        self._all_must_pass = all_must_pass  # No folder changes what is expected.
        self._selection = cache(self._select)
        self._finder_of_run = Finder()

    def plan(self, path: Path, author: str = "") -> Assignment:
        session = self._session
        declared = session.problems.as_declared(path)
        source = session.builds.source(path, declared)
        case_indexes = self._selection(declared)
        problem = session.problems.with_time_limit(declared)
        settings = session.builds.settings_for(source, problem)
        expectation = ACCEPTED
        if session.verifying and not self._all_must_pass:
            expectation = _expectation(path, problem)
        max_timeouts = timeouts_before_stopping(
            expectation,
            verifying=session.verifying,
            all_cases=session.options.all_cases or problem.scoring is not None,
            is_recorded=self._is_recorded,
        )
        empty_result = SolutionResult(
            shown(path),
            problem.name,
            identity=f"{problem.name}:{os.path.relpath(path, problem.project)}",
            case_count=len(problem.cases),
            cases_folder=shown(problem.folder),
            language=source.language.name,
            author=author,
            time_limit=settings.time_limit,
            memory_limit=settings.memory_limit,
            tolerance=settings.comparison.tolerance,
            absolute_tolerance=settings.comparison.absolute,
            relative_tolerance=settings.comparison.relative,
            expectation=expectation,
            stops_at_tle=max_timeouts == 1,
            scoring=problem.scoring,
            main_file=shown(source.main) if path.is_dir() else "",
            rerun=self._rerun_command(path, problem, source.language.name),
        )
        return Assignment(source, problem, case_indexes, empty_result, max_timeouts)

    def _select(self, problem: Problem) -> Sequence[int]:
        indexes: Sequence[int] = range(len(problem.cases))
        patterns = self._session.options.patterns
        if problem.cases and patterns:
            names = [case.name for case in problem.cases]
            indexes = sorted({index for pattern in patterns for index in _matching(pattern, names)})
            if not indexes:
                listing = f" `{problem.command('show')}` lists them."
                raise NothingSelected(
                    f"no case in {shown(problem.folder)} matches '{patterns[0]}'."
                    + (did_you_mean(patterns[0], names) or listing)
                )
        selected = tuple(problem.cases[index] for index in indexes)
        require_sound(problem, selected, needs_all_answers=self._session.verifying)
        for note in problem.notes:
            self._session.emit(Status(note, lasting=True))
        return indexes

    def _rerun_command(self, path: Path, problem: Problem, language: str) -> str:
        options = self._session.options
        if options.language != language:  # --language was for files of another kind.
            options = replace(options, language=None)
        if self._session.verifying and not (options.cases or self._run_agrees(path, problem)):
            options = replace(options, cases=Path(shown(problem.folder)))
        return pasteable(*options.run_command(path))

    def _run_agrees(self, path: Path, problem: Problem) -> bool:
        """Whether `run`, which prefers a solution's own cases, would choose the same problem."""
        with suppress(JudgeError, OSError):
            return self._finder_of_run.for_solution(path).folder == problem.folder
        return False


def with_advice(assignments: Sequence[Assignment]) -> list[Assignment]:
    """Each solution that is meant to fail gets the command to suggest if it passes."""
    trusted: dict[Problem, str] = {}
    for assignment in assignments:
        result = assignment.empty_result
        if result.expectation == ACCEPTED and not result.author:
            trusted.setdefault(assignment.problem, result.solution)
    advised = []
    for assignment in assignments:
        problem, result = assignment.problem, assignment.empty_result
        if result.expectation != ACCEPTED and not problem.why_read_only:
            against = []
            if problem.settings.reference is None and problem in trusted:
                against = ["--against", trusted[problem]]
            result = replace(result, strengthen=problem.command("generate", *against))
            assignment = replace(assignment, empty_result=result)
        advised.append(assignment)
    return advised


def _matching(pattern: str, names: list[str]) -> list[int]:
    """A case's whole name selects just that case. Anything else may match part of a name."""
    if pattern in names:
        return [names.index(pattern)]
    return [
        index for index, name in enumerate(names) if pattern in name or fnmatchcase(name, pattern)
    ]


def _expectation(path: Path, problem: Problem) -> Expectation:
    submission = problem.submission(path)
    if submission.fault:
        raise JudgeError(submission.fault)
    return Expectation.of(submission)
