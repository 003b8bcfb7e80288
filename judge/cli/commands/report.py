"""`judge report`."""

from pathlib import Path

import click

from judge.cli.flags import ANY_PATH, REPORTING, given, using
from judge.cli.reporting import with_baseline
from judge.grading.options import Options
from judge.report.outputs import Outputs
from judge.report.screen import Screen
from judge.report.terminal import TerminalReport
from judge.results.baseline import against_baseline
from judge.results.saved import read_result
from judge.results.shards import merge


@click.command("report")
@click.argument("files", metavar="RESULT.json...", nargs=-1, required=True, type=ANY_PATH)
@using(REPORTING)
@given(Options, Outputs)
def command(
    options: Options, outputs: Outputs, files: tuple[Path, ...], baseline: Path | None
) -> int:
    """Merge results saved by --json, render them again, and exit as the whole run would have.

    \b
    Example:
      judge report shard-1.json shard-2.json --html report.html
    """
    options = with_baseline(options, outputs, baseline)
    run = merge([(str(path), read_result(path)) for path in files])
    if options.baseline:
        run = against_baseline(run, options.baseline)
    if options.conceals_secrets:
        run = run.concealed()
    screen = Screen(on_stderr=bool(outputs.on_stdout))
    try:
        TerminalReport(screen, verifying=True).finish(run)
    finally:
        outputs.write(run, screen)
    return run.exit_code
