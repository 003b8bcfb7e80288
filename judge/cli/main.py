"""The `judge` command: picks a subcommand, and turns its outcome into an exit code."""

import gc
import os
import sys
from typing import NoReturn
lazy import signal

lazy import click

lazy from judge.cli.group import judge
lazy from judge.errors import JudgeError, describe_error
lazy from judge.report.screen import ReaderGone, Screen
lazy from judge.report.terminal import show_error

# Exit codes beyond 0 (as expected), 1 (a failure) and 2 (a fault in the set-up).
INTERRUPTED = 130
READER_GONE = 141


def main() -> NoReturn:
    if sys.platform == "win32":
        print("error: judge needs Linux or macOS. On Windows, run it in WSL.", file=sys.stderr)
        sys.exit(2)
    _open_closed_streams()
    # Collecting during the imports would find nothing, and costs several milliseconds.
    gc.set_threshold(100_000)
    try:
        code = _dispatch()
    except KeyboardInterrupt:
        code = INTERRUPTED
    # Everything is flushed and cleaned up by now. The interpreter's own teardown is only slow.
    os._exit(code)


def _open_closed_streams() -> None:
    """After `>&-`, the next file that the judge opened would take the place of stdout."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115


def _dispatch() -> int:
    def interrupt(number: int, _: object) -> None:
        # `timeout` sends its signal twice, and the second must not cut the reports short.
        signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    try:
        return judge.main(prog_name="judge", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return 2
    except click.Abort:
        return INTERRUPTED
    except ReaderGone:
        return READER_GONE
    except (JudgeError, OSError) as error:
        show_error(Screen(on_stderr=True), describe_error(error))
        return 2
