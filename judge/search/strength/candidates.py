"""Inputs that could become cases, each with the reference's answer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TypeVar

from judge.errors import JudgeError
from judge.grading.judging import judge_open_case
from judge.grading.oracle import InvalidInput, Oracle
from judge.grading.session import Session
from judge.grading.solution import ReadySolution, RunStyle
from judge.problem.model import Problem
from judge.problem.reading import OpenCase
from judge.process.streams import anonymous_file, chunks, seal
from judge.process.worker import Worker
from judge.search.suspect import as_file

Job = TypeVar("Job")


@dataclass(frozen=True, eq=False)
class Candidate:
    name: str  # What it is, like "max-serpentine".
    size: str  # One of the generator's sizes, or where else it comes from.
    text: str
    answer: bytes = b""
    seconds: float = 0.0  # What the answer cost.
    fault: str = ""  # Why the reference gave no answer.

    @property
    def length(self) -> int:
        """Of the input and the answer together."""
        return len(self.text) + len(self.answer)


@contextmanager
def open_candidate(candidate: Candidate, problem: Problem) -> Iterator[OpenCase]:
    with (
        as_file(candidate.text) as stdin,
        seal(anonymous_file([candidate.answer])) as answer,
    ):
        yield OpenCase(problem.unstored_case(candidate.name), stdin, answer)


def answered(worker: Worker, oracle: Oracle, candidate: Candidate) -> Candidate | None:
    """None if a validator rejects the input."""
    began = worker.cpu_seconds
    with open_candidate(candidate, oracle.problem) as opened:
        try:
            oracle.validate(worker, opened.case, opened.input)
        except InvalidInput:
            return None
        try:
            with replace(oracle, validators=()).answer(worker, opened.case, opened.input) as file:
                answer = b"".join(chunks(file))
        except JudgeError as error:
            return replace(candidate, fault=str(error))
        if oracle.reference and oracle.reference.interactor:
            return _after_dialogue(worker, oracle.reference, opened, candidate)
    return replace(candidate, answer=answer, seconds=worker.cpu_seconds - began)


def _after_dialogue(
    worker: Worker, reference: ReadySolution, opened: OpenCase, candidate: Candidate
) -> Candidate:
    """An interactive case has no answer, but the reference must be able to pass it."""
    result = judge_open_case(worker, reference, opened, RunStyle())
    if result.failed:
        return replace(candidate, fault=f"the reference gets {result.verdict}: {result.message}")
    return replace(candidate, seconds=result.cpu_ms / 1000)


def within_budget(session: Session, jobs: Iterable[Job], seconds: float) -> Iterator[Job]:
    """The jobs, until their programs have used this much CPU time. Load does not change that."""

    def used() -> float:
        return sum(worker.cpu_seconds for worker in session.pool.workers)

    last = used() + seconds
    return takewhile(lambda _: used() < last, jobs)
