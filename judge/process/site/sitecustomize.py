"""Lets `multiprocessing` work in a confined solution. Loaded only by solutions that import it.

Its locks normally live in /dev/shm. That folder is shared with the user's other programs, so
it stays closed, and the locks are kept in the scratch folder instead. Where the solution may
write no file, they are kept in memory, which a forked process shares.
"""

from __future__ import annotations

import _multiprocessing  # type: ignore[import-not-found]
import ctypes
import mmap
import multiprocessing.context
import multiprocessing.heap
import os
from typing import Any

_SEMAPHORE_BYTES = 64
_SystemLock: Any = _multiprocessing.SemLock
_Arena: Any = multiprocessing.heap.Arena
_start_arena_in_file = _Arena.__init__
_mappings: list[object] = []


def _path(name: str) -> str:
    return os.environ["TMPDIR"] + name


def _map(name: str) -> int:
    """The address of the named semaphore, in memory that child processes share."""
    try:
        with open(_path(name), "a+b") as file:
            file.truncate(_SEMAPHORE_BYTES)
            shared = mmap.mmap(file.fileno(), _SEMAPHORE_BYTES)
    except PermissionError:
        shared = mmap.mmap(-1, _SEMAPHORE_BYTES)
    memory = ctypes.c_char.from_buffer(shared)
    _mappings.append(memory)
    return ctypes.addressof(memory)


class _ScratchLock:
    SEM_VALUE_MAX = _SystemLock.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
        address = _map(name)
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        lock = _SystemLock._rebuild(address, kind, maxvalue, None)
        return lock if unlink else _NamedLock(lock, name)

    @staticmethod
    def _rebuild(handle: int, kind: int, maxvalue: int, name: str) -> Any:
        return _NamedLock(_SystemLock._rebuild(_map(name), kind, maxvalue, None), name)


class _NamedLock:
    """A lock that a spawned process can find again by its name."""

    def __init__(self, lock: Any, name: str) -> None:
        self._lock, self.name = lock, name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._lock, attribute)


def _start_arena(arena: Any, size: int, fd: int = -1) -> None:
    """An arena holds shared values and arrays."""
    try:
        _start_arena_in_file(arena, size, fd)
    except (PermissionError, FileNotFoundError):  # `tempfile` finds no folder that it can write.
        arena.buffer = mmap.mmap(-1, size)


_multiprocessing.SemLock = _ScratchLock
_multiprocessing.sem_unlink = lambda name: os.unlink(_path(name))
_Arena._dir_candidates = []
_Arena.__init__ = _start_arena
# Python 3.14 defaults to a fork server, which needs a listening socket.
_contexts: Any = multiprocessing.context
_contexts._default_context._default_context = _contexts._concrete_contexts["fork"]
