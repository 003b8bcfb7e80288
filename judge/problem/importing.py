"""Copying the cases of a folder or zip into a problem: all of them, or none."""

import filecmp
import lzma
import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from io import FileIO
from os.path import commonpath
from pathlib import Path
from typing import IO

from judge.errors import JudgeError, shown
from judge.problem.folder import list_files, pair_folder, read_folder, stray_fault
from judge.problem.layouts import MAX_CASES, is_ignored, pair_files
from judge.problem.lookup import is_package
from judge.problem.reading import MAX_CASE_BYTES, as_answer, as_input, too_large
from judge.problem.scaffold import problem_folder
from judge.problem.storing import draft_beside, move_in
from judge.process.streams import CHUNK

MAX_IMPORT_BYTES = 4 << 30
MAX_ARCHIVE_ENTRIES = 3 * MAX_CASES
_GROUPS = ("sample", "samples", "secret")
_UTF8_NAME = 1 << 11

# For each file: its size, and a way to open it.
Listing = dict[str, tuple[int, Callable[[], IO[bytes]]]]


@dataclass(frozen=True)
class Imported:
    folder: Path
    written: int
    unchanged: int
    without_answer: int
    is_from_package: bool  # Its limits, flags and validators stay behind.


def import_cases(name: str, source: Path, *, force: bool = False) -> Imported:
    folder = problem_folder(name)
    root_is_new = not folder.parent.exists()
    folder.parent.mkdir(exist_ok=True)
    staging = draft_beside(folder)
    try:
        with _opened(source) as listing:
            cases = _stage(listing, source, folder, staging)
        fresh = [paths for paths in cases if not _is_stored(paths, staging, folder)]
        bare = sum(not (staging / answer).exists() for _, answer in fresh)
        _move_in([path for paths in fresh for path in paths], staging, folder, force=force)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if root_is_new:
            with suppress(OSError):
                folder.parent.rmdir()
    return Imported(folder, len(fresh), len(cases) - len(fresh), bare, is_package(source))


@contextmanager
def _opened(source: Path) -> Iterator[Listing]:
    if source.is_dir():
        root = source / "data" if is_package(source) else source
        files, linked = list_files(root)
        if linked:
            raise JudgeError(
                f"{shown(source)} holds a link, to {linked[0]}. Replace it with a copy."
            )
        for path in files:
            if not (root / path).is_file():
                raise JudgeError(f"{shown(root / path)}: this is not a regular file. Remove it.")
        yield {path: ((root / path).stat().st_size, partial(FileIO, root / path)) for path in files}
        return
    try:
        with zipfile.ZipFile(source) as archive:
            yield _zip_listing(archive, shown(source))
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise JudgeError(
            f"{shown(source)}: cannot be read as a zip ({error}). Unpack it and import the folder."
        ) from None


def _zip_listing(archive: zipfile.ZipFile, where: str) -> Listing:
    if len(archive.infolist()) > MAX_ARCHIVE_ENTRIES:
        raise JudgeError(f"{where}: more than {MAX_ARCHIVE_ENTRIES:,} entries. Split it.")
    listing: Listing = {}
    for entry in archive.infolist():
        path = entry.filename.replace("\\", "/")
        if not entry.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 names without saying so.
            with suppress(UnicodeError):
                path = path.encode("cp437").decode()
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if path.startswith("/") or ".." in parts or path[1:3] == ":/":
            raise JudgeError(f"{where}: the entry '{path}' leads out of the folder. Remove it.")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise JudgeError(f"{where}: the entry '{path}' is a link. Replace it with a copy.")
        if path.endswith("/") or any(map(is_ignored, parts)):
            continue
        if "/".join(parts) in listing:
            raise JudgeError(f"{where}: the entry '{path}' occurs twice. Remove one.")
        listing["/".join(parts)] = entry.file_size, partial(archive.open, entry)
    return listing


def _stage(listing: Listing, source: Path, folder: Path, staging: Path) -> list[tuple[str, str]]:
    """Copy the cases under the names they will have, and return each one's paths."""
    pairing = pair_files(listing, shown(source))
    if pairing.strays:
        raise JudgeError(stray_fault(source, pairing.strays[0]))
    if not pairing.cases:
        raise JudgeError(f"{shown(source)}: no cases here. docs/cases.md lists the layouts.")
    sizes = {path: listing[path][0] for case in pairing.cases for path in case[1:] if path}
    if sum(sizes.values()) > MAX_IMPORT_BYTES:
        raise JudgeError(f"{shown(source)}: the cases come to more than 4 GiB. Import fewer.")
    if sizes[largest := max(sizes, key=sizes.__getitem__)] > MAX_CASE_BYTES:
        raise too_large(shown(source / largest))
    # The folders that wrap every case are packaging, but a group's name means something.
    wrapping = Path(commonpath([Path(name).parent for name, _, _ in pairing.cases])).parts
    depth = next((at for at, part in enumerate(wrapping) if part in _GROUPS), len(wrapping))
    target = pair_folder(folder) if folder.is_dir() else pair_files((), "")
    problem = read_folder(folder, folder.parent.parent) if folder.is_dir() else None
    staging.mkdir()
    staged = []
    for name, *originals in pairing.cases:
        if (paths := target.paths_for(name.split("/", depth)[-1])) is None:
            raise JudgeError(f"{shown(folder)} numbers its cases. Import into a new problem.")
        input_path = paths[0]
        for path, original in zip(paths, filter(None, originals), strict=False):
            (staging / path).parent.mkdir(parents=True, exist_ok=True)
            with listing[original][1]() as content, (staging / path).open("xb") as copy:
                try:
                    shutil.copyfileobj(content, copy, CHUNK)
                except OSError as error:  # This is also how bzip2 reports a damaged entry.
                    raise JudgeError(
                        f"{shown(source / original)}: cannot be copied: {error}."
                    ) from None
            with (staging / path).open("rb") as copied:
                read = as_input if path == input_path else as_answer
                read(copied, str(source / original), problem).close()
        staged.append(paths)
    return staged


def _is_stored(paths: tuple[str, str], staging: Path, folder: Path) -> bool:
    return all(
        (folder / path).is_file() and filecmp.cmp(staging / path, folder / path, shallow=False)
        for path in paths
        if (staging / path).exists()
    )


def _move_in(paths: list[str], staging: Path, folder: Path, *, force: bool) -> None:
    if not folder.exists():
        staging.rename(folder)
        return
    taken = [path for path in paths if (folder / path).exists()]
    if taken and not force:
        raise JudgeError(
            f"{shown(folder / taken[0])} exists, and the imported case differs. "
            "Import into another problem, or pass --force to replace it."
        )
    # An input that comes without an answer must not inherit that of the input it replaces.
    drafts = {
        folder / path: staging / path if (staging / path).exists() else None for path in paths
    }
    move_in(drafts, force=force)
