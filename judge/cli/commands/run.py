"""`judge run`."""

from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from judge.cli.flags import (
    ANY_PATH,
    CONFINEMENT,
    INPUT_FILE,
    JUDGING,
    REPORTING,
    SELECTING,
    given,
    using,
)
from judge.cli.sessions import open_session
from judge.cli.suites import judge_and_report, with_baseline
from judge.grading.options import Options
from judge.language.build import CompileError
from judge.report.failure import explain_compile_error
from judge.report.outputs import Outputs


@click.command("run")
@click.argument("paths", metavar="SOLUTION...", nargs=-1, required=True, type=ANY_PATH)
@click.option(
    "--input", "single", type=INPUT_FILE, metavar="FILE", help="Just run on this (- for stdin)."
)
@using(SELECTING, JUDGING, REPORTING, CONFINEMENT)
@given(Options, Outputs)
def command(
    options: Options,
    outputs: Outputs,
    paths: tuple[Path, ...],
    single: BinaryIO | None,
    baseline: Path | None,
    watch: bool,
) -> int:
    """Judge each SOLUTION on its cases. Each is expected to get AC.

    \b
    Examples:
      judge run solutions/bfs.py
      judge run a.cpp --cases test/ -k sample --debug
    """
    if single is None:
        options = with_baseline(options, outputs, baseline)
        return judge_and_report(paths, options, outputs, verifying=False, watch=watch)
    others = {**vars(outputs), "baseline": baseline, "watch": watch}
    clashing = [f"--{name}" for name, value in others.items() if value]
    if len(paths) > 1:
        clashing.append("a second solution")
    if clashing:
        raise click.UsageError(f"--input runs one solution once, so it cannot take {clashing[0]}.")
    return _run_once(paths[0], single, options)


def _run_once(solution: Path, single: BinaryIO, options: Options) -> int:
    from judge.cli.paste import named_input
    from judge.report.unjudged import show_output, unjudged_lines
    from judge.suite.single_input import run_on_input

    with open_session(options, on_stderr=True) as (session, notes):
        try:
            result = run_on_input(
                session, solution, *named_input(single), partial(show_output, notes)
            )
        except CompileError as error:
            notes.print(
                explain_compile_error(str(error), error.hint, notes.width, notes.height - 2)
            )
            return 1
        notes.print(unjudged_lines(result, notes.width))
        return int(result.failed)
