"""`judge generate`."""

from pathlib import Path

import click

from judge.cli.flags import CONFINEMENT, given, using
from judge.cli.searching import SURVEYING
from judge.cli.sessions import open_session
from judge.grading.options import Options
from judge.problem.overrides import Overrides
from judge.process.program import MIB
from judge.report.strength import added_lines
from judge.search.generate import generate
from judge.search.survey import SurveyRequest


@click.command("generate")
@click.option(
    "--count",
    type=click.IntRange(1, 1000),
    default=40,
    metavar="N",
    help="Add at most N cases.  [default: 40]",
)
@click.option(
    "--size",
    type=click.IntRange(1, 4096),
    default=32,
    metavar="MIB",
    help="Add at most this much.  [default: 32]",
)
@click.option("--force", is_flag=True, help="Go on though a ? or ~ line is not checked.")
@using(SURVEYING, CONFINEMENT)
@given(Options, Overrides)
def command(
    options: Options,
    overrides: Overrides,
    problem: str | None,
    solutions: tuple[Path, ...],
    seed: int,
    count: int,
    size: int,
    force: bool,
) -> int:
    """Add cases to PROBLEM that close the holes which `judge strength` finds, then a spread of all
    sizes.

    The answers come from the reference. No existing case is changed.

    \b
    Example:
      judge generate bfs
    """
    with open_session(options, overrides, hash_seed=seed, verifying=True) as (session, screen):
        request = SurveyRequest(problem, solutions, seed)
        added = generate(session, request, count, size * MIB, force=force)
        screen.print(added_lines(added, options, screen.width))
    return int(bool(added.open_holes or added.unproved_holes))
