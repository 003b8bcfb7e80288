"""Writing case files so that none is lost, overwritten or left half done."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, shown
from judge.problem.folder import pair_folder
from judge.problem.layouts import is_ignored
from judge.problem.model import Problem
from judge.process.streams import chunks


class AlreadyThere(JudgeError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{shown(path)} exists already. Choose another name, or pass --force.")


def check_name(name: str, what: str, *, groups: bool = False) -> None:
    parts = name.split("/") if groups else [name]
    if any(
        not part.strip() or is_ignored(part) or re.search(r"[/\\\0-\x1f\x7f]", part)
        for part in parts
    ):
        raise JudgeError(
            f"'{name}' cannot be the name of a {what}. "
            "Use letters, digits, - and _, and do not start with a dot."
        )


def draft_beside(path: Path) -> Path:
    """A hidden name, so that a draft that a crash leaves behind is never taken for a case."""
    return path.with_name(f".draft-{os.urandom(6).hex()}")


def publish(draft: Path, path: Path) -> None:
    """Give a finished file its name, unless that name is taken, even by another judge."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise AlreadyThere(path) from None
    except OSError:  # The file system has no hard links.
        if os.path.lexists(path):
            raise AlreadyThere(path) from None
        os.rename(draft, path)


def move_in(moves: Mapping[Path, Path | None], *, force: bool) -> None:
    """Give each path its finished draft, or no file for None: all of them, or none."""
    with ExitStack() as replaced, ExitStack() as undo:
        for path, draft in moves.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            if force and os.path.lexists(path):
                old = path.rename(draft_beside(path))
                replaced.callback(old.unlink, missing_ok=True)
                undo.callback(old.rename, path)
            if draft:
                publish(draft, path)
                undo.callback(path.unlink)
        undo.pop_all()


def write_together(files: Mapping[Path, BinaryIO], *, force: bool = False) -> None:
    """Write all of the files, or none."""
    drafts = {path: draft_beside(path) for path in files}
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with drafts[path].open("xb") as draft:
                draft.writelines(chunks(content))
                draft.flush()
                os.fsync(draft.fileno())
        move_in(drafts, force=force)
    finally:
        for leftover in drafts.values():
            leftover.unlink(missing_ok=True)


def _require_writable(problem: Problem) -> None:
    if problem.package:
        raise JudgeError(
            f"{shown(problem.package.root)}: nothing is written inside an ICPC package. "
            "Add the case to its data/ folder yourself."
        )


def case_paths(problem: Problem) -> Callable[[str], tuple[Path, Path] | None]:
    """Where a case's input and answer belong, in the layout that the folder already uses."""
    _require_writable(problem)
    pairing, folder = pair_folder(problem.folder), problem.folder

    def paths(name: str) -> tuple[Path, Path] | None:
        found = pairing.paths_for(name)
        return found and (folder / found[0], folder / found[1])

    return paths


def store_case(
    problem: Problem,
    stdin: BinaryIO,
    answer: BinaryIO | None,
    *,
    name: str | None = None,
    prefix: str = "case-",
    force: bool = False,
) -> list[Path]:
    """Store under `name`, or else under the first free number after `prefix`."""
    paths_for = case_paths(problem)

    def store(name: str, *, force: bool) -> list[Path]:
        if (paths := paths_for(name)) is None:
            raise JudgeError(f"{shown(problem.folder)} numbers its cases. Give --name a number.")
        files = dict(zip(paths, [stdin, answer] if answer else [stdin], strict=False))
        write_together(files, force=force)
        return list(files)

    if name is not None:
        check_name(name, "case", groups=True)
        return store(name, force=force)
    prefix = prefix if paths_for(f"{prefix}1") else ""
    taken = {case.name for case in problem.cases}
    free = (f"{prefix}{number}" for number in count(1) if f"{prefix}{number}" not in taken)
    while True:
        with suppress(AlreadyThere):
            return store(next(free), force=False)
