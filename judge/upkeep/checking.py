"""`judge check`: every fault in a problem's cases, at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judge.errors import JudgeError, describe_error, located, shown
from judge.formats.input.validator import InputError
from judge.grading.digests import digest
from judge.grading.oracle import Oracle, partial_oracle
from judge.grading.protocols import Ruling
from judge.grading.ruling import encoding_fault
from judge.grading.session import Session
from judge.problem.arguments import every_name, names_within
from judge.problem.folder import hidden_fault, missing_answer
from judge.problem.landmarks import cases_root, loose_files
from judge.problem.model import Case
from judge.problem.reading import OpenCase, is_blank, read_answer, read_input
from judge.process.worker import Worker
from judge.results.events import Status


@dataclass(frozen=True)
class CheckedProblem:
    problem: str
    case_count: int = 0
    faults: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    checked_by: tuple[str, ...] = ()


@dataclass
class _CheckedCase:
    input_digest: str = ""
    has_empty_answer: bool = False
    faults: list[str] = field(default_factory=list)


def check_problems(session: Session, names: Sequence[str]) -> Iterator[CheckedProblem]:
    """The named problems, or all. A file that belongs to none does not stop the rest."""
    root = cases_root()
    loose = loose_files(root) if root and not names else []
    if loose:
        yield CheckedProblem(shown(root), faults=tuple(loose))
    for outer in names or every_name(session.finder):
        try:
            within = names_within(outer, session.finder)
        except (JudgeError, OSError) as error:
            yield CheckedProblem(outer, faults=(describe_error(error),))
            continue
        yield from (_check_problem(session, name) for name in within)


def _check_problem(session: Session, name: str) -> CheckedProblem:
    session.emit(Status(f"checking {name}"))
    try:
        problem = session.problems.named(name)
    except (JudgeError, OSError) as error:
        return CheckedProblem(name, faults=(describe_error(error),))
    oracle = partial_oracle(session, problem)
    faults, notes = [*problem.faults, *problem.unsupported, *problem.unchecked], list(problem.notes)
    faults += oracle.unusable
    faults += dict.fromkeys(found.fault for found in problem.submissions.values() if found.fault)
    faults += dict.fromkeys(case.rules.fault for case in problem.cases if case.rules.fault)
    if not (problem.cases or problem.faults):
        add = problem.command("add")
        faults.append(f"{shown(problem.folder)}: no cases here. Add one with `{add}`.")
    first_with: dict[str, Case] = {}
    outcomes = session.pool.map(
        lambda worker, case: _check_case(worker, oracle, case), problem.cases
    )
    for case, checked in zip(problem.cases, outcomes, strict=True):
        if session.options.conceals(problem, case):
            faults += [hidden_fault(case.input)] if checked.faults else []
            continue
        faults += checked.faults
        if checked.has_empty_answer:
            notes.append(f"{shown(case.answer)}: this answer is empty")
        twin = first_with.setdefault(checked.input_digest, case)
        if checked.input_digest and twin is not case:
            notes.append(f"{shown(case.input)}: the same input as {twin.name}")
    means = {
        "the format": problem.settings.format,
        "the validator": oracle.validators,
        "the reference": oracle.reference,
    }
    checked_by = tuple(what for what, is_used in means.items() if is_used)
    return CheckedProblem(problem.name, len(problem.cases), tuple(faults), tuple(notes), checked_by)


def _check_case(worker: Worker, oracle: Oracle, case: Case) -> _CheckedCase:
    problem, checked, answer = oracle.problem, _CheckedCase(), None
    if case.answer is None and problem.needs_answers:
        checked.faults.append(missing_answer(problem, case))
    else:
        try:
            answer = read_answer(case.answer, problem)
            checked.has_empty_answer = problem.needs_answers and is_blank(answer)
            checked.faults += filter(None, [encoding_fault(answer, case.answer)])
        except (JudgeError, OSError) as error:
            checked.faults.append(describe_error(error))
    try:
        with read_input(case.input, problem) as stdin:
            checked.input_digest = digest(stdin)
            checked.faults += filter(None, [encoding_fault(stdin, case.input)])
            if answer is None:
                oracle.validate(worker, case, stdin)
                return checked
            ruling = oracle.review(worker, OpenCase(case, stdin, answer))
            if not ruling.accepted:
                checked.faults.append(_disagreement(case, ruling))
    except InputError as error:
        checked.faults += error.faults
    except (JudgeError, OSError) as error:
        checked.faults.append(located(error, case.input))
    finally:
        if answer:
            answer.close()
    return checked


def _disagreement(case: Case, ruling: Ruling) -> str:
    place, cause = shown(case.answer or case.input), ruling.message
    stored, computed = ruling.detail.expected, ruling.detail.got
    if stored and computed:
        place += f":{stored.line}:{stored.column}"
        words = [side.differing.strip()[:30] or "nothing" for side in (stored, computed)]
        cause = f"the answer has {words[0]}, the reference prints {words[1]}"
    return f"{place}: the reference disagrees: {cause}. Correct the case or the reference."
