"""Shrinking a finding by judging each candidate."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from judge.errors import JudgeError
from judge.grading.session import Session
from judge.problem.grid import grid_text
from judge.process.worker import Worker
from judge.results.events import Status
from judge.results.verdict import Verdict
from judge.stress.grid_passes import grid_passes, grid_size
from judge.stress.shrink import Pass, Value, shrink
from judge.stress.suspect import Finding, Suspect
from judge.stress.text_passes import TEXT_PASSES, text_size

MAX_SECONDS = 20
# An input that must stay large could be polished for ever, to no one's benefit.
_PATIENCE_SECONDS = 6
_REAL_PROGRESS = 0.95


def why_not_shrinkable(suspect: Suspect, finding: Finding) -> str:
    if finding.result.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE):
        return "each try would cost a whole limit"
    if finding.result.flaky:
        return "it does not fail every time"
    if suspect.problem.settings.grid is None and not suspect.oracle.validators:
        return "without a [grid] or a validator, a smaller input might not be a valid one"
    return ""


def minimize(session: Session, suspect: Suspect, finding: Finding) -> Iterator[Finding]:
    """Ever smaller findings with the same verdict."""
    if declared := suspect.problem.settings.grid:
        grid = tuple(finding.text.splitlines()[1:])
        size = partial(grid_size, declared)
        return _findings(session, suspect, finding, grid, grid_passes(declared), size, grid_text)
    return _findings(session, suspect, finding, finding.text, TEXT_PASSES, text_size, str)


def _findings(
    session: Session,
    suspect: Suspect,
    finding: Finding,
    start: Value,
    passes: Sequence[Pass[Value]],
    size: Callable[[Value], Any],
    as_text: Callable[[Value], str],
) -> Iterator[Finding]:
    verdict = finding.result.verdict
    began = progressed = time.monotonic()
    milestone = len(finding.text)

    def attempt(worker: Worker, value: Value) -> Finding | None:
        try:
            found = suspect.attempt(worker, as_text(value), finding.hash_variant)
        except JudgeError:
            return None  # No valid input, or none that the reference can vouch for.
        return found if found and found.result.verdict == verdict else None

    def first_failing(candidates: Iterator[Value]) -> Value | None:
        nonlocal finding
        with session.pool.stream(attempt, candidates, lambda _, found: bool(found)) as stream:
            for value, found in stream:
                if found:
                    finding = found
                    return value
        return None

    def goes_on() -> bool:
        now = time.monotonic()
        return now - began < MAX_SECONDS and now - progressed < _PATIENCE_SECONDS

    session.emit(Status("shrinking"))
    for _ in shrink(start, passes, size, first_failing, goes_on):
        if len(finding.text) < milestone * _REAL_PROGRESS:
            milestone, progressed = len(finding.text), time.monotonic()
        session.emit(Status(f"shrinking: {len(finding.text):,} bytes"))
        yield finding
