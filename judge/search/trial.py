"""Trying one candidate: `answered` asks the validators and the reference, `judged` a solution."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from judge.errors import JudgeError
from judge.grading.helpers import USUAL_FIX, HelperFailure, PastLimit
from judge.grading.judging import judge_open_case
from judge.grading.oracle import InvalidInput, Oracle
from judge.grading.session import Session
from judge.grading.solution import ReadySolution, RunStyle
from judge.language.prepare import check_syntax
from judge.problem.model import Case, Problem
from judge.problem.reading import OpenCase, open_case
from judge.process.streams import anonymous_file, chunks, seal
from judge.process.worker import Worker
from judge.results.confirming import reconcile
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.search.candidate import Candidate, Origin

# A run with one of these verdicts costs a whole limit.
COSTLY_VERDICTS = (Verdict.TLE, Verdict.MLE, Verdict.OLE)
_CASE_NAME = "input"
_CHECK_THE_INPUT = (
    "The format rests on guesses or unchecked rules, so the input may be invalid. "
    "If it is, state the rule that it breaks with --format. If not, correct the reference."
)


class Fate(Enum):
    """Whether a candidate could be used to test a solution, and if not, why."""

    USABLE = auto()  # It is valid, and has an answer if there is a reference.
    REJECTED = auto()  # By a validator.
    REFERENCE_FAILED = auto()
    REFERENCE_TOO_SLOW = auto()
    SOLUTION_TOO_SLOW = auto()  # It was given only a moment, or like inputs had met a limit.


@dataclass(frozen=True, eq=False)
class Trial:
    """All that is known of a candidate. A finding is a trial whose solution has failed."""

    candidate: Candidate
    fate: Fate = Fate.USABLE
    fault: JudgeError | None = None  # The validator's objection, or the reference's failure.
    answer: bytes | None = None  # None if there is nothing to compare an output with.
    reference_seconds: float = 0.0  # Of CPU time.
    result: CaseResult | None = None  # The solution's, once it has been run.
    hash_variant: int = 0  # Which hash seed that run had.

    @property
    def text(self) -> str:
        return self.candidate.text

    @property
    def length(self) -> int:
        """Of the input and the answer together."""
        return len(self.text) + len(self.answer or b"")

    @property
    def failure(self) -> Verdict | None:
        """The solution's verdict, if it has been run and has failed."""
        return self.result.verdict if self.result and self.result.failed else None

    @property
    def cpu_seconds(self) -> float:
        """The solution's."""
        return self.result.cpu_ms / 1000 if self.result else 0.0


def answered(
    worker: Worker, oracle: Oracle, candidate: Candidate, patience: float | None = None
) -> Trial:
    """The reference gets `patience` seconds, and with 0 is not run. Raises if a validator fails."""
    case = oracle.problem.unstored_case(_CASE_NAME)
    with candidate.as_file() as stdin:
        try:
            oracle.validate(worker, case, stdin)
        except InvalidInput as objection:
            return Trial(candidate, Fate.REJECTED, objection)
        if not oracle.can_answer:
            return Trial(candidate)
        if patience == 0:
            return Trial(candidate, Fate.REFERENCE_TOO_SLOW)
        began = worker.cpu_seconds
        try:
            with _with_patience(oracle, patience).ask_reference(worker, case, stdin) as output:
                answer = b"".join(chunks(output))
        except PastLimit as fault:
            return Trial(candidate, Fate.REFERENCE_TOO_SLOW, fault)
        except JudgeError as fault:
            return Trial(candidate, Fate.REFERENCE_FAILED, fault)
    return Trial(candidate, answer=answer, reference_seconds=worker.cpu_seconds - began)


def doubts_about(problem: Problem) -> list[str]:
    """The lines of the format that its inputs may break, with no validator to notice."""
    format = problem.settings.format
    return format.caveats if format and not problem.settings.validators else []


def reference_fault(trial: Trial, problem: Problem) -> str:
    """Why it has no answer. The reference is blamed outright only if the input is surely valid."""
    fault = trial.fault
    is_doubtful = trial.candidate.origin != Origin.GENERATOR and bool(doubts_about(problem))
    if is_doubtful and isinstance(fault, HelperFailure) and fault.fix == USUAL_FIX:
        return str(HelperFailure(fault.headline, _CHECK_THE_INPUT, fault.stderr))
    return str(fault)


def _with_patience(oracle: Oracle, seconds: float | None) -> Oracle:
    settings = oracle.problem.settings
    if seconds is None or seconds >= settings.helper_time_limit:
        return oracle
    problem = replace(oracle.problem, settings=replace(settings, helper_time_limit=seconds))
    return replace(oracle, problem=problem)


def judged(worker: Worker, solution: ReadySolution, trial: Trial, hash_variant: int = 0) -> Trial:
    """The trial with the solution's result. Raises if a checker or an interactor fails."""
    result = result_on(worker, solution, trial, RunStyle(hash_variant, plain_traceback=True))
    return replace(trial, result=result, hash_variant=hash_variant)


def confirmed(worker: Worker, solution: ReadySolution, finding: Trial) -> Trial | None:
    """Run it again, cold, by the same rule as any case. None if it passes after all."""
    assert finding.result
    again = result_on(worker, solution, finding, RunStyle(finding.hash_variant, cold=True))
    result = reconcile(finding.result, again, solution.settings.time_limit)
    return replace(finding, result=result) if result.failed else None


def with_full_traceback(worker: Worker, solution: ReadySolution, finding: Trial) -> Trial:
    """Trials print a plain one, which is quicker. The finding that is shown deserves better."""
    if finding.failure != Verdict.RE:
        return finding
    again = result_on(worker, solution, finding, RunStyle(finding.hash_variant))
    assert finding.result
    is_same = again.verdict == Verdict.RE and not finding.result.flaky
    return replace(finding, result=again) if is_same else finding


def result_on(
    worker: Worker, solution: ReadySolution, given: Case | Trial, style: RunStyle | None = None
) -> CaseResult:
    """A run that other work kept waiting is made again: its TLE could hide any other verdict."""
    style, problem = style or RunStyle(plain_traceback=True), solution.problem
    with open_case(given, problem) if isinstance(given, Case) else opened(given, solution) as case:
        result = judge_open_case(worker, solution, case, style)
        if result.verdict == Verdict.TLE and result.waited_for_core:
            return judge_open_case(worker, solution, case, style)
        return result


def result_or_fault(worker: Worker, solution: ReadySolution, given: Case | Trial) -> CaseResult:
    """The failure of a checker or an interactor is a JE here, and is not raised."""
    try:
        return result_on(worker, solution, given)
    except JudgeError as error:
        name = given.name if isinstance(given, Case) else _CASE_NAME
        return CaseResult(name, Verdict.JE, message=str(error))


@contextmanager
def opened(trial: Trial, solution: ReadySolution) -> Iterator[OpenCase]:
    """With no reference, a checker rules alone. Otherwise a run with no answer is a SKIP."""
    case = solution.problem.unstored_case(_CASE_NAME)
    checks_alone = trial.answer is None and trial.fate == Fate.USABLE and bool(solution.checkers)
    if trial.answer is None and not checks_alone:
        case = replace(case, is_stored=True)  # Only a stored case can lack an answer.
    with trial.candidate.as_file() as stdin, seal(anonymous_file([trial.answer or b""])) as answer:
        yield OpenCase(case, stdin, answer, checks_alone)


@dataclass(frozen=True, eq=False)
class Suspect:
    """A solution that may have a bug, with the oracle that can tell."""

    solution: ReadySolution
    oracle: Oracle

    @property
    def problem(self) -> Problem:
        return self.solution.problem

    @property
    def checks_alone(self) -> bool:
        """With no reference, a checker can still tell whether an output is a valid one."""
        return bool(self.solution.checkers) and not self.oracle.can_answer

    @property
    def checks_output(self) -> bool:
        return self.oracle.can_answer or self.checks_alone

    def may_be_right(self, finding: Trial) -> bool:
        """Whether its output merely differs, where several are right."""
        return finding.failure == Verdict.WA and self.solution.settings.lacks_checker


def prepare_solution(session: Session, path: Path, problem: Problem) -> ReadySolution:
    """Raises CompileError if it does not compile."""
    solution = session.builds.solution(
        session.worker, session.builds.source(path, problem), problem
    )
    check_syntax(session.worker, solution.prepared)
    return solution


def with_time_limit(solution: ReadySolution, seconds: float) -> ReadySolution:
    return replace(solution, settings=replace(solution.settings, time_limit=seconds))


def smallest_first(problem: Problem) -> list[Case]:
    return sorted(problem.cases, key=lambda case: os.path.getsize(case.input))
