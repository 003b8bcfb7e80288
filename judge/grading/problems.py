"""The one place where a command gets a problem, with the options applied and its limits settled."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from judge.grading.builds import Builds
from judge.language.source import identify
from judge.problem.landmarks import CASES, project_root
from judge.problem.lookup import NoProblem
from judge.problem.model import Problem, Settings
from judge.problem.overrides import Overrides
from judge.process.pool import Pool


class Problems:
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
        from judge.problem.arguments import problem_named

        return self._overridden(problem_named(name, self._finder))

    def _with_command_line(self, problem: Problem) -> Problem:
        return self._overrides.applied_to(self._builds.options.applied_to(problem))

    def _derive_time_limit(self, problem: Problem) -> Problem:
        if problem.limit_rule is None:
            return problem
        from judge.grading.time_limit import derived_time_limit

        # The measurement is kept, so it is made on the problem as its files describe it.
        declared = self._finder.read(problem.project, problem.project)
        limit = derived_time_limit(declared, problem.limit_rule, self._builds, self._pool)
        settings = replace(problem.settings, time_limit=limit)
        return replace(problem, settings=settings, limit_rule=None)
