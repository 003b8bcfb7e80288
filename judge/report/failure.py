"""Explaining one case's verdict. Every format shows these same lines."""

import re
import shlex

from judge.errors import with_short_paths
from judge.report import picture
from judge.report.text import (
    cells,
    clip,
    clip_start,
    paint,
    paint_verdict,
    visible,
    visible_lines,
    wrap,
)
from judge.results.records import CaseResult, Detail, Excerpt, SolutionResult

_LABEL_WIDTH = 10
_FLAKY = "Flaky: a second run, cold and alone, gave another verdict."
_HIDDEN = "A secret case: --reveal shows its details."


def explain(case: CaseResult, width: int, height: int) -> list[str]:
    """About `height` lines at most, whatever the case holds."""
    detail = case.detail or Detail()
    first_line, _, more = case.message.partition("\n")
    headline = wrap(
        f"{case.verdict} on {visible(case.name)}{first_line and ': '}{first_line}", width
    )
    lines = [paint_verdict(case.verdict) + headline[0][len(case.verdict) :], *headline[1:]]
    lines = lines if case.verdict == "JE" else [_clip_unstyled(line, width) for line in lines[:3]]
    notes = [detail.hint, _FLAKY if case.flaky else "", _HIDDEN if case.hidden else ""]
    closing = [line for note in notes for line in wrap(note, width, "  ")]
    body = _excerpts(detail, width)
    blocks = [
        ("", visible_lines(more), False),
        ("output", visible_lines(detail.output), False),
        ("dialogue", visible_lines(detail.dialogue), True),
        ("stderr", _stderr_lines(detail.stderr, width), True),
        ("input", visible_lines(detail.input), False),
    ]
    blocks = [block for block in blocks if block[1]]
    room = height - len(lines) - len(body) - len(closing)
    for place, (label, text, keeps_end) in enumerate(blocks):
        waiting = len(blocks) - place - 1 + bool(detail.picture)
        share = max(2, room - 4 * waiting if waiting < 2 else room // (waiting + 1))
        block = labelled(label, _shortened(text, share, keeps_end=keeps_end), width)
        body += block
        room -= len(block)
    if detail.picture:
        body += ["  " + line for line in picture.draw(detail.picture, width - 2, max(4, room))]
    return lines + body + closing


def _clip_unstyled(line: str, width: int) -> str:
    return line if "\x1b" in line else clip(line, width)


def _stderr_lines(stderr: str, width: int) -> list[str]:
    """A line that names an error is folded. Others will be cut."""
    room, lines = width - _LABEL_WIDTH - 2, []
    for line in visible_lines(stderr):
        lines += _folded(line, room) if re.search("Error|Exception|error:", line) else [line]
    return lines


def _folded(line: str, width: int) -> list[str]:
    return [line[at : at + width] for at in range(0, min(len(line) or 1, 3 * width), width)]


def labelled(label: str, lines: list[str], width: int) -> list[str]:
    labels = [paint(label, "faint") + " " * (_LABEL_WIDTH - len(label))]
    labels += [" " * _LABEL_WIDTH] * len(lines)
    room = width - _LABEL_WIDTH - 2
    return [f"  {name}{clip(line, room)}" for name, line in zip(labels, lines, strict=False)]


def _shortened(lines: list[str], count: int, *, keeps_end: bool) -> list[str]:
    if len(lines) <= count:
        return lines
    return ["…", *lines[1 - count :]] if keeps_end else [*lines[: count - 1], "…"]


def _excerpts(detail: Detail, width: int) -> list[str]:
    if not (detail.expected and detail.got):
        return []
    room = width - _LABEL_WIDTH - 2
    sides = (("expected", detail.expected, "good"), ("got", detail.got, "bad"))
    return [
        f"  {paint(label.ljust(_LABEL_WIDTH), 'faint')}{_excerpt(excerpt, role, room)}"
        for label, excerpt, role in sides
    ]


def _excerpt(excerpt: Excerpt, role: str, room: int) -> str:
    before = clip_start(visible(excerpt.before), room // 3)
    differing = visible(excerpt.differing).replace(" ", "·") or "(end)"
    differing = clip(differing, room - cells(before) - 1)
    after = clip(visible(excerpt.after), room - cells(before + differing))
    return before + paint(differing, role) + after


def explain_compile_error(message: str, advice: str, width: int, height: int) -> list[str]:
    """From just before the first error: warnings may come earlier, and the rest follows from it."""
    lines = visible_lines(with_short_paths(message))
    hint = wrap(advice, width, "  ")
    first_error = next((place for place, line in enumerate(lines) if "error" in line), 0)
    start = max(0, min(first_error - 1, len(lines) - height))
    wrapped = [part for line in lines[start : start + height] for part in _folded(line, width - 2)]
    kept = _shortened(wrapped, max(2, height - 1 - len(hint)), keeps_end=False)
    return [f"{paint_verdict('CE')}: it does not compile", *("  " + line for line in kept), *hint]


def rerun_line(result: SolutionResult, case: CaseResult) -> str:
    if case.name.isprintable():
        name = shlex.quote(case.name)
    else:
        name = "$'" + visible(case.name.replace("\\", "\\\\")).replace("'", "\\'") + "'"
    return f"  {paint('rerun'.ljust(_LABEL_WIDTH), 'faint')}{visible(result.rerun)} -k {name}"


def telling_case(result: SolutionResult) -> CaseResult | None:
    """The case to explain first: a fault of the judge's, else the first that was not expected."""
    faults = (case for case in result.cases if case.verdict == "JE")
    return next(faults, next(iter(result.unexpected), None))


def explain_surprise(result: SolutionResult, width: int, height: int) -> list[str]:
    if case := telling_case(result):
        remark = wrap(result.expectation.remark, width, "  ")
        rerun = rerun_line(result, case)  # Left whole, to be copied: the terminal wraps it.
        room = height - len(remark) - 1 - cells(rerun) // width
        return [*explain(case, width, room), *remark, rerun]
    if result.compile_error:
        return explain_compile_error(result.compile_error, result.compile_hint, width, height)
    return wrap(f"{result.surprise[:1].upper()}{result.surprise[1:]}.", width)
