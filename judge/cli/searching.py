"""The flags and the reporting that `stress`, `shrink`, `strength` and `generate` share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from judge.cli.flags import AGAINST, EXISTING_PATH, FORMAT, JOBS, complete_problem, flag
from judge.cli.main import INTERRUPTED
from judge.cli.sessions import open_session
from judge.errors import shown
from judge.grading.options import Options
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.problem.overrides import Overrides
from judge.report.failure import explain_compile_error
from judge.report.findings import outcome_lines
from judge.report.screen import Screen
from judge.report.terminal import show_error
from judge.report.text import Line
from judge.search.findings import Outcome

SAVE = [
    click.option("--save", is_flag=True, help="Store the finding as a new case."),
    click.option("--force", is_flag=True, help="Save it even if it may be a false alarm."),
]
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


def search_and_report(
    options: Options,
    overrides: Overrides,
    seed: int,
    solutions: Sequence[Path],
    search: Callable[[Session, Path], Outcome],
) -> int:
    has_failed = has_error = False
    for number, solution in enumerate(solutions):
        with open_session(options, overrides, hash_seed=seed) as (session, screen):
            screen.print([Line()] if number else [])
            try:
                outcome = search(session, solution)
            except CompileError as error:
                named = [Line(shown(solution))] if len(solutions) > 1 else []
                room = screen.height - 2
                screen.print(
                    named + explain_compile_error(str(error), error.hint, screen.width, room)
                )
                has_failed = True
                continue
            screen.print(outcome_lines(outcome, screen.width, screen.height))
        if outcome.interrupted:
            return INTERRUPTED
        has_failed = has_failed or bool(outcome.findings)
        if fault := outcome.save_error or outcome.next_to_nothing:
            show_error(Screen(on_stderr=True), fault)
            has_error = True
    return 2 if has_error else int(has_failed)
