"""`judge add`: from an input to a stored case."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO

from judge.errors import JudgeError, located, shown
from judge.grading import evidence
from judge.grading.digests import digest, twin_of
from judge.grading.session import Session
from judge.grading.trial import Trial
from judge.grading.trusted import Trusted, trusted_programs
from judge.problem import storing
from judge.problem.folder import hidden_fault
from judge.problem.model import Case, Problem, is_secret_path
from judge.problem.reading import as_answer, as_input, read_answer, read_input
from judge.problem.transaction import transaction
from judge.process.streams import chunks, size_of
from judge.process.worker import Worker

Named = tuple[BinaryIO, str]  # A raw file, and what to call it in a message.


@dataclass(frozen=True)
class Added:
    """The paths that were written, each with the start of its content."""

    files: tuple[tuple[str, str], ...] = ()
    note: str = ""


def add_case(
    session: Session,
    problem: Problem,
    given: Named,
    answer: Named | None,
    ask_for_answer: Callable[[], Named | None],
    *,
    name: str | None,
    force: bool,
) -> Added:
    trusted, worker = trusted_programs(session, problem), session.worker
    is_hidden = session.options.conceals_secrets and any(
        is_secret_path(path) for path in (name or "", shown(given[1]))
    )
    try:
        added = _add(worker, trusted, given, answer, ask_for_answer, name=name, force=force)
    except JudgeError:
        if is_hidden:
            raise JudgeError(hidden_fault(name or given[1])) from None
        raise
    return Added(tuple((path, "") for path, _ in added.files)) if is_hidden else added


def _add(
    worker: Worker,
    trusted: Trusted,
    given: Named,
    answer: Named | None,
    ask_for_answer: Callable[[], Named | None],
    *,
    name: str | None,
    force: bool,
) -> Added:
    problem = trusted.problem
    with as_input(*given, problem) as stdin:
        case = problem.unstored_case(given[1])
        if not size_of(stdin) and not force:
            raise JudgeError(f"{given[1]}: the input is empty. Pass --force if that is meant.")
        if objection := trusted.objection(worker, case, stdin):
            raise JudgeError(f"{shown(given[1])}: {objection}")
        twin = twin_of(problem, stdin)
        lacks_answer = twin and twin.answer is None and problem.needs_answers
        if twin and not (force or lacks_answer):
            if answer and twin.answer and not _has_answer(problem, twin, answer):
                raise JudgeError(
                    f"{shown(twin.input)} is the same input, with another answer. "
                    f"To replace that case, pass --name {twin.name} --force."
                )
            return Added(note=f"{shown(twin.input)} is the same input; nothing was written.")
        if answer is None and problem.needs_answers and trusted.reference is None:
            answer = ask_for_answer()
            if answer is None:
                raise _no_answer(problem)
        note = ""
        with as_answer(*answer, problem) if answer else trusted.answer(worker, case, stdin) as out:
            if problem.needs_answers and is_blank(out) and not force:
                origin = answer[1] if answer else "the reference's output"
                raise _empty_answer(origin)
            if answer and trusted.reference and problem.needs_answers:
                note = _second_opinion(worker, trusted, Trial(case, stdin, out))
            if twin and lacks_answer and not force:
                path = storing.case_paths(problem)(twin.name)[1]
                with transaction(problem.folder) as changes:
                    changes.write(path, chunks(out))
                return Added(((shown(path), evidence.opening(out)),), note)
            kept = out if answer or problem.needs_answers else None
            paths = storing.store_case(problem, stdin, kept, name=name, force=force)
            previews = map(evidence.opening, (stdin, out))
            return Added(tuple(zip(map(shown, paths), previews, strict=False)), note)


def fill_missing(session: Session, problem: Problem, *, force: bool) -> tuple[Added, list[str]]:
    """Give each input that lacks an answer the reference's. Returns the faults too."""
    cases = [case for case in problem.cases if case.answer is None and problem.needs_answers]
    if not cases:
        return Added(note="Every input has an answer already."), []
    trusted = trusted_programs(session, problem)
    if trusted.reference is None:
        raise _no_answer(problem)
    paths_for = storing.case_paths(problem)

    def fill(worker: Worker, case: Case) -> tuple[str, str] | JudgeError:
        is_hidden = session.options.conceals_secrets and problem.is_secret(case)
        try:
            with read_input(case.input, problem) as stdin:
                if objection := trusted.objection(worker, case, stdin):
                    raise JudgeError(objection)
                with trusted.answer(worker, case, stdin) as answer:
                    if is_blank(answer) and not force:
                        raise _empty_answer("the reference's output")
                    _, path = paths_for(case.name)
                    changes.write(path, chunks(answer))
                    return shown(path), "" if is_hidden else evidence.opening(answer)
        except JudgeError as error:
            return JudgeError(hidden_fault(case.input) if is_hidden else located(error, case.input))

    with transaction(problem.folder) as changes:
        outcomes = session.pool.map(fill, cases)
    written = tuple(outcome for outcome in outcomes if isinstance(outcome, tuple))
    return Added(written), [str(outcome) for outcome in outcomes if isinstance(outcome, JudgeError)]


def is_blank(file: BinaryIO) -> bool:
    return all(chunk.isspace() for chunk in chunks(file))


def _empty_answer(origin: str) -> JudgeError:
    return JudgeError(
        f"{origin} is empty, so a solution that prints nothing would pass. "
        "Pass --force if that is meant."
    )


def _no_answer(problem: Problem) -> JudgeError:
    return JudgeError(
        f"{problem.name} has no reference to compute an answer. Pass --answer FILE or "
        f"--against SOLUTION, or set `reference` in {shown(problem.folder / 'problem.toml')}."
    )


def _has_answer(problem: Problem, case: Case, answer: Named) -> bool:
    with as_answer(*answer, problem) as given, read_answer(case.answer, problem) as stored:
        return digest(given) == digest(stored)


def _second_opinion(worker: Worker, trusted: Trusted, trial: Trial) -> str:
    """A given answer is stored regardless: it may be the very case that breaks the reference."""
    try:
        with trusted.answer(worker, trial.case, trial.input) as output:
            ruling = trusted.rule(worker, trial, output)
    except JudgeError as error:
        return f"Note: {error}"
    return "" if ruling.accepted else f"Note: the reference disagrees ({ruling.message})."
