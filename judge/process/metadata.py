"""Changing file modes on a confined program's behalf, inside its scratch folder only.

Landlock does not cover `chmod`, and a seccomp filter cannot see paths. So the filter suspends
each such call, and the judge decides it here.
"""

import errno
import fcntl
import os
import struct
from contextlib import suppress

from judge.process.seccomp import call_name

_RECEIVE, _RESPOND = 0xC0502100, 0xC0182101
_REQUEST, _RESPONSE = "QIIiIQ6Q", "QqiI"
_WORKING_DIRECTORY = -100 & 0xFFFFFFFF
_MAX_PATH = 4096


def answer_request(listener: int, scratch: str) -> None:
    request = bytearray(struct.calcsize(_REQUEST))
    with suppress(FileNotFoundError):  # The caller has been killed meanwhile.
        fcntl.ioctl(listener, _RECEIVE, request)
        ticket, pid, _, number, _, _, *arguments = struct.unpack(_REQUEST, request)
        try:
            _perform(call_name(number), pid, arguments, scratch)
            error = 0
        except (OSError, OverflowError):
            error = errno.EPERM
        fcntl.ioctl(listener, _RESPOND, struct.pack(_RESPONSE, ticket, 0, -error, 0))


def _perform(call: str, pid: int, arguments: list[int], scratch: str) -> None:
    if call == "chmod":
        arguments = [_WORKING_DIRECTORY, *arguments]
    elif call == "fchmod":
        arguments = [arguments[0], 0, arguments[1]]
    descriptor, address, mode = arguments[0] & 0xFFFFFFFF, arguments[1], arguments[2]
    path = f"/proc/{pid}/" + ("cwd" if descriptor == _WORKING_DIRECTORY else f"fd/{descriptor}")
    if address:
        with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
            name = os.pread(memory.fileno(), _MAX_PATH, address).partition(b"\0")[0]
        path = os.path.join(path, os.fsdecode(name))
    # Checking and changing through one descriptor leaves no moment to swap the file.
    opened = os.open(path, os.O_PATH)
    try:
        if not os.readlink(held := f"/proc/self/fd/{opened}").startswith(scratch + "/"):
            raise PermissionError
        # Copying a file sets its times too. In a scratch folder they need not be kept.
        if call != "utimensat":
            os.chmod(held, mode & 0o777)
    finally:
        os.close(opened)
