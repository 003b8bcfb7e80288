"""`run`, `verify` and `report`."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import click

from judge.cli.parameters import (
    ANY_PATH,
    CONFINEMENT,
    INPUT_FILE,
    JUDGING,
    complete_case,
    options_from,
    parse_shard,
    using,
)
from judge.grading.results import RunResult
from judge.grading.runs import run_solutions, verify_solutions
from judge.grading.session import Session
from judge.report.outputs import Outputs
from judge.report.screen import Screen
from judge.report.terminal import TerminalReport, show_error


def _load_baseline(ctx: click.Context, _: click.Parameter, path: Path | None) -> RunResult | None:
    if path is None or ctx.resilient_parsing:
        return None
    from judge.report.saved import read_result

    return read_result(path)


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
        callback=_load_baseline,
        help="Compare with a saved result, and excuse its failures.",
    ),
    click.option("--reveal", is_flag=True, help="Show secret/ cases even when CI is set."),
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
        return _judge_or_watch(paths, values, verifying=False)
    clashing = [name for name in ("json", "junit", "html", "baseline", "watch") if values[name]]
    if clashing or len(paths) > 1:
        what = f"--{clashing[0]}" if clashing else "a second solution"
        raise click.UsageError(
            f"--input runs one solution once, unjudged, so it cannot take {what}."
        )
    from judge.cli.trying import try_once

    return try_once(paths[0], given, values)


@click.command("verify")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=ANY_PATH)
@click.option("--all", "all_cases", is_flag=True, help="Go on after a solution's first TLE.")
@using(_SELECTING, JUDGING, _REPORTING, CONFINEMENT)
def verify_command(paths: tuple[Path, ...], **values: Any) -> int:
    """Judge every solution under solutions/, or under each PATH, which may be an ICPC package.

    One in a folder such as wrong_answer/ must get that verdict. Any other must get AC.

    \b
    Examples:
      judge verify
      judge verify --baseline main.json --junit report.xml
    """
    return _judge_or_watch(paths, values, verifying=True)


@click.command("report")
@click.argument("files", metavar="RESULT.json...", nargs=-1, required=True, type=ANY_PATH)
@using(_REPORTING)
def report_command(files: tuple[Path, ...], **values: Any) -> int:
    """Merge results saved by --json, render them again, and exit as the whole run would have.

    \b
    Example:
      judge report shard-1.json shard-2.json --html report.html
    """
    from judge.grading.baseline import against_baseline
    from judge.grading.shards import merge
    from judge.report.saved import read_result

    outputs, options = _outputs(values), options_from(values)
    run = merge([(str(path), read_result(path)) for path in files])
    if options.baseline:
        run = against_baseline(run, options.baseline)
    if options.conceals_secrets:
        results = [
            replace(result, cases=tuple(case.concealed() for case in result.cases))
            for result in run.results
        ]
        run = replace(run, results=tuple(results))
    screen = Screen(on_stderr=bool(outputs.on_stdout))
    _conclude(run, TerminalReport(screen, verifying=True, verbose=False), outputs, screen)
    return run.exit_code


def _outputs(values: dict[str, Any]) -> Outputs:
    outputs = Outputs(values["json"], values["junit"], values["html"])
    if outputs.on_stdout > 1:
        raise click.UsageError("only one report can go to stdout. Give the other a file name.")
    return outputs


def _conclude(run: RunResult, report: TerminalReport, outputs: Outputs, screen: Screen) -> None:
    try:
        screen.clear_status()
        for error in run.errors:
            show_error(Screen(on_stderr=True), error)
        report.finish(run)
    finally:
        outputs.write(run, screen)


def _judge_or_watch(paths: tuple[Path, ...], values: dict[str, Any], *, verifying: bool) -> int:
    outputs = _outputs(values)
    options = options_from(values, digests=bool(outputs.json or values["baseline"]))

    def judge(session: Session, first: Collection[str] = ()) -> RunResult:
        with Screen(on_stderr=bool(outputs.on_stdout)) as screen:
            report = session.emit = TerminalReport(
                screen, verifying=verifying, verbose=options.verbose
            )
            run = (verify_solutions if verifying else run_solutions)(session, paths, first)
            _conclude(run, report, outputs, screen)
        return run

    def new_session() -> Session:
        return Session(options, must_confine=verifying)

    if values["watch"]:
        from judge.cli.watch import watch

        watch(new_session, judge, paths, verifying=verifying)
    with new_session() as session:
        return judge(session).exit_code
