"""Running a solution against an interactor, and deciding who failed first."""

import os
from dataclasses import replace
from typing import BinaryIO

from judge.grading import helpers
from judge.grading.protocols import INTERACTOR_OUTPUT, Ruling, judging_call, read_ruling
from judge.grading.ruling import rule_on_output
from judge.grading.solution import ReadySolution, RunStyle, result_of, solution_call
from judge.problem.reading import OpenCase
from judge.process.dialogue import Transcript, converse
from judge.process.program import Invocation, Usage
from judge.process.streams import CHUNK
from judge.process.worker import Worker
from judge.results.records import Detail

_DIALOGUE_LINES, _VERBOSE_DIALOGUE_LINES = 12, 1_000_000
_BUSY_SHARE = 0.05  # Of the wall time. An interactor that is in a deadlock uses less.
_PATIENCE = 5


def interact(
    worker: Worker, solution: ReadySolution, opened: OpenCase, output: BinaryIO, style: RunStyle
) -> tuple[Usage, Ruling]:
    """`output` receives what the interactor wrote for a checker."""
    interactor = solution.interactor
    assert interactor
    usage, host_usage, detail = _dialogue(worker, solution, opened, style, patience=1)
    was_busy = _share_at_work(host_usage) > _BUSY_SHARE and not host_usage.stopped_by
    could_keep_up = host_usage.wall_seconds < _PATIENCE * usage.wall_seconds
    if usage.stopped_by == "wall" and was_busy and could_keep_up:
        # The time may have gone on the interactor's work, or on its waiting for a core.
        patient = _dialogue(worker, solution, opened, style, patience=_PATIENCE)
        if _share_at_work(patient[1]) > _BUSY_SHARE:  # Otherwise the solution just idles.
            usage, host_usage, detail = patient

    if usage.stopped_by == "wall" and _share_at_work(host_usage) > 1 / 2:
        raise helpers.failure("interactor", interactor, "it kept the solution waiting", host_usage)
    ended_first = usage.ended_at < host_usage.ended_at
    if ended_first and not host_usage.stopped_by and result_of(solution, opened.case, usage).failed:
        # The solution failed first, so whatever the interactor did next does not count.
        return usage, Ruling(detail=detail)
    ruling = read_ruling("interactor", interactor, host_usage, solution, opened.case)
    ruling = replace(ruling, detail=detail)
    is_partly_right = ruling.mark is not None and bool(ruling.mark.share)
    if not ruling.accepted and not is_partly_right:
        # The rejection came first, so a crash of the solution after it does not count.
        return replace(usage, exit_code=0, stopped_by=""), ruling
    if ruling.accepted and solution.checkers and not usage.exit_code:
        written = f"{host_usage.scratch}/{INTERACTOR_OUTPUT}"
        if os.path.isfile(written):
            with open(written, "rb") as file:
                output.writelines(iter(lambda: file.read(CHUNK), b""))
        return usage, replace(rule_on_output(worker, solution, opened, output), detail=detail)
    return usage, ruling


def _dialogue(
    worker: Worker, solution: ReadySolution, opened: OpenCase, style: RunStyle, *, patience: float
) -> tuple[Usage, Usage, Detail]:
    """The solution's run and the interactor's. `patience` multiplies the wall limit."""
    assert solution.interactor
    settings = solution.settings
    guest = solution_call(solution, opened.case, style)
    guest = _with_wall_limit(guest, guest.limits.wall_seconds * patience)
    files = {"input": opened.input, "answer": opened.answer}
    host = judging_call("interactor", solution.interactor, settings, opened.case, files)
    # It must outlast the solution, however long that idles.
    host = _with_wall_limit(host, guest.limits.wall_seconds + host.limits.wall_seconds)
    kept_lines = _VERBOSE_DIALOGUE_LINES if style.verbose else _DIALOGUE_LINES
    transcript = Transcript(kept_lines) if style.records_dialogue else None
    usage, host_usage = converse(
        worker, guest, host, lambda ended: helpers.accepts(ended, settings), transcript
    )
    return usage, host_usage, Detail(dialogue=transcript.text() if transcript else "")


def _share_at_work(usage: Usage) -> float:
    return usage.cpu_seconds / (usage.wall_seconds or 1)


def _with_wall_limit(call: Invocation, seconds: float) -> Invocation:
    return replace(call, limits=replace(call.limits, wall_seconds=seconds))
