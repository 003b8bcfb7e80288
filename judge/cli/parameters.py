"""Options and arguments that several commands share."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from judge.errors import JudgeError
from judge.grading.options import Options
from judge.grading.session import Session
from judge.problem.lookup import Finder
from judge.problem.places import cases_root, problem_names
from judge.problem.settings import COMPARISONS, SCHEMA
from judge.report.screen import Screen
from judge.report.terminal import show_status

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]
ANY_PATH = click.Path(path_type=Path, readable=False)
EXISTING_PATH = click.Path(exists=True, path_type=Path)
INPUT_FILE = click.File("rb")


def using(*groups: Sequence[Decorator]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed([decorator for group in groups for decorator in group]):
            command = decorator(command)
        return command

    return decorate


def options_from(values: dict[str, Any], **more: Any) -> Options:
    names = {field.name for field in fields(Options)}
    return Options(**{name: value for name, value in values.items() if name in names} | more)


@contextmanager
def open_session(
    values: dict[str, Any], *, hash_seed: int | None = None, on_stderr: bool = False
) -> Iterator[tuple[Session, Screen]]:
    """For commands whose only events are status lines."""
    options = options_from(values, digests=False, baseline=None)
    with (
        Screen(on_stderr=on_stderr) as screen,
        Session(options, partial(show_status, screen), hash_seed=hash_seed) as session,
    ):
        yield session, screen


def complete_problem(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
    with suppress(JudgeError, OSError):
        if root := cases_root():
            return [name for name in problem_names(root) if name.startswith(start)]
    return []


def complete_case(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
    with suppress(JudgeError, OSError):
        if name := ctx.params.get("problem"):
            problem = Finder().named(name)
        elif solutions := ctx.params.get("paths") or ctx.args:
            problem = Finder().for_solution(Path(solutions[0]), ctx.params.get("cases"))
        else:
            return []
        return [case.name for case in problem.cases if case.name.startswith(start)]
    return []


def _within_bounds(
    ctx: click.Context, parameter: click.Parameter, value: float | None
) -> float | None:
    wanted, accepts = SCHEMA[parameter.name or ""]
    if value is not None and not accepts(value):
        raise click.BadParameter(f"make it {wanted}.")
    return value


def parse_shard(ctx: click.Context, _: click.Parameter, text: str | None) -> tuple[int, int] | None:
    found = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text) if text is not None else None
    if text is not None and not (found and 1 <= int(found[1]) <= int(found[2])):
        raise click.BadParameter("write K/N with K from 1 to N, such as 2/4.")
    return (int(found[1]), int(found[2])) if found else None


PROBLEM = [click.argument("problem", shell_complete=complete_problem)]
JOBS = [
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, 256),
        metavar="N",
        help="Run N at once.  [default: all cores]",
    )
]
AGAINST = [
    click.option(
        "--against",
        type=EXISTING_PATH,
        metavar="SOLUTION",
        help="Trust this solution, not `reference`.",
    )
]
JUDGING = [
    click.option("--cases", type=ANY_PATH, help="Use this folder of cases, or this one input."),
    click.option(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        callback=_within_bounds,
        help="CPU time a case.",
    ),
    click.option(
        "--memory-limit",
        type=int,
        metavar="MIB",
        callback=_within_bounds,
        help="Peak resident memory.",
    ),
    click.option("--compare", type=click.Choice(COMPARISONS), help="How to compare outputs."),
    click.option(
        "--tolerance",
        type=float,
        callback=_within_bounds,
        help="Absolute or relative error allowed.",
    ),
    click.option("--checker", type=EXISTING_PATH, help="Judge outputs with this program."),
    click.option("--language", metavar="NAME", help="Such as pypy; `judge doctor` lists them."),
    click.option("--debug", is_flag=True, help="Build with sanitizers, and relax the limits."),
    click.option("--cold", is_flag=True, help="Start Python afresh for each case."),
    *JOBS,
]
REVEAL = [click.option("--reveal", is_flag=True, help="Show secret/ cases even when CI is set.")]
CONFINEMENT = [
    click.option("--allow", type=EXISTING_PATH, multiple=True, help="Let programs read this too."),
    click.option("--no-sandbox", is_flag=True, help="Run programs unconfined."),
]
