"""What a problem trusts: its validators for inputs, and its reference for answers."""

from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, describe_error, shown
from judge.grading import helpers
from judge.grading.judging import judge_open_case
from judge.grading.protocols import Ruling
from judge.grading.ruling import rule_on_output
from judge.grading.session import Session
from judge.grading.solution import ReadySolution, RunStyle
from judge.language.build import CompileError
from judge.language.prepare import Prepared, check_syntax
from judge.problem.model import Case, Problem
from judge.problem.reading import OpenCase, as_answer
from judge.process.streams import anonymous_file
from judge.process.worker import Worker


class InvalidInput(JudgeError):
    """A validator rejects it."""


@dataclass(frozen=True, eq=False)
class Oracle:
    problem: Problem
    reference: ReadySolution | None
    validators: tuple[Prepared, ...]
    unusable: tuple[str, ...] = ()  # Why some of the programs cannot run here.

    @property
    def can_answer(self) -> bool:
        return self.reference is not None or not self.problem.needs_answers

    def validate(self, worker: Worker, case: Case, stdin: BinaryIO) -> None:
        for validator in self.validators:
            reason = helpers.objection(worker, validator, self.problem.settings, case, stdin)
            if reason:
                raise InvalidInput(reason)

    def answer(self, worker: Worker, case: Case, stdin: BinaryIO) -> BinaryIO:
        """The answer to a valid input. Raises if it is not valid, or if the reference fails."""
        self.validate(worker, case, stdin)
        return self.ask_reference(worker, case, stdin)

    def review(self, worker: Worker, opened: OpenCase) -> Ruling:
        """What the reference makes of an answer from elsewhere. Raises as `answer` does."""
        self.validate(worker, opened.case, opened.input)
        reference = self.reference
        if reference is None:
            return Ruling()
        if reference.interactor:
            result = judge_open_case(worker, reference, opened, RunStyle())
            return Ruling(not result.failed, f"it gets {result.verdict}: {result.message}")
        with self.ask_reference(worker, opened.case, opened.input) as output:
            ruling = rule_on_output(worker, reference, opened, output)
        if ruling.accepted and reference.checkers:
            # A checker may never read the answer, so put the answer itself to it as well.
            return rule_on_output(worker, reference, opened, opened.answer)
        return ruling

    def ask_reference(self, worker: Worker, case: Case, stdin: BinaryIO) -> BinaryIO:
        if not self.problem.needs_answers:
            return anonymous_file()
        if self.reference is None:
            raise no_reference(self.problem)
        program = self.reference.prepared
        name = f"the output of {shown(program.source.place)}"
        with helpers.produce(
            worker,
            "reference",
            program,
            self.problem.settings,
            stdin,
            case.rules.arguments,
            helpers.case_files(case),
        ) as output:
            answer = as_answer(output, name, self.problem)
        if self.reference.checkers:
            ruling = rule_on_output(worker, self.reference, OpenCase(case, stdin, answer), answer)
            if not ruling.accepted:
                answer.close()
                raise JudgeError(f"the checker rejects {name}: {ruling.message}. Correct one.")
        return answer


def no_reference(problem: Problem) -> JudgeError:
    return JudgeError(
        f"{problem.name} has no reference to compute an answer. Pass --against SOLUTION, "
        f"or set `reference` in {shown(problem.folder / 'problem.toml')}."
    )


def oracle_for(session: Session, problem: Problem) -> Oracle:
    """Raises if the reference or a validator cannot run."""
    oracle = partial_oracle(session, problem)
    if oracle.unusable:
        raise JudgeError(oracle.unusable[0])
    return oracle


def partial_oracle(session: Session, problem: Problem) -> Oracle:
    """With those of the programs that can run."""
    validators, reference, unusable = [], None, []
    for path in problem.settings.validators:
        try:
            validators.append(_validator(session, path, problem))
        except (JudgeError, OSError) as error:
            unusable.append(describe_error(error))
    if problem.settings.reference:
        try:
            reference = session.builds.reference(
                session.worker, problem.settings.reference, problem
            )
        except (JudgeError, OSError) as error:
            unusable.append(describe_error(error))
    return Oracle(problem, reference, tuple(validators), tuple(unusable))


def _validator(session: Session, path: Path, problem: Problem) -> Prepared:
    validator = session.builds.helper(session.worker, path, problem)
    try:
        # Otherwise its syntax error would pass for a rejection of every input.
        check_syntax(session.worker, validator)
    except CompileError as error:
        raise JudgeError(f"{shown(path)} does not compile. Correct it.\n{error}") from None
    return validator
