"""The answered candidates that `strength` and `generate` work with, and which cases are theirs."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from judge.errors import JudgeError, shown
from judge.formats.generate.generator import CannotGenerate
from judge.formats.model import Format, Values
from judge.grading.oracle import Oracle
from judge.grading.session import Session
from judge.problem.model import Case, Problem
from judge.problem.reading import open_case
from judge.problem.storing import secret_group
from judge.process.streams import chunks, size_of
from judge.process.worker import Worker
from judge.results.events import Status
from judge.search.candidate import Candidate, Origin, text_of
from judge.search.coverage import Coverage, ignored_seed
from judge.search.guesses import Guesses
from judge.search.supply import Supply, from_generator, packed, samples_of
from judge.search.trial import (
    Fate,
    Trial,
    answered,
    doubts_about,
    reference_fault,
    result_on,
    smallest_first,
)

_MODEST_COUNTS = {Origin.TINY: 240, Origin.EDITED: 80, Origin.SMALL: 200, Origin.MEDIUM: 80}
_GENERATOR_RUNS = 300
_DRAWS_IN_A_SMALL_RANGE = 6  # Of each input. Tiny ones recur in any range, but less often.
_MOST_FAMILIES = 16
_MOST_SAMPLE_BYTES = 5_000
_SMALL_CASE_BYTES = 2_000
_MOST_BYTES_TO_PACK = 40_000
# CPU time, which only a slow reference or helper uses up.
_SECONDS_A_MODEST_INPUT = 0.07
_LARGE_SECONDS = 30  # For all the inputs of one size.


def group_prefix(problem: Problem) -> str:
    """What the name of a generated case starts with. Some folders can have no groups."""
    has_groups = not (problem.is_beside_solution or problem.case_prefix)
    start = secret_group(problem) or problem.case_prefix
    return start + ("generated/" if has_groups else "generated-")


def generated_cases(problem: Problem) -> list[Case]:
    prefix = group_prefix(problem)
    return [case for case in problem.cases if case.name.startswith(prefix)]


def needs_force(problem: Problem) -> bool:
    return bool(doubts_about(problem)) and not problem.settings.generator


def usable_format(problem: Problem) -> Format | None:
    """The format to make inputs from. Raises if there is no source of inputs at all."""
    settings = problem.settings
    if not (settings.format or settings.generator):
        raise JudgeError(
            f"{problem.name} has no format or generator to make inputs from. "
            f"`{problem.command('describe')}` writes a format. Or pass --format or --generator."
        )
    return None if settings.generator and doubts_about(problem) else settings.format


def within_budget[Job](session: Session, jobs: Iterable[Job], seconds: float) -> Iterator[Job]:
    """The jobs, until their programs have used this much CPU time. Load does not change that."""

    def used() -> float:
        return sum(worker.cpu_seconds for worker in session.pool.workers)

    last = used() + seconds
    return takewhile(lambda _: used() < last, jobs)


class Stock:
    """Each candidate is made and answered once, when it is first wanted."""

    def __init__(self, session: Session, oracle: Oracle, seed: int) -> None:
        self._session, self._oracle, self._seed = session, oracle, seed
        self._problem = oracle.problem
        self.supply = None
        if format := usable_format(self._problem):
            # These inputs may become cases, so they keep every guess.
            self.supply = Supply(Guesses(format), _samples(self._problem, format), seed)
        self.coverage = Coverage()  # Of the modest inputs.
        self.was_cut_short = False
        self._made: dict[tuple[Origin, int], Candidate] = {}
        self._trials: dict[str, Trial] = {}  # By text: small inputs recur.

    @property
    def unanswered(self) -> list[Trial]:
        lost = (Fate.REFERENCE_FAILED, Fate.REFERENCE_TOO_SLOW)
        return [trial for trial in self._trials.values() if trial.fate in lost]

    @cached_property
    def modest(self) -> list[Trial]:
        """Hundreds that are quick to run, with no two alike. From a generator, of any size."""
        generator = self._problem.settings.generator
        found = self._draw(Origin.GENERATOR, _GENERATOR_RUNS, _LARGE_SECONDS) if generator else []
        try:
            for origin, count in _MODEST_COUNTS.items():
                if self.supply and self.supply.offers(origin):
                    found += self._draw(origin, count, count * _SECONDS_A_MODEST_INPUT)
        except CannotGenerate:
            if not found:
                raise
        if not found:
            raise JudgeError(self._why_lost())
        if generator and self.coverage.ignores_seed:
            raise JudgeError(ignored_seed(shown(generator), self.coverage))
        first_with_text: dict[str, Trial] = {}
        for trial in found:
            first_with_text.setdefault(trial.text, trial)
        return list(first_with_text.values())

    @cached_property
    def small_cases(self) -> list[Trial]:
        """The problem's own, with their stored answers."""
        trials = []
        for case in smallest_first(self._problem) if self._problem.needs_answers else ():
            with open_case(case, self._problem) as opened:
                if size_of(opened.input) + size_of(opened.answer) <= _SMALL_CASE_BYTES:
                    candidate = Candidate(text_of(opened.input), name=case.name)
                    trials.append(Trial(candidate, answer=b"".join(chunks(opened.answer))))
        return trials

    def packed(self) -> list[Trial]:
        """For a format of many tests: the modest inputs of each origin, as one input."""
        trials = []
        short = [trial for trial in self.modest if len(trial.text) <= _MOST_BYTES_TO_PACK]
        for origin in (*_MODEST_COUNTS, Origin.GENERATOR):
            texts = [trial.text for trial in short if trial.candidate.origin == origin]
            if self.supply and (text := packed(self.supply.format, texts)):
                candidate = Candidate(text, Origin.PACKED, f"many-{origin}")
                trials.append(self.answer(self._session.worker, candidate))
        return [trial for trial in trials if trial.fate == Fate.USABLE]

    def each_family(self, origin: Origin, most: int = _MOST_FAMILIES) -> list[Trial]:
        """A LARGE or a MAX input of each family, the most telling first."""
        if self.supply:
            with suppress(CannotGenerate):
                return self._draw(origin, min(most, len(self.supply.families)), _LARGE_SECONDS)
        return []

    def answer(self, worker: Worker, candidate: Candidate) -> Trial:
        """A modest input is not worth more of the reference's time than the limit."""
        is_modest = candidate.origin in _MODEST_COUNTS
        patience = self._problem.settings.time_limit if is_modest else None
        trial = answered(worker, self._oracle, candidate, patience)
        reference = self._oracle.reference
        if not (trial.fate == Fate.USABLE and reference and reference.interactor):
            return trial
        # An interactive case has no answer, but the reference must be able to pass it.
        result = result_on(worker, reference, trial)
        if result.failed:
            fault = JudgeError(f"the reference gets {result.verdict}: {result.message}")
            return Trial(candidate, Fate.REFERENCE_FAILED, fault)
        return replace(trial, reference_seconds=result.cpu_ms / 1000)

    def why_next_to_nothing(self) -> str:
        """Empty if there are enough inputs for the lack of a hole to mean something."""
        coverage, lacks_bounds = self.coverage, self.supply and self.supply.unbounded
        is_exhausted = coverage.draws_for_each >= _DRAWS_IN_A_SMALL_RANGE and not lacks_bounds
        if not coverage.is_next_to_nothing(is_exhausted=is_exhausted):
            return ""
        if coverage.main_loss:
            return f"{coverage.shortfall()} could be tried: {self._why_lost()}"
        if self.supply and (cause := self.supply.why_hard_to_make()):
            return f"{coverage.shortfall()} could be tried: {cause}"
        fix = "Give its values their bounds." if lacks_bounds else "Use a faster reference."
        return f"{coverage.shortfall()} could be tried for {self._problem.name}. {fix}"

    def _draw(self, origin: Origin, count: int, seconds: float) -> list[Trial]:
        """The usable ones among the first `count`, or among as many as the time allows."""

        def trial_number(worker: Worker, index: int) -> Trial:
            candidate = self._candidate(worker, origin, index)
            if candidate.text not in self._trials:
                self._trials[candidate.text] = self.answer(worker, candidate)
            self._session.emit(Status(f"making inputs: {len(self._made):,}"))
            return replace(self._trials[candidate.text], candidate=candidate)

        indices = within_budget(self._session, range(count), seconds)
        trials = self._session.pool.map(trial_number, indices)
        self.was_cut_short |= len(trials) < count
        if not origin.is_heavy:
            for trial in trials:
                self.coverage.note(trial)
        return [trial for trial in trials if trial.fate == Fate.USABLE]

    def _candidate(self, worker: Worker, origin: Origin, index: int) -> Candidate:
        if (origin, index) not in self._made:
            if origin == Origin.GENERATOR:
                made = from_generator(self._session, worker, self._problem, self._seed + index)
            else:
                assert self.supply
                made = self.supply.make(origin, index)
            # The values of a large input take ten times the memory of its text.
            self._made[origin, index] = replace(made, values=None)
        return self._made[origin, index]

    def _why_lost(self) -> str:
        if self.coverage.main_loss in (Fate.REFERENCE_FAILED, Fate.REFERENCE_TOO_SLOW):
            return reference_fault(self.unanswered[0], self._problem)
        share = "nearly every" if self.coverage.usable else "every"
        return (
            f"the validator of {self._problem.name} rejects {share} generated input. "
            "Add its rules to the format, or give the problem a generator that keeps them."
        )


def _samples(problem: Problem, format: Format) -> list[Values]:
    """Small cases for inputs to resemble. An edit of a secret case would give it away."""
    generated = set(generated_cases(problem))
    cases = [
        case
        for case in problem.cases
        if os.path.getsize(case.input) <= _MOST_SAMPLE_BYTES
        and not (problem.is_secret(case) or case in generated)
    ]
    return samples_of(cases, format)
