"""What `stress` and `shrink` share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from judge.cli.exit_codes import INTERRUPTED
from judge.cli.sessions import open_session
from judge.errors import JudgeError, shown
from judge.grading.options import Options
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.problem.overrides import Overrides
from judge.report.failure import explain_compile_error
from judge.report.findings import outcome_lines
from judge.report.text import Line
from judge.stress.hunt import Outcome

SAVE = [
    click.option("--save", is_flag=True, help="Store the finding as a new case."),
    click.option("--force", is_flag=True, help="Save it even under a ? or ~ line of the format."),
]


def hunt_and_report(
    options: Options,
    overrides: Overrides,
    seed: int,
    solutions: Sequence[Path],
    hunt: Callable[[Session, Path], Outcome],
) -> int:
    has_failed, save_error = False, ""
    for number, solution in enumerate(solutions):
        with open_session(options, overrides, hash_seed=seed) as (session, screen):
            screen.print([Line()] if number else [])
            try:
                outcome = hunt(session, solution)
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
        save_error = save_error or outcome.save_error
    if save_error:
        raise JudgeError(save_error)
    return int(has_failed)
