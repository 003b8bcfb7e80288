"""Cutting down the details that a run stores: it may have thousands of failures."""

import re
from dataclasses import replace

from judge.results.records import (
    Detail,
    Excerpt,
    Picture,
    first_differing_cell,
    first_special_cell,
    window_around,
)

_WINDOW_HEIGHT, _WINDOW_WIDTH = 5, 21
_CONTEXT_CHARACTERS = 24
_USUAL_CHARACTERS, _ABRIDGED_CHARACTERS = 4000, 160
_SIZE_LINE = re.compile(r"\n… [\d,]+ bytes in all\Z")


def is_whole(text: str) -> bool:
    """An input, answer or output that was cut ends in a line that gives its size."""
    return not _SIZE_LINE.search(text)


def with_short_texts(detail: Detail, characters: int = _USUAL_CHARACTERS) -> Detail:
    return replace(
        detail,
        input=_start(detail.input, characters),
        answer=_start(detail.answer, characters),
        output=_start(detail.output, characters),
        stderr=_end(detail.stderr, characters),
        dialogue=_end(detail.dialogue, characters),
    )


def abridged(detail: Detail) -> Detail:
    """What lies nearest to the difference. A detail that is short already stays as it is."""
    short = replace(
        with_short_texts(detail, _ABRIDGED_CHARACTERS),
        expected=detail.expected and _near_difference(detail.expected),
        got=detail.got and _near_difference(detail.got),
        picture=detail.picture and _small_window(detail.picture),
    )
    if short.expected and not (is_whole(short.answer) and is_whole(short.output)):
        short = replace(short, answer="", output="")  # The excerpts say more than their openings.
    return detail if short == detail else replace(short, abridged=True)


def _start(text: str, characters: int) -> str:
    if len(text) <= characters:
        return text
    found = _SIZE_LINE.search(text)
    if found:
        return text[: min(characters, found.start())] + found[0]
    size = len(text.encode(errors="replace")) + 1  # A detail holds a text without its last newline.
    return f"{text[:characters]}\n… {size:,} bytes in all"


def _end(text: str, characters: int) -> str:
    return text if len(text) <= characters else "…" + text[1 - characters :]


def _near_difference(excerpt: Excerpt) -> Excerpt:
    onward = (excerpt.differing + excerpt.after)[:_CONTEXT_CHARACTERS]
    differing, after = onward[: len(excerpt.differing)], onward[len(excerpt.differing) :]
    before = excerpt.before[-_CONTEXT_CHARACTERS:]
    return Excerpt(excerpt.line, excerpt.column, before, differing, after)


def _small_window(picture: Picture) -> Picture:
    centre = first_differing_cell(picture.expected, picture.got)
    y, x = centre or first_special_cell(picture.rows, picture.special) or (0, 0)
    # A row of the output may be too long, and differ only beyond the grid's edge.
    width = max([x + 1, *map(len, picture.rows)])
    rows = window_around(y, len(picture.rows), _WINDOW_HEIGHT)
    return picture.cut(rows, window_around(x, width, _WINDOW_WIDTH))
