"""Applying the rules that the judge prepared: some once, to the launcher, and the rest per run."""

from __future__ import annotations

import os
import resource
import sys

from . import family, kernel
from .supervise import MAX_THREADS
from .wire import OWN_PROCESS

_LINUX = sys.platform == "linux"
_SET_FLAGS, _SET_OWNER, _SET_SIGNAL = 4, 8, 10
_SPARE_DESCRIPTORS = 64


class Confinement:
    def __init__(
        self,
        handled: bytes,
        paths: list[tuple[str, int]],
        shared_filter: bytes,
        wants_listener: bool,
    ) -> None:
        """Empty rules confine nothing. Runs inherit all that is applied here."""
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        self._tripwire: tuple[int, ...] = ()
        if _LINUX:
            kernel.prctl(kernel.SET_CHILD_SUBREAPER, 1)
            # A backstop between two ticks of the supervisor. It counts all of the user's threads.
            _lower(resource.RLIMIT_NPROC, family.threads_on_machine() + 4 * MAX_THREADS)
            self._tripwire = _make_tripwire()
        self._handled = handled
        self._own_process_rights = dict(paths).get(OWN_PROCESS)
        self._rules = _opened([rule for rule in paths if rule[0] != OWN_PROCESS] if handled else [])
        is_reusable = handled and not self._own_process_rights
        self._ruleset = kernel.make_ruleset(handled, self._rules) if is_reusable else None
        self.listeners: list[int] = []  # For whoever answers the calls that are suspended.
        self._run_filter = b""
        if handled or shared_filter:
            kernel.prctl(kernel.SET_NO_NEW_PRIVILEGES, 1)
            kernel.drop_capabilities()
        if shared_filter and wants_listener:
            header = kernel.filter_header(shared_filter)
            self.listeners.append(kernel.enforce_filter_with_listener(header))
        elif shared_filter:
            kernel.enforce_filter(kernel.filter_header(shared_filter))

    def filter_runs_with(self, code: bytes) -> None:
        self._run_filter = code
        self._run_filter_header = kernel.filter_header(code)

    def tie_to_launcher(self, group: int) -> None:
        """Have the kernel kill a run's whole process group if the launcher dies."""
        for end in self._tripwire:
            kernel.call("fcntl", end, _SET_OWNER, -group)

    def enter(self, cpu_seconds: float, file_bytes: int) -> None:
        """Confine the calling process, which is a fresh fork of the launcher."""
        os.setpgid(0, 0)
        _lower(resource.RLIMIT_FSIZE, file_bytes + 1)
        # Only a backstop, so the hard limit is left for programs that set a limit of their own.
        _lower(
            resource.RLIMIT_CPU, int(cpu_seconds) + 2, resource.getrlimit(resource.RLIMIT_CPU)[1]
        )
        if _LINUX:
            kernel.prctl(kernel.SET_PARENT_DEATH_SIGNAL, family.SIGKILL)
        if self._ruleset:
            kernel.enforce_ruleset(self._ruleset)
        elif self._handled and self._own_process_rights:
            own_process = os.open(OWN_PROCESS, os.O_PATH)
            rules = [*self._rules, (own_process, self._own_process_rights)]
            ruleset = kernel.make_ruleset(self._handled, rules)
            kernel.enforce_ruleset(ruleset)
            os.close(ruleset)
            os.close(own_process)
        if self._run_filter:
            kernel.enforce_filter(self._run_filter_header)


def _make_tripwire() -> tuple[int, int]:
    """A pipe that signals its owner when either end closes. The signal is set to SIGKILL."""
    ends = os.pipe()
    for end in ends:
        kernel.call("fcntl", end, _SET_SIGNAL, family.SIGKILL)
        kernel.call("fcntl", end, _SET_FLAGS, os.O_ASYNC)
    return ends


def _opened(paths: list[tuple[str, int]]) -> list[tuple[int, int]]:
    """They stay open: on WSL's /mnt/c and Docker Desktop's mounts, a rule holds only that long."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < len(paths) + _SPARE_DESCRIPTORS:
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    rules = []
    for path, rights in paths:
        try:
            rules.append((os.open(path, os.O_PATH | os.O_NOFOLLOW), rights))
        except (FileNotFoundError, PermissionError):
            continue
    return rules


def _lower(kind: int, value: int, hard: int | None = None) -> None:
    try:
        resource.setrlimit(kind, (value, value if hard is None else hard))
    except ValueError:
        pass  # The user's own limit is already lower.
