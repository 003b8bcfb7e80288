"""Running two programs, each reading what the other writes."""

import fcntl
import os
import select
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import BinaryIO

from judge.process.launcher_handle import Launcher
from judge.process.program import MIB, Invocation, Usage
from judge.process.streams import CHUNK, as_text
from judge.process.worker import Worker

_MAX_LINE_BYTES = 500
_SET_PIPE_SIZE = 1031


class Transcript:
    """The last lines of a dialogue: `>` marks the guest's, and `<` the host's."""

    def __init__(self, kept_lines: int) -> None:
        self._lines: deque[tuple[str, bytes]] = deque(maxlen=kept_lines)
        self._lock = threading.Lock()

    def add(self, mark: str, data: bytes) -> None:
        with self._lock:
            if self._lines and self._lines[-1][0] == mark and self._lines[-1][1][-1:] != b"\n":
                data = self._lines.pop()[1] + data
            self._lines.extend((mark, line[-_MAX_LINE_BYTES:]) for line in data.splitlines(True))

    def text(self) -> str:
        return "\n".join(f"{mark} {as_text(line.rstrip())}" for mark, line in self._lines)


def converse(
    worker: Worker,
    guest: Invocation,
    host: Invocation,
    host_accepts: Callable[[Usage], bool],
    transcript: Transcript | None = None,
) -> tuple[Usage, Usage]:
    """Run both to the end. The guest is stopped as soon as the host ends with a rejection.

    They are joined by bare pipes, unless a transcript is wanted. What is written to a program
    that has ended is discarded, so neither meets a full or a broken pipe. The host meets the end
    of its input only when the guest has ended, so that how the guest ends is always known.
    """
    with (
        ExitStack() as pipes,
        ThreadPoolExecutor(4) as threads,
        worker.launcher(guest, piped=True) as guest_launcher,
        worker.launcher(host, piped=True) as host_launcher,
        ExitStack() as writers,
    ):
        relays = []

        def channel(mark: str) -> tuple[BinaryIO, BinaryIO]:
            reader, writer = _pipe(pipes)
            if transcript is None:
                return reader, writer
            far_reader, relay_writer = _pipe(pipes)
            relays.append((reader, relay_writer, mark, transcript))
            return far_reader, writer

        host_reads, guest_writes = channel(">")
        guest_reads, host_writes = channel("<")
        writers.enter_context(guest_writes)
        writers.enter_context(host_writes)
        host_launcher.start(host, host_reads.fileno(), host_writes.fileno())
        guest_launcher.start(guest, guest_reads.fileno(), guest_writes.fileno())
        host_writes.close()
        for relay in relays:
            threads.submit(_relay, *relay)

        def attend(launcher: Launcher, unread: BinaryIO, other: Launcher) -> Usage:
            try:
                usage = launcher.finish()
                if launcher is host_launcher and not host_accepts(usage):
                    other.stop_run()
            except BaseException:
                other.hang_up()
                raise
            finally:
                if launcher is guest_launcher:
                    guest_writes.close()
                _discard(unread)
            return usage

        guest_run = threads.submit(attend, guest_launcher, guest_reads, host_launcher)
        host_run = threads.submit(attend, host_launcher, host_reads, guest_launcher)
        try:
            usages = guest_run.result(), host_run.result()
            worker.cpu_seconds += sum(usage.cpu_seconds for usage in usages)
            return usages
        except BaseException:
            guest_launcher.hang_up()
            host_launcher.hang_up()
            threads.shutdown()
            raise


def _pipe(owner: ExitStack) -> tuple[BinaryIO, BinaryIO]:
    reader, writer = os.pipe()
    # Room for a batch of queries. A user who holds many large pipes already is refused.
    with suppress(OSError):
        fcntl.fcntl(writer, _SET_PIPE_SIZE, MIB)
    return (
        owner.enter_context(open(reader, "rb", buffering=0)),
        owner.enter_context(open(writer, "wb", buffering=0)),
    )


def _discard(pipe: BinaryIO) -> None:
    # The program shared this end, and may have left it non-blocking.
    readable = select.poll()
    readable.register(pipe, select.POLLIN)
    while readable.poll() and pipe.read(CHUNK) != b"":
        pass


def _relay(source: BinaryIO, target: BinaryIO, mark: str, transcript: Transcript) -> None:
    with target:
        for data in iter(lambda: source.read(CHUNK), b""):
            transcript.add(mark, data)
            target.write(data)
