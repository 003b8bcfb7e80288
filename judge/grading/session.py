"""What one command shares between all of its runs: workers, problems and prepared programs."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from judge.errors import JudgeError, shown
from judge.grading.access import AccessRules
from judge.grading.hints import denial_hint
from judge.grading.options import Options, in_ci
from judge.language.build import CompileError
from judge.language.commands import BuildOptions
from judge.language.prepare import Prepared, prepare
from judge.language.source import Source, identify
from judge.problem.lookup import Finder, NoProblem
from judge.problem.model import Problem, Settings
from judge.problem.places import CASES, project_root
from judge.process.confinement import shortfall
from judge.process.policy import Policy
from judge.process.pool import Pool
from judge.process.worker import Worker
from judge.results.events import Event, Status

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
        self.finder = Finder(verifying=options.verifying)
        self.pool = Pool(options.jobs)
        self.access = AccessRules(
            self.finder, options.allow, verifying=options.verifying, enforced=not options.no_sandbox
        )
        # One seed for warm and cold runs alike, so that a failure repeats.
        self._hash_seed = int.from_bytes(os.urandom(4)) if hash_seed is None else hash_seed % 2**32
        self.timed = cache(self._with_time_limit)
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

    def problem_of(self, solution: Path) -> Problem:
        if not solution.exists():
            identify(solution, ())  # Raises, and suggests a name.
        return self.configured(self.finder.for_solution(solution, self.options.cases))

    def problem_or_blank(self, solution: Path) -> Problem:
        """For commands that bring their own inputs, and so can do without cases."""
        try:
            return self.timed(self.problem_of(solution))
        except NoProblem:
            root = project_root(solution.parent)
            folder = root / CASES / solution.stem
            return self.configured(Problem(solution.stem, folder, root, Settings(), ()))

    def problem_named(self, name: str) -> Problem:
        return self.configured(self.finder.named(name))

    def source(self, path: Path, problem: Problem) -> Source:
        """A solution's source, in the language that the user or its package gives it."""
        declared = problem.submission(path)
        languages = self.finder.project(problem.project).languages
        return identify(
            path, languages, self.options.language or declared.language, declared.entry_point
        )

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
        policy = self.access.for_solution(source.place, problem)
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
        checkers = tuple(self.helper(worker, path, problem) for path in problem.settings.checkers)
        interactor = (
            self.helper(worker, settings.interactor, problem) if settings.interactor else None
        )
        return Bench(problem, settings, program, checkers, interactor, self.options)

    def helper(self, worker: Worker, path: Path, problem: Problem) -> Prepared:
        """A checker, interactor, validator, generator or reference: its faults are the judge's."""
        if path not in self._helpers:
            source = identify(path, self.finder.project(problem.project).languages)
            policy = self.access.for_helper(problem)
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
        self._confines()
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
        return self.options.overrides.applied_to(problem)

    def _with_time_limit(self, problem: Problem) -> Problem:
        if problem.limit_rule is None:
            return problem
        from judge.grading.time_limit import with_time_limit

        return with_time_limit(self, problem)

    def _check_confinement(self) -> None:
        if self.options.no_sandbox:
            return
        if missing := shortfall(required=self.options.verifying or in_ci()):
            self.emit(Status(missing, lasting=True))
