"""`judge show`."""

import click

from judge.cli.flags import PROBLEM, REVEAL, complete_case, given, using
from judge.errors import JudgeError, did_you_mean
from judge.grading.options import Options, kept_secret
from judge.problem.arguments import problem_named
from judge.problem.lookup import Finder
from judge.report.cases import case_drawing, case_listing
from judge.report.layout import wrap
from judge.report.screen import Screen


@click.command("show")
@using(PROBLEM)
@click.argument("case", required=False, shell_complete=complete_case)
@using(REVEAL)
@given(Options)
def command(options: Options, problem: str, case: str | None) -> None:
    """List the cases of PROBLEM with their sizes, or draw CASE beside its answer.

    \b
    Example:
      judge show bfs sample-1
    """
    screen, found = Screen(), problem_named(problem, Finder())
    by_name = {known.name: known for known in found.cases}
    if case is None:
        faults = [line for fault in found.faults for line in wrap(fault, screen.width)]
        screen.print([*case_listing(found, conceals_secrets=options.conceals_secrets), *faults])
    elif case not in by_name:
        advice = did_you_mean(case, by_name) or f" `{found.command('show')}` lists them."
        raise JudgeError(f"{found.name} has no case '{case}'.{advice}")
    elif options.conceals(found, by_name[case]):
        raise kept_secret(by_name[case].input)
    else:
        screen.print(case_drawing(found, by_name[case], screen.width, screen.height))
