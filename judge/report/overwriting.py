"""Which files a report may replace: only an earlier report, and never marks that someone edited.

A table of marks has no room for a seal, so the digests of those that were written are kept in
the cache. Where the cache has none for a table, nothing tells whether it was edited.
"""

import os
import re
from itertools import count
from pathlib import Path

from judge.errors import JudgeError
from judge.language.build import digest
from judge.language.cache import note, recall

# How each of our reports begins. A spreadsheet saves a table's header without these quotes.
_TABLE = rb'\xef\xbb\xbf"author",("([^"]|"")*",)*"total( \(incomplete\))?"\r\n'
_OUR_REPORTS = (
    rb'\{\s*"version":\s*\d+,\s*"ok":\s*(true|false),\s*"results"',
    rb'<\?xml[^>]*>\s*<testsuites name="judge"',
    rb"(?s)<!doctype html>.*Content-Security-Policy.*<title>judge report</title>",
    _TABLE,
)
_HEADER_BYTES = 1 << 16
_TABLES_REMEMBERED = 100  # For each path: git may bring an earlier one back.


def require_replaceable(path: Path, option: str, destination: str) -> None:
    """`destination` is the path as the user gave it."""
    start = _start_of(path)
    if start and not any(re.match(pattern, start) for pattern in _OUR_REPORTS):
        raise JudgeError(
            f"--{option} would overwrite {destination}, which is not a report of judge's, or has "
            "been edited. Give it another file name, or - for stdout."
        )
    written = _digests_written(path) if _is_table(path) else []
    if written and digest(path.read_bytes()) not in written:
        raise JudgeError(
            f"--{option} would overwrite {destination}, whose marks have been edited since judge "
            f"wrote them. Rename that file, or give --{option} another name."
        )


def _is_table(path: Path) -> bool:
    return re.match(_TABLE, _start_of(path)) is not None


def place_for_copy(path: Path, new: bytes) -> Path | None:
    """Where to keep a table that may have been edited, if `new` would lose anything of it."""
    if not _is_table(path) or _digests_written(path) or path.read_bytes() == new:
        return None
    copies = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
    return next(copy for copy in copies if not os.path.lexists(copy))


def remember_table(path: Path, content: bytes) -> None:
    digests = [*_digests_written(path), digest(content)]
    note(_key_of(path), digests[-_TABLES_REMEMBERED:])


def _digests_written(path: Path) -> list[str]:
    digests = recall(_key_of(path))
    return digests if isinstance(digests, list) else []


def _key_of(path: Path) -> tuple[str, str]:
    return "tables of marks", str(path)


def _start_of(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(_HEADER_BYTES)
