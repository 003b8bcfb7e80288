"""What `stress` and `shrink` share: the suspect at the start, and its findings at the end."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.errors import JudgeError, describe_error, shown
from judge.formats.input.validator import parse_input
from judge.formats.model import Format
from judge.formats.summary import describe_size
from judge.grading.oracle import oracle_for
from judge.grading.replays import with_dialogue
from judge.grading.session import Session
from judge.grading.solution import RunStyle
from judge.problem.landmarks import absolute
from judge.problem.model import Problem
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.search.candidate import Candidate
from judge.search.coverage import Coverage
from judge.search.keeping import Kept, keep_aside, keep_text, save_as_case
from judge.search.minimizing import minimize, why_not_shrinkable, with_answer
from judge.search.supply import Supply
from judge.search.trial import Suspect, Trial, doubts_about, prepare_solution, with_full_traceback
from judge.search.trust import check_reference, small_cases

_REFERENCE_SECONDS_A_CASE = 0.3


@dataclass(frozen=True)
class Saving:
    is_wanted: bool = False
    is_forced: bool = False  # Even if the input may be invalid.


@dataclass(frozen=True)
class Sighting:
    """A failure, and how far into the search it came."""

    trial: Trial
    after_runs: int
    after_seconds: float


@dataclass
class SearchRecord:
    """All that a search has seen so far. It outlasts Ctrl-C."""

    seed: int
    runs: int = 0
    seconds: float = 0.0
    failure: Sighting | None = None  # A WA or an RE.
    past_limit: Sighting | None = None  # A TLE, an MLE or an OLE.
    coverage: Coverage = field(default_factory=Coverage)
    largest: Candidate | None = None  # Of those that were usable.
    slowest: Trial | None = None
    broken_guesses: set[str] = field(default_factory=set)  # By some input that was usable.


@dataclass(frozen=True)
class Finding:
    """A failure as the user gets it."""

    result: CaseResult
    size: str
    kept: Kept
    original_size: str = ""  # If it has been shrunk.
    why_not_shrunk: str = ""
    broken_guesses: Sequence[str] = ()
    may_be_right: bool = False  # Several outputs are, and nothing checks them.


@dataclass
class Outcome:
    suspect: Suspect
    supply: Supply | None = None  # None if the inputs came from elsewhere than the format.
    record: SearchRecord | None = None  # None if there was no search.
    is_format_guessed: bool = False
    findings: list[Finding] = field(default_factory=list)  # The best first.
    slowest: Kept | None = None
    reference_fault_input: str = ""
    next_to_nothing: str = ""  # Why finding nothing is no good news.
    save_error: str = ""
    interrupted: bool = False

    @property
    def solution(self) -> str:
        return shown(self.suspect.solution.prepared.source.place)

    @property
    def caveats(self) -> list[str]:
        """The lines of the format under which an input may be invalid."""
        format = self.suspect.problem.settings.format
        return format.caveats if format else []


def problem_of(session: Session, solution: Path, is_against: bool) -> Problem:
    """The solution's problem. If the solution is its reference, it is left with none."""
    problem = session.problems.of_solution_or_empty(absolute(solution))
    reference = problem.settings.reference
    if not (reference and reference.exists() and os.path.samefile(reference, solution)):
        return problem
    if is_against and not problem.settings.checkers:
        raise JudgeError(
            f"{shown(solution)} is the reference itself, so it cannot disagree. "
            "Pass --against with another solution."
        )
    return replace(problem, settings=replace(problem.settings, reference=None))


def suspect_of(session: Session, solution: Path, problem: Problem) -> Suspect:
    """Raises CompileError if the solution does not compile."""
    ready = prepare_solution(session, absolute(solution), problem)
    return Suspect(ready, oracle_for(session, problem))


def require_right_reference(session: Session, suspect: Suspect) -> None:
    """It may be a brute force, so only a wrong answer to a small case counts against it."""
    reference, problem = suspect.oracle.reference, suspect.problem
    if reference and problem.needs_answers and not problem.settings.lacks_checker:
        cases = small_cases(session, problem)
        check_reference(session, reference, cases, _REFERENCE_SECONDS_A_CASE, [Verdict.WA])


def shrink_and_keep(
    session: Session, suspect: Suspect, outcome: Outcome, failures: list[Trial], saving: Saving
) -> None:
    """Add each failure to the outcome's findings. Ctrl-C keeps the smallest so far."""
    format = outcome.supply.format if outcome.supply else suspect.problem.settings.format
    for original in failures:
        best, why_not = original, why_not_shrinkable(suspect, original)
        try:
            if not why_not and not outcome.interrupted:
                for smaller in minimize(session, suspect, original, format):
                    best = smaller
                best = with_answer(session, suspect, best) or original
            if suspect.solution.interactor and not outcome.interrupted:
                best = _with_dialogue(session, suspect, best)
            elif not outcome.interrupted:
                best = with_full_traceback(session.worker, suspect.solution, best)
        except KeyboardInterrupt:
            outcome.interrupted = True
        assert best.result
        finding = Finding(
            best.result,
            _size(format, best),
            _keep(session, suspect, best, outcome, saving),
            original_size="" if best.text == original.text else _size(format, original),
            why_not_shrunk=why_not,
            broken_guesses=_broken_guesses(outcome.supply, best),
            may_be_right=suspect.may_be_right(best),
        )
        outcome.findings.append(finding)


def _with_dialogue(session: Session, suspect: Suspect, failure: Trial) -> Trial:
    assert failure.result
    path = keep_text(suspect.problem, failure.text)
    try:
        case = replace(suspect.problem.unstored_case(failure.result.name), input=str(path))
        style = RunStyle(failure.hash_variant)
        result = with_dialogue(session.worker, suspect.solution, case, style, failure.result)
    finally:
        path.unlink()
        path.parent.rmdir()
    return replace(failure, result=result)


def _keep(
    session: Session, suspect: Suspect, failure: Trial, outcome: Outcome, saving: Saving
) -> Kept:
    """Only the best finding is saved as a case."""
    if saving.is_wanted and not outcome.findings:
        try:
            _require_savable(suspect, failure, saving)
            return save_as_case(suspect, failure, session.options)
        except (JudgeError, OSError) as error:
            outcome.save_error = describe_error(error)
    return keep_aside(suspect, failure, session.options)


def _require_savable(suspect: Suspect, failure: Trial, saving: Saving) -> None:
    if failure.answer is None:
        raise JudgeError(
            "the finding was not saved, because no reference has answered it. "
            "Pass --against with a solution that is right and fast enough."
        )
    if suspect.may_be_right(failure) and not saving.is_forced:
        raise JudgeError(
            "the finding was not saved, because its output may be one of several right answers. "
            "Give the problem a checker, or add --force."
        )
    if doubts_about(suspect.problem) and not saving.is_forced:
        raise JudgeError(
            "the finding was not saved, because under a ? or ~ line it may not be a valid input. "
            "Check it, then add --force, or give the problem a validator."
        )


def _size(format: Format | None, failure: Trial) -> str:
    if format is None:
        return f"{len(failure.text):,} byte{'s' * (len(failure.text) != 1)}"
    return describe_size(format, parse_input(format, failure.text, "the finding"))


def _broken_guesses(supply: Supply | None, failure: Trial) -> list[str]:
    if supply is None:
        return []
    return supply.guesses.broken_by(parse_input(supply.format, failure.text, "the finding"))
