"""Applying the rules that the judge prepared: some once, to the launcher, and the rest per run."""

from __future__ import annotations

import os
import resource
import sys

from . import family, kernel
from .supervise import MAX_THREADS
from .wire import OWN_PROCESS

_LINUX = sys.platform == "linux"


class Confinement:
    def __init__(
        self, handled: bytes, paths: list[tuple[str, int]], shared_filter: bytes, run_filter: bytes
    ) -> None:
        """Empty rules confine nothing. Runs inherit all that is applied here."""
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if _LINUX:
            kernel.prctl(kernel.SET_CHILD_SUBREAPER, 1)
            # A backstop between two ticks of the supervisor. It counts all of the user's threads.
            _lower(resource.RLIMIT_NPROC, family.threads_on_machine() + 4 * MAX_THREADS)
        self._handled, self._paths = handled, paths
        is_reusable = handled and OWN_PROCESS not in dict(paths)
        self._ruleset = kernel.make_ruleset(handled, paths) if is_reusable else None
        self.listeners: list[int] = []  # For the judge, who answers the calls that are suspended.
        self._run_filter = run_filter
        self._run_filter_header = kernel.filter_header(run_filter)
        if handled or shared_filter:
            kernel.prctl(kernel.SET_NO_NEW_PRIVILEGES, 1)
            kernel.drop_capabilities()
        if shared_filter:
            header = kernel.filter_header(shared_filter)
            self.listeners = kernel.enforce_filter_with_listener(header)

    def enter(self, cpu_seconds: float, file_bytes: int) -> None:
        """Confine the calling process, which is a fresh fork of the launcher."""
        os.setpgid(0, 0)
        _lower(resource.RLIMIT_FSIZE, file_bytes + 1)
        _lower(resource.RLIMIT_CPU, int(cpu_seconds) + 2)
        if _LINUX:
            kernel.prctl(kernel.SET_PARENT_DEATH_SIGNAL, family.SIGKILL)
        if self._handled:
            ruleset = self._ruleset or kernel.make_ruleset(self._handled, self._paths)
            kernel.enforce_ruleset(ruleset)
            os.close(ruleset)
        if self._run_filter:
            kernel.enforce_filter(self._run_filter_header)


def _lower(kind: int, value: int) -> None:
    try:
        resource.setrlimit(kind, (value, value))
    except ValueError:
        pass  # The user's own limit is already lower.
