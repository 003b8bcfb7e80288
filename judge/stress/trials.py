"""Trying one input, and learning which inputs are too much for the reference or the solution."""

import time
from dataclasses import dataclass
from functools import cache
from typing import BinaryIO, NamedTuple

from judge.errors import JudgeError
from judge.formats.model import Values
from judge.grading.helpers import PastLimit
from judge.grading.oracle import InvalidInput
from judge.grading.solution import RunStyle
from judge.process.streams import chunks
from judge.process.worker import Worker
from judge.results.verdict import Verdict
from judge.stress.inputs import HEAVY_KINDS, Input
from judge.stress.suspect import COSTLY_VERDICTS, Finding, Suspect, as_file

_BRIEF_SECONDS = 0.3
_FAR_LONGER = 20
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
        if made.values and kind != "tiny":
            self.loads.append(_load(made.values))

    def covers(self, made: Input, kind: str, times_longer: float = 0.75) -> bool:
        if not self.loads or made.values is None or kind == "tiny":
            return False
        length, number = _load(made.values)
        return any(
            length >= times_longer * one.length and 2 * number >= one.largest_number
            for one in self.loads
        )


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
    run: Finding | None = None  # Passed or failed. None if the solution was not run.
    rejection: JudgeError | None = None  # By a validator.
    reference_fault: JudgeError | None = None

    @property
    def finding(self) -> Finding | None:
        return self.run if self.run and self.run.result.failed else None


class Trials:
    """Workers share one. What it learns only saves time, so a race does no harm."""

    def __init__(self, suspect: Suspect) -> None:
        self._suspect = suspect
        self._for_solution = _TooMuch()
        # The reference gets a moment for most inputs, and a whole time limit for the largest.
        self._for_moment, self._for_whole_limit = _TooMuch(), _TooMuch()
        self._quickest_answer = self._quickest_run = float("inf")
        self._has_met_limit = False
        self._with_patience = cache(suspect.with_patience)

    def run(self, worker: Worker, made: Input, kind: str, hash_variant: int) -> Trial:
        if self._for_solution.covers(made, kind):
            return Trial(made)
        with as_file(made.text) as stdin:
            try:
                self._suspect.oracle.validate(worker, self._suspect.case, stdin)
            except InvalidInput as rejection:
                return Trial(made, rejection=rejection)
            try:
                answer = self._answer(worker, made, kind, stdin)
            except JudgeError as fault:
                return Trial(made, reference_fault=fault)
            suspect = self._suspect
            is_hurried = self._has_met_limit and kind not in HEAVY_KINDS
            if is_hurried:  # One finding of that sort is enough.
                limit = suspect.solution.settings.time_limit
                suspect = suspect.with_time_limit(min(limit, _brief(self._quickest_run)))
            result = suspect.judge(worker, stdin, answer, RunStyle(hash_variant))
        if result.verdict in COSTLY_VERDICTS:
            self._has_met_limit = True
            self._for_solution.add(made, kind)
        else:
            self._quickest_run = min(self._quickest_run, result.wall_ms / 1000)
        if is_hurried and result.verdict == Verdict.TLE:
            return Trial(made)
        return Trial(made, Finding(made.text, answer, result, hash_variant))

    def _answer(self, worker: Worker, made: Input, kind: str, stdin: BinaryIO) -> bytes | None:
        """None if there is no reference, or if it is too slow for this input."""
        suspect = self._suspect
        patience, too_much = _brief(self._quickest_answer), self._for_moment
        if kind in HEAVY_KINDS:
            patience = max(patience, suspect.solution.settings.time_limit)
            too_much = self._for_whole_limit
        is_brute_force = self._for_moment.covers(made, kind, times_longer=_FAR_LONGER)
        if not suspect.oracle.can_answer or is_brute_force or too_much.covers(made, kind):
            return None
        if made.values:  # The user's own generator makes what the user's reference can answer.
            suspect = self._with_patience(round(patience, 1))
        began = time.monotonic()
        try:
            file = suspect.oracle.ask_reference(worker, self._suspect.case, stdin)
        except PastLimit:
            too_much.add(made, kind)
            return None
        self._quickest_answer = min(self._quickest_answer, time.monotonic() - began)
        with file:
            return b"".join(chunks(file))


def _brief(quickest: float) -> float:
    return max(_BRIEF_SECONDS, _START_UPS * quickest)
