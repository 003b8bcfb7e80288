"""The judge's end of one launcher process."""

import _socket
import errno
import os
import resource
import select
import sys
import threading
from contextlib import suppress
from typing import Any
lazy import shutil

from judge.errors import JudgeError
from judge.process import seccomp
from judge.process.confinement import rules_for, run_filter_for
from judge.process.folders import copy_folder, make_scratch_folder
from judge.process.launcher import family, scratch, wire
from judge.process.program import MIB, Invocation, Program, Usage
from judge.process.streams import CHUNK, Ends, anonymous_file, as_text, chunks
lazy from judge.process.launcher.suspended_calls import answer_next, decide_change

_SCRIPT = os.path.join(os.path.dirname(os.path.abspath(__file__)), "launch.py")
_spawning = threading.Lock()


class Launcher:
    """Runs one program, again and again, each time in an empty scratch folder."""

    def __init__(self, program: Program, stack_bytes: int, *, piped: bool) -> None:
        """`piped` says whether runs will talk over pipes: Python looks at its streams once."""
        self.folder, self._folder_lock = make_scratch_folder()
        try:
            self._launch(program, stack_bytes, piped)
        except BaseException:
            self._remove_folder()
            raise

    def _launch(self, program: Program, stack_bytes: int, piped: bool) -> None:
        rules = rules_for(program.access, self.folder)
        self._access = program.access
        self._session = 0  # Known once the launcher is ready.
        self._has_files = False
        self._stderr_pipe = -1
        self._listeners: list[int] = []
        environment = {**program.environment, "HOME": self.folder, "TMPDIR": self.folder}
        if program.warm_imports is None:
            command, warm = [sys.executable, "-I", "-S", _SCRIPT], None
        else:
            command = [*program.command[:-1], _SCRIPT]
            warm = (program.command[-1], program.warm_imports)
        self._link, far_end = _socket.socketpair()
        self._complaints, stderr = os.pipe()
        with anonymous_file() as empty:
            stream = stderr if piped else empty.fileno()
            streams = [stream, stream, stderr, far_end.fileno()]
            self._pid = _spawn(command, environment, streams, stack_bytes)
        os.close(stderr)
        far_end.close()
        self._send((self.folder, program.command, environment, rules, warm))

    def start(self, call: Invocation, stdin: int, stdout: int) -> None:
        if not self._session:
            self._session = self._receive()
            self._send(run_filter_for(self._access, self._session))
        if self._has_files:
            scratch.empty(self.folder)
        try:
            staged = self._stage(call) if call.files else 0
        except OSError as error:
            self._has_files = True
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise self._disk_is_full() from None
            raise
        self._stderr = Ends(call.kept_stderr_bytes)
        self._stderr_pipe, stderr = os.pipe()
        limits = call.limits
        bounds = (
            limits.cpu_seconds,
            limits.wall_seconds,
            limits.memory_bytes,
            limits.output_bytes,
            limits.output_bytes + staged,
        )
        try:
            start = (call.arguments, call.folder, call.cold, call.plain_traceback)
            request = (*start, call.stop_signal, bounds)
            self._send(request, stdin, stdout, stderr)
        finally:
            os.close(stderr)

    def finish(self) -> Usage:
        """Wait for the run. Its stderr ends when the launcher lets go of it, after the run."""
        waiting = select.poll()
        waiting.register(self._stderr_pipe, select.POLLIN)
        waiting.register(self._link, 0)  # Wakes only if the launcher or the judge hangs up.
        for listener in self._listeners:
            waiting.register(listener, select.POLLIN)
        while True:
            ready = dict(waiting.poll())
            if self._link.fileno() in ready:
                break
            for listener in self._listeners:
                if ready.get(listener, 0) & select.POLLIN:
                    self._answer(listener)
            if self._stderr_pipe in ready:
                data = os.read(self._stderr_pipe, CHUNK)
                if not data:
                    break
                self._stderr.add(data)
        os.close(self._stderr_pipe)
        self._stderr_pipe = -1
        self._has_files, *facts = self._receive()
        usage = Usage(*facts, self._stderr.text(), self._stderr.length, self.folder)  # type: ignore[call-arg]
        if usage.exit_code and not usage.stopped_by:
            disk = os.statvfs(self.folder)
            if disk.f_bavail * disk.f_frsize < MIB:
                raise self._disk_is_full()
        return usage

    def stop_run(self) -> None:
        self._send(wire.STOP)

    def hang_up(self) -> None:
        """Have the launcher end its run and exit. Any thread may call this."""
        with suppress(OSError):
            self._link.shutdown(_socket.SHUT_RDWR)

    def close(self) -> None:
        self.hang_up()
        for listener in self._listeners:
            os.close(listener)
        _, was_killed = os.waitpid(self._pid, 0)
        if was_killed:
            for orphan in family.members(self._session or self._pid):
                family.kill_group(orphan)
        self._remove_folder()
        self._link.close()
        os.close(self._complaints)
        if self._stderr_pipe >= 0:
            os.close(self._stderr_pipe)

    def _remove_folder(self) -> None:
        scratch.remove(self.folder)
        os.close(self._folder_lock)

    def _answer(self, listener: int) -> None:
        answer_next(
            listener, seccomp.call_names(), lambda request: decide_change(request, self.folder)
        )

    def _disk_is_full(self) -> JudgeError:
        return JudgeError(
            f"{os.path.dirname(self.folder)}: the disk is full. "
            "Free some space, or point TMPDIR elsewhere."
        )

    def _stage(self, call: Invocation) -> int:
        total = 0
        for name, content in call.files.items():
            path = os.path.join(self.folder, name)
            os.makedirs(path if content is None else os.path.dirname(path), exist_ok=True)
            if isinstance(content, str):
                total += _copy(content, path)
            elif content is not None:
                with open(path, "wb") as copy:
                    copy.writelines([content] if isinstance(content, bytes) else chunks(content))
                    total += copy.tell()
        return total

    def _send(self, message: object, *streams: int) -> None:
        with suppress(ConnectionError):  # The next `_receive` reports it.
            wire.send(self._link, message, streams)

    def _receive(self) -> Any:
        try:
            reply, listeners = wire.receive(self._link)
        except EOFError:
            os.set_blocking(self._complaints, False)
            complaint = ""
            with suppress(BlockingIOError):
                complaint = as_text(os.read(self._complaints, CHUNK)).strip().rpartition("\n")[2]
            raise JudgeError(
                f"the judge's launcher process died ({complaint or 'it was killed'}). "
                "Check the free memory and TMPDIR, then run again."
            ) from None
        self._listeners += listeners
        if isinstance(reply, str):
            raise JudgeError(f"cannot start {reply}. Check that it is a program for this machine.")
        return reply


def _copy(original: str, path: str) -> int:
    """Copy a file or a folder, and return its size. Build tools need the times kept."""
    if os.path.isdir(original):
        copy_folder(original, path, shutil.copy2)
        return scratch.bytes_used(path)
    shutil.copy2(original, path)
    status = os.stat(path)
    os.chmod(path, status.st_mode | 0o600)
    return status.st_size


def _spawn(command: list[str], environment: dict[str, str], streams: list[int], stack: int) -> int:
    """A process's stack size is fixed by the limit that it inherits."""
    actions = [(os.POSIX_SPAWN_DUP2, stream, target) for target, stream in enumerate(streams)]
    with _spawning:
        usual, hard = resource.getrlimit(resource.RLIMIT_STACK)
        wanted = stack if hard == resource.RLIM_INFINITY else min(stack, hard)
        try:
            resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))
        except ValueError:  # On macOS, a Python process may be unable to. A fresh shell can.
            script = f'ulimit -S -s {wanted >> 10} 2>/dev/null; exec "$@"'
            command = ["/bin/sh", "-c", script, "sh", *command]
        try:
            return os.posix_spawn(command[0], command, environment, file_actions=actions)
        finally:
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_STACK, (usual, hard))
