"""Lets `multiprocessing` work in a confined solution. Loaded only by solutions that import it.

Its locks normally live in /dev/shm. That folder is shared with the user's other programs, so
it stays closed, and the locks are kept in the scratch folder instead.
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
_mappings: list[object] = []


def _path(name: str) -> str:
    return os.environ["TMPDIR"] + name


def _map(name: str) -> int:
    """The address of the named semaphore, in memory that child processes share."""
    with open(_path(name), "a+b") as file:
        file.truncate(_SEMAPHORE_BYTES)
        memory = ctypes.c_char.from_buffer(mmap.mmap(file.fileno(), _SEMAPHORE_BYTES))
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


_multiprocessing.SemLock = _ScratchLock
_multiprocessing.sem_unlink = lambda name: os.unlink(_path(name))
multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
# Python 3.14 defaults to a fork server, which needs a listening socket.
_contexts: Any = multiprocessing.context
_contexts._default_context._default_context = _contexts._concrete_contexts["fork"]
