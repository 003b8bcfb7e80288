"""Judging one solution on one input."""

import os
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import BinaryIO

from judge.errors import JudgeError, describe_error
from judge.grading import evidence, helpers
from judge.grading.comparison import Comparison, first_difference, icpc_comparison
from judge.grading.hints import failure_hint
from judge.grading.results import CaseResult, Detail
from judge.grading.session import Bench
from judge.grading.verdict import Verdict, classify, limits_for, signal_name
from judge.problem.model import Case
from judge.problem.reading import read_answer, read_input
from judge.process.program import Invocation, Usage
from judge.process.streams import CHUNK, anonymous_file, chunks
from judge.process.worker import Worker

_STDERR_CHARACTERS, _VERBOSE_STDERR_CHARACTERS = 3000, 40_000
_DIALOGUE_LINES, _VERBOSE_DIALOGUE_LINES = 12, 1_000_000
_LAST_EXCEPTION = r"\n(\w+Error\b.*)\n\Z"
_FLUSH_HINT = "Both programs were waiting. Flush the output after each line that you print."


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


def judge_case(
    worker: Worker, bench: Bench, case: Case, *, cold: bool = False, records_dialogue: bool = False
) -> CaseResult:
    """Whatever goes wrong that is not the solution's doing becomes JE."""
    try:
        with (
            read_input(case.input, bench.problem) as stdin,
            read_answer(case.answer, bench.problem) as answer,
        ):
            result = judge_trial(worker, bench, Trial(case, stdin, answer, cold, records_dialogue))
            return (
                replace(result, digest=digest(stdin, answer)) if bench.options.digests else result
            )
    except (JudgeError, OSError) as error:
        return CaseResult(case.name, Verdict.JE, message=describe_error(error))


def digest(*files: BinaryIO) -> str:
    from hashlib import sha256

    whole = sha256()
    for file in files:
        part = sha256()
        for chunk in chunks(file):
            part.update(chunk)
        whole.update(part.digest())
    return whole.hexdigest()[:24]


def judge_trial(worker: Worker, bench: Bench, trial: Trial) -> CaseResult:
    """Raises JudgeError or OSError when a helper or the judge fails."""
    case, settings, solution = trial.case, bench.settings, bench.solution
    arguments = case.options.arguments if case.options else ()
    files = helpers.case_files(case)
    call = Invocation(solution.program, limits_for(settings), arguments, files, trial.cold)
    with anonymous_file() as output:
        if bench.interactor:
            usage, ruling = _interact(worker, bench, trial, call, output)
        else:
            usage, ruling = worker.run(call, trial.input, output), None
        marker = solution.source.language.out_of_memory
        heap_full = bool(marker) and marker in usage.stderr
        verdict, message = classify(usage, settings, heap_full=heap_full)
        if verdict == Verdict.RE and (raised := re.search(_LAST_EXCEPTION, usage.stderr[-300:])):
            message += f", {raised[1]}"
        if verdict == Verdict.AC:
            ruling = ruling or rule_on_output(worker, bench, trial, output)
            verdict, message = classify(
                usage, settings, wrong=None if ruling.accepted else ruling.message
            )
            message = message or ruling.message
        detail = None
        if verdict != Verdict.AC or bench.options.verbose:
            detail = _detail(bench, trial, output, usage, verdict, ruling or Ruling())
    return CaseResult(
        case.name,
        verdict,
        round(usage.cpu_seconds * 1000, 1),
        round(usage.wall_seconds * 1000, 1),
        usage.memory_bytes // 1024,
        message,
        signal_name(usage),
        detail=detail,
    )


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


def _interact(
    worker: Worker, bench: Bench, trial: Trial, call: Invocation, output: BinaryIO
) -> tuple[Usage, Ruling]:
    from judge.process.dialogue import Transcript, converse

    interactor, settings = bench.interactor, bench.settings
    assert interactor
    files = {"input": trial.input, "answer": trial.answer}
    host = helpers.judging_call(interactor, settings, trial.case, files)
    # It must outlast the solution, however long that idles.
    patience = call.limits.wall_seconds + host.limits.wall_seconds
    host = replace(host, limits=replace(host.limits, wall_seconds=patience))
    transcript = None
    if trial.records_dialogue:
        transcript = Transcript(
            _VERBOSE_DIALOGUE_LINES if bench.options.verbose else _DIALOGUE_LINES
        )
    usage, host_usage = converse(
        worker, call, host, lambda ended: helpers.accepts(ended, settings), transcript
    )
    accepted, message = helpers.ruling("interactor", interactor, host_usage, settings)
    if not accepted and host_usage.ended_at <= usage.ended_at:
        # The interactor objected first. How the solution took the news does not matter.
        usage = replace(usage, exit_code=0, stopped_by="")
    written = f"{host_usage.scratch}/{helpers.INTERACTOR_OUTPUT}"
    if accepted and bench.checkers and not usage.exit_code:
        if os.path.isfile(written):
            with open(written, "rb") as file:
                output.writelines(iter(lambda: file.read(CHUNK), b""))
        checked = rule_on_output(worker, bench, trial, output)
        accepted, message = checked.accepted, checked.message
    return usage, Ruling(
        accepted, message, Detail(dialogue=transcript.text() if transcript else "")
    )


def _detail(
    bench: Bench, trial: Trial, output: BinaryIO, usage: Usage, verdict: Verdict, ruling: Ruling
) -> Detail:
    stderr = _shortened(usage.stderr, verbose=bench.options.verbose)
    detail = replace(ruling.detail, stderr=stderr)
    if verdict == Verdict.AC:
        return detail
    solution = bench.solution
    if bench.interactor and usage.stopped_by == "wall":
        hint = _FLUSH_HINT
    else:
        hint = failure_hint(stderr, solution.source, solution.closure, solution.program.access)
    if grid := bench.settings.grid:
        picture = evidence.picture(grid, trial.input, trial.answer, output, detail.expected)
        return replace(detail, hint=hint, picture=picture)
    return replace(detail, hint=hint, input=evidence.opening(trial.input))


def _shortened(stderr: str, *, verbose: bool) -> str:
    """The end is what matters, except in a sanitizer's report, which ends with a memory map."""
    stderr = stderr.replace(os.path.realpath(".").rstrip("/") + "/", "")
    if verbose:
        return stderr[-_VERBOSE_STDERR_CHARACTERS:]
    report = stderr.partition("\nShadow bytes around")[0]
    if "Sanitizer" in report or ": runtime error: " in report:
        # Frames in the system's files keep their absolute paths, and say nothing of the fault.
        lines = [line for line in report.splitlines() if line.strip()]
        own = [line for line in lines if line.lstrip().startswith("#") and _is_own_frame(line)]
        causes = [line for line in lines if "ERROR" in line or "rror: " in line]
        stderr = "\n".join([*causes[:2], *own[:3]]) or report
    return stderr[-_STDERR_CHARACTERS:]


def _is_own_frame(line: str) -> bool:
    place = line.split()[-1]
    return ":" in place and not place.startswith(("/usr/", "../", "("))
