"""The Linux calls that Python does not wrap: prctl, capabilities, Landlock and seccomp."""

from __future__ import annotations

import _ctypes
import _struct
import os

SET_PARENT_DEATH_SIGNAL = 1
GET_SECCOMP = 21
SET_CHILD_SUBREAPER = 36
SET_NO_NEW_PRIVILEGES = 38
_SET_SECCOMP, _SECCOMP_FILTER = 22, 2
_SECCOMP_CALL = {"x86_64": 317, "aarch64": 277}
_SET_FILTER, _NEW_LISTENER = 1, 8
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1
_CLOSE_ON_EXEC, _ALLOW_SEALING = 1, 2
_CAPABILITY_VERSION = 0x20080522
_OVERRIDE_FILE_MODES = 1 << 1


class _Long(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "l"


class _Function(_ctypes.CFuncPtr):
    """A libc function. Importing `ctypes` proper would add 2 ms to every start."""

    _flags_ = _ctypes.FUNCFLAG_CDECL | _ctypes.FUNCFLAG_USE_ERRNO
    _restype_ = _Long


class _Text(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "z"


class _Libc:
    _handle = _ctypes.dlopen(None)  # type: ignore[arg-type]

    def __getattr__(self, name: str) -> _Function:
        function = _Function((name, self))  # type: ignore[arg-type]
        setattr(self, name, function)
        return function


_libc = _Libc()
_ZERO = _Long(0)


def _checked(result: int) -> int:
    if result & 0xFFFFFFFF == 0xFFFFFFFF:
        code = _ctypes.get_errno()
        raise OSError(code, os.strerror(code))
    return result


def prctl(option: int, value: int = 0, data: bytes | None = None) -> int:
    return _checked(_libc.prctl(option, _Long(value), data, _ZERO, _ZERO))


def memory_file() -> int:
    """`os.memfd_create`, which conda's and uv's builds of Python lack. It can be sealed."""
    return _checked(_libc.memfd_create(b"judge", _CLOSE_ON_EXEC | _ALLOW_SEALING))


def landlock_abi() -> int:
    """The kernel's Landlock level, or 0 when it has none."""
    return max(0, int(_libc.syscall(_CREATE_RULESET, None, _ZERO, 1)))


def make_ruleset(handled: bytes, rules: list[tuple[str, int]]) -> int:
    """A Landlock ruleset that gives the rights beneath each path, and nothing else."""
    ruleset = _checked(_libc.syscall(_CREATE_RULESET, handled, _Long(len(handled)), 0))
    for path, rights in rules:
        try:
            opened = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        except (FileNotFoundError, PermissionError):
            continue
        rule = _struct.pack("=Qi", rights, opened)
        _checked(_libc.syscall(_ADD_RULE, ruleset, _PATH_BENEATH, rule, 0))
        os.close(opened)
    return ruleset


def enforce_ruleset(ruleset: int) -> None:
    _checked(_libc.syscall(_RESTRICT_SELF, ruleset, 0))


def filter_header(code: bytes) -> bytes:
    """The `sock_fprog` for BPF code. It points into `code`, which the caller keeps alive."""
    return _struct.pack("HP", len(code) // 8, _struct.unpack("P", bytes(_Text(code)))[0])


def enforce_filter(header: bytes) -> None:
    prctl(_SET_SECCOMP, _SECCOMP_FILTER, header)


def enforce_filter_with_listener(header: bytes) -> list[int]:
    """The descriptor on which suspended calls arrive. Without one, they simply fail."""
    number = _SECCOMP_CALL[os.uname().machine]
    listener = _libc.syscall(number, _SET_FILTER, _NEW_LISTENER, header)
    if listener < 0:  # Some container runtimes hold the one listener that is allowed.
        enforce_filter(header)
    return [listener] if listener >= 0 else []


def drop_capabilities() -> None:
    """Keep only root's right to ignore file modes, which mounted projects need. Landlock wins."""
    header = _struct.pack("Ii", _CAPABILITY_VERSION, 0)
    held = bytes(bytearray(24))
    _checked(_libc.capget(header, held))
    kept = _struct.unpack_from("I", held)[0] & _OVERRIDE_FILE_MODES
    _checked(_libc.capset(header, _struct.pack("6I", kept, kept, 0, 0, 0, 0)))
