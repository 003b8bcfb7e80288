"""An input with its answer, and ruling on an output for it."""

from dataclasses import dataclass
from typing import BinaryIO

from judge.errors import JudgeError
from judge.grading import evidence, helpers
from judge.grading.comparison import first_difference
from judge.grading.session import Bench
from judge.problem.model import Case
from judge.process.worker import Worker
from judge.results.records import Detail


@dataclass(frozen=True, eq=False)
class Ruling:
    """What was made of an output."""

    accepted: bool = True
    message: str = ""
    detail: Detail = Detail()  # noqa: RUF009 (it is frozen)


@dataclass(frozen=True, eq=False)
class Trial:
    """An input and its answer, from a case file or from a generator."""

    case: Case
    input: BinaryIO
    answer: BinaryIO
    cold: bool = False
    records_dialogue: bool = False
    hash_variant: int = 0  # Which of the solution's hash seeds it meets.


def rule_on_output(worker: Worker, bench: Bench, trial: Trial, output: BinaryIO) -> Ruling:
    """By the checkers if there are any, else by comparing with the answer."""
    if not bench.checkers:
        if trial.case.rules.fault:
            raise JudgeError(trial.case.rules.fault)
        how = trial.case.rules.comparison or bench.settings.comparison
        offsets = first_difference(trial.answer, output, how)
        if offsets is None:
            return Ruling()
        expected, got = evidence.excerpts(trial.answer, output, offsets, how.mode)
        return Ruling(False, evidence.difference_message(expected, got), Detail(expected, got))
    files = {"input": trial.input, "output": output, "answer": trial.answer}
    for checker in bench.checkers:
        call = helpers.judging_call(checker, bench.settings, trial.case, files)
        usage = worker.run(call, output)
        accepted, message = helpers.ruling("checker", checker, usage, bench.settings)
        if not accepted:
            return Ruling(False, message, Detail(output=evidence.opening(output)))
    return Ruling(True, message)
