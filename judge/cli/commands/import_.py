"""`judge import`."""

from pathlib import Path

import click

from judge.cli.flags import EXISTING_PATH, PROBLEM, REVEAL, given, using
from judge.cli.sessions import open_session
from judge.grading.options import Options
from judge.grading.session import Session
from judge.problem.lookup import SUITE_ENDINGS
from judge.report.upkeep import imported_lines
from judge.upkeep.importing import Imported, destination, import_cases
from judge.upkeep.importing_packages import import_package
lazy from judge.upkeep.cargo_compete import import_suite


@click.command("import")
@using(PROBLEM)
@click.argument("source", type=EXISTING_PATH)
@click.option("--force", is_flag=True, help="Replace cases and settings of the same name.")
@using(REVEAL)
@given(Options)
def command(options: Options, problem: str, source: Path, force: bool) -> None:
    """Copy the cases in SOURCE, a folder or zip, into cases/PROBLEM/: all of them, or none.

    An ICPC or Polygon package brings its limits, comparison, checker and scoring too.
    SOURCE may also be a test suite of cargo-compete, such as testcases/a.yml.

    \b
    Example:
      judge import abc300_c ~/Downloads/abc300_c.zip
    """
    with open_session(options) as (session, screen):
        screen.print(imported_lines(_imported(session, problem, source, force=force)))


def _imported(session: Session, problem: str, source: Path, *, force: bool) -> Imported:
    if source.is_file() and source.suffix in SUITE_ENDINGS:
        return import_suite(problem, source, session.options, force=force)
    target = destination(problem)
    done = import_package(session, target, source, force=force)
    return done or import_cases(target, source, session.options, force=force)
