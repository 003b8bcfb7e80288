"""Judging again whenever a file that the run depends on changes."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import NoReturn

import watchfiles

from judge.errors import JudgeError, describe_error
from judge.grading.session import Session
from judge.problem.discovery import default_paths, find_solutions
from judge.problem.landmarks import (
    CASES,
    TEST_FOLDERS,
    absolute,
    cases_root,
    defining_paths,
    project_root,
)
from judge.problem.names import possible_names
from judge.problem.pairing import is_ignored
from judge.process.policy import lineage
from judge.process.worker import Cancelled
from judge.results.events import Status
from judge.results.records import RunResult
from judge.suite.dependencies import Dependencies
from judge.suite.saved_last import saved_last, source_folders

# Takes the solutions, and the cases to run first.
Judge = Callable[[Session, Sequence[Path], frozenset[str]], RunResult]


def watch(
    new_session: Callable[[], Session],
    paths: Sequence[Path],
    judge: Judge,
    on_change: Callable[[], None],
    reports: Sequence[str] = (),
    follow: Path | None = None,
) -> NoReturn:
    """Judge in the background. Each change cancels that, and the last failures then run first.

    `reports` are files that the run itself writes. With `follow`, the solution is whichever
    was saved last in that folder.
    """
    ignored = set(map(os.path.realpath, reports))
    first: frozenset[str] = frozenset()
    while True:
        with new_session() as session:
            run = _BackgroundRun(session, judge, paths, first, follow)
            try:
                _judge_until_change(run, ignored)
            finally:
                run.stop()
        if run.error:
            raise run.error
        first = run.failed_cases or first
        on_change()


class _BackgroundRun(Thread):
    def __init__(
        self,
        session: Session,
        judge: Judge,
        paths: Sequence[Path],
        first: frozenset[str],
        follow: Path | None,
    ) -> None:
        super().__init__(daemon=True)
        self.paths, self.follow = paths, follow
        self.session, self._judge, self._first = session, judge, first
        self.failed_cases: frozenset[str] = frozenset()
        self.error: BaseException | None = None

    def choose(self) -> None:
        if self.follow is None:
            return
        self.paths = []
        try:
            solution, note = saved_last(self.follow, self.session.finder)
            self.paths = [solution]
        except (JudgeError, OSError) as error:
            note = describe_error(error)
        if note:
            self.session.emit(Status(note, lasting=True))

    def run(self) -> None:
        if self.follow and not self.paths:
            return
        try:
            results = self._judge(self.session, self.paths, self._first).results
            self.failed_cases = frozenset(case.name for one in results for case in one.unexpected)
        except Cancelled:
            pass
        except BaseException as error:
            self.error = error

    def stop(self) -> None:
        self.session.pool.cancel()
        if self.ident:
            self.join()


def _judge_until_change(run: _BackgroundRun, ignored: set[str]) -> None:
    began, session = time.time_ns(), run.session
    watchers = [_saved_sources(run.follow, session)] if run.follow else []

    def has_changed() -> bool:
        return any(next(watcher) for watcher in watchers)

    # A watcher begins at its first look. From then on, it misses nothing.
    if has_changed():
        return
    run.choose()
    watched = _watched_paths(session, run.paths, run.follow)
    watchers.append(_changes(watched, ignored))
    if has_changed():
        return
    run.start()
    while run.is_alive():
        if has_changed():
            return
    if run.error:
        return
    # The build may have shown that the program uses more files.
    more = _watched_paths(session, run.paths, run.follow) - watched
    if more:
        watchers.append(_changes(more, ignored))
    if has_changed() or any(_changed_at(path) > began for path in more):
        return
    session.emit(Status("watching for changes; Ctrl-C ends it", lasting=True))
    while not has_changed():
        pass


def _changed_at(path: str) -> int:
    return os.stat(path).st_ctime_ns if os.path.exists(path) else 0


def _watched_paths(session: Session, paths: Sequence[Path], follow: Path | None) -> set[str]:
    """Files and whole folders. What cannot be worked out now is left for the run to report."""
    if follow and not paths:
        return set(_link_and_target(str(project_root(follow) / CASES)))
    solutions = list(map(absolute, paths or default_paths()))
    watched: set[Path | str] = {*solutions, *filter(None, [session.options.cases])}
    dependencies = Dependencies(session)
    with suppress(JudgeError, OSError):
        if session.verifying:
            solutions = find_solutions(solutions, session.finder)
    for solution in solutions:
        # Cases that appear in one of these may become the solution's.
        watched.update(solution.parent / name for name in TEST_FOLDERS)
        root = cases_root(solution.parent) or solution.parent / CASES
        watched.update(root / name for name in possible_names(solution))
        try:
            problem = session.problems.as_declared(solution)
            watched.add(problem.folder)
            if problem.case_prefix or problem.notes:  # Its siblings decide which cases are its own.
                watched.update(
                    path for path in solution.parent.iterdir() if session.finder.is_source(path)
                )
            watched.update(
                dependencies.everything(session.builds.source(solution, problem), problem)
            )
        except JudgeError, OSError:
            # The cure may be a change to any case or setting.
            watched.update(defining_paths(solution))
    return {place for path in watched for place in _link_and_target(os.path.abspath(path))}


def _link_and_target(path: str) -> tuple[str, str]:
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name), os.path.realpath(path)


def _changes(watched: set[str], ignored: set[str]) -> Iterator[bool]:
    # Editors save by renaming a new file over the old, so it is the folders that are watched.
    folders, absent_folders = set(), set()
    for parent in set(map(os.path.dirname, watched)):
        for folder in lineage(parent):
            if os.path.isdir(folder):
                folders.add(folder)
                break
            absent_folders.add(folder)
    for path in filter(os.path.isdir, watched):
        for folder, inner, _ in os.walk(path):
            folders.add(folder)
            inner[:] = [name for name in inner if not is_ignored(name)]

    def matters(change: watchfiles.Change, path: str) -> bool:
        if path in watched or path in absent_folders:
            return True
        name = os.path.basename(path)
        is_litter = is_ignored(name) and not name.endswith((".toml", ".yaml"))
        return not (is_litter or path in ignored or watched.isdisjoint(lineage(path)))

    return _batches(folders, matters)


def _saved_sources(top: Path, session: Session) -> Iterator[bool]:
    endings = session.finder.project(project_root(top)).source_endings

    def matters(change: watchfiles.Change, path: str) -> bool:
        is_new_folder = change == watchfiles.Change.added and os.path.isdir(path)
        return (path.endswith(endings) or is_new_folder) and not is_ignored(os.path.basename(path))

    return _batches({folder for folder, _ in source_folders(top)}, matters)


def _batches(
    folders: set[str], matters: Callable[[watchfiles.Change, str], bool]
) -> Iterator[bool]:
    """Every few milliseconds, whether something has changed."""
    batches = watchfiles.watch(
        *folders,
        watch_filter=matters,
        recursive=False,
        step=10,
        rust_timeout=1,
        yield_on_timeout=True,
    )
    return map(bool, batches)
