"""Judging again whenever a file that the run depends on changes."""

import os
from collections.abc import Callable, Sequence, Sized
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import NoReturn

import watchfiles

from judge.errors import JudgeError
from judge.grading.discovery import default_paths, find_solutions
from judge.grading.options import Options
from judge.grading.results import Event, RunResult, Status
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.language.imports import closure_of
from judge.problem.layouts import is_ignored
from judge.problem.lookup import CASES, absolute, enclosing_package, project_root
from judge.problem.project import PROJECT_FILE
from judge.process.policy import Policy, lineage
from judge.process.worker import Cancelled


def watch(
    options: Options,
    paths: Sequence[Path],
    emit: Callable[[Event], None],
    judge: Callable[[Session], RunResult],
    on_change: Callable[[], None],
) -> NoReturn:
    """Judge in the background. Each change cancels that, and the last failures then run first."""

    fatal: list[BaseException] = []  # Raised in the background, and again here.

    def judge_once(session: Session) -> None:
        nonlocal options
        try:
            results = judge(session).results
            if failed := {case.name for result in results for case in result.unexpected}:
                options = replace(options, first=frozenset(failed))
            emit(Status("watching for changes; Ctrl-C ends it", lasting=True))
        except Cancelled:
            pass
        except BaseException as error:
            fatal.append(error)

    while True:
        with Session(options, emit) as session:
            runner = Thread(target=judge_once, args=[session], daemon=True)
            try:
                _wait_for_change(_watched_paths(session, paths), runner.start, fatal)
            finally:
                session.pool.cancel()
                if runner.ident:
                    runner.join()
        if fatal:
            raise fatal[0]
        on_change()


def _watched_paths(session: Session, paths: Sequence[Path]) -> set[str]:
    """Files and whole folders. What cannot be worked out now is left for the run to report."""
    paths = list(map(absolute, paths or default_paths()))
    watched = set(paths)
    if session.options.cases:
        watched.add(session.options.cases)
    with suppress(JudgeError, OSError):
        for solution in (
            find_solutions(paths, session.finder) if session.options.verifying else paths
        ):
            try:
                problem = session.problem_of(solution)
                watched |= {problem.folder, problem.project / PROJECT_FILE, *problem.checkers}
                policy = Policy(str(problem.project), frozenset(), enforced=False)
                closure = closure_of(session.source(solution, problem), policy)
                watched |= set(map(Path, closure.files))
            except (JudgeError, OSError, CompileError):
                # The cure may be a change to any case or setting.
                root = enclosing_package(solution) or project_root(solution.parent)
                watched |= {root / name for name in (CASES, PROJECT_FILE, "problem.yaml", "test")}
    return set(map(os.path.realpath, watched))


def _wait_for_change(watched: set[str], on_watching: Callable[[], None], give_up: Sized) -> None:
    """`on_watching` is called once no change can be missed. Ends too when `give_up` fills."""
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
        while not (give_up or next(changes)):
            pass
