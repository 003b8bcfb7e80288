"""The files of a folder or zip that is to be imported, as one kind of listing."""

import lzma
import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import FileIO
from pathlib import Path
from typing import IO

from judge.errors import JudgeError, shown
from judge.problem.folder import list_files
from judge.problem.pairing import MAX_CASES, is_ignored
from judge.problem.storing import as_file_name
from judge.process.streams import CHUNK

MAX_IMPORT_BYTES = 4 << 30
MAX_ARCHIVE_ENTRIES = 3 * MAX_CASES
_UTF8_NAME = 1 << 11

# For each file: its size, and a way to open it.
Listing = dict[str, tuple[int, Callable[[], IO[bytes]]]]


def listed_file(path: Path) -> tuple[int, Callable[[], IO[bytes]]]:
    if not path.is_file():
        raise JudgeError(f"{shown(path)}: this is not a regular file. Remove it.")
    return path.stat().st_size, partial(FileIO, path)


@contextmanager
def opened(source: Path, leaves_out: Callable[[str], bool] = is_ignored) -> Iterator[Listing]:
    """`leaves_out` picks the names of a zip's files and folders that are not to be listed."""
    if source.is_dir():
        files, linked = list_files(source)
        if linked:
            raise JudgeError(
                f"{shown(source)} holds a link, to {linked[0]}. Replace it with a copy."
            )
        yield {path: listed_file(source / path) for path in files}
        return
    try:
        with zipfile.ZipFile(source) as archive:
            yield _zip_listing(archive, shown(source), leaves_out)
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


def _zip_listing(
    archive: zipfile.ZipFile, where: str, leaves_out: Callable[[str], bool]
) -> Listing:
    if len(archive.infolist()) > MAX_ARCHIVE_ENTRIES:
        raise JudgeError(f"{where}: more than {MAX_ARCHIVE_ENTRIES:,} entries. Split it.")
    listing: Listing = {}
    for entry in archive.infolist():
        path = entry.filename.replace("\\", "/")
        if not entry.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 names without saying so.
            with suppress(UnicodeError):
                path = path.encode("cp437").decode()
        path = as_file_name(path)
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if path.startswith("/") or ".." in parts or path[1:3] == ":/":
            raise JudgeError(f"{where}: the entry '{path}' leads out of the folder. Remove it.")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise JudgeError(f"{where}: the entry '{path}' is a link. Replace it with a copy.")
        if path.endswith("/") or any(map(leaves_out, parts)):
            continue
        if "/".join(parts) in listing:
            raise JudgeError(f"{where}: the entry '{path}' occurs twice. Remove one.")
        listing["/".join(parts)] = entry.file_size, partial(archive.open, entry)
    return listing


def copy_out(listing: Listing, original: str, source: Path, draft: Path) -> None:
    _, open_original = listing[original]
    with open_original() as content, draft.open("xb") as copy:
        try:
            shutil.copyfileobj(content, copy, CHUNK)
        except OSError as error:  # This is also how bzip2 reports a damaged entry.
            raise JudgeError(f"{shown(source / original)}: cannot be copied: {error}.") from None
