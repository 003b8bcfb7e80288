"""The processes of a run: finding, measuring and ending them. Without /proc, none are seen."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

IS_PYPY = sys.implementation.name == "pypy"
# PyPy's `os.wait4` would import this module late, where a warm run could see it.
wait4 = __import__("_pypy_wait").wait4 if IS_PYPY else os.wait4
SIGKILL = 9
_MAX_NEW_IDS, _FULL_CENSUS_EVERY = 100, 20
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
_PAGE = os.sysconf("SC_PAGE_SIZE")
# Places in /proc/PID/stat, counted from the field after the name.
_STATE, _PARENT, _TIMES, _THREADS, _RESIDENT = 0, 1, slice(11, 15), 17, 21


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(4096)
    except OSError:
        return b""


def _listing(path: str) -> list[str]:
    try:
        return os.listdir(path)
    except OSError:
        return []


def _stat(folder: str) -> list[bytes]:
    return _read(folder + "/stat").rpartition(b")")[2].split()


def _all_pids() -> list[int]:
    return [int(name) for name in _listing("/proc") if name.isdigit()]


def members(launcher: int, candidates: Iterable[int] | None = None) -> list[int]:
    """The other processes in a launcher's session. Confinement forbids leaving it."""
    found = []
    suspects = _all_pids() if candidates is None else candidates
    for pid in suspects:
        try:
            if pid != launcher and os.getsid(pid) == launcher:
                found.append(pid)
        except OSError:
            pass
    return found


class Census:
    """Follows the processes of one run, without going through all of the machine's each time.

    Ids are handed out in order, so it is enough to look at those that are new. If the
    newest id was 500, then 504, and is now 506, the ids from 501 to 506 are tried. All processes
    are gone through when the ids wrap around or leap, and now and then to be safe.
    """

    def __init__(self, first: int) -> None:
        self._members = [first]
        # Each new id is tried twice, since a process gets its id a moment before it can be found.
        self._newest_ids = (first, first)
        self._takings = 0

    def take(self) -> list[int]:
        newest = int(_read("/proc/sys/kernel/ns_last_pid") or 0)
        oldest = min(self._newest_ids)
        is_in_order = max(self._newest_ids) <= newest < oldest + _MAX_NEW_IDS
        self._newest_ids = (self._newest_ids[1], newest)
        self._takings += 1
        if is_in_order and self._takings % _FULL_CENSUS_EVERY:
            new = members(os.getpid(), range(oldest + 1, newest + 1))
            processes = [pid for pid in new if process_of(pid) == pid]
            self._members = members(os.getpid(), {*self._members, *processes})
        else:
            self._members = members(os.getpid())
        return self._members


def process_of(thread: int) -> int:
    words = _read(f"/proc/{thread}/status").partition(b"\nTgid:")[2].split()
    return int(words[0]) if words else thread


def users_threads() -> list[int]:
    """The id of every thread of this user's. A signal to any of them reaches its process."""
    found: list[int] = []
    for pid in _all_pids():
        real_user = _read(f"/proc/{pid}/status").partition(b"\nUid:")[2].split()[:1]
        if real_user == [b"%d" % os.getuid()]:
            found += map(int, _listing(f"/proc/{pid}/task"))
    return found


def measure(
    pids: list[int], own_cpu: dict[int, float], fairly: bool = False
) -> tuple[float, int, int, int]:
    """Summed CPU seconds, resident bytes, threads, and bytes in deleted files still open.

    Each process's own CPU time, without its children's, is recorded in `own_cpu`.
    `fairly` divides shared pages up, so that a fork does not count twice. That is slow.
    """
    ticks = memory = threads = 0
    deleted: dict[int, int] = {}
    for pid in pids:
        folder = f"/proc/{pid}"
        stat = _stat(folder)
        if not stat:
            continue
        ticks += sum(map(int, stat[_TIMES]))
        own_cpu[pid] = sum(map(int, stat[_TIMES][:2])) / _TICKS_PER_SECOND
        threads += int(stat[_THREADS])
        if stat[_STATE] == b"Z":
            # A process whose first thread has ended shows its memory only under the others.
            folder += "/task/" + (_listing(folder + "/task") or ["0"])[-1]
            stat = _stat(folder) or stat
        memory += (fairly and _fair_share(folder)) or int(stat[_RESIDENT]) * _PAGE
        deleted.update(_deleted_files(folder))
    return ticks / _TICKS_PER_SECOND, memory, threads, sum(deleted.values())


def _fair_share(folder: str) -> int:
    words = _read(folder + "/smaps_rollup").partition(b"\nPss:")[2].split()
    return int(words[0]) * 1024 if words else 0


def _deleted_files(folder: str) -> dict[int, int]:
    sizes = {}
    scratch_device = os.stat(".").st_dev
    for name in _listing(folder + "/fd"):
        try:
            status = os.stat(f"{folder}/fd/{name}")
        except OSError:
            continue
        if status.st_nlink == 0 and status.st_dev == scratch_device:
            sizes[status.st_ino] = status.st_size
    return sizes


def note_queueing(pids: list[int], seconds_by_thread: dict[str, float]) -> bool:
    """Record how long each thread has waited for a core, and say whether any wants one now.

    The kernel adds a wait to its account only when the wait ends.
    """
    is_runnable = False
    for pid in pids:
        for thread in _listing(f"/proc/{pid}/task"):
            folder = f"/proc/{pid}/task/{thread}"
            if _stat(folder)[_STATE : _STATE + 1] == [b"R"]:
                is_runnable = True
            fields = _read(folder + "/schedstat").split()
            if fields:
                seconds_by_thread[thread] = int(fields[1]) / 1e9
    return is_runnable


def has_ended(pid: int) -> bool:
    """Whether a child has exited, whether or not it has been waited for."""
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    stat = _stat(f"/proc/{pid}")
    return bool(stat) and stat[_STATE] == b"Z" and stat[_THREADS] == b"1"


def threads_on_machine() -> int:
    fields = _read("/proc/loadavg").split()
    return int(fields[3].partition(b"/")[2]) if fields else 0


def kill_group(pid: int) -> None:
    """Kill the process and the group that it leads, if they still exist."""
    for kill in (os.killpg, os.kill):
        try:
            kill(pid, SIGKILL)
        except (ProcessLookupError, PermissionError):
            pass


def end_leftovers(group: int) -> float:
    """Kill and reap all that a finished run left behind, and return its CPU seconds.

    The launcher is a subreaper, so each orphan becomes its child, even after `setsid`.
    """
    seconds = 0.0
    waiting = os.WNOHANG
    try:
        os.killpg(group, SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass
    while True:
        try:
            pid, _, usage = wait4(-1, waiting)
        except ChildProcessError:
            return seconds
        waiting = os.WNOHANG
        if pid:
            seconds += usage.ru_utime + usage.ru_stime
            continue
        own_pid = [b"%d" % os.getpid()]
        for other in _all_pids():
            if _stat(f"/proc/{other}")[_PARENT : _PARENT + 1] == own_pid:
                kill_group(other)
                waiting = 0
