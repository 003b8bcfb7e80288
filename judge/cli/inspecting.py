"""`check`, `show` and `doctor`: the commands that only look."""

from typing import Any

import click

from judge.cli.parameters import (
    AGAINST,
    CONFINEMENT,
    JOBS,
    PROBLEM,
    REVEAL,
    complete_case,
    complete_problem,
    open_session,
    using,
)
from judge.errors import JudgeError, did_you_mean
from judge.grading.options import Options, kept_secret
from judge.problem.lookup import Finder
from judge.report.screen import Screen
from judge.report.text import wrap


@click.command("check")
@click.argument("problems", metavar="[PROBLEM]...", nargs=-1, shell_complete=complete_problem)
@using(AGAINST, JOBS, REVEAL, CONFINEMENT)
def check_command(problems: tuple[str, ...], **values: Any) -> int:
    """Report every fault in the cases of each PROBLEM or ICPC package, or of all problems.

    \b
    Example:
      judge check bfs
    """
    from judge.report.upkeep import audit_lines
    from judge.upkeep.checking import audits

    has_faults = False
    with open_session(values) as (session, screen):
        for found in audits(session, problems):
            has_faults |= bool(found.faults)
            screen.print(audit_lines(found, screen.message_width))
    return 2 if has_faults else 0


@click.command("show")
@using(PROBLEM)
@click.argument("case", required=False, shell_complete=complete_case)
@using(REVEAL)
def show_command(problem: str, case: str | None, reveal: bool) -> None:
    """List the cases of PROBLEM with their sizes, or draw CASE beside its answer.

    \b
    Example:
      judge show bfs sample-1
    """
    from judge.report.cases import case_drawing, case_listing

    screen, found = Screen(), Finder().named(problem)
    options = Options(reveal=reveal)
    by_name = {known.name: known for known in found.cases}
    if case is None:
        faults = [line for fault in found.faults for line in wrap(fault, screen.width)]
        screen.print([*case_listing(found, conceals_secrets=options.conceals_secrets), *faults])
    elif case in by_name:
        if options.conceals_secrets and found.is_secret(by_name[case]):
            raise kept_secret(by_name[case].input)
        screen.print(case_drawing(found, by_name[case], screen.width, screen.height))
    else:
        advice = did_you_mean(case, by_name) or f" `{found.command('show')}` lists them."
        raise JudgeError(f"{found.name} has no case '{case}'.{advice}")


@click.command("doctor")
def doctor_command() -> None:
    """Say which languages and protections work here, and how to get the rest.

    \b
    Example:
      judge doctor
    """
    from judge.report.doctor import doctor_lines
    from judge.upkeep.machine import examine

    with open_session({}) as (session, screen):
        screen.status("trying each language and protection")
        screen.print(doctor_lines(examine(session), screen.width))
