"""Which files a run depends on, and waiting for one of them to change."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import watchfiles

from judge.errors import JudgeError
from judge.grading.discovery import default_paths, find_solutions
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.language.prepare import sources_of
from judge.problem.layouts import is_ignored
from judge.problem.lookup import CASES, absolute, enclosing_package, project_root
from judge.problem.project import PROJECT_FILE
from judge.process.policy import Policy, lineage


def watched_paths(session: Session, paths: Sequence[Path], *, verifying: bool) -> set[str]:
    """Files and whole folders. What cannot be worked out now is left for the run to report."""
    paths = list(map(absolute, paths or default_paths()))
    watched = set(paths)
    if session.options.cases:
        watched.add(session.options.cases)
    with suppress(JudgeError, OSError):
        for solution in find_solutions(paths, session.finder) if verifying else paths:
            try:
                problem = session.problem_of(solution)
                watched |= {problem.folder, problem.project / PROJECT_FILE, *problem.checkers}
                policy = Policy(str(problem.project), frozenset(), enforced=False)
                closure = sources_of(session.source(solution, problem), policy)
                watched |= set(map(Path, closure.files))
            except (JudgeError, OSError, CompileError):
                # The cure may be a change to any case or setting.
                root = enclosing_package(solution) or project_root(solution.parent)
                watched |= {root / name for name in (CASES, PROJECT_FILE, "problem.yaml", "test")}
    return set(map(os.path.realpath, watched))


def wait_for_change(watched: set[str], on_watching: Callable[[], None]) -> None:
    """`on_watching` is called once no change can be missed."""
    # Editors save by renaming a new file over the old, so it is the folders that are watched.
    folders = {os.path.dirname(path) for path in watched}
    for path in watched:
        for folder, inner, _ in os.walk(path):
            folders.add(folder)
            inner[:] = [name for name in inner if not is_ignored(name)]

    def matters(change: watchfiles.Change, path: str) -> bool:
        name = os.path.basename(path)
        is_litter = is_ignored(name) and not name.endswith((".toml", ".yaml"))
        return not is_litter and not watched.isdisjoint(lineage(path))

    changes = watchfiles.watch(
        *filter(os.path.isdir, folders),
        watch_filter=matters,
        recursive=False,
        step=20,
        rust_timeout=1,
        yield_on_timeout=True,
    )
    if not next(changes):
        on_watching()
        next(filter(None, changes))
