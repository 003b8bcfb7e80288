"""`judge stress` and `judge shrink`, from the first input to the kept finding."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, describe_error, shown
from judge.formats.input.validator import parse_input
from judge.formats.model import Format, Values
from judge.formats.summary import describe_size
from judge.grading.replays import with_dialogue
from judge.grading.session import Session
from judge.grading.solution import RunStyle
from judge.problem.landmarks import absolute
from judge.problem.model import Problem
from judge.problem.reading import as_input, read_answer
from judge.process.streams import chunks
from judge.results.verdict import Verdict
from judge.search.constants import hints_in
from judge.search.coverage import Fate
from judge.search.guesses import Guesses, weigh_guesses
from judge.search.inputs import ProgramInputs
from judge.search.keeping import Kept, keep_aside, keep_text, save_as_case
from judge.search.minimize import minimize, why_not_shrinkable, with_answer
from judge.search.rounds import FormatInputs
from judge.search.samples import samples_of, stored_case, with_inferred_format
from judge.search.search import Effort, Record, Search
from judge.search.suspect import (
    COSTLY_VERDICTS,
    Finding,
    Suspect,
    as_file,
    prepare_suspect,
    text_of,
)
from judge.search.trust import require_right_reference, require_strict_checker

_TIME_FOR_A_SLOW_INPUT = 3  # Times the limit.


@dataclass(frozen=True)
class Saving:
    is_wanted: bool = False
    is_forced: bool = False  # Even if the input may be invalid.


@dataclass(frozen=True)
class Shown:
    """A finding as the user gets it."""

    finding: Finding
    size: str
    kept: Kept
    original_size: str = ""  # If it has been shrunk.
    why_not_shrunk: str = ""
    broken_guesses: Sequence[str] = ()
    may_be_right: bool = False  # Several outputs are, and nothing checks them.


@dataclass
class Outcome:
    solution: str
    time_limit: float
    has_reference: bool
    checks_alone: bool
    caveats: list[str]  # Why an input may be invalid.
    guessed_lines: str = ""  # The lines of the input, if they were inferred from the cases.
    guesses: Guesses | None = None  # None if the inputs came from elsewhere than the format.
    unbounded: Sequence[str] = ()  # Names that stayed within the values of the cases.
    record: Record | None = None  # None for an input from elsewhere.
    findings: list[Shown] = field(default_factory=list)  # The best first.
    slowest: Kept | None = None
    reference_fault_input: str = ""
    next_to_nothing: str = ""  # Why finding nothing is no good news.
    save_error: str = ""
    interrupted: bool = False


def stress(
    session: Session, solution: Path, effort: Effort, saving: Saving, *, is_against: bool
) -> Outcome:
    """`is_against` says that the user named the reference for this command."""
    problem = _problem(session, solution, is_against)
    is_guessed = problem.settings.format is None and problem.settings.generator is None
    if is_guessed:
        problem = with_inferred_format(problem, session.options)
    suspect = prepare_suspect(session, absolute(solution), problem)
    require_right_reference(session, suspect)
    outcome = _new_outcome(suspect)
    if is_guessed and problem.settings.format:
        outcome.guessed_lines = problem.settings.format.text.partition("~")[0].strip()
    search = Search(session, suspect, _inputs(session, suspect, effort, outcome), effort)
    record = outcome.record = search.record
    try:
        search.run()
    except KeyboardInterrupt:
        outcome.interrupted = True
    found = [one for one in (record.failure, record.past_limit) if one]
    found.sort(key=lambda one: bool(one.input.broken_guesses))
    if not found:
        require_strict_checker(session, suspect.solution)
        outcome.next_to_nothing = search.why_next_to_nothing()
    if outcome.next_to_nothing:
        return outcome
    _follow(session, suspect, outcome, [one.finding for one in found], saving)
    if not found and record.slowest and not outcome.has_reference:
        outcome.slowest = keep_aside(suspect, record.slowest.finding, session.options)
    if Fate.REFERENCE_FAILED in record.first_lost:
        path = keep_text(problem, record.first_lost[Fate.REFERENCE_FAILED].input.text)
        outcome.reference_fault_input = str(path)
    return outcome


def shrink_input(
    session: Session, solution: Path, raw: BinaryIO, name: str, saving: Saving, *, is_against: bool
) -> Outcome:
    session.options.require_showable(name)
    suspect = prepare_suspect(session, absolute(solution), _problem(session, solution, is_against))
    with as_input(raw, name, suspect.problem) as stdin:
        text = text_of(stdin)
    outcome = _new_outcome(suspect)
    finding = suspect.attempt(session.worker, text)
    finding = finding and suspect.confirmed(session.worker, finding)
    if finding and finding.result.verdict == Verdict.WA:
        require_right_reference(session, suspect)
    finding = finding or _against_stored_answer(session, suspect, text, name)
    findings = [finding] if finding else []
    if finding and finding.result.verdict == Verdict.TLE:
        # A TLE cannot be shrunk, but a wrong answer or a crash behind it can.
        patient = suspect.with_time_limit(outcome.time_limit * _TIME_FOR_A_SLOW_INPUT)
        behind = patient.attempt(session.worker, text)
        if behind and behind.result.verdict not in COSTLY_VERDICTS:
            suspect, findings = patient, [behind, finding]
    _follow(session, suspect, outcome, findings, saving)
    return outcome


def _against_stored_answer(
    session: Session, suspect: Suspect, text: str, name: str
) -> Finding | None:
    """For an input on which nothing else found a fault. None if it really passes."""
    case = stored_case(session, suspect, text, name)
    if case is None:
        if suspect.oracle.can_answer or suspect.checks_alone:
            return None
        raise JudgeError(
            f"{name}: the solution ends well, but there is no answer to compare its output with. "
            "Pass --against with a solution that is right."
        )
    with read_answer(case.answer, suspect.problem) as file:
        answer = b"".join(chunks(file))
    with as_file(text) as stdin:
        result = suspect.judge(session.worker, stdin, answer, RunStyle())
    if result.verdict == Verdict.WA and suspect.oracle.can_answer:
        raise JudgeError(
            f"{shown(case.answer)}: the solution and the reference agree with each other, but not "
            "with this answer. Correct the answer, or pass --against with another solution."
        )
    return Finding(text, answer, result) if result.failed else None


def _problem(session: Session, solution: Path, is_against: bool) -> Problem:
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


def _new_outcome(suspect: Suspect) -> Outcome:
    format = suspect.problem.settings.format
    return Outcome(
        shown(suspect.solution.prepared.source.place),
        suspect.solution.settings.time_limit,
        suspect.oracle.can_answer,
        suspect.checks_alone,
        format.caveats if format else [],
    )


def _inputs(
    session: Session, suspect: Suspect, effort: Effort, outcome: Outcome
) -> FormatInputs | ProgramInputs:
    """What narrows them is noted in the outcome."""
    problem, format = suspect.problem, suspect.problem.settings.format
    if problem.settings.generator:  # Its inputs are the user's own, until they are shrunk.
        generator = session.builds.helper(session.worker, problem.settings.generator, problem)
        return ProgramInputs(generator, problem, effort.seed)
    assert format
    samples = samples_of(problem, format, session.options)
    seconds = effort.seconds and effort.seconds * len(session.pool.workers)
    programs = filter(None, (suspect.solution, suspect.oracle.reference))
    hints = hints_in(str(one.prepared.source.main) for one in programs)
    outcome.guesses = weigh_guesses(format, samples)
    compares = suspect.oracle.can_answer or suspect.checks_alone
    inputs = FormatInputs(outcome.guesses, samples, effort.seed, hints, seconds, compares)
    outcome.unbounded = inputs.unbounded
    return inputs


def _follow(
    session: Session, suspect: Suspect, outcome: Outcome, findings: list[Finding], saving: Saving
) -> None:
    """Shrink each finding and keep it. Ctrl-C keeps the best so far."""
    format = outcome.guesses.kept if outcome.guesses else suspect.problem.settings.format
    for original in findings:
        best, why_not = original, why_not_shrinkable(suspect, original)
        try:
            if not why_not and not outcome.interrupted:
                for smaller in minimize(session, suspect, original, format):
                    best = smaller
                best = with_answer(session, suspect, best) or original
            if suspect.solution.interactor and not outcome.interrupted:
                best = _with_dialogue(session, suspect, best)
        except KeyboardInterrupt:
            outcome.interrupted = True
        broken = []
        if outcome.guesses:
            broken = outcome.guesses.broken_by(_values(outcome.guesses.kept, best.text))
        kept = None
        if saving.is_wanted and not outcome.findings:
            try:
                _require_savable(suspect, best, outcome, saving)
                kept = save_as_case(suspect, best, session.options)
            except (JudgeError, OSError) as error:
                outcome.save_error = describe_error(error)
        kept = kept or keep_aside(suspect, best, session.options)
        size = _size(format, best.text)
        before = "" if best.text == original.text else _size(format, original.text)
        outcome.findings.append(
            Shown(best, size, kept, before, why_not, broken, suspect.may_be_right(best))
        )


def _with_dialogue(session: Session, suspect: Suspect, finding: Finding) -> Finding:
    path = keep_text(suspect.problem, finding.text)
    try:
        case = replace(suspect.case, input=str(path))
        style = RunStyle(finding.hash_variant)
        result = with_dialogue(session.worker, suspect.solution, case, style, finding.result)
    finally:
        path.unlink()
        path.parent.rmdir()
    return replace(finding, result=result)


def _require_savable(suspect: Suspect, finding: Finding, outcome: Outcome, saving: Saving) -> None:
    if finding.answer is None:
        raise JudgeError(
            "the finding was not saved, because no reference has answered it. "
            "Pass --against with a solution that is right and fast enough."
        )
    if suspect.may_be_right(finding) and not saving.is_forced:
        raise JudgeError(
            "the finding was not saved, because its output may be one of several right answers. "
            "Give the problem a checker, or add --force."
        )
    if outcome.caveats and not suspect.oracle.validators and not saving.is_forced:
        raise JudgeError(
            "the finding was not saved, because under a ? or ~ line it may not be a valid input. "
            "Check it, then add --force, or give the problem a validator."
        )


def _size(format: Format | None, text: str) -> str:
    if format is None:
        return f"{len(text):,} byte{'s' * (len(text) != 1)}"
    return describe_size(format, _values(format, text))


def _values(format: Format, text: str) -> Values:
    return parse_input(format, text, "the finding")
