"""Making a new problem: its folder, its settings and a starter solution."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.language.source import language_named
from judge.language.starters import starter_for
from judge.language.table import Language
from judge.problem.folder import pair_folder
from judge.problem.layouts import INPUT_FOLDERS
from judge.problem.model import Settings
from judge.problem.places import CASES, cases_root, problem_names
from judge.problem.project import read_project
from judge.problem.settings import SETTINGS_FILE
from judge.problem.storing import check_name
from judge.problem.transaction import transaction

_SETTINGS = """\
# Every key is optional. Paths are relative to this file.
time_limit = {time_limit}  # seconds of CPU time
memory_limit = {memory_limit}  # MiB
compare = "tokens"  # or "lines" (trailing blanks ignored), or "exact"
# tolerance = 1e-6  # absolute or relative
# reference = "../../solutions/trusted.py"  # computes answers for `add` and `stress`
# checker = "check.py"  # where several answers are right
# generator = "generate.py"  # prints an input for the seed in its argument
# validator = "validate.py"  # exits with 0 if the input is valid
"""
_GRID = """
[grid]  # the input is "H W" and then H rows of W cells
height = [1, 2000]
width = [1, 2000]
cells = ".#SG"
once = "SG"  # cells that occur exactly once
wall = "#"
"""


@dataclass(frozen=True)
class Scaffold:
    name: str
    solution: Path
    created: tuple[Path, ...]


def problem_folder(name: str) -> Path:
    """Where the problem of this name is, or would be."""
    check_name(name, "problem")
    if name in INPUT_FOLDERS:
        raise JudgeError(f"'{name}' is how case folders are named. Choose another name.")
    root = cases_root() or Path.cwd() / CASES
    if root.is_dir() and not problem_names(root) and pair_folder(root).cases:
        raise JudgeError(
            f"{shown(root)} holds cases of its own. Move them into a folder inside it first."
        )
    return root / name


def starter_language(name: str) -> Language:
    root = cases_root()
    language = language_named(name, read_project(root.parent if root else Path.cwd()).languages)
    if not language.extensions:
        raise JudgeError(f"{name} has no source files to start from. Choose another --language.")
    return language


def scaffold(
    name: str,
    language: Language,
    *,
    grid: bool = False,
    settings: Settings = Settings(),  # noqa: B008 (it is frozen)
    preamble: str = "",
    samples: Mapping[Path, str] | None = None,
) -> Scaffold:
    """Write those of the files that do not exist yet."""
    folder = problem_folder(name)
    solution = folder.parent.parent / "solutions" / (name + language.extensions[0])
    starter = starter_for(language, grid=grid)
    if language.shebang and not starter.startswith("#!"):
        starter = f"#!/usr/bin/env {language.tool}\n{starter}"
    text = _SETTINGS.format(time_limit=settings.time_limit, memory_limit=settings.memory_limit)
    files = {folder / SETTINGS_FILE: preamble + text + (_GRID if grid else ""), solution: starter}
    files |= samples or {}
    with transaction(folder.parent.parent) as changes:
        created = tuple(path for path in files if not os.path.lexists(path))
        for path in created:
            changes.write(path, [files[path].encode(errors="replace")])
    return Scaffold(name, solution, created)
