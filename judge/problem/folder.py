"""Reading a folder of case files as a problem."""

import os
from collections.abc import Iterable
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.problem.case_filenames import INPUT_FOLDERS, LAYOUT_FOLDERS
from judge.problem.model import Case, Problem
from judge.problem.pairing import MAX_CASES, Pairing, is_ignored, pair_files
from judge.problem.transaction import recover

_MAX_FILES = 4 * MAX_CASES


def list_files(folder: Path, *, shallow: bool = False) -> tuple[list[str], list[str]]:
    """Relative paths of the files, and the real places of those that are links.

    `shallow` is for a solution's own folder: it enters only those of a layout, such as `in/`.
    """
    recover(folder)
    # A compiler's `out/` is no folder of answers, unless there is one of inputs too.
    has_inputs = shallow and any(name.lower() in INPUT_FOLDERS for name in os.listdir(folder))
    layout_folders = LAYOUT_FOLDERS if has_inputs else ()
    files, linked = [], []
    pending: list[tuple[str, tuple[str, ...]]] = [("", (os.path.realpath(folder),))]
    while pending:
        prefix, above = pending.pop()
        with os.scandir(folder / prefix) as listing:
            for entry in listing:
                if is_ignored(entry.name):
                    continue
                if entry.is_symlink():
                    linked.append(os.path.realpath(entry.path))
                if not entry.is_dir():
                    files.append(prefix + entry.name)
                elif not shallow or prefix or entry.name.lower() in layout_folders:
                    real = os.path.realpath(entry.path)
                    if real not in above:
                        recover(real)
                        pending.append((f"{prefix}{entry.name}/", (*above, real)))
                if len(files) > _MAX_FILES:
                    raise JudgeError(
                        f"{shown(folder)}: more than {_MAX_FILES:,} files. "
                        "Name the folder that holds just the cases."
                    )
    return files, linked


def pair_folder(folder: Path, *, shallow: bool = False) -> Pairing:
    files, _ = list_files(folder, shallow=shallow)
    return pair_files(files, shown(folder), beside_solution=shallow)


def stray_fault(folder: Path, stray: str) -> str:
    return (
        f"{shown(folder / stray)}: this file has no partner. "
        "Name each pair like the others (NAME.in and NAME.out), or move the file elsewhere."
    )


def missing_answer(problem: Problem, case: Case) -> str:
    return (
        f"{shown(case.input)}: this input has no answer. "
        f"Add one, or run `{problem.command('add', '--missing')}`."
    )


def missing_answers(problem: Problem, cases: Iterable[Case]) -> list[str]:
    if not problem.needs_answers:
        return []
    return [missing_answer(problem, case) for case in cases if case.answer is None]


def require_sound(problem: Problem, cases: tuple[Case, ...], *, needs_all_answers: bool) -> None:
    """Raise unless these cases can be judged: nothing may pass without a comparison."""
    faults = list(problem.faults)
    if needs_all_answers:
        faults += missing_answers(problem, cases)
    if faults:
        check = problem.command("check")
        more = f" (And {len(faults) - 1} more: see `{check}`.)" if faults[1:] else ""
        raise JudgeError(faults[0] + more)
    if not cases and problem.is_interactive and problem.needs_answers:
        raise JudgeError(
            f"{shown(problem.folder)}: an interactive problem needs an interactor and its cases. "
            f"Start one with `judge new {problem.name} --interactor`, "
            "or play the judge yourself with --input -."
        )
    if not cases:
        raise JudgeError(
            f"{shown(problem.folder)}: no cases here. "
            f"Drop in NAME.in and NAME.out, or run `{problem.command('add')}`."
        )


def hidden_fault(path: Path | str) -> str:
    return f"{shown(path)}: this secret case has a fault. --reveal shows it."
