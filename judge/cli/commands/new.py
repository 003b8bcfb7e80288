"""`judge new`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from judge.cli.flags import STARTER_LANGUAGE, using
from judge.errors import JudgeError, shown
from judge.problem.lookup import Finder
from judge.report.screen import Screen
from judge.report.upkeep import scaffold_lines
from judge.suite.saved_last import solution_of_problem
from judge.upkeep.scaffold import problem_folder, scaffold, starter_language


@click.command("new")
@click.argument("problem")
@using(STARTER_LANGUAGE)
@click.option("--grid", is_flag=True, help='The input is "H W" and then H rows.')
@click.option("--checker", is_flag=True, help="Add a small checker to edit.")
@click.option("--interactor", is_flag=True, help="Add a small interactor to edit.")
def command(problem: str, language: str, grid: bool, checker: bool, interactor: bool) -> None:
    """Make cases/PROBLEM/ with a commented problem.toml, and a starter solution.

    --checker and --interactor also work on a problem that exists.

    \b
    Example:
      judge new maze --grid --language cpp
    """
    helpers = [
        key for key, is_wanted in (("checker", checker), ("interactor", interactor)) if is_wanted
    ]
    made = scaffold(problem, starter_language(language), grid=grid, helpers=helpers)
    if not made.created:
        raise JudgeError(f"{shown(problem_folder(problem))} exists already. Choose another name.")
    Screen().print(scaffold_lines(replace(made, solution=made.solution or _solution_of(problem))))


def _solution_of(problem: str) -> Path | None:
    finder = Finder()
    with suppress(JudgeError):
        solution = solution_of_problem(problem, finder)
        if solution and finder.for_solution(solution).name == problem:
            return solution
    return None
