"""`stress` and `shrink`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import click

from judge.cli.main import INTERRUPTED
from judge.cli.parameters import (
    AGAINST,
    ANY_PATH,
    CONFINEMENT,
    EXISTING_PATH,
    INPUT_FILE,
    JUDGING,
    REVEAL,
    open_session,
    using,
)
from judge.cli.paste import named_input
from judge.errors import JudgeError
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.report.failure import explain_compile_error
from judge.report.findings import outcome_lines
from judge.stress.hunt import Outcome, shrink_input, stress

DEFAULT_SECONDS = 10
_SAVE = [click.option("--save", is_flag=True, help="Store the finding as a new case.")]


@click.command("stress")
@click.argument("solution", type=ANY_PATH)
@click.option(
    "--generator", type=EXISTING_PATH, help="Prints an input for the seed in its argument."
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
@using(AGAINST, _SAVE, JUDGING, CONFINEMENT)
def stress_command(
    solution: Path,
    seed: int | None,
    runs: int | None,
    seconds: float | None,
    save: bool,
    **values: Any,
) -> int:
    """Run SOLUTION against the reference on generated inputs, and shrink the first that it fails.

    A problem with a [grid] needs no generator.

    \b
    Examples:
      judge stress solutions/bfs_mine.py
      judge stress fast.cpp --against slow.py --generator gen.py
    """
    chosen = int.from_bytes(os.urandom(3)) if seed is None else seed
    budget = seconds or (None if runs else DEFAULT_SECONDS)
    return _hunt(
        values, chosen, lambda session: stress(session, solution, chosen, runs, budget, save)
    )


@click.command("shrink")
@click.argument("solution", type=ANY_PATH)
@click.argument("given", metavar="INPUT", type=INPUT_FILE)
@using(AGAINST, _SAVE, JUDGING, REVEAL, CONFINEMENT)
def shrink_command(solution: Path, given: BinaryIO, save: bool, **values: Any) -> int:
    """Make INPUT, which SOLUTION fails, as small as it can be while it fails the same way.

    \b
    Example:
      judge shrink solutions/bfs_mine.py hidden-17.in --save
    """
    return _hunt(
        values, 0, lambda session: shrink_input(session, solution, *named_input(given), save)
    )


def _hunt(values: dict[str, Any], seed: int, work: Callable[[Session], Outcome]) -> int:
    with open_session(values, hash_seed=seed) as (session, screen):
        try:
            outcome = work(session)
        except CompileError as error:
            screen.print(
                explain_compile_error(str(error), error.hint, screen.width, screen.height - 2)
            )
            return 1
        screen.print(outcome_lines(outcome, screen.width, screen.height))
    if outcome.save_error:
        raise JudgeError(outcome.save_error)
    return INTERRUPTED if outcome.interrupted else int(outcome.finding is not None)
