"""What this kernel can enforce, and the ready-made rules that a launcher applies.

Landlock is driven directly because its Python binding has no signal scopes, and the launcher
could not import a binding anyway.
"""

import os
import struct
import sys
from functools import cache

from judge.errors import JudgeError
from judge.process import seccomp
from judge.process.launcher import kernel
from judge.process.launcher.wire import OWN_PROCESS
from judge.process.program import Access

# The first Landlock ABI that offers each.
_RENAMING, _TRUNCATION, _DEVICE_IOCTL, _SCOPES = 2, 3, 5, 6

_EXECUTE, _WRITE, _READ, _LIST = 1, 2, 4, 8
_REMOVE = 1 << 4 | 1 << 5
_MAKE_FOLDER_OR_FILE = 1 << 7 | 1 << 8
_REFER, _TRUNCATE, _IOCTL = 1 << 13, 1 << 14, 1 << 15
_FILE, _FOLDER = _EXECUTE | _READ, _EXECUTE | _READ | _LIST
_FIRST_RIGHTS = (1 << 13) - 1
_SIGNAL_AND_SOCKET_SCOPES = 3
# No links, pipes or devices: the judge reads files from this folder after the run.
_SCRATCH = _EXECUTE | _WRITE | _READ | _LIST | _REMOVE | _MAKE_FOLDER_OR_FILE | _REFER | _TRUNCATE

Rules = tuple[bytes, list[tuple[str, int]], bytes, bytes]


@cache
def landlock_abi() -> int:
    """The level in use. JUDGE_LANDLOCK_ABI lowers it, to try what an older kernel gives."""
    level = kernel.landlock_abi() if sys.platform == "linux" else 0
    forced = os.environ.get("JUDGE_LANDLOCK_ABI", "")
    return min(level, int(forced)) if forced.isdecimal() else level


@cache
def has_seccomp() -> bool:
    if sys.platform != "linux" or os.uname().machine not in seccomp.ARCHITECTURES:
        return False
    try:
        kernel.prctl(kernel.GET_SECCOMP)
    except OSError:
        return False
    return True


def shortfall(*, required: bool) -> str:
    """A line on what cannot be confined here, if anything. Raises instead when `required`."""
    working = {"files": landlock_abi() > 0, "the network": has_seccomp()}
    missing = " and ".join(name for name, works in working.items() if not works)
    if missing and required:
        raise JudgeError(
            f"{missing} cannot be confined on this machine (`judge doctor` says why). "
            "Use Linux 5.13 or later, or pass --no-sandbox if you trust every program."
        )
    return missing and f"{missing} cannot be confined on this machine; see `judge doctor`"


def rules_for(access: Access | None, scratch: str, launcher_pid: int) -> Rules:
    """The arguments of the launcher's `Confinement`."""
    if access is None:
        return b"", [], b"", b""
    abi = landlock_abi()
    handled = _FIRST_RIGHTS
    for level, right in ((_RENAMING, _REFER), (_TRUNCATION, _TRUNCATE), (_DEVICE_IOCTL, _IOCTL)):
        handled |= right if abi >= level else 0
    ruleset = struct.pack("QQQ", handled, 0, _SIGNAL_AND_SOCKET_SCOPES if abi >= _SCOPES else 0)
    paths = [
        (scratch, _SCRATCH & handled),
        (os.devnull, _READ | _WRITE),
        *((path, _LIST) for path in access.listable),
        *((path, _FOLDER if os.path.isdir(path) else _FILE) for path in access.readable),
    ]
    if access.own_process:
        paths.append((OWN_PROCESS, _READ | _LIST))
    shared = each_run = b""
    if has_seccomp():
        shared = seccomp.shared_filter(landlock_guards_truncation=abi >= _TRUNCATION)
        each_run = seccomp.run_filter(launcher_pid, landlock_guards_signals=abi >= _SCOPES)
    return ruleset if abi else b"", paths, shared, each_run
