"""A solution against its reference, on inputs that come from no case file."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.judging import judge_open_case
from judge.grading.oracle import Oracle, oracle_for
from judge.grading.session import Session
from judge.grading.solution import ReadySolution, RunStyle
from judge.language.prepare import check_syntax
from judge.problem.model import Problem
from judge.problem.reading import OpenCase
from judge.process.streams import anonymous_file, chunks, seal
from judge.process.worker import Worker
from judge.results.confirming import reconcile
from judge.results.records import CaseResult


@dataclass(frozen=True)
class Finding:
    text: str
    answer: bytes
    result: CaseResult
    hash_variant: int = 0


@dataclass(frozen=True, eq=False)
class Suspect:
    """A solution that may have a bug, with the oracle that can tell."""

    solution: ReadySolution
    oracle: Oracle

    @property
    def problem(self) -> Problem:
        return self.solution.problem

    def attempt(self, worker: Worker, text: str, hash_variant: int = 0) -> Finding | None:
        """None if the solution passes. A fault of the reference raises, and is never a finding."""
        tried = self._try(worker, text, hash_variant, cold=False)
        return tried if tried.result.failed else None

    def confirmed(self, worker: Worker, finding: Finding) -> Finding | None:
        """Run it again, cold and alone, by the same rule as any case."""
        again = self._try(worker, finding.text, finding.hash_variant, cold=True)
        result = reconcile(finding.result, again.result, self.solution.settings.time_limit)
        return replace(finding, result=result) if result.failed else None

    def _try(self, worker: Worker, text: str, hash_variant: int, *, cold: bool) -> Finding:
        case = self.problem.unstored_case("input")
        with (
            seal(anonymous_file([text.encode(errors="surrogateescape")])) as stdin,
            self.oracle.answer(worker, case, stdin) as answer,
        ):
            opened, style = OpenCase(case, stdin, answer), RunStyle(hash_variant, cold)
            result = judge_open_case(worker, self.solution, opened, style)
            return Finding(text, b"".join(chunks(answer)), result, hash_variant)


def prepare_suspect(session: Session, solution: Path, problem: Problem) -> Suspect:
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
    source = session.builds.source(solution, problem)
    ready = session.builds.solution(session.worker, source, problem)
    check_syntax(session.worker, ready.prepared)
    return Suspect(ready, oracle_for(session, problem))
