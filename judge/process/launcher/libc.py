"""Calling the C library. Importing `ctypes` proper would add 2 ms to every start."""

from __future__ import annotations

import _ctypes
import _struct


class _Long(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "l"


class _Text(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "z"


class _Function(_ctypes.CFuncPtr):
    _flags_ = _ctypes.FUNCFLAG_CDECL | _ctypes.FUNCFLAG_USE_ERRNO
    _restype_ = _Long


class _Library:
    _handle = _ctypes.dlopen(None)  # type: ignore[arg-type]


_functions: dict[str, _Function] = {}
last_error = _ctypes.get_errno


def invoke(name: str, arguments: tuple[int | bytes | None, ...]) -> int:
    if name not in _functions:
        _functions[name] = _Function((name, _Library))  # type: ignore[arg-type]
    words = [_Long(value) if isinstance(value, int) else value for value in arguments]
    return _functions[name](*words)  # type: ignore[no-any-return]


def writable(size: int) -> bytes:
    """Memory for a function to fill."""
    return bytes(bytearray(size))


def address_of(data: bytes) -> int:
    """It holds for as long as the caller keeps the data."""
    return _struct.unpack("P", bytes(_Text(data)))[0]  # type: ignore[no-any-return]
