"""Finding a solution's problem, or a problem by its name. Every command asks here."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from judge.errors import JudgeError, did_you_mean, pasteable, shown
from judge.problem.halves import LAYOUT_FOLDERS
from judge.problem.landmarks import (
    CASES,
    TEST_FOLDERS,
    absolute,
    cases_root,
    enclosing_package,
    is_marked_project,
    is_package,
    loose_files,
    nearest,
    packages_in,
    problem_names,
    project_root,
)
from judge.problem.layouts import is_ignored
from judge.problem.loading import load_problem, load_project
from judge.problem.model import Problem
from judge.problem.names import argument_for, lifted_out_of_src, listing_of, name_for, name_in_stem
from judge.problem.project import Project
from judge.problem.settings import SETTINGS_FILE
from judge.problem.sharing import prefix_for, share_of

SUITE_ENDINGS = (".yml", ".yaml")  # Of cargo-compete's test suites.


class NoProblem(JudgeError):
    """Nothing fits, as opposed to a fault in what was found."""


class Finder:
    """Reads each folder once, however many solutions share it."""

    def __init__(self, *, verifying: bool = False) -> None:
        """When verifying, the project's `cases/` beats any cases that come with a solution."""
        self.verifying = verifying
        self.project: Callable[[Path], Project] = cache(load_project)
        self._names = cache(problem_names)
        self._loose = cache(loose_files)
        self._read = cache(_read)
        self._sources = cache(self._sources_in)
        self._cases_root = cache(cases_root)
        self.package_around = cache(self._package_at_or_above)
        self._problem_of = cache(self._look_up)
        self.solutions_by_folder: dict[Path, list[Path]] = {}  # Kept for `discovery`.

    def for_solution(self, solution: Path, cases: Path | None = None) -> Problem:
        return self._problem_of(solution, cases)

    def _look_up(self, solution: Path, cases: Path | None) -> Problem:
        solution = absolute(solution)
        if cases is not None:
            return self._given(absolute(cases), solution.parent)
        as_named, solution = solution, lifted_out_of_src(solution)
        if package := self.package_around(solution if solution.is_dir() else solution.parent):
            return self._read(package, package)
        root = self._root_for(solution)
        names = self._names(root) if root else []
        if root and self._loose(root):
            raise JudgeError(self._loose(root)[0])
        name = name_for(solution, root.parent, names) if root else None
        if solution.is_dir() and not (name and self.verifying):
            own = self._own_tests(solution / solution.name)  # It is a program, with its cases.
            if own:
                return own
        if root and name:
            is_by_folder_alone = name_in_stem(solution, names) != name
            own = self._own_tests(solution) if is_by_folder_alone and not self.verifying else None
            return own or self._read(root / name, root.parent)
        flat = root if root and not names else None
        if found := self._unnamed(solution, flat):
            return found
        if solution.is_dir():
            raise NoProblem(
                f"{shown(solution)} is a folder. To judge all in it, use `judge verify`."
            )
        if (suite := solution.parent / "testcases" / f"{solution.stem}.yml").is_file():
            is_at_hand = solution.parent == Path.cwd() and root in (None, Path.cwd() / CASES)
            raise NoProblem(_import_advice(suite, solution.stem if is_at_hand else shown(as_named)))
        raise NoProblem(
            f"{shown(solution)}: no cases found for this solution."
            f"{did_you_mean(solution.stem, names)}{listing_of(root, names)} "
            f"Put cases in {shown((root or Path(CASES)) / solution.stem)}/, or pass --cases."
        )

    def named(self, name: str) -> Problem:
        """A problem in `cases/`; else the folder or package at that path, or that solution's."""
        root = cases_root()
        names = self._names(root) if root else []
        if root and name in names:
            return self._read(root / name, root.parent)
        if Path(name).is_dir():
            return self._at_folder(absolute(name))
        if Path(name).is_file():
            return self._for_solution_or_empty(absolute(name))
        if root and not names and name == root.parent.name:
            return self._read(root, root.parent)
        advice = did_you_mean(name, names) or f"{listing_of(root, names)} Make it with `judge new`."
        raise NoProblem(f"there is no problem '{name}'.{advice}")

    def names_within(self, name: str) -> list[str]:
        """What `named` takes for each problem that the name stands for."""
        root, folder = cases_root(), absolute(name)
        if (root and name in self._names(root)) or not folder.is_dir() or is_package(folder):
            return [name]
        inner = folder if folder.name == CASES else folder / CASES
        problems = [inner / found for found in self._names(inner)] if inner.is_dir() else []
        if found := problems or list(packages_in(folder)):
            return list(map(argument_for, found))
        by_solution = {problem.argument for problem in self._of_solutions_in(folder)}
        return sorted(by_solution) or [name]

    def every_name(self) -> list[str]:
        """What `named` takes for each problem here."""
        if package := enclosing_package(Path.cwd()):
            return [str(package)]
        root = cases_root()
        if root:
            return self._names(root) or [str(root)]
        names = self.names_within(".")
        if names == ["."] and not self._of_solutions_in(Path.cwd()):
            raise NoProblem("there are no cases here or above. Start with `judge new PROBLEM`.")
        return names

    def is_source(self, path: Path) -> bool:
        return absolute(path) in self._sources(absolute(path).parent)

    def _package_at_or_above(self, folder: Path) -> Path | None:
        """`enclosing_package`, with each folder on the way looked at once."""
        if is_package(folder):
            return folder
        return None if folder == folder.parent else self.package_around(folder.parent)

    def _root_for(self, solution: Path) -> Path | None:
        outer = self._cases_root() if self.verifying else None
        if outer and solution.is_relative_to(outer.parent):
            names = self._names(outer)
            if not names or name_for(solution, outer.parent, names):
                return outer
        return self._cases_root(solution.parent)

    def _unnamed(self, solution: Path, flat: Path | None) -> Problem | None:
        """Where no folder in `cases/` bears its name. `flat` is a `cases/` with no folders."""
        shared = self._shared(self._read(flat, flat.parent), solution) if flat else None
        if shared and self.verifying:
            return shared
        found = self._own_tests(solution) or shared
        if found is None:
            return self._shared(self._beside(solution), solution)
        return self._with_left_out(found, solution)

    def _beside(self, solution: Path) -> Problem:
        return self._read(solution.parent, project_root(solution.parent), True)

    def _with_left_out(self, problem: Problem, solution: Path) -> Problem:
        """A numbered pair beside the solution is a fault, if its cases are taken from elsewhere."""
        try:
            beside = self._shared(self._beside(solution), solution)
        except JudgeError:
            return problem  # The folder was never meant to hold cases.
        faults = [
            f"{shown(case.input)}: this case would not be judged. "
            f"Move it into {shown(problem.folder)}."
            for case in (beside.cases if beside else ())
            if case.answer and re.search("[0-9]", case.name.removeprefix(solution.stem))
        ]
        return replace(problem, faults=(*problem.faults, *faults)) if faults else problem

    def _own_tests(self, solution: Path) -> Problem | None:
        found: list[Problem] = []
        for name in TEST_FOLDERS:
            folder = solution.parent / name
            if (folder / solution.stem / SETTINGS_FILE).is_file():
                folder /= solution.stem
            if folder.is_dir():
                problem = self._read(folder, project_root(solution.parent))
                found += filter(None, [self._shared(problem, solution)])
        if len(found) > 1:
            raise JudgeError(
                f"{shown(found[0].folder)} and {shown(found[1].folder)} both hold cases. "
                "Move them into one, or choose with --cases."
            )
        return found[0] if found else None

    def _shared(self, problem: Problem, solution: Path) -> Problem | None:
        """The solution's part of a folder that its siblings use too. None if that is empty."""
        stems = [path.stem for path in self._sources(solution.parent)] if problem.cases else []
        share = share_of(problem, solution, stems)
        if share is not problem or problem.is_beside_solution:
            share = replace(share, argument=argument_for(solution))
        return share if share.cases else None

    def _sources_in(self, folder: Path) -> list[Path]:
        languages = self.project(project_root(folder)).languages
        endings = tuple(ending for language in languages for ending in language.extensions)
        names = (name for name in os.listdir(folder) if name.endswith(endings))
        return [folder / name for name in sorted(names) if not is_ignored(name)]

    def _of_solutions_in(self, folder: Path) -> list[Problem]:
        """The distinct problems that `run` gives the solutions in the folder."""
        problems: dict[object, Problem] = {}
        for solution in self._sources(folder):
            with suppress(NoProblem):
                problem = self.for_solution(solution)
                problems.setdefault((problem.folder, problem.cases), problem)
        return list(problems.values())

    def here(self) -> str:
        """What `named` takes for the problem that the working directory belongs to."""
        folder = nearest(Path.cwd(), _is_problem_folder) or Path.cwd()
        is_bare = not (
            self._sources(folder) or is_marked_project(folder) or _is_problem_folder(folder)
        )
        if is_bare and not self._read(folder, project_root(folder)).cases:
            raise NoProblem(
                "this is no problem's folder. Name the problem, or start with `judge new`."
            )
        return argument_for(folder)

    def _at_folder(self, folder: Path) -> Problem:
        if is_package(folder) or folder.name in TEST_FOLDERS or folder.parent.name == CASES:
            return self._given(folder, folder.parent)
        names = self.names_within(str(folder))
        if len(names) > 1:
            raise JudgeError(
                f"{shown(folder)} holds several problems. Name one, such as {names[0]}."
            )
        if names != [str(folder)] and absolute(names[0]) != folder:
            return self.named(names[0])
        if self._sources(folder) and not self._read(folder, project_root(folder)).cases:
            return replace(self._for_solution_or_empty(self._sources(folder)[0]), case_prefix="")
        return self._given(folder, folder)

    def _for_solution_or_empty(self, solution: Path) -> Problem:
        """With no cases yet, the place where `run` would find the first."""
        try:
            return self.for_solution(solution)
        except NoProblem:
            if not self.is_source(solution):
                raise
        existing = [name for name in TEST_FOLDERS if (solution.parent / name).is_dir()]
        problem = self._read(
            solution.parent / (existing or TEST_FOLDERS)[0], project_root(solution.parent)
        )
        if not problem.cases and self._beside(solution).cases:
            problem = self._beside(solution)
        # Any cases that are there belong to its siblings.
        prefix = prefix_for(solution, [path.stem for path in self._sources(solution.parent)])
        return replace(problem, cases=(), case_prefix=prefix, argument=argument_for(solution))

    def _given(self, path: Path, near: Path) -> Problem:
        if path.is_dir():
            return self._read(path, path if is_package(path) else project_root(near))
        if not path.exists():
            raise JudgeError(f"{shown(path)}: no such folder or file. Check the path to the cases.")
        if path.suffix in SUITE_ENDINGS and path.parent.name == "testcases":
            raise JudgeError(_import_advice(path, path.stem))
        home = nearest(path.parent, _is_problem_folder)
        beside = path.parent.parent if path.parent.name.lower() in LAYOUT_FOLDERS else path.parent
        problem = self._read(home or beside, project_root(near), home is None)
        chosen = tuple(case for case in problem.cases if case.input == str(path))
        if not chosen:
            raise JudgeError(
                f"{shown(path)}: this is not named like an input. "
                "Name it NAME.in beside NAME.out, or use --input to run without an answer."
            )
        return replace(problem, cases=chosen, faults=())


def _read(folder: Path, project: Path, shallow: bool = False) -> Problem:
    return replace(load_problem(folder, project, shallow=shallow), argument=argument_for(folder))


def _import_advice(suite: Path, problem: str) -> str:
    command = pasteable("judge", "import", problem, shown(suite))
    return f"{shown(suite)}: cargo-compete's cases have to be imported first. Run `{command}`."


def _is_problem_folder(folder: Path) -> bool:
    return is_package(folder) or (folder / SETTINGS_FILE).is_file() or folder.parent.name == CASES
