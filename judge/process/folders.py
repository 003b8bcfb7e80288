"""Scratch folders. A judge holds a lock on each of its own, so an unlocked one is abandoned."""

import fcntl
import os
from collections.abc import Callable
from contextlib import suppress

from judge.errors import JudgeError
from judge.process.launcher import scratch

_PREFIX = "judge-scratch-"
_OPEN_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


def _temporary_folder() -> str:
    return os.path.realpath(os.environ.get("TMPDIR") or "/tmp")


def make_scratch_folder() -> tuple[str, int]:
    """A new folder, and the descriptor that keeps it locked."""
    while True:
        folder = f"{_temporary_folder()}/{_PREFIX}{os.urandom(8).hex()}"
        try:
            os.mkdir(folder, 0o700)
        except OSError as error:
            raise JudgeError(
                f"{_temporary_folder()}: cannot make a scratch folder ({error.strerror}). "
                "Point TMPDIR at a folder that you can write."
            ) from None
        # Another judge may sweep it up before it is locked.
        with suppress(FileNotFoundError):
            lock = os.open(folder, _OPEN_FOLDER)
            with suppress(OSError):  # Where there are no locks, nothing is swept either.
                fcntl.flock(lock, fcntl.LOCK_SH)
            if os.path.isdir(folder):
                return folder, lock
            os.close(lock)


def copy_folder(original: str, copy: str, copy_file: Callable[[str, str], object]) -> None:
    """Links stay links. It raises the first error, where `shutil.copytree` gives a list of all."""
    os.makedirs(copy, exist_ok=True)
    for entry in list(os.scandir(original)):
        path = os.path.join(copy, entry.name)
        if entry.is_symlink():
            os.symlink(os.readlink(entry), path)
        elif entry.is_dir():
            copy_folder(entry.path, path, copy_file)
        else:
            copy_file(entry.path, path)


def sweep() -> None:
    """Remove the folders that a killed judge of this user's has left."""
    temporary = _temporary_folder()
    with suppress(OSError):
        for name in os.listdir(temporary):
            if name.startswith(_PREFIX):
                _remove_if_abandoned(f"{temporary}/{name}")


def _remove_if_abandoned(folder: str) -> None:
    with suppress(OSError):
        lock = os.open(folder, _OPEN_FOLDER)
        try:
            if os.fstat(lock).st_uid == os.geteuid():
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                scratch.remove(folder)
        finally:
            os.close(lock)
