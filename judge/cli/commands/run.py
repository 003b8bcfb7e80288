"""`judge run`."""

from contextlib import suppress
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
from judge.cli.reporting import judge_and_report, with_baseline
from judge.cli.sessions import open_session
from judge.errors import JudgeError
from judge.grading.options import Options
from judge.language.build import CompileError
from judge.problem.landmarks import absolute
from judge.problem.lookup import Finder
from judge.report.failure import explain_compile_error
from judge.report.outputs import Outputs
from judge.report.screen import Screen
lazy from judge.cli.paste import named_input
lazy from judge.problem.discovery import find_solutions
lazy from judge.report.single_input import show_output, show_piece, unjudged_lines
lazy from judge.suite.saved_last import saved_last, solution_of_problem
lazy from judge.suite.single_input import converse_by_hand, run_on_input


@click.command("run")
@click.argument("paths", metavar="[SOLUTION]...", nargs=-1, type=ANY_PATH)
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

    With none, it takes the solution that was saved last. A problem's name stands for its solution.

    \b
    Examples:
      judge run
      judge run bfs --watch
      judge run a.cpp --cases test/ -k sample --debug
    """
    follow = _folder_to_follow(paths) if watch and not options.cases else None
    if follow is None:
        paths = _solutions_meant(paths)
    if single is None:
        options = with_baseline(options, outputs, baseline)
        return judge_and_report(
            paths, options, outputs, verifying=False, watch=watch, follow=follow
        )
    others = {**vars(outputs), "baseline": baseline, "watch": watch}
    clashing = [f"--{name}" for name, value in others.items() if value]
    if len(paths) > 1:
        clashing.append("a second solution")
    if clashing:
        raise click.UsageError(f"--input runs one solution once, so it cannot take {clashing[0]}.")
    return _run_once(paths[0], single, options)


def _folder_to_follow(paths: tuple[Path, ...]) -> Path | None:
    """The folder in which any solution that is saved is to be judged."""
    if not paths:
        return Path.cwd()
    if len(paths) > 1 or not paths[0].is_dir():
        return None
    folder = absolute(paths[0])
    with suppress(JudgeError):
        if find_solutions([folder], Finder()) == [folder]:  # It is one program.
            return None
    return folder


def _solutions_meant(paths: tuple[Path, ...]) -> tuple[Path, ...]:
    if paths and all(path.exists() for path in paths):
        return paths
    finder = Finder()
    if not paths:
        solution, note = saved_last(Path.cwd(), finder)
        Screen(on_stderr=True).print([f"note: {note}"] if note else [])
        return (solution,)
    return tuple(
        path if path.exists() else solution_of_problem(str(path), finder) or path for path in paths
    )


def _run_once(solution: Path, single: BinaryIO, options: Options) -> int:
    with open_session(options, on_stderr=True) as (session, notes):
        try:
            problem = session.problems.of_solution_or_empty(absolute(solution))
            if single.isatty() and problem.is_interactive:
                result = converse_by_hand(session, solution, single, partial(show_piece, notes))
            else:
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
