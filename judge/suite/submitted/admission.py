"""Which of a ref's files count as submitted, and which solutions they make."""

import os
from collections.abc import Collection, Container, Sequence
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.session import Session
from judge.language.source import language_of, place_of
from judge.problem.discovery import is_source
from judge.problem.landmarks import CASES, TOOLS_MARKS
from judge.problem.lookup import Finder
from judge.problem.model import Problem
from judge.problem.project import Project
from judge.process.policy import Policy, lineage
from judge.suite.dependencies import Dependencies, case_files
from judge.suite.roster import Entry, Roster
from judge.suite.submitted.git_changes import ChangedFile
from judge.suite.used_files import files_used_by, modules_of

MAX_FILES = 5000
_SETTINGS_AND_CASES = (".toml", ".yaml", ".xml", ".in", ".out", ".ans")


def admitted(
    changes: Sequence[ChangedFile], project: Path, homes: Sequence[Path], before: Roster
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
    solutions = {entry.path for entry in before.entries if entry.problem}
    return [
        file
        for file in files
        if os.path.dirname(file.path) in touched or project / file.path not in solutions
    ]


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


def users_of_deleted(files: Sequence[ChangedFile], project: Path, before: Roster) -> list[Path]:
    """The solutions, whoever's they are, that use a deleted file. Paths are from the project."""
    deleted = {str(project / file.path) for file in files if file.is_deleted}
    if not deleted:
        return []
    settings = Finder().project(project)
    return [
        entry.path.relative_to(project)
        for entry in before.entries
        if entry.problem and not deleted.isdisjoint(files_used_by(entry.path, settings, deleted))
    ]


def entries_made_by(
    files: Sequence[ChangedFile],
    users: Sequence[Path],
    stage: Path,
    whole: Roster,
    session: Session,
) -> list[Entry]:
    """Each submitted source is one of these, or is a module that one of them uses.

    Nobody else's solution is run, but for the `users` of what the submission deletes.
    """
    written = {stage / file.path for file in files if not file.is_deleted}
    written_names = set(map(str, written))
    around_written = {folder for path in written for folder in (path, *path.parents)}
    tops = {stage.joinpath(*path.relative_to(stage).parts[:2]) for path in written}
    orphaned = {stage / user for user in users}
    around_orphaned = {folder for path in orphaned for folder in path.parents}
    entries, accounted = [], set()
    for entry in whole.entries:
        places = (entry.path, *entry.path.parents)
        is_near = not (entry.fault or tops.isdisjoint(places))
        parts = _parts_of(entry.path, written_names, session) if is_near else set()
        # With a file less, a program may be a folder where it was a file, or the other way round.
        is_orphaned = entry.path in around_orphaned or not orphaned.isdisjoint(places)
        if is_orphaned or entry.path in around_written or not parts.isdisjoint(written_names):
            entries.append(entry)
            accounted |= {entry.path, *map(Path, parts)}
    project = session.finder.project(stage)
    sources = (path for path in sorted(written - accounted) if is_source(path, project))
    return entries + [_stray(path, project) for path in sources if path.name != "__init__.py"]


def _stray(source: Path, project: Project) -> Entry:
    if not project.excludes(source):
        return Entry(source)
    fault = "judge.toml excludes this, and a submission cannot change a shared library by itself"
    return Entry(
        source, fault=f"{shown(source)}: {fault}. Review it, merge it and run `judge verify`."
    )


def _parts_of(solution: Path, written: Container[str], session: Session) -> set[str]:
    """Its own files and those that it uses. A source with no problem is no solution."""
    try:
        problem = session.problems.as_declared(solution)
        source = session.builds.source(solution, problem)
    except JudgeError, OSError:
        return set()
    policy = session.builds.access.for_solution(source.place, problem)
    # A package.json, say, decides how every source beneath it is run.
    manifests = (
        str(folder / name) for folder in solution.parents for name in source.language.packages
    )
    return {str(solution), *modules_of(source, policy, written), *manifests}


def refuse_meddling(solutions: Sequence[Path], changed: Collection[Path], session: Session) -> None:
    """Refuse a submitted file that could change a case, a setting or a helper."""
    policies: dict[Problem, Policy] = {}
    for solution in solutions:
        with suppress(JudgeError, OSError):  # Judging it reports the fault.
            problem = session.problems.as_declared(solution)
            policies[problem] = session.builds.access.for_solution(place_of(solution), problem)
    dependencies = Dependencies(session)
    for problem, policy in policies.items():
        helpers_policy, imported = session.builds.access.for_helper(problem), set()
        for helper in dependencies.helpers(problem):
            imported |= modules_of(helper, helpers_policy, dependencies.of_helpers(problem, policy))
        stored = [*dependencies.settings(problem), *case_files(problem)]
        deciding = imported | set(map(os.path.realpath, stored))
        # Any file beside those that a helper imports could be taken for one of them.
        searched = set(map(os.path.dirname, imported))
        for path in changed:
            module = path.parent if path.name.startswith("__init__.") else path
            is_in_the_way = str(module.parent) in searched and path not in solutions
            if is_in_the_way or not deciding.isdisjoint(lineage(str(path))):
                raise JudgeError(
                    f"{shown(path)}: this file could change how {problem.name} is judged, and a "
                    "submission cannot bring its own cases, settings or checker. Leave it out."
                )
