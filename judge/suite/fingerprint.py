"""A digest of all that can change a solution's verdict. Shards and `--reuse` compare it.

Most of the files in it are found by reading the sources. The rest only a compiler can name, so a
saved result lists those, and they are checked without a build.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from hashlib import file_digest, sha256

import judge
from judge.errors import JudgeError
from judge.grading.session import Session
from judge.language.cache import stamp
from judge.language.hooks import hooks_for
from judge.language.source import Source
from judge.language.toolchain import toolchain_identity
from judge.problem.model import Problem
from judge.process.policy import Policy
from judge.suite.dependencies import Dependencies, program_files
from judge.suite.planning import Assignment

_WRITTEN_BY_TOOLS = ("__pycache__", ".git")


class Fingerprints:
    """Reads each file once, however many solutions depend on it."""

    def __init__(self, session: Session) -> None:
        self._session, self._access = session, session.builds.access
        self._stamps: dict[str, tuple[int, ...]] = {}
        self._content = cache(self._read)
        self._dependencies = Dependencies(session)
        self._problem_digest = cache(self._digest_of_problem)
        self._digest_before_build = cache(self._digest_of_sources)

    def reported(self, assignment: Assignment) -> tuple[str, ...]:
        """The further files that its compilers read or looked for. Call this after the build."""
        paths = self._dependencies.reported(assignment.source, assignment.problem)
        root = os.path.realpath(assignment.problem.project)
        return tuple(sorted(path.removeprefix(f"{root}/") for path in paths))

    def digest(self, assignment: Assignment, reported: Sequence[str] = ()) -> str:
        """Equal in two checkouts of one project, wherever they lie."""
        problem = assignment.problem
        root = os.path.realpath(problem.project) if reported else ""
        further = self._listing((os.path.join(root, path) for path in reported), problem)
        return digest_of([self._digest_before_build(assignment), further])

    def has_any_file_changed(self) -> bool:
        """Since it was read for a digest."""
        return any(stamp(path) != earlier for path, earlier in self._stamps.items())

    def _digest_of_sources(self, assignment: Assignment) -> str:
        source, problem, result = assignment.source, assignment.problem, assignment.empty_result
        policy = self._access.for_solution(source.place, problem)
        files = program_files(source, policy)
        for name in source.language.packages:  # Such as node_modules.
            files += [f"{os.path.dirname(source.main)}/{name}", f"{policy.project}/{name}"]
        search_path = hooks_for(source.language).search_path(source, policy)
        return digest_of(
            [
                self._problem_digest(problem, policy),
                [_portable_name(folder, problem) for folder in search_path],
                _toolchain(source),
                self._listing(files, problem),
                (result.identity, result.expectation),
                (assignment.case_indexes, assignment.max_timeouts),
            ]
        )

    def _digest_of_problem(self, problem: Problem, policy: Policy) -> str:
        # Paths count by their content.
        options = replace(self._session.options, cases=None, checker=None, allow=())
        cases = []
        for case in problem.cases:
            parts = filter(None, (case.input, case.answer, case.rules.files))
            cases.append((case.name, problem.is_secret(case), *map(self._content, parts)))
        dependencies, helpers = self._dependencies, self._dependencies.helpers(problem)
        files = [*dependencies.settings(problem), *dependencies.allowed(problem)]
        files += dependencies.of_helpers(problem, policy)
        return digest_of(
            [
                (self._content(os.path.dirname(judge.__file__)), self._session.verifying),
                (options.flags(), cases),
                [(_portable_name(one.main, problem), _toolchain(one)) for one in helpers],
                self._listing(files, problem),
            ]
        )

    def _listing(self, paths: Iterable[str], problem: Problem) -> list[tuple[str, str]]:
        present = filter(self._content, paths)
        return sorted({(_portable_name(path, problem), self._content(path)) for path in present})

    def _read(self, path: str) -> str:
        """A digest of the file or folder. Empty if there is none."""
        if os.path.isdir(path):
            files = _files_in(path)
            return digest_of(sorted((name[len(path) :], self._content(name)) for name in files))
        self._stamps[path] = stamp(path)
        if not (self._stamps[path] and os.path.isfile(path) and os.access(path, os.R_OK)):
            return ""
        with open(path, "rb", buffering=0) as content:
            return file_digest(content, sha256).hexdigest()


def _portable_name(path: str, problem: Problem) -> str:
    """The same in every checkout: the path within the project, or else the last part."""
    for root in (str(problem.project), os.path.realpath(problem.project)):
        if path == root or path.startswith(f"{root}/"):
            return path[len(root) :]
    return os.path.basename(path)


def _files_in(folder: str) -> Iterator[str]:
    for inner, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in _WRITTEN_BY_TOOLS]
        yield from (os.path.join(inner, name) for name in names)


def _toolchain(source: Source) -> str:
    try:
        return toolchain_identity(source.language)
    except JudgeError:
        return "missing"


def digest_of(facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:24]
