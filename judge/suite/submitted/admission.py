"""Which of a ref's files count as submitted, and which solutions they make."""

import os
from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from judge.errors import JudgeError
from judge.grading.session import Session
from judge.language.source import language_of
from judge.problem.discovery import find_solutions, is_source
from judge.problem.landmarks import CASES, TOOLS_MARKS
from judge.problem.lookup import Finder
from judge.suite.submitted.history import ChangedFile
from judge.suite.submitted.modules import modules_of

MAX_FILES = 5000
_SETTINGS_AND_CASES = (".toml", ".yaml", ".xml", ".in", ".out", ".ans")


def admitted(
    changes: Sequence[ChangedFile], project: Path, homes: Sequence[Path]
) -> list[ChangedFile]:
    """The changes to lay over the project. `homes` are the folders that submissions belong in."""
    finder, files = Finder(verifying=True), []
    for file in changes:
        path = project / file.path
        is_at_home = any(map(path.is_relative_to, homes))
        if not (is_at_home or _is_stray_solution(file, project, finder)):
            continue
        if not (file.is_regular or file.is_deleted):
            raise JudgeError(
                f"{file.path}: this is a link or a submodule. Submit the source as a plain file."
            )
        if _is_plain_path(file.path):
            if not (path.name in TOOLS_MARKS or path.suffix in _SETTINGS_AND_CASES):
                files.append(file)
        elif not file.is_deleted and language_of(path, finder.project(project).languages):
            raise JudgeError(
                f"{file.path}: no part of a source's path may start with a dot, be called "
                f"{CASES}, or hold a control character or a backslash. Rename it."
            )
    if len(files) > MAX_FILES:
        raise JudgeError(f"a submission may change at most {MAX_FILES:,} files. Split it.")
    # With another author's solution deleted, the rest of that folder would be open to read.
    touched = {os.path.dirname(file.path) for file in files if not file.is_deleted}
    return [
        file
        for file in files
        if os.path.dirname(file.path) in touched or not _has_problem(project / file.path, finder)
    ]


def _has_problem(path: Path, finder: Finder) -> bool:
    try:
        finder.for_solution(path)
    except (JudgeError, OSError):
        return False
    return True


def _is_plain_path(path: str) -> bool:
    parts = path.split("/")
    has_odd_part = any(not part or part.startswith(".") or part == CASES for part in parts)
    return not has_odd_part and not any(char < " " or char in "\\\x7f" for char in path)


def _is_stray_solution(file: ChangedFile, project: Path, finder: Finder) -> bool:
    """Elsewhere in the project, a source counts if it is named for a problem."""
    path, settings = project / file.path, finder.project(project)
    if not _is_plain_path(file.path) or not language_of(path, settings.languages):
        return False
    with suppress(JudgeError, OSError):
        problem = finder.for_solution(path)
        return problem.folder.parent == project / CASES and not settings.excludes(path)
    return False


def solutions_made_by(files: Sequence[ChangedFile], stage: Path, session: Session) -> list[Path]:
    """Each submitted source is one of these, or is a module that one of them uses."""
    written = {str(stage / file.path) for file in files if not file.is_deleted}
    project = session.finder.project(stage)
    solutions, used = [], set()
    for candidate in _found_near(files, stage, session.finder):
        parts = _parts_of(candidate, written, session)
        if not parts.isdisjoint(written):
            solutions.append(candidate)
            used |= parts
    sources = (path for path in map(Path, written - used) if is_source(path, project))
    return solutions + sorted(path for path in sources if path.name != "__init__.py")


def _found_near(files: Sequence[ChangedFile], stage: Path, finder: Finder) -> list[Path]:
    """Only in the folders that were submitted to: nobody else's solution is run."""
    tops = {stage.joinpath(*PurePosixPath(file.path).parts[:2]) for file in files}
    found = []
    for top in sorted(tops):
        if top.is_file() and not is_source(top, finder.project(stage)):
            continue
        with suppress(JudgeError):  # It holds none. What was submitted there is judged by itself.
            if not finder.project(stage).excludes(top):
                found += find_solutions([top], finder)
    return found


def _parts_of(solution: Path, written: Container[str], session: Session) -> set[str]:
    """Its own files and those that it uses. A source with no problem is no solution."""
    try:
        problem = session.problems.as_declared(solution)
        source = session.builds.source(solution, problem)
    except (JudgeError, OSError):
        return set()
    policy = session.builds.access.for_solution(source.place, problem)
    return {str(solution), *modules_of(source, policy, written)}
