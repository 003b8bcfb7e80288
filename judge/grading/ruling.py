"""Ruling on an output: by the checkers if there are any, else by comparing with the answer."""

from dataclasses import dataclass
from typing import BinaryIO

from judge.errors import JudgeError
from judge.grading import evidence, helpers
from judge.grading.comparison import first_difference
from judge.grading.solution import ReadySolution
from judge.problem.model import Settings
from judge.problem.reading import OpenCase
from judge.process.worker import Worker
from judge.results.records import Detail


@dataclass(frozen=True, eq=False)
class Ruling:
    """What was made of an output."""

    accepted: bool = True
    message: str = ""
    detail: Detail = Detail()  # noqa: RUF009 (it is frozen)


def rule_on_output(
    worker: Worker, solution: ReadySolution, opened: OpenCase, output: BinaryIO
) -> Ruling:
    if not solution.checkers:
        return _compare(solution.settings, opened, output)
    files = {"input": opened.input, "output": output, "answer": opened.answer}
    for checker in solution.checkers:
        call = helpers.judging_call(checker, solution.settings, opened.case, files)
        usage = worker.run(call, output)
        accepted, message = helpers.ruling("checker", checker, usage, solution.settings)
        if not accepted:
            return Ruling(False, message, Detail(output=evidence.opening(output)))
    return Ruling(True, message)


def _compare(settings: Settings, opened: OpenCase, output: BinaryIO) -> Ruling:
    rules = opened.case.rules
    if rules.fault:
        raise JudgeError(rules.fault)
    comparison = rules.comparison or settings.comparison
    offsets = first_difference(opened.answer, output, comparison)
    if offsets is None:
        return Ruling()
    expected, got = evidence.excerpts(opened.answer, output, offsets, comparison.mode)
    return Ruling(False, evidence.difference_message(expected, got), Detail(expected, got))
