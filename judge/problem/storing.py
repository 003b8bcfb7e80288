"""Storing new cases, named like those that a folder has."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, shown
from judge.problem.folder import pair_folder
from judge.problem.model import Problem
from judge.problem.pairing import Pairing, is_ignored, is_sample
from judge.problem.transaction import AlreadyThere, transaction
from judge.process.streams import chunks
lazy from judge.problem.subtasks import fits_subtasks, unplaced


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


def as_file_name(text: str) -> str:
    """A name from within a file or a request. Where the locale cannot spell it, UTF-8 does."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode(errors="replace"))
    return text


def _pairing(problem: Problem) -> Pairing:
    if problem.why_read_only:
        raise JudgeError(problem.why_read_only)
    if not problem.folder.exists():
        return Pairing([], [])
    return pair_folder(problem.folder, shallow=problem.is_beside_solution)


def case_paths(problem: Problem) -> Callable[[str], tuple[Path, Path]]:
    """Where a case's input and answer belong, in the layout that the folder already uses."""
    pairing = _pairing(problem)

    def paths(name: str) -> tuple[Path, Path]:
        input_path, answer_path = pairing.paths_for(name)
        return problem.folder / input_path, problem.folder / answer_path

    return paths


def secret_group(problem: Problem) -> str:
    """The `secret/` group for a new case, if every case but the samples is in one. Or empty."""
    graded = [case.name for case in problem.cases if not is_sample(case.name)]
    groups = [re.match(r"(?i)(.*?/)??secret/", name) for name in graded]
    if not graded or not all(groups):
        return ""
    return min((group[0] for group in groups if group), key=len)


def _free_names(problem: Problem, prefix: str) -> Iterator[str]:
    start = secret_group(problem) or problem.case_prefix
    prefix = start + prefix
    pairing = _pairing(problem)
    if not pairing.styled_paths(f"{prefix}1") and pairing.styled_paths(f"{start}1"):
        prefix = start  # This folder numbers its cases.
    taken = {case[0] for case in pairing.cases}
    return (f"{prefix}{number}" for number in count(1) if f"{prefix}{number}" not in taken)


def _require_subtask(problem: Problem, name: str, stdin: BinaryIO) -> None:
    if problem.settings.subtasks and not fits_subtasks(problem, name, stdin):
        raise unplaced(problem, name)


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
        _require_subtask(problem, name, stdin)
        files = dict(zip(paths_for(name), [stdin, answer] if answer else [stdin], strict=False))
        with transaction(problem.folder, force=force) as changes:
            for path, content in files.items():
                changes.write(path, chunks(content))
        return list(files)

    if name is not None:
        check_name(name, "case", groups=True)
        if "/" in name and problem.is_beside_solution:
            raise JudgeError(
                f"{shown(problem.folder)}: cases beside a solution have no groups. "
                "Choose a name without a slash."
            )
        is_known = any(case.name == name for case in problem.cases)
        if not (is_known or name.startswith(problem.case_prefix)):
            name = problem.case_prefix + name
        return store(name, force=force)
    free = _free_names(problem, prefix)
    while True:
        with suppress(AlreadyThere):  # Another judge has just taken the name.
            return store(next(free), force=False)
