"""Knowing a case by its content, whatever it is called and however its lines end."""

from dataclasses import replace
from functools import lru_cache
from typing import BinaryIO
lazy from hashlib import sha256

from judge.errors import JudgeError
from judge.problem.model import Case, Problem
from judge.problem.reading import open_case, read_input
from judge.process.streams import chunks, size_of
from judge.results.records import CaseResult

# A shorter secret input could be found by trying inputs until one gives its digest.
_GUESSABLE_BYTES = 1024


def digest(*files: BinaryIO) -> str:
    whole = sha256()
    for file in files:
        part = sha256()
        for chunk in chunks(file):
            part.update(chunk)
        whole.update(part.digest())
    return whole.hexdigest()[:24]


@lru_cache(maxsize=1 << 12)
def _case_digest(problem: Problem, case: Case) -> tuple[str, bool]:
    """The digest, and whether the input is short enough to guess."""
    try:
        with open_case(case, problem) as opened:
            return digest(opened.input, opened.answer), size_of(opened.input) < _GUESSABLE_BYTES
    except JudgeError, OSError:
        return "", False  # Whoever runs the case reports it.


@lru_cache(maxsize=64)
def _seal(problem: Problem) -> str:
    """A key that only someone who has all of the secret cases knows."""
    digests = [_case_digest(problem, case)[0] for case in problem.cases if problem.is_secret(case)]
    return sha256("".join(sorted(digests)).encode()).hexdigest()


def with_digests(result: CaseResult, problem: Problem, case: Case) -> CaseResult:
    plain, is_short = _case_digest(problem, case)
    if not (is_short and problem.is_secret(case)):
        return replace(result, digest=plain)
    sealed = sha256((_seal(problem) + plain).encode()).hexdigest()[:24]
    return replace(result, digest=plain, sealed_digest=sealed)


def twin_of(problem: Problem, stdin: BinaryIO) -> Case | None:
    size, content = size_of(stdin), digest(stdin)
    for case in problem.cases:
        try:
            with read_input(case.input, problem) as other:
                if size_of(other) == size and digest(other) == content:
                    return case
        except JudgeError, OSError:
            continue  # `judge check` reports it.
    return None
