"""Listing and drawing a problem's cases."""

import os

from judge.grading.evidence import grid_start
from judge.problem.model import Case, Problem
from judge.problem.reading import read_answer, read_input
from judge.process.streams import as_text, chunks, read_at, size_of
from judge.report.picture import answer_roles, input_roles, painted_row, scaled_down, side_by_side
from judge.report.text import cells, clip, counted, pad, paint, visible, visible_lines

_PREVIEW_BYTES = 1 << 16
_MAX_ANSWER_BYTES = 1 << 26


def case_listing(problem: Problem, *, conceals_secrets: bool) -> list[str]:
    names = [visible(case.name) for case in problem.cases]
    width = max(map(cells, ["case", *names]))
    grid = "grid" if problem.settings.grid else ""
    lines = [paint(f"{'case':{width}}  {'input':>9}  {'answer':>9}  {grid}".rstrip(), "faint")]
    for name, case in zip(names, problem.cases, strict=True):
        if conceals_secrets and problem.is_secret(case):
            lines.append(f"{pad(name, width)}  {'hidden':>9}")
            continue
        answer = _file_size(case.answer) if case.answer else "none"
        shape = _shape(case) if grid else ""
        lines.append(f"{pad(name, width)}  {_file_size(case.input):>9}  {answer:>9}  {shape}")
    return [*lines, counted(len(names), "case")]


def _file_size(path: str) -> str:
    size = os.path.getsize(path)
    for unit, scale in (("MiB", 1 << 20), ("KiB", 1 << 10)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} B"


def _shape(case: Case) -> str:
    with open(case.input, encoding="utf-8-sig", errors="replace") as file:
        return visible("x".join(file.read(60).split()[:2]))


def case_drawing(problem: Problem, case: Case, width: int, height: int) -> list[str]:
    """The input beside its answer. A grid too large for the screen is scaled down."""
    declared, room = problem.settings.grid, height - 4
    with read_input(case.input, problem) as stdin, read_answer(case.answer, problem) as answer:
        title = f"{paint(visible(case.name), 'strong')}"
        if declared is None:
            panels = [
                [paint(label, "faint"), *_preview(text, (width - 3) // 2, room, size_of(file))]
                for label, file in (("input", stdin), ("answer", answer))
                if (text := as_text(read_at(file, 0, _PREVIEW_BYTES))) or label == "input"
            ]
            return [title, *side_by_side(panels)]
        rows = b"".join(chunks(stdin)).decode().splitlines()[1:]
        text = as_text(read_at(answer, 0, _MAX_ANSWER_BYTES))
    answer_lines = text.splitlines()
    start = grid_start([line.rstrip() for line in answer_lines], len(rows), len(rows[0]))
    if start is not None:
        room -= len(answer_lines) - len(rows)
    columns = (width - 3) // 2 if start is not None else width - 15
    step = max(-(-len(rows) // max(room, 4)), -(-len(rows[0]) // columns))
    # An even step would show only the corridors of a maze, or only its walls.
    if step > 2 and step % 2 == 0:
        step += 1
    title += f"  {len(rows)}x{len(rows[0])}" + (f", scaled down {step} to 1" if step > 1 else "")
    roles = input_roles(declared.wall, declared.once)
    left = [painted_row(row, roles) for row in scaled_down(rows, step, declared.once)]
    if start is None:
        right = _preview(text[:_PREVIEW_BYTES], width - cells(left[0]) - 3, room, len(text))
    else:
        block = scaled_down(answer_lines[start : start + len(rows)], step, "")
        roles = answer_roles(block)
        left = [""] * start + left
        right = [
            *(clip(visible(line), columns) for line in answer_lines[:start]),
            *(painted_row(row, roles) for row in block),
            *(clip(visible(line), columns) for line in answer_lines[start + len(rows) :][:3]),
        ]
    panels = [[paint("input", "faint"), *left], [paint("answer" if right else "", "faint"), *right]]
    return [title, *side_by_side(panels)]


def _preview(text: str, width: int, height: int, size: int) -> list[str]:
    lines = [clip(line, width) for line in visible_lines(text)]
    return lines if len(lines) <= height else [*lines[: height - 1], f"… {size:,} bytes in all"]
