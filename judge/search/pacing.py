"""Keeping a stress search quick, by learning which inputs are too much for either program."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.formats.model import Values
from judge.process.worker import Worker
from judge.search.candidate import Candidate, Origin
from judge.search.trial import (
    COSTLY_VERDICTS,
    Fate,
    Suspect,
    Trial,
    answered,
    judged,
    with_time_limit,
)

_BRIEF_SECONDS = 0.3
_MOSTLY_TINY = (Origin.TINY, Origin.LOOSENED, Origin.UNUSUAL)
_PAST_BOUNDS = (Origin.WIDENED, Origin.UNUSUAL)
_START_UPS = 3  # A program with a slow start gets this many times its quickest run.
_NEARLY_AS_LONG, _FAR_LONGER = 0.75, 20  # Times the length of an input that was too slow.


class _Load(NamedTuple):
    """The two things that make an input slow."""

    length: int
    largest_number: int


class _SlowInputs:
    """Inputs on which a program met a limit. Any that is about as heavy would cost as much.

    Tiny inputs are left out: there the cause is an endless loop, which says nothing of others.
    """

    def __init__(self) -> None:
        self._loads: list[_Load] = []

    def add(self, candidate: Candidate) -> None:
        if load := _load_of(candidate):
            self._loads.append(load)

    def covers(self, candidate: Candidate, times_longer: float = _NEARLY_AS_LONG) -> bool:
        load = _load_of(candidate) if self._loads else None
        return load is not None and any(
            load.length >= times_longer * slow.length
            and 2 * load.largest_number >= slow.largest_number
            for slow in self._loads
        )


def _load_of(candidate: Candidate) -> _Load | None:
    if candidate.values is None or candidate.origin in _MOSTLY_TINY:
        return None
    return _measure(candidate.values)


def _measure(values: Values) -> _Load:
    length = largest = 0
    for column in values.columns.values():
        present = list(filter(None, column))
        if present and isinstance(present[0], str):
            length += sum(map(len, present))
        else:
            length += len(column)
            largest = max(largest, int(max(map(abs, present), default=0)))
    return _Load(length, largest)


@dataclass
class _Lessons:
    """What is learnt only saves time, so a race between workers does no harm."""

    for_solution: _SlowInputs = field(default_factory=_SlowInputs)
    # The reference gets a moment for most inputs, and a whole time limit for the heavy ones.
    for_moment: _SlowInputs = field(default_factory=_SlowInputs)
    for_whole_limit: _SlowInputs = field(default_factory=_SlowInputs)
    has_met_limit: bool = False


class Pacer:
    """Tries candidates, and gives each program only the time that is worth spending on one."""

    def __init__(self, suspect: Suspect, seconds_left: Callable[[], float]) -> None:
        self._suspect, self._seconds_left = suspect, seconds_left
        self._time_limit = suspect.solution.settings.time_limit
        self._within_guesses = _Lessons()
        # An input that breaks a guess may be invalid, so it teaches nothing about the others.
        self._past_guesses = {origin: _Lessons() for origin in (Origin.LOOSENED, *_PAST_BOUNDS)}
        self._quickest_answer = self._quickest_run = float("inf")

    def run(self, worker: Worker, candidate: Candidate, hash_variant: int) -> Trial:
        """Workers may call this at the same time."""
        lessons = self._within_guesses
        if candidate.broken_guesses:
            lessons = self._past_guesses[candidate.origin]
        if lessons.for_solution.covers(candidate):
            return Trial(candidate, Fate.SOLUTION_TOO_SLOW)
        trial = self._answered(worker, candidate, lessons)
        # Without an answer it can still show a crash, unless nothing suggests that it is valid.
        is_worth_a_run = trial.fate == Fate.REFERENCE_TOO_SLOW and not candidate.broken_guesses
        if trial.fate == Fate.USABLE or is_worth_a_run:
            return self._judged(worker, trial, hash_variant, lessons)
        return trial

    def _answered(self, worker: Worker, candidate: Candidate, lessons: _Lessons) -> Trial:
        too_slow = lessons.for_whole_limit if candidate.origin.is_heavy else lessons.for_moment
        is_hopeless = too_slow.covers(candidate) or lessons.for_moment.covers(
            candidate, _FAR_LONGER
        )
        patience = 0 if is_hopeless else round(self._patience(candidate.origin), 1)
        began = time.monotonic()
        trial = answered(worker, self._suspect.oracle, candidate, patience)
        if trial.fate == Fate.USABLE:
            self._quickest_answer = min(self._quickest_answer, time.monotonic() - began)
        elif trial.fate == Fate.REFERENCE_TOO_SLOW and not is_hopeless:
            too_slow.add(candidate)
        return trial

    def _patience(self, origin: Origin) -> float:
        """How many seconds the reference gets."""
        longest = max(self._time_limit, _BRIEF_SECONDS, self._seconds_left())
        if origin == Origin.GENERATOR:  # The user makes what the user's reference can answer.
            return longest
        moment = min(longest, _moment(self._quickest_answer))
        return max(moment, self._time_limit) if origin.is_heavy else moment

    def _judged(self, worker: Worker, trial: Trial, hash_variant: int, lessons: _Lessons) -> Trial:
        candidate, solution = trial.candidate, self._suspect.solution
        # Past the guessed bounds, a timeout is no finding. Within them, one timeout is enough.
        is_past_bounds = candidate.origin in _PAST_BOUNDS and bool(candidate.broken_guesses)
        is_hurried = is_past_bounds or (lessons.has_met_limit and not candidate.origin.is_heavy)
        if is_hurried:
            solution = with_time_limit(solution, min(self._time_limit, _moment(self._quickest_run)))
        trial = judged(worker, solution, trial, hash_variant)
        assert trial.result
        if trial.failure not in COSTLY_VERDICTS:
            self._quickest_run = min(self._quickest_run, trial.result.wall_ms / 1000)
            return trial
        lessons.has_met_limit = True
        lessons.for_solution.add(candidate)
        return Trial(candidate, Fate.SOLUTION_TOO_SLOW) if is_hurried else trial


def _moment(quickest_seconds: float) -> float:
    return max(_BRIEF_SECONDS, _START_UPS * quickest_seconds)
