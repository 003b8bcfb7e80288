"""Where lines are printed, and the live line beneath them."""

import os
import re
import sys
import threading
from collections.abc import Iterable
from typing import Self

import click
lazy from rich.console import Console, RenderableType
lazy from rich.live import Live
lazy from rich.progress_bar import ProgressBar
lazy from rich.table import Table
lazy from rich.text import Text as RichText

from judge.report.layout import UNLIMITED, clip
from judge.report.text import Line, Text

# Most runs end sooner than this, and so never pay for importing rich.
_LIVE_AFTER_SECONDS = 0.2
_ANSI_STYLES = {
    "good": "32",
    "bad": "1;31",
    "limit": "1;35",
    "faint": "2",
    "strong": "1",
    "wall": "34",
    "special": "1;35;7",
    "differs": "1;30;103",
    "white": "30;47",
    "green": "30;42",
    "red": "97;41",
}
_PIPED_SIZE = os.terminal_size((100, 50))


class ReaderGone(BaseException):
    """The output was piped to a program that has stopped reading."""


def defused(text: str) -> str:
    """CI runners obey `::` at the start of a log line, and `##[` anywhere in one."""
    text = re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1:\\", text) if "::" in text else text
    return re.sub(r"##(?=(vso)?\[)", r"#\\#", text) if "##" in text else text


def _with_ansi(line: Line) -> str:
    return "".join(
        f"\x1b[{_ANSI_STYLES[role]}m{text}\x1b[0m" if role else text for text, role in line.spans
    )


class Screen:
    def __init__(self, *, on_stderr: bool = False) -> None:
        self._on_stderr = on_stderr
        stream = sys.stderr if on_stderr else sys.stdout
        self.is_terminal = stream.isatty()
        size = os.get_terminal_size(stream.fileno()) if self.is_terminal else _PIPED_SIZE
        self.width, self.height = max(size.columns or 80, 40), max(size.lines or 24, 16)
        # In a log, each message stays on one line, where tools can find its file name.
        self.message_width = self.width if self.is_terminal else UNLIMITED
        wants_plain = bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
        self._is_styled = self.is_terminal and not wants_plain
        self._status: tuple[str, int, int] = ("", 0, 0)
        self._animator: threading.Thread | None = None
        self._stop = threading.Event()
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear_status()

    def print(self, lines: Iterable[Text]) -> None:
        rendered = (
            _with_ansi(Line(line)) if self._is_styled else Line(line).plain for line in lines
        )
        text = "".join(line.rstrip(" ") + "\n" for line in rendered)
        self.print_raw(text if self._is_styled else defused(text))

    def print_raw(self, text: str) -> None:
        with self._lock:
            self.clear_status()
            try:
                click.echo(text, nl=False, err=self._on_stderr, color=True)
            except BrokenPipeError:
                raise ReaderGone from None

    def clear(self) -> None:
        if self._is_styled:
            self.print_raw("\x1b[2J\x1b[H")

    def status(self, text: str, done: int = 0, total: int = 0) -> None:
        self._status = (text, done, total)
        if self._is_styled and self._animator is None:
            with self._lock:
                if self._animator is None:
                    self._stop.clear()
                    self._animator = threading.Thread(target=self._animate, daemon=True)
                    self._animator.start()

    def clear_status(self) -> None:
        with self._lock:
            if self._animator:
                self._stop.set()
                self._animator.join()
                self._animator = None

    def _animate(self) -> None:
        if self._stop.wait(_LIVE_AFTER_SECONDS):
            return

        def render() -> RenderableType:
            text, done, total = self._status
            row = Table.grid(padding=(0, 1))
            bar = ProgressBar(total or None, done, width=16, complete_style="blue")
            row.add_row(bar, RichText(clip(text, self.width - 18).plain))
            return row

        with Live(
            get_renderable=render,
            console=Console(stderr=self._on_stderr),
            transient=True,
            refresh_per_second=8,
            redirect_stdout=False,
            redirect_stderr=False,
        ):
            self._stop.wait()
