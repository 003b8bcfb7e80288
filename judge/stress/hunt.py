"""`judge stress` and `judge shrink`, from the first input to the saved finding."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, describe_error, shown
from judge.grading.digests import twin_of
from judge.grading.session import Session
from judge.problem.model import Problem
from judge.problem.places import absolute
from judge.problem.reading import as_input
from judge.problem.storing import store_case
from judge.process.streams import anonymous_file, chunks
from judge.stress.minimize import minimize, why_not_shrinkable
from judge.stress.search import Coverage, search
from judge.stress.suspect import Finding, Suspect, prepare_suspect


@dataclass(frozen=True)
class Outcome:
    solution: str
    finding: Finding | None = None
    original: Finding | None = None  # Before shrinking.
    coverage: Coverage | None = None  # None for an input from elsewhere.
    not_shrunk: str = ""  # Why.
    is_grid: bool = False
    kept_at: str = ""
    is_saved: bool = False  # As a case of the problem.
    save_error: str = ""
    interrupted: bool = False


def stress(
    session: Session, solution: Path, seed: int, runs: int | None, seconds: float | None, save: bool
) -> Outcome:
    suspect = _suspect(session, solution)
    coverage = Coverage(seed)
    outcome = _follow(
        session, suspect, search(session, suspect, coverage, runs, seconds), coverage, save
    )
    if not (coverage.runs or outcome.finding or outcome.interrupted):
        raise JudgeError(
            "no input was judged in that time. Check that the reference ends "
            "and that the validator accepts the generated inputs."
        )
    return outcome


def shrink_input(session: Session, solution: Path, raw: BinaryIO, name: str, save: bool) -> Outcome:
    session.options.require_showable(name)
    suspect = _suspect(session, solution)
    with as_input(raw, name, suspect.problem) as stdin:
        text = b"".join(chunks(stdin)).decode(errors="surrogateescape")

    def given() -> Iterator[Finding]:
        finding = suspect.attempt(session.worker, text)
        yield from filter(None, [finding and suspect.confirmed(session.worker, finding)])

    return _follow(session, suspect, given(), None, save)


def _suspect(session: Session, solution: Path) -> Suspect:
    solution = absolute(solution)
    return prepare_suspect(session, solution, session.problems.of_solution_or_empty(solution))


def _follow(
    session: Session,
    suspect: Suspect,
    findings: Iterator[Finding],
    coverage: Coverage | None,
    save: bool,
) -> Outcome:
    best = original = None
    not_shrunk, interrupted = "", False
    try:
        for best in findings:
            original = best
        if best and not (not_shrunk := why_not_shrinkable(suspect, best)):
            for smaller in minimize(session, suspect, best):
                best = smaller
    except KeyboardInterrupt:
        interrupted = True
    kept_at = save_error = ""
    if best and save:
        try:
            kept_at = _save(suspect.problem, best)
        except (JudgeError, OSError) as error:
            save_error = describe_error(error)
    is_saved = bool(kept_at)
    if best and not is_saved:
        kept_at = _keep_aside(suspect.problem, best)
    return Outcome(
        shown(suspect.solution.prepared.source.place),
        best,
        original,
        coverage,
        not_shrunk,
        suspect.problem.settings.grid is not None,
        kept_at,
        is_saved,
        save_error,
        interrupted,
    )


def _save(problem: Problem, finding: Finding) -> str:
    with (
        anonymous_file([finding.text.encode(errors="surrogateescape")]) as stdin,
        anonymous_file([finding.answer]) as answer,
    ):
        if twin := twin_of(problem, stdin):
            return shown(twin.input)
        kept = answer if problem.needs_answers else None
        return shown(store_case(problem, stdin, kept, prefix="stress-")[0])


def _keep_aside(problem: Problem, finding: Finding) -> str:
    descriptor, path = tempfile.mkstemp(".in", f"{problem.name[:40]}-")
    with open(descriptor, "w", encoding="utf-8", errors="surrogateescape") as file:
        file.write(finding.text)
    return path
