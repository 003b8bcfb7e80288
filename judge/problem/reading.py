"""Turning a case file into the bytes that programs receive."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from judge.config_file import not_utf8
from judge.errors import JudgeError, shown
from judge.problem.grid import grid_text, parse_grid
from judge.problem.model import Case, Problem
from judge.process.streams import CHUNK, anonymous_file, chunks, seal

MAX_CASE_BYTES = 1 << 30
MAX_GRID_BYTES = 1 << 26


@dataclass(frozen=True, eq=False)
class OpenCase:
    """An input and its answer, as programs receive them. It may come from no file."""

    case: Case
    input: BinaryIO
    answer: BinaryIO


@contextmanager
def open_case(case: Case, problem: Problem) -> Iterator[OpenCase]:
    with read_input(case.input, problem) as stdin, read_answer(case.answer, problem) as answer:
        yield OpenCase(case, stdin, answer)


def too_large(name: str) -> JudgeError:
    return JudgeError(f"{name}: a case file may hold at most 1 GiB. Make it smaller.")


def open_case_file(path: str) -> BinaryIO:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise JudgeError(f"{shown(path)}: this is not a regular file. Replace it with one.")
    if status.st_size > MAX_CASE_BYTES:
        raise too_large(shown(path))
    return open(path, "rb", buffering=0)


def decoded(raw: BinaryIO, name: str) -> Iterator[str]:
    """The text in pieces, with LF line ends and a final newline."""
    text = io.TextIOWrapper(raw, encoding="utf-8-sig")
    last, total = "\n", 0
    try:
        while piece := text.read(CHUNK):
            if (total := total + len(piece)) > MAX_CASE_BYTES:
                raise too_large(shown(name))
            yield (last := piece)
    except UnicodeDecodeError:
        raise not_utf8(shown(name)) from None
    finally:
        if not raw.closed:
            text.detach()
    if not last.endswith("\n"):
        yield "\n"


def as_answer(raw: BinaryIO, name: str, problem: Problem | None) -> BinaryIO:
    if problem and problem.settings.is_verbatim:
        return seal(anonymous_file(iter(lambda: raw.read(CHUNK), b"")))
    return seal(anonymous_file(map(str.encode, decoded(raw, name))))


def as_input(raw: BinaryIO, name: str, problem: Problem | None) -> BinaryIO:
    """Like an answer, except that a `[grid]` is checked and passed on in canonical form."""
    if problem is None or problem.settings.grid is None:
        return as_answer(raw, name, problem)
    pieces = []
    for piece in decoded(raw, name):
        pieces.append(piece)
        if len(pieces) * CHUNK > MAX_GRID_BYTES:
            raise JudgeError(f"{shown(name)}: a grid may hold at most 64 MiB. Make it smaller.")
    grid = parse_grid("".join(pieces), problem.settings.grid, shown(name))
    return seal(anonymous_file([grid_text(grid).encode()]))


def read_input(path: str, problem: Problem | None) -> BinaryIO:
    with open_case_file(path) as raw:
        return as_input(raw, path, problem)


def read_answer(path: str | None, problem: Problem) -> BinaryIO:
    if path is None:
        return anonymous_file()
    with open_case_file(path) as raw:
        return as_answer(raw, path, problem)


def is_blank(file: BinaryIO) -> bool:
    return all(chunk.isspace() for chunk in chunks(file))
