"""`run`, `verify` and `report`."""

from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import click

from judge.cli.parameters import (
    ANY_PATH,
    CONFINEMENT,
    INPUT_FILE,
    JUDGING,
    REVEAL,
    complete_case,
    open_session,
    options_from,
    parse_shard,
    using,
)
from judge.errors import JudgeError, describe_error
from judge.grading.options import Options
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.report.failure import explain_compile_error
from judge.report.outputs import Outputs
from judge.report.screen import Screen
from judge.report.terminal import TerminalReport
from judge.results.records import RunResult
from judge.suite.planning import judge_paths

_DESTINATION = click.Path(dir_okay=False, allow_dash=True, readable=False)
_SELECTING = [
    click.option(
        "-k",
        "patterns",
        multiple=True,
        metavar="PATTERN",
        shell_complete=complete_case,
        help="Only cases with this name, part of a name or glob.",
    ),
    click.option("-x", "fail_fast", is_flag=True, help="Stop at the first failure."),
    click.option("--all", "all_cases", is_flag=True, help="Run every case, even after TLEs."),
    click.option("-v", "verbose", is_flag=True, help="Show every case, with its stderr."),
    click.option("--shard", metavar="K/N", callback=parse_shard, help="Do one of N equal parts."),
    click.option("--watch", is_flag=True, help="Run again on every save."),
]
_REPORTING = [
    click.option("--json", type=_DESTINATION, help="Save the result (- for stdout)."),
    click.option("--junit", type=_DESTINATION, help="Write JUnit XML."),
    click.option("--html", type=_DESTINATION, help="Write one self-contained page."),
    click.option(
        "--baseline",
        type=ANY_PATH,
        metavar="FILE",
        help="Compare with a saved result, and excuse its failures.",
    ),
    *REVEAL,
]


@click.command("run")
@click.argument("paths", metavar="SOLUTION...", nargs=-1, required=True, type=ANY_PATH)
@click.option(
    "--input", "given", type=INPUT_FILE, metavar="FILE", help="Just run on this (- for stdin)."
)
@using(_SELECTING, JUDGING, _REPORTING, CONFINEMENT)
def run_command(paths: tuple[Path, ...], given: BinaryIO | None, **values: Any) -> int:
    """Judge each SOLUTION on its cases. Each is expected to get AC.

    \b
    Examples:
      judge run solutions/bfs.py
      judge run a.cpp --cases test/ -k sample --debug
    """
    if given is None:
        return _judge_or_watch(paths, values)
    clashing = [name for name in ("json", "junit", "html", "baseline", "watch") if values[name]]
    if clashing or len(paths) > 1:
        what = f"--{clashing[0]}" if clashing else "a second solution"
        raise click.UsageError(
            f"--input runs one solution once, unjudged, so it cannot take {what}."
        )
    return _try_once(paths[0], given, values)


@click.command("verify")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=ANY_PATH)
@using(_SELECTING, JUDGING, _REPORTING, CONFINEMENT)
def verify_command(paths: tuple[Path, ...], **values: Any) -> int:
    """Judge every solution under solutions/, or under each PATH, which may be an ICPC package.

    One in a folder such as wrong_answer/ must get that verdict. Any other must get AC.

    \b
    Examples:
      judge verify
      judge verify --baseline main.json --junit report.xml
    """
    return _judge_or_watch(paths, values | {"verifying": True})


@click.command("report")
@click.argument("files", metavar="RESULT.json...", nargs=-1, required=True, type=ANY_PATH)
@using(_REPORTING)
def report_command(files: tuple[Path, ...], **values: Any) -> int:
    """Merge results saved by --json, render them again, and exit as the whole run would have.

    \b
    Example:
      judge report shard-1.json shard-2.json --html report.html
    """
    from judge.results.baseline import against_baseline
    from judge.results.saved import read_result
    from judge.results.shards import merge

    options, outputs = _options_and_outputs(values | {"verifying": True})
    run = merge([(str(path), read_result(path)) for path in files])
    if options.baseline:
        run = against_baseline(run, options.baseline)
    if options.conceals_secrets:
        run = run.concealed()
    screen = Screen(on_stderr=bool(outputs.on_stdout))
    try:
        TerminalReport(screen, options).finish(run)
    finally:
        outputs.write(run, screen)
    return run.exit_code


def _options_and_outputs(values: dict[str, Any]) -> tuple[Options, Outputs]:
    outputs, baseline = Outputs(values["json"], values["junit"], values["html"]), None
    outputs.check(values["baseline"])
    if values["baseline"]:
        from judge.results.saved import read_result

        baseline = read_result(values["baseline"])
    return options_from(values, baseline=baseline, digests=bool(outputs.json or baseline)), outputs


def _judge_or_watch(paths: tuple[Path, ...], values: dict[str, Any]) -> int:
    options, outputs = _options_and_outputs(values)
    with Screen(on_stderr=bool(outputs.on_stdout)) as screen:
        report = TerminalReport(screen, options)

        def judge(session: Session) -> RunResult:
            try:
                run = judge_paths(session, paths)
            except (JudgeError, OSError) as error:
                # It goes into the reports too, so that no earlier, passing one is left in place.
                run = RunResult((), (describe_error(error),))
            try:
                report.finish(run)
            finally:
                outputs.write(run, screen)
            return run

        if values["watch"]:
            from judge.suite.watching import watch

            watch(options, paths, report, judge, screen.clear, outputs.files)
        with Session(options, report) as session:
            return judge(session).exit_code


def _try_once(solution: Path, given: BinaryIO, values: dict[str, Any]) -> int:
    from judge.cli.paste import named_input
    from judge.report.unjudged import show_output, unjudged_lines
    from judge.suite.single_input import try_input

    with open_session(values, on_stderr=True) as (session, notes):
        try:
            result = try_input(session, solution, *named_input(given), partial(show_output, notes))
        except CompileError as error:
            notes.print(
                explain_compile_error(str(error), error.hint, notes.width, notes.height - 2)
            )
            return 1
        notes.print(unjudged_lines(result, notes.width))
        return int(result.failed)
