"""Shell completion of the names of problems and cases."""

from contextlib import suppress
from pathlib import Path

import click

from judge.errors import JudgeError
from judge.grading.options import Options
from judge.problem.landmarks import cases_root, problem_names
from judge.problem.lookup import Finder


def complete_problem(context: click.Context, _: click.Parameter, start: str) -> list[str]:
    with suppress(JudgeError, OSError):
        root = cases_root()
        if root:
            return [name for name in problem_names(root) if name.startswith(start)]
    return []


def complete_case(context: click.Context, _: click.Parameter, start: str) -> list[str]:
    name, solutions = context.params.get("problem"), context.params.get("paths") or context.args
    with suppress(JudgeError, OSError):
        if name:
            from judge.problem.arguments import problem_named  # `run` loads this module.

            problem = problem_named(name, Finder())
        elif solutions:
            options = context.meta.get(Options.__name__) or Options()
            problem = Finder().for_solution(Path(solutions[0]), options.cases)
        else:
            return []
        return [case.name for case in problem.cases if case.name.startswith(start)]
    return []
