"""The cache folder. Entries appear by one atomic rename and never change afterwards."""

import marshal
import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from judge.errors import JudgeError
from judge.process.launcher import scratch

DEFAULT_MAX_MIB = 1024
Value = TypeVar("Value")
_in_use: set[str] = set()


def cache_folder() -> str:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.realpath(os.path.join(base, "judge"))


def max_bytes() -> int:
    setting = os.environ.get("JUDGE_CACHE_MIB", "")
    return (int(setting) if setting.isdecimal() else DEFAULT_MAX_MIB) << 20


def stamp(path: str | os.PathLike[str]) -> tuple[int, ...]:
    """Changes whenever the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _note_path(key: str) -> str:
    return f"{cache_folder()}/note-{zlib.crc32(key.encode()):08x}"


def recall(key: object) -> object:
    """The value last noted under the key, or None."""
    try:
        with open(_note_path(repr(key)), "rb") as file:
            noted_key, value = marshal.loads(file.read())
    except (OSError, ValueError, EOFError, TypeError):
        return None
    return value if noted_key == repr(key) else None


def note(key: object, value: object) -> None:
    """Keep a small value. Notes only save time, so a cache that cannot be written is no fault."""
    with suppress(OSError):
        os.makedirs(cache_folder(), 0o700, exist_ok=True)
        draft = _draft_path()
        with open(draft, "wb") as file:
            marshal.dump((repr(key), value), file)  # type: ignore[arg-type]
        os.replace(draft, _note_path(repr(key)))


def remembered(key: object, compute: Callable[[], Value]) -> Value:
    value = recall(key)
    if value is None:
        value = compute()
        note(key, value)
    return value  # type: ignore[return-value]


def find_entry(name: str) -> str | None:
    path = f"{cache_folder()}/{name}"
    if not os.path.isdir(path):
        return None
    with suppress(OSError):
        os.utime(path)
    _in_use.add(path)
    return path


def store_entry(name: str, products: str) -> str:
    """Copy a folder in. When two judges race, the first rename wins and both use that."""
    import shutil

    draft, path = _draft_path(), f"{cache_folder()}/{name}"
    try:
        os.makedirs(cache_folder(), 0o700, exist_ok=True)
        shutil.copytree(products, draft, symlinks=True, copy_function=_move_as_executable)
        os.rename(draft, path)
    except OSError as error:
        scratch.remove(draft)
        if not os.path.isdir(path):
            raise JudgeError(
                f"{cache_folder()}: cannot store a build ({error.strerror or error}). "
                "Point XDG_CACHE_HOME at a folder with room that you can write."
            ) from None
    _in_use.add(path)
    _evict()
    return path


def _move_as_executable(old: str, new: str) -> None:
    """A confined linker cannot set the mode itself where the judge may not read its memory."""
    import shutil

    os.chmod(shutil.move(old, new), 0o700)


def used_bytes() -> int:
    return sum(size for _, size, _ in _entries())


def _draft_path() -> str:
    return f"{cache_folder()}/draft-{os.urandom(8).hex()}"


def _entries() -> Iterable[tuple[float, int, str]]:
    with suppress(FileNotFoundError), os.scandir(cache_folder()) as listing:
        for entry in listing:
            with suppress(FileNotFoundError):
                size = scratch.bytes_used(entry.path) if entry.is_dir() else entry.stat().st_size
                yield entry.stat().st_ctime, size, entry.path


def _evict() -> None:
    """Drop the least recently used, but nothing that this judge is running."""
    entries = sorted(_entries())
    excess = sum(size for _, size, _ in entries) - max_bytes()
    for _, size, path in entries:
        if excess > 0 and path not in _in_use:
            excess -= size
            with suppress(OSError):
                # Renamed first, so that no judge finds half an entry.
                os.rename(path, doomed := _draft_path())
                (scratch.remove if os.path.isdir(doomed) else os.unlink)(doomed)
