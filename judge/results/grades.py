"""Marks for a class: what each author has earned on each problem."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge.problem.pairing import by_name
from judge.results.records import RunResult, SolutionResult
from judge.results.verdict import Verdict

NOT_JUDGED = "not judged"


@dataclass(frozen=True)
class Grades:
    """One author's row."""

    author: str
    solutions: Mapping[str, Sequence[SolutionResult]]  # By problem.
    unjudged: frozenset[str] = frozenset()  # The problems of which something was not judged.

    def has_entry(self, problem: str) -> bool:
        return problem in self.solutions or problem in self.unjudged

    def mark(self, problem: str) -> float | None:
        """The best of the author's solutions counts. None while another could be better."""
        solutions = self.solutions.get(problem, ())
        marks = [mark for mark in map(mark_of, solutions) if mark is not None]
        if not marks or len(marks) < len(solutions):
            return None
        if problem in self.unjudged and not any(map(_has_full_marks, solutions)):
            return None
        if not solutions[0].lower_is_better:
            return max(marks)
        # A solution that is rejected scores 0, which must not pass for the best score.
        accepted = [mark for mark, one in zip(marks, solutions, strict=True) if one.has_score]
        return min(accepted or marks)

    @property
    def total(self) -> float | None:
        problems = sorted({*self.solutions, *self.unjudged})
        marks = [mark for mark in map(self.mark, problems) if mark is not None]
        return sum(marks) if marks and len(marks) == len(problems) else None

    @property
    def ok(self) -> bool:
        results = (result for results in self.solutions.values() for result in results)
        return bool(self.solutions) and not self.unjudged and all(result.ok for result in results)


def _has_full_marks(result: SolutionResult) -> bool:
    is_best_score = result.score == result.max_score and not result.lower_is_better
    return result.verdict == Verdict.AC and is_best_score


def mark_of(result: SolutionResult) -> float | None:
    """Its score, or 1 for AC on a problem without scores. None while cases could change it."""
    if result.verdict == Verdict.JE:
        return None
    if result.verdict == Verdict.CE:
        return 0.0
    if result.score is None and any(case.failed for case in result.cases):
        return 0.0
    if not result.is_whole:
        return None
    return 1.0 if result.score is None else result.score


def grades_of(run: RunResult) -> list[Grades]:
    """A row for each author, even one of whom nothing was judged."""
    judged: dict[str, dict[str, list[SolutionResult]]] = {item.author: {} for item in run.unjudged}
    for result in run.results:
        if result.author:
            judged.setdefault(result.author, {}).setdefault(result.problem, []).append(result)
    problems = {problem for solutions in judged.values() for problem in solutions}
    problems.update(item.problem for item in run.unjudged if item.problem)
    unjudged: dict[str, set[str]] = {author: set() for author in judged}
    for item in run.unjudged:
        # Work for no known problem could be a solution of any, or a part that one needs.
        unjudged[item.author] |= {item.problem} if item.problem else problems
    return [
        Grades(author, judged[author], frozenset(unjudged[author]))
        for author in sorted(judged, key=by_name)
    ]


def grades_by_solution(run: RunResult) -> list[Grades]:
    """For a run with no authors."""
    results = sorted(run.results, key=lambda result: by_name(result.solution))
    return [Grades(result.solution, {result.problem: [result]}) for result in results]


def problems_of(grades: Sequence[Grades]) -> list[str]:
    problems = {problem for row in grades for problem in (*row.solutions, *row.unjudged)}
    return sorted(problems, key=by_name)
