"""Results: frozen values that flow from grading to every report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from judge.problem.scoring import Group
from judge.results.expectation import ACCEPTED, Expectation
from judge.results.scores import Score, points_text, total_score
from judge.results.verdict import Verdict


@dataclass(frozen=True)
class Excerpt:
    """The neighbourhood of a difference, in an answer or an output."""

    line: int
    column: int
    before: str  # The line up to the difference, or its last part.
    differing: str  # Empty at the end of the file.
    after: str


@dataclass(frozen=True)
class Picture:
    """A window on a grid. Where the answer is a grid too, it and the output are cut alike."""

    height: int
    width: int
    top: int
    left: int
    rows: tuple[str, ...]
    wall: str = ""
    special: str = ""
    expected: tuple[str, ...] = ()
    got: tuple[str, ...] = ()

    def cut(self, rows: slice, columns: slice) -> Picture:
        """A smaller window within this one."""

        def part(grid: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(row[columns] for row in grid[rows])

        return replace(
            self,
            top=self.top + rows.start,
            left=self.left + columns.start,
            rows=part(self.rows),
            expected=part(self.expected),
            got=part(self.got),
        )


def window_around(focus: int, length: int, room: int) -> slice:
    """At most `room` rows or columns, centred on `focus` as far as the grid's edges allow."""
    start = max(0, min(focus - room // 2, length - room))
    return slice(start, start + room)


def first_differing_cell(expected: Sequence[str], got: Sequence[str]) -> tuple[int, int] | None:
    for y, (ours, theirs) in enumerate(zip_longest(expected, got[: len(expected)], fillvalue="")):
        if ours != theirs:
            pairs = enumerate(zip_longest(ours, theirs))
            return y, next(x for x, (wanted, found) in pairs if wanted != found)
    return None


def first_special_cell(rows: Sequence[str], special: str) -> tuple[int, int] | None:
    for cell in special:
        for y, row in enumerate(rows):
            if cell in row:
                return y, row.index(cell)
    return None


@dataclass(frozen=True)
class Detail:
    """What explains a verdict. Every part is short, whatever the size of the case, unless -v."""

    expected: Excerpt | None = None
    got: Excerpt | None = None
    picture: Picture | None = None
    # These three are whole if they are short. Otherwise they end in a line that gives their size.
    input: str = ""
    answer: str = ""
    output: str = ""
    stderr: str = ""
    dialogue: str = ""
    hint: str = ""
    abridged: bool = False  # It was cut shorter still, being one of many.


@dataclass(frozen=True, slots=True)
class CaseResult:
    name: str
    verdict: Verdict
    cpu_ms: float = 0.0
    wall_ms: float = 0.0
    memory_kib: int = 0
    message: str = ""
    signal: str = ""
    flaky: bool = False  # It failed, and then did something else when run again.
    unjudged: bool = False  # A SKIP that did run: it has no answer to compare with.
    excused: bool = False  # It failed, and the baseline records the same.
    secret: bool = False
    hidden: bool = False  # It is secret, and its details have been taken out.
    holds: tuple[str, ...] = ()  # The messages that an expectation asks for and that it has.
    index: int = 0  # Its place among the problem's cases.
    digest: str = ""  # Of the case's content.
    sealed_digest: str = ""  # Stands in for that where a secret case could be guessed from it.
    detail: Detail | None = None
    waited_for_core: bool = False  # It was stopped while other work kept it off a core.
    has_other_fault: bool = False  # It is a TLE, and would have failed in any time.
    share: float | None = None  # From 0 to 1, where a checker awarded part of the case's worth.
    points: float | None = None  # Where a checker gave a score in place of that worth.

    @property
    def failed(self) -> bool:
        return self.verdict not in (Verdict.AC, Verdict.SKIP)

    def concealed(self) -> CaseResult:
        """Without anything that could give a secret case away."""
        if not self.secret:
            return self
        return replace(self, message="", signal="", detail=None, hidden=True)


@dataclass(frozen=True)
class SolutionResult:
    solution: str
    problem: str
    cases: tuple[CaseResult, ...] = ()
    case_count: int = 0  # All of the problem's; a shard or -k judges fewer.
    cases_folder: str = ""
    language: str = ""
    author: str = ""
    time_limit: float = 0.0
    memory_limit: int = 0
    expectation: Expectation = ACCEPTED
    compile_error: str = ""
    compile_hint: str = ""
    warnings: str = ""  # The compiler's, kept if a case failed.
    identity: str = ""  # Its problem and its path in the project, from any working directory.
    tolerance: float | None = None  # The larger of the next two.
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    stops_at_tle: bool = False  # The cases after its first TLE were to be skipped.
    excused: bool = False  # A baseline records all that is wrong with it.
    rerun: str = ""  # A command that runs it again; `-k CASE` may be added.
    index: int = 0  # Its place among the solutions of the run.
    scoring: Group | None = None
    baseline_score: float | None = None  # Where the baseline has one that can be compared.
    main_file: str = ""  # Where the solution is a folder.
    strengthen: str = ""  # If it is meant to fail: a command that adds stronger cases.
    fingerprint: str = ""  # Of all that can change its verdict. Empty if it may not be reused.
    reported_files: tuple[str, ...] = ()  # Those in the fingerprint that only a compiler can name.
    reused: bool = False  # It is the baseline's result, carried over.

    @property
    def tolerance_text(self) -> str:
        """Such as "1e-06", or "0.01 absolute". Empty if there is no tolerance."""
        if self.absolute_tolerance == self.relative_tolerance:
            return "" if self.tolerance is None else f"{self.tolerance:g}"
        kinds = {"absolute": self.absolute_tolerance, "relative": self.relative_tolerance}
        given = (f"{value:g} {kind}" for kind, value in kinds.items() if value is not None)
        return " or ".join(given)

    @cached_property
    def scores(self) -> Score | None:
        return total_score(self.scoring, self.cases) if self.scoring else None

    @property
    def score(self) -> float | None:
        """None if the problem is not scored."""
        return self.scores.score if self.scores else None

    @property
    def max_score(self) -> float | None:
        return self.scores.max_score if self.scores else None

    @property
    def has_score(self) -> bool:
        """Whether the problem is scored, and the solution is not rejected as a whole."""
        return self.scores is not None and self.scores.passed

    @property
    def lower_is_better(self) -> bool:
        return self.scoring is not None and self.scoring.lower_is_better

    @property
    def subtasks(self) -> tuple[Score, ...]:
        return self.scores.subtasks if self.scores else ()

    @cached_property
    def verdict(self) -> Verdict:
        verdicts = [case.verdict for case in self.cases]
        if Verdict.JE in verdicts:
            return Verdict.JE
        if self.compile_error:
            return Verdict.CE
        incomplete = Verdict.SKIP in verdicts or not verdicts
        failures = (case.verdict for case in self.cases if case.failed)
        return next(failures, Verdict.SKIP if incomplete else Verdict.AC)

    @cached_property
    def unexpected(self) -> tuple[CaseResult, ...]:
        """The failing cases that the expectation does not permit."""
        permits = self.expectation.permits
        return tuple(case for case in self.cases if case.failed and not permits(case))

    @property
    def telling_verdict(self) -> Verdict:
        """As `verdict`, but one that the expectation forbids comes before one that it permits."""
        if self.verdict in (Verdict.JE, Verdict.CE) or not self.unexpected:
            return self.verdict
        return self.unexpected[0].verdict

    @property
    def surprise(self) -> str:
        """What is wrong with it, or nothing."""
        return self.missed_expectation or self.lost_points

    @cached_property
    def lost_points(self) -> str:
        """How its score is worse than the baseline's, or nothing."""
        now, before = self.score, self.baseline_score
        if now is None or before is None or not (self.is_whole or self.compile_error):
            return ""
        is_worse = now > before if self.lower_is_better else now < before
        return f"score went from {points_text(before)} to {points_text(now)}" if is_worse else ""

    @cached_property
    def missed_expectation(self) -> str:
        if self.verdict == Verdict.CE:
            return "does not compile"
        if self.unexpected:
            return f"{self.unexpected[0].verdict} on {self.unexpected[0].name}"
        if self.verdict == Verdict.SKIP:
            return "not judged to the end"
        return "" if self.is_partial else self.expectation.unmet(self.cases, self.scores)

    @property
    def is_partial(self) -> bool:
        """Only some cases were selected, so a failure that it must have may lie in the others."""
        return len(self.cases) < self.case_count

    @cached_property
    def is_whole(self) -> bool:
        """Every case of the problem has been judged."""
        return not self.is_partial and all(case.verdict != Verdict.SKIP for case in self.cases)

    @property
    def ok(self) -> bool:
        return not self.lost_points and (self.excused or not self.surprise)


@dataclass(frozen=True)
class Change:
    """One difference from a baseline."""

    kind: Literal["newly failing", "slower", "fixed", "new", "vanished"]
    solution: str
    case: str = ""
    note: str = ""


@dataclass(frozen=True)
class Unjudged:
    """Something of one author's that was not judged. It has no bearing on the others' marks."""

    author: str
    problem: str = ""  # Empty if nothing tells.
    error: str = ""  # One of the run's errors. Empty if -k left the solution out.


@dataclass(frozen=True)
class RunResult:
    results: tuple[SolutionResult, ...]
    errors: tuple[str, ...] = ()  # What could not be judged.
    shard: tuple[int, int] | None = None
    work: str = ""  # Equal in the shards of one run.
    changes: tuple[Change, ...] | None = None  # None without a baseline.
    incomplete: bool = False  # A signal ended it. Its first error says so.
    unjudged: tuple[Unjudged, ...] = ()

    @property
    def judged_nothing(self) -> bool:
        """A shard that got no case has done its work all the same."""
        return not (self.results or self.work)

    @property
    def may_lack_marks(self) -> bool:
        """Whether a solution may be missing, and nothing tells whose."""
        placed = {item.error for item in self.unjudged}
        return self.shard is not None or not placed.issuperset(self.errors)

    @property
    def exit_code(self) -> int:
        has_fault = any(result.verdict == Verdict.JE for result in self.results)
        if self.errors or self.incomplete or has_fault:
            return 2
        return 0 if all(result.ok for result in self.results) else 1

    @property
    def ok(self) -> bool:
        return self.exit_code == 0

    def concealed(self) -> RunResult:
        results = (
            replace(result, cases=tuple(case.concealed() for case in result.cases))
            for result in self.results
        )
        return replace(self, results=tuple(results))
