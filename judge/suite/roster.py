"""Accounting for what `verify` is given: each file and each author is judged, or else named."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.session import Session
from judge.problem.discovery import (
    MAIN_STEMS,
    default_paths,
    find_solutions,
    is_linked_folder,
    is_source,
    other_files_in,
)
from judge.problem.landmarks import CASES, absolute, cases_root, problem_names, project_root
from judge.problem.lookup import Finder
from judge.problem.model import Problem
from judge.problem.names import name_for, name_in_stem
from judge.suite import unjudgeable
from judge.suite.authors import Author, Classes, names_of
from judge.suite.modules import files_used_by


@dataclass(frozen=True)
class Entry:
    """A solution to judge or, with a `fault`, a file or a folder that cannot be judged."""

    path: Path
    author: str = ""
    problem: str = ""  # Empty if nothing tells.
    fault: str = ""


@dataclass(frozen=True)
class Roster:
    searched: Sequence[Path]
    entries: list[Entry] = field(default_factory=list)
    authors_folders: list[Path] = field(default_factory=list)  # Searched or not.
    modules: list[Path] = field(default_factory=list)  # The sources that are parts of a solution.

    def require_entries(self) -> None:
        if not self.entries:
            raise JudgeError(
                f"{', '.join(map(shown, self.searched))}: no solutions here. "
                "Add one, or check `exclude` in judge.toml."
            )


def enrol(paths: Sequence[Path], session: Session) -> Roster:
    """What `verify` is to judge there. From now on, the session keeps the authors apart."""
    roster = take_roster(paths, session.finder, session.options.cases)
    session.builds.access.mark_class(roster.authors_folders, roster.modules)
    return roster


def take_roster(paths: Sequence[Path], finder: Finder, cases: Path | None = None) -> Roster:
    """`cases` are those of every solution, if the user has named them."""
    roster = Roster(list(map(absolute, paths or default_paths())))
    for project, (verified, found) in _by_project(roster.searched, finder).items():
        census = _Census(project, verified, found, finder, cases)
        roster.entries.extend(census.entries())
        roster.authors_folders.extend(census.authors_folders())
        roster.modules.extend(census.modules)
    return roster


def _by_project(paths: Sequence[Path], finder: Finder) -> dict[Path, tuple[set[Path], list[Path]]]:
    """For each project, the paths to verify and what is found in them."""
    projects: dict[Path, tuple[set[Path], list[Path]]] = {}
    here, cases_above = cases_root(), cache(cases_root)
    for path in paths:
        cases = here if here and path.is_relative_to(here.parent) else cases_root(path)
        project = cases.parent if cases else project_root(Path.cwd())
        verified, found = projects.setdefault(project, (set(), []))
        verified.add(path)
        for source in find_solutions([path], finder):
            # A folder that has no cases/ may hold several projects that have.
            inner = None if cases else cases_above(source.parent)
            if inner:
                projects.setdefault(inner.parent, ({inner.parent}, []))[1].append(source)
            else:
                found.append(source)
    return projects


class _Census:
    """The sources, other files and folders that lie in the verified paths of one project."""

    def __init__(
        self, root: Path, verified: set[Path], found: list[Path], finder: Finder, cases: Path | None
    ) -> None:
        self._verified, self._finder, self._cases = verified, finder, cases
        self._project = finder.project(root)
        self._names = problem_names(root / CASES) if (root / CASES).is_dir() else []
        self._found = list(dict.fromkeys(found))
        self._problem = cache(self._look_up_problem)
        self._problem_name = cache(self._look_up_name)
        self._author = cache(self._look_up_author)
        solutions = {path: name for path in self._found if (name := self._problem_name(path))}
        self._classes = Classes(verified, solutions, self._project, self._names)
        self._real_classes = self._classes_with_set_problems(solutions)

    def entries(self) -> list[Entry]:
        faults = {path: self._fault_of(path) for path in self._found if path not in self.modules}
        solved = {
            (author, self._problem_name(path))
            for path, fault in faults.items()
            if (author := self._author(path)) and not fault
        }
        faults |= self._unjudgeable_files(solved)
        authors = {path: self._author(path) for path in faults}
        for author in self._idle_authors(list(faults)) if faults else ():
            faults[author.folder] = unjudgeable.nothing_judged(author.folder)
            authors[author.folder] = author
        names = names_of(set(filter(None, authors.values())), solved)
        return [
            Entry(path, names[author] if author else "", self._problem_name(path), faults[path])
            for path, author in authors.items()
        ]

    def authors_folders(self) -> list[Path]:
        return [
            author.folder
            for class_folder in self._real_classes
            for author in self._classes.authors_in(class_folder)
        ]

    @cached_property
    def modules(self) -> set[Path]:
        """The sources that a solution imports, and that are neither rivals nor anybody else's."""
        by_author: dict[Author | None, list[Path]] = {}
        for path in self._with_their_neighbours(self._found):
            by_author.setdefault(self._author(path), []).append(path)
        shared = [path for path in by_author.get(None, ()) if not self._problem_name(path)]
        if not self._real_classes:
            shared = [path for path in self._found if not self._problem_name(path)]
        modules = set()
        for author, sources in by_author.items():
            for user in filter(self._problem_name, sources):
                own = [path for path in sources if self._may_be_part(path, user)] if author else []
                modules.update(self._used_by(user, shared + own))
        return modules

    def _with_their_neighbours(self, sources: list[Path]) -> set[Path]:
        """One file that is verified alone has the same modules as in its whole class."""
        folders = {author.folder for author in map(self._author, sources) if author}
        unsearched = [folder for folder in folders if not self._is_verified(folder)]
        return {*sources, *find_solutions(unsearched, self._finder)}

    def _may_be_part(self, source: Path, user: Path) -> bool:
        """`sum.py` may import its author's `sum_table.py`. `sum_bo.py` may not: it is a rival."""
        if source == user or self._is_main(source):
            return False
        is_unnamed = not self._problem_name(source) or self._cases is not None
        return is_unnamed or self._is_main(user)

    def _is_main(self, source: Path) -> bool:
        return (
            source.stem in MAIN_STEMS or source.stem.lower() == self._problem_name(source).lower()
        )

    def _used_by(self, user: Path, sources: list[Path]) -> list[Path]:
        by_real_path = {os.path.realpath(source): source for source in sources}
        used = files_used_by(user, self._project, by_real_path) if sources else ()
        return [by_real_path[path] for path in used if path in by_real_path]

    def _fault_of(self, source: Path) -> str:
        """What planning would not find, or would explain as if to the setter."""
        if is_linked_folder(source):
            return unjudgeable.linked_folder(source)
        if source.is_dir() and not os.access(source, os.R_OK | os.X_OK):
            return f"{shown(source)}: this folder cannot be read. Check its permissions."
        author = self._author(source)
        if self._cases or not self._names or author is None:
            return ""
        if not self._problem_name(source):
            return unjudgeable.misnamed(source, self._project.root / CASES, self._names)
        if self._has_own_cases(source, author) and self._is_in_class(author):
            return unjudgeable.brings_own_cases(source, self._project.root / CASES, self._names)
        return ""

    def _unjudgeable_files(self, solved: set[tuple[Author, str]]) -> dict[Path, str]:
        """Files in no language that may be a solution, such as `sum.zip`. Notes are let be."""
        set_problems, faults = {problem for _, problem in solved}, {}
        programs = set(self._found)
        for top in sorted(self._verified):
            for path in other_files_in(top, self._project, programs):
                author, problem = self._author(path), self._problem_name(path)
                is_wrapped = unjudgeable.is_wrapped(path, self._project)
                if problem and is_wrapped:
                    may_be_solution = True
                elif problem:
                    is_named = name_in_stem(path, [problem]) is not None
                    may_be_solution = is_named and bool(author) and (author, problem) not in solved
                else:
                    lacks_one = any((author, name) not in solved for name in set_problems)
                    may_be_solution = is_wrapped and self._is_in_class(author) and lacks_one
                if may_be_solution:
                    faults[path] = unjudgeable.no_source(path, problem, self._project)
        return faults

    def _idle_authors(self, accounted: list[Path]) -> Iterator[Author]:
        """Those in whose folder nothing is judged, and nothing is named."""
        taken = {folder for path in accounted for folder in (path, *path.parents)}
        for class_folder in sorted(self._classes.folders):
            is_real = class_folder in self._real_classes
            # The project's root holds all kinds of folders.
            if is_real or (self._names and not self._project.root.is_relative_to(class_folder)):
                for author in self._classes.authors_in(class_folder):
                    is_idle = author.folder not in taken and self._is_verified(author.folder)
                    if is_idle and (is_real or author.folder not in self._libraries):
                        yield author

    @cached_property
    def _libraries(self) -> set[Path]:
        """The folders from which the solutions take something."""
        sources = set(map(os.path.realpath, self._found))
        users = filter(self._problem_name, self._found)
        used = {path for user in users for path in files_used_by(user, self._project, sources)}
        return {folder for path in used for folder in Path(path).parents}

    def _classes_with_set_problems(self, solutions: dict[Path, str]) -> set[Path]:
        """Somebody who keeps each contest in a folder, along with its cases, has no class."""
        class_folders = set()
        for path, name in solutions.items():
            author = self._classes.author_of(path, name)
            if author and not self._has_own_cases(path, author):
                class_folders.add(author.class_folder)
        return class_folders

    def _is_in_class(self, author: Author | None) -> bool:
        return author is not None and author.class_folder in self._real_classes

    def _is_verified(self, path: Path) -> bool:
        return not self._verified.isdisjoint((path, *path.parents))

    def _has_own_cases(self, source: Path, author: Author) -> bool:
        problem = self._problem(source)
        return problem is not None and problem.folder.is_relative_to(author.folder)

    def _look_up_author(self, path: Path) -> Author | None:
        problem = self._problem(path)
        if problem and path in problem.submissions:
            return None
        name = self._problem_name(path)
        if self._names and name not in self._names:
            # Cases of an author's own make a problem that is called after the author's folder.
            author = self._classes.author_of(path, "")
            if author and self._is_in_class(author) and self._has_own_cases(path, author):
                return author
        return self._classes.author_of(path, name)

    def _look_up_name(self, path: Path) -> str:
        """Also where the problem has a fault, or the file is no source."""
        problem = self._problem(path)
        return problem.name if problem else name_for(path, self._project.root, self._names) or ""

    def _look_up_problem(self, path: Path) -> Problem | None:
        """None if it has none, or that has a fault."""
        if not (path.is_dir() or is_source(path, self._project)):
            return None
        try:
            return self._finder.for_solution(path, self._cases)
        except (JudgeError, OSError):
            return None
