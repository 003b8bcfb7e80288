"""Calling the C library. Importing `ctypes` proper would add 2 ms to every start."""

from __future__ import annotations

import _ctypes
import _struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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


def bind(name: str, arguments: tuple[int | bytes | None, ...]) -> tuple[Any, list[Any]]:
    """The function, and the arguments in the form that it takes."""
    if name not in _functions:
        _functions[name] = _Function((name, _Library))  # type: ignore[arg-type]
    return _functions[name], [_Long(word) if isinstance(word, int) else word for word in arguments]


def writable(size: int) -> bytes:
    """Memory for a function to fill."""
    return bytes(bytearray(size))


def address_of(data: bytes) -> int:
    """It holds for as long as the caller keeps the data."""
    return _struct.unpack("P", bytes(_Text(data)))[0]  # type: ignore[no-any-return]
