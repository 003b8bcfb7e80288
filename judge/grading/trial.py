"""An input with its answer, and ruling on an output for it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import BinaryIO

from judge.grading import evidence, helpers
from judge.grading.comparison import Comparison, first_difference, icpc_comparison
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
        flags = trial.case.options and trial.case.options.checker_arguments
        how = _comparison(bench, flags)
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


@lru_cache(maxsize=64)
def _comparison(bench: Bench, package_flags: tuple[str, ...] | None) -> Comparison:
    settings = bench.settings
    if package_flags is None:
        tolerance = settings.tolerance
        return Comparison(settings.compare, tolerance, tolerance, settings.ignore_case)
    how = icpc_comparison(package_flags)
    if bench.options.compare:
        how = replace(how, mode=settings.compare)
    if settings.tolerance is not None:
        how = replace(how, absolute=settings.tolerance, relative=settings.tolerance)
    return how
