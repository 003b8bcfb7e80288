"""The broker: a process that answers `stat` and similar calls, and hides the cases from them.

It is the launcher's parent, because only an ancestor may read a program's memory. The judge is
an ancestor too, but a busy judge would keep each of these many calls waiting.
"""

from __future__ import annotations

import _socket
import errno
import fcntl
import os
import select
from stat import S_ISLNK, S_ISREG

from . import family, kernel, wire
from .suspended_calls import WORKING_DIRECTORY, SuspendedCall, answer_next, decide_change, real_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, NoReturn

_NO_FOLLOW = 0x100
_SET_FLAGS, _WAKE_ON_SAME_CORE = 0x40082104, 1
_OWN_STREAMS = {"/dev/stdin": "0", "/dev/stdout": "1", "/dev/stderr": "2"}
# The calls that take a path with no descriptor before it, and the flags that each implies.
_PATH_ONLY = {"stat": 0, "lstat": _NO_FOLLOW, "access": 0, "readlink": _NO_FOLLOW}


def start_broker(scratch: str, orders: tuple[Any, ...]) -> _socket.socket:
    """Fork. The child goes on as the launcher, and is to send its listener down the result."""
    near, far = _socket.socketpair()
    launcher = os.fork()
    if launcher:
        far.close()
        os.close(wire.CONTROL_FD)
        StatBroker(launcher, scratch, *orders).serve(near)
    near.close()
    os.setsid()
    kernel.prctl(kernel.SET_PARENT_DEATH_SIGNAL, family.SIGKILL)
    return far


def _is_within(path: str, places: frozenset[str]) -> bool:
    while path and path not in places:
        path = path.rpartition("/")[0]
    return bool(path)


class StatBroker:
    def __init__(
        self,
        launcher: int,
        scratch: str,
        call_names: dict[int, str],
        veiled: Sequence[str],
        readable: Sequence[str],
        listable: Sequence[str],
    ) -> None:
        self._launcher, self._scratch, self._call_names = launcher, scratch, call_names
        self._veiled, self._listable = frozenset(veiled), frozenset(listable)
        self._readable = frozenset([*readable, scratch, "/proc"])

    def serve(self, link: _socket.socket) -> NoReturn:
        """Answer until the launcher ends, and then end as it did."""
        waiting = select.poll()
        waiting.register(link, select.POLLIN)
        try:
            _, (listener,) = wire.receive(link)
        except EOFError:
            pass
        else:
            _prefer_quick_wakes(listener)
            waiting.register(listener, select.POLLIN)
            while waiting.poll() == [(listener, select.POLLIN)]:
                answer_next(listener, self._call_names, self._decide)
        os._exit(1 if os.waitpid(self._launcher, 0)[1] else 0)

    def _decide(self, request: SuspendedCall) -> int | None:
        if request.pid == self._launcher:
            return None
        call, arguments = request.call, request.arguments
        if call in _PATH_ONLY:
            return self._inspect(
                request, WORKING_DIRECTORY, arguments[0], _PATH_ONLY[call], *arguments[1:3]
            )
        if call == "fstat":
            return self._inspect(request, arguments[0], 0, kernel.EMPTY_PATH, arguments[1], 0)
        descriptor, address, third, fourth = arguments[:4]
        if call in ("newfstatat", "faccessat2"):
            return self._inspect(request, descriptor, address, fourth, third, 0)
        if call == "faccessat":
            return self._inspect(request, descriptor, address, 0, third, 0)
        if call == "readlinkat":
            flags = _NO_FOLLOW | kernel.EMPTY_PATH
            return self._inspect(request, descriptor, address, flags, third, fourth)
        if call == "open":
            return self._open_folder(request, WORKING_DIRECTORY, *arguments[:2])
        if call == "openat":
            return self._open_folder(request, descriptor, address, third)
        return decide_change(request, self._scratch)

    def _inspect(
        self,
        request: SuspendedCall,
        descriptor: int,
        address: int,
        flags: int,
        operand: int,
        size: int,
    ) -> int:
        """`operand` is where the answer goes or, for `access`, the mode that is asked about."""
        name = request.text_at(address)
        if not (name or flags & kernel.EMPTY_PATH):
            raise OSError(errno.ENOENT if address else errno.EFAULT, name)
        follows = not (name and flags & _NO_FOLLOW)
        opened = self._find(request, descriptor, name, follows)
        if "access" in request.call:
            if not os.access(f"/proc/self/fd/{opened}", operand & 7):
                raise PermissionError(errno.EACCES, name)
            return 0
        if "stat" in request.call:
            request.write_at(operand, kernel.raw_status(opened))
            return 0
        if not S_ISLNK(os.fstat(opened).st_mode):
            raise OSError(errno.EINVAL, name)
        if name == "/proc/self":
            target = b"%d" % family.process_of(request.pid)
        else:
            target = os.readlink(b"", dir_fd=opened)
        request.write_at(operand, target[:size])
        return len(target[:size])

    def _find(self, request: SuspendedCall, descriptor: int, name: str, follows: bool) -> int:
        """The file, if the caller may know about it.

        Every file that it may not read is refused, which covers links to a secret and copies too.
        """
        own = f"/proc/{request.pid}/"
        path = request.path_from(descriptor, name)
        if path.startswith(("/proc/", "/dev/")) and name.startswith("/"):
            own = f"/proc/{family.process_of(request.pid)}/"
            path = _with_self_as(own, path, follows)
        opened = request.open(path, kernel.O_PATH if follows else kernel.O_PATH | os.O_NOFOLLOW)
        real, status = real_path(opened), os.fstat(opened)
        if _is_within(real, self._veiled):
            raise FileNotFoundError(errno.ENOENT, name)
        if S_ISREG(status.st_mode):
            is_own_stream = not status.st_nlink and path.rpartition("/")[0] == own + "fd"
            is_allowed = is_own_stream or _is_within(real, self._readable)
        elif S_ISLNK(status.st_mode) and real.startswith("/proc/"):
            # The links of another process say which files it has open.
            is_allowed = real == "/proc/self" or real.startswith(own)
        else:
            is_allowed = True
        if not is_allowed:
            raise PermissionError(errno.EACCES, name)
        return opened

    def _open_folder(
        self, request: SuspendedCall, descriptor: int, address: int, flags: int
    ) -> int | None:
        """Landlock could only let a folder be listed along with every folder beneath it."""
        if flags & (kernel.O_PATH | os.O_WRONLY | os.O_RDWR | os.O_NOFOLLOW):
            return None
        found = self._find(request, descriptor, request.text_at(address), True)
        if real_path(found) not in self._listable:
            return None
        folder = request.open(f"/proc/self/fd/{found}", os.O_RDONLY | os.O_DIRECTORY)
        return request.hand_over(folder, flags & os.O_CLOEXEC)


def _with_self_as(own: str, path: str, follows: bool) -> str:
    """The usual names for a process's own files, which here would lead to the broker's."""
    if follows and path in _OWN_STREAMS:
        return f"{own}fd/{_OWN_STREAMS[path]}"
    if path.startswith("/dev/fd/"):
        return own + path.removeprefix("/dev/")
    if path.startswith("/proc/self/"):
        return own + path.removeprefix("/proc/self/")
    return path


def _prefer_quick_wakes(listener: int) -> None:
    try:
        fcntl.ioctl(listener, _SET_FLAGS, _WAKE_ON_SAME_CORE)
    except OSError:
        pass  # It came with Linux 6.6.
