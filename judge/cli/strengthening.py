"""What `strength` and `generate` share."""

import click

from judge.cli.flags import AGAINST, EXISTING_PATH, FORMAT, JOBS, complete_problem, flag
from judge.problem.overrides import Overrides

SURVEYING = [
    click.argument("problem", required=False, shell_complete=complete_problem),
    click.argument("solutions", metavar="[SOLUTION]...", nargs=-1, type=EXISTING_PATH),
    *AGAINST,
    *FORMAT,
    flag(
        Overrides,
        "generator",
        type=EXISTING_PATH,
        help="Prints an input for the seed in its argument.",
    ),
    click.option(
        "--seed", type=click.IntRange(0), default=0, metavar="N", help="Try other inputs."
    ),
    *JOBS,
]
