"""Finding a solution's problem, by the numbered steps of docs/cases.md."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError, did_you_mean, pasteable, shown
from judge.problem.case_filenames import LAYOUT_FOLDERS
from judge.problem.landmarks import (
    CASES,
    TEST_FOLDERS,
    absolute,
    cases_root,
    is_package,
    loose_files,
    nearest,
    problem_names,
    project_root,
)
from judge.problem.loading import load_problem, load_project
from judge.problem.model import Problem
from judge.problem.names import argument_for, lifted_out_of_src, listing_of, name_for, name_in_stem
from judge.problem.pairing import is_ignored
from judge.problem.project import Project
from judge.problem.settings import SETTINGS_FILE
from judge.problem.sharing import share_of

SUITE_ENDINGS = (".yml", ".yaml")  # Of cargo-compete's test suites.


class NoProblem(JudgeError):
    """Nothing fits, as opposed to a fault in what was found."""


class _PlaceInCases(NamedTuple):
    root: Path | None  # The `cases/` in which a solution's problem is sought.
    names: list[str]  # The problems there,
    name: str | None  # and the one that the solution is named for.


class Finder:
    """Reads each folder once, however many solutions share it."""

    def __init__(self, *, verifying: bool = False) -> None:
        """When verifying, the project's `cases/` beats any cases that come with a solution."""
        self.verifying = verifying
        self.project: Callable[[Path], Project] = cache(load_project)
        self.problem_names = cache(problem_names)
        self.read = cache(_read)
        self.sources_in = cache(self._list_sources)
        self.package_around = cache(self._package_at_or_above)
        self.solutions_by_folder: dict[Path, list[Path]] = {}  # Kept for `discovery`.
        self._loose_files = cache(loose_files)
        self._cases_root = cache(cases_root)
        self._problem_of = cache(self._look_up)
        self._place_in_cases = cache(self._find_place_in_cases)

    def for_solution(self, solution: Path, cases: Path | None = None) -> Problem:
        return self._problem_of(solution, cases)

    def _look_up(self, path: Path, cases: Path | None) -> Problem:
        path = absolute(path)
        if cases is not None:
            return self.at_path(absolute(cases), path.parent)  # Step 1.
        solution = lifted_out_of_src(path)
        problem = (
            self._in_package(solution)  # Step 2.
            or self._out_of_turn(solution)
            or self._in_named_folder(solution)  # Step 3.
            or self._with_left_out(self._in_test_folder(solution), solution)  # Step 4.
            or self._with_left_out(self._in_flat_cases(solution), solution)  # Step 5.
            or self._in_own_folder(solution)  # Step 6.
        )
        if problem is None:
            raise NoProblem(self._why_none(solution, path))
        return problem

    def at_path(self, path: Path, near: Path) -> Problem:
        """A folder of cases, or one input file. It belongs to the project around `near`."""
        if path.is_dir():
            return self.read(path, path if is_package(path) else project_root(near))
        if not path.exists():
            raise JudgeError(f"{shown(path)}: no such folder or file. Check the path to the cases.")
        if path.suffix in SUITE_ENDINGS and path.parent.name == "testcases":
            raise JudgeError(_import_advice(path, path.stem))
        home = nearest(path.parent, is_problem_folder)
        beside = path.parent.parent if path.parent.name.lower() in LAYOUT_FOLDERS else path.parent
        problem = self.read(home or beside, project_root(near), shallow=home is None)
        chosen = tuple(case for case in problem.cases if case.input == str(path))
        if not chosen:
            raise JudgeError(
                f"{shown(path)}: this is not named like an input. "
                "Name it NAME.in beside NAME.out, or use --input to run without an answer."
            )
        return replace(problem, cases=chosen, faults=())

    def _in_package(self, solution: Path) -> Problem | None:
        package = self.package_around(solution if solution.is_dir() else solution.parent)
        return self.read(package, package) if package else None

    def _out_of_turn(self, solution: Path) -> Problem | None:
        """The exceptions to the order of steps 3 to 5."""
        place = self._place_in_cases(solution)
        if self.verifying and place.name:
            return None  # Nobody grades themselves.
        # A program that is a folder may hold its own test/.
        if solution.is_dir() and (inner := self._in_test_folder(solution / solution.name)):
            return inner
        if self.verifying:
            return self._in_flat_cases(solution)
        is_named_by_folder_alone = place.name and name_in_stem(solution, place.names) != place.name
        return self._in_test_folder(solution) if is_named_by_folder_alone else None

    def _in_named_folder(self, solution: Path) -> Problem | None:
        root, _, name = self._place_in_cases(solution)
        return self.read(root / name, root.parent) if root and name else None

    def _in_test_folder(self, solution: Path) -> Problem | None:
        found = []
        for name in TEST_FOLDERS:
            folder = solution.parent / name
            if (folder / solution.stem / SETTINGS_FILE).is_file():
                folder /= solution.stem
            if folder.is_dir():
                problem = self.read(folder, project_root(solution.parent))
                if share := self._share_of(problem, solution):
                    found.append(share)
        if len(found) > 1:
            raise JudgeError(
                f"{shown(found[0].folder)} and {shown(found[1].folder)} both hold cases. "
                "Move them into one, or choose with --cases."
            )
        return found[0] if found else None

    def _in_flat_cases(self, solution: Path) -> Problem | None:
        root, names, _ = self._place_in_cases(solution)
        if root is None or names:
            return None
        return self._share_of(self.read(root, root.parent), solution)

    def _in_own_folder(self, solution: Path) -> Problem | None:
        return self._share_of(self.all_beside(solution), solution)

    def _why_none(self, solution: Path, as_named: Path) -> str:
        root, names, _ = self._place_in_cases(solution)
        if solution.is_dir():
            return f"{shown(solution)} is a folder. To judge all in it, use `judge verify`."
        if (suite := solution.parent / "testcases" / f"{solution.stem}.yml").is_file():
            is_at_hand = solution.parent == Path.cwd() and root in (None, Path.cwd() / CASES)
            return _import_advice(suite, solution.stem if is_at_hand else shown(as_named))
        return (
            f"{shown(solution)}: no cases found for this solution."
            f"{did_you_mean(solution.stem, names)}{listing_of(root, names)} "
            f"Put cases in {shown((root or Path(CASES)) / solution.stem)}/, or pass --cases."
        )

    def _find_place_in_cases(self, solution: Path) -> _PlaceInCases:
        root = self._root_for(solution)
        if root is None:
            return _PlaceInCases(None, [], None)
        if faults := self._loose_files(root):
            raise JudgeError(faults[0])
        names = self.problem_names(root)
        return _PlaceInCases(root, names, name_for(solution, root.parent, names))

    def _root_for(self, solution: Path) -> Path | None:
        """The nearest `cases/`. Under `verify`, that of the working directory comes first."""
        outer = self._cases_root() if self.verifying else None
        if outer and solution.is_relative_to(outer.parent):
            names = self.problem_names(outer)
            if not names or name_for(solution, outer.parent, names):
                return outer
        return self._cases_root(solution.parent)

    def _share_of(self, problem: Problem, solution: Path) -> Problem | None:
        """The solution's part of a folder that its siblings use too. None if that is empty."""
        stems = [path.stem for path in self.sources_in(solution.parent)] if problem.cases else []
        share = share_of(problem, solution, stems)
        if share is not problem or problem.is_beside_solution:
            share = replace(share, argument=argument_for(solution))
        return share if share.cases else None

    def _with_left_out(self, problem: Problem | None, solution: Path) -> Problem | None:
        """A numbered pair beside the solution is a fault, if its cases are taken from elsewhere."""
        if problem is None:
            return None
        try:
            beside = self._in_own_folder(solution)
        except JudgeError:
            return problem  # The folder was never meant to hold cases.
        faults = [
            f"{shown(case.input)}: this case would not be judged. "
            f"Move it into {shown(problem.folder)}."
            for case in (beside.cases if beside else ())
            if case.answer and re.search("[0-9]", case.name.removeprefix(solution.stem))
        ]
        return replace(problem, faults=(*problem.faults, *faults)) if faults else problem

    def all_beside(self, solution: Path) -> Problem:
        """The cases in the solution's folder, its siblings' too."""
        return self.read(solution.parent, project_root(solution.parent), shallow=True)

    def is_source(self, path: Path) -> bool:
        return absolute(path) in self.sources_in(absolute(path).parent)

    def _list_sources(self, folder: Path) -> list[Path]:
        endings = self.project(project_root(folder)).source_endings
        names = (name for name in os.listdir(folder) if name.endswith(endings))
        return [folder / name for name in sorted(names) if not is_ignored(name)]

    def _package_at_or_above(self, folder: Path) -> Path | None:
        """`enclosing_package`, with each folder on the way looked at once."""
        if is_package(folder):
            return folder
        return None if folder == folder.parent else self.package_around(folder.parent)


def _read(folder: Path, project: Path, *, shallow: bool = False) -> Problem:
    return replace(load_problem(folder, project, shallow=shallow), argument=argument_for(folder))


def _import_advice(suite: Path, problem: str) -> str:
    command = pasteable("judge", "import", problem, shown(suite))
    return f"{shown(suite)}: cargo-compete's cases have to be imported first. Run `{command}`."


def is_problem_folder(folder: Path) -> bool:
    return is_package(folder) or (folder / SETTINGS_FILE).is_file() or folder.parent.name == CASES
