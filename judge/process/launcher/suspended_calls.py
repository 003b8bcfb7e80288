"""Answering the calls that a seccomp filter has suspended.

A filter cannot see paths, and Landlock does not cover these calls. So they are carried out here,
on the program's behalf. Each path is resolved once, and then checked and used through one
descriptor, which leaves the program no moment to swap it.
"""

from __future__ import annotations

import _struct
import errno
import fcntl
import os

from . import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WORKING_DIRECTORY = -100 & 0xFFFFFFFF
_RECEIVE, _RESPOND, _IS_PENDING, _ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40082102, 0x40182103
_REQUEST, _RESPONSE = "QIIiIQ6Q", "QqiI"
_CONTINUE = 1
_MAX_PATH = 4096


class SuspendedCall:
    """One suspended call."""

    def __init__(self, listener: int, call_names: dict[int, str]) -> None:
        packed = bytearray(_struct.calcsize(_REQUEST))
        fcntl.ioctl(listener, _RECEIVE, packed)
        self._ticket, self.pid, _, number, _, _, *self.arguments = _struct.unpack(_REQUEST, packed)
        self.call = call_names[number]
        self._listener = listener
        self._memory = -1
        self._opened: list[int] = []

    def respond(self, decide: Callable[[SuspendedCall], int | None]) -> None:
        """`decide` returns the call's result, raises its error, or lets it run with None."""
        try:
            result = decide(self)
            response = (0, 0, _CONTINUE) if result is None else (result, 0, 0)
        except OSError as error:
            response = (0, -(error.errno or errno.EPERM), 0)
        except OverflowError:
            response = (0, -errno.EFAULT, 0)
        for descriptor in self._opened:
            os.close(descriptor)
        fcntl.ioctl(self._listener, _RESPOND, _struct.pack(_RESPONSE, self._ticket, *response))

    def open(self, path: str, flags: int) -> int:
        """A descriptor that lasts until the response."""
        self._opened.append(os.open(path, flags))
        return self._opened[-1]

    def text_at(self, address: int) -> str:
        if not address:
            return ""
        return os.fsdecode(os.pread(self._open_memory(), _MAX_PATH, address).partition(b"\0")[0])

    def write_at(self, address: int, data: bytes) -> None:
        os.pwrite(self._open_memory(), data, address)

    def path_from(self, descriptor: int, name: str) -> str:
        """Our way to what the caller means by a name that is relative to its descriptor."""
        descriptor &= 0xFFFFFFFF
        start = "cwd" if descriptor == WORKING_DIRECTORY else f"fd/{descriptor}"
        if name.startswith("/"):
            return name
        return f"/proc/{self.pid}/{start}/{name}" if name else f"/proc/{self.pid}/{start}"

    def hand_over(self, descriptor: int, flags: int) -> int:
        """Give the caller a copy of a descriptor, and return its number there."""
        packed = bytearray(_struct.pack("QIIII", self._ticket, 0, descriptor, 0, flags))
        return int(fcntl.ioctl(self._listener, _ADD_DESCRIPTOR, packed))

    def _open_memory(self) -> int:
        if self._memory < 0:
            self._memory = self.open(f"/proc/{self.pid}/mem", os.O_RDWR)
            # If the call is still pending, the id has not passed to another process.
            fcntl.ioctl(self._listener, _IS_PENDING, _struct.pack("Q", self._ticket))
        return self._memory


def answer_next(
    listener: int, call_names: dict[int, str], decide: Callable[[SuspendedCall], int | None]
) -> None:
    try:
        SuspendedCall(listener, call_names).respond(decide)
    except FileNotFoundError:
        pass  # The caller has been killed or interrupted meanwhile.


def real_path(descriptor: int) -> str:
    return os.readlink(f"/proc/self/fd/{descriptor}")


def decide_change(request: SuspendedCall, scratch: str) -> int | None:
    """A program may change the modes of its scratch files, and the settings of its processes."""
    call, arguments = request.call, request.arguments
    if call.startswith("sched_") or call == "prlimit64":
        if os.getpgid(arguments[0] & 0x7FFFFFFF) != os.getpgid(request.pid):
            raise PermissionError
        return None
    if call == "chmod":
        arguments = [WORKING_DIRECTORY, *arguments]
    elif call == "fchmod":
        arguments = [arguments[0], 0, arguments[1]]
    descriptor, address, mode = arguments[:3]
    opened = request.open(request.path_from(descriptor, request.text_at(address)), kernel.O_PATH)
    if not real_path(opened).startswith(scratch + "/"):
        raise PermissionError
    # Copying a file sets its times too. In a scratch folder they need not be kept.
    if call != "utimensat":
        os.chmod(f"/proc/self/fd/{opened}", mode & 0o777)
    return 0
