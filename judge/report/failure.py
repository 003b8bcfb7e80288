"""Explaining one case's verdict. Every format shows these same lines."""

from dataclasses import replace

from judge.errors import pasteable, with_short_paths
from judge.report import picture
from judge.report.blocks import (
    LABEL_WIDTH,
    MAX_FOLDS,
    LabelledBlock,
    answer_blocks,
    excerpt_blocks,
    fair_shares,
    has_long_lines,
    labelled,
    shortened,
    shows_grid,
    stderr_lines,
    warning_lines,
    with_folds,
)
from judge.report.layout import cells, clip, fold, pad, wrap
from judge.report.text import (
    Line,
    data_lines,
    odd_spaces_escaped,
    paint,
    paint_verdict,
    split_lines,
)
from judge.results.expectation import TOO_WEAK
from judge.results.records import CaseResult, Detail, SolutionResult

_FLAKY = "Flaky: a second run, cold and alone, gave another verdict."
_HIDDEN = "A secret case: --reveal shows its details."


def explain(case: CaseResult, width: int, height: int, warnings: str = "") -> list[Line]:
    """About `height` lines at most, whatever the case holds."""
    detail = case.detail or Detail()
    first_line, _, more = shown_message(case).partition("\n")
    headline = _headline(case, first_line, width)
    notes = [detail.hint, _FLAKY if case.flaky else "", _HIDDEN if case.hidden else ""]
    closing = [line for note in notes for line in wrap(note, width, "  ")]
    room = height - len(headline) - len(closing)
    before = [
        LabelledBlock("", split_lines(more)),
        LabelledBlock("input", data_lines(detail.input)),
    ]
    after = [
        LabelledBlock("dialogue", data_lines(detail.dialogue), keeps_end=True),
        LabelledBlock("stderr", stderr_lines(detail.stderr, width), keeps_end=True),
        LabelledBlock("warning", warning_lines(warnings, width)),
    ]
    if detail.picture and shows_grid(detail.input, detail.picture):
        before[1] = LabelledBlock("input", picture.painted_within(before[1].lines, detail.picture))
        detail = replace(detail, picture=None)
    picture_height = len(detail.picture.rows) + 3 if detail.picture else 0
    blocks = [*before, *answer_blocks(detail, width), *after]
    folded = [with_folds(block, width, room) for block in blocks]
    if sum(len(block.lines) for block in folded) + picture_height <= room:
        blocks = folded
    elif detail.expected and detail.got and has_long_lines(detail, width):
        blocks = [*before, *excerpt_blocks(detail.expected, detail.got, width), *after]
    blocks = [block for block in blocks if block.lines]
    *shares, picture_share = fair_shares(
        [*(len(block.lines) for block in blocks), picture_height], room
    )
    body = []
    if detail.picture:
        body = [
            "  " + line for line in picture.draw(detail.picture, width - 2, max(4, picture_share))
        ]
    for block, share in zip(blocks, shares, strict=True):
        body += labelled(block.label, shortened(block, share), width)
    return headline + body + closing


def shown_message(case: CaseResult) -> str:
    """That of a JE names files. Any other may quote the output."""
    return case.message if case.verdict == "JE" else odd_spaces_escaped(case.message)


def _headline(case: CaseResult, message: str, width: int) -> list[Line]:
    if case.unjudged:
        return wrap(paint("Not judged", "limit") + f": {case.name} has no answer", width)
    line = paint_verdict(case.verdict) + f" on {case.name}" + (f": {message}" if message else "")
    if case.verdict == "JE":  # The message names a file and a fix, and none of it may go.
        return wrap(line, width)
    return [clip(part, width) for part in wrap(clip(line, MAX_FOLDS * width), width)]


def explain_compile_error(message: str, advice: str, width: int, height: int) -> list[Line]:
    """From just before the first error: warnings may come earlier, and the rest follows from it."""
    lines = split_lines(with_short_paths(message))
    hint = wrap(advice, width, "  ")
    first_error = next((number for number, line in enumerate(lines) if "error" in line.plain), 0)
    start = max(0, min(first_error - 1, len(lines) - height))
    folded = [
        part for line in lines[start : start + height] for part in fold(line, width - 2, MAX_FOLDS)
    ]
    kept = shortened(LabelledBlock("", folded), max(2, height - 1 - len(hint)))
    return [paint_verdict("CE") + ": it does not compile", *("  " + line for line in kept), *hint]


def case_option(name: str) -> str:
    """What to add to a solution's rerun command to select one case."""
    return pasteable("-k", name)


def rerun_line(result: SolutionResult, case: CaseResult) -> Line:
    """It is left whole, to be copied: the terminal wraps it."""
    command = f"{result.rerun} {case_option(case.name)}"
    return "  " + pad(paint("rerun", "faint"), LABEL_WIDTH) + command


def telling_case(result: SolutionResult) -> CaseResult | None:
    """The case to explain first: a fault of the judge's, else the first new failure."""
    faults = [case for case in result.cases if case.verdict == "JE"]
    new = [case for case in result.unexpected if not case.excused]
    return next(iter(faults or new or result.unexpected), None)


def explain_surprise(result: SolutionResult, width: int, height: int) -> list[Line]:
    case = telling_case(result)
    if case:
        remark, rerun = wrap(result.expectation.remark, width, "  "), rerun_line(result, case)
        room = height - len(remark) - 1 - cells(rerun) // width
        return [*explain(case, width, room, result.warnings), *remark, rerun]
    if result.compile_error:
        return explain_compile_error(result.compile_error, result.compile_hint, width, height)
    text = f"{result.surprise[:1].upper()}{result.surprise[1:]}."
    if result.surprise.endswith(TOO_WEAK) and result.strengthen:
        text += f" `{result.strengthen}` looks for cases that do."
    return wrap(text, width)
