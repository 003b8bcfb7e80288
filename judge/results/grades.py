"""Marks for a class: what each author has earned on each problem."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge.problem.layouts import natural_order
from judge.results.records import SolutionResult
from judge.results.verdict import Verdict


@dataclass(frozen=True)
class Grades:
    """One author's solutions, by problem."""

    author: str
    solutions: Mapping[str, Sequence[SolutionResult]]

    def mark(self, problem: str) -> float | None:
        """The best of the author's solutions counts. None if one of them has no mark."""
        solutions = self.solutions[problem]
        marks = [mark for mark in map(mark_of, solutions) if mark is not None]
        if len(marks) < len(solutions):
            return None
        if not solutions[0].lower_is_better:
            return max(marks)
        # A solution that is rejected scores 0, which must not pass for the best score.
        accepted = [mark for mark, one in zip(marks, solutions, strict=True) if one.has_score]
        return min(accepted or marks)

    @property
    def total(self) -> float | None:
        marks = [mark for mark in map(self.mark, self.solutions) if mark is not None]
        return sum(marks) if len(marks) == len(self.solutions) else None

    @property
    def ok(self) -> bool:
        return all(result.ok for results in self.solutions.values() for result in results)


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


def grades_of(results: Sequence[SolutionResult]) -> list[Grades]:
    """A row for each author. Where there are no authors at all, a row for each solution."""
    with_authors = [result for result in results if result.author]
    rows: dict[str, dict[str, list[SolutionResult]]] = {}
    for result in with_authors or results:
        solutions = rows.setdefault(result.author or result.solution, {})
        solutions.setdefault(result.problem, []).append(result)
    return [Grades(author, rows[author]) for author in sorted(rows, key=_by_name)]


def problems_of(grades: Sequence[Grades]) -> list[str]:
    return sorted({problem for row in grades for problem in row.solutions}, key=_by_name)


def _by_name(name: str) -> tuple[object, ...]:
    return natural_order(name)[1:]
