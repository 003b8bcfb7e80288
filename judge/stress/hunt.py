"""`judge stress` and `judge shrink`, from the first input to the kept finding."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, describe_error, shown
from judge.formats.generation import Generator
from judge.formats.parsing import parse_input
from judge.formats.summary import describe_size
from judge.grading.replays import with_dialogue
from judge.grading.session import Session
from judge.grading.solution import RunStyle
from judge.problem.landmarks import absolute
from judge.problem.model import Problem
from judge.problem.reading import as_input
from judge.results.verdict import Verdict
from judge.stress.constants import hints_in
from judge.stress.inputs import ProgramInputs
from judge.stress.keeping import Kept, keep_aside, keep_text, save_as_case
from judge.stress.minimize import minimize, why_not_shrinkable, with_answer
from judge.stress.rounds import FormatInputs
from judge.stress.samples import samples_of, with_inferred_format
from judge.stress.search import Effort, Record, Search
from judge.stress.suspect import COSTLY_VERDICTS, Finding, Suspect, prepare_suspect, text_of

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


@dataclass
class Outcome:
    solution: str
    time_limit: float
    has_reference: bool
    caveats: list[str]  # Why an input may be invalid.
    guessed_lines: str = ""  # The lines of the input, if they were inferred from the cases.
    record: Record | None = None  # None for an input from elsewhere.
    findings: list[Shown] = field(default_factory=list)  # The best first.
    slowest: Kept | None = None
    reference_fault_input: str = ""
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
    outcome = _new_outcome(suspect)
    if is_guessed and problem.settings.format:
        outcome.guessed_lines = problem.settings.format.text.partition("~")[0].strip()
    if problem.settings.generator:  # Its inputs are the user's own, until they are shrunk.
        generator = session.builds.helper(session.worker, problem.settings.generator, problem)
        search = Search(session, suspect, ProgramInputs(generator, problem, effort.seed), effort)
    else:
        search = Search(session, suspect, _format_inputs(session, suspect, effort), effort)
    record = outcome.record = search.record
    try:
        search.run()
    except KeyboardInterrupt:
        outcome.interrupted = True
    findings = [found.finding for found in (record.failure, record.past_limit) if found]
    if not findings and not outcome.interrupted:
        _require_progress(record, outcome.has_reference)
    _follow(session, suspect, outcome, findings, saving)
    if not findings and record.slowest and not outcome.has_reference:
        outcome.slowest = keep_aside(suspect, record.slowest.finding, session.options)
    if record.first_reference_fault:
        path = keep_text(problem, record.first_reference_fault.input.text)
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
    findings = [finding] if finding else []
    if finding and finding.result.verdict == Verdict.TLE:
        # A TLE cannot be shrunk, but a wrong answer or a crash behind it can.
        patient = suspect.with_time_limit(outcome.time_limit * _TIME_FOR_A_SLOW_INPUT)
        behind = patient.attempt(session.worker, text)
        if behind and behind.result.verdict not in COSTLY_VERDICTS:
            suspect, findings = patient, [behind, finding]
    _follow(session, suspect, outcome, findings, saving)
    return outcome


def _problem(session: Session, solution: Path, is_against: bool) -> Problem:
    problem = session.problems.of_solution_or_empty(absolute(solution))
    reference = problem.settings.reference
    if not (reference and reference.exists() and os.path.samefile(reference, solution)):
        return problem
    if is_against:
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
        format.caveats if format else [],
    )


def _format_inputs(session: Session, suspect: Suspect, effort: Effort) -> FormatInputs:
    format = suspect.problem.settings.format
    assert format
    samples = samples_of(suspect.problem, format, session.options)
    seconds = effort.seconds and effort.seconds * len(session.pool.workers)
    generator = Generator(format, samples, effort.seed)
    programs = filter(None, (suspect.solution, suspect.oracle.reference))
    hints = hints_in(str(one.prepared.source.main) for one in programs)
    return FormatInputs(generator, samples, hints, seconds, suspect.oracle.can_answer)


def _require_progress(record: Record, has_reference: bool) -> None:
    """A search that compared nothing must not look like a pass."""
    if record.runs > (record.uncompared if has_reference else 0):
        return
    if record.first_reference_fault:
        fault = record.first_reference_fault.reference_fault
        raise JudgeError(f"on every input of seed {record.seed}: {fault}")
    raise JudgeError(
        "no input was judged in that time. Check that the reference ends "
        "and that the validator accepts the generated inputs."
    )


def _follow(
    session: Session, suspect: Suspect, outcome: Outcome, findings: list[Finding], saving: Saving
) -> None:
    """Shrink each finding and keep it. Ctrl-C keeps the best so far."""
    for original in findings:
        best, why_not = original, why_not_shrinkable(suspect, original)
        try:
            if not why_not and not outcome.interrupted:
                for smaller in minimize(session, suspect, original):
                    best = smaller
                best = with_answer(session, suspect, best) or original
            if suspect.solution.interactor and not outcome.interrupted:
                best = _with_dialogue(session, suspect, best)
        except KeyboardInterrupt:
            outcome.interrupted = True
        kept = None
        if saving.is_wanted and not outcome.findings:
            try:
                _require_savable(suspect, best, outcome, saving)
                kept = save_as_case(suspect, best, session.options)
            except (JudgeError, OSError) as error:
                outcome.save_error = describe_error(error)
        kept = kept or keep_aside(suspect, best, session.options)
        before = "" if best.text == original.text else _size(suspect.problem, original.text)
        outcome.findings.append(
            Shown(best, _size(suspect.problem, best.text), kept, before, why_not)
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
    if outcome.caveats and not suspect.oracle.validators and not saving.is_forced:
        raise JudgeError(
            "the finding was not saved, because under a ? or ~ line it may not be a valid input. "
            "Check it, then add --force, or give the problem a validator."
        )


def _size(problem: Problem, text: str) -> str:
    format = problem.settings.format
    if format is None:
        return f"{len(text):,} byte{'s' * (len(text) != 1)}"
    return describe_size(format, parse_input(format, text, "the finding"))
