"""Judging a submission inside a copy of the project, where its files have their real paths."""

import os
from collections.abc import Callable, Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError, describe_error, first_few, pasteable, shown, with_short_paths
from judge.grading.options import Options
from judge.grading.session import Session
from judge.problem.discovery import submissions_in
from judge.problem.landmarks import CASES, project_root, solutions_folder
from judge.problem.lookup import Finder
from judge.results.events import Event, Status
from judge.results.records import RunResult
from judge.suite.roster import Roster, enrol, take_roster
from judge.suite.submitted.admission import (
    admitted,
    entries_made_by,
    refuse_meddling,
    users_of_deleted,
)
from judge.suite.submitted.git_changes import ChangedFile, changed_files
from judge.suite.submitted.staging import lay_over, project_copy
from judge.suite.whole_run import Interrupted, judge_paths

_MAX_NAMED = 3


def judge_submission(
    ref: str,
    paths: Sequence[Path],
    options: Options,
    emit: Callable[[Event], None],
    *,
    is_recorded: bool,
) -> RunResult:
    """`paths` are the folders that submissions belong in, if not `solutions/`."""
    project = project_root(Path.cwd())
    homes = [path.resolve() for path in paths] or [solutions_folder(project)]
    changes = changed_files(ref, project)
    originals = Finder(verifying=True)  # It remembers each folder that it has searched.
    before = _roster_of(homes, originals, options)
    files = admitted(changes, project, homes, before)
    users = users_of_deleted(files, project, before)
    _note_left_out(changes, files, emit)
    rerun = pasteable("judge", "verify", *map(shown, paths), "--submitted", ref, *options.flags())
    options = _for_the_copy(options, project)
    closed = _closed_originals(project, homes, originals) + before.closed
    here = Path.cwd().relative_to(project)
    with project_copy(project) as stage:
        lay_over(files, project, stage)
        with chdir(stage / here), Session(options, emit, verifying=True, closed=closed) as session:
            searched = _to_search(homes, files, project, stage)
            whole = enrol(searched, session) if searched else Roster([])
            entries = entries_made_by(files, users, stage, whole, session)
            solutions = [entry.path for entry in entries]
            if not solutions:
                places = " or ".join(f"{os.path.relpath(home, project)}/" for home in homes)
                raise JudgeError(
                    f"'{ref}' adds or changes no solution in {places}, so nothing was judged."
                )
            try:
                refuse_meddling(solutions, [stage / file.path for file in files], session)
                submitted = Roster(solutions, entries)
                run = judge_paths(session, solutions, is_recorded=is_recorded, submitted=submitted)
            except OSError as error:  # Its path is short only while the copy is the current folder.
                raise JudgeError(describe_error(error)) from None
            except Interrupted as interruption:
                raise Interrupted(_without_the_copy(interruption.run, rerun)) from None
            return _without_the_copy(run, rerun)


def _roster_of(homes: Sequence[Path], finder: Finder, options: Options) -> Roster:
    existing = list(filter(Path.is_dir, homes))
    return take_roster(existing, finder, options.cases) if existing else Roster([])


def _to_search(
    homes: Sequence[Path], files: Sequence[ChangedFile], project: Path, stage: Path
) -> list[Path]:
    """In the copy: the folders that submissions belong in, and what was submitted elsewhere."""
    submitted = (project / file.path for file in files)
    elsewhere = [path for path in submitted if not any(map(path.is_relative_to, homes))]
    inside = (path for path in (*homes, *elsewhere) if path.is_relative_to(project))
    copies = (stage / path.relative_to(project) for path in inside)
    return list(filter(Path.exists, copies))


def _without_the_copy(run: RunResult, rerun: str) -> RunResult:
    """The copy is about to go, so no message or command may lead to it."""
    results = (
        replace(
            result,
            rerun=rerun,
            compile_error=with_short_paths(result.compile_error),
            warnings=with_short_paths(result.warnings),
        )
        for result in run.results
    )
    errors = map(with_short_paths, run.errors)
    unjudged = (replace(item, error=with_short_paths(item.error)) for item in run.unjudged)
    return replace(run, results=tuple(results), errors=tuple(errors), unjudged=tuple(unjudged))


def _note_left_out(
    changes: Sequence[ChangedFile], files: Sequence[ChangedFile], emit: Callable[[Event], None]
) -> None:
    left_out = sorted({file.path for file in changes} - {file.path for file in files})
    if left_out:
        names = first_few(left_out, _MAX_NAMED)
        emit(Status(f"only solutions are taken from a submission. Left out: {names}", lasting=True))


def _closed_originals(project: Path, homes: Sequence[Path], finder: Finder) -> list[Path]:
    """What is closed in the copy must stay closed where it really lies."""
    closed = [project / CASES, project / ".git"]
    for home in filter(Path.is_dir, homes):
        closed += map(Path, submissions_in(home, finder))
    return closed


def _for_the_copy(options: Options, project: Path) -> Options:
    """Paths in the project come to mean the copy's."""

    def moved(path: Path) -> Path:
        real = path.resolve()
        return Path(os.path.relpath(real)) if real.is_relative_to(project) else real

    return replace(
        options,
        cases=options.cases and moved(options.cases),
        checker=options.checker and moved(options.checker),
        allow=tuple(map(moved, options.allow)),
    )
