"""`judge verify`."""

from pathlib import Path

import click

from judge.cli.flags import ANY_PATH, CONFINEMENT, JUDGING, REPORTING, SELECTING, given, using
from judge.cli.suites import judge_and_report, with_baseline
from judge.grading.options import Options
from judge.report.outputs import Outputs


@click.command("verify")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=ANY_PATH)
@using(SELECTING, JUDGING, REPORTING, CONFINEMENT)
@given(Options, Outputs)
def command(
    options: Options, outputs: Outputs, paths: tuple[Path, ...], baseline: Path | None, watch: bool
) -> int:
    """Judge every solution under solutions/, or under each PATH, which may be an ICPC package.

    One in a folder such as wrong_answer/ must get that verdict. Any other must get AC.

    \b
    Examples:
      judge verify
      judge verify --baseline main.json --junit report.xml
    """
    options = with_baseline(options, outputs, baseline)
    return judge_and_report(paths, options, outputs, verifying=True, watch=watch)
