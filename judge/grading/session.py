"""The parts that one command shares between all of its runs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Self

from judge.grading.builds import Builds
from judge.grading.options import Options
from judge.language.source import identify
from judge.problem.landmarks import CASES, project_root
from judge.problem.lookup import Finder, NoProblem
from judge.problem.model import Problem, Settings
from judge.problem.overrides import Overrides
from judge.process.pool import Pool
from judge.process.worker import Worker
from judge.results.events import Event
lazy from judge.grading.time_limit import derived_time_limit
lazy from judge.problem.arguments import problem_named


class Problems:
    """Where each command gets a problem, with the options applied and its limits settled."""

    def __init__(self, builds: Builds, pool: Pool, overrides: Overrides) -> None:
        self._builds, self._pool, self._finder = builds, pool, builds.finder
        self._overrides = overrides
        self._overridden = cache(self._with_command_line)
        self.with_time_limit = cache(self._derive_time_limit)

    def of_solution(self, solution: Path) -> Problem:
        return self.with_time_limit(self.as_declared(solution))

    def as_declared(self, solution: Path) -> Problem:
        """The solution's problem before any run is made to derive its time limit."""
        if not solution.exists():
            identify(solution, ())  # Raises, and suggests a name.
        return self._overridden(self._finder.for_solution(solution, self._builds.options.cases))

    def of_solution_or_empty(self, solution: Path) -> Problem:
        """For commands that bring their own inputs, and so can do without cases."""
        try:
            return self.of_solution(solution)
        except NoProblem:
            root = project_root(solution.parent)
            folder = root / CASES / solution.stem
            return self._overridden(Problem(solution.stem, folder, root, Settings(), ()))

    def named(self, name: str) -> Problem:
        """For commands that time no solution. Others pass it on to `with_time_limit`."""
        return self._overridden(problem_named(name, self._finder))

    def _with_command_line(self, problem: Problem) -> Problem:
        return self._overrides.applied_to(self._builds.options.applied_to(problem))

    def _derive_time_limit(self, problem: Problem) -> Problem:
        if problem.limit_rule is None:
            return problem
        # The measurement is kept, so it is made on the problem as its files describe it.
        declared = self._finder.read(problem.project, problem.project)
        limit = derived_time_limit(declared, problem.limit_rule, self._builds, self._pool)
        settings = replace(problem.settings, time_limit=limit)
        return replace(problem, settings=settings, limit_rule=None)


class Session:
    def __init__(
        self,
        options: Options,
        emit: Callable[[Event], None] = lambda event: None,
        *,
        verifying: bool = False,
        overrides: Overrides | None = None,
        hash_seed: int | None = None,
        closed: Sequence[Path] = (),
    ) -> None:
        """`verifying` is for other people's code: folders set expectations, and more is closed.

        `closed` are further paths that no solution may read.
        """
        self.options, self.emit, self.verifying = options, emit, verifying
        self.pool = Pool(options.jobs)
        self.finder = Finder(verifying=verifying)
        self.builds = Builds(options, self.finder, emit, hash_seed, closed)
        self.problems = Problems(self.builds, self.pool, overrides or Overrides())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.__exit__()

    @property
    def worker(self) -> Worker:
        """For the caller's own thread, while no stream is running."""
        return self.pool.workers[0]
