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
from judge.problem.model import Case, Problem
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
            "Use letters, digits, - and _, and do not start with a dot or README."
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


def write_together(files: Mapping[Path, BinaryIO], *, force: bool = False) -> None:
    """Write all of the files, or none."""
    with ExitStack() as drafts, ExitStack() as undo:
        ready = {}
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            ready[path] = draft_beside(path)
            drafts.callback(ready[path].unlink, missing_ok=True)
            with ready[path].open("xb") as draft:
                draft.writelines(chunks(content))
                draft.flush()
                os.fsync(draft.fileno())
        for path, finished in ready.items():
            if force:
                finished.replace(path)
            else:
                publish(finished, path)
                undo.callback(path.unlink)
        undo.pop_all()


def _require_writable(problem: Problem) -> None:
    if problem.package:
        raise JudgeError(
            f"{shown(problem.package.root)}: nothing is written inside an ICPC package. "
            "Copy its cases out with `judge import` first."
        )


def answer_paths(problem: Problem) -> Callable[[Case], Path]:
    """Where each case's answer belongs, in the layout that the folder already uses."""
    _require_writable(problem)
    pairing = pair_folder(problem.folder)
    folder = problem.folder
    return lambda case: folder / pairing.answer_path(os.path.relpath(case.input, folder))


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
    _require_writable(problem)
    pairing = pair_folder(problem.folder)
    existing = {case[0]: case[1:] for case in pairing.cases}
    example = pairing.cases[0][1] if pairing.cases else ""

    def files_for(name: str) -> dict[Path, BinaryIO]:
        input_path, answer_path = existing.get(name) or (pairing.input_path(name, example), None)
        if pairing.name_of(input_path) != name:
            raise JudgeError(f"{shown(problem.folder)} numbers its cases. Give --name a number.")
        files = {problem.folder / input_path: stdin}
        if answer:
            files[problem.folder / (answer_path or pairing.answer_path(input_path))] = answer
        return files

    if name is not None:
        check_name(name, "case", groups=True)
        write_together(files := files_for(name), force=force)
        return list(files)
    if pairing.name_of(pairing.input_path(f"{prefix}1")) is None:
        prefix = ""
    for number in count(1):
        if f"{prefix}{number}" not in existing:
            with suppress(AlreadyThere):
                write_together(files := files_for(f"{prefix}{number}"))
                break
    return list(files)
