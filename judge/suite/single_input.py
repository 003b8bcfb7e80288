"""Running a solution on one input, just to see what it prints."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from judge.grading.hints import failure_hint
from judge.grading.session import Session
from judge.grading.solution import RunStyle, result_of, solution_call
from judge.language.prepare import check_syntax
from judge.problem.places import absolute
from judge.problem.reading import as_input
from judge.process.streams import anonymous_file
from judge.results.records import CaseResult, Detail


def run_on_input(
    session: Session, path: Path, raw: BinaryIO, name: str, show: Callable[[BinaryIO], None]
) -> CaseResult:
    """Hand the output to `show`. AC here means only that the run ended well."""
    session.options.require_showable(name)
    path, worker = absolute(path), session.worker
    problem = session.problems.of_solution_or_empty(path)
    if problem.settings.interactor:  # The input is then the interactor's half of a dialogue.
        problem = replace(problem, settings=replace(problem.settings, format=None))
    solution = session.builds.solution(worker, session.builds.source(path, problem), problem)
    case = problem.unstored_case(name)
    with as_input(raw, name, problem) as stdin, anonymous_file() as output:
        usage = worker.run(solution_call(solution, case, RunStyle()), stdin, output)
        if usage.exit_code:
            check_syntax(worker, solution.prepared)
        show(output)
    result = result_of(solution, case, usage)
    hint = failure_hint(usage.stderr, solution.prepared) if result.failed else ""
    return replace(result, detail=Detail(stderr=usage.stderr, hint=hint))
