"""Measuring and emptying a scratch folder, whatever a program has done to it."""

from __future__ import annotations

import os

MAX_ENTRIES = 10_000
UNMEASURABLE = 1 << 62


def bytes_used(folder: str) -> int:
    """The folder's size. One that is too crowded, deep or closed to measure counts as huge."""
    total = entries = 0
    pending = [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    if entries > MAX_ENTRIES:
                        return UNMEASURABLE
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    else:
                        total += _size(entry)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return UNMEASURABLE
    return total


def _size(entry: os.DirEntry[str]) -> int:
    try:
        return entry.stat(follow_symlinks=False).st_size
    except FileNotFoundError:
        return 0


def empty(folder: str) -> None:
    """Delete all that is inside. Subfolders are hoisted to the top, so depth is no obstacle."""
    while True:
        entries = list(os.scandir(folder))
        if not entries:
            return
        for entry in entries:
            if not _keep_if_folder(entry):
                continue
            for inner in list(os.scandir(entry.path)):
                if _keep_if_folder(inner):
                    os.rename(inner.path, os.path.join(folder, os.urandom(8).hex()))
            os.rmdir(entry.path)


def _keep_if_folder(entry: os.DirEntry[str]) -> bool:
    if not entry.is_dir(follow_symlinks=False):
        os.unlink(entry.path)
        return False
    if not os.access(entry.path, os.R_OK | os.W_OK | os.X_OK):
        os.chmod(entry.path, 0o700)
    return True


def remove(folder: str) -> None:
    """Both the launcher and the judge call this, so that either may die first."""
    try:
        empty(folder)
        os.rmdir(folder)
    except OSError:
        pass
