"""The landmarks of a project: its root, its `cases/`, and its packages."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.errors import shown
from judge.problem.case_filenames import INPUT_FOLDERS, LAYOUT_FOLDERS
from judge.problem.folder import pair_folder
from judge.problem.pairing import is_ignored, natural_order
from judge.problem.project import PROJECT_FILE
from judge.problem.secrecy import secret_group_of
from judge.problem.transaction import recover

CASES, SOLUTIONS = "cases", "solutions"
TEST_FOLDERS = ("test", "tests")
# Files that mark a Python environment, and a cache such as Cargo's target/.
ENVIRONMENT_MARK, CACHE_MARK = "pyvenv.cfg", "CACHEDIR.TAG"
TOOLS_MARKS = (ENVIRONMENT_MARK, CACHE_MARK)


def absolute(path: Path | str) -> Path:
    """Links are kept: a solution's place in the project decides its problem."""
    return Path(os.path.abspath(path))


def is_package(folder: Path) -> bool:
    """Whether it holds a whole problem, with its cases and solutions, in a contest's format."""
    return is_icpc_package(folder) or is_polygon_package(folder)


def is_icpc_package(folder: Path) -> bool:
    parts = ("data", "generators", "submissions")
    is_described = os.path.isfile(folder / "problem.yaml")  # False if the folder cannot be read.
    return is_described and any((folder / part).is_dir() for part in parts)


def is_polygon_package(folder: Path) -> bool:
    """A `problem.xml` that does not say where the tests are only lends its limits to them."""
    description = folder / "problem.xml"
    return os.path.isfile(description) and b"<input-path-pattern" in description.read_bytes()


def repository_around(package: Path) -> Path | None:
    """The outermost folder that marks the package as one of a contest's."""
    found, top = None, outermost_folder(package)
    for folder in package.parents:
        if not folder.is_relative_to(top) or ((found or package) / ".git").exists():
            break
        if any((folder / mark).exists() for mark in (".git", PROJECT_FILE, "contest.yaml")):
            found = folder
    return found


def nearest(start: Path, fits: Callable[[Path], bool]) -> Path | None:
    return next(filter(fits, (start, *start.parents)), None)


def enclosing_package(path: Path) -> Path | None:
    return nearest(path, is_package)


def packages_in(folder: Path) -> Iterator[Path]:
    for inner, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_ignored(name))
        if files and is_package(Path(inner)):
            folders.clear()
            yield Path(inner)


def cases_root(*starts: Path) -> Path | None:
    """The nearest `cases/` in or above each start in turn, and then the working directory."""
    for start in (*starts, Path.cwd()):
        found = nearest(start, lambda folder: (folder / CASES).is_dir())
        if found:
            recover(found)
            recover(found / CASES)
            return found / CASES
    return None


def is_marked_project(folder: Path) -> bool:
    marks = (CASES, PROJECT_FILE, ".git", "problem.yaml")
    return any((folder / mark).exists() for mark in marks) or is_polygon_package(folder)


def outermost_folder(start: Path) -> Path:
    """The widest folder around `start` that is neither the home folder nor above it."""
    home = Path.home()
    inner = [folder for folder in (start, *start.parents) if not home.is_relative_to(folder)]
    return inner[-1] if inner else start


def project_root(start: Path) -> Path:
    found = nearest(start, is_marked_project)
    # A home folder under version control is not one project.
    return start if found is None or found in (Path.home(), Path("/")) else found


def solutions_folder(project: Path) -> Path:
    return project / ("submissions" if is_package(project) else SOLUTIONS)


def defining_paths(solution: Path) -> list[Path]:
    """Where the solution's problem is described, for when it cannot be loaded."""
    package = enclosing_package(solution)
    if package:
        return [package]
    root = project_root(solution.parent)
    return [root / CASES, root / PROJECT_FILE, solution.parent]


def problem_names(root: Path) -> list[str]:
    """The problem folders in `cases/`."""
    names = {entry.name for entry in os.scandir(root) if entry.is_dir()}
    if not names.isdisjoint(INPUT_FOLDERS):
        names.difference_update(LAYOUT_FOLDERS)
    return sorted((name for name in names if not is_ignored(name)), key=natural_order)


def loose_files(root: Path) -> list[str]:
    """A fault for each case file that lies beside problem folders, and not in one."""
    names = problem_names(root)
    if not names:
        return []
    loose = pair_folder(root, shallow=True)
    return [
        f"{shown(root / path)}: this case file belongs to no problem. "
        f"Move it into a problem's folder, such as {shown(root / names[0])}."
        for path in (*(case[1] for case in loose.cases), *loose.strays)
    ]


def is_secret_file(path: Path | str) -> bool:
    """Whether it lies in a `secret/` group, however the path to it is spelt."""
    for place in (absolute(path), Path(path).resolve()):
        project = nearest(place.parent, is_marked_project)
        if secret_group_of(str(place), project):
            return True
    return False
