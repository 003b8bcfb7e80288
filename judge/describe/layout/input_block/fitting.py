"""Choosing, among the ways to read an Input block, one that the samples fit."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from judge.describe.document.formulas import Unreadable
from judge.describe.document.sections import Sections
from judge.describe.layout.input_block.drawing import DrawnItem, DrawnLine, split_lines
from judge.describe.layout.input_block.lines import STANDS_FOR_LINES, lay_out
from judge.describe.layout.seen_words import NamedInput, words_of
from judge.describe.layout.variables import StatedLayout
from judge.errors import JudgeError
from judge.formats.syntax import call, chain

Blocks = list[list[DrawnLine]]
Rebreak = Callable[[list[DrawnLine]], list[DrawnLine]]

_MAX_BLOCKS = 20
_NUMBERED_PART = re.compile(r"(?m)^([Qq]uery|[Cc]ase|[Tt]est) ?([0-9A-Z]) *$")
_TWO_INDICES = re.compile(r"_\{([0-9A-Z])([0-9A-Za-z](?:_\{\w\})?)\}")  # as in a_{1W}
_QUERY_IN_PROSE = re.compile(
    r"^(?:(?:Type|Query|タイプ|クエリ) ?\d ?[:.]? ?)?`?((?:\d|[-+?])"
    r"(?: [A-Za-z](?:_\{?\w\}?)?){0,6})`? ?(?::|$)",
    re.MULTILINE,
)


def read_input_block(
    sections: Sections, cases: Sequence[NamedInput], separate: frozenset[str]
) -> StatedLayout:
    """The first reading that fits the cases, with the words that each variable has in them."""
    first_error = None
    tried = set()
    for blocks in _readings(sections, cases):
        try:
            layout = lay_out(blocks(), separate)
            if layout.lines not in tried:
                tried.add(layout.lines)
                _collect_words(layout, cases)
                return layout
        except (Unreadable, JudgeError) as error:
            first_error = first_error or error
    if isinstance(first_error, JudgeError):
        raise JudgeError(f"The statement's Input block, as read, does not fit: {first_error}")
    raise _unreadable(first_error)


def _unreadable(reason: object) -> JudgeError:
    return JudgeError(
        f"The statement's Input block cannot be read: {str(reason)[:80] or 'it is malformed'}. "
        "Leave out the statement to infer the format from the cases, or write it by hand."
    )


def _readings(sections: Sections, cases: Sequence[NamedInput]) -> Iterator[Callable[[], Blocks]]:
    drawn = [block.text for block in sections.input if block.kind == "pre" and block.text.strip()]
    if not drawn and sections.input:
        raise JudgeError(
            "The Input section is in prose, and only one that draws the input's lines, as on "
            "AtCoder, can be read. Add the samples with `judge add`, and leave out the statement "
            "to infer the format from the cases. Or write the format by hand."
        )
    if not drawn:
        raise JudgeError(
            "This is not a statement: it has no Input section that draws the input's lines. "
            "Give the whole of an AtCoder problem's page."
        )
    if len(drawn) == 1 and STANDS_FOR_LINES.search(drawn[0]):
        prose = "\n".join(block.text for block in sections.input if block.kind != "pre")
        story = "\n".join(block.text for block in sections.story)
        queries = _QUERY_IN_PROSE.findall(prose) or _QUERY_IN_PROSE.findall(story)
        drawn += dict.fromkeys(queries)
    drawn = [_NUMBERED_PART.sub(r"\1_{\2}", text) for text in drawn[:_MAX_BLOCKS]]
    with_commas = [_TWO_INDICES.sub(r"_{\1,\2}", text) for text in drawn]
    first_lines = cases[0][1].split("\n", _MAX_BLOCKS)[:_MAX_BLOCKS] if cases else []
    broken = partial(_broken, widths=[len(line.split()) for line in first_lines])
    rebreaks: tuple[Rebreak, ...] = (list, _joined, broken)
    # A later block may only be an example.
    for texts in dict.fromkeys(map(tuple, (drawn, with_commas, drawn[:1]))):
        for rebreak, glue in product(rebreaks, (None, False, True)):
            yield partial(_blocks, texts, rebreak, glue)


def _blocks(texts: Sequence[str], rebreak: Rebreak, glue: bool | None) -> Blocks:
    blocks = [[_glued(line, glue) for line in rebreak(split_lines(text))] for text in texts]
    return [block for block in blocks if block]


def _glued(line: DrawnLine, glue: bool | None) -> DrawnLine:
    """Formulas show no spaces, so the drawing may mislead as to whether values touch."""
    if glue is None:
        return line
    has_dots = any(not item.letters for item in line)
    return tuple(replace(item, glued=glue and has_dots and n > 0) for n, item in enumerate(line))


def _joined(block: list[DrawnLine]) -> list[DrawnLine]:
    """A copy from a browser may put the touching cells of a row on lines of their own."""
    depth = max((len(item.indices) for line in block for item in line), default=0)
    lines: list[DrawnLine] = []
    for line in block:
        before = lines[-1] if lines else ()
        is_cell = len(line) == 1 and len(line[0].indices) == depth
        if is_cell and before and _is_same_row(before[0], line[0]):
            lines[-1] += (replace(line[0], glued=True),)
        elif is_cell and len(lines) > 1 and not before and _is_same_row(lines[-2][0], line[0]):
            lines[-2:] = [(*lines[-2], DrawnItem(""), replace(line[0], glued=True))]
        else:
            lines.append(line)
    return lines


def _is_same_row(first: DrawnItem, item: DrawnItem) -> bool:
    is_alike = item.letters == first.letters and len(item.indices) == len(first.indices) > 0
    return is_alike and item.indices[:-1] == first.indices[:-1]


def _broken(block: list[DrawnLine], widths: list[int]) -> list[DrawnLine]:
    """A copy joins a line that ends in a space to the next. `widths` are those of a sample."""
    lines: list[DrawnLine] = []
    for line in block:
        plain = next((n for n, item in enumerate(line) if item.indices), 0)
        lines += [line[:plain], line[plain:]] if plain else [line]
    for number, width in enumerate(widths):
        if number == len(lines) or any(item.indices or item.is_literal for item in lines[number]):
            break
        if 0 < width < len(lines[number]):
            lines[number : number + 1] = [lines[number][:width], lines[number][width:]]
    return lines


def _collect_words(layout: StatedLayout, cases: Sequence[NamedInput]) -> None:
    free = {variable.name for variable in layout.variables} - layout.counted
    drawn_in_cells = [(one.expr, one.width) for one in layout.variables if one.width]
    widths = [chain(call("len", string), "==", width) for string, width in drawn_in_cells]
    words = words_of(layout.lines, free, cases, widths)
    for variable in layout.variables:
        variable.seen = words[variable.name]
    if all(variable.seen == [variable.letters] for variable in layout.variables):
        raise Unreadable("it is the same as the sample")
