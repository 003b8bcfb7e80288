"""The files and pipes that a program reads and writes."""

import fcntl
import os
import sys
from collections.abc import Iterable, Iterator
from typing import BinaryIO
lazy from tempfile import TemporaryFile

from judge.process.launcher.kernel import memory_file

CHUNK = 1 << 17
_ADD_SEALS, _NO_SHRINKING_GROWING_OR_WRITING = 1033, 2 | 4 | 8


def anonymous_file(content: Iterable[bytes] = ()) -> BinaryIO:
    """A file with no name, so that no path leads from it to a case."""
    if sys.platform == "linux":
        file: BinaryIO = open(memory_file(), "r+b", buffering=0)  # noqa: SIM115
    else:
        file = TemporaryFile(buffering=0)  # noqa: SIM115
    try:
        for chunk in content:
            file.write(chunk)
    except BaseException:
        file.close()
        raise
    return file


def seal(file: BinaryIO) -> BinaryIO:
    """Make an anonymous file read-only: a solution must not edit what a checker will read."""
    if sys.platform == "linux":
        fcntl.fcntl(file, _ADD_SEALS, _NO_SHRINKING_GROWING_OR_WRITING)
    return file


def chunks(file: BinaryIO, start: int = 0) -> Iterator[bytes]:
    """The file from `start` on. Several of these may be in progress on one file."""
    descriptor = file.fileno()
    while True:
        chunk = os.pread(descriptor, CHUNK, start)
        if chunk:
            yield chunk
        if len(chunk) < CHUNK:
            return
        start += CHUNK


def read_at(file: BinaryIO, start: int, size: int) -> bytes:
    return os.pread(file.fileno(), size, start)


def size_of(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size


def as_text(data: bytes) -> str:
    """Bytes that are not UTF-8 come out as `\\xff`."""
    return data.decode("utf-8", "backslashreplace")


class Ends:
    """The start and the end of a stream of any length."""

    def __init__(self, kept_bytes: int = 1 << 14) -> None:
        self._kept_bytes, self._start, self._end = kept_bytes, bytearray(), bytearray()
        self.length = 0

    def add(self, data: bytes) -> None:
        self.length += len(data)
        room = self._kept_bytes - len(self._start)
        self._start += data[:room]
        self._end += data[room:]
        del self._end[: -self._kept_bytes]

    def text(self) -> str:
        missing = self.length - len(self._start) - len(self._end)
        gap = f"\n[{missing:,} bytes left out]\n".encode() if missing else b""
        return as_text(b"".join((self._start, gap, self._end)))
