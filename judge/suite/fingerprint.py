"""All that can change a solution's verdict.

Shards and `--reuse` compare it, and `--watch` watches its files. Most of the files are found by
reading the sources. The rest only a compiler can name, so a saved result lists those, and they
are checked without a build.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import file_digest, sha256

import judge
from judge.errors import JudgeError
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.language.cache import stamp
from judge.language.imports import closure_of
from judge.language.prepare import files_used
from judge.language.source import Source, identify
from judge.language.toolchain import toolchain_identity
from judge.problem.layouts import is_ignored
from judge.problem.model import Problem
from judge.process.policy import Policy, lineage
from judge.suite.assignment import Assignment


class Fingerprints:
    """Reads each file once, however many solutions depend on it."""

    def __init__(self, session: Session) -> None:
        self._session, self._access = session, session.builds.access
        self._stamps: dict[str, tuple[int, ...]] = {}
        self._content = cache(self._read)
        self._helpers = cache(self._helpers_of)
        self._problem_digest = cache(self._digest_of_problem)
        self._digest_before_build = cache(self._digest_of_sources)
        self._helpers_reported = cache(self._reported_for_helpers)

    def files(self, source: Source, problem: Problem) -> list[str]:
        """Files and whole folders. Some may be absent: their appearance matters too."""
        policy = self._access.for_solution(source.place, problem)
        return [
            *_program_files(source, policy, with_reported=True),
            *self._setting_files(problem),
            *self._allowed(problem),
            *_case_files(problem),
            *self._helper_files(problem, policy),
            *self._helpers_reported(problem),
        ]

    def deciding_files(self, problem: Problem) -> set[str]:
        """Those that say what is right: cases, settings, and helpers with what they import."""
        files = {*self._setting_files(problem), *_case_files(problem)}
        policy = self._access.for_helper(problem)
        for helper in self._helpers(problem):
            files.update(set(_program_files(helper, policy)) - _merely_readable(helper, policy))
        return files

    def reported(self, assignment: Assignment) -> tuple[str, ...]:
        """The further files that its compilers read or looked for. Call this after the build."""
        source, problem = assignment.source, assignment.problem
        paths = _reported(source, self._access.for_solution(source.place, problem))
        root = os.path.realpath(problem.project)
        paths |= self._helpers_reported(problem)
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
        return digest_of(
            [
                self._problem_digest(problem, policy),
                _toolchain(source),
                self._listing(_program_files(source, policy), problem),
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
        files = [*self._setting_files(problem), *self._allowed(problem)]
        files += self._helper_files(problem, policy)
        return digest_of(
            [
                (self._content(os.path.dirname(judge.__file__)), self._session.verifying),
                (options.flags(), cases),
                list(map(_toolchain, self._helpers(problem))),
                self._listing(files, problem),
            ]
        )

    def _setting_files(self, problem: Problem) -> list[str]:
        project = self._session.finder.project(problem.project)
        return list(map(str, (*project.setting_files, *problem.setting_files)))

    def _allowed(self, problem: Problem) -> tuple[str, ...]:
        return self._access.for_helper(problem).allowed

    def _helpers_of(self, problem: Problem) -> list[Source]:
        languages = self._session.finder.project(problem.project).languages
        helpers = []
        for path in filter(None, (*problem.settings.checkers, problem.settings.interactor)):
            with suppress(JudgeError):  # Judging reports it.
                helpers.append(identify(path, languages))
        return helpers

    def _helper_files(self, problem: Problem, solutions_policy: Policy) -> Iterator[str]:
        """A helper could open any source. The submissions count only if it imports them."""
        policy = self._access.for_helper(problem)
        own = set(map(os.path.realpath, [problem.folder, *problem.settings.trusted_programs]))
        for helper in self._helpers(problem):
            submissions = {
                path
                for path in _merely_readable(helper, policy)
                if solutions_policy.is_secret(path) and own.isdisjoint(lineage(path))
            }
            yield from set(_program_files(helper, policy)) - submissions

    def _reported_for_helpers(self, problem: Problem) -> set[str]:
        policy = self._access.for_helper(problem)
        return {path for helper in self._helpers(problem) for path in _reported(helper, policy)}

    def _listing(self, paths: Iterable[str], problem: Problem) -> list[tuple[str, str]]:
        listing = set()
        for path in filter(self._content, paths):
            name = path.removeprefix(f"{problem.project}/")
            if os.path.isabs(name):
                name = name.removeprefix(f"{os.path.realpath(problem.project)}/")
            name = os.path.basename(name) if os.path.isabs(name) else name
            listing.add((name, self._content(path)))
        return sorted(listing)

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


def _case_files(problem: Problem) -> Iterator[str]:
    for case in problem.cases:
        yield from filter(None, (case.input, case.answer, case.rules.files))


def _files_in(folder: str) -> Iterator[str]:
    for inner, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_ignored(name)]
        yield from (os.path.join(inner, name) for name in names)


def _program_files(source: Source, policy: Policy, *, with_reported: bool = False) -> list[str]:
    files = [source.place]
    with suppress(JudgeError, CompileError, OSError):  # Building it reports the fault.
        files += files_used(source, policy, with_reported=with_reported)
    return files


def _reported(source: Source, policy: Policy) -> set[str]:
    if not source.language.build:
        return set()
    everything = set(_program_files(source, policy, with_reported=True))
    return everything.difference(_program_files(source, policy))


def _merely_readable(source: Source, policy: Policy) -> set[str]:
    """The sources that it is allowed to open as it runs, though it does not name them."""
    with suppress(JudgeError, CompileError, OSError):
        return set(closure_of(source, policy).further)
    return set()


def _toolchain(source: Source) -> str:
    try:
        return toolchain_identity(source.language)
    except JudgeError:
        return "missing"


def digest_of(facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:24]
