"""`new`, `import` and `listen`: the commands that make problems."""

import shlex
from pathlib import Path

import click

from judge.cli.parameters import EXISTING_PATH, PROBLEM, REVEAL, using
from judge.errors import JudgeError, describe_error, shown
from judge.grading.options import Options
from judge.report.screen import Screen
from judge.report.terminal import show_error
from judge.report.text import counted, paint, visible, wrap
from judge.upkeep.scaffold import problem_folder, scaffold, starter_language

_LANGUAGE = click.option(
    "--language",
    default="python",
    show_default=True,
    metavar="NAME",
    help="For the starter solution.",
)


def _command(*words: object) -> str:
    return visible(shlex.join(["judge", *map(str, words)]))


@click.command("new")
@click.argument("problem")
@_LANGUAGE
@click.option("--grid", is_flag=True, help='The input is "H W" and then H rows.')
def new_command(problem: str, language: str, grid: bool) -> None:
    """Make cases/PROBLEM/ with a commented problem.toml, and a starter solution.

    \b
    Example:
      judge new maze --grid --language cpp
    """
    made = scaffold(problem, starter_language(language), grid=grid)
    if not made.created:
        raise JudgeError(f"{shown(problem_folder(problem))} exists already. Choose another name.")
    add, run = _command("add", problem), _command("run", shown(made.solution))
    width = max(len(add), len(run))
    Screen().print(
        [
            *(f"{paint('wrote', 'good')} {visible(shown(path))}" for path in made.created),
            "Next:",
            f"  {add:{width}}  {paint('# paste a sample and its answer', 'faint')}",
            f"  {run}",
        ]
    )


@click.command("import")
@using(PROBLEM)
@click.argument("source", type=EXISTING_PATH)
@click.option("--force", is_flag=True, help="Replace cases of the same name.")
@using(REVEAL)
def import_command(problem: str, source: Path, force: bool, reveal: bool) -> None:
    """Copy the cases in SOURCE, a folder or zip, into cases/PROBLEM/: all of them, or none.

    \b
    Example:
      judge import abc300_c ~/Downloads/abc300_c.zip
    """
    from judge.upkeep.importing import import_cases

    done = import_cases(
        problem, source, force=force, conceals_secrets=Options(reveal=reveal).conceals_secrets
    )
    lines = [
        f"{paint('wrote', 'good')} {counted(done.written, 'case')} to {visible(shown(done.folder))}"
    ]
    if done.unchanged:
        lines.append(f"{done.unchanged:,} were there already.")
    if done.without_answer:
        lines.append(
            f"{done.without_answer:,} lack an answer: {_command('add', problem, '--missing')}"
        )
    if done.is_from_package:
        lines.append("Its limits, flags and validators were not copied: set them in problem.toml.")
    Screen().print(lines)


@click.command("listen")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=10043, metavar="N", help="[default: 10043]"
)
@_LANGUAGE
def listen_command(port: int, language: str) -> None:
    """Receive problems and contests from the Competitive Companion browser extension.

    \b
    Example:
      judge listen --language cpp
    """
    from judge.upkeep.companion import parse_task, requests, store_task

    screen, starter = Screen(), starter_language(language)

    def announce(bound: int) -> None:
        screen.print(
            [f"Listening on localhost:{bound}. Click the extension's + on a problem page."]
        )

    for body in requests(port, announce):
        try:
            received = store_task(parse_task(body), starter)
        except (JudgeError, OSError) as error:
            show_error(Screen(on_stderr=True), describe_error(error))
            continue
        made = received.scaffold
        notes = [
            line for note in received.notes for line in wrap(f"note: {note}", screen.width, "  ")
        ]
        title = f"{paint(visible(made.name), 'good')}: {counted(received.samples, 'sample')}"
        screen.print([title, *notes, f"  {_command('run', shown(made.solution))}"])
