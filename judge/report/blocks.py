"""The labelled blocks of text that explain a failure, and fitting them to a screen."""

import re
from dataclasses import dataclass, replace

from judge.errors import with_short_paths
from judge.report.layout import UNLIMITED, cells, clip, clip_start, fold, pad
from judge.report.text import Line, data_lines, odd_spaces_escaped, paint, split_lines
from judge.results.abridging import is_whole
from judge.results.records import Detail, Excerpt, Picture

LABEL_WIDTH = 10
_MARGIN = LABEL_WIDTH + 2
MAX_FOLDS = 3


@dataclass(frozen=True)
class LabelledBlock:
    label: str
    lines: list[Line]
    keeps_end: bool = False  # Where it must be cut, its last lines are the telling ones.
    focus: int = 0  # Or else those around this one.


def shows_grid(text: str, drawn: Picture) -> bool:
    """Whether the text of the input has the whole picture in it, so that one of them will do."""
    is_uncut = bool(drawn.rows) and (len(drawn.rows), len(drawn.rows[0])) == (
        drawn.height,
        drawn.width,
    )
    return is_uncut and not drawn.expected and "\n".join(drawn.rows) in text


def has_long_lines(detail: Detail, width: int) -> bool:
    lines = [*data_lines(detail.answer), *data_lines(detail.output)]
    return any(cells(line) > width - _MARGIN - 2 for line in lines)


def answer_blocks(detail: Detail, width: int) -> list[LabelledBlock]:
    if not (detail.expected and detail.got):  # A checker ruled, or the run did not end well.
        return [
            LabelledBlock("answer", data_lines(detail.answer)),
            LabelledBlock("output", data_lines(detail.output)),
        ]
    has_both = is_whole(detail.answer) and is_whole(detail.output)
    is_drawn = detail.picture and detail.picture.expected and width < UNLIMITED // 2
    if is_drawn or not (has_both and (detail.answer or detail.output)):
        return excerpt_blocks(detail.expected, detail.got, width)
    return [
        _marked("expected", detail.answer, detail.expected, "good"),
        _marked("got", detail.output, detail.got, "bad"),
    ]


def _marked(label: str, text: str, difference: Excerpt, role: str) -> LabelledBlock:
    """The whole text, with the difference painted and, for plain screens, its line marked."""
    texts = text.replace("\r\n", "\n").removesuffix("\r").split("\n") if text else []
    lines = [Line(odd_spaces_escaped(line).expandtabs(4)) for line in texts]
    number = min(max(0, difference.line - 1), len(texts))
    if number == len(texts):
        lines.append(paint("(end)" if texts else "(nothing)", role))
    else:
        before, onward = (
            texts[number][: difference.column - 1],
            texts[number][difference.column - 1 :],
        )
        differing = difference.differing.rstrip("\r\n")
        if not onward.startswith(differing):  # The column counts bytes that are no characters.
            before, onward, differing = "", texts[number], texts[number]
        before, differing, after = map(
            odd_spaces_escaped, (before, differing, onward[len(differing) :])
        )
        lines[number] = before + paint(differing.replace(" ", "·"), role) + after
    if len(lines) > 1:
        lines[number] += paint("  <", role)
    return LabelledBlock(label, lines, focus=number)


def excerpt_blocks(expected: Excerpt, got: Excerpt, width: int) -> list[LabelledBlock]:
    return [
        LabelledBlock("expected", [_excerpt(expected, "good", width - _MARGIN)]),
        LabelledBlock("got", [_excerpt(got, "bad", width - _MARGIN)]),
    ]


def with_folds(block: LabelledBlock, width: int, room: int) -> LabelledBlock:
    """With its long lines broken. Folding stops once it is plain that they overflow the room."""
    if block.lines and not is_whole("\n" + block.lines[-1].plain):
        return block  # The text is cut already, so unfolding its lines would add little.
    parts = [
        part for line in block.lines[: room + 1] for part in fold(line, width - _MARGIN, room + 1)
    ]
    return replace(block, lines=parts)


def warning_lines(warnings: str, width: int) -> list[Line]:
    """The warnings themselves, without the source lines that the compiler quotes."""
    lines = split_lines(with_short_paths(warnings))
    told = [line.plain.replace("warning: ", "") for line in lines if "warning" in line.plain]
    return [part for text in told for part in fold(text, width - _MARGIN, 2)]


def fair_shares(wishes: list[int], room: int) -> list[int]:
    """Each gets what it wishes, or else an equal part of what the smaller ones leave.

    Wishes of 3, 20 and 30 lines in a room of 17 get 3, 7 and 7.
    """
    shares = [0] * len(wishes)
    smallest_first = sorted(range(len(wishes)), key=wishes.__getitem__)
    for served, index in enumerate(smallest_first):
        shares[index] = min(wishes[index], max(2, room // (len(wishes) - served)))
        room -= shares[index]
    return shares


def shortened(block: LabelledBlock, count: int) -> list[Line]:
    if len(block.lines) <= count:
        return block.lines
    if block.keeps_end:
        return [Line("…"), *block.lines[1 - count :]]
    if block.focus < count - 1:
        return [*block.lines[: count - 1], Line("…")]
    return [Line("…"), *block.lines[block.focus + 2 - count : block.focus + 1]]


def stderr_lines(stderr: str, width: int) -> list[Line]:
    """A line that names an error is folded. Others will be cut."""
    lines = []
    for line in split_lines(stderr):
        names_error = re.search("Error|Exception|error:", line.plain)
        lines += fold(line, width - _MARGIN, MAX_FOLDS) if names_error else [line]
    return lines


def labelled(label: str, lines: list[Line], width: int) -> list[Line]:
    return [
        "  "
        + pad(paint("" if number else label, "faint"), LABEL_WIDTH)
        + clip(line, width - _MARGIN)
        for number, line in enumerate(lines)
    ]


def _excerpt(excerpt: Excerpt, role: str, room: int) -> Line:
    before, differing, after = map(
        odd_spaces_escaped, (excerpt.before, excerpt.differing, excerpt.after)
    )
    return (
        clip_start(before, room // 3) + paint(differing.replace(" ", "·") or "(end)", role) + after
    )
