"""What `libc.py` offers, for PyPy, whose own way to the C library is cffi."""

from __future__ import annotations

import _cffi_backend as cffi  # type: ignore[import-untyped]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONG = cffi.new_primitive_type("long")
_BYTES = cffi.new_array_type(cffi.new_pointer_type(cffi.new_primitive_type("char")), None)
_POINTER = cffi.new_pointer_type(cffi.new_void_type())
_library = cffi.load_library(None)
_pinned: list[object] = []
last_error = cffi.get_errno


def bind(name: str, arguments: tuple[int | bytes | None, ...]) -> tuple[Any, list[Any]]:
    kinds, words = [], []
    for value in arguments:
        kinds.append(_POINTER if isinstance(value, (bytes, bytearray)) else _LONG)
        if isinstance(value, bytearray):
            words.append(cffi.from_buffer(_BYTES, value))
        elif isinstance(value, bytes):
            words.append(cffi.newp(_BYTES, value))
        else:
            words.append(value or 0)
    return _library.load_function(cffi.new_function_type(tuple(kinds), _LONG), name), words


def writable(size: int) -> bytes:
    return bytearray(size)  # type: ignore[return-value]


def address_of(data: bytes) -> int:
    """PyPy moves its objects, so this is the address of a copy that stays put."""
    _pinned.append(cffi.newp(_BYTES, data))
    return int(cffi.cast(_LONG, _pinned[-1]))
