"""A run as the page's script reads it, in `scripts/model.js`. A number may stand for a text."""

from collections.abc import Sequence

from judge.errors import with_short_paths
from judge.report.failure import case_option, shown_message, telling_case
from judge.report.page.store import Store
from judge.report.summary import closing_line
from judge.report.tables import standing, total_cell
from judge.report.text import odd_spaces_escaped, visible
from judge.results.abridging import abridged, is_whole
from judge.results.expectation import TOO_WEAK
from judge.results.grades import Grades, grades_of, problems_of
from judge.results.records import CaseResult, Change, Detail, Excerpt, RunResult, SolutionResult
from judge.results.scores import Score

# The solutions that fail share this many characters for whole details. The rest are abridged.
_ROOM_FOR_WHOLE_DETAILS = 1_000_000
_DATA_PARTS = ("input", "answer", "output", "dialogue")
_TEXT_PARTS = (*_DATA_PARTS, "stderr", "hint")


def page_data(run: RunResult) -> dict[str, object]:
    store = Store()
    failing = sum(any(case.failed for case in result.cases) for result in run.results)
    room = _ROOM_FOR_WHOLE_DETAILS // max(1, failing)
    by_problem: dict[tuple[str, str], list[SolutionResult]] = {}
    for result in run.results:
        by_problem.setdefault((result.problem, result.cases_folder), []).append(result)
    problems = [_problem(results, store, room) for results in by_problem.values()]
    return {
        "summary": closing_line(run),
        "ok": run.ok,
        "incomplete": run.incomplete,
        "grades": _grades(grades_of(run)),
        "errors": [store.text(error) for error in run.errors],
        "changes": None if run.changes is None else _changes(run.changes, store),
        "problems": problems,
        "boards": store.boards(),
        "texts": store.texts,
    }


def _grades(rows: list[Grades]) -> dict[str, object]:
    return {
        "problems": [visible(problem) for problem in problems_of(rows)],
        "totals": [
            [visible(row.author), total_cell(row), sorted(map(visible, row.unjudged))]
            for row in rows
        ],
    }


def _changes(changes: Sequence[Change], store: Store) -> list[object]:
    """For each solution and kind, the cases that changed, each with its note."""
    groups: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for change in changes:
        item = store.text(visible(change.case)), store.text(change.note)
        groups.setdefault((change.solution, change.kind), []).append(item)
    return [[visible(solution), kind, items] for (solution, kind), items in groups.items()]


def _problem(results: list[SolutionResult], store: Store, room: int) -> dict[str, object]:
    places = {case.name: case.index for result in results for case in result.cases}
    names = sorted(places, key=places.__getitem__)
    return {
        "name": visible(results[0].problem),
        "cases": [[visible(name), visible(case_option(name))] for name in names],
        "solutions": [_solution(result, names, store, room) for result in results],
    }


def _solution(
    result: SolutionResult, names: list[str], store: Store, room: int
) -> dict[str, object]:
    telling, full_at = telling_case(result), store.size + room
    cases = {}
    for case in result.cases:
        detail = case.detail
        if detail and store.size > full_at and case is not telling and not detail.abridged:
            detail = abridged(detail)
        cases[case.name] = _case(result, case, detail, store)
    return {
        "name": visible(result.solution),
        "author": visible(result.author),
        "language": visible(result.language),
        "standing": standing(result),
        "verdict": result.telling_verdict,
        "wanted": visible(result.expectation.label),
        "remark": store.text(result.expectation.remark),
        "surprise": visible(result.missed_expectation),
        "lostPoints": result.lost_points,
        "strengthen": visible(result.strengthen) if result.surprise.endswith(TOO_WEAK) else "",
        "reused": result.reused,
        "telling": visible(telling.name) if telling else None,
        "timeLimit": round(result.time_limit * 1000, 1),
        "memoryLimit": result.memory_limit,
        "tolerance": result.tolerance_text or None,
        "caseCount": result.case_count,
        "compileError": store.text(with_short_paths(result.compile_error)),
        "compileHint": store.text(result.compile_hint),
        "warnings": store.text(with_short_paths(result.warnings)),
        "score": result.score,
        "maxScore": result.max_score,
        "subtasks": [_subtask(subtask, store) for subtask in result.subtasks],
        "rerun": visible(result.rerun),
        "cases": [cases.get(name) for name in names],
    }


def _subtask(subtask: Score, store: Store) -> list[object]:
    cases = store.text("\n".join(map(visible, subtask.cases)))
    return [visible(subtask.name), subtask.score, subtask.max_score, cases]


def _case(
    result: SolutionResult, case: CaseResult, detail: Detail | None, store: Store
) -> list[object]:
    marks = {
        "expected": case.failed and result.expectation.permits(case),
        "flaky": case.flaky,
        "unjudged": case.unjudged,
        "secret": case.secret,
        "hidden": case.hidden,
        "abridged": detail is not None and detail.abridged,
    }
    row: list[object] = [
        case.verdict,
        round(case.cpu_ms),
        case.memory_kib,
        store.text(shown_message(case)),
        store.text(" ".join(mark for mark, applies in marks.items() if applies)),
        detail and _evidence(detail, (result.problem, result.cases_folder, case.name), store),
    ]
    return row if case.share is None and case.points is None else [*row, case.share, case.points]


def _evidence(detail: Detail, case: object, store: Store) -> dict[str, object]:
    evidence: dict[str, object] = {}
    texts = {part: getattr(detail, part) for part in _TEXT_PARTS}
    texts |= {part: odd_spaces_escaped(texts[part]) for part in _DATA_PARTS}
    picture = detail.picture
    if picture:
        evidence["picture"] = store.picture(case, picture)
    if detail.expected and detail.got:
        is_drawn = picture and picture.expected != picture.got[: len(picture.expected)]
        has_both = is_whole(detail.answer) and is_whole(detail.output)
        if has_both and (detail.answer or detail.output):
            evidence["differingLines"] = [detail.expected.line, detail.got.line]
        elif is_drawn:  # Their openings would add nothing.
            del texts["answer"], texts["output"]
        if not is_drawn:
            evidence["difference"] = [_excerpt(detail.expected, store), _excerpt(detail.got, store)]
    return evidence | {part: store.text(text) for part, text in texts.items() if text}


def _excerpt(excerpt: Excerpt, store: Store) -> list[int]:
    parts = map(odd_spaces_escaped, (excerpt.before, excerpt.differing, excerpt.after))
    return [excerpt.line, excerpt.column, *(store.text(visible(part)) for part in parts)]
