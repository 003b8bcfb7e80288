"""Applying the rules that the judge prepared: some once, to the launcher, and the rest per run."""

from __future__ import annotations

import fcntl
import os
import resource
import sys

from . import family, kernel
from .supervise import MAX_THREADS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LINUX = sys.platform == "linux"
_SET_FLAGS, _SET_OWNER, _SET_SIGNAL = 4, 8, 10
_SPARE_DESCRIPTORS = 64


class Confinement:
    def __init__(
        self,
        handled: bytes,
        paths: list[tuple[str, int]],
        own_process_rights: tuple[int, int],
        shared_filter: bytes,
        wants_listener: bool,
    ) -> None:
        """Empty rules confine nothing. Runs inherit all that is applied here.

        `own_process_rights` are those to /proc/self, for a warm run and for a cold one.
        """
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        self._tripwire: tuple[int, ...] = ()
        self._steps: list[Callable[[], object]] = []  # What each run does to itself.
        if _LINUX:
            kernel.prctl(kernel.SET_CHILD_SUBREAPER, 1)
            # Stops a fork bomb between two of the supervisor's ticks. The limit counts all of the
            # user's threads, so those that exist are added.
            _lower(resource.RLIMIT_NPROC, family.threads_on_machine() + 4 * MAX_THREADS)
            self._tripwire = _make_tripwire()
            on_death = (kernel.SET_PARENT_DEATH_SIGNAL, family.SIGKILL, 0, 0, 0)
            self._steps.append(kernel.prepared("prctl", *on_death))
        rules = _opened(paths)
        if_warm, if_cold = own_process_rights
        self._landlock_warm = self._landlock_cold = _landlock_step(handled, rules, if_warm)
        if if_cold != if_warm:
            self._landlock_cold = _landlock_step(handled, rules, if_cold)
        self.listeners: list[int] = []  # For whoever answers the calls that are suspended.
        if handled or shared_filter:
            kernel.prctl(kernel.SET_NO_NEW_PRIVILEGES, 1)
            kernel.drop_capabilities()
        if shared_filter and wants_listener:
            header = kernel.filter_header(shared_filter)
            self.listeners.append(kernel.enforce_filter_with_listener(header))
        elif shared_filter:
            kernel.filter_enforcer(kernel.filter_header(shared_filter))()
        self._hard_cpu_limit = resource.getrlimit(resource.RLIMIT_CPU)[1]

    def filter_runs_with(self, code: bytes) -> None:
        if code:
            self._run_filter = code  # The header points into it.
            self._steps.append(kernel.filter_enforcer(kernel.filter_header(code)))

    def enter(self, cpu_seconds: float, file_bytes: int, is_cold: bool) -> None:
        """Confine the calling process, which is a fresh fork of the launcher."""
        os.setpgid(0, 0)
        for end in self._tripwire:
            fcntl.fcntl(end, _SET_OWNER, -os.getpid())
        _lower(resource.RLIMIT_FSIZE, file_bytes + 1)
        # Only a backstop, so the hard limit is left for programs that set a limit of their own.
        _lower(resource.RLIMIT_CPU, int(cpu_seconds) + 2, self._hard_cpu_limit)
        landlock = self._landlock_cold if is_cold else self._landlock_warm
        landlock()
        for step in self._steps:
            step()


def _landlock_step(
    handled: bytes, rules: list[tuple[int, int]], own_rights: int
) -> Callable[[], object]:
    if not handled:
        return lambda: None
    if not own_rights:
        return kernel.ruleset_enforcer(kernel.make_ruleset(handled, rules))

    def with_own_process() -> None:
        """That is another folder for each run, so each makes a ruleset of its own."""
        own_process = os.open("/proc/self/", kernel.O_PATH)
        ruleset = kernel.make_ruleset(handled, [*rules, (own_process, own_rights)])
        kernel.ruleset_enforcer(ruleset)()
        os.close(ruleset)
        os.close(own_process)

    return with_own_process


def _make_tripwire() -> tuple[int, int]:
    """A pipe that sends SIGKILL to its owner when it closes, as it does if the launcher dies.

    Each run makes its process group the owner. The parent-death signal would miss its children.
    """
    ends = os.pipe()
    for end in ends:
        fcntl.fcntl(end, _SET_SIGNAL, family.SIGKILL)
        fcntl.fcntl(end, _SET_FLAGS, os.O_ASYNC)
    return ends


def _opened(paths: list[tuple[str, int]]) -> list[tuple[int, int]]:
    """They stay open: on WSL's /mnt/c and Docker Desktop's mounts, a rule holds only that long."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < len(paths) + _SPARE_DESCRIPTORS:
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    rules = []
    for path, rights in paths:
        try:
            rules.append((os.open(path, kernel.O_PATH | os.O_NOFOLLOW), rights))
        except (FileNotFoundError, PermissionError):
            continue
    return rules


def _lower(kind: int, value: int, hard: int | None = None) -> None:
    try:
        resource.setrlimit(kind, (value, value if hard is None else hard))
    except ValueError:
        pass  # The user's own limit is already lower.
