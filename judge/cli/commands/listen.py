"""`judge listen`."""

import click

from judge.cli.flags import STARTER_LANGUAGE, using
from judge.errors import JudgeError, describe_error
from judge.report.screen import Screen
from judge.report.terminal import show_error
from judge.report.upkeep import received_lines
from judge.upkeep.competitive_companion import parse_task, store_task
from judge.upkeep.listener import requests
from judge.upkeep.scaffold import starter_language


@click.command("listen")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=10043, metavar="N", help="[default: 10043]"
)
@using(STARTER_LANGUAGE)
def command(port: int, language: str) -> None:
    """Receive problems and contests from the Competitive Companion browser extension.

    \b
    Example:
      judge listen --language cpp
    """
    screen, starter = Screen(), starter_language(language)

    def announce(bound: int) -> None:
        screen.print(
            [f"Listening on localhost:{bound}. Click the extension's + on a problem page."]
        )

    for body in requests(port, announce):
        try:
            screen.print(received_lines(store_task(parse_task(body), starter), screen.width))
        except (JudgeError, OSError) as error:
            show_error(Screen(on_stderr=True), describe_error(error))
