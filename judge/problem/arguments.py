"""What PROBLEM means on a command line: a name in `cases/`, a folder, or a solution."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError, did_you_mean, shown
from judge.problem.landmarks import (
    CASES,
    TEST_FOLDERS,
    absolute,
    cases_root,
    enclosing_package,
    is_marked_project,
    is_package,
    nearest,
    packages_in,
    project_root,
)
from judge.problem.lookup import Finder, NoProblem, is_problem_folder
from judge.problem.model import Problem
from judge.problem.names import argument_for, listing_of
from judge.problem.sharing import prefix_for


def problem_named(name: str, finder: Finder) -> Problem:
    """A problem in `cases/`; else the folder or package at that path, or that solution's."""
    root = cases_root()
    names = finder.problem_names(root) if root else []
    if root and name in names:
        return finder.read(root / name, root.parent)
    if Path(name).is_dir():
        return _at_folder(absolute(name), finder)
    if Path(name).is_file():
        return _of_solution_or_empty(absolute(name), finder)
    if root and not names and name == root.parent.name:
        return finder.read(root, root.parent)
    advice = did_you_mean(name, names) or f"{listing_of(root, names)} Make it with `judge new`."
    raise NoProblem(f"there is no problem '{name}'.{advice}")


def names_within(name: str, finder: Finder) -> list[str]:
    """A name for each problem that this one stands for: a folder may hold many."""
    root, folder = cases_root(), absolute(name)
    if (root and name in finder.problem_names(root)) or not folder.is_dir() or is_package(folder):
        return [name]
    inner = folder if folder.name == CASES else folder / CASES
    problems = [inner / found for found in finder.problem_names(inner)] if inner.is_dir() else []
    if found := problems or list(packages_in(folder)):
        return list(map(argument_for, found))
    by_solution = {problem.argument for problem in _of_solutions_in(folder, finder)}
    return sorted(by_solution) or [name]


def every_name(finder: Finder) -> list[str]:
    """A name for each problem in or around the working directory."""
    if package := enclosing_package(Path.cwd()):
        return [str(package)]
    if root := cases_root():
        return finder.problem_names(root) or [str(root)]
    names = names_within(".", finder)
    if names == ["."] and not _of_solutions_in(Path.cwd(), finder):
        raise NoProblem("there are no cases here or above. Start with `judge new PROBLEM`.")
    return names


def name_of_problem_here(finder: Finder) -> str:
    """For a command that is given no PROBLEM."""
    folder = nearest(Path.cwd(), is_problem_folder) or Path.cwd()
    is_marked = finder.sources_in(folder) or is_marked_project(folder) or is_problem_folder(folder)
    if not (is_marked or _holds_cases(folder, finder)):
        raise NoProblem("this is no problem's folder. Name the problem, or start with `judge new`.")
    return argument_for(folder)


def _at_folder(folder: Path, finder: Finder) -> Problem:
    if is_package(folder) or folder.name in TEST_FOLDERS or folder.parent.name == CASES:
        return finder.at_path(folder, folder.parent)
    names = names_within(str(folder), finder)
    if len(names) > 1:
        raise JudgeError(f"{shown(folder)} holds several problems. Name one, such as {names[0]}.")
    if absolute(names[0]) != folder:
        return problem_named(names[0], finder)
    sources = finder.sources_in(folder)
    if sources and not _holds_cases(folder, finder):
        return replace(_of_solution_or_empty(sources[0], finder), case_prefix="")
    return finder.at_path(folder, folder)


def _holds_cases(folder: Path, finder: Finder) -> bool:
    return bool(finder.read(folder, project_root(folder)).cases)


def _of_solutions_in(folder: Path, finder: Finder) -> list[Problem]:
    """The distinct problems that `run` gives the solutions in the folder."""
    problems: dict[object, Problem] = {}
    for solution in finder.sources_in(folder):
        with suppress(NoProblem):
            problem = finder.for_solution(solution)
            problems.setdefault((problem.folder, problem.cases), problem)
    return list(problems.values())


def _of_solution_or_empty(solution: Path, finder: Finder) -> Problem:
    """With no cases yet, the place where `run` would find the first."""
    try:
        return finder.for_solution(solution)
    except NoProblem:
        if not finder.is_source(solution):
            raise
    folders = [solution.parent / name for name in TEST_FOLDERS]
    folder = next(filter(Path.is_dir, folders), folders[0])
    problem = finder.read(folder, project_root(solution.parent))
    if not problem.cases and finder.all_beside(solution).cases:
        problem = finder.all_beside(solution)
    # Any cases that are there belong to its siblings.
    prefix = prefix_for(solution, [path.stem for path in finder.sources_in(solution.parent)])
    return replace(problem, cases=(), case_prefix=prefix, argument=argument_for(solution))
