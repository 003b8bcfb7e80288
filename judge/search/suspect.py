"""A solution against its reference, on inputs that come from no case file."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from judge.grading.judging import judge_open_case
from judge.grading.oracle import Oracle, oracle_for
from judge.grading.session import Session
from judge.grading.solution import ReadySolution, RunStyle
from judge.language.prepare import check_syntax
from judge.problem.model import Case, Problem
from judge.problem.reading import OpenCase
from judge.process.streams import anonymous_file, chunks, seal
from judge.process.worker import Worker
from judge.results.confirming import reconcile
from judge.results.records import CaseResult
from judge.results.verdict import Verdict

# A run with one of these verdicts costs a whole limit.
COSTLY_VERDICTS = (Verdict.TLE, Verdict.MLE, Verdict.OLE)


@dataclass(frozen=True)
class Finding:
    text: str
    answer: bytes | None  # None if the output was compared with nothing.
    result: CaseResult
    hash_variant: int = 0


def as_file(text: str) -> BinaryIO:
    return seal(anonymous_file([text.encode(errors="surrogateescape")]))


def text_of(file: BinaryIO) -> str:
    return b"".join(chunks(file)).decode(errors="surrogateescape")


@dataclass(frozen=True, eq=False)
class Suspect:
    """A solution that may have a bug, with the oracle that can tell."""

    solution: ReadySolution
    oracle: Oracle

    @property
    def problem(self) -> Problem:
        return self.solution.problem

    @cached_property
    def case(self) -> Case:
        return self.problem.unstored_case("input")

    @property
    def checks_alone(self) -> bool:
        """With no reference, a checker can still tell whether an output is a valid one."""
        return bool(self.solution.checkers) and not self.oracle.can_answer

    def may_be_right(self, finding: Finding) -> bool:
        """Whether its output merely differs, where several are right."""
        return finding.result.verdict == Verdict.WA and self.solution.settings.lacks_checker

    def attempt(self, worker: Worker, text: str, hash_variant: int = 0) -> Finding | None:
        """None if the solution passes. A fault of the reference raises, and is never a finding."""
        case = self.case
        with as_file(text) as stdin:
            if self.oracle.can_answer:
                with self.oracle.answer(worker, case, stdin) as file:
                    answer: bytes | None = b"".join(chunks(file))
            else:
                self.oracle.validate(worker, case, stdin)
                answer = None
            result = self.judge(worker, stdin, answer, RunStyle(hash_variant))
        return Finding(text, answer, result, hash_variant) if result.failed else None

    def judge(
        self, worker: Worker, stdin: BinaryIO, answer: bytes | None, style: RunStyle
    ) -> CaseResult:
        """With no answer and no checker to rule alone, a run that ends well is a SKIP."""
        case, answers_itself = self.case, answer is None and self.checks_alone
        if answer is None and not answers_itself:
            case = replace(case, is_stored=True)  # Only a stored case can lack an answer.
        with anonymous_file([answer or b""]) as file:
            opened = OpenCase(case, stdin, file, answers_itself)
            return judge_open_case(worker, self.solution, opened, style)

    def confirmed(self, worker: Worker, finding: Finding) -> Finding | None:
        """Run it again, cold and alone, by the same rule as any case."""
        with as_file(finding.text) as stdin:
            again = self.judge(worker, stdin, finding.answer, RunStyle(finding.hash_variant, True))
        result = reconcile(finding.result, again, self.solution.settings.time_limit)
        return replace(finding, result=result) if result.failed else None

    def without_reference(self) -> "Suspect":
        return replace(self, oracle=replace(self.oracle, reference=None))

    def with_time_limit(self, seconds: float) -> "Suspect":
        settings = replace(self.solution.settings, time_limit=seconds)
        return replace(self, solution=replace(self.solution, settings=settings))

    def with_patience(self, seconds: float) -> "Suspect":
        """The reference and the validators get no more than this for an input."""
        problem = self.oracle.problem
        seconds = min(seconds, problem.settings.helper_time_limit)
        problem = replace(problem, settings=replace(problem.settings, helper_time_limit=seconds))
        return replace(self, oracle=replace(self.oracle, problem=problem))


def prepare_suspect(session: Session, solution: Path, problem: Problem) -> Suspect:
    """Raises CompileError if the solution does not compile."""
    source = session.builds.source(solution, problem)
    ready = session.builds.solution(session.worker, source, problem)
    check_syntax(session.worker, ready.prepared)
    return Suspect(ready, oracle_for(session, problem))
