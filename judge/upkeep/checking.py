"""`judge check`: every fault in a problem's cases, at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge.errors import JudgeError, describe_error, located, shown
from judge.grading.digests import digest
from judge.grading.judging import judge_trial
from judge.grading.session import Session
from judge.grading.trial import Trial
from judge.grading.trusted import Trusted, trusted_programs
from judge.problem.folder import hidden_fault, missing_answer
from judge.problem.grid import GridError
from judge.problem.model import Case, Problem
from judge.problem.places import cases_root, loose_files
from judge.problem.reading import read_answer, read_input
from judge.process.worker import Worker
from judge.results.events import Status
from judge.upkeep.adding import is_blank


@dataclass(frozen=True)
class Audit:
    problem: str
    case_count: int = 0
    faults: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    checked_by: tuple[str, ...] = ()


def audits(session: Session, names: Sequence[str]) -> Iterator[Audit]:
    """Of the named problems, or of all. A file that belongs to none does not stop the rest."""
    root = cases_root()
    if root and not names and (loose := loose_files(root)):
        yield Audit(shown(root), faults=tuple(loose))
    for name in names or session.finder.every_name():
        try:
            within = session.finder.names_within(name)
        except (JudgeError, OSError) as error:
            yield Audit(name, faults=(describe_error(error),))
            continue
        yield from (_audit(session, inner) for inner in within)


def _audit(session: Session, name: str) -> Audit:
    session.emit(Status(f"checking {name}"))
    try:
        problem = session.problem_named(name)
    except (JudgeError, OSError) as error:
        return Audit(name, faults=(describe_error(error),))
    try:
        trusted = trusted_programs(session, problem, strict=False)
    except (JudgeError, OSError) as error:
        trusted = Trusted(problem, None, (), (describe_error(error),))
    faults, notes = [*problem.faults, *trusted.unusable], []
    if not problem.cases:
        add = problem.command("add")
        faults.append(f"{shown(problem.folder)}: no cases here. Add one with `{add}`.")
    first_with: dict[str, Case] = {}
    with session.pool.stream(
        lambda worker, case: _examine(worker, trusted, case), problem.cases
    ) as stream:
        for case, (content, found) in stream:
            if session.options.conceals_secrets and problem.is_secret(case):
                faults += [hidden_fault(case.input)] if found else []
                continue
            faults += found
            if case.answer and problem.needs_answers and not found and _is_empty(case, problem):
                notes.append(f"{shown(case.answer)}: this answer is empty")
            if content and (twin := first_with.setdefault(content, case)) is not case:
                notes.append(f"{shown(case.input)}: the same input as {twin.name}")
    means = {
        "the grid format": problem.settings.grid,
        "the validator": trusted.validators,
        "the reference": trusted.reference,
    }
    checked_by = tuple(what for what, is_used in means.items() if is_used)
    return Audit(problem.name, len(problem.cases), tuple(faults), tuple(notes), checked_by)


def _is_empty(case: Case, problem: Problem) -> bool:
    with read_answer(case.answer, problem) as answer:
        return is_blank(answer)


def _examine(worker: Worker, trusted: Trusted, case: Case) -> tuple[str, list[str]]:
    """The digest of the case's input, and its faults."""
    problem, content, faults = trusted.problem, "", []
    if case.answer is None and problem.needs_answers:
        faults.append(missing_answer(problem, case))
    answer = None
    try:
        answer = read_answer(case.answer, problem)
    except (JudgeError, OSError) as error:
        faults.append(describe_error(error))
    try:
        with read_input(case.input, problem) as stdin:
            content = digest(stdin)
            if objection := trusted.objection(worker, case, stdin):
                faults.append(f"{shown(case.input)}: {objection}")
            elif answer and not faults:
                faults += _disagreement(worker, trusted, Trial(case, stdin, answer))
    except GridError as error:
        faults += error.faults
    except (JudgeError, OSError) as error:
        faults.append(located(error, case.input))
    finally:
        if answer:
            answer.close()
    return content, faults


def _disagreement(worker: Worker, trusted: Trusted, trial: Trial) -> list[str]:
    if trusted.reference is None:
        return []
    if trusted.reference.interactor:
        result = judge_trial(worker, trusted.reference, trial)
        outcome = f"the reference gets {result.verdict}: {result.message}"
        return [f"{shown(trial.case.input)}: {outcome}"] if result.failed else []
    with trusted.answer(worker, trial.case, trial.input) as output:
        ruling = trusted.rule(worker, trial, output)
    if ruling.accepted and trusted.reference.checkers:
        # A checker may never read the answer, so put the answer itself to it as well.
        ruling = trusted.rule(worker, trial, trial.answer)
    if ruling.accepted:
        return []
    place, cause = shown(trial.case.answer), ruling.message
    if (stored := ruling.detail.expected) and (computed := ruling.detail.got):
        place += f":{stored.line}:{stored.column}"
        words = [side.differing.strip()[:30] or "nothing" for side in (stored, computed)]
        cause = f"the answer has {words[0]}, the reference prints {words[1]}"
    return [f"{place}: the reference disagrees: {cause}. Correct the answer or the reference."]
