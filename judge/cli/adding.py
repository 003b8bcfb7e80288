"""`add`."""

import sys
from typing import Any, BinaryIO

import click

from judge.cli.parameters import (
    AGAINST,
    CONFINEMENT,
    INPUT_FILE,
    JOBS,
    PROBLEM,
    REVEAL,
    open_session,
    using,
)
from judge.cli.paste import named_input
from judge.report.screen import Screen
from judge.report.terminal import show_error
from judge.report.upkeep import added_lines
from judge.upkeep.adding import Named, add_case, fill_missing


@click.command("add")
@using(PROBLEM)
@click.argument("given", metavar="[INPUT]", type=INPUT_FILE, required=False)
@click.option("--answer", type=INPUT_FILE, metavar="FILE", help="Take the answer from this file.")
@click.option("--name", help="Name the case.  [default: the next free case-N]")
@click.option("--force", is_flag=True, help="Overwrite, or add a duplicate or empty case.")
@click.option("--missing", is_flag=True, help="Compute the answer of each input that has none.")
@using(AGAINST, JOBS, REVEAL, CONFINEMENT)
def add_command(
    problem: str,
    given: BinaryIO | None,
    answer: BinaryIO | None,
    name: str | None,
    force: bool,
    missing: bool,
    **values: Any,
) -> int:
    """Add a case to PROBLEM from INPUT, from stdin, or from a paste at the terminal.

    The answer comes from --answer, or else from the reference.

    \b
    Examples:
      judge add bfs tricky.txt --name tricky
      judge add bfs --missing
    """
    if missing and (given or answer or name):
        raise click.UsageError(
            "--missing fills in existing cases: leave out INPUT, --answer and --name."
        )
    if answer and answer.name == "<stdin>" and (given is None or given.name == "<stdin>"):
        raise click.UsageError("stdin cannot be both the input and the answer. Put one in a file.")
    with open_session(values) as (session, screen):
        found, faults = session.problem_named(problem), list[str]()
        if missing:
            added, faults = fill_missing(session, found, force=force)
        else:
            source = named_input(given or sys.stdin.buffer)
            known = named_input(answer, "answer") if answer else None

            def ask() -> Named | None:
                screen.clear_status()
                return named_input(sys.stdin.buffer, "answer") if sys.stdin.isatty() else None

            added = add_case(session, found, source, known, ask, name=name, force=force)
        screen.print(added_lines(added, screen.width))
    for fault in faults:
        show_error(Screen(on_stderr=True), fault)
    return 2 if faults else 0
