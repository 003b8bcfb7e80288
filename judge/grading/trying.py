"""Running a solution on one input, just to see what it prints."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from judge.grading.hints import failure_hint
from judge.grading.results import CaseResult, Detail
from judge.grading.session import Session
from judge.grading.verdict import classify, limits_for
from judge.language.prepare import check_syntax
from judge.problem.lookup import absolute
from judge.problem.reading import as_input
from judge.process.program import Invocation
from judge.process.streams import anonymous_file


def try_input(
    session: Session, solution: Path, raw: BinaryIO, name: str, show: Callable[[BinaryIO], None]
) -> CaseResult:
    """Hand the output to `show`. AC here means only that the run ended well."""
    solution = absolute(solution)
    problem = session.problem_or_blank(solution)
    if problem.settings.interactor:  # The input is then the interactor's half of a dialogue.
        problem = replace(problem, settings=replace(problem.settings, grid=None))
    bench = session.bench(session.worker, session.source(solution, problem), problem)
    prepared = bench.solution
    with as_input(raw, name, problem) as stdin, anonymous_file() as output:
        call = Invocation(prepared.program, limits_for(bench.settings))
        usage = session.worker.run(call, stdin, output)
        if usage.exit_code:
            check_syntax(session.worker, prepared)
        show(output)
    verdict, message = classify(usage, bench.settings)
    hint = message and failure_hint(
        usage.stderr, prepared.source, prepared.closure, prepared.program.access
    )
    detail = Detail(stderr=usage.stderr, hint=hint)
    cpu_ms, wall_ms = usage.cpu_seconds * 1000, usage.wall_seconds * 1000
    memory_kib = usage.memory_bytes // 1024
    return CaseResult(name, verdict, cpu_ms, wall_ms, memory_kib, message, detail=detail)
