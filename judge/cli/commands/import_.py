"""`judge import`."""

from pathlib import Path

import click

from judge.cli.flags import EXISTING_PATH, PROBLEM, REVEAL, given, using
from judge.cli.sessions import open_session
from judge.grading.options import Options
from judge.report.upkeep import imported_lines
from judge.upkeep.importing import destination, import_cases
from judge.upkeep.importing_packages import import_package


@click.command("import")
@using(PROBLEM)
@click.argument("source", type=EXISTING_PATH)
@click.option("--force", is_flag=True, help="Replace cases and settings of the same name.")
@using(REVEAL)
@given(Options)
def command(options: Options, problem: str, source: Path, force: bool) -> None:
    """Copy the cases in SOURCE, a folder or zip, into cases/PROBLEM/: all of them, or none.

    An ICPC or Polygon package brings its limits, comparison, checker and scoring too.

    \b
    Example:
      judge import abc300_c ~/Downloads/abc300_c.zip
    """
    with open_session(options) as (session, screen):
        target = destination(problem)
        done = import_package(session, target, source, force=force)
        screen.print(imported_lines(done or import_cases(target, source, options, force=force)))
