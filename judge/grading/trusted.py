"""The programs that a problem trusts: its reference for answers, its validators for inputs."""

from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from judge.errors import JudgeError, shown
from judge.grading import helpers
from judge.grading.session import Bench, Session
from judge.grading.trial import Ruling, Trial, rule_on_output
from judge.language.build import CompileError
from judge.language.prepare import Prepared, check_syntax
from judge.problem.model import Case, Problem
from judge.problem.reading import as_answer
from judge.process.streams import anonymous_file
from judge.process.worker import Worker


@dataclass(frozen=True, eq=False)
class Trusted:
    problem: Problem
    reference: Bench | None
    validators: tuple[Prepared, ...]
    unusable: tuple[str, ...]  # Why some of a package's validators cannot run here.

    def objection(self, worker: Worker, case: Case, stdin: BinaryIO) -> str | None:
        """Why a validator rejects the input, or None if all accept it."""
        reasons = (
            helpers.objection(worker, validator, self.problem.settings, case, stdin)
            for validator in self.validators
        )
        return next(filter(None, reasons), None)

    def answer(self, worker: Worker, case: Case, stdin: BinaryIO) -> BinaryIO:
        """The reference's output. Raises if it fails, or if the checker rejects it."""
        if not self.problem.needs_answers:
            return anonymous_file()
        assert self.reference
        program, settings = self.reference.solution, self.problem.settings
        given = case.rules.arguments, helpers.case_files(case)
        with helpers.produce(worker, "reference", program, settings, stdin, *given) as output:
            name = f"the output of {shown(program.source.place)}"
            answer = as_answer(output, name, self.problem)
        if self.reference.checkers:
            ruling = self.rule(worker, Trial(case, stdin, answer), answer)
            if not ruling.accepted:
                answer.close()
                raise JudgeError(f"the checker rejects {name}: {ruling.message}. Correct one.")
        return answer

    def rule(self, worker: Worker, trial: Trial, output: BinaryIO) -> Ruling:
        assert self.reference
        return rule_on_output(worker, self.reference, trial, output)


def trusted_programs(session: Session, problem: Problem, *, strict: bool = True) -> Trusted:
    def ready(path: Path) -> Prepared:
        return session.helper(session.worker, path, problem)

    validators, unusable = [], list(problem.unchecked)
    for path in problem.settings.validators:
        try:
            validators.append(ready(path))
            # Otherwise its syntax error would pass for a rejection of every input.
            check_syntax(session.worker, validators[-1])
        except CompileError as error:
            raise JudgeError(f"{shown(path)} does not compile. Correct it.\n{error}") from None
        except JudgeError as error:
            if strict:
                raise
            unusable.append(str(error))
    settings, reference = problem.settings, None
    if settings.reference:
        reference = session.bench_around(
            session.worker, ready(settings.reference), problem, settings
        )
    return Trusted(problem, reference, tuple(validators), tuple(unusable))
