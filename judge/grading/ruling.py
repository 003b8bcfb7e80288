"""Ruling on an output: by the checkers if there are any, else by comparing with the answer."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import replace
from typing import BinaryIO

from judge.errors import JudgeError, shown
from judge.grading import evidence
from judge.grading.comparison import first_difference
from judge.grading.protocols import Ruling, judging_call, read_ruling
from judge.grading.solution import ReadySolution
from judge.problem.model import Settings
from judge.problem.reading import OpenCase
from judge.process.streams import read_at
from judge.process.worker import Worker
from judge.results.records import Detail


def rule_on_output(
    worker: Worker, solution: ReadySolution, opened: OpenCase, output: BinaryIO
) -> Ruling:
    if not solution.checkers:
        ruling = _compare(solution.settings, opened, output)
        return replace(ruling, holds=solution.problem.sought_in(ruling.message))
    files = {"input": opened.input, "output": output, "answer": opened.answer}
    for checker in solution.checkers:
        call = judging_call("checker", checker, solution.settings, opened.case, files)
        usage = worker.run(call, output)
        ruling = read_ruling("checker", checker, usage, solution, opened.case)
        if not ruling.accepted:
            return replace(ruling, detail=Detail(output=evidence.opening(output)))
    return ruling


def encoding_fault(file: BinaryIO, path: str | None) -> str:
    """Files that reach programs byte for byte keep a byte-order mark, which no output matches."""
    if path and read_at(file, 0, len(BOM_UTF8)).startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):
        return (
            f"{shown(path)}: this file is UTF-16, or starts with a byte-order mark. "
            "Save it as UTF-8 without one."
        )
    return ""


def _compare(settings: Settings, opened: OpenCase, output: BinaryIO) -> Ruling:
    rules = opened.case.rules
    if rules.fault:
        raise JudgeError(rules.fault)
    comparison = rules.comparison or settings.comparison
    offsets = first_difference(opened.answer, output, comparison)
    if offsets is None:
        return Ruling()
    fault = encoding_fault(opened.answer, opened.case.answer)
    if fault:
        raise JudgeError(fault)
    expected, got = evidence.excerpts(opened.answer, output, offsets, comparison.mode)
    return Ruling(False, evidence.difference_message(expected, got), Detail(expected, got))
