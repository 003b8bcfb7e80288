"""Where candidates come from: the problem's format, its generator, or both."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from judge.errors import JudgeError
from judge.formats.bounds import Bound, reaching
from judge.formats.generation import CannotGenerate, Generated, Generator
from judge.formats.model import Format, Values
from judge.formats.writing import write_input
from judge.grading.options import Options
from judge.grading.oracle import Oracle
from judge.grading.session import Session
from judge.problem.model import Case, Problem
from judge.process.worker import Worker
from judge.results.events import Status
from judge.stress.inputs import generator_output
from judge.stress.samples import samples_of
from judge.stress.strength.candidates import Candidate, answered, within_budget
from judge.stress.strength.packing import packed
from judge.stress.suspect import Suspect

_MODEST_COUNTS = {"tiny": 240, "edited": 80, "small": 200, "medium": 80}
_ANY_SIZE = "any"  # The user's generator decides.
_GENERATOR_RUNS = 300
_MOST_FAMILIES = 16
_MOST_SAMPLE_BYTES = 5_000
# CPU time, which only a slow reference or helper uses up.
_SECONDS_A_MODEST_INPUT = 0.07
_LARGE_SECONDS = 30  # For all the inputs of one size.
_SIZE_BY_BYTES = ((40, "tiny"), (400, "small"), (40_000, "medium"))


def group_prefix(problem: Problem) -> str:
    """What the name of a generated case starts with. Some folders can have no groups."""
    has_groups = not (problem.is_beside_solution or problem.case_prefix)
    return "generated/" if has_groups else f"{problem.case_prefix}generated-"


def is_generated(problem: Problem, case: Case) -> bool:
    return case.name.startswith(group_prefix(problem))


def doubts_about(problem: Problem) -> list[str]:
    """The lines of the format that its inputs may break, with no validator to notice."""
    format = problem.settings.format
    return format.caveats if format and not problem.settings.validators else []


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


class Supply:
    """Each input is made and answered once, when it is first wanted."""

    def __init__(self, session: Session, oracle: Oracle, seed: int) -> None:
        self._session, self._oracle, self._seed = session, oracle, seed
        self._problem = oracle.problem
        self.format = usable_format(self._problem)
        self._samples = _samples(self._problem, self.format, session.options) if self.format else []
        self._generator = self.format and Generator(self.format, self._samples, seed)
        self._made: dict[tuple[str, int], Candidate] = {}
        self._answered: dict[str, Candidate | None] = {}  # By text: small inputs recur.
        self.was_cut_short = False

    @property
    def unanswered(self) -> list[Candidate]:
        return [candidate for candidate in self._answered.values() if candidate and candidate.fault]

    @cached_property
    def modest(self) -> list[Candidate]:
        """Hundreds that are quick to run, with no two alike. From a generator, any size."""
        found: list[Candidate] = []
        if self._problem.settings.generator:
            found += self._of_size(_ANY_SIZE, _GENERATOR_RUNS, _LARGE_SECONDS)
        try:
            for size, count in _MODEST_COUNTS.items():
                if self._generator and (self._samples or size != "edited"):
                    found += self._of_size(size, count, count * _SECONDS_A_MODEST_INPUT)
        except CannotGenerate:
            if not found:
                raise
        if not found:
            raise self._nothing_usable()
        first_with_text: dict[str, Candidate] = {}
        for candidate in found:
            first_with_text.setdefault(candidate.text, candidate)
        return list(first_with_text.values())

    @cached_property
    def packed(self) -> list[Candidate]:
        """For a format of many tests: all the inputs of one size, as one input."""
        found = []
        for size in _MODEST_COUNTS:
            texts = [candidate.text for candidate in self.modest if candidate.size == size]
            text = self.format and packed(self.format, texts)
            if text:
                fresh = Candidate(f"many-{size}", "packed", text)
                found.append(answered(self._session.worker, self._oracle, fresh))
        return [candidate for candidate in found if candidate and not candidate.fault]

    def each_family(self, size: str, most: int = _MOST_FAMILIES) -> list[Candidate]:
        """A "large" or a "max" input of each family, the most telling first."""
        if self._generator:
            with suppress(CannotGenerate):
                return self._of_size(size, min(most, len(self._generator.families)), _LARGE_SECONDS)
        return []

    def at_bound(self, bound: Bound) -> Candidate | None:
        """None if no valid input is found that reaches it. It may lack an answer."""
        made = self._generator and reaching(self._generator, bound)
        if not made:
            return None
        return answered(self._session.worker, self._oracle, self._written(made, "bound"))

    def _of_size(self, size: str, count: int, seconds: float) -> list[Candidate]:
        oracle = self._oracle
        if size in _MODEST_COUNTS and oracle.reference:  # These are not worth a long wait.
            limit = self._problem.settings.time_limit
            oracle = Suspect(oracle.reference, oracle).with_patience(limit).oracle

        def make(worker: Worker, index: int) -> Candidate | None:
            if (size, index) not in self._made:
                self._made[size, index] = self._unanswered(worker, size, index)
            fresh = self._made[size, index]
            if fresh.text not in self._answered:
                self._answered[fresh.text] = answered(worker, oracle, fresh)
            self._session.emit(Status(f"making inputs: {len(self._made):,}"))
            known = self._answered[fresh.text]
            return replace(known, name=fresh.name, size=fresh.size) if known else None

        made = self._session.pool.map(make, within_budget(self._session, range(count), seconds))
        self.was_cut_short |= len(made) < count
        return [candidate for candidate in made if candidate and not candidate.fault]

    def _unanswered(self, worker: Worker, size: str, index: int) -> Candidate:
        if size == _ANY_SIZE or self._generator is None:
            return self._from_program(worker, self._seed + index)
        if size == "edited":
            sample = self._samples[index % len(self._samples)]
            return self._written(self._generator.edit(sample, index), size)
        return self._written(self._generator.make(size, index), size)

    def _written(self, made: Generated, size: str) -> Candidate:
        assert self.format
        return Candidate(made.family, size, write_input(self.format, made.values))

    def _from_program(self, worker: Worker, seed: int) -> Candidate:
        problem, path = self._problem, self._problem.settings.generator
        assert path
        program = self._session.builds.helper(worker, path, problem)
        text = generator_output(worker, program, problem, seed)
        size = next((size for most, size in _SIZE_BY_BYTES if len(text) <= most), "large")
        return Candidate(f"seed-{seed}", size, text)

    def _nothing_usable(self) -> JudgeError:
        if self.unanswered:
            return JudgeError(self.unanswered[0].fault)
        return JudgeError(
            f"the validator of {self._problem.name} rejects every generated input. "
            "Add its rules to the format, or give the problem a generator that keeps them."
        )


def _samples(problem: Problem, format: Format, options: Options) -> list[Values]:
    """Small cases to make edits of. An edit of a secret case would give it away."""
    cases = [
        case
        for case in problem.cases
        if os.path.getsize(case.input) <= _MOST_SAMPLE_BYTES
        and not (problem.is_secret(case) or is_generated(problem, case))
    ]
    return samples_of(replace(problem, cases=tuple(cases)), format, options)
