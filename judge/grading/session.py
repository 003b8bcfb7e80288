"""What one command shares between all of its runs: workers, problems and prepared programs."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from judge.errors import JudgeError, shown
from judge.grading.hints import denial_hint
from judge.grading.options import Options, in_ci
from judge.grading.results import Event, Status
from judge.language.build import CompileError
from judge.language.cache import cache_folder
from judge.language.commands import BuildOptions
from judge.language.prepare import Prepared, prepare
from judge.language.source import Source, identify
from judge.problem.lookup import (
    CASES,
    Finder,
    NoProblem,
    is_marked_project,
    outermost_folder,
    project_root,
)
from judge.problem.model import Problem, Settings
from judge.process.confinement import shortfall
from judge.process.policy import Policy, lineage
from judge.process.pool import Pool
from judge.process.worker import Worker

_HELPER_MEMORY_MIB = 2048
# Sanitizers and checked containers slow a program down and enlarge it this much, roughly.
_DEBUG_TIME_FACTOR, _DEBUG_MEMORY_FACTOR = 10, 4


@dataclass(frozen=True, eq=False)
class Bench:
    """All that it takes to judge one solution on any input of its problem."""

    problem: Problem
    settings: Settings
    solution: Prepared
    checkers: tuple[Prepared, ...]
    interactor: Prepared | None
    options: Options


def helper_memory_mib(settings: Settings) -> int:
    return max(_HELPER_MEMORY_MIB, settings.memory_limit)


class Session:
    def __init__(
        self,
        options: Options,
        emit: Callable[[Event], None] = lambda event: None,
        *,
        hash_seed: int | None = None,
    ) -> None:
        self.options, self.emit = options, emit
        self.finder = Finder()
        self.pool = Pool(options.jobs)
        self._submissions: frozenset[str] = frozenset()
        # One seed for warm and cold runs alike, so that a failure repeats.
        self._hash_seed = int.from_bytes(os.urandom(4)) if hash_seed is None else hash_seed % 2**32
        self._policy = cache(self._make_policy)
        self._confines = cache(self._check_confinement)
        self._helpers: dict[Path, Prepared] = {}
        self.configured = cache(self._configured)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.__exit__()

    @property
    def worker(self) -> Worker:
        """For the caller's own thread, while no stream is running."""
        return self.pool.workers[0]

    def keep_apart(self, submissions: frozenset[str]) -> None:
        """Close these real paths to every solution that is prepared from now on."""
        self._submissions = submissions
        self._policy.cache_clear()

    def problem_of(self, solution: Path) -> Problem:
        if not solution.exists():
            identify(solution, ())  # Raises, and suggests a name.
        return self.configured(self.finder.for_solution(solution, self.options.cases))

    def problem_or_blank(self, solution: Path) -> Problem:
        """For commands that bring their own inputs, and so can do without cases."""
        try:
            return self.problem_of(solution)
        except NoProblem:
            root = project_root(solution.parent)
            folder = root / CASES / solution.stem
            return self.configured(Problem(solution.stem, folder, root, Settings(), ()))

    def problem_named(self, name: str) -> Problem:
        return self.configured(self.finder.named(name))

    def source(self, path: Path, problem: Problem) -> Source:
        """A solution's source, in the language that the user or its package gives it."""
        language, entry_point = self.options.language, None
        if problem.package and problem.package.submission_rules:
            from judge.grading.submissions import declared

            language = language or declared(problem.package, path, "language")
            entry_point = declared(problem.package, path, "entrypoint")
        return identify(path, self.finder.project(problem.project).languages, language, entry_point)

    def settings_for(self, source: Source, problem: Problem) -> Settings:
        settings = problem.settings
        if not (self.options.debug and source.language.debug_flags):
            return settings
        return replace(
            settings,
            time_limit=settings.time_limit * _DEBUG_TIME_FACTOR,
            memory_limit=settings.memory_limit * _DEBUG_MEMORY_FACTOR,
        )

    def bench(self, worker: Worker, source: Source, problem: Problem) -> Bench:
        """Raises CompileError for the solution's faults and JudgeError for any other."""
        settings = self.settings_for(source, problem)
        is_among_cases = os.path.realpath(problem.folder) in lineage(source.place)
        policy = self._policy(problem, False, is_among_cases)
        try:
            solution = self._prepare(worker, source, policy, settings.memory_limit, debug=True)
        except CompileError as error:
            hint = denial_hint(str(error)) if policy.enforced else ""
            raise CompileError(str(error), hint or error.hint) from None
        return self.bench_around(worker, solution, problem, settings)

    def bench_around(
        self, worker: Worker, program: Prepared, problem: Problem, settings: Settings
    ) -> Bench:
        """A solution or reference that is ready, with the programs that judge it."""
        checkers = tuple(self.helper(worker, path, problem) for path in problem.checkers)
        interactor = (
            self.helper(worker, settings.interactor, problem) if settings.interactor else None
        )
        return Bench(problem, settings, program, checkers, interactor, self.options)

    def helper(self, worker: Worker, path: Path, problem: Problem) -> Prepared:
        """A checker, interactor, validator, generator or reference: its faults are the judge's."""
        if path not in self._helpers:
            source = identify(path, self.finder.project(problem.project).languages)
            policy = self._policy(problem, True, False)
            memory_mib = helper_memory_mib(problem.settings)
            try:
                prepared = self._prepare(worker, source, policy, memory_mib, debug=False)
            except CompileError as error:
                lines = "\n".join(str(error).splitlines()[:12])
                raise JudgeError(f"{shown(path)} does not compile. Correct it.\n{lines}") from None
            self._helpers.setdefault(path, prepared)
        return self._helpers[path]

    def _prepare(
        self, worker: Worker, source: Source, policy: Policy, memory_mib: int, *, debug: bool
    ) -> Prepared:
        build_options = BuildOptions(
            policy,
            memory_mib,
            self._hash_seed,
            debug and self.options.debug,
            self.options.cold,
            lambda what: self.emit(Status(f"building {what}")),
        )
        return prepare(worker, source, build_options)

    def _configured(self, problem: Problem) -> Problem:
        return replace(problem, settings=self.options.applied_to(problem.settings))

    def _check_confinement(self) -> bool:
        if self.options.no_sandbox:
            return False
        if missing := shortfall(required=self.options.verifying or in_ci()):
            self.emit(Status(missing, lasting=True))
        return True

    def _make_policy(self, problem: Problem, is_helper: bool, is_among_cases: bool) -> Policy:
        project = os.path.realpath(problem.project)
        secrets: list[Path | str | None] = [problem.project / CASES, *problem.linked]
        if is_among_cases or os.path.realpath(problem.folder) in lineage(project):
            secrets += (path for case in problem.cases for path in (case.input, case.answer))
        else:
            secrets.append(problem.folder)
        if not is_helper:
            settings = problem.settings
            secrets += (settings.reference, settings.interactor, settings.generator)
            secrets += problem.checkers
        closed = {cache_folder(), *_real(secrets), *(() if is_helper else self._submissions)}
        allowed = tuple(_real(self.options.allow))
        # With nothing to mark a project, a header library may be in any folder above the source.
        reach = "" if is_marked_project(problem.project) else str(outermost_folder(Path(project)))
        return Policy(project, frozenset(closed), allowed, self._confines(), reach)


def _real(paths: Iterable[Path | str | None]) -> Iterable[str]:
    return map(os.path.realpath, filter(None, paths))
