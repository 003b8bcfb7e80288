"""Writing several files in one folder: all of them or none, even if the judge is killed.

New files are drafted in a hidden folder. A journal then lists them, and each is swapped with the
file that it replaces. Deleting the journal completes the change. Whoever finds a journal, be it
the interrupted writer or a later command, swaps the files back.

Replacing 1.in takes these steps in the hidden folder. Being killed between any two loses nothing:

    write 0, the draft      write journal      move 1.in to 0.old      move 0 to 1.in
    delete journal, and then the hidden folder
"""

import fcntl
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
lazy import json
lazy import shutil

from judge.errors import JudgeError, shown

DRAFTS = ".judge-drafts"
_JOURNAL = "journal"


class AlreadyThere(JudgeError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{shown(path)} exists already. Choose another name, or pass --force.")


class Transaction:
    """The changes to make. Paths lie beneath the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.drafts: dict[Path, Path] = {}
        self._numbers = count()

    def draft(self, path: Path) -> Path:
        """Where to write the new content of `path`. If nothing is written, `path` is removed."""
        return self.drafts.setdefault(path, self.folder / DRAFTS / str(next(self._numbers)))

    def write(self, path: Path, content: Iterable[bytes]) -> None:
        with self.draft(path).open("wb") as file:
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())

    def leave(self, path: Path) -> None:
        """Forget the draft, and keep `path` as it is."""
        del self.drafts[path]


@contextmanager
def transaction(folder: Path, *, force: bool = False) -> Iterator[Transaction]:
    """The changes are made when the block ends well. Without `force`, none replaces a file."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            _roll_back(folder)
            try:
                (folder / DRAFTS).mkdir()
                changes = Transaction(folder)
                yield changes
                _commit(changes, force=force)
            finally:
                _roll_back(folder)
    except OSError as error:
        if DRAFTS not in str(error.filename):
            raise
        raise JudgeError(
            f"{shown(folder)}: cannot write here: {error.strerror}. "
            "Check the folder's permissions and the free space."
        ) from None
    finally:
        for path in missing:
            with suppress(OSError):  # It stays if anything was written.
                path.rmdir()


def recover(folder: Path | str) -> None:
    """Wait for a writer that is at work here, and undo the work of one that was killed."""
    if os.path.lexists(f"{folder}/{DRAFTS}"):
        with _locked(Path(folder)):
            _roll_back(Path(folder))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _commit(changes: Transaction, *, force: bool) -> None:
    folder, moves = changes.folder, changes.drafts
    drafts = folder / DRAFTS
    for path in moves:
        if path.is_dir() or (os.path.lexists(path) and not force):
            raise AlreadyThere(path)
    entries = [
        (str(path.relative_to(folder)), draft.name, draft.exists()) for path, draft in moves.items()
    ]
    (drafts / "unfinished").write_text(json.dumps(entries))
    (drafts / "unfinished").rename(drafts / _JOURNAL)
    for path, draft in moves.items():
        if os.path.lexists(path):
            path.rename(f"{draft}.old")
        if draft.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.rename(path)
    (drafts / _JOURNAL).unlink()


def _roll_back(folder: Path) -> None:
    """Every step can be repeated, so this too may be interrupted."""
    drafts = folder / DRAFTS
    if not os.path.lexists(drafts):
        return
    for path, draft, was_drafted in _journal(folder):
        if was_drafted and not draft.exists() and os.path.lexists(path):
            path.rename(draft)
        if os.path.lexists(f"{draft}.old"):
            os.rename(f"{draft}.old", path)
        elif was_drafted and path.parent != folder:
            with suppress(OSError):
                path.parent.rmdir()
    (drafts / _JOURNAL).unlink(missing_ok=True)
    shutil.rmtree(drafts)


def _journal(folder: Path) -> list[tuple[Path, Path, bool]]:
    """A journal may have come with someone else's files, so it must not lead out of the folder."""
    drafts, inside = folder / DRAFTS, folder.resolve()
    try:
        if drafts.is_symlink():
            raise ValueError
        if not (drafts / _JOURNAL).exists():
            return []
        listed = json.loads((drafts / _JOURNAL).read_text())
        entries = [(folder / path, drafts / draft, flag) for path, draft, flag in listed]
        for path, draft, _ in entries:
            if not path.parent.resolve().is_relative_to(inside) or draft.parent != drafts:
                raise ValueError
    except ValueError, TypeError:
        raise JudgeError(
            f"{shown(drafts)}: an unfinished write cannot be undone. "
            "Move the files that end in .old back by hand, and delete this folder."
        ) from None
    return entries
