"""The report of `judge stress` and `judge shrink`."""

import shlex

from judge.report.blocks import labelled
from judge.report.failure import explain
from judge.report.layout import wrap
from judge.report.text import Line, counted, paint, split_lines
from judge.stress.hunt import Outcome
from judge.stress.suspect import Finding


def outcome_lines(outcome: Outcome, width: int, height: int) -> list[Line]:
    coverage, finding = outcome.coverage, outcome.finding
    solution, stopped = outcome.solution, "Interrupted. " if outcome.interrupted else ""
    effort = coverage and f"{counted(coverage.runs, 'input')} in {coverage.seconds:.1f} s"
    if not (finding and outcome.original):
        if coverage is None:
            return [
                Line(stopped)
                or f"{solution} " + paint("passes", "good") + " this input: nothing to shrink."
            ]
        shapes = f" Shapes: {', '.join(sorted(coverage.shapes))}." if coverage.shapes else ""
        if coverage.was_cut_short:
            shapes += " One input was given up: the reference or a helper was too slow for it."
        covered = f"{effort}, up to {coverage.largest[1] or 'nothing'} (--seed {coverage.seed})."
        headline = stopped + paint("No difference found", "good") + f" for {solution}"
        return [headline, *wrap(covered + shapes, width, "  ")]

    before, after = (_size(found, is_grid=outcome.is_grid) for found in (outcome.original, finding))
    story = [f"Found after {effort} (--seed {coverage.seed})."] if coverage else []
    if outcome.not_shrunk:
        story.append(f"Not shrunk: {outcome.not_shrunk}.")
    elif before != after:
        story.append(f"Shrunk from {before}.")
    told = wrap(stopped + " ".join(story), width, "  ")
    lines = [
        paint(solution, "strong") + " " + paint("fails", "bad") + f" on this input ({after})",
        *told,
        Line(),
    ]
    lines += explain(finding.result, width, height - len(lines) - 6)
    detail = finding.result.detail
    if finding.answer and not (detail and detail.expected):
        lines += labelled(
            "answer", split_lines(finding.answer[:300].decode(errors="replace"))[:3], width
        )
    command = shlex.join(["judge", "run", outcome.solution, "--input", outcome.kept_at])
    saved = "Saved as a case" if outcome.is_saved else "Kept (--save makes it a case)"
    return [*lines, Line(), Line(f"{saved}: {outcome.kept_at}"), Line(f"Run it: {command}")]


def _size(finding: Finding, *, is_grid: bool) -> str:
    header = finding.text[:40].split()
    return f"{header[0]}x{header[1]}" if is_grid else counted(len(finding.text), "byte")
