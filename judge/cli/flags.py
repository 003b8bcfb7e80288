"""Flags that several commands share.

Each flag fills one field of a typed record, such as `Options`, and a command is given the records.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from judge.errors import JudgeError
from judge.grading.options import MAX_JOBS, Options, flag_for
from judge.problem.landmarks import cases_root, problem_names
from judge.problem.lookup import Finder
from judge.problem.overrides import Overrides
from judge.problem.settings import COMPARISONS
from judge.report.outputs import Outputs
lazy from judge.problem.arguments import problem_named

Decorator = Callable[[Any], Any]
ANY_PATH = click.Path(path_type=Path, readable=False)
EXISTING_PATH = click.Path(exists=True, path_type=Path)
INPUT_FILE = click.File("rb")
DESTINATION = click.Path(dir_okay=False, allow_dash=True, readable=False)


def complete_problem(context: click.Context, _: click.Parameter, start: str) -> list[str]:
    with suppress(JudgeError, OSError):
        root = cases_root()
        if root:
            return [name for name in problem_names(root) if name.startswith(start)]
    return []


def complete_case(context: click.Context, _: click.Parameter, start: str) -> list[str]:
    name, solutions = context.params.get("problem"), context.params.get("paths") or context.args
    with suppress(JudgeError, OSError):
        if name:
            problem = problem_named(name, Finder())
        elif solutions:
            options = context.meta.get(Options.__name__) or Options()
            problem = Finder().for_solution(Path(solutions[0]), options.cases)
        else:
            return []
        return [case.name for case in problem.cases if case.name.startswith(start)]
    return []


def flag(record: type[Any], field: str, *names: str, **how: Any) -> Decorator:
    """A flag for one field of a record. It is named after the field, unless `names` are given."""

    def store(context: click.Context, _: click.Parameter, value: object) -> None:
        if value is None or value is False or value == ():
            return
        try:
            context.meta[record.__name__] = replace(_filled(context, record), **{field: value})
        except JudgeError as error:
            raise click.BadParameter(str(error).partition(": ")[2]) from None

    return click.option(*names or [flag_for(field)], expose_value=False, callback=store, **how)


def _filled(context: click.Context, record: type[Any]) -> Any:
    return context.meta.get(record.__name__) or record()


def given(*records: type[Any]) -> Decorator:
    """Pass the filled records as the first arguments of the command."""

    def decorate(command: Callable[..., int | None]) -> Callable[..., int | None]:
        @wraps(command)
        def call(**arguments: object) -> int | None:
            context = click.get_current_context()
            return command(*(_filled(context, record) for record in records), **arguments)

        return call

    return decorate


def using(*groups: Sequence[Decorator]) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed([decorator for group in groups for decorator in group]):
            command = decorator(command)
        return command

    return decorate


def _shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise click.BadParameter("write K/N with K from 1 to N, such as 2/4.")
    return int(found[1]), int(found[2])


PROBLEM = [click.argument("problem", shell_complete=complete_problem)]
JOBS = [
    flag(
        Options,
        "jobs",
        "-j",
        "--jobs",
        type=click.IntRange(1, MAX_JOBS),
        metavar="N",
        help="Run N at once.  [default: all cores]",
    )
]
AGAINST = [
    flag(
        Overrides,
        "reference",
        "--against",
        type=EXISTING_PATH,
        metavar="SOLUTION",
        help="Trust this solution, not `reference`.",
    )
]
FORMAT = [
    flag(Overrides, "format", metavar="TEXT", help="Describe the input, with ; between lines."),
    flag(Overrides, "validator", type=EXISTING_PATH, help="Exits with 0 if an input is valid."),
]
SELECTING = [
    flag(
        Options,
        "patterns",
        "-k",
        multiple=True,
        metavar="PATTERN",
        shell_complete=complete_case,
        help="Only cases with this name, part of a name or glob.",
    ),
    flag(Options, "fail_fast", "-x", is_flag=True, help="Stop at the first failure."),
    flag(Options, "all_cases", "--all", is_flag=True, help="Run every case, even after TLEs."),
    flag(Options, "verbose", "-v", is_flag=True, help="Show every case, with its stderr."),
    flag(Options, "shard", type=_shard, metavar="K/N", help="Do one of N equal parts."),
    flag(Options, "reuse", is_flag=True, help="Keep the baseline's result where nothing changed."),
    click.option("--watch", is_flag=True, help="Run again on every save."),
]
JUDGING = [
    flag(Options, "cases", type=ANY_PATH, help="Use this folder of cases, or this one input."),
    flag(Options, "time_limit", type=float, metavar="SECONDS", help="CPU time a case."),
    flag(Options, "memory_limit", type=int, metavar="MIB", help="Peak resident memory."),
    flag(Options, "compare", type=click.Choice(COMPARISONS), help="How to compare outputs."),
    flag(Options, "tolerance", type=float, help="Absolute or relative error allowed."),
    flag(Options, "ignore_case", is_flag=True, help="Take YES for Yes."),
    flag(Options, "checker", type=EXISTING_PATH, help="Judge outputs with this program."),
    flag(Options, "language", metavar="NAME", help="Such as pypy; `judge doctor` lists them."),
    flag(Options, "defines", multiple=True, metavar="NAME", help="Define a macro, such as LOCAL."),
    flag(Options, "debug", is_flag=True, help="Build with sanitizers, and relax the limits."),
    flag(Options, "cold", is_flag=True, help="Start Python afresh for each case."),
    *JOBS,
]
REVEAL = [flag(Options, "reveal", is_flag=True, help="Show secret/ cases even when CI is set.")]
REPORTING = [
    flag(Outputs, "json", type=DESTINATION, help="Save the result (- for stdout)."),
    flag(Outputs, "junit", type=DESTINATION, help="Write JUnit XML."),
    flag(Outputs, "html", type=DESTINATION, help="Write one self-contained page."),
    flag(Outputs, "csv", type=DESTINATION, help="Write each author's marks as a table."),
    click.option(
        "--baseline",
        type=ANY_PATH,
        metavar="FILE",
        help="Compare with a saved result, and excuse its failures.",
    ),
    *REVEAL,
]
CONFINEMENT = [
    flag(Options, "allow", type=EXISTING_PATH, multiple=True, help="Let programs read this too."),
    flag(Options, "no_sandbox", is_flag=True, help="Run programs unconfined."),
]
STARTER_LANGUAGE = [
    click.option(
        "--language",
        default="python",
        show_default=True,
        metavar="NAME",
        help="For the starter solution.",
    )
]
