"""What a solution or a helper may not read."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from judge.config_file import in_ci
from judge.errors import JudgeError
from judge.language.cache import cache_folder
from judge.language.source import place_of
from judge.problem.landmarks import CASES, is_marked_project, outermost_folder, problem_names
from judge.problem.lookup import Finder
from judge.problem.model import Problem
from judge.problem.secrecy import secret_group_of
from judge.problem.settings import read_settings
from judge.process.confinement import can_veil
from judge.process.policy import Policy, lineage
lazy from judge.problem.discovery import home_of, submissions_in


class AccessRules:
    def __init__(
        self,
        finder: Finder,
        allowed: Iterable[Path],
        *,
        enforced: bool,
        closed: Iterable[Path] = (),
    ) -> None:
        self._finder, self._enforced = finder, enforced
        self._allowed = tuple(_real(allowed))
        self._closed = _real(closed)
        self._policy = cache(self._solution_policy)
        self.for_helper = cache(self._helper_policy)
        self._declared = cache(_places_of_submissions)
        self._resolved = cache(Path.resolve)
        self._rivals = cache(self._rivals_in)
        self._closed_in_class: frozenset[str] = frozenset()
        self._opened_in_class: frozenset[str] = frozenset()
        self._hides_all_cases = False

    def mark_class(self, closed: Iterable[Path], opened: Iterable[Path]) -> None:
        """Before `verify` builds anything. What is `opened` is no rival of its neighbours."""
        self._closed_in_class = frozenset(map(place_of, closed))
        self._opened_in_class = frozenset(map(place_of, opened))
        # The size of an answer such as Yes or No is the answer.
        self._hides_all_cases = self._enforced and can_veil()
        self._policy.cache_clear()

    def for_solution(self, place: str, problem: Problem) -> Policy:
        home = None
        if self._finder.verifying:
            home = home_of(Path(place), self._resolved(problem.project))
        folders = map(self._resolved, (problem.folder, problem.project / CASES))
        cases_around = frozenset(map(str, folders)).intersection(lineage(place))
        borrowed = _link_targets(place) if place in self._declared(problem) else frozenset()
        return self._policy(problem, home, cases_around, borrowed)

    def _helper_policy(self, problem: Problem) -> Policy:
        return self._closing(problem, _case_places(problem, one_by_one=False), ())

    def _solution_policy(
        self,
        problem: Problem,
        home: Path | None,
        cases_around: frozenset[str],
        borrowed: frozenset[str],
    ) -> Policy:
        """`cases_around` are the folders of cases that the solution lies in.

        A problem's own submissions share sources by links: `borrowed` is where those lead.
        """
        is_among_cases = str(self._resolved(problem.folder)) in cases_around
        cases = _case_places(problem, one_by_one=is_among_cases)
        closed = [*cases, *self._closed, *_real(problem.closed), *self._closed_in_class]
        programs = _real(problem.settings.trusted_programs)
        veiled = _secret_places(problem)
        if self._hides_all_cases:
            veiled += (place for place in cases if place not in cases_around)
            veiled += (place for place in self._closed if os.path.basename(place) == CASES)
        if home:
            programs += (*self._rivals(home, problem.project), *self._declared(problem))
            veiled += _real(problem.project.glob(f"{CASES}/*/[Ss][Ee][Cc][Rr][Ee][Tt]"))
        around_targets = {place for target in borrowed for place in lineage(target)}
        lent = around_targets & self._declared(problem)
        closed += (place for place in programs if place not in lent)
        return self._closing(problem, closed, veiled)

    def _rivals_in(self, home: Path, project: Path) -> list[str]:
        """Under `verify`: the other submissions, and the trusted programs of every problem."""
        closed = list(submissions_in(home, self._finder) - self._opened_in_class)
        cases = project / CASES
        if cases.is_dir():
            for name in problem_names(cases):
                with suppress(JudgeError, OSError):  # That problem's own solutions report it.
                    closed += _real(read_settings(cases / name).trusted_programs)
        return closed

    def _closing(self, problem: Problem, closed: Iterable[str], veiled: Iterable[str]) -> Policy:
        project = os.path.realpath(problem.project)
        outermost = str(outermost_folder(Path(project)))
        # With nothing to mark a project, its sources may be in any folder above the solution.
        reach = "" if is_marked_project(problem.project) else outermost
        return Policy(
            project,
            frozenset({cache_folder(), *closed}),
            (*self._allowed, *_real(self._finder.project(problem.project).allow)),
            self._enforced,
            reach=os.path.realpath(problem.reach) if problem.reach else reach,
            veiled=frozenset(veiled),
            # One's own solution may name a library above the project. A submission may not.
            library_reach="" if self._finder.verifying or in_ci() else outermost,
        )


def _places_of_submissions(problem: Problem) -> frozenset[str]:
    return frozenset(map(place_of, problem.submissions))


def _link_targets(place: str) -> frozenset[str]:
    inside = (f"{folder}/{name}" for folder, _, names in os.walk(place) for name in names)
    return frozenset(os.path.realpath(path) for path in (place, *inside) if os.path.islink(path))


def _case_places(problem: Problem, *, one_by_one: bool) -> list[str]:
    """A folder of cases that holds programs too cannot be closed whole."""
    places: list[Path | str | None] = [problem.project / CASES, *problem.linked]
    if one_by_one or os.path.realpath(problem.folder) in lineage(os.path.realpath(problem.project)):
        places += (path for case in problem.cases for path in (case.input, case.answer))
    else:
        places.append(problem.folder)
    return _real(places)


def _secret_places(problem: Problem) -> list[str]:
    """Each `secret/` folder, and what the links in it lead to."""
    places: set[Path | str | None] = set()
    for case in filter(problem.is_secret, problem.cases):
        for path in filter(None, (case.input, case.answer)):
            places.add(secret_group_of(path, problem.project))
            if problem.linked:
                places.add(path)
    return _real(places)


def _real(paths: Iterable[Path | str | None]) -> list[str]:
    return [os.path.realpath(path) for path in paths if path]
