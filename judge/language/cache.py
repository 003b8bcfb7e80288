"""The cache folder. Entries appear by one atomic rename and never change afterwards."""

import marshal
import os
import threading
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
lazy import shutil

from judge.errors import JudgeError
from judge.process.folders import copy_folder
from judge.process.launcher import scratch

DEFAULT_MAX_MIB = 1024
_CONTENTS = ".contents"
_GROWTH = "bytes stored since the last eviction"
_SLACK = 10  # An eviction frees one part in this many, for the builds to come.
_in_use: set[str] = set()
_counting = threading.Lock()


class StoredBuild:
    def __init__(self, folder: str, remark: str) -> None:
        self.folder = folder
        self.remark = remark  # Text that was stored with the files.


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
    except OSError, ValueError, EOFError, TypeError:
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


def remembered[Value](key: object, compute: Callable[[], Value]) -> Value:
    value = recall(key)
    if value is None:
        value = compute()
        note(key, value)
    return value  # type: ignore[return-value]


def find_entry(name: str) -> StoredBuild | None:
    """An entry that has lost or changed a file is dropped, so that it is made again."""
    path = f"{cache_folder()}/{name}"
    if not os.path.isdir(path):
        return None
    try:
        with open(f"{path}/{_CONTENTS}", "rb") as file:
            files, remark = marshal.loads(file.read())
        is_whole = all(_summary(f"{path}/{inner}") == summary for inner, summary in files.items())
    except OSError, ValueError, EOFError, TypeError:
        is_whole = False
    if not is_whole:
        _drop(path)
        return None
    with suppress(OSError):
        os.utime(path)
    _in_use.add(path)
    return StoredBuild(path, remark)


def store_entry(name: str, products: str, remark: str = "") -> StoredBuild:
    """Move a folder's files in. When two judges race, the first rename wins and both use that."""
    draft, path = _draft_path(), f"{cache_folder()}/{name}"
    find_entry(name)  # Clears a damaged one out of the way.
    try:
        os.makedirs(cache_folder(), 0o700, exist_ok=True)
        copy_folder(products, draft, _move_as_executable)
        _list_contents(draft, remark)
        os.rename(draft, path)
    except OSError as error:
        scratch.remove(draft)
        if not os.path.isdir(path):
            raise JudgeError(
                f"{cache_folder()}: cannot store a build ({error.strerror or error}). "
                "Point XDG_CACHE_HOME at a folder with room that you can write."
            ) from None
    _in_use.add(path)
    _count_growth(scratch.bytes_used(path))
    return StoredBuild(path, remark)


def _summary(path: str) -> tuple[int, ...]:
    status = os.lstat(path)
    return status.st_size, status.st_mtime_ns, status.st_mode


def _list_contents(folder: str, remark: str) -> None:
    paths = [f"{inner}/{name}" for inner, _, names in os.walk(folder) for name in names]
    files = {os.path.relpath(path, folder): _summary(path) for path in paths}
    files.pop(_CONTENTS, None)
    with open(f"{folder}/{_CONTENTS}", "wb") as file:
        marshal.dump((files, remark), file)


def _move_as_executable(old: str, new: str) -> None:
    """A confined linker cannot set the mode itself where the judge may not read its memory."""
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


def _count_growth(added: int) -> None:
    """Measuring the cache is slow, so that waits until the room left last time is used up."""
    room = max_bytes() // _SLACK
    with _counting:
        earlier = recall(_GROWTH)
        grown = added + (earlier if isinstance(earlier, int) else room)
        if grown > room:
            _evict(max_bytes() - room)
            grown = 0
        note(_GROWTH, grown)


def _evict(kept_bytes: int) -> None:
    """Drop the least recently used, but nothing that this judge is running."""
    entries = sorted(_entries())
    excess = sum(size for _, size, _ in entries) - kept_bytes
    for _, size, path in entries:
        if excess > 0 and path not in _in_use:
            excess -= size
            _drop(path)


def _drop(path: str) -> None:
    doomed = _draft_path()
    with suppress(OSError):
        os.rename(path, doomed)  # First, so that no judge finds half an entry.
        if os.path.isdir(doomed):
            scratch.remove(doomed)
        else:
            os.unlink(doomed)
