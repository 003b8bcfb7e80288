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
from typing import IO, BinaryIO

from judge.errors import JudgeError, shown
from judge.problem.decoding import MAX_CASE_BYTES, too_large
from judge.problem.folder import hidden_fault, list_files, stray_fault
from judge.problem.layouts import MAX_CASES, is_ignored, pair_files
from judge.problem.loading import load_problem
from judge.problem.model import Problem, is_secret_path
from judge.problem.places import is_package
from judge.problem.reading import as_answer, as_input
from judge.problem.storing import case_paths
from judge.problem.transaction import transaction
from judge.process.streams import CHUNK
from judge.upkeep.scaffold import problem_folder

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


def import_cases(
    name: str, source: Path, *, force: bool = False, conceals_secrets: bool = False
) -> Imported:
    folder = problem_folder(name)
    with _opened(source) as listing:
        cases = _cases_in(listing, source)
        problem = load_problem(folder, folder.parent.parent)
        paths_for = case_paths(problem)
        written = bare = 0
        # A new problem appears with its cases, so its folder is made within the change.
        with transaction(folder if folder.exists() else folder.parent, force=True) as changes:
            for case_name, originals in cases.items():
                paths = paths_for(case_name)
                for path, original, read in zip(
                    paths, originals, (as_input, as_answer), strict=True
                ):
                    # An input without an answer must not inherit that of the input it replaces.
                    draft = changes.draft(path)
                    if original:
                        _copy(listing, original, source, draft)
                        is_hidden = conceals_secrets and is_secret_path(shown(source / original))
                        _check(draft, source / original, read, problem, is_hidden=is_hidden)
                if all(_is_stored(changes.draft(path), path) for path in paths):
                    changes.leave(paths[0])
                    changes.leave(paths[1])
                    continue
                if not force:
                    _require_free(paths)
                written += 1
                bare += originals[1] is None
    return Imported(folder, written, len(cases) - written, bare, is_package(source))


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


def _cases_in(listing: Listing, source: Path) -> dict[str, tuple[str, str | None]]:
    """For each name that a case will have, its input and its answer in the listing."""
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
    groups = [place for place, part in enumerate(wrapping) if part.lower() in _GROUPS]
    depth = groups[0] if groups else len(wrapping)
    return {name.split("/", depth)[-1]: (given, answer) for name, given, answer in pairing.cases}


def _copy(listing: Listing, original: str, source: Path, draft: Path) -> None:
    _, open_original = listing[original]
    with open_original() as content, draft.open("xb") as copy:
        try:
            shutil.copyfileobj(content, copy, CHUNK)
        except OSError as error:  # This is also how bzip2 reports a damaged entry.
            raise JudgeError(f"{shown(source / original)}: cannot be copied: {error}.") from None


def _check(
    draft: Path,
    original: Path,
    read: Callable[[BinaryIO, str, Problem], BinaryIO],
    problem: Problem,
    *,
    is_hidden: bool,
) -> None:
    try:
        with draft.open("rb") as copied:
            read(copied, str(original), problem).close()
    except JudgeError:
        if is_hidden:
            raise JudgeError(hidden_fault(original)) from None
        raise


def _is_stored(draft: Path, path: Path) -> bool:
    return not draft.exists() or (path.is_file() and filecmp.cmp(draft, path, shallow=False))


def _require_free(paths: tuple[Path, Path]) -> None:
    for path in paths:
        if path.exists():
            raise JudgeError(
                f"{shown(path)} exists, and the imported case differs. "
                "Import into another problem, or pass --force to replace it."
            )
