"""`judge doctor`."""

import click

from judge.cli.sessions import open_session
from judge.grading.options import Options
from judge.report.doctor import doctor_lines
from judge.upkeep.machine import examine


@click.command("doctor")
def command() -> None:
    """Say which languages and protections work here, and how to get the rest.

    \b
    Example:
      judge doctor
    """
    with open_session(Options()) as (session, screen):
        screen.status("trying each language and protection")
        screen.print(doctor_lines(examine(session), screen.width))
