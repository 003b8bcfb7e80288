"""Turning a case file into the bytes that programs receive."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from judge.errors import JudgeError, shown
from judge.problem.decoding import MAX_CASE_BYTES, decoded, too_large
from judge.problem.model import Case, Problem
from judge.process.streams import CHUNK, anonymous_file, chunks, read_at, seal
lazy from judge.problem.validating import canonical_input


@dataclass(frozen=True, eq=False)
class OpenCase:
    """An input and its answer, as programs receive them. It may come from no file."""

    case: Case
    input: BinaryIO
    answer: BinaryIO
    answers_itself: bool = False  # There is none, so a checker gets the output as the answer too.


@contextmanager
def open_case(case: Case, problem: Problem) -> Iterator[OpenCase]:
    with read_input(case.input, problem) as stdin, read_answer(case.answer, problem) as answer:
        yield OpenCase(case, stdin, answer)


def open_case_file(path: str) -> BinaryIO:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise JudgeError(f"{shown(path)}: this is not a regular file. Replace it with one.")
    if status.st_size > MAX_CASE_BYTES:
        raise too_large(shown(path))
    return open(path, "rb", buffering=0)


def as_answer(raw: BinaryIO, name: str, problem: Problem | None) -> BinaryIO:
    if problem and problem.settings.is_verbatim:
        return seal(anonymous_file(iter(lambda: raw.read(CHUNK), b"")))
    return seal(anonymous_file(map(str.encode, decoded(raw, name))))


def as_input(raw: BinaryIO, name: str, problem: Problem | None) -> BinaryIO:
    """Like an answer, except that under a format it is checked and passed on in canonical form."""
    if problem is None or problem.settings.format is None:
        return as_answer(raw, name, problem)
    return seal(canonical_input(raw, name, problem.settings.format))


def read_input(path: str, problem: Problem | None) -> BinaryIO:
    with open_case_file(path) as raw:
        if problem and problem.settings.format is None:
            return _as_it_is(raw) or as_input(raw, path, problem)
        return as_input(raw, path, problem)


def read_answer(path: str | None, problem: Problem) -> BinaryIO:
    if path is None:
        return anonymous_file()
    with open_case_file(path) as raw:
        return _as_it_is(raw) or as_answer(raw, path, problem)


def _as_it_is(raw: BinaryIO) -> BinaryIO | None:
    """A copy of a short file that decoding would not change. That saves making a decoder."""
    text = read_at(raw, 0, CHUNK)
    if len(text) < CHUNK and text.isascii() and text.endswith(b"\n") and b"\r" not in text:
        return seal(anonymous_file([text]))
    return None


def is_blank(file: BinaryIO) -> bool:
    return all(chunk.isspace() for chunk in chunks(file))
