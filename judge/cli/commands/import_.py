"""`judge import`."""

from pathlib import Path

import click

from judge.cli.flags import EXISTING_PATH, PROBLEM, REVEAL, given, using
from judge.grading.options import Options
from judge.report.screen import Screen
from judge.report.upkeep import imported_lines
from judge.upkeep.importing import import_cases


@click.command("import")
@using(PROBLEM)
@click.argument("source", type=EXISTING_PATH)
@click.option("--force", is_flag=True, help="Replace cases of the same name.")
@using(REVEAL)
@given(Options)
def command(options: Options, problem: str, source: Path, force: bool) -> None:
    """Copy the cases in SOURCE, a folder or zip, into cases/PROBLEM/: all of them, or none.

    \b
    Example:
      judge import abc300_c ~/Downloads/abc300_c.zip
    """
    done = import_cases(problem, source, force=force, conceals_secrets=options.conceals_secrets)
    Screen().print(imported_lines(done))
