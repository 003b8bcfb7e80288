"""Where candidates come from: the problem's format, its generator, or both."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from judge.errors import JudgeError, shown
from judge.formats.generate.bounds import Bound, reaching
from judge.formats.generate.generator import CannotGenerate, Generator
from judge.formats.model import Format, Rule, Values
from judge.grading.options import Options
from judge.grading.oracle import Oracle
from judge.grading.session import Session
from judge.problem.model import Case, Problem
from judge.problem.storing import secret_group
from judge.process.worker import Worker
from judge.results.events import Status
from judge.search.coverage import Coverage, Fate, ignored_seed
from judge.search.inputs import generator_output
from judge.search.samples import samples_of
from judge.search.strength.candidates import Candidate, answered, within_budget
from judge.search.strength.packing import packed
from judge.search.suspect import Suspect

_MODEST_COUNTS = {"tiny": 240, "edited": 80, "small": 200, "medium": 80}
_ANY_SIZE = "any"  # The user's generator decides.
_GENERATOR_RUNS = 300
_DRAWS_IN_A_SMALL_RANGE = 6  # Of each input. Tiny ones recur in any range, but less often.
_MOST_FAMILIES = 16
_MOST_SAMPLE_BYTES = 5_000
# CPU time, which only a slow reference or helper uses up.
_SECONDS_A_MODEST_INPUT = 0.07
_LARGE_SECONDS = 30  # For all the inputs of one size.
_SIZE_BY_BYTES = ((40, "tiny"), (400, "small"), (40_000, "medium"))


def group_prefix(problem: Problem) -> str:
    """What the name of a generated case starts with. Some folders can have no groups."""
    has_groups = not (problem.is_beside_solution or problem.case_prefix)
    start = secret_group(problem) or problem.case_prefix
    return start + ("generated/" if has_groups else "generated-")


def generated_cases(problem: Problem) -> list[Case]:
    prefix = group_prefix(problem)
    return [case for case in problem.cases if case.name.startswith(prefix)]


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
        self.generator = Generator(self.format, self._samples, seed) if self.format else None
        self.coverage = Coverage()  # Of the modest inputs.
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
                if self.generator and (self._samples or size != "edited"):
                    found += self._of_size(size, count, count * _SECONDS_A_MODEST_INPUT)
        except CannotGenerate:
            if not found:
                raise
        if not found:
            raise JudgeError(self._why_lost())
        if self._problem.settings.generator and self.coverage.ignores_seed:
            raise JudgeError(ignored_seed(shown(self._problem.settings.generator), self.coverage))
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
        if self.generator:
            with suppress(CannotGenerate):
                return self._of_size(size, min(most, len(self.generator.families)), _LARGE_SECONDS)
        return []

    def generator_under(self, rule: Rule) -> Generator:
        assert self.format
        format = self.format._replace(rules=(*self.format.rules, rule))
        return Generator(format, self._samples, self._seed)

    def at_bound(self, bound: Bound, generator: Generator) -> Candidate | None:
        """None if no valid input is found that reaches it. It may lack an answer."""
        made = reaching(generator, bound)
        if made is None:
            return None
        fresh = Candidate(made.family, "bound", made.text)
        return answered(self._session.worker, self._oracle, fresh)

    def why_next_to_nothing(self) -> str:
        """Empty if there are enough inputs for the lack of a hole to mean something."""
        coverage, is_open = self.coverage, self.generator and self.generator.plan.unbounded
        is_exhausted = coverage.draws_for_each >= _DRAWS_IN_A_SMALL_RANGE and not is_open
        if not coverage.is_next_to_nothing(is_exhausted=is_exhausted):
            return ""
        if coverage.main_loss:
            return f"{coverage.shortfall()} could be tried: {self._why_lost()}"
        fix = "Give its values their bounds." if is_open else "Use a faster reference."
        return f"{coverage.shortfall()} could be tried for {self._problem.name}. {fix}"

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
        if size not in ("large", "max"):
            for index, candidate in enumerate(made):
                self.coverage.note(self._made[size, index].text, _fate(candidate))
        return [candidate for candidate in made if candidate and not candidate.fault]

    def _unanswered(self, worker: Worker, size: str, index: int) -> Candidate:
        if size == _ANY_SIZE or self.generator is None:
            return self._from_program(worker, self._seed + index)
        if size == "edited":
            sample = self._samples[index % len(self._samples)]
            made = self.generator.edit(sample, index)
        else:
            made = self.generator.make(size, index)
        return Candidate(made.family, size, made.text)

    def _from_program(self, worker: Worker, seed: int) -> Candidate:
        problem, path = self._problem, self._problem.settings.generator
        assert path
        program = self._session.builds.helper(worker, path, problem)
        text = generator_output(worker, program, problem, seed)
        size = next((size for most, size in _SIZE_BY_BYTES if len(text) <= most), "large")
        return Candidate(f"seed-{seed}", size, text)

    def _why_lost(self) -> str:
        if self.coverage.main_loss == Fate.REFERENCE_FAILED:
            return self.unanswered[0].fault
        share = "nearly every" if self.coverage.judged else "every"
        return (
            f"the validator of {self._problem.name} rejects {share} generated input. "
            "Add its rules to the format, or give the problem a generator that keeps them."
        )


def _fate(candidate: Candidate | None) -> Fate:
    if candidate is None:
        return Fate.REJECTED
    return Fate.REFERENCE_FAILED if candidate.fault else Fate.JUDGED


def _samples(problem: Problem, format: Format, options: Options) -> list[Values]:
    """Small cases to make edits of. An edit of a secret case would give it away."""
    generated = set(generated_cases(problem))
    cases = [
        case
        for case in problem.cases
        if os.path.getsize(case.input) <= _MOST_SAMPLE_BYTES
        and not (problem.is_secret(case) or case in generated)
    ]
    return samples_of(replace(problem, cases=tuple(cases)), format, options)
