"""Listing and drawing a problem's cases."""

import os
from collections.abc import Sequence

from judge.grading.evidence import grid_start
from judge.problem.model import Case, Problem
from judge.problem.reading import open_case
from judge.process.streams import as_text, chunks, read_at, size_of
from judge.report.layout import cells, clip, pad, side_by_side
from judge.report.picture import answer_roles, input_roles, painted_row, scaled_down
from judge.report.text import Line, counted, paint, split_lines

_PREVIEW_BYTES = 1 << 16
_MAX_ANSWER_BYTES = 1 << 26


def case_listing(problem: Problem, *, conceals_secrets: bool) -> list[Line]:
    """Not a rich table, which would take seconds over 100,000 cases."""
    width = max(map(cells, ["case", *(case.name for case in problem.cases)]))
    title = "grid" if problem.settings.grid else ""
    lines = [paint(f"{'case':{width}}  {'input':>9}  {'answer':>9}  {title}".rstrip(), "faint")]
    for case in problem.cases:
        if conceals_secrets and problem.is_secret(case):
            facts = f"  {'hidden':>9}"
        else:
            answer = _file_size(case.answer) if case.answer else "none"
            facts = f"  {_file_size(case.input):>9}  {answer:>9}  {_shape(case) if title else ''}"
        lines.append(pad(case.name, width) + facts)
    return [*lines, Line(counted(len(problem.cases), "case"))]


def _file_size(path: str) -> str:
    size = os.path.getsize(path)
    for unit, scale in (("MiB", 1 << 20), ("KiB", 1 << 10)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} B"


def _shape(case: Case) -> str:
    with open(case.input, encoding="utf-8-sig", errors="replace") as file:
        return "x".join(file.read(60).split()[:2])


def case_drawing(problem: Problem, case: Case, width: int, height: int) -> list[Line]:
    """The input beside its answer. A grid too large for the screen is scaled down."""
    declared, room, title = problem.settings.grid, height - 4, paint(case.name, "strong")
    with open_case(case, problem) as opened:
        if declared is None:
            panels = []
            for label, file in (("input", opened.input), ("answer", opened.answer)):
                text = as_text(read_at(file, 0, _PREVIEW_BYTES))
                preview = _preview(text, (width - 3) // 2, room, size_of(file))
                panels.append([paint(label if text else "", "faint"), *preview])
            return [title, *side_by_side(panels)]
        rows = b"".join(chunks(opened.input)).decode().splitlines()[1:]
        answer = as_text(read_at(opened.answer, 0, _MAX_ANSWER_BYTES))
    return _grid_drawing(title, rows, declared.wall, declared.once, answer, width, room)


def _grid_drawing(
    title: Line, rows: Sequence[str], wall: str, special: str, answer: str, width: int, room: int
) -> list[Line]:
    answer_lines = answer.splitlines()
    start = grid_start([line.rstrip() for line in answer_lines], len(rows), len(rows[0]))
    if start is not None:
        room -= len(answer_lines) - len(rows)
    columns = width - 15 if start is None else (width - 3) // 2
    step = max(-(-len(rows) // max(room, 4)), -(-len(rows[0]) // columns))
    # An even step would show only the corridors of a maze, or only its walls.
    if step > 2 and step % 2 == 0:
        step += 1
    title += f"  {len(rows)}x{len(rows[0])}" + (f", scaled down {step} to 1" if step > 1 else "")
    roles = input_roles(wall, special)
    left = [painted_row(row, roles) for row in scaled_down(rows, step, special)]
    if start is None:
        right = _preview(answer[:_PREVIEW_BYTES], width - cells(left[0]) - 3, room, len(answer))
    else:
        block = scaled_down(answer_lines[start : start + len(rows)], step, "")
        roles = answer_roles(block)
        left = [Line()] * start + left
        right = [
            *(clip(line, columns) for line in answer_lines[:start]),
            *(painted_row(row, roles) for row in block),
            *(clip(line, columns) for line in answer_lines[start + len(rows) :][:3]),
        ]
    panels = [[paint("input", "faint"), *left], [paint("answer" if right else "", "faint"), *right]]
    return [title, *side_by_side(panels)]


def _preview(text: str, width: int, height: int, size: int) -> list[Line]:
    lines = [clip(line, width) for line in split_lines(text)]
    if len(lines) <= height:
        return lines
    return [*lines[: height - 1], Line(f"… {size:,} bytes in all")]
