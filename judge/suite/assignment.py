"""One solution with the cases that it is to be judged on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.grading.builds import Builds
from judge.grading.solution import ReadySolution
from judge.language.build import CompileError
from judge.language.source import Source
from judge.problem.model import Problem
from judge.process.worker import Worker
from judge.results.records import SolutionResult


@dataclass(frozen=True, eq=False)
class Assignment:
    source: Source
    problem: Problem
    case_indexes: Sequence[int]  # Into the problem's cases, in running order.
    empty_result: SolutionResult  # All that is known of it before any case is run.
    max_timeouts: int | None  # After this many, its other cases are skipped.
    solution: ReadySolution | None = None  # None until it is built, and if it does not compile.

    def built(self, builds: Builds, worker: Worker) -> "Assignment":
        try:
            solution = builds.solution(worker, self.source, self.problem)
        except CompileError as error:
            result = replace(self.empty_result, compile_error=str(error), compile_hint=error.hint)
            return replace(self, empty_result=result)
        result = self.empty_result
        if builds.finder.verifying and solution.prepared.closure.refused:
            # `run` would let it read the other submission, and so would not fail alike.
            result = replace(result, rerun=result.rerun.replace("judge run", "judge verify", 1))
        return replace(self, solution=solution, empty_result=result)
