"""Waiting for one run while holding it to its limits."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import os
import sys
import time
from stat import S_ISFIFO

from . import family, scratch

TICK_SECONDS = 0.01
# Pools start one process per core, and runtimes a few threads.
MAX_PROCESSES = 64 + 2 * (os.cpu_count() or 1)
MAX_THREADS = 8 * MAX_PROCESSES
# Time spent waiting for a core extends the wall limit, up to this many times its length.
_MAX_STRETCH = 10
_RETRY_SECONDS = 0.1  # A signal that comes just before `wait4` begins does not interrupt it.
_REPORTING_TICKS = 20
_NOTABLE_QUEUEING = 0.1  # As a share of the wall limit.
_NOTABLE_GROWTH = 1.1
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Supervisor:
    """Blocks in `wait4`, and looks at the run from a timer: a short run is never polled."""

    def __init__(self, link: _socket.socket, broker: int) -> None:
        """`broker` is the process that answers the runs' calls, or 0."""
        self._link, self._broker = link, broker
        self._pid = 0

    def listen(self) -> None:
        _signal.signal(_signal.SIGALRM, self._tick)

    def wait(
        self,
        pid: int,
        started: float,
        limits: tuple[float, float, int, int, int],
        stdout: int,
        stop_signal: int,
    ) -> tuple[int, float, float, int, int, str, float, bool]:
        """The facts of the run, in the order of the fields of `Usage`."""
        self._started, self._limits, self._stdout = started, limits, stdout
        self._stop_signal, self._ticks_to_report = stop_signal, 0
        self._cpu, self._memory, self._stopped_by = 0.0, 0, ""
        self._ticks_without_stdout = self._plain_sum = 0
        self._cpu_by_pid: dict[int, float] = {}
        self._queued_by_thread: dict[str, float] = {}
        self._waited_for_core = False
        self._census: family.Census | None = None  # Made at the first tick, if there is one.
        self._pid = pid
        _signal.setitimer(_signal.ITIMER_REAL, TICK_SECONDS, _RETRY_SECONDS)
        _, status, usage = family.wait4(pid, 0)
        self._pid = 0
        _signal.setitimer(_signal.ITIMER_REAL, 0)
        ended = time.clock_gettime(time.CLOCK_MONOTONIC)
        cpu = usage.ru_utime + usage.ru_stime + family.end_leftovers(pid)
        *_, scratch_limit = limits
        self.left_files = bool(os.listdir())
        if not self._stopped_by and self.left_files and scratch.bytes_used(".") > scratch_limit:
            self._stopped_by = "scratch"
        return (
            os.waitstatus_to_exitcode(status),
            max(cpu, self._cpu),
            ended - started,
            max(usage.ru_maxrss * _MAXRSS_UNIT, self._memory),
            os.fstat(stdout).st_size,
            self._stopped_by,
            ended,
            self._waited_for_core and self._stopped_by == "wall",
        )

    def _tick(self, *_: object) -> None:
        pid = self._pid
        if not pid:
            return
        _signal.setitimer(_signal.ITIMER_REAL, 0)
        passed = self._stopped_by or self._limit_passed()
        # On a busy machine, this tick may come long after the run ended in good time.
        if passed == "wall" and family.has_ended(pid):
            return
        self._stopped_by = passed
        if self._stop_signal and passed in ("cpu", "wall") and not family.has_ended(pid):
            os.kill(pid, self._stop_signal)
            self._stop_signal, self._ticks_to_report = 0, _REPORTING_TICKS
        elif self._ticks_to_report:
            self._ticks_to_report -= 1
        elif passed:
            family.kill_group(pid)
        self._pass_on_end_of_file(pid)
        _signal.setitimer(_signal.ITIMER_REAL, TICK_SECONDS, _RETRY_SECONDS)

    def _pass_on_end_of_file(self, pid: int) -> None:
        """Let go of a pipe that the run has closed: its partner may be waiting for that.

        One tick is not enough to tell, since a process that is exiting has no stdout either.
        """
        if S_ISFIFO(os.fstat(self._stdout).st_mode) and not os.path.lexists(f"/proc/{pid}/fd/1"):
            self._ticks_without_stdout += 1
            if self._ticks_without_stdout > 1:
                with open(os.devnull, "wb") as nothing:
                    os.dup2(nothing.fileno(), self._stdout)

    def _limit_passed(self) -> str:
        if self._judge_spoke():
            return "judge"
        cpu_limit, wall_limit, memory_limit, output_limit, scratch_limit = self._limits
        if not self._census:
            self._census = family.Census(self._pid)
            self._broker_queued_before = self._broker_queued()
        pids = self._census.take()
        if len(pids) > MAX_PROCESSES:
            return "processes"
        cpu, memory, threads, deleted = family.measure(pids, self._cpu_by_pid)
        if len(pids) > 1:
            is_news = memory > min(memory_limit, self._plain_sum * _NOTABLE_GROWTH)
            self._plain_sum = memory if is_news else self._plain_sum
            memory = family.measure(pids, {}, fairly=True)[1] if is_news else 0
        self._memory = max(self._memory, memory)
        # Children that nobody waits for leave no account, so add up what each was last seen at.
        cpu = self._cpu = max(self._cpu, cpu, sum(self._cpu_by_pid.values()))
        wall = time.clock_gettime(time.CLOCK_MONOTONIC) - self._started
        if cpu > cpu_limit:
            return "cpu"
        if wall > wall_limit and not self._is_held_up(pids, wall - wall_limit, wall_limit):
            return "wall"
        if memory > memory_limit:
            return "memory"
        if threads > MAX_THREADS:
            return "processes"
        if os.fstat(self._stdout).st_size > output_limit:
            return "output"
        return "scratch" if deleted + scratch.bytes_used(".") > scratch_limit else ""

    def _is_held_up(self, pids: list[int], overdue: float, wall_limit: float) -> bool:
        """Whether waiting for a core explains why the run is still going."""
        is_runnable = family.note_queueing(pids, self._queued_by_thread)
        queued = sum(self._queued_by_thread.values())
        queued += self._broker_queued() - self._broker_queued_before
        self._waited_for_core = queued > _NOTABLE_QUEUEING * wall_limit
        return overdue < _MAX_STRETCH * wall_limit and (is_runnable or overdue < queued)

    def _broker_queued(self) -> float:
        """A run that waits for the broker is held up by whatever holds the broker up."""
        seconds: dict[str, float] = {}
        if self._broker:
            family.note_queueing([self._broker], seconds)
        return sum(seconds.values())

    def _judge_spoke(self) -> bool:
        """Whether the judge has asked for a stop, or has died."""
        try:
            self._link.recv(1, _socket.MSG_PEEK | _socket.MSG_DONTWAIT)
        except BlockingIOError:
            return False
        except ConnectionError:
            pass
        return True
