"""`judge verify`."""

from pathlib import Path

import click

from judge.cli.flags import ANY_PATH, CONFINEMENT, JUDGING, REPORTING, SELECTING, given, using
from judge.cli.reporting import judge_and_report, judge_submission_and_report, with_baseline
from judge.grading.options import Options
from judge.report.outputs import Outputs


@click.command("verify")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=ANY_PATH)
@click.option("--submitted", metavar="REF", help="Judge only what this git ref adds or changes.")
@using(SELECTING, JUDGING, REPORTING, CONFINEMENT)
@given(Options, Outputs)
def command(
    options: Options,
    outputs: Outputs,
    paths: tuple[Path, ...],
    submitted: str | None,
    baseline: Path | None,
    watch: bool,
) -> int:
    """Judge every solution under solutions/, or under each PATH, which may be an ICPC package.

    One in a folder such as wrong_answer/ must get that verdict. Any other must get AC.

    \b
    Examples:
      judge verify
      judge verify --csv marks.csv
      judge verify --baseline main.json --reuse --junit report.xml
      judge verify --submitted origin/ada
    """
    if submitted is not None and (baseline or watch):
        clashing = "--baseline" if baseline else "--watch"
        raise click.UsageError(
            f"--submitted judges one commit afresh, so it cannot take {clashing}."
        )
    options = with_baseline(options, outputs, baseline)
    if submitted is not None:
        return judge_submission_and_report(submitted, paths, options, outputs)
    return judge_and_report(paths, options, outputs, verifying=True, watch=watch)
