"""`judge stress`: trying candidates until the solution fails on one, or the time is up."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice
from math import ceil, inf, isqrt
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.evidence import opening
from judge.grading.session import Session
from judge.process.pool import Stream
from judge.process.worker import Worker
from judge.results.events import Status
from judge.search.candidate import Candidate, Origin
from judge.search.coverage import ENOUGH_INPUTS, ignored_seed
from judge.search.findings import (
    Outcome,
    Saving,
    SearchRecord,
    Sighting,
    problem_of,
    require_right_reference,
    shrink_and_keep,
    suspect_of,
)
from judge.search.guesses import weigh_guesses
from judge.search.keeping import keep_aside, keep_text
from judge.search.minimizing import can_shrink
from judge.search.pacing import Pacer
from judge.search.rounds import FIRST_INPUTS, Job, Rounds
from judge.search.supply import (
    Supply,
    from_generator,
    hints_in,
    samples_of,
    showable_cases,
    with_inferred_format,
)
from judge.search.trial import COSTLY_VERDICTS, Fate, Suspect, Trial, confirmed, reference_fault
from judge.search.trust import require_strict_checker

# This many more inputs are tried in search of a shorter finding, if it cannot be shrunk, and of a
# surer one, if it may be a false alarm.
_RUNS_FOR_SHORTER, _RUNS_FOR_SURER = 200, 1000
_SHARE_FOR_NEW_RUNS = 0.9  # Of the time. The rest lets the last ones finish.
_OVERTIME_FOR_FIRST_INPUTS = 5  # Seconds.
_FAULTS_BEFORE_GIVING_UP, _LIMITS_BEFORE_GIVING_UP = 50, 12
_NumberedJob = tuple[int, Job]


@dataclass(frozen=True)
class Effort:
    seed: int
    runs: int | None = None
    seconds: float | None = None


def stress(
    session: Session, solution: Path, effort: Effort, saving: Saving, *, is_against: bool
) -> Outcome:
    """`is_against` says that the user named the reference for this command."""
    problem = problem_of(session, solution, is_against)
    is_guessed = problem.settings.format is None and problem.settings.generator is None
    if is_guessed:
        problem = with_inferred_format(problem, session.options)
    suspect = suspect_of(session, solution, problem)
    require_right_reference(session, suspect)
    supply = None
    if problem.settings.generator:  # Built now, so that its errors come before any input.
        session.builds.helper(session.worker, problem.settings.generator, problem)
    else:
        supply = _supply_for(session, suspect, effort.seed)
    search = _Search(session, suspect, supply, effort)
    record = search.record
    outcome = Outcome(suspect, supply, record, is_format_guessed=is_guessed)
    try:
        search.run()
    except KeyboardInterrupt:
        outcome.interrupted = True
    findings = [one.trial for one in (record.failure, record.past_limit) if one]
    findings.sort(key=lambda finding: bool(finding.candidate.broken_guesses))
    if not findings:
        require_strict_checker(session, suspect.solution)
        outcome.next_to_nothing = search.why_next_to_nothing()
    if outcome.next_to_nothing:
        return outcome
    shrink_and_keep(session, suspect, outcome, findings, saving)
    if not findings and record.slowest and not suspect.oracle.can_answer:
        outcome.slowest = keep_aside(suspect, record.slowest, session.options)
    if unanswered := record.coverage.first_lost.get(Fate.REFERENCE_FAILED):
        outcome.reference_fault_input = str(keep_text(problem, unanswered.text))
    return outcome


def _supply_for(session: Session, suspect: Suspect, seed: int) -> Supply:
    format = suspect.problem.settings.format
    assert format
    samples = samples_of(showable_cases(suspect.problem, session.options), format)
    programs = filter(None, (suspect.solution, suspect.oracle.reference))
    hints = hints_in(str(program.prepared.source.main) for program in programs)
    return Supply(weigh_guesses(format, samples), samples, seed, hints)


@dataclass(frozen=True)
class _HelperFault:
    """It ends the search, but only in its turn: an earlier input may hold a finding."""

    error: JudgeError
    candidate: Candidate | None  # None if the generator is at fault.


class _Search:
    def __init__(
        self, session: Session, suspect: Suspect, supply: Supply | None, effort: Effort
    ) -> None:
        """With no supply, the candidates come from the user's generator."""
        self.record = SearchRecord(effort.seed)
        self._session, self._suspect, self._supply, self._effort = session, suspect, supply, effort
        self._rounds = None
        if supply:
            seconds = effort.seconds and effort.seconds * len(session.pool.workers)
            self._rounds = Rounds(supply, seconds, compares=suspect.checks_output)
        self._pacer = Pacer(suspect, self._seconds_left)
        self._has_passed = False
        self._began = time.monotonic()

    def run(self) -> None:
        try:
            with self._session.pool.stream(self._work, self._jobs(), self._pauses) as stream:
                self._follow(stream)
        finally:
            self.record.seconds = self._elapsed()
        self._confirm_past_limit()

    def _elapsed(self) -> float:
        return time.monotonic() - self._began

    def _seconds_left(self) -> float:
        return (self._effort.seconds or inf) * _SHARE_FOR_NEW_RUNS - self._elapsed()

    def _jobs(self) -> Iterator[_NumberedJob]:
        jobs = self._rounds.jobs() if self._rounds else self._generator_jobs()
        for number, job in enumerate(islice(jobs, self._effort.runs)):
            is_owed = number < FIRST_INPUTS and not self.record.past_limit
            overtime = _OVERTIME_FOR_FIRST_INPUTS if is_owed else 0
            if number and self._seconds_left() + overtime < 0:
                return
            yield number, job

    def _generator_jobs(self) -> Iterator[Job]:
        problem = self._suspect.problem
        for seed in count(self._effort.seed):
            yield partial(from_generator, self._session, problem=problem, seed=seed)

    def _work(self, worker: Worker, numbered: _NumberedJob) -> Trial | _HelperFault:
        number, job = numbered
        began, candidate = time.monotonic(), None
        # A change of hash seed restarts Python, so each seed is kept for longer than the last.
        hash_variant = isqrt(number // 10)
        try:
            candidate = job(worker)
            trial = self._pacer.run(worker, candidate, hash_variant)
        except JudgeError as error:
            if candidate and candidate.broken_guesses:  # A helper may choke on an invalid input.
                return Trial(candidate, Fate.REFERENCE_FAILED, error)
            return _HelperFault(error, candidate)
        if self._rounds:
            self._rounds.note(trial, time.monotonic() - began if number >= FIRST_INPUTS else 0)
        elif trial.fault and trial.fate == Fate.REJECTED:
            # A format may lack one of the validator's rules, but a generator must keep them all.
            return _HelperFault(trial.fault, candidate)
        return trial

    def _pauses(self, _: _NumberedJob, trial: Trial | _HelperFault) -> bool:
        return isinstance(trial, _HelperFault) or self._is_better_failure(trial)

    def _follow(self, stream: Stream[_NumberedJob, Trial | _HelperFault]) -> None:
        record = self.record
        for (number, _), trial in stream:
            if isinstance(trial, _HelperFault):
                if record.failure or record.past_limit:
                    return
                message = f"on input {number + 1} of seed {record.seed}: {trial.error}"
                raise JudgeError(self._with_input(message, trial.candidate))
            self._count(trial)
            if self._is_better_failure(trial):
                with stream.alone() as worker:
                    self._take_failure(worker, trial)
            elif trial.failure in COSTLY_VERDICTS:
                self._take_past_limit(trial)
            if record.failure and self._is_final(record.failure):
                return
            if self._is_hopeless(number):
                return

    def _count(self, trial: Trial) -> None:
        record, candidate = self.record, trial.candidate
        record.coverage.note(trial)
        if trial.fate == Fate.USABLE:
            record.broken_guesses.update(candidate.broken_guesses)
            if record.largest is None or _extent(candidate) > _extent(record.largest):
                record.largest = candidate
        if trial.result is None:
            return
        record.runs += 1
        self._has_passed = self._has_passed or not trial.failure
        is_slowest = record.slowest is None or trial.cpu_seconds > record.slowest.cpu_seconds
        if is_slowest and not candidate.broken_guesses:
            record.slowest = trial
        progress = f"{record.runs:,} inputs in {self._elapsed():.0f} s"
        reach = f", up to {record.largest.size}" if record.largest else ""
        self._session.emit(Status(progress + reach))

    def _is_hopeless(self, tries: int) -> bool:
        """Whether the reference fails on every input, or the solution meets a limit on each."""
        if self._has_passed or self.record.failure:
            return False
        if self.record.past_limit:
            return tries >= _LIMITS_BEFORE_GIVING_UP
        has_only_faults = self.record.coverage.main_loss == Fate.REFERENCE_FAILED
        return has_only_faults and tries >= _FAULTS_BEFORE_GIVING_UP

    def _doubts(self, finding: Trial) -> tuple[bool, int]:
        """The reasons to think that the solution is right all the same, the weightiest first."""
        broken = finding.candidate.broken_guesses
        is_unusual = finding.candidate.origin == Origin.UNUSUAL and bool(broken)
        return is_unusual, len(broken) + self._suspect.may_be_right(finding)

    def _is_better_failure(self, trial: Trial) -> bool:
        """Whether it is the first WA or RE, a surer one, or a shorter one where none can shrink."""
        if trial.failure is None or trial.failure in COSTLY_VERDICTS:
            return False
        if self.record.failure is None:
            return True
        best = self.record.failure.trial
        if self._doubts(trial) != self._doubts(best):
            return self._doubts(trial) < self._doubts(best)
        is_shorter = trial.failure == best.failure and len(trial.text) < len(best.text)
        return is_shorter and not can_shrink(self._suspect)

    def _is_final(self, failure: Sighting) -> bool:
        further = 0 if can_shrink(self._suspect) else _RUNS_FOR_SHORTER
        if any(self._doubts(failure.trial)):
            further = _RUNS_FOR_SURER
        return self.record.runs >= failure.after_runs + further

    def _take_failure(self, worker: Worker, trial: Trial) -> None:
        if finding := confirmed(worker, self._suspect.solution, trial):
            first = self.record.failure or self._sighting(finding)
            self.record.failure = replace(first, trial=finding)

    def _take_past_limit(self, trial: Trial) -> None:
        best = self.record.past_limit
        if best is None or self._doubts(trial) < self._doubts(best.trial):
            self.record.past_limit = self._sighting(trial)

    def _sighting(self, finding: Trial) -> Sighting:
        return Sighting(finding, self.record.runs, self._elapsed())

    def _confirm_past_limit(self) -> None:
        """It costs a whole limit, so it waits until the search is over."""
        sighting = self.record.past_limit
        if sighting is None:
            return
        self._session.emit(Status(f"confirming a {sighting.trial.failure}"))
        finding = confirmed(self._session.worker, self._suspect.solution, sighting.trial)
        self.record.past_limit = replace(sighting, trial=finding) if finding else None

    def why_next_to_nothing(self) -> str:
        """Empty if the search covered enough for its good news to mean something."""
        coverage, runs = self.record.coverage, self._effort.runs
        enough = min(ENOUGH_INPUTS, ceil(runs / 2)) if runs else ENOUGH_INPUTS
        is_few = coverage.is_next_to_nothing(is_exhausted=self._is_exhausted(), enough=enough)
        if is_few and coverage.main_loss:
            return self._why_lost(coverage.main_loss)
        if is_few and self._supply and (cause := self._supply.why_hard_to_make()):
            return f"{coverage.shortfall()} could be judged: {cause}"
        if cause := self._why_inputs_repeat():
            return cause
        if is_few:
            effort = f"{coverage.shortfall()} could be judged in {self.record.seconds:.1f} s"
            return f"{effort}. Allow more with --seconds or --runs."
        return ""

    def _is_exhausted(self) -> bool:
        """Whether every valid input seems to have come up."""
        if not (self._supply and self._rounds):
            return self.record.coverage.draws_for_each >= 2
        format = self._supply.format
        is_whole_range = bool(format.variables) and not (format.guesses or self._supply.unbounded)
        return is_whole_range and self._rounds.has_run_dry

    def _why_inputs_repeat(self) -> str:
        """Empty unless the generator or the format gave too few different ones."""
        coverage, generator = self.record.coverage, self._suspect.problem.settings.generator
        if generator:
            return ignored_seed(shown(generator), coverage) if coverage.ignores_seed else ""
        assert self._supply and self._rounds
        if not self._rounds.has_run_dry or self._is_exhausted() or coverage.usable >= ENOUGH_INPUTS:
            return ""
        fix = "Give its values their bounds" if self._supply.format.variables else "Correct it"
        return f"the format gave only {coverage.summary()}. {fix}, or pass --generator."

    def _why_lost(self, fate: Fate) -> str:
        coverage = self.record.coverage
        first = coverage.first_lost[fate]
        share = f"{coverage.counts[fate]:,} of {coverage.counts.total():,} inputs"
        causes = {
            Fate.REJECTED: f"the validator rejected {share}. Add its rules to the format.",
            Fate.REFERENCE_FAILED: f"the reference failed on {share}.",
            Fate.REFERENCE_TOO_SLOW: f"the reference was too slow for {share}. Check that it ends.",
            Fate.SOLUTION_TOO_SLOW: f"the solution was too slow for {share}. Raise --time-limit.",
        }
        message = f"{coverage.shortfall()} could be judged: {causes[fate]}"
        if fate == Fate.REJECTED:
            message += f"\n{first.fault}"
        elif fate == Fate.REFERENCE_FAILED:
            message += f"\n{reference_fault(first, self._suspect.problem)}"
        return self._with_input(message, first.candidate)

    def _with_input(self, message: str, candidate: Candidate | None) -> str:
        if candidate is None:
            return message
        path = keep_text(self._suspect.problem, candidate.text)
        with candidate.as_file() as file:
            return f"{message}\nThe input is kept in {path}:\n{opening(file)}"


def _extent(candidate: Candidate) -> tuple[int, str]:
    """The text breaks ties, so that the order of the runs does not."""
    return len(candidate.text), candidate.text
