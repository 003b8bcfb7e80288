"""`--watch`: judge in the background, and start over whenever a file is saved."""

import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import NoReturn

import click

from judge.errors import JudgeError, describe_error
from judge.grading.results import RunResult
from judge.grading.session import Session
from judge.grading.watching import wait_for_change, watched_paths
from judge.process.worker import Cancelled
from judge.report.screen import ReaderGone, Screen
from judge.report.terminal import show_error
from judge.report.text import paint


def watch(
    new_session: Callable[[], Session],
    judge: Callable[[Session, Collection[str]], RunResult],
    paths: Sequence[Path],
    *,
    verifying: bool,
) -> NoReturn:
    failed: set[str] = set()
    notices = Screen(on_stderr=True)

    def judge_once(session: Session) -> None:
        nonlocal failed
        with suppress(Cancelled, ReaderGone):
            try:
                run = judge(session, failed)
                failed = {
                    case.name for result in run.results for case in result.unexpected
                } or failed
            except (JudgeError, OSError) as error:
                show_error(notices, describe_error(error))
            notices.print([paint("Watching for changes. Ctrl-C ends it.", "faint")])

    while True:
        with new_session() as session:
            runner = Thread(target=judge_once, args=[session], daemon=True)
            try:
                wait_for_change(watched_paths(session, paths, verifying=verifying), runner.start)
            finally:
                session.pool.cancel()
                if runner.ident:
                    runner.join()
        if sys.stdout.isatty():
            click.clear()
