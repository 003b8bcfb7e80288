"""`judge new`."""

import click

from judge.cli.flags import STARTER_LANGUAGE, using
from judge.errors import JudgeError, shown
from judge.report.screen import Screen
from judge.report.upkeep import scaffold_lines
from judge.upkeep.scaffold import problem_folder, scaffold, starter_language


@click.command("new")
@click.argument("problem")
@using(STARTER_LANGUAGE)
@click.option("--grid", is_flag=True, help='The input is "H W" and then H rows.')
def command(problem: str, language: str, grid: bool) -> None:
    """Make cases/PROBLEM/ with a commented problem.toml, and a starter solution.

    \b
    Example:
      judge new maze --grid --language cpp
    """
    made = scaffold(problem, starter_language(language), grid=grid)
    if not made.created:
        raise JudgeError(f"{shown(problem_folder(problem))} exists already. Choose another name.")
    Screen().print(scaffold_lines(made))
