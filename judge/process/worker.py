"""The one way to start a program."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from judge.process.launcher_handle import Launcher
from judge.process.program import Invocation, Usage
from judge.process.streams import anonymous_file

# Enough for a solution, its reference, a generator, a validator and a checker or interactor.
_MAX_LAUNCHERS = 6


class Cancelled(BaseException):
    """The work was called off from another thread."""


class Worker:
    """Runs one thing at a time, and keeps the launchers of its latest programs ready."""

    def __init__(self) -> None:
        self._launchers: dict[object, Launcher] = {}
        self._is_cancelled = False
        self.cpu_seconds = 0.0  # Used by all its runs so far.

    def run(
        self, call: Invocation, stdin: BinaryIO | None = None, stdout: BinaryIO | None = None
    ) -> Usage:
        """Run to the end. Raises JudgeError or OSError when the judge itself fails."""
        if stdin is None or stdout is None:
            with anonymous_file() as no_input, anonymous_file() as discarded:
                return self.run(call, stdin or no_input, stdout or discarded)
        stdin.seek(0)
        with self.launcher(call) as launcher:
            launcher.start(call, stdin.fileno(), stdout.fileno())
            usage = launcher.finish()
        self.cpu_seconds += usage.cpu_seconds
        return usage

    @contextmanager
    def launcher(self, call: Invocation, *, piped: bool = False) -> Iterator[Launcher]:
        """The program's launcher, which is replaced if anything goes wrong while it is in use."""
        stack_bytes = call.limits.memory_bytes
        key = (call.program, stack_bytes, piped)
        launcher = self._launchers.get(key) or Launcher(call.program, stack_bytes, piped=piped)
        self._launchers = {other: kept for other, kept in self._launchers.items() if other != key}
        self._launchers[key] = launcher
        if len(self._launchers) > _MAX_LAUNCHERS:
            self._launchers.pop(next(iter(self._launchers))).close()
        try:
            if self._is_cancelled:
                raise Cancelled
            yield launcher
        except BaseException:
            self._launchers.pop(key).close()
            if self._is_cancelled:
                raise Cancelled from None
            raise

    def cancel(self) -> None:
        """End the current run and refuse any other. Any thread may call this."""
        self._is_cancelled = True
        for launcher in list(self._launchers.values()):
            launcher.hang_up()

    def close(self) -> None:
        self.cancel()
        while self._launchers:
            self._launchers.popitem()[1].close()
