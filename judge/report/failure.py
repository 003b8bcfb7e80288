"""Explaining one case's verdict. Every format shows these same lines."""

import re
import shlex
from dataclasses import dataclass

from judge.errors import with_short_paths
from judge.report import picture
from judge.report.layout import cells, clip, clip_start, fold, pad, wrap
from judge.report.text import Line, paint, paint_verdict, split_lines, visible
from judge.results.records import CaseResult, Detail, Excerpt, SolutionResult

_LABEL_WIDTH = 10
_MARGIN = _LABEL_WIDTH + 2
_MAX_FOLDS = 3
_FLAKY = "Flaky: a second run, cold and alone, gave another verdict."
_HIDDEN = "A secret case: --reveal shows its details."


@dataclass(frozen=True)
class _Block:
    label: str
    lines: list[Line]
    keeps_end: bool = False  # Where it must be cut, its last lines are the telling ones.


def explain(case: CaseResult, width: int, height: int) -> list[Line]:
    """About `height` lines at most, whatever the case holds."""
    detail = case.detail or Detail()
    first_line, _, more = case.message.partition("\n")
    headline = _headline(case, first_line, width)
    notes = [detail.hint, _FLAKY if case.flaky else "", _HIDDEN if case.hidden else ""]
    closing = [line for note in notes for line in wrap(note, width, "  ")]
    body = _excerpts(detail, width)
    blocks = [
        _Block("", split_lines(more)),
        _Block("output", split_lines(detail.output)),
        _Block("dialogue", split_lines(detail.dialogue), keeps_end=True),
        _Block("stderr", _stderr_lines(detail.stderr, width), keeps_end=True),
        _Block("input", split_lines(detail.input)),
    ]
    blocks = [block for block in blocks if block.lines]
    room = height - len(headline) - len(body) - len(closing)
    wishes = [len(block.lines) for block in blocks]
    if detail.picture:
        wishes.append(len(detail.picture.rows) + 3)
    shares = _fair_shares(wishes, room)
    for block, share in zip(blocks, shares, strict=False):
        body += labelled(block.label, _shortened(block, share), width)
    if detail.picture:
        body += [
            "  " + line for line in picture.draw(detail.picture, width - 2, max(4, shares[-1]))
        ]
    return headline + body + closing


def _headline(case: CaseResult, message: str, width: int) -> list[Line]:
    line = paint_verdict(case.verdict) + f" on {case.name}" + (f": {message}" if message else "")
    if case.verdict == "JE":  # The message names a file and a fix, and none of it may go.
        return wrap(line, width)
    return [clip(part, width) for part in wrap(clip(line, _MAX_FOLDS * width), width)]


def _fair_shares(wishes: list[int], room: int) -> list[int]:
    """Each gets what it wishes, or else an equal part of what the smaller ones leave."""
    shares = [0] * len(wishes)
    smallest_first = sorted(range(len(wishes)), key=wishes.__getitem__)
    for served, index in enumerate(smallest_first):
        shares[index] = min(wishes[index], max(2, room // (len(wishes) - served)))
        room -= shares[index]
    return shares


def _shortened(block: _Block, count: int) -> list[Line]:
    if len(block.lines) <= count:
        return block.lines
    if block.keeps_end:
        return [Line("…"), *block.lines[1 - count :]]
    return [*block.lines[: count - 1], Line("…")]


def _stderr_lines(stderr: str, width: int) -> list[Line]:
    """A line that names an error is folded. Others will be cut."""
    lines = []
    for line in split_lines(stderr):
        names_error = re.search("Error|Exception|error:", line.plain)
        lines += fold(line, width - _MARGIN, _MAX_FOLDS) if names_error else [line]
    return lines


def labelled(label: str, lines: list[Line], width: int) -> list[Line]:
    return [
        "  "
        + pad(paint("" if number else label, "faint"), _LABEL_WIDTH)
        + clip(line, width - _MARGIN)
        for number, line in enumerate(lines)
    ]


def _excerpts(detail: Detail, width: int) -> list[Line]:
    if not (detail.expected and detail.got):
        return []
    return [
        *labelled("expected", [_excerpt(detail.expected, "good", width - _MARGIN)], width),
        *labelled("got", [_excerpt(detail.got, "bad", width - _MARGIN)], width),
    ]


def _excerpt(excerpt: Excerpt, role: str, room: int) -> Line:
    differing = excerpt.differing.replace(" ", "·") or "(end)"
    return clip_start(excerpt.before, room // 3) + paint(differing, role) + excerpt.after


def explain_compile_error(message: str, advice: str, width: int, height: int) -> list[Line]:
    """From just before the first error: warnings may come earlier, and the rest follows from it."""
    lines = split_lines(with_short_paths(message))
    hint = wrap(advice, width, "  ")
    first_error = next((number for number, line in enumerate(lines) if "error" in line.plain), 0)
    start = max(0, min(first_error - 1, len(lines) - height))
    folded = [
        part for line in lines[start : start + height] for part in fold(line, width - 2, _MAX_FOLDS)
    ]
    kept = _shortened(_Block("", folded), max(2, height - 1 - len(hint)))
    return [paint_verdict("CE") + ": it does not compile", *("  " + line for line in kept), *hint]


def rerun_line(result: SolutionResult, case: CaseResult) -> Line:
    """It is left whole, to be copied: the terminal wraps it."""
    if case.name.isprintable():
        name = shlex.quote(case.name)
    else:
        name = "$'" + visible(case.name.replace("\\", "\\\\")).replace("'", "\\'") + "'"
    return "  " + pad(paint("rerun", "faint"), _LABEL_WIDTH) + f"{result.rerun} -k {name}"


def telling_case(result: SolutionResult) -> CaseResult | None:
    """The case to explain first: a fault of the judge's, else the first that was not expected."""
    faults = (case for case in result.cases if case.verdict == "JE")
    return next(faults, next(iter(result.unexpected), None))


def explain_surprise(result: SolutionResult, width: int, height: int) -> list[Line]:
    case = telling_case(result)
    if case:
        remark, rerun = wrap(result.expectation.remark, width, "  "), rerun_line(result, case)
        room = height - len(remark) - 1 - cells(rerun) // width
        return [*explain(case, width, room), *remark, rerun]
    if result.compile_error:
        return explain_compile_error(result.compile_error, result.compile_hint, width, height)
    return wrap(f"{result.surprise[:1].upper()}{result.surprise[1:]}.", width)
