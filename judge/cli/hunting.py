"""What `stress` and `shrink` share."""

from collections.abc import Callable

import click

from judge.cli.exit_codes import INTERRUPTED
from judge.cli.sessions import open_session
from judge.errors import JudgeError
from judge.grading.options import Options
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.problem.overrides import Overrides
from judge.report.failure import explain_compile_error
from judge.report.findings import outcome_lines
from judge.stress.hunt import Outcome

SAVE = [click.option("--save", is_flag=True, help="Store the finding as a new case.")]


def hunt_and_report(
    options: Options, overrides: Overrides, seed: int, hunt: Callable[[Session], Outcome]
) -> int:
    with open_session(options, overrides, hash_seed=seed) as (session, screen):
        try:
            outcome = hunt(session)
        except CompileError as error:
            screen.print(
                explain_compile_error(str(error), error.hint, screen.width, screen.height - 2)
            )
            return 1
        screen.print(outcome_lines(outcome, screen.width, screen.height))
    if outcome.save_error:
        raise JudgeError(outcome.save_error)
    return INTERRUPTED if outcome.interrupted else int(outcome.finding is not None)
