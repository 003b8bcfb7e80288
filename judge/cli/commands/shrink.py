"""`judge shrink`."""

from pathlib import Path
from typing import BinaryIO

import click

from judge.cli.flags import (
    AGAINST,
    ANY_PATH,
    CONFINEMENT,
    INPUT_FILE,
    JUDGING,
    REVEAL,
    given,
    using,
)
from judge.cli.hunting import SAVE, hunt_and_report
from judge.cli.paste import named_input
from judge.grading.options import Options
from judge.problem.overrides import Overrides
from judge.stress.hunt import shrink_input


@click.command("shrink")
@click.argument("solution", type=ANY_PATH)
@click.argument("failing", metavar="INPUT", type=INPUT_FILE)
@using(AGAINST, SAVE, JUDGING, REVEAL, CONFINEMENT)
@given(Options, Overrides)
def command(
    options: Options, overrides: Overrides, solution: Path, failing: BinaryIO, save: bool
) -> int:
    """Make INPUT, which SOLUTION fails, as small as it can be while it fails the same way.

    \b
    Example:
      judge shrink solutions/bfs_mine.py hidden-17.in --save
    """
    return hunt_and_report(
        options,
        overrides,
        0,
        lambda session: shrink_input(session, solution, *named_input(failing), save),
    )
