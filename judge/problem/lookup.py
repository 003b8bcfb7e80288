"""Finding a solution's problem, or a problem by its name."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from judge.errors import JudgeError, did_you_mean, shown
from judge.problem.folder import pair_folder, read_folder
from judge.problem.layouts import LAYOUT_FOLDERS, is_ignored, natural_order
from judge.problem.model import Problem
from judge.problem.project import PROJECT_FILE, Project, read_project
from judge.problem.settings import SETTINGS_FILE

CASES = "cases"


class NoProblem(JudgeError):
    """Nothing fits, as opposed to a fault in what was found."""


def absolute(path: Path | str) -> Path:
    """Links are kept: a solution's place in the project decides its problem."""
    return Path(os.path.abspath(path))


def is_package(folder: Path) -> bool:
    return (folder / "problem.yaml").is_file() and (folder / "data").is_dir()


def _nearest(start: Path, fits: Callable[[Path], bool]) -> Path | None:
    return next(filter(fits, (start, *start.parents)), None)


def enclosing_package(path: Path) -> Path | None:
    return _nearest(path, is_package)


def cases_root(*starts: Path) -> Path | None:
    """The nearest `cases/` in or above each start in turn, and then the working directory."""
    for start in (*starts, Path.cwd()):
        if found := _nearest(start, lambda folder: (folder / CASES).is_dir()):
            return found / CASES
    return None


def is_marked_project(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in (CASES, PROJECT_FILE, ".git", "problem.yaml"))


def outermost_folder(start: Path) -> Path:
    """The widest folder around `start` that is neither the home folder nor above it."""
    home = Path.home()
    inner = [folder for folder in (start, *start.parents) if not home.is_relative_to(folder)]
    return inner[-1] if inner else start


def project_root(start: Path) -> Path:
    found = _nearest(start, is_marked_project)
    # A home folder under version control is not one project.
    return start if found is None or found in (Path.home(), Path("/")) else found


def problem_names(root: Path) -> list[str]:
    """The problem folders in `cases/`."""
    names = [entry.name for entry in os.scandir(root) if entry.is_dir()]
    problems = (name for name in names if not is_ignored(name) and name not in LAYOUT_FOLDERS)
    return sorted(problems, key=natural_order)


def loose_files(root: Path) -> list[str]:
    """A fault for each case file that lies beside problem folders, and not in one."""
    if not (names := problem_names(root)):
        return []
    loose = pair_folder(root, shallow=True)
    return [
        f"{shown(root / path)}: this case file belongs to no problem. "
        f"Move it into a problem's folder, such as {shown(root / names[0])}."
        for path in (*(case[1] for case in loose.cases), *loose.strays)
    ]


class Finder:
    """Reads each folder once, however many solutions share it."""

    def __init__(self) -> None:
        self.project: Callable[[Path], Project] = cache(read_project)
        self._names = cache(problem_names)
        self._loose = cache(loose_files)
        self._read = cache(self._read_folder)

    def for_solution(self, solution: Path, cases: Path | None = None) -> Problem:
        solution = absolute(solution)
        if cases is not None:
            return self._given(absolute(cases), solution.parent)
        if package := enclosing_package(solution):
            return self._read(package, package, False)
        root = cases_root(solution.parent)
        names = self._names(root) if root else []
        if root and (loose := self._loose(root)):
            raise JudgeError(loose[0])
        if root and (name := _name_for(solution, root.parent, names)):
            return self._read(root / name, root.parent, False)
        # Its own folder comes last, and only as atcoder-tools fills it: with no subfolders.
        places = [(solution.parent / "test", False), (solution.parent / "tests", False)]
        places += [(root, False)] if root and not names else []
        for folder, shallow in [*places, (solution.parent, True)]:
            if folder.is_dir() and pair_folder(folder, shallow=shallow).cases:
                project = root.parent if root and folder == root else project_root(solution.parent)
                return self._read(folder, project, shallow)
        if solution.is_dir():
            raise NoProblem(
                f"{shown(solution)} is a folder. To judge all in it, use `judge verify`."
            )
        raise NoProblem(
            f"{shown(solution)}: no cases found for this solution."
            f"{did_you_mean(solution.stem, names)}{_listing(root, names)} "
            f"Put cases in {shown((root or Path(CASES)) / solution.stem)}/, or pass --cases."
        )

    def named(self, name: str) -> Problem:
        """A problem in `cases/`, or else the folder or package at that path."""
        root = cases_root()
        names = self._names(root) if root else []
        if root and name in names:
            return self._read(root / name, root.parent, False)
        if Path(name).is_dir():
            return self._given(absolute(name), absolute(name))
        if root and not names and name == root.parent.name:
            return self._read(root, root.parent, False)
        advice = did_you_mean(name, names) or f"{_listing(root, names)} Make it with `judge new`."
        raise NoProblem(f"there is no problem '{name}'.{advice}")

    def every_name(self) -> list[str]:
        """What `named` takes for each problem here."""
        if package := enclosing_package(Path.cwd()):
            return [str(package)]
        if root := cases_root():
            return self._names(root) or [str(root)]
        raise NoProblem("there is no cases/ folder here or above. Start with `judge new PROBLEM`.")

    def _given(self, path: Path, near: Path) -> Problem:
        if path.is_dir():
            return self._read(path, path if is_package(path) else project_root(near), False)
        if not path.exists():
            raise JudgeError(f"{shown(path)}: no such folder or file. Check the path to the cases.")
        home = _nearest(
            path.parent,
            lambda folder: (
                is_package(folder)
                or (folder / SETTINGS_FILE).is_file()
                or folder.parent.name == CASES
            ),
        )
        beside = path.parent.parent if path.parent.name.lower() in LAYOUT_FOLDERS else path.parent
        problem = self._read(home or beside, project_root(near), home is None)
        chosen = tuple(case for case in problem.cases if case.input == str(path))
        if not chosen:
            raise JudgeError(
                f"{shown(path)}: this is not named like an input. "
                "Name it NAME.in beside NAME.out, or use --input to run without an answer."
            )
        return replace(problem, cases=chosen, faults=())

    @staticmethod
    def _read_folder(folder: Path, project: Path, shallow: bool) -> Problem:
        if is_package(folder):
            from judge.problem.package import read_package

            return read_package(folder)
        return read_folder(folder, project, shallow=shallow)


def _name_for(solution: Path, project: Path, names: list[str]) -> str | None:
    enclosing = [folder.name for folder in solution.parents if project in folder.parents]
    prefixes = [
        name
        for name in sorted(names, key=len, reverse=True)
        if solution.stem.startswith((f"{name}_", f"{name}-", f"{name}."))
    ]
    return next((name for name in (*enclosing, solution.stem, *prefixes) if name in names), None)


def _listing(root: Path | None, names: list[str]) -> str:
    if not names:
        return ""
    more = f" and {len(names) - 20} more" if names[20:] else ""
    return f" The problems in {shown(root)}/ are: {', '.join(names[:20])}{more}."
