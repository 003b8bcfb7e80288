"""The files that a solution's verdict depends on. Some are absent: their appearance matters too."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from judge.errors import JudgeError
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.language.imports import closure_of
from judge.language.prepare import files_used
from judge.language.source import Source, identify
from judge.problem.model import Problem
from judge.process.policy import Policy, lineage


class Dependencies:
    def __init__(self, session: Session) -> None:
        self._finder, self._access = session.finder, session.builds.access
        self.helpers = cache(self._helpers_of)
        self.of_helpers = cache(self._of_helpers)
        self._reported_for_helpers = cache(self._reported_by_helpers)

    def everything(self, source: Source, problem: Problem) -> list[str]:
        """Files and whole folders."""
        policy = self._access.for_solution(source.place, problem)
        return [
            *program_files(source, policy),
            *self.reported(source, problem),
            *self.settings(problem),
            *self.allowed(problem),
            *case_files(problem),
            *self.of_helpers(problem, policy),
        ]

    def settings(self, problem: Problem) -> list[str]:
        project = self._finder.project(problem.project)
        return list(map(str, (*project.setting_files, *problem.setting_files)))

    def allowed(self, problem: Problem) -> tuple[str, ...]:
        return self._access.for_helper(problem).allowed

    def reported(self, source: Source, problem: Problem) -> set[str]:
        """Those that only a compiler can name. They are known once the solution is built."""
        own = _reported(source, self._access.for_solution(source.place, problem))
        return own | self._reported_for_helpers(problem)

    def _helpers_of(self, problem: Problem) -> list[Source]:
        languages = self._finder.project(problem.project).languages
        helpers = []
        for path in filter(None, (*problem.settings.checkers, problem.settings.interactor)):
            with suppress(JudgeError):  # Judging reports it.
                helpers.append(identify(path, languages))
        return helpers

    def _of_helpers(self, problem: Problem, solutions_policy: Policy) -> set[str]:
        """A helper could open any source. The submissions count only if it imports them."""
        policy, files = self._access.for_helper(problem), set()
        own = set(map(os.path.realpath, [problem.folder, *problem.settings.trusted_programs]))
        for helper in self.helpers(problem):
            submissions = {
                path
                for path in _merely_readable(helper, policy)
                if solutions_policy.is_secret(path) and own.isdisjoint(lineage(path))
            }
            files |= set(program_files(helper, policy)) - submissions
        return files

    def _reported_by_helpers(self, problem: Problem) -> set[str]:
        policy = self._access.for_helper(problem)
        return {path for helper in self.helpers(problem) for path in _reported(helper, policy)}


def case_files(problem: Problem) -> Iterator[str]:
    for case in problem.cases:
        yield from filter(None, (case.input, case.answer, case.rules.files))


def program_files(source: Source, policy: Policy, *, with_reported: bool = False) -> list[str]:
    files = [source.place]
    with suppress(JudgeError, CompileError, OSError):  # Building it reports the fault.
        files += files_used(source, policy, with_reported=with_reported)
    return files


def _reported(source: Source, policy: Policy) -> set[str]:
    if not source.language.build:
        return set()
    everything = set(program_files(source, policy, with_reported=True))
    return everything.difference(program_files(source, policy))


def _merely_readable(source: Source, policy: Policy) -> tuple[str, ...]:
    """The sources that it is allowed to open as it runs, though it is not seen to import them."""
    with suppress(JudgeError, CompileError, OSError):
        return closure_of(source, policy).further
    return ()
