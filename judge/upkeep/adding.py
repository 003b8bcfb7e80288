"""`judge add`: from an input to a stored case."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO

from judge.errors import JudgeError, located, shown
from judge.grading import evidence
from judge.grading.digests import digest, twin_of
from judge.grading.oracle import InvalidInput, Oracle, no_reference, oracle_for
from judge.grading.session import Session
from judge.problem.folder import hidden_fault
from judge.problem.landmarks import is_secret_file
from judge.problem.model import Case, Problem
from judge.problem.reading import OpenCase, as_answer, as_input, is_blank, read_answer, read_input
from judge.problem.secrecy import is_secret_name
from judge.problem.storing import case_paths, secret_group, store_case
from judge.problem.transaction import transaction
from judge.process.streams import chunks, size_of
from judge.process.worker import Worker

NamedFile = tuple[BinaryIO, str]  # A raw file, and what to call it in a message.
_REFERENCES_OUTPUT = "the reference's output"


@dataclass(frozen=True, eq=False)
class NewCase:
    input: NamedFile
    answer: NamedFile | None
    ask_for_answer: Callable[[], NamedFile | None]  # The last resort.
    name: str | None = None
    force: bool = False


@dataclass(frozen=True)
class AddedFiles:
    """The paths that were written, each with the start of its content."""

    files: tuple[tuple[str, str], ...] = ()
    note: str = ""


def add_case(session: Session, problem: Problem, new: NewCase) -> AddedFiles:
    oracle, (_, origin) = oracle_for(session, problem), new.input
    is_secret = is_secret_name(new.name or secret_group(problem)) or is_secret_file(origin)
    is_hidden = is_secret and session.options.conceals_secrets
    try:
        added = _add(session.worker, oracle, new)
    except JudgeError as error:
        if is_hidden:
            raise JudgeError(hidden_fault(new.name or origin)) from None
        if isinstance(error, InvalidInput):
            raise JudgeError(located(error, origin)) from None
        raise
    return AddedFiles(tuple((path, "") for path, _ in added.files)) if is_hidden else added


def _add(worker: Worker, oracle: Oracle, new: NewCase) -> AddedFiles:
    problem, (raw, origin) = oracle.problem, new.input
    with as_input(raw, origin, problem) as stdin:
        if not size_of(stdin) and not new.force:
            raise JudgeError(f"{origin}: the input is empty. Pass --force if that is meant.")
        twin = None if new.force else twin_of(problem, stdin)
        if twin and (twin.answer or not problem.needs_answers):
            return _already_stored(problem, twin, new.answer)
        given = new.answer
        if given is None and not oracle.can_answer:
            given = new.ask_for_answer()
            if given is None:
                raise JudgeError(f"{no_reference(problem)} Or give the answer: --answer FILE.")
        case = problem.unstored_case(origin)
        with as_answer(*given, problem) if given else oracle.answer(worker, case, stdin) as answer:
            note = _second_opinion(worker, oracle, OpenCase(case, stdin, answer)) if given else ""
            if problem.needs_answers and not new.force:
                _require_content(answer, given[1] if given else _REFERENCES_OUTPUT)
            if twin:
                _, path = case_paths(problem)(twin.name)
                with transaction(problem.folder) as changes:
                    changes.write(path, chunks(answer))
                return AddedFiles(((shown(path), evidence.opening(answer)),), note)
            kept = answer if given or problem.needs_answers else None
            paths = store_case(problem, stdin, kept, name=new.name, force=new.force)
            previews = map(evidence.opening, (stdin, answer))
            return AddedFiles(tuple(zip(map(shown, paths), previews, strict=False)), note)


def _already_stored(problem: Problem, twin: Case, given: NamedFile | None) -> AddedFiles:
    if given and twin.answer:
        with as_answer(*given, problem) as answer, read_answer(twin.answer, problem) as stored:
            if digest(answer) != digest(stored):
                raise JudgeError(
                    f"{shown(twin.input)} is the same input, with another answer. "
                    f"To replace that case, pass --name {twin.name} --force."
                )
    return AddedFiles(note=f"{shown(twin.input)} is the same input; nothing was written.")


def _second_opinion(worker: Worker, oracle: Oracle, opened: OpenCase) -> str:
    """A given answer is stored regardless: it may be the very case that breaks the reference."""
    oracle.validate(worker, opened.case, opened.input)
    try:
        ruling = oracle.review(worker, opened)
    except JudgeError as error:
        return f"Note: {error}"
    return "" if ruling.accepted else f"Note: the reference disagrees ({ruling.message})."


def _require_content(answer: BinaryIO, origin: str) -> None:
    if is_blank(answer):
        raise JudgeError(
            f"{origin} is empty, so a solution that prints nothing would pass. "
            "Pass --force if that is meant."
        )


def fill_missing(
    session: Session, problem: Problem, *, force: bool
) -> tuple[AddedFiles, list[str]]:
    """Give each input that lacks an answer the reference's. Returns the faults too."""
    cases = [case for case in problem.cases if case.answer is None and problem.needs_answers]
    if not cases:
        return AddedFiles(note="Every input has an answer already."), []
    oracle, paths_for = oracle_for(session, problem), case_paths(problem)
    if not oracle.can_answer:
        raise no_reference(problem)

    def fill(worker: Worker, case: Case) -> tuple[str, str] | JudgeError:
        is_hidden = session.options.conceals(problem, case)
        _, path = paths_for(case.name)
        try:
            with (
                read_input(case.input, problem) as stdin,
                oracle.answer(worker, case, stdin) as answer,
            ):
                if not force:
                    _require_content(answer, _REFERENCES_OUTPUT)
                changes.write(path, chunks(answer))
                return shown(path), "" if is_hidden else evidence.opening(answer)
        except JudgeError as error:
            return JudgeError(hidden_fault(case.input) if is_hidden else located(error, case.input))

    with transaction(problem.folder) as changes:
        outcomes = session.pool.map(fill, cases)
    written = tuple(outcome for outcome in outcomes if isinstance(outcome, tuple))
    faults = [str(outcome) for outcome in outcomes if isinstance(outcome, JudgeError)]
    return AddedFiles(written), faults
