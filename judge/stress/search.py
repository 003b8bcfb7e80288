"""Trying inputs until the solution fails on one, or the time is up."""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import isqrt

from judge.errors import JudgeError
from judge.grading.classify import limits_for
from judge.grading.session import Session
from judge.process.pool import Stream
from judge.process.worker import Cancelled, Worker
from judge.results.events import Status
from judge.stress.inputs import Input, Job, ProgramInputs
from judge.stress.minimize import can_shrink
from judge.stress.rounds import FormatInputs
from judge.stress.suspect import COSTLY_VERDICTS, Finding, Suspect
from judge.stress.trials import Trial, Trials

# If a finding cannot be shrunk, this many more inputs are tried in search of a shorter one.
_FURTHER_RUNS = 200
_SHARE_FOR_NEW_RUNS = 0.9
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


@dataclass
class Record:
    """All that a search has seen so far. It outlasts Ctrl-C."""

    seed: int
    runs: int = 0
    seconds: float = 0.0
    failure: Found | None = None  # A WA or an RE.
    past_limit: Found | None = None  # A TLE, an MLE or an OLE.
    largest: Input | None = None
    largest_compared: Input | None = None
    slowest: Found | None = None
    uncompared: int = 0
    families: set[str] = field(default_factory=set)
    rejected: int = 0
    reference_faults: int = 0
    first_reference_fault: Trial | None = None
    was_cut_short: bool = False  # A run was still going well after the time was up.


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
        self._trials = Trials(suspect)
        self._began = time.monotonic()
        self._alarm = threading.Timer(self._overtime(), session.pool.cancel)
        self._failed: dict[int, Trial] = {}  # Until they have had their turn.

    def run(self) -> None:
        pool = self._session.pool
        try:
            with pool.stream(self._work, self._jobs(), self._needs_attention) as stream:
                if self._effort.seconds:
                    self._alarm.start()
                self._follow(stream)
        except Cancelled:
            pool.renew()
            self.record.was_cut_short = True
        finally:
            self._alarm.cancel()
            self.record.seconds = self._elapsed()
        # These were waiting behind the run that was cut short.
        for _, trial in sorted(self._failed.items()):
            if self.record.failure is None:
                self._take_finding(self._session.worker, trial)
        self._confirm_past_limit()

    def _elapsed(self) -> float:
        return time.monotonic() - self._began

    def _overtime(self) -> float:
        """Runs in progress get long enough to prove a TLE. A slow reference gets no longer."""
        last_start = (self._effort.seconds or 0) * _SHARE_FOR_NEW_RUNS
        return last_start + limits_for(self._suspect.solution.settings).wall_seconds + 0.5

    def _jobs(self) -> Iterator[_NumberedJob]:
        seconds = self._effort.seconds
        for numbered in enumerate(islice(self._inputs.jobs(), self._effort.runs)):
            if seconds and numbered[0] and self._elapsed() > seconds * _SHARE_FOR_NEW_RUNS:
                return
            yield numbered

    def _work(self, worker: Worker, numbered: _NumberedJob) -> Trial | JudgeError:
        number, job = numbered
        began = time.monotonic()
        # A change of hash seed restarts Python, so each turn is longer than the last.
        hash_variant = isqrt(number // 10)
        try:
            trial = self._trials.run(worker, job.make(worker), job.kind, hash_variant)
        except JudgeError as error:
            return error  # It must take its turn: an earlier input may hold a finding.
        answer, cpu_ms = (trial.run.answer, trial.run.result.cpu_ms) if trial.run else (None, 0)
        self._inputs.note(job, trial.input, answer, cpu_ms, time.monotonic() - began)
        if trial.finding:
            self._failed[number] = trial
        return trial

    def _needs_attention(self, _: _NumberedJob, trial: Trial | JudgeError) -> bool:
        if isinstance(trial, JudgeError):
            return True
        return trial.finding is not None and trial.finding.result.verdict not in COSTLY_VERDICTS

    def _follow(self, stream: Stream[_NumberedJob, Trial | JudgeError]) -> None:
        record = self.record
        for (number, job), trial in stream:
            if isinstance(trial, Trial) and trial.rejection and job.kind == "given":
                trial = trial.rejection  # A format may not know a rule, but a generator must.
            if isinstance(trial, JudgeError):
                if record.failure or record.past_limit:
                    return
                raise JudgeError(f"on input {number + 1} of seed {record.seed}: {trial}")
            self._count(trial)
            if self._needs_attention((number, job), trial) and self._is_better(trial):
                self._alarm.cancel()
                with stream.alone() as worker:
                    self._take_finding(worker, trial)
            elif trial.finding and trial.finding.result.verdict in COSTLY_VERDICTS:
                self._take_finding(self._session.worker, trial)
            self._failed.pop(number, None)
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
        return self.record.reference_faults >= _FAULTS_BEFORE_GIVING_UP

    def _is_better(self, trial: Trial) -> bool:
        if self.record.failure is None or trial.finding is None:
            return True
        best = self.record.failure.finding
        is_alike = trial.finding.result.verdict == best.result.verdict
        return is_alike and len(trial.input.text) < len(best.text)

    def _is_final(self, found: Found, job: Job) -> bool:
        if job.kind != "given" or can_shrink(self._suspect):
            return True
        return self.record.runs >= found.after_runs + _FURTHER_RUNS

    def _take_finding(self, worker: Worker, trial: Trial) -> None:
        record, finding = self.record, trial.finding
        assert finding
        found = Found(finding, trial.input, max(1, record.runs), self._elapsed())
        if finding.result.verdict in COSTLY_VERDICTS:
            record.past_limit = record.past_limit or found
            return
        confirmed = self._suspect.confirmed(worker, finding)
        if confirmed:
            first = record.failure or found
            record.failure = Found(confirmed, trial.input, first.after_runs, first.after_seconds)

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
        record.rejected += trial.rejection is not None
        if trial.reference_fault:
            record.reference_faults += 1
            record.first_reference_fault = record.first_reference_fault or trial
        if run is None:
            return
        record.runs += 1
        self._has_passed = self._has_passed or not run.result.failed
        record.families.add(made.family)
        record.largest = _larger(record.largest, made)
        if run.answer is None:
            record.uncompared += 1
        else:
            record.largest_compared = _larger(record.largest_compared, made)
        if record.slowest is None or run.result.cpu_ms > record.slowest.finding.result.cpu_ms:
            record.slowest = Found(run, made, record.runs, self._elapsed())
        progress = f"{record.runs:,} inputs in {self._elapsed():.0f} s"
        self._session.emit(Status(f"{progress}, up to {record.largest.size}"))


def _larger(known: Input | None, made: Input) -> Input:
    return made if known is None or len(made.text) > len(known.text) else known
