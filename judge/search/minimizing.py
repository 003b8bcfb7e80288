"""Making a failing input smaller, by trying each step on the programs."""

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from judge.errors import JudgeError
from judge.formats.input.validator import parse_input, valid_text
from judge.formats.model import Format
from judge.formats.shrink.shrinker import Shrinker
from judge.grading.session import Session
from judge.process.worker import Worker
from judge.results.events import Status
from judge.results.verdict import Verdict
from judge.search.candidate import Candidate
from judge.search.shrink_loop import Pass, shrink
from judge.search.text_passes import TEXT_PASSES, text_size
from judge.search.trial import COSTLY_VERDICTS, Fate, Suspect, Trial, answered, judged

_MAX_SECONDS = 20
# An input that must stay large could be polished for ever. So shrinking also ends when it has gone
# this long without cutting the input to this share of its length.
_PATIENCE_SECONDS, _REAL_PROGRESS = 6, 0.95
# The reference gets little time for a step from a short input, and for a last try at an answer.
_SHORT_INPUT_BYTES, _REFERENCE_SECONDS, _LAST_TRY_SECONDS = 10_000, 3, 0.5


def can_shrink(suspect: Suspect) -> bool:
    return suspect.problem.settings.format is not None or bool(suspect.oracle.validators)


def why_not_shrinkable(suspect: Suspect, finding: Trial) -> str:
    if finding.failure in COSTLY_VERDICTS:
        return "each try would cost a whole limit"
    if finding.result and finding.result.flaky:
        return "it does not fail every time"
    has_only_stored_answer = finding.answer is not None and not suspect.oracle.can_answer
    if finding.failure == Verdict.WA and has_only_stored_answer:
        return "nothing can answer a smaller input. Pass --against with a solution that is right"
    if not can_shrink(suspect):
        return "without a format or a validator, a smaller input might not be a valid one"
    return ""


def minimize(
    session: Session,
    suspect: Suspect,
    finding: Trial,
    format: Format | None,
    seconds: float = _MAX_SECONDS,
) -> Iterator[Trial]:
    """Ever smaller findings with the same verdict. They keep the guesses that it keeps."""
    run = _Minimization(session, suspect, finding, seconds)
    if format is None:
        return run.findings(finding.text, TEXT_PASSES, text_size, str)
    start = parse_input(format, finding.text, "the finding")
    shrinker = Shrinker(format, start)
    return run.findings(start, shrinker.passes, shrinker.size, partial(valid_text, format))


def with_answer(session: Session, suspect: Suspect, finding: Trial) -> Trial | None:
    """Once it is shrunk, the reference may be able to answer it. None if the reference fails."""
    if finding.answer is not None or not suspect.oracle.can_answer:
        return finding
    try:
        trial = answered(session.worker, suspect.oracle, finding.candidate, _LAST_TRY_SECONDS)
        if trial.fate != Fate.USABLE:
            return finding if trial.fate == Fate.REFERENCE_TOO_SLOW else None
        trial = judged(session.worker, suspect.solution, trial, finding.hash_variant)
    except JudgeError:
        return None
    return trial if trial.failure else finding


class _Minimization:
    def __init__(self, session: Session, suspect: Suspect, best: Trial, seconds: float) -> None:
        self._session, self._solution, self._best = session, suspect.solution, best
        self._oracle = suspect.oracle
        if best.answer is None:  # The failure needs no answer, and the reference may be too slow.
            self._oracle = replace(suspect.oracle, reference=None)
        self._patience = _REFERENCE_SECONDS if len(best.text) < _SHORT_INPUT_BYTES else None
        self._deadline = time.monotonic() + seconds
        self._progressed = time.monotonic()

    def findings[Value: Hashable](
        self,
        start: Value,
        passes: Sequence[Pass[Value]],
        size: Callable[[Value], Any],
        as_text: Callable[[Value], str | None],
    ) -> Iterator[Trial]:
        milestone = len(self._best.text)
        self._session.emit(Status("shrinking"))
        for _ in shrink(start, passes, size, partial(self._first_failing, as_text), self._goes_on):
            length = len(self._best.text)
            if length < milestone * _REAL_PROGRESS:
                milestone, self._progressed = length, time.monotonic()
            self._session.emit(Status(f"shrinking: {length:,} bytes"))
            yield self._best

    def _goes_on(self) -> bool:
        return time.monotonic() < min(self._deadline, self._progressed + _PATIENCE_SECONDS)

    def _first_failing[Value](
        self, as_text: Callable[[Value], str | None], values: Iterator[Value]
    ) -> Value | None:
        def attempt(worker: Worker, value: Value) -> Trial | None:
            text = as_text(value)
            return None if text is None else self._same_failure(worker, Candidate(text))

        with self._session.pool.stream(attempt, values, lambda _, found: bool(found)) as stream:
            for value, found in stream:
                if found:
                    self._best = found
                    return value
        return None

    def _same_failure(self, worker: Worker, candidate: Candidate) -> Trial | None:
        try:
            trial = answered(worker, self._oracle, candidate, self._patience)
            if trial.fate == Fate.USABLE:
                trial = judged(worker, self._solution, trial, self._best.hash_variant)
        except JudgeError:
            return None  # A helper has failed, so nothing vouches for this input.
        return trial if trial.failure == self._best.failure else None
