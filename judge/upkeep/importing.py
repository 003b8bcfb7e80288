"""Copying the cases of a folder or zip into a problem: all of them, or none."""

import filecmp
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from os.path import commonpath
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, shown
from judge.grading.options import Options
from judge.problem.arguments import problem_named
from judge.problem.decoding import MAX_CASE_BYTES, too_large
from judge.problem.folder import hidden_fault, stray_fault
from judge.problem.landmarks import TEST_FOLDERS, cases_root, is_secret_file, problem_names
from judge.problem.loading import load_problem
from judge.problem.lookup import Finder
from judge.problem.model import Problem
from judge.problem.names import argument_for
from judge.problem.pairing import pair_files
from judge.problem.reading import as_answer, as_input, read_input
from judge.problem.settings import SETTINGS_FILE
from judge.problem.storing import case_paths
from judge.problem.subtasks import fits_subtasks, unplaced
from judge.problem.transaction import Transaction, transaction
from judge.upkeep.archives import MAX_IMPORT_BYTES, Listing, copy_out, opened
from judge.upkeep.scaffold import problem_folder

_GROUPS = ("sample", "samples", "secret")

Originals = dict[str, tuple[str, str | None]]  # For each new case, its input and its answer.


@dataclass(frozen=True)
class Imported:
    problem: Problem
    written: int
    unchanged: int
    without_answer: int
    notes: tuple[str, ...] = ()


def destination(name: str) -> Problem:
    """The problem that `add` would take the name for, or else a new one in `cases/`."""
    root = cases_root()
    is_path = Path(name).is_file() or "/" in name or name in (".", *TEST_FOLDERS)
    if is_path and Path(name).exists() and not (root and name in problem_names(root)):
        return problem_named(name, Finder())
    folder = problem_folder(name)
    return replace(load_problem(folder, folder.parent.parent), argument=argument_for(folder))


def import_cases(problem: Problem, source: Path, options: Options, *, force: bool) -> Imported:
    with opened(source) as listing:
        cases = _cases_in(listing, source)
        return import_listed(problem, listing, cases, source, options, force=force)


def import_listed(
    problem: Problem,
    listing: Listing,
    cases: Originals,
    source: Path,
    options: Options,
    *,
    force: bool,
    also: Callable[[Transaction, Path], None] | None = None,
) -> Imported:
    """`also` adds changes of its own to the problem's folder."""
    folder, paths_for = problem.folder, case_paths(problem)
    written = bare = 0
    # A new problem appears with its cases, so its folder is made within the change.
    with transaction(folder if folder.exists() else folder.parent, force=True) as changes:
        if also:
            also(changes, folder)
        for name, originals in cases.items():
            case_name = _name_in(problem, name)
            paths = paths_for(case_name)
            for path, original, read in zip(paths, originals, (as_input, as_answer), strict=True):
                # An input without an answer must not inherit that of the input it replaces.
                draft = changes.draft(path)
                if original:
                    copy_out(listing, original, source, draft)
                    is_hidden = options.conceals_secrets and is_secret_file(source / original)
                    _check(draft, source / original, read, problem, is_hidden=is_hidden)
            if all(_is_stored(changes.draft(path), path) for path in paths):
                changes.leave(paths[0])
                changes.leave(paths[1])
                continue
            if not force:
                _require_free(paths)
            if problem.settings.subtasks and not also:
                with read_input(str(changes.draft(paths[0])), problem) as stdin:
                    if not fits_subtasks(problem, case_name, stdin):
                        raise unplaced(problem, case_name)
            written += 1
            bare += originals[1] is None
    return Imported(problem, written, len(cases) - written, bare)


def holds_other_things(target: Problem, kind: str) -> JudgeError:
    return JudgeError(
        f"{shown(target.folder)} holds other things, which the {kind}'s settings would not fit. "
        "Import under a new name, which makes a folder in cases/."
    )


def write_settings(
    text: str, programs: Mapping[str, str], changes: Transaction, folder: Path, *, force: bool
) -> None:
    """`programs` are files to copy, by their names in the problem's folder."""
    changes.write(folder / SETTINGS_FILE, [text.encode()])
    for inner, original in programs.items():
        shutil.copy(original, changes.draft(folder / inner))
    for path in (folder / inner for inner in (SETTINGS_FILE, *programs)):
        if path.exists() and not (force or filecmp.cmp(path, changes.draft(path), shallow=False)):
            raise JudgeError(
                f"{shown(path)} exists, and differs from what the imported cases need. "
                "Import into another problem, or pass --force to replace it."
            )


def _name_in(problem: Problem, name: str) -> str:
    if "/" in name and problem.is_beside_solution:
        raise JudgeError(
            f"{shown(problem.folder)}: cases beside a solution have no groups, and {name} is in "
            "one. Import under a new name, which makes a folder in cases/."
        )
    return name if name.startswith(problem.case_prefix) else problem.case_prefix + name


def _cases_in(listing: Listing, source: Path) -> Originals:
    pairing = pair_files(listing, shown(source))
    if pairing.strays:
        raise JudgeError(stray_fault(source, pairing.strays[0]))
    if not pairing.cases:
        raise JudgeError(f"{shown(source)}: no cases here. docs/cases.md lists the layouts.")
    sizes = {path: listing[path][0] for case in pairing.cases for path in case[1:] if path}
    if sum(sizes.values()) > MAX_IMPORT_BYTES:
        raise JudgeError(f"{shown(source)}: the cases come to more than 4 GiB. Import fewer.")
    largest = max(sizes, key=sizes.__getitem__)
    if sizes[largest] > MAX_CASE_BYTES:
        raise too_large(shown(source / largest))
    # The folders that wrap every case are packaging, but a group's name means something.
    wrapping = Path(commonpath([Path(name).parent for name, _, _ in pairing.cases])).parts
    groups = [place for place, part in enumerate(wrapping) if part.lower() in _GROUPS]
    depth = groups[0] if groups else len(wrapping)
    return {name.split("/", depth)[-1]: (given, answer) for name, given, answer in pairing.cases}


def _check(
    draft: Path,
    original: Path,
    read: Callable[[BinaryIO, str, Problem], BinaryIO],
    problem: Problem,
    *,
    is_hidden: bool,
) -> None:
    try:
        with draft.open("rb") as copied:
            read(copied, str(original), problem).close()
    except JudgeError:
        if is_hidden:
            raise JudgeError(hidden_fault(original)) from None
        raise


def _is_stored(draft: Path, path: Path) -> bool:
    return not draft.exists() or (path.is_file() and filecmp.cmp(draft, path, shallow=False))


def _require_free(paths: tuple[Path, Path]) -> None:
    for path in paths:
        if path.exists():
            raise JudgeError(
                f"{shown(path)} exists, and the imported case differs. "
                "Import into another problem, or pass --force to replace it."
            )
