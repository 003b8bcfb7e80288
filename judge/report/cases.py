"""Listing and drawing a problem's cases."""

import os

from judge.errors import JudgeError
from judge.formats.summary import FoundGrid, describe_size, find_grids, is_plain_grid
from judge.grading.grid_evidence import grid_start
from judge.problem.model import Case, Problem
from judge.problem.reading import open_case, read_input
from judge.problem.validating import values_of
from judge.process.streams import as_text, read_at, size_of
from judge.report.layout import cells, clip, pad, side_by_side
from judge.report.picture import answer_roles, input_roles, painted_row, scaled_down
from judge.report.text import Line, counted, data_lines, paint

_PREVIEW_BYTES = 1 << 16
_MAX_ANSWER_BYTES = 1 << 26


def case_listing(problem: Problem, *, conceals_secrets: bool) -> list[Line]:
    width = max(map(cells, ["case", *(case.name for case in problem.cases)]))
    title = "size" if problem.settings.format else ""
    lines = [paint(f"{'case':{width}}  {'input':>9}  {'answer':>9}  {title}".rstrip(), "faint")]
    for case in problem.cases:
        if conceals_secrets and problem.is_secret(case):
            facts = f"  {'hidden':>9}"
        else:
            answer = _file_size(case.answer) if case.answer else "none"
            facts = f"  {_file_size(case.input):>9}  {answer:>9}  {_size(case, problem)}"
        lines.append(pad(case.name, width) + facts)
    return [*lines, Line(counted(len(problem.cases), "case"))]


def _file_size(path: str) -> str:
    size = os.path.getsize(path)
    for unit, scale in (("MiB", 1 << 20), ("KiB", 1 << 10)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} B"


def _size(case: Case, problem: Problem) -> str:
    format = problem.settings.format
    if format is None:
        return ""
    try:
        with read_input(case.input, problem) as stdin:
            return describe_size(format, values_of(stdin, format))
    except JudgeError:
        return "invalid"


def case_drawing(problem: Problem, case: Case, width: int, height: int) -> list[Line]:
    """The input beside its answer. A grid too large for the screen is scaled down."""
    format, room, title = problem.settings.format, height - 4, paint(case.name, "strong")
    with open_case(case, problem) as opened:
        grids = find_grids(format, values_of(opened.input, format)) if format else []
        answer = as_text(read_at(opened.answer, 0, _MAX_ANSWER_BYTES)) if grids else ""
        if format and is_plain_grid(format):
            return _grid_drawing(title, grids[0], answer, width, room)
        panels = []
        for label, file in (("input", opened.input), ("answer", opened.answer)):
            text = as_text(read_at(file, 0, _PREVIEW_BYTES))
            panels.append([paint(label if text else "", "faint")])
            panels[-1] += _preview(text, (width - 3) // 2, room, size_of(file))
    too_large = []
    for grid in grids:
        if grid.line + len(grid.rows) > room or len(grid.rows[0]) > (width - 3) // 2:
            too_large.append(grid)
            continue
        roles = input_roles(grid.wall, grid.special)
        for number, row in enumerate(grid.rows, grid.line):
            if panels[0][number].plain == row:
                panels[0][number] = painted_row(row, roles)
    if not too_large:
        return [title, *side_by_side(panels)]
    grid = too_large[0]
    heading = [clip(line, width) for line in panels[0][1 : grid.line]]
    first, labels, *rest = _grid_drawing(title, grid, answer, width, room - len(heading))
    return [first, labels, *heading, *rest]


def _grid_drawing(title: Line, grid: FoundGrid, answer: str, width: int, room: int) -> list[Line]:
    rows, wall, special = grid.rows, grid.wall, grid.special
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
    lines = [clip(line, width) for line in data_lines(text)]
    if len(lines) <= height:
        return lines
    return [*lines[: height - 1], Line(f"… {size:,} bytes in all")]
