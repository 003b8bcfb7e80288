"""The tables in the overview of a run: by solution, by author, and by case."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from judge.report.layout import cells, clip, clip_start, table
from judge.report.text import Line, counted, joined, milliseconds, paint, paint_verdict
from judge.results.grades import NOT_JUDGED, Grades, grades_of, mark_of, problems_of
from judge.results.records import CaseResult, RunResult, SolutionResult
from judge.results.scores import points_text, score_text
from judge.results.verdict import Verdict

# Nobody reads more in a terminal.
_MAX_ROWS, _MAX_CASE_ROWS = 100, 12
_MAX_NAME_WIDTH = 28


def standing(result: SolutionResult) -> str:
    if not result.ok:
        return "FAIL"
    if result.is_partial and result.expectation.unmet(result.cases, result.scores):
        return "open"  # The failure that it must have may lie in a case that was left out.
    return "excused" if result.excused else "ok"


def passed_share(result: SolutionResult) -> str:
    return f"{sum(case.verdict == 'AC' for case in result.cases)}/{len(result.cases)}"


def slowest(result: SolutionResult) -> str:
    return milliseconds(max((case.cpu_ms for case in result.cases), default=0))


def points(result: SolutionResult) -> str:
    return "" if result.score is None else score_text(result.score, result.max_score)


def outcome(result: SolutionResult) -> Line:
    """The verdict with the score if that is final, or else with the share of cases passed."""
    verdict = paint_verdict(result.telling_verdict)
    if result.verdict == Verdict.SKIP:
        return verdict
    if result.score is not None and mark_of(result) is not None:
        return verdict + f" {points_text(result.score)} pt"
    return verdict if result.verdict in ("AC", "CE") else verdict + f" {passed_share(result)}"


def solution_heading(results: Sequence[SolutionResult]) -> list[str]:
    heading = ["", "solution", "wanted", "got", "passed", "slowest"]
    return [*heading, "score"] if any(map(points, results)) else heading


def solution_row(result: SolutionResult, name: Line) -> list[Line]:
    """Its last cell is the score, which a table may have no column for."""
    return [
        paint(standing(result), "faint" if result.ok else "bad"),
        name,
        Line(result.expectation.label),
        paint_verdict(result.telling_verdict),
        *map(Line, (passed_share(result), slowest(result), points(result))),
    ]


def solution_table(results: Sequence[SolutionResult], width: int) -> list[Line]:
    if not results:
        return []
    shown, folded = _folded(results, lambda result: result.ok, "more solution")
    heading = solution_heading(shown)
    if "score" in heading:
        width -= max(len(text) for text in ("score", *map(points, shown))) + 2
    names = _distinct([result.solution for result in shown], clip_start, width - 38)
    rows = [row[: len(heading)] for row in map(solution_row, shown, names, strict=False)]
    return [*table(heading, rows, right_aligned=(4, 5, 6)), *folded]


def author_tables(run: RunResult, width: int) -> list[list[Line]]:
    """Authors by problems."""
    grades = grades_of(run)
    if not problems_of(grades):
        return []
    shown, folded = _folded(grades, lambda row: row.ok, "more author")
    names = [Line("author"), *_distinct([row.author for row in shown], clip, _MAX_NAME_WIDTH)]
    columns = [
        [Line(problem), *(author_cell(row, problem) for row in shown)]
        for problem in problems_of(grades)
    ]
    if any(result.author and result.score is not None for result in run.results):
        columns.append([Line("total"), *(Line(total_cell(row)) for row in shown)])
    tables = _fitted(names, columns, width)
    tables[-1] += folded
    return tables


def author_cell(row: Grades, problem: str) -> Line:
    results = row.solutions.get(problem, ())
    outcomes = [outcome(result) + (" (excused)" if result.excused else "") for result in results]
    if problem in row.unjudged:
        outcomes.append(paint(NOT_JUDGED, "bad"))
    return joined(", ", outcomes or ["-"])


def total_cell(row: Grades) -> str:
    return "?" if row.total is None else points_text(row.total)


def time_tables(results: Sequence[SolutionResult], width: int) -> list[list[Line]]:
    """For each problem with several solutions, their times side by side."""
    by_problem: dict[str, list[SolutionResult]] = {}
    for result in results:
        by_problem.setdefault(result.cases_folder, []).append(result)
    groups = [group for group in by_problem.values() if len(group) > 1]
    return [lines for group in groups for lines in _times(group, width)]


def _times(results: Sequence[SolutionResult], width: int) -> list[list[Line]]:
    cases: dict[str, dict[int, CaseResult]] = {}
    for number, result in enumerate(results):
        for case in result.cases:
            cases.setdefault(case.name, {})[number] = case
    worst_first = sorted(cases, key=lambda name: _interest(cases[name].values()), reverse=True)
    chosen = set(worst_first[:_MAX_CASE_ROWS])
    shown = [name for name in cases if name in chosen]
    names = [Line("case"), *_distinct(shown, clip_start, _MAX_NAME_WIDTH)]
    names.append(paint(f"all {len(cases):,}", "strong"))
    titles = _distinct(_without_shared_folder(results), clip_start, _MAX_NAME_WIDTH)
    columns = []
    for number, result in enumerate(results):
        times = [_time(cases[name].get(number)) for name in shown]
        columns.append([titles[number], *times, _total_time(result)])
    tables = _fitted(names, columns, width, is_right_aligned=True)
    if len(cases) > len(shown):
        rest = counted(len(cases) - len(shown), "more case")
        tables[-1].append(paint(f"… and {rest}; failed and slow ones are shown first", "faint"))
    return tables


def _interest(runs: Iterable[CaseResult]) -> tuple[bool, float]:
    return max((case.failed, case.cpu_ms) for case in runs)


def _without_shared_folder(results: Sequence[SolutionResult]) -> list[str]:
    paths = [result.solution.split("/") for result in results]
    while all(len(parts) > 1 and parts[0] == paths[0][0] for parts in paths):
        paths = [parts[1:] for parts in paths]
    return ["/".join(parts) for parts in paths]


def _time(case: CaseResult | None) -> Line:
    if case is None or case.verdict == Verdict.SKIP:
        return paint("-", "faint")
    time = milliseconds(case.cpu_ms)
    return paint_verdict(case.verdict) + f" {time}" if case.failed else Line(time)


def _total_time(result: SolutionResult) -> Line:
    verdict = paint_verdict(result.verdict)
    if any(case.verdict == Verdict.SKIP for case in result.cases):
        return verdict  # The sum of fewer cases would look quick.
    return verdict + f" {milliseconds(sum(case.cpu_ms for case in result.cases))}"


def _folded[Row](
    rows: Sequence[Row], is_ok: Callable[[Row], bool], noun: str
) -> tuple[Sequence[Row], list[Line]]:
    """A long table keeps only rows with a surprise. Also gives a line about the others."""
    if len(rows) <= _MAX_ROWS:
        return rows, []
    surprises = [row for row in rows if not is_ok(row)]
    shown = surprises[:_MAX_ROWS] or rows[:10]
    unshown = len(surprises[_MAX_ROWS:])
    how = f"{unshown:,} of them with a failure" if unshown else "with no surprise"
    text = f"… and {counted(len(rows) - len(shown), noun)}, {how} (--html lists all)"
    return shown, [paint(text, "faint")]


def _distinct(names: Sequence[str], shorten: Callable[[str, int], Line], width: int) -> list[Line]:
    """The names cut to the width, except those that would then look alike."""
    short = [shorten(name, width) for name in names]
    uses = Counter(line.plain for line in short)
    return [
        line if uses[line.plain] == 1 else Line(name)
        for name, line in zip(names, short, strict=True)
    ]


def _fitted(
    names: list[Line], columns: list[list[Line]], width: int, *, is_right_aligned: bool = False
) -> list[list[Line]]:
    """Columns that do not fit are continued in another table. Each starts with its title."""
    pages: list[list[list[Line]]] = []
    name_width, room = max(map(cells, names)), 0
    for column in columns:
        needed = max(map(cells, column)) + 2
        if needed > room:
            pages.append([names])
            room = width - name_width
        pages[-1].append(column)
        room -= needed
    tables = []
    for page in pages:
        heading, *rows = zip(*page, strict=True)
        right_aligned = range(1, len(page)) if is_right_aligned else ()
        tables.append(table([title.plain for title in heading], rows, right_aligned))
    return tables
