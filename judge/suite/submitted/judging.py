"""Judging a submission inside a copy of the project, where its files have their real paths."""

import os
import shlex
from collections.abc import Callable, Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError, describe_error, shown, with_short_paths
from judge.grading.options import Options
from judge.grading.session import Session
from judge.problem.discovery import submissions_in
from judge.problem.landmarks import CASES, project_root, solutions_folder
from judge.problem.lookup import Finder
from judge.results.events import Event, Status
from judge.results.records import RunResult
from judge.suite.submitted.admission import admitted, solutions_made_by
from judge.suite.submitted.history import ChangedFile, changed_files
from judge.suite.submitted.meddling import refuse_meddling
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
    files = admitted(changes, project, homes)
    _note_left_out(changes, files, emit)
    rerun = shlex.join(
        ["judge", "verify", *map(shown, paths), "--submitted", ref, *options.flags()]
    )
    options = _for_the_copy(options, project)
    closed = _originals(project, homes)
    here = Path.cwd().relative_to(project)
    with project_copy(project) as stage:
        lay_over(files, project, stage)
        with chdir(stage / here), Session(options, emit, verifying=True, closed=closed) as session:
            solutions = solutions_made_by(files, stage, session)
            if not solutions:
                places = " or ".join(f"{os.path.relpath(home, project)}/" for home in homes)
                raise JudgeError(
                    f"'{ref}' adds or changes no solution in {places}, so nothing was judged."
                )
            try:
                refuse_meddling(solutions, [stage / file.path for file in files], session)
                run = judge_paths(session, solutions, is_recorded=is_recorded, all_must_pass=True)
            except OSError as error:  # Its path is short only while the copy is the current folder.
                raise JudgeError(describe_error(error)) from None
            except Interrupted as interruption:
                raise Interrupted(_without_the_copy(interruption.run, rerun)) from None
            return _without_the_copy(run, rerun)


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
    return replace(run, results=tuple(results), errors=tuple(map(with_short_paths, run.errors)))


def _note_left_out(
    changes: Sequence[ChangedFile], files: Sequence[ChangedFile], emit: Callable[[Event], None]
) -> None:
    left_out = sorted({file.path for file in changes} - {file.path for file in files})
    if left_out:
        more = f" and {len(left_out) - _MAX_NAMED:,} more" if left_out[_MAX_NAMED:] else ""
        names = ", ".join(left_out[:_MAX_NAMED]) + more
        emit(Status(f"only solutions are taken from a submission. Left out: {names}", lasting=True))


def _originals(project: Path, homes: Sequence[Path]) -> list[Path]:
    """What is closed in the copy must stay closed where it really lies."""
    closed = [project / CASES, project / ".git"]
    for home in filter(Path.is_dir, homes):
        closed += map(Path, submissions_in(home, Finder(verifying=True)))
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
