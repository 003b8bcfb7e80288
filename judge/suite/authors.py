"""Whose a solution is, going by the folders that it lies in."""

import re
from collections.abc import Container
from pathlib import Path

from judge.problem.landmarks import SOLUTIONS
from judge.problem.model import Problem
from judge.problem.submission import BY_FOLDER


def author_of(solution: Path, problem: Problem, verified: Container[Path]) -> str:
    """Empty if no folder names one. `verified` holds the paths that `verify` was given."""
    if solution in problem.submissions:
        return ""
    for class_folder in _class_folders(solution, problem.project, verified):
        author = _author_within(class_folder, solution, problem.name)
        if author:
            return author
    return ""


def _class_folders(solution: Path, project: Path, verified: Container[Path]) -> list[Path]:
    """The folders whose subfolders may be the authors', the likeliest first."""
    is_in_project = solution.parts[: len(project.parts)] == project.parts
    depth = len(project.parts) if is_in_project else 0
    if SOLUTIONS in solution.parts[depth:-1]:
        return [Path(*solution.parts[: solution.parts.index(SOLUTIONS, depth) + 1])]
    above = list(reversed(solution.parents))
    given, inside = [folder for folder in above if folder in verified], above[depth:]
    if not (is_in_project and verified):
        return given
    # `judge verify students/ada` and `judge verify .` both mean the class in `students/`.
    return [folder for folder in given if folder in inside] + inside[:1] + given


def _author_within(class_folder: Path, solution: Path, problem: str) -> str:
    """The first folder on the way to the solution that is not named for the problem."""
    *folders, name = solution.parts[len(class_folder.parts) :]
    is_named_for_problem = re.match(rf"{re.escape(problem)}($|[_.-])", name, re.IGNORECASE)
    if not is_named_for_problem and solution.is_dir():
        folders.append(name)
    for folder in folders:
        if folder in BY_FOLDER:
            return ""
        if folder.lower() != problem.lower() and folder != "src":
            return folder
    return ""
