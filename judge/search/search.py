"""Trying inputs until the solution fails on one, or the time is up."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import ceil, inf, isqrt

from judge.errors import JudgeError
from judge.grading.evidence import opening
from judge.grading.session import Session
from judge.process.pool import Stream
from judge.process.worker import Worker
from judge.results.events import Status
from judge.search.coverage import ENOUGH_INPUTS, Coverage, Fate
from judge.search.inputs import FIRST_INPUTS, Input, Job, ProgramInputs
from judge.search.keeping import keep_text
from judge.search.minimize import can_shrink
from judge.search.rounds import FormatInputs
from judge.search.suspect import COSTLY_VERDICTS, Finding, Suspect, as_file
from judge.search.trials import Trial, Trials

# This many more inputs are tried in search of a shorter finding, if it cannot be shrunk, and of a
# surer one, if it may be a false alarm.
_RUNS_FOR_SHORTER, _RUNS_FOR_SURER = 200, 1000
_SHARE_FOR_NEW_RUNS = 0.9
_OVERTIME_FOR_FIRST_INPUTS = 5  # Seconds.
_FAULTS_BEFORE_GIVING_UP, _LIMITS_BEFORE_GIVING_UP = 50, 12
_NumberedJob = tuple[int, Job]


@dataclass(frozen=True)
class Effort:
    seed: int
    runs: int | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class Found:
    finding: Finding
    input: Input
    after_runs: int
    after_seconds: float


@dataclass(frozen=True)
class _Fault:
    """A helper's, which ends the search."""

    error: JudgeError
    input: Input | None  # None if the generator is at fault.


@dataclass
class Record:
    """All that a search has seen so far. It outlasts Ctrl-C."""

    seed: int
    runs: int = 0
    seconds: float = 0.0
    failure: Found | None = None  # A WA or an RE.
    past_limit: Found | None = None  # A TLE, an MLE or an OLE.
    coverage: Coverage = field(default_factory=Coverage)
    largest: Input | None = None  # Of those that were judged.
    slowest: Found | None = None
    broken_guesses: set[str] = field(default_factory=set)  # By some input that was judged.
    first_lost: dict[Fate, Trial] = field(default_factory=dict)


class Search:
    def __init__(
        self,
        session: Session,
        suspect: Suspect,
        inputs: FormatInputs | ProgramInputs,
        effort: Effort,
    ) -> None:
        self.record = Record(effort.seed)
        self._session, self._suspect, self._inputs, self._effort = session, suspect, inputs, effort
        self._has_passed = False
        self._trials = Trials(suspect, self._seconds_left)
        self._began = time.monotonic()

    def run(self) -> None:
        try:
            with self._session.pool.stream(self._work, self._jobs(), self._pauses) as stream:
                self._follow(stream)
        finally:
            self.record.seconds = self._elapsed()
        self._confirm_past_limit()

    def why_next_to_nothing(self) -> str:
        """Empty if the search covered enough for its good news to mean something."""
        coverage, runs = self.record.coverage, self._effort.runs
        enough = min(ENOUGH_INPUTS, ceil(runs / 2)) if runs else ENOUGH_INPUTS
        is_few = coverage.is_next_to_nothing(
            is_exhausted=self._inputs.is_exhausted(coverage), enough=enough
        )
        if is_few and coverage.main_loss:
            return self._why_lost(coverage.main_loss)
        if cause := self._inputs.why_so_few(coverage):
            return cause
        if is_few:
            effort = f"{coverage.shortfall()} could be judged in {self.record.seconds:.1f} s"
            return f"{effort}. Allow more with --seconds or --runs."
        return ""

    def _why_lost(self, fate: Fate) -> str:
        coverage, first = self.record.coverage, self.record.first_lost[fate]
        share = f"{coverage.counts[fate]:,} of {coverage.counts.total():,} inputs"
        causes = {
            Fate.REJECTED: f"the validator rejected {share}. Add its rules to the format.",
            Fate.REFERENCE_FAILED: f"the reference failed on {share}.",
            Fate.REFERENCE_TOO_SLOW: f"the reference was too slow for {share}. Check that it ends.",
            Fate.SOLUTION_TOO_SLOW: f"the solution was too slow for {share}. Raise --time-limit.",
        }
        cause = f"{coverage.shortfall()} could be judged: {causes[fate]}"
        return self._with_input(f"{cause}\n{first.reason or ''}".rstrip(), first.input)

    def _with_input(self, message: str, made: Input) -> str:
        path = keep_text(self._suspect.problem, made.text)
        with as_file(made.text) as file:
            return f"{message}\nThe input is kept in {path}:\n{opening(file)}"

    def _elapsed(self) -> float:
        return time.monotonic() - self._began

    def _seconds_left(self) -> float:
        return (self._effort.seconds or inf) * _SHARE_FOR_NEW_RUNS - self._elapsed()

    def _jobs(self) -> Iterator[_NumberedJob]:
        for number, job in enumerate(islice(self._inputs.jobs(), self._effort.runs)):
            is_owed = number < FIRST_INPUTS and not self.record.past_limit
            overtime = _OVERTIME_FOR_FIRST_INPUTS if is_owed else 0
            if number and self._seconds_left() + overtime < 0:
                return
            yield number, job

    def _work(self, worker: Worker, numbered: _NumberedJob) -> Trial | _Fault:
        """A fault is not raised, but takes its turn: an earlier input may hold a finding."""
        number, job = numbered
        began, made = time.monotonic(), None
        # A change of hash seed restarts Python, so each turn is longer than the last.
        hash_variant = isqrt(number // 10)
        try:
            made = job.make(worker)
            trial = self._trials.run(worker, made, job.kind, hash_variant)
        except JudgeError as error:
            if made and made.broken_guesses:  # A helper need not cope with an invalid input.
                return Trial(made, Fate.REFERENCE_FAILED, reason=error)
            return _Fault(error, made)
        if trial.reason and trial.fate == Fate.REJECTED and job.kind == "given":
            return _Fault(trial.reason, made)  # A format may not know a rule, but a generator must.
        answer, cpu_ms = (trial.run.answer, trial.run.result.cpu_ms) if trial.run else (None, 0)
        seconds = time.monotonic() - began if number >= FIRST_INPUTS else 0
        self._inputs.note(job, made, answer, cpu_ms, seconds)
        return trial

    def _pauses(self, _: _NumberedJob, trial: Trial | _Fault) -> bool:
        return isinstance(trial, _Fault) or self._is_better_failure(trial)

    def _follow(self, stream: Stream[_NumberedJob, Trial | _Fault]) -> None:
        record = self.record
        for (number, job), trial in stream:
            if isinstance(trial, _Fault):
                if record.failure or record.past_limit:
                    return
                message = f"on input {number + 1} of seed {record.seed}: {trial.error}"
                raise JudgeError(self._with_input(message, trial.input) if trial.input else message)
            self._count(trial)
            if self._is_better_failure(trial):
                with stream.alone() as worker:
                    self._take_failure(worker, trial)
            elif trial.finding and trial.finding.result.verdict in COSTLY_VERDICTS:
                self._take_past_limit(trial.finding, trial.input)
            if record.failure and self._is_final(record.failure, job):
                return
            if self._is_hopeless(number):
                return

    def _is_hopeless(self, tries: int) -> bool:
        """Whether the reference fails on every input, or the solution meets a limit on each."""
        if self._has_passed or self.record.failure:
            return False
        if self.record.past_limit:
            return tries >= _LIMITS_BEFORE_GIVING_UP
        has_only_faults = self.record.coverage.main_loss == Fate.REFERENCE_FAILED
        return has_only_faults and tries >= _FAULTS_BEFORE_GIVING_UP

    def _doubts(self, finding: Finding, made: Input) -> int:
        """How many reasons there are to think that the solution is right all the same."""
        return len(made.broken_guesses) + self._suspect.may_be_right(finding)

    def _is_better_failure(self, trial: Trial) -> bool:
        finding, best = trial.finding, self.record.failure
        if finding is None or finding.result.verdict in COSTLY_VERDICTS:
            return False
        if best is None:
            return True
        fewer_doubts = self._doubts(best.finding, best.input) - self._doubts(finding, trial.input)
        if fewer_doubts:
            return fewer_doubts > 0
        is_alike = finding.result.verdict == best.finding.result.verdict
        is_shorter = len(finding.text) < len(best.finding.text)
        return is_alike and is_shorter and not can_shrink(self._suspect)

    def _is_final(self, found: Found, job: Job) -> bool:
        further = 0 if job.kind != "given" or can_shrink(self._suspect) else _RUNS_FOR_SHORTER
        if self._doubts(found.finding, found.input):
            further = _RUNS_FOR_SURER
        return self.record.runs >= found.after_runs + further

    def _take_failure(self, worker: Worker, trial: Trial) -> None:
        assert trial.finding
        confirmed = self._suspect.confirmed(worker, trial.finding)
        if confirmed:
            first = self.record.failure or self._found(confirmed, trial.input)
            self.record.failure = replace(first, finding=confirmed, input=trial.input)

    def _take_past_limit(self, finding: Finding, made: Input) -> None:
        best = self.record.past_limit
        if best is None or len(made.broken_guesses) < len(best.input.broken_guesses):
            self.record.past_limit = self._found(finding, made)

    def _found(self, finding: Finding, made: Input) -> Found:
        return Found(finding, made, self.record.runs, self._elapsed())

    def _confirm_past_limit(self) -> None:
        """It costs a whole limit, so it waits until the search is over."""
        found = self.record.past_limit
        if found is None:
            return
        self._session.emit(Status(f"confirming a {found.finding.result.verdict}"))
        confirmed = self._suspect.confirmed(self._session.worker, found.finding)
        self.record.past_limit = replace(found, finding=confirmed) if confirmed else None

    def _count(self, trial: Trial) -> None:
        record, made, run = self.record, trial.input, trial.run
        record.coverage.note(made.text, trial.fate, run.answer if run else None)
        if trial.fate != Fate.JUDGED:
            record.first_lost.setdefault(trial.fate, trial)
        else:
            record.broken_guesses.update(made.broken_guesses)
            if record.largest is None or _extent(made) > _extent(record.largest):
                record.largest = made
        if run is None:
            return
        record.runs += 1
        self._has_passed = self._has_passed or not run.result.failed
        is_slowest = not record.slowest or run.result.cpu_ms > record.slowest.finding.result.cpu_ms
        if is_slowest and not made.broken_guesses:
            record.slowest = self._found(run, made)
        progress = f"{record.runs:,} inputs in {self._elapsed():.0f} s"
        reach = f", up to {record.largest.size}" if record.largest else ""
        self._session.emit(Status(progress + reach))


def _extent(made: Input) -> tuple[int, str]:
    return len(made.text), made.text
