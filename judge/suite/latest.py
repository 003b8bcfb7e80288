"""Choosing the solution that the user means when none is named: the one saved last."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.language.build import CompileError
from judge.language.imports import closure_of
from judge.language.source import identify
from judge.problem.landmarks import CASES, TEST_FOLDERS, TOOLS_MARKS, project_root
from judge.problem.layouts import is_ignored
from judge.problem.lookup import Finder, NoProblem
from judge.problem.model import Problem
from judge.process.policy import Policy

_MAX_ENTRIES = 200_000
_SIBLINGS_EXAMINED = 8


def source_endings(folder: Path, finder: Finder) -> tuple[str, ...]:
    languages = finder.project(project_root(folder)).languages
    return tuple(ending for language in languages for ending in language.extensions)


def source_folders(top: Path) -> Iterator[tuple[str, list[str]]]:
    """Each folder that could hold a solution, with the names of its files."""
    entries = 0
    for folder, inner, names in os.walk(top):
        entries += len(inner) + len(names)
        if entries > _MAX_ENTRIES:
            raise JudgeError(f"{shown(top)} is too large to search. Name the solution.")
        if any(mark in names for mark in TOOLS_MARKS):
            inner.clear()
            continue
        inner[:] = [
            name for name in inner if not is_ignored(name) and name not in (CASES, *TEST_FOLDERS)
        ]
        yield folder, names


def saved_last(folder: Path, finder: Finder) -> tuple[Path, str]:
    """The solution, and a note if a source that was saved later had to be passed over."""
    sources, first_fault = _newest_first(folder, finder), ""
    for source in sources:
        solution = _program_that_uses(source, sources, finder) or source
        try:
            problem = finder.for_solution(solution)
        except NoProblem:
            first_fault = first_fault or f"{shown(source)} was saved later, but has no cases"
            continue
        if not _is_helper(solution, problem):
            return solution, first_fault
    if sources:
        finder.for_solution(sources[0])  # Raises, and says where the cases belong.
    raise JudgeError(
        f"{shown(folder)}: no solution here. Name one, or start with `judge new PROBLEM`."
    )


def solution_of_problem(name: str, finder: Finder) -> Path | None:
    """The last saved of its solutions that are meant to pass. `a` also stands for `abc400_a`."""
    by_ending = None
    for source in _newest_first(project_root(Path.cwd()), finder):
        with suppress(JudgeError):
            problem = finder.for_solution(source)
            if _is_helper(source, problem) or problem.submission(source).label != "AC":
                continue
            if name in (problem.name, source.stem):
                return source
            if by_ending is None and problem.name.endswith(f"_{name}"):
                by_ending = source
    return by_ending


def _newest_first(top: Path, finder: Finder) -> list[Path]:
    project, endings = finder.project(project_root(top)), source_endings(top, finder)
    saved_at = {}
    for folder, names in source_folders(top):
        for name in names:
            path = Path(folder, name)
            if name.endswith(endings) and not is_ignored(name) and not project.excludes(path):
                with suppress(OSError):
                    saved_at[path] = path.stat().st_mtime_ns
    return sorted(saved_at, key=saved_at.__getitem__, reverse=True)


def _is_helper(source: Path, problem: Problem) -> bool:
    """A reference is a solution too. A checker or a generator is none."""
    settings = problem.settings
    helpers = [path for path in settings.trusted_programs if path != settings.reference]
    return os.path.realpath(source) in map(os.path.realpath, helpers)


def _program_that_uses(module: Path, sources: list[Path], finder: Finder) -> Path | None:
    """Saving a module means its program."""
    siblings = [
        path for path in sources if path.parent == module.parent and path.suffix == module.suffix
    ]
    project = finder.project(project_root(module.parent))
    everything = Policy(str(project.root), frozenset(), enforced=False)
    for sibling in siblings[:_SIBLINGS_EXAMINED]:
        with suppress(JudgeError, CompileError, OSError):
            used = closure_of(identify(sibling, project.languages), everything).files
            if sibling != module and os.path.realpath(module) in used:
                return sibling
    return None
