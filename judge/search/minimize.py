"""Shrinking a finding by judging each candidate."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from judge.errors import JudgeError
from judge.formats.input.validator import parse_input, valid_text
from judge.formats.model import Format
from judge.formats.shrink.shrinker import Shrinker
from judge.grading.helpers import PastLimit
from judge.grading.session import Session
from judge.process.worker import Worker
from judge.results.events import Status
from judge.results.verdict import Verdict
from judge.search.shrink import Pass, Value, shrink
from judge.search.suspect import COSTLY_VERDICTS, Finding, Suspect
from judge.search.text_passes import TEXT_PASSES, text_size

MAX_SECONDS = 20
# An input that must stay large could be polished for ever, to no one's benefit.
_PATIENCE_SECONDS = 6
_REAL_PROGRESS = 0.95
_REFERENCE_SECONDS, _LAST_TRY_SECONDS = 3, 0.5


def can_shrink(suspect: Suspect) -> bool:
    return suspect.problem.settings.format is not None or bool(suspect.oracle.validators)


def why_not_shrinkable(suspect: Suspect, finding: Finding) -> str:
    if finding.result.verdict in COSTLY_VERDICTS:
        return "each try would cost a whole limit"
    if finding.result.flaky:
        return "it does not fail every time"
    has_only_stored_answer = finding.answer is not None and not suspect.oracle.can_answer
    if finding.result.verdict == Verdict.WA and has_only_stored_answer:
        return "nothing can answer a smaller input. Pass --against with a solution that is right"
    if not can_shrink(suspect):
        return "without a format or a validator, a smaller input might not be a valid one"
    return ""


def minimize(
    session: Session,
    suspect: Suspect,
    finding: Finding,
    format: Format | None,
    seconds: float = MAX_SECONDS,
) -> Iterator[Finding]:
    """Ever smaller findings with the same verdict. They keep the guesses that it keeps."""
    if finding.answer is None:
        suspect = suspect.without_reference()
    elif len(finding.text) < 10_000:
        suspect = suspect.with_patience(_REFERENCE_SECONDS)
    run = _Minimization(session, suspect, finding, seconds)
    if format is None:
        return run.findings(finding.text, TEXT_PASSES, text_size, str)
    start = parse_input(format, finding.text, "the finding")
    shrinker = Shrinker(format, start)
    return run.findings(start, shrinker.passes, shrinker.size, partial(valid_text, format))


def with_answer(session: Session, suspect: Suspect, finding: Finding) -> Finding | None:
    """Once it is shrunk, the reference may be able to answer it. None if the reference fails."""
    if finding.answer is not None or not suspect.oracle.can_answer:
        return finding
    brief = suspect.with_patience(_LAST_TRY_SECONDS)
    try:
        return brief.attempt(session.worker, finding.text, finding.hash_variant) or finding
    except PastLimit:
        return finding
    except JudgeError:
        return None


class _Minimization:
    def __init__(self, session: Session, suspect: Suspect, best: Finding, seconds: float) -> None:
        self._session, self._suspect, self._best = session, suspect, best
        self._deadline = time.monotonic() + seconds
        self._progressed = time.monotonic()

    def findings(
        self,
        start: Value,
        passes: Sequence[Pass[Value]],
        size: Callable[[Value], Any],
        as_text: Callable[[Value], str | None],
    ) -> Iterator[Finding]:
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

    def _first_failing(
        self, as_text: Callable[[Value], str | None], candidates: Iterator[Value]
    ) -> Value | None:
        def attempt(worker: Worker, value: Value) -> Finding | None:
            text = as_text(value)
            return None if text is None else self._attempt(worker, text)

        with self._session.pool.stream(attempt, candidates, lambda _, found: bool(found)) as stream:
            for value, found in stream:
                if found:
                    self._best = found
                    return value
        return None

    def _attempt(self, worker: Worker, text: str) -> Finding | None:
        try:
            found = self._suspect.attempt(worker, text, self._best.hash_variant)
        except JudgeError:
            return None  # No valid input, or none that the reference can vouch for.
        return found if found and found.result.verdict == self._best.result.verdict else None
