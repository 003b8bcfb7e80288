"""Accounting for what `verify` is given: each file and each author is judged, or else named."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.session import Session
from judge.problem.discovery import (
    default_paths,
    find_solutions,
    is_linked_folder,
    other_files_in,
)
from judge.problem.landmarks import CASES, absolute, cases_root, project_root
from judge.problem.lookup import Finder
from judge.suite import unjudgeable
from judge.suite.authors import Author, names_of
from judge.suite.ownership import Ownership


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
    closed: list[Path] = field(default_factory=list)  # To all but their authors. Searched or not.
    opened: list[Path] = field(default_factory=list)  # Sources that those beside them may import.

    def require_entries(self) -> None:
        if not self.entries:
            raise JudgeError(
                f"{', '.join(map(shown, self.searched))}: no solutions here. "
                "Add one, or check `exclude` in judge.toml."
            )


def enrol(paths: Sequence[Path], session: Session) -> Roster:
    """What `verify` is to judge there. From now on, the session keeps the authors apart."""
    roster = take_roster(paths, session.finder, session.options.cases)
    session.builds.access.mark_class(roster.closed, roster.opened)
    return roster


def take_roster(paths: Sequence[Path], finder: Finder, cases: Path | None = None) -> Roster:
    """`cases` are those of every solution, if the user has named them."""
    roster = Roster(list(map(absolute, paths or default_paths())))
    for project, (verified, found) in _by_project(roster.searched, finder).items():
        owners = Ownership(project, verified, found, finder, cases)
        modules = owners.modules()
        roster.entries.extend(_entries(owners, modules))
        roster.closed.extend(owners.closed_to_others())
        roster.opened.extend([*modules, *owners.open_to_their_author()])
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


def _entries(owners: Ownership, modules: set[Path]) -> list[Entry]:
    faults = {path: _fault_of(path, owners) for path in owners.sources if path not in modules}
    solved = {
        (author, owners.problem_name(path))
        for path, fault in faults.items()
        if (author := owners.author(path)) and not fault
    }
    faults |= _unjudgeable_files(owners, solved)
    if not faults:  # This is no class, but a slip on the command line.
        return []
    authors = {path: owners.author(path) for path in faults}
    problems = {path: owners.problem_name(path) for path in faults}
    problems |= {path: "" for path, fault in faults.items() if fault and owners.grades_itself(path)}
    for author in _idle_authors(owners, list(faults)):
        faults[author.folder] = unjudgeable.nothing_judged(author.folder)
        authors[author.folder] = author
    handed_in = {(author, name) for path, name in problems.items() if (author := authors[path])}
    names = names_of(set(filter(None, authors.values())), {pair for pair in handed_in if pair[1]})
    return [
        Entry(path, names[author] if author else "", problems.get(path, ""), faults[path])
        for path, author in authors.items()
    ]


def _fault_of(source: Path, owners: Ownership) -> str:
    """What planning would not find, or would explain as if the source were the setter's."""
    if is_linked_folder(source):
        return unjudgeable.linked_folder(source)
    if source.is_dir() and not os.access(source, os.R_OK | os.X_OK):
        return f"{shown(source)}: this folder cannot be read. Check its permissions."
    if owners.cases or not owners.problems or owners.author(source) is None:
        return ""
    cases = owners.project.root / CASES
    if owners.grades_itself(source):
        return unjudgeable.brings_own_cases(source)
    if not owners.problem_name(source):
        return unjudgeable.misnamed(source, cases, owners.problems)
    return ""


def _unjudgeable_files(owners: Ownership, solved: set[tuple[Author, str]]) -> dict[Path, str]:
    """Files in no language that may be a solution, such as `sum.zip`. Notes are let be."""
    programs = set(owners.sources)
    unowned = [source for source in programs if not owners.author(source)]
    # One's own `sum.ipynb` may lie beside `sum.py`, or beside the `main.py` of that problem.
    own_stems = {source.with_suffix("") for source in unowned}
    own_stems |= {source.parent / owners.problem_name(source) for source in unowned}
    faults = {}
    for top in sorted(owners.verified):
        for path in other_files_in(top, owners.project, programs):
            author = owners.author(path)
            if author:
                may_be_solution = _may_be_authors_solution(path, author, owners, solved)
            else:
                is_own_copy = path.with_suffix("") in own_stems
                may_be_solution = not is_own_copy and _may_be_loose_solution(path, owners)
            if may_be_solution:
                faults[path] = unjudgeable.no_source(
                    path, owners.problem_name(path), owners.project
                )
    return faults


def _may_be_authors_solution(
    path: Path, author: Author, owners: Ownership, solved: set[tuple[Author, str]]
) -> bool:
    is_wrapped, problem = unjudgeable.is_wrapped(path, owners.project), owners.problem_name(path)
    if problem:
        return is_wrapped or ((author, problem) not in solved and _is_a_person(author, owners))
    lacks_one = any((author, name) not in solved for name in owners.problems)
    return is_wrapped and lacks_one and owners.is_in_class(author)


def _may_be_loose_solution(path: Path, owners: Ownership) -> bool:
    """A site may export a class as one folder of files. `sum.pdf` there is the statement."""
    problem = owners.problem_name(path)
    is_in_class = not owners.real_classes.isdisjoint(path.parents)
    if unjudgeable.is_wrapped(path, owners.project):
        return bool(problem or owners.cases) or path.parent in owners.real_classes
    is_named_for_more = bool(problem) and path.stem.lower() != problem.lower()
    return is_in_class and is_named_for_more and unjudgeable.is_document(path)


def _is_a_person(author: Author, owners: Ownership) -> bool:
    """Beside one's own solutions, a folder such as `build/` is nobody's."""
    return owners.is_in_class(author) or not any(map(owners.problem_name, owners.sources))


def _idle_authors(owners: Ownership, accounted: list[Path]) -> list[Author]:
    """Those in whose folder nothing is judged, and nothing is named."""
    taken = {folder for path in accounted for folder in (path, *path.parents)}
    return [
        author
        for class_folder in sorted(owners.classes.folders)
        for author in owners.classes.authors_in(class_folder)
        if author.folder not in taken and owners.is_verified(author.folder)
        if _is_a_person(author, owners)
    ]
