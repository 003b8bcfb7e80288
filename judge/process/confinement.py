"""What this kernel can enforce, and the ready-made rules that a launcher applies.

Landlock is driven directly because its Python binding has no signal scopes, and the launcher
could not import a binding anyway.
"""

import os
import struct
import sys
import threading
from contextlib import suppress
from functools import cache

from judge.errors import JudgeError
from judge.process import seccomp
from judge.process.launcher import kernel
from judge.process.program import Access
lazy from judge.process.query import query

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

_ALREADY_FILTERED = 2
_NO_VEIL = (
    "secret cases cannot be hidden on this machine, which allows neither a seccomp listener nor "
    "a user namespace. Allow one of them, or pass --no-sandbox if you trust every program."
)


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


@cache
def guard() -> seccomp.Guard:
    """How this machine lets us control what Landlock does not: file modes and sizes."""
    if _may_read_memory() and _listener_is_free():
        return "listener"
    return "mounts" if _can_mount() else "none"


def can_veil() -> bool:
    """Whether the size of a file can be kept from a program."""
    return landlock_abi() > 0 and has_seccomp() and guard() != "none"


def _may_read_memory() -> bool:
    """Whether Yama lets a process read the memory of its descendants, as an answer requires."""
    with suppress(OSError), open("/proc/sys/kernel/yama/ptrace_scope", "rb") as setting:
        return int(setting.read()) < 2
    return True


def _listener_is_free() -> bool:
    if kernel.prctl(kernel.GET_SECCOMP) != _ALREADY_FILTERED:
        return True
    worked = threading.Event()

    def attempt() -> None:
        code = seccomp.empty_filter()
        with suppress(OSError):
            kernel.prctl(kernel.SET_NO_NEW_PRIVILEGES, 1)
            os.close(kernel.enforce_filter_with_listener(kernel.filter_header(code)))
            worked.set()

    # A filter binds only the thread that installs it.
    thread = threading.Thread(target=attempt)
    thread.start()
    thread.join()
    return worked.is_set()


def _can_mount() -> bool:
    attempt = "import sys; sys.path.append(sys.argv[1]); from launcher import mounts; "
    attempt += "mounts.enter(sys.argv[1], [])"
    try:
        query([sys.executable, "-I", "-S", "-c", attempt, os.path.dirname(__file__)])
    except JudgeError:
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


def rules_for(access: Access | None, scratch: str) -> tuple[object, ...]:
    """The launcher's own rules, the paths that it is to cover, and the orders for its broker."""
    if access is None:
        return (b"", [], (0, 0), b"", False), None, None
    if not landlock_abi():  # Every file can be read, so there is no point in hiding any.
        access = Access(access.readable)
    all_listable = (*access.listable, *access.listable_alone)
    if not has_seccomp():
        return (*_landlock_rules(access, scratch, all_listable), b"", False), None, None
    if access.veiled and guard() == "none":
        raise JudgeError(_NO_VEIL)
    is_answered = guard() == "listener"
    code = seccomp.shared_filter(
        guard(),
        landlock_guards_truncation=landlock_abi() >= _TRUNCATION,
        broker_inspects=is_answered and bool(access.veiled),
        broker_lists=is_answered and bool(access.listable_alone),
    )
    landlock = _landlock_rules(access, scratch, access.listable if is_answered else all_listable)
    covered = access.veiled if guard() == "mounts" else None
    orders = None
    if is_answered and (access.veiled or access.listable_alone):
        orders = (seccomp.call_names(), access.veiled, access.readable, access.listable_alone)
    return (*landlock, code, is_answered), covered, orders


def run_filter_for(access: Access | None, launcher_pid: int) -> bytes:
    if access is None or not has_seccomp():
        return b""
    return seccomp.run_filter(launcher_pid, landlock_guards_signals=landlock_abi() >= _SCOPES)


def _landlock_rules(
    access: Access, scratch: str, listable: tuple[str, ...]
) -> tuple[bytes, list[tuple[str, int]], tuple[int, int]]:
    """The ruleset, the rights to each path, and those to /proc/self if warm and if cold."""
    abi = landlock_abi()
    if not abi:
        return b"", [], (0, 0)
    handled = _FIRST_RIGHTS
    for level, right in ((_RENAMING, _REFER), (_TRUNCATION, _TRUNCATE), (_DEVICE_IOCTL, _IOCTL)):
        if abi >= level:
            handled |= right
    ruleset = struct.pack("QQQ", handled, 0, _SIGNAL_AND_SOCKET_SCOPES if abi >= _SCOPES else 0)
    paths = [
        (scratch, _SCRATCH & handled if access.may_write else _FOLDER),
        (os.devnull, _READ | _WRITE),
        *((path, _LIST) for path in listable),
        *((path, _FOLDER if os.path.isdir(path) else _FILE) for path in access.readable),
    ]
    own_process = {"never": (0, 0), "if cold": (0, _READ | _LIST), "always": (_READ | _LIST,) * 2}
    return ruleset, paths, own_process[access.own_process]
