"""`judge describe`."""

import sys
from typing import BinaryIO

import click

from judge.cli.flags import INPUT_FILE, PROBLEM, REVEAL, given, using
from judge.cli.paste import named_input
from judge.grading.options import Options
from judge.report.described import described_lines
from judge.report.screen import Screen
from judge.upkeep.describing import (
    describe_from_cases,
    describe_from_statement,
    problem_to_describe,
)


@click.command("describe")
@using(PROBLEM)
@click.argument("statement", type=INPUT_FILE, required=False)
@click.option("--force", is_flag=True, help="Replace the format or [grid] that is there.")
@using(REVEAL)
@given(Options)
def command(options: Options, problem: str, statement: BinaryIO | None, force: bool) -> None:
    """Write PROBLEM's input format into its problem.toml.

    STATEMENT is an AtCoder problem as saved HTML, as Markdown, or as text copied from the
    browser. Give - to paste it. A problem with no cases also takes its samples and limits.
    Without a statement, the format is inferred from the cases.

    \b
    Examples:
      judge describe main.py task.html
      judge describe lamps -
    """
    found = problem_to_describe(problem, may_create=statement is not None, force=force)
    if statement is None and not found.cases and sys.stdin.isatty():
        statement = sys.stdin.buffer
    if statement is None:
        described = describe_from_cases(found, options)
    else:
        described = describe_from_statement(found, *named_input(statement, "statement"), options)
    screen = Screen()
    screen.print(described_lines(described, screen.message_width))
