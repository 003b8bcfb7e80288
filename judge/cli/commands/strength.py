"""`judge strength`."""

from pathlib import Path

import click

from judge.cli.flags import CONFINEMENT, given, using
from judge.cli.searching import SURVEYING
from judge.cli.sessions import open_session
from judge.grading.options import Options
from judge.problem.overrides import Overrides
from judge.report.strength import strength_lines
from judge.search.stock import needs_force
from judge.search.strength import assess
from judge.search.survey import SurveyRequest


@click.command("strength")
@using(SURVEYING, CONFINEMENT)
@given(Options, Overrides)
def command(
    options: Options,
    overrides: Overrides,
    problem: str | None,
    solutions: tuple[Path, ...],
    seed: int,
) -> int:
    """List what the cases of PROBLEM miss, each with an input that proves it.

    It looks at the bounds of the format, small changes to a Python reference, the project's
    solutions and each SOLUTION. It writes nothing.

    \b
    Example:
      judge strength bfs
    """
    with open_session(options, overrides, hash_seed=seed, verifying=True) as (session, screen):
        assessment = assess(session, SurveyRequest(problem, solutions, seed))
        survey = assessment.survey
        words = [*map(str, solutions), *overrides.flags(), *options.flags()]
        if seed:
            words += ["--seed", str(seed)]
        if needs_force(survey.problem):
            words.append("--force")
        mend = survey.problem.command("generate", *words)
        screen.print(strength_lines(assessment, mend, screen.width))
    return int(bool(assessment.holes or assessment.unproved_holes))
