"""Running a solution on one input, just to see what it prints."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from select import select
from typing import BinaryIO

from judge.grading.confinement_hints import failure_hint
from judge.grading.named_files import run_with_files
from judge.grading.session import Session
from judge.grading.solution import ReadySolution, RunStyle, result_of, solution_call
from judge.language.prepare import check_syntax
from judge.problem.landmarks import absolute
from judge.problem.model import Case
from judge.problem.reading import as_input
from judge.process.program import Usage
from judge.process.streams import CHUNK, anonymous_file
from judge.results.events import Status
from judge.results.records import CaseResult, Detail

_PATIENCE_SECONDS = 3600  # A person types the other side.


def run_on_input(
    session: Session, path: Path, raw: BinaryIO, name: str, show: Callable[[BinaryIO], None]
) -> CaseResult:
    """Hand the output to `show`. AC here means only that the run ended well."""
    session.options.require_showable(name)
    solution = _built(session, path)
    problem = solution.problem
    if problem.settings.interactor:  # The input is then the interactor's half of a dialogue.
        problem = replace(problem, settings=replace(problem.settings, format=None))
    case = problem.unstored_case(name)
    call = solution_call(solution, case, RunStyle(verbose=True))
    with as_input(raw, name, problem) as stdin, anonymous_file() as output:
        usage = run_with_files(session.worker, call, solution.settings, stdin, output)
        result = _outcome(session, solution, case, usage)
        show(output)
    return result


def converse_by_hand(
    session: Session, path: Path, terminal: BinaryIO, show: Callable[[bytes], None]
) -> CaseResult:
    """The user plays the interactor. The solution gets pipes, never the terminal itself."""
    solution = _built(session, path)
    case = solution.problem.unstored_case("the terminal")
    call = solution_call(solution, case, RunStyle(verbose=True))
    call = replace(call, limits=replace(call.limits, wall_seconds=_PATIENCE_SECONDS))
    session.emit(Status("you are the judge: type each reply; Ctrl-D ends your side", lasting=True))
    (its_input, typed), (printed, its_output) = os.pipe(), os.pipe()
    with (
        ThreadPoolExecutor(1) as background,
        session.worker.launcher(call, piped=True) as launcher,
    ):
        launcher.start(call, its_input, its_output)
        os.close(its_input)
        os.close(its_output)
        ending = background.submit(launcher.finish)
        _relay(terminal.fileno(), typed, printed, show)
        usage = ending.result()
    return _outcome(session, solution, case, usage)


def _relay(terminal: int, typed: int, printed: int, show: Callable[[bytes], None]) -> None:
    """Pass lines each way until the solution's output ends."""
    with open(typed, "wb", buffering=0) as to_solution, open(printed, "rb", buffering=0) as output:
        while True:
            ready, _, _ = select([printed] if to_solution.closed else [printed, terminal], [], [])
            if printed in ready:
                piece = output.read(CHUNK)
                if not piece:
                    return
                show(piece)
                continue
            line = os.read(terminal, CHUNK)
            with suppress(BrokenPipeError):
                to_solution.write(line)
            if not line:
                to_solution.close()


def _built(session: Session, path: Path) -> ReadySolution:
    path = absolute(path)
    problem = session.problems.of_solution_or_empty(path)
    return session.builds.solution(session.worker, session.builds.source(path, problem), problem)


def _outcome(session: Session, solution: ReadySolution, case: Case, usage: Usage) -> CaseResult:
    if usage.exit_code:
        check_syntax(session.worker, solution.prepared)
    result = result_of(solution, case, usage)
    hint = failure_hint(usage.stderr, solution.prepared) if result.failed else ""
    return replace(result, detail=Detail(stderr=usage.stderr, hint=hint))
