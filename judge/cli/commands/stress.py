"""`judge stress`."""

import os
from pathlib import Path

import click

from judge.cli.flags import (
    AGAINST,
    ANY_PATH,
    CONFINEMENT,
    EXISTING_PATH,
    JUDGING,
    flag,
    given,
    using,
)
from judge.cli.hunting import SAVE, hunt_and_report
from judge.grading.options import Options
from judge.problem.overrides import Overrides
from judge.stress.hunt import stress

DEFAULT_SECONDS = 10


@click.command("stress")
@click.argument("solution", type=ANY_PATH)
@flag(
    Overrides, "generator", type=EXISTING_PATH, help="Prints an input for the seed in its argument."
)
@click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="Repeat a run.  [default: random]"
)
@click.option("--runs", type=click.IntRange(1), metavar="N", help="Stop after N inputs.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 1e6, min_open=True),
    metavar="S",
    help=f"Stop after S seconds.  [default: {DEFAULT_SECONDS}, unless --runs]",
)
@using(AGAINST, SAVE, JUDGING, CONFINEMENT)
@given(Options, Overrides)
def command(
    options: Options,
    overrides: Overrides,
    solution: Path,
    seed: int | None,
    runs: int | None,
    seconds: float | None,
    save: bool,
) -> int:
    """Run SOLUTION against the reference on generated inputs, and shrink the first that it fails.

    A problem with a [grid] needs no generator.

    \b
    Examples:
      judge stress solutions/bfs_mine.py
      judge stress fast.cpp --against slow.py --generator gen.py
    """
    chosen = int.from_bytes(os.urandom(3)) if seed is None else seed
    if seconds is None and runs is None:
        seconds = DEFAULT_SECONDS
    return hunt_and_report(
        options,
        overrides,
        chosen,
        lambda session: stress(session, solution, chosen, runs, seconds, save),
    )
