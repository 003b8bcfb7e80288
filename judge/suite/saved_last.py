"""Choosing the solution that the user means when none is named: the one saved last."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.problem.landmarks import CASES, TEST_FOLDERS, TOOLS_MARKS, project_root
from judge.problem.lookup import Finder, NoProblem
from judge.problem.model import Problem
from judge.problem.names import possible_names
from judge.problem.pairing import is_ignored
from judge.suite.used_files import files_used_by

_MAX_ENTRIES = 200_000
_SIBLINGS_EXAMINED = 8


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
    """The last saved of its solutions that are meant to pass. `a` also stands for `abc400_a`.

    The problem's reference is taken only if it has no other.
    """
    sources = _newest_first(project_root(Path.cwd()), finder)
    # By whether it only ends in the name, and whether it is the reference. The least is the best.
    fallbacks: dict[tuple[bool, bool], Path] = {}
    for source in sources:
        try:
            problem = finder.for_solution(source)
        except NoProblem:
            continue
        except JudgeError:
            if name in possible_names(source):
                return source  # Judging it reports the fault.
            if source.stem.endswith(f"_{name}"):
                fallbacks.setdefault((True, False), source)
            continue
        if _is_helper(source, problem) or problem.submission(source).label != "AC":
            continue
        is_named = name in (problem.name, source.stem)
        if is_named or problem.name.endswith(f"_{name}"):
            is_reference = _is_among(source, [problem.settings.reference])
            solution = _program_that_uses(source, sources, finder) or source
            if solution != source and not _has_problem(solution, problem, finder):
                continue  # It is a module of a library.
            if is_named and not is_reference:
                return solution
            fallbacks.setdefault((not is_named, is_reference), solution)
    return fallbacks[min(fallbacks)] if fallbacks else None


def _has_problem(source: Path, problem: Problem, finder: Finder) -> bool:
    with suppress(JudgeError):
        return finder.for_solution(source).folder == problem.folder
    return False


def _newest_first(top: Path, finder: Finder) -> list[Path]:
    project = finder.project(project_root(top))
    endings = project.source_endings
    saved_at = {}
    for folder, names in source_folders(top):
        for name in names:
            path = Path(folder, name)
            if name.endswith(endings) and not is_ignored(name) and not project.excludes(path):
                with suppress(OSError):
                    saved_at[path] = _saved_at(path)
    return sorted(saved_at, key=saved_at.__getitem__, reverse=True)


def _saved_at(path: Path) -> tuple[int, bool]:
    """A date from another clock may lie in the future. The file was then saved when it arrived."""
    status = path.stat()
    is_true_date = status.st_mtime_ns <= status.st_ctime_ns
    return min(status.st_mtime_ns, status.st_ctime_ns), is_true_date


def _is_helper(source: Path, problem: Problem) -> bool:
    """A reference is a solution too. A checker or a generator is none."""
    settings = problem.settings
    helpers = [path for path in settings.trusted_programs if path != settings.reference]
    return _is_among(source, helpers)


def _is_among(source: Path, programs: Iterable[Path | None]) -> bool:
    return os.path.realpath(source) in map(os.path.realpath, filter(None, programs))


def _program_that_uses(module: Path, sources: list[Path], finder: Finder) -> Path | None:
    """Saving a module means its program."""
    siblings = [
        path for path in sources if path.parent == module.parent and path.suffix == module.suffix
    ]
    project = finder.project(project_root(module.parent))
    for sibling in siblings[:_SIBLINGS_EXAMINED]:
        if sibling != module and os.path.realpath(module) in files_used_by(sibling, project):
            return sibling
    return None
