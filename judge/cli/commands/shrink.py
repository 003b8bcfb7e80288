"""`judge shrink`."""

from pathlib import Path
from typing import BinaryIO

import click

from judge.cli.flags import (
    AGAINST,
    ANY_PATH,
    CONFINEMENT,
    FORMAT,
    INPUT_FILE,
    JUDGING,
    REVEAL,
    given,
    using,
)
from judge.cli.paste import named_input
from judge.cli.searching import SAVE, search_and_report
from judge.grading.options import Options
from judge.grading.session import Session
from judge.problem.overrides import Overrides
from judge.search.findings import Outcome, Saving
from judge.search.shrink import shrink_input


@click.command("shrink")
@click.argument("solution", type=ANY_PATH)
@click.argument("failing", metavar="INPUT", type=INPUT_FILE)
@using(AGAINST, FORMAT, SAVE, JUDGING, REVEAL, CONFINEMENT)
@given(Options, Overrides)
def command(
    options: Options,
    overrides: Overrides,
    solution: Path,
    failing: BinaryIO,
    save: bool,
    force: bool,
) -> int:
    """Make INPUT, which SOLUTION fails, as small as it can be while it fails the same way.

    \b
    Example:
      judge shrink solutions/bfs_mine.py hidden-17.in --save
    """

    def search(session: Session, path: Path) -> Outcome:
        saving, is_against = Saving(save, force), overrides.reference is not None
        return shrink_input(session, path, *named_input(failing), saving, is_against=is_against)

    return search_and_report(options, overrides, 0, [solution], search)
