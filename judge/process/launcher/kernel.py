"""The Linux calls that Python does not wrap: prctl, capabilities, Landlock and seccomp."""

from __future__ import annotations

import _struct
import os

from .family import IS_PYPY

if IS_PYPY:
    from . import libc_pypy as libc
else:
    from . import libc  # type: ignore[no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SET_PARENT_DEATH_SIGNAL = 1
GET_SECCOMP = 21
SET_CHILD_SUBREAPER = 36
SET_NO_NEW_PRIVILEGES = 38
EMPTY_PATH = 0x1000
O_PATH = 0o10000000  # PyPy's `os` lacks it.
_SET_SECCOMP, _SECCOMP_FILTER = 22, 2
_IS_ARM = os.uname().machine == "aarch64"
_SECCOMP_CALL = 277 if _IS_ARM else 317
_STAT_CALL, _STAT_BYTES = (79, 128) if _IS_ARM else (262, 144)
_SET_FILTER, _NEW_LISTENER, _UNINTERRUPTED = 1, 8, 32
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1
_CLOSE_ON_EXEC, _ALLOW_SEALING = 1, 2
_CAPABILITY_VERSION = 0x20080522
_OVERRIDE_FILE_MODES = 1 << 1


def prepared(name: str, *arguments: int | bytes | None) -> Callable[[], int]:
    """A call to the C library, which raises OSError if it fails.

    What a fork does is prepared beforehand, since it has to copy each page that it touches.
    """
    function, words = libc.bind(name, arguments)

    def perform() -> int:
        result: int = function(*words)
        if result & 0xFFFFFFFF == 0xFFFFFFFF:
            code = libc.last_error()
            raise OSError(code, os.strerror(code))
        return result

    return perform


def call(name: str, *arguments: int | bytes | None) -> int:
    return prepared(name, *arguments)()


def prctl(option: int, value: int = 0, data: bytes | None = None) -> int:
    return call("prctl", option, value, data, 0, 0)


def memory_file() -> int:
    """One that can be sealed."""
    if hasattr(os, "memfd_create"):  # conda's and uv's builds of Python lack it.
        return os.memfd_create("judge", _CLOSE_ON_EXEC | _ALLOW_SEALING)
    return call("memfd_create", b"judge", _CLOSE_ON_EXEC | _ALLOW_SEALING)


def raw_status(descriptor: int) -> bytes:
    """The `struct stat` of an open file, as the kernel lays it out."""
    status = libc.writable(_STAT_BYTES)
    call("syscall", _STAT_CALL, descriptor, b"", status, EMPTY_PATH)
    return bytes(status)


def landlock_abi() -> int:
    """The kernel's Landlock level, or 0 when it has none."""
    try:
        return call("syscall", _CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def make_ruleset(handled: bytes, rules: list[tuple[int, int]]) -> int:
    """A Landlock ruleset that gives the rights beneath each open path, and nothing else."""
    ruleset = call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for opened, rights in rules:
        call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, _struct.pack("=Qi", rights, opened), 0)
    return ruleset


def ruleset_enforcer(ruleset: int) -> Callable[[], int]:
    return prepared("syscall", _RESTRICT_SELF, ruleset, 0)


def filter_header(code: bytes) -> bytes:
    """The `sock_fprog` for BPF code. It points into `code`, which the caller keeps alive."""
    return _struct.pack("HP", len(code) // 8, libc.address_of(code))


def filter_enforcer(header: bytes) -> Callable[[], int]:
    return prepared("prctl", _SET_SECCOMP, _SECCOMP_FILTER, header, 0, 0)


def enforce_filter_with_listener(header: bytes) -> int:
    """The descriptor on which suspended calls arrive."""
    try:
        return call("syscall", _SECCOMP_CALL, _SET_FILTER, _NEW_LISTENER | _UNINTERRUPTED, header)
    except OSError:  # Before Linux 5.19, a signal can interrupt a call that is being answered.
        return call("syscall", _SECCOMP_CALL, _SET_FILTER, _NEW_LISTENER, header)


def drop_capabilities() -> None:
    """Keep only root's right to ignore file modes, which mounted projects need. Landlock wins."""
    header = _struct.pack("Ii", _CAPABILITY_VERSION, 0)
    held = libc.writable(24)
    call("capget", header, held)
    kept = _struct.unpack_from("I", held)[0] & _OVERRIDE_FILE_MODES
    call("capset", header, _struct.pack("6I", kept, kept, 0, 0, 0, 0))
