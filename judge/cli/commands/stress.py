"""`judge stress`."""

import os
from functools import partial
from pathlib import Path

import click

from judge.cli.flags import (
    AGAINST,
    ANY_PATH,
    CONFINEMENT,
    EXISTING_PATH,
    FORMAT,
    JUDGING,
    flag,
    given,
    using,
)
from judge.cli.searching import SAVE, search_and_report
from judge.grading.options import Options
from judge.problem.overrides import Overrides
from judge.search.findings import Saving
from judge.search.stress import Effort, stress

DEFAULT_SECONDS = 10


@click.command("stress")
@click.argument("solutions", metavar="SOLUTION...", nargs=-1, required=True, type=ANY_PATH)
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
@using(AGAINST, FORMAT, SAVE, JUDGING, CONFINEMENT)
@given(Options, Overrides)
def command(
    options: Options,
    overrides: Overrides,
    solutions: tuple[Path, ...],
    seed: int | None,
    runs: int | None,
    seconds: float | None,
    save: bool,
    force: bool,
) -> int:
    """Run each SOLUTION on generated inputs, and shrink the first that it fails.

    Inputs come from the problem's generator or format, or else from a format that is guessed from
    its cases. With no reference, it looks for crashes and for the slowest input.

    \b
    Examples:
      judge stress solutions/bfs_mine.py
      judge stress fast.cpp --against slow.py --generator gen.py
      judge stress a.py --against b.py --format 'N; A[N]; 1 <= N, A <= 100'
    """
    chosen = int.from_bytes(os.urandom(3)) if seed is None else seed
    if seconds is None and runs is None:
        seconds = DEFAULT_SECONDS
    search = partial(
        stress,
        effort=Effort(chosen, runs, seconds),
        saving=Saving(save, force),
        is_against=overrides.reference is not None,
    )
    return search_and_report(options, overrides, chosen, solutions, search)
