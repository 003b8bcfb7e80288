"""Opening a session together with the screen that shows its progress."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from judge.grading.options import Options
from judge.grading.session import Session
from judge.problem.overrides import Overrides
from judge.report.screen import Screen
from judge.report.terminal import show_status


@contextmanager
def open_session(
    options: Options,
    overrides: Overrides | None = None,
    *,
    hash_seed: int | None = None,
    on_stderr: bool = False,
    verifying: bool = False,
) -> Iterator[tuple[Session, Screen]]:
    """For commands whose only events are status lines."""
    with Screen(on_stderr=on_stderr) as screen:
        emit = partial(show_status, screen)
        with Session(
            options, emit, verifying=verifying, overrides=overrides, hash_seed=hash_seed
        ) as session:
            yield session, screen
