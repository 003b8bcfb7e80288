"""Accounting for what `verify` is given: each file and each author is judged, or else named."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from judge.errors import JudgeError, first_few, shown
from judge.grading.session import Session
from judge.problem.discovery import (
    default_paths,
    find_solutions,
    is_linked_folder,
)
from judge.problem.landmarks import CASES, SOLUTIONS, absolute, cases_root, project_root
from judge.problem.lookup import Finder
from judge.problem.names import name_later_in_stem
from judge.suite import unjudgeable
from judge.suite.authors import Author, names_of
from judge.suite.leftovers import Leftovers
from judge.suite.modules import Modules
from judge.suite.ownership import Ownership

_MAX_NAMED = 10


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
    closed: list[Path] = field(default_factory=list)  # Only their authors may read these.
    opened: list[Path] = field(default_factory=list)  # Sources that those beside them may import.
    notes: list[str] = field(default_factory=list)  # On what had to be guessed.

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
        modules = Modules(owners)
        _add_entries(roster, owners, modules)
        roster.closed.extend([*owners.closed_to_others(), *modules.misnamed_solutions])
        roster.opened.extend(modules.opened())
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


def _add_entries(roster: Roster, owners: Ownership, modules: Modules) -> None:
    sources = (path for path in owners.sources if path not in modules.paths)
    entries = [entry for path in sources for entry in _entries_for(path, owners, modules)]
    solutions = [entry.path for entry in entries if not entry.fault]
    faults, doubtful = Leftovers(owners, solutions).sorted_out()
    entries += (_unjudged(path, fault, owners) for path, fault in faults.items())
    if not entries:  # The path is probably a slip. `require_entries` says so.
        return
    authors = {entry.path: owners.author(entry.path) for entry in entries}
    for idle in _idle_authors(owners, list(authors)):
        entries.append(Entry(idle.folder, fault=unjudgeable.nothing_judged(idle.folder)))
        authors[idle.folder] = idle
    handed_in = {
        (author, entry.problem)
        for entry in entries
        if entry.problem and (author := authors[entry.path])
    }
    names = names_of(set(filter(None, authors.values())), handed_in)
    for entry in entries:
        author = authors[entry.path]
        roster.entries.append(replace(entry, author=names[author]) if author else entry)
    if doubtful:
        listed = first_few(list(map(shown, doubtful)), _MAX_NAMED)
        roster.notes.append(f"not taken for solutions, and so not judged: {listed}")
    people = {author: name for author, name in names.items() if owners.is_in_class(author)}
    roster.notes.extend(owners.classes.doubts(people, modules.paths))


def _entries_for(source: Path, owners: Ownership, modules: Modules) -> list[Entry]:
    """A source that cannot be judged has one for each mark that it could change."""
    problem = owners.problem_name(source)
    if second := _second_problem(source, owners):
        fault = unjudgeable.two_problems(source, by_folder=problem, by_stem=second)
        return [Entry(source, "", name, fault) for name in (problem, second)]
    fault = _fault_of(source, owners)
    if problem and not fault and modules.is_unlinked_part(source):
        fault = unjudgeable.unlinked_part(source, problem)
    return [_unjudged(source, fault, owners) if fault else Entry(source, problem=problem)]


def _unjudged(path: Path, fault: str, owners: Ownership) -> Entry:
    """An author's own cases make a problem that has no column in the marks."""
    return Entry(path, "", "" if owners.grades_itself(path) else owners.problem_name(path), fault)


def _second_problem(source: Path, owners: Ownership) -> str:
    """For `ada/sum/two.py`, it is two. But if Ada has solved that, the name is only a method's."""
    second, author = source.stem, owners.author(source)
    if owners.cases or second == owners.problem_name(source) or second not in owners.problems:
        return ""
    if owners.grades_itself(source):
        return ""
    if author is None:  # In `students/max/sum.py`, max may be a student and not the problem.
        is_setters = source.is_relative_to(owners.project.root / SOLUTIONS)
        return "" if is_setters or owners.real_classes.isdisjoint(source.parents) else second
    is_solved = any(owners.problem_name(path) == second for path in owners.by_author[author])
    return second if owners.is_in_class(author) and not is_solved else ""


def _fault_of(source: Path, owners: Ownership) -> str:
    """Why a source cannot be judged, where planning would miss that or give the wrong advice."""
    if is_linked_folder(source):
        return unjudgeable.linked_folder(source)
    if source.is_dir() and not os.access(source, os.R_OK | os.X_OK):
        return f"{shown(source)}: this folder cannot be read. Check its permissions."
    if owners.cases or not owners.problems:
        return ""
    if owners.grades_itself(source):
        return unjudgeable.brings_own_cases(source)
    problem, has_author = owners.problem_name(source), owners.author(source) is not None
    if problem:
        return ""
    late = name_later_in_stem(source, owners.problems)
    if late and not source.stem.lower().startswith("test"):  # Renamed, a test would be judged.
        return unjudgeable.named_too_late(source, *late, has_author=has_author)
    if has_author:
        return unjudgeable.misnamed(source, owners.project.root / CASES, owners.problems)
    return ""


def _idle_authors(owners: Ownership, accounted: list[Path]) -> list[Author]:
    """Those in whose folder nothing is judged, and nothing is named."""
    taken = {folder for path in accounted for folder in (path, *path.parents)}
    return [
        author
        for class_folder in sorted(owners.classes.folders)
        for author in owners.classes.authors_in(class_folder)
        if author.folder not in taken and owners.is_verified(author.folder)
        if owners.is_a_person(author)
    ]
