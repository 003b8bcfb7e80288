"""Running a solution on one input, just to see what it prints."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from judge.grading.hints import failure_hint
from judge.grading.running import result_of, solution_call
from judge.grading.session import Session
from judge.grading.trial import Trial
from judge.language.prepare import check_syntax
from judge.problem.places import absolute
from judge.problem.reading import as_input
from judge.process.streams import anonymous_file
from judge.results.records import CaseResult, Detail


def try_input(
    session: Session, solution: Path, raw: BinaryIO, name: str, show: Callable[[BinaryIO], None]
) -> CaseResult:
    """Hand the output to `show`. AC here means only that the run ended well."""
    solution = absolute(solution)
    problem = session.problem_or_blank(solution)
    session.options.require_showable(name)
    if problem.settings.interactor:  # The input is then the interactor's half of a dialogue.
        problem = replace(problem, settings=replace(problem.settings, grid=None))
    bench = session.bench(session.worker, session.source(solution, problem), problem)
    prepared, case = bench.solution, problem.unstored_case(name)
    with as_input(raw, name, problem) as stdin, anonymous_file() as output:
        usage = session.worker.run(solution_call(bench, Trial(case, stdin, output)), stdin, output)
        if usage.exit_code:
            check_syntax(session.worker, prepared)
        show(output)
    result = result_of(bench, case, usage)
    hint = failure_hint(usage.stderr, prepared) if result.failed else ""
    return replace(result, detail=Detail(stderr=usage.stderr, hint=hint))
