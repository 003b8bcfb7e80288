"""All that can change a solution's verdict. Shards compare it, and `--watch` watches its files."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path

import judge
from judge.errors import JudgeError
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.language.prepare import files_used
from judge.language.source import Source, identify
from judge.language.toolchain import toolchain_identity
from judge.problem.layouts import is_ignored
from judge.problem.model import Problem
from judge.process.policy import Policy
from judge.suite.assignment import Assignment

_PROGRAM_SETTINGS = ("reference", "generator", "interactor", "validators", "checkers")


class Fingerprints:
    """Reads each file once, however many solutions depend on it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._content = cache(_content)
        self._problem_files = cache(self._files_of_problem)
        self._problem_digest = cache(self._digest_of_problem)

    def files(self, source: Source, problem: Problem) -> list[str]:
        """Files and whole folders. Some may be absent: their appearance matters too."""
        return [*self._solution_files(source, problem), *self._problem_files(problem)]

    def digest(self, source: Source, problem: Problem) -> str:
        """Equal in two checkouts of one project, wherever they lie."""
        files = self._listing(self._solution_files(source, problem), problem)
        return _digest([self._problem_digest(problem), _toolchain(source), files])

    def _solution_files(self, source: Source, problem: Problem) -> list[str]:
        return _program_files(
            source, self._session.builds.access.for_solution(source.place, problem)
        )

    def _helpers(self, problem: Problem) -> list[Source]:
        languages = self._session.finder.project(problem.project).languages
        helpers = []
        for path in filter(None, (*problem.settings.checkers, problem.settings.interactor)):
            with suppress(JudgeError):  # Judging reports it.
                helpers.append(identify(path, languages))
        return helpers

    def _files_of_problem(self, problem: Problem) -> list[str]:
        project = self._session.finder.project(problem.project)
        files = [*map(str, project.setting_files), *map(str, project.allow)]
        files += map(str, problem.setting_files)
        files += map(os.path.abspath, self._session.options.allow)
        for case in problem.cases:
            files += filter(None, (case.input, case.answer, case.rules.files))
        for helper in self._helpers(problem):
            files += _program_files(helper, self._session.builds.access.for_helper(problem))
        return files

    def _digest_of_problem(self, problem: Problem) -> str:
        options = self._session.options
        flags = replace(
            options, cases=None, checker=None, allow=()
        ).flags()  # Paths count by content.
        # Helpers count by their content, and a derived limit by the files that it comes from.
        settings = {
            key: value
            for key, value in vars(problem.settings).items()
            if key not in _PROGRAM_SETTINGS
        }
        if problem.settings.format:
            settings["format"] = problem.settings.format.text
        toolchains = list(map(_toolchain, self._helpers(problem)))
        files = self._listing(self._problem_files(problem), problem)
        return _digest([_judge_version(), flags, settings, toolchains, files])

    def _listing(self, paths: Iterable[str], problem: Problem) -> list[tuple[str, str]]:
        root = os.path.realpath(problem.project)
        listing = set()
        for path in paths:
            if content := self._content(path):
                name = path.removeprefix(f"{problem.project}/").removeprefix(f"{root}/")
                listing.add((os.path.basename(name) if os.path.isabs(name) else name, content))
        return sorted(listing)


def _program_files(source: Source, policy: Policy) -> list[str]:
    files = [source.place]
    with suppress(JudgeError, CompileError, OSError):  # Building it reports the fault.
        files += files_used(source, policy)
    return files


def _toolchain(source: Source) -> str:
    try:
        return toolchain_identity(source.language)
    except JudgeError:
        return "missing"


def _content(path: str) -> str:
    """A digest of the file or folder. Empty if there is none."""
    if os.path.isdir(path):
        inside = []
        for folder, folders, names in os.walk(path):
            folders[:] = [name for name in folders if not is_ignored(name)]
            for name in names:
                file = os.path.join(folder, name)
                inside.append((os.path.relpath(file, path), _content(file)))
        return _digest(sorted(inside))
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return ""
    with open(path, "rb", buffering=0) as content:
        return file_digest(content, sha256).hexdigest()


@cache
def _judge_version() -> str:
    """Its own code, since the version number stays the same between releases."""
    return _content(os.path.dirname(judge.__file__))


def _digest(facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:24]


def work_digest(session: Session, assignments: Iterable[Assignment]) -> str:
    """Equal in the shards of one run."""
    fingerprints, parts = Fingerprints(session), []
    for assignment in assignments:
        result, cases = assignment.empty_result, assignment.problem.cases
        declared = session.problems.as_declared(Path(result.solution))
        names = [cases[index].name for index in assignment.case_indexes]
        fingerprint = fingerprints.digest(assignment.source, declared)
        parts.append((result.identity, result.expectation, names, fingerprint))
    return _digest(parts)
