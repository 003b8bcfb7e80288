"""`judge check`."""

import click

from judge.cli.flags import (
    AGAINST,
    CONFINEMENT,
    FORMAT,
    JOBS,
    REVEAL,
    complete_problem,
    given,
    using,
)
from judge.cli.sessions import open_session
from judge.grading.options import Options
from judge.problem.overrides import Overrides
from judge.report.upkeep import checked_lines
from judge.upkeep.checking import check_problems


@click.command("check")
@click.argument("problems", metavar="[PROBLEM]...", nargs=-1, shell_complete=complete_problem)
@using(AGAINST, FORMAT, JOBS, REVEAL, CONFINEMENT)
@given(Options, Overrides)
def command(options: Options, overrides: Overrides, problems: tuple[str, ...]) -> int:
    """Report every fault in the cases of each PROBLEM or ICPC package, or of all problems.

    \b
    Example:
      judge check bfs
    """
    has_faults = False
    with open_session(options, overrides) as (session, screen):
        for checked in check_problems(session, problems):
            has_faults |= bool(checked.faults)
            screen.print(checked_lines(checked, screen.message_width))
    return 2 if has_faults else 0
