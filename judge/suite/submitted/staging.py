"""A scratch copy of the project, with the submitted files laid over it."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.landmarks import CASES, TOOLS_MARKS, is_marked_project
from judge.problem.project import PROJECT_FILE
from judge.process.folders import make_scratch_folder
from judge.process.launcher import scratch
from judge.suite.submitted.git_changes import ChangedFile, contents

_LARGEST_COPIED_CASE = 1 << 20


@contextmanager
def project_copy(project: Path) -> Iterator[Path]:
    """Large cases and the folders of tools are linked to, which saves copying them."""
    folder, lock = make_scratch_folder()
    try:
        stage = Path(folder, project.name)
        _copy_folder(project, stage, project, stage)
        if not is_marked_project(stage):  # The original has only its `.git` to mark it.
            (stage / PROJECT_FILE).touch()
        yield stage
    finally:
        scratch.remove(folder)
        os.close(lock)


def _copy_folder(folder: Path, copy: Path, project: Path, stage: Path) -> None:
    copy.mkdir()
    for path in folder.iterdir():
        target = copy / path.name
        if path.name == ".git" or path == stage.parent:
            continue
        if path.is_symlink():
            real = Path(os.path.realpath(path))
            is_inside = real.is_relative_to(project)
            target.symlink_to(stage / real.relative_to(project) if is_inside else real)
        elif not os.access(path, os.R_OK) or _is_bulky(path, project):
            target.symlink_to(path)
        elif path.is_dir():
            _copy_folder(path, target, project, stage)
        elif path.is_file():
            shutil.copy(path, target)


def _is_bulky(path: Path, project: Path) -> bool:
    if path.is_dir():
        return any((path / mark).exists() for mark in TOOLS_MARKS)
    return path.stat().st_size > _LARGEST_COPIED_CASE and path.is_relative_to(project / CASES)


def lay_over(files: Sequence[ChangedFile], project: Path, stage: Path) -> None:
    for file in files:
        place = stage / file.path
        # Through a link of the working tree's, a file would land outside the copy.
        if place.parent.resolve() != place.parent:
            raise JudgeError(f"{file.path}: its folder is a link here. Submit it somewhere else.")
        if place.is_symlink() or place.is_file():
            place.unlink()
    written = [file for file in files if not file.is_deleted]
    for file, content in zip(written, contents(written, project), strict=True):
        place = stage / file.path
        try:
            place.parent.mkdir(parents=True, exist_ok=True)
            with open(place, "xb") as new:
                new.write(content)
        except OSError as error:
            raise JudgeError(
                f"{file.path}: it does not fit into the working tree ({error.strerror}). Rename it."
            ) from None
        place.chmod(0o755 if file.is_executable else 0o644)
