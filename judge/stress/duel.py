"""A solution against its reference, on inputs that come from no case file."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.judging import judge_trial
from judge.grading.session import Bench, Session
from judge.grading.trial import Trial
from judge.grading.trusted import Trusted, trusted_programs
from judge.language.prepare import check_syntax
from judge.problem.model import Problem
from judge.process.streams import anonymous_file, chunks, seal
from judge.process.worker import Worker
from judge.results.confirming import reconcile
from judge.results.records import CaseResult


class InvalidInput(JudgeError):
    """A validator rejects it."""


@dataclass(frozen=True)
class Finding:
    text: str
    answer: bytes
    result: CaseResult
    hash_variant: int = 0


@dataclass(frozen=True, eq=False)
class Duel:
    bench: Bench
    trusted: Trusted

    @property
    def problem(self) -> Problem:
        return self.bench.problem

    def attempt(self, worker: Worker, text: str, hash_variant: int = 0) -> Finding | None:
        """None if the solution passes. A fault of the reference raises, and is never a finding."""
        tried = self._try(worker, text, hash_variant, cold=False)
        return tried if tried.result.failed else None

    def confirmed(self, worker: Worker, finding: Finding) -> Finding | None:
        """Run it again, cold and alone, by the same rule as any case."""
        again = self._try(worker, finding.text, finding.hash_variant, cold=True)
        result = reconcile(finding.result, again.result, self.bench.settings.time_limit)
        return replace(finding, result=result) if result.failed else None

    def _try(self, worker: Worker, text: str, hash_variant: int, *, cold: bool) -> Finding:
        case = self.problem.unstored_case("input")
        with seal(anonymous_file([text.encode(errors="surrogateescape")])) as stdin:
            if objection := self.trusted.objection(worker, case, stdin):
                raise InvalidInput(objection)
            with self.trusted.answer(worker, case, stdin) as answer:
                trial = Trial(case, stdin, answer, cold=cold, hash_variant=hash_variant)
                result = judge_trial(worker, self.bench, trial)
                return Finding(text, b"".join(chunks(answer)), result, hash_variant)


def prepare_duel(session: Session, solution: Path, problem: Problem) -> Duel:
    """Raises CompileError if the solution does not compile."""
    reference = problem.settings.reference
    if reference is None and problem.needs_answers:
        raise JudgeError(
            f"{problem.name} has no reference to compare with. Pass --against SOLUTION, "
            f"or set `reference` in {shown(problem.folder / 'problem.toml')}."
        )
    if reference and reference.exists() and os.path.samefile(reference, solution):
        raise JudgeError(
            f"{shown(solution)} is the reference itself, so it cannot disagree. "
            "Pass --against with another solution."
        )
    bench = session.bench(session.worker, session.source(solution, problem), problem)
    check_syntax(session.worker, bench.solution)
    return Duel(bench, trusted_programs(session, problem))
