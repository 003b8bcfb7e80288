"""`judge add`."""

import sys
from pathlib import Path
from typing import BinaryIO, cast

import click

from judge.cli.flags import (
    AGAINST,
    CONFINEMENT,
    FORMAT,
    INPUT_FILE,
    JOBS,
    REVEAL,
    complete_problem,
    given,
    using,
)
from judge.cli.paste import named_input
from judge.cli.sessions import open_session
from judge.grading.options import Options
from judge.problem.arguments import name_of_problem_here
from judge.problem.landmarks import cases_root
from judge.problem.lookup import Finder
from judge.problem.overrides import Overrides
from judge.report.screen import Screen
from judge.report.terminal import show_error
from judge.report.upkeep import added_lines
from judge.upkeep.adding import NamedFile, NewCase, add_case, fill_missing


@click.command("add")
@click.argument("problem", required=False, shell_complete=complete_problem)
@click.argument("source", metavar="[INPUT]", type=INPUT_FILE, required=False)
@click.option("--answer", type=INPUT_FILE, metavar="FILE", help="Take the answer from this file.")
@click.option("--name", help="Name the case.  [default: the next free case-N]")
@click.option("--force", is_flag=True, help="Overwrite, or add a duplicate or empty case.")
@click.option("--missing", is_flag=True, help="Compute the answer of each input that has none.")
@using(AGAINST, FORMAT, JOBS, REVEAL, CONFINEMENT)
@given(Options, Overrides)
def command(
    options: Options,
    overrides: Overrides,
    problem: str | None,
    source: BinaryIO | None,
    answer: BinaryIO | None,
    name: str | None,
    force: bool,
    missing: bool,
) -> int:
    """Add a case to PROBLEM from INPUT, from stdin, or from a paste at the terminal.

    The answer comes from --answer, or else from the reference. In a problem's folder, PROBLEM
    may be left out.

    \b
    Examples:
      judge add bfs tricky.txt --name tricky
      judge add bfs --missing
    """
    if problem and source is None and _is_input(problem):
        source, problem = cast(BinaryIO, click.open_file(problem, "rb")), None
    if missing and (source or answer or name):
        raise click.UsageError(
            "--missing fills in existing cases: leave out INPUT, --answer and --name."
        )
    if answer and answer.name == "<stdin>" and (source is None or source.name == "<stdin>"):
        raise click.UsageError("stdin cannot be both the input and the answer. Put one in a file.")
    with open_session(options, overrides) as (session, screen):

        def ask() -> NamedFile | None:
            screen.clear_status()
            return named_input(sys.stdin.buffer, "answer") if sys.stdin.isatty() else None

        found = session.problems.named(problem or name_of_problem_here(session.finder))
        faults: list[str] = []
        if missing:
            added, faults = fill_missing(session, found, force=force)
        else:
            stdin = named_input(source or sys.stdin.buffer)
            known = named_input(answer, "answer") if answer else None
            added = add_case(session, found, NewCase(stdin, known, ask, name, force))
        screen.print(added_lines(added, screen.width))
    for fault in faults:
        show_error(Screen(on_stderr=True), fault)
    return 2 if faults else 0


def _is_input(word: str) -> bool:
    """Whether a lone argument is INPUT. A source file stands for its problem."""
    path, root = Path(word), cases_root()
    if root and (root / word).is_dir():
        return False
    return word == "-" or (path.is_file() and not Finder().is_source(path))
