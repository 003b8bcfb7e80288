"""Choosing the loader for a folder. Nothing above this asks which it was."""

from pathlib import Path

from judge.problem.landmarks import is_icpc_package, is_package, repository_around
from judge.problem.loaders.folder import load_folder
from judge.problem.model import Problem
from judge.problem.project import Project, read_project
lazy from judge.problem.loaders.icpc import load_icpc
lazy from judge.problem.loaders.polygon import load_polygon


def load_problem(folder: Path, project: Path, *, shallow: bool = False) -> Problem:
    """`shallow` is for a solution's own folder, whose subfolders are not groups of cases."""
    if is_icpc_package(folder):
        return load_icpc(folder)
    description = (folder.parent if folder.name == "tests" else folder) / "problem.xml"
    if description.is_file():
        return load_polygon(description, folder, project, shallow=shallow)
    return load_folder(folder, project, shallow=shallow)


def load_project(root: Path) -> Project:
    """A package is a project of its own, on top of the contest around it."""
    repository = repository_around(root) if is_package(root) else None
    project = None
    for folder in reversed(root.parents):
        if repository and folder.is_relative_to(repository):
            project = read_project(folder, project)
    return read_project(root, project)
