"""Trying one input, and learning which inputs are too much for the reference or the solution."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import BinaryIO, NamedTuple

from judge.errors import JudgeError
from judge.formats.model import Values
from judge.grading.helpers import PastLimit
from judge.grading.oracle import InvalidInput
from judge.grading.solution import RunStyle
from judge.process.streams import chunks
from judge.process.worker import Worker
from judge.results.records import CaseResult
from judge.search.coverage import Fate
from judge.search.inputs import DARING_KINDS, HEAVY_KINDS, Input
from judge.search.suspect import COSTLY_VERDICTS, Finding, Suspect, as_file

_BRIEF_SECONDS = 0.3
_FAR_LONGER = 20
_LIGHT_KINDS = ("tiny", "loosened")
_START_UPS = 3  # A program with a slow start gets this many times its quickest run.


class _Load(NamedTuple):
    """The two things that make an input slow."""

    length: int
    largest_number: int


class _TooMuch:
    """Inputs on which a program met a limit. Any that is about as heavy would cost as much.

    Tiny inputs are left out: there the cause is an endless loop, which says nothing of others.
    """

    def __init__(self) -> None:
        self.loads: list[_Load] = []

    def add(self, made: Input, kind: str) -> None:
        if made.values and kind not in _LIGHT_KINDS:
            self.loads.append(_load(made.values))

    def covers(self, made: Input, kind: str, times_longer: float = 0.75) -> bool:
        if not self.loads or made.values is None or kind in _LIGHT_KINDS:
            return False
        length, number = _load(made.values)
        return any(
            length >= times_longer * one.length and 2 * number >= one.largest_number
            for one in self.loads
        )


@dataclass
class _Lessons:
    """What is learnt only saves time, so a race between workers does no harm."""

    for_solution: _TooMuch = field(default_factory=_TooMuch)
    # The reference gets a moment for most inputs, and a whole time limit for the largest.
    for_moment: _TooMuch = field(default_factory=_TooMuch)
    for_whole_limit: _TooMuch = field(default_factory=_TooMuch)
    has_met_limit: bool = False


def _load(values: Values) -> _Load:
    length = largest = 0
    for column in values.columns.values():
        present = list(filter(None, column))
        if present and isinstance(present[0], str):
            length += sum(map(len, present))
        else:
            length += len(column)
            largest = max(largest, int(max(map(abs, present), default=0)))
    return _Load(length, largest)


@dataclass(frozen=True)
class Trial:
    input: Input
    fate: Fate
    run: Finding | None = None  # Passed or failed. None if the solution was not run.
    reason: JudgeError | None = None  # The validator's objection, or the reference's fault.

    @property
    def finding(self) -> Finding | None:
        return self.run if self.run and self.run.result.failed else None


class Trials:
    """Workers share one."""

    def __init__(self, suspect: Suspect, seconds_left: Callable[[], float]) -> None:
        self._suspect, self._seconds_left = suspect, seconds_left
        # An input that breaks a guess may be invalid, so it teaches nothing about the others.
        self._lessons = {kind: _Lessons() for kind in ("", *DARING_KINDS)}
        self._quickest_answer = self._quickest_run = float("inf")
        self._with_patience = cache(suspect.with_patience)

    def run(self, worker: Worker, made: Input, kind: str, hash_variant: int) -> Trial:
        lessons = self._lessons[kind if made.broken_guesses else ""]
        if lessons.for_solution.covers(made, kind):
            return Trial(made, Fate.SOLUTION_TOO_SLOW)
        with as_file(made.text) as stdin:
            try:
                self._suspect.oracle.validate(worker, self._suspect.case, stdin)
            except InvalidInput as rejection:
                return Trial(made, Fate.REJECTED, reason=rejection)
            try:
                answer = self._answer(worker, made, kind, stdin, lessons)
            except JudgeError as fault:
                return Trial(made, Fate.REFERENCE_FAILED, reason=fault)
            fate = Fate.JUDGED
            if answer is None and self._suspect.oracle.can_answer:
                fate = Fate.REFERENCE_TOO_SLOW
                if made.broken_guesses:  # Then nothing at all suggests that it is valid.
                    return Trial(made, fate)
            # Past the guessed bounds, a limit says nothing. Elsewhere one such finding is enough.
            is_past_bounds = kind == "widened" and bool(made.broken_guesses)
            is_hurried = is_past_bounds or (lessons.has_met_limit and kind not in HEAVY_KINDS)
            result = self._result(worker, stdin, answer, RunStyle(hash_variant), is_hurried)
        if result.verdict in COSTLY_VERDICTS:
            lessons.has_met_limit = True
            lessons.for_solution.add(made, kind)
            if is_hurried:
                return Trial(made, Fate.SOLUTION_TOO_SLOW)
        else:
            self._quickest_run = min(self._quickest_run, result.wall_ms / 1000)
        return Trial(made, fate, Finding(made.text, answer, result, hash_variant))

    def _result(
        self,
        worker: Worker,
        stdin: BinaryIO,
        answer: bytes | None,
        style: RunStyle,
        is_hurried: bool,
    ) -> CaseResult:
        suspect = self._suspect
        if is_hurried:
            limit = suspect.solution.settings.time_limit
            suspect = suspect.with_time_limit(min(limit, _brief(self._quickest_run)))
        result = suspect.judge(worker, stdin, answer, style)
        # A run that other work kept waiting would hide a wrong answer behind its TLE.
        return suspect.judge(worker, stdin, answer, style) if result.waited_for_core else result

    def _answer(
        self, worker: Worker, made: Input, kind: str, stdin: BinaryIO, lessons: _Lessons
    ) -> bytes | None:
        """None if there is no reference, or if it is too slow for this input."""
        too_much = lessons.for_whole_limit if kind in HEAVY_KINDS else lessons.for_moment
        is_brute_force = lessons.for_moment.covers(made, kind, times_longer=_FAR_LONGER)
        if not self._suspect.oracle.can_answer or is_brute_force or too_much.covers(made, kind):
            return None
        suspect = self._with_patience(round(self._patience(kind), 1))
        began = time.monotonic()
        try:
            file = suspect.oracle.ask_reference(worker, self._suspect.case, stdin)
        except PastLimit:
            too_much.add(made, kind)
            return None
        self._quickest_answer = min(self._quickest_answer, time.monotonic() - began)
        with file:
            return b"".join(chunks(file))

    def _patience(self, kind: str) -> float:
        """How many seconds the reference gets."""
        limit = self._suspect.solution.settings.time_limit
        longest = max(limit, _BRIEF_SECONDS, self._seconds_left())
        if kind == "given":  # The user's own generator makes what the user's reference can answer.
            return longest
        moment = min(longest, _brief(self._quickest_answer))
        return max(moment, limit) if kind in HEAVY_KINDS else moment


def _brief(quickest: float) -> float:
    return max(_BRIEF_SECONDS, _START_UPS * quickest)
