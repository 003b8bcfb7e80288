"""One self-contained HTML page. Its script puts all data in as text, never as markup."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from judge.report.failure import explain, explain_surprise, rerun_line
from judge.report.summary import change_lines, closing_line
from judge.report.tables import passed_share, slowest, standing
from judge.report.text import Line, split_lines, visible
from judge.results.records import CaseResult, RunResult, SolutionResult
from judge.results.saved import inert_json

_WIDTH, _HEIGHT = 110, 60


def to_html(run: RunResult) -> str:
    notes = [line for error in run.errors for line in split_lines(f"error: {error}")]
    if run.changes is not None:
        notes += change_lines(run.changes, _WIDTH)
    by_problem: dict[tuple[str, str], list[SolutionResult]] = {}
    for result in run.results:
        by_problem.setdefault((result.problem, result.cases_folder), []).append(result)
    data = {
        "headline": closing_line(run),
        "ok": run.ok,
        "notes": _spans(notes),
        "problems": [_problem(name, results) for (name, _), results in by_problem.items()],
    }
    template, style, script = (
        files("judge.report").joinpath(f"page.{kind}").read_text("utf-8")
        for kind in ("html", "css", "js")
    )
    return Template(template).substitute(
        data=inert_json(data),
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _problem(name: str, results: list[SolutionResult]) -> dict[str, object]:
    places = {case.name: case.index for result in results for case in result.cases}
    names = sorted(places, key=places.__getitem__)
    rows = []
    for result in results:
        cases = {case.name: _case(result, case) for case in result.cases}
        rows.append(
            {
                "name": visible(result.solution),
                "standing": standing(result),
                "verdict": result.verdict,
                "wanted": visible(result.expectation.label),
                "figures": f"{passed_share(result)} · {slowest(result)}",
                "limit": result.time_limit * 1000,
                "surprise": _spans(
                    explain_surprise(result, _WIDTH, _HEIGHT) if result.surprise else []
                ),
                "cases": [cases.get(name) for name in names],
            }
        )
    return {"name": visible(name), "cases": list(map(visible, names)), "solutions": rows}


def _case(result: SolutionResult, case: CaseResult) -> list[object]:
    lines = explain(case, _WIDTH, _HEIGHT) if case.failed or case.message or case.detail else []
    if case.detail:
        lines.append(rerun_line(result, case))
    return [case.verdict, case.cpu_ms, case.memory_kib, _spans(lines)]


def _spans(lines: list[Line]) -> list[tuple[str, str]]:
    """Each run of text, with its style's name."""
    return [span for line in lines for span in (*line.spans, ("\n", ""))][:-1]
