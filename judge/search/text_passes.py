"""Ways to make any text smaller. Only a validator can say which results are still inputs."""

from collections.abc import Iterator
from functools import partial

from judge.formats.shrink.editor import doublings, spans
from judge.search.shrink_loop import Edit, Pass

Edits = Iterator[Edit[str]]
_COUNTS_TRIED = 4


def text_size(text: str) -> tuple[int, str]:
    return len(text), text


def _joined(lines: list[list[str]]) -> str:
    return "".join(" ".join(line) + "\n" for line in lines)


def _split(text: str) -> list[list[str]]:
    return [line.split(" ") for line in text.splitlines()]


def _number(token: str) -> int | None:
    digits = token.removeprefix("-")
    return int(token) if digits.isascii() and digits.isdigit() and len(digits) < 40 else None


def _with_token(lines: list[list[str]], row: int, column: int, token: str) -> list[list[str]]:
    return [
        *lines[:row],
        [*lines[row][:column], token, *lines[row][column + 1 :]],
        *lines[row + 1 :],
    ]


def _recounted(lines: list[list[str]], row: int, column: int, dropped: int) -> str | None:
    """Lower a number by as many items as were dropped, in case it was their count."""
    if not (0 <= row < len(lines) and column < len(lines[row])):
        return None
    count = _number(lines[row][column])
    return None if count is None else _joined(_with_token(lines, row, column, str(count - dropped)))


def _after_drop(lines: list[list[str]], dropped: int, count_rows: set[int]) -> Edits:
    yield partial(_joined, lines)
    for row in sorted(count_rows):
        for column in range(_COUNTS_TRIED):
            yield partial(_recounted, lines, row, column, dropped)


def _drop_lines(text: str) -> Edits:
    lines = _split(text)
    for parts in doublings(2, len(lines)):
        for start, end in spans(len(lines), parts):
            yield from _after_drop(lines[:start] + lines[end:], end - start, {0})


def _drop_tokens(text: str) -> Edits:
    lines = _split(text)
    for row, tokens in enumerate(lines):
        if len(tokens) < 2:
            continue
        for parts in doublings(2, len(tokens)):
            for start, end in spans(len(tokens), parts):
                shorter = [*lines[:row], tokens[:start] + tokens[end:], *lines[row + 1 :]]
                yield from _after_drop(shorter, end - start, {0, row - 1, row})


def _shrink_tokens(text: str) -> Edits:
    lines = _split(text)

    def replaced(row: int, column: int, token: object) -> str:
        return _joined(_with_token(lines, row, column, str(token)))

    for row, tokens in enumerate(lines):
        for column, token in enumerate(tokens):
            if (number := _number(token)) is None:
                simpler: list[object] = [token[: len(token) // 2], token[1:], token[:-1]]
            else:
                sign, size = (-1 if number < 0 else 1), abs(number)
                steps = [size >> shift for shift in range(1, size.bit_length())]
                simpler = [0, 1, sign * (size // 10), *(sign * (size - step) for step in steps)]
            yield from (partial(replaced, row, column, other) for other in simpler if other != "")


TEXT_PASSES: list[Pass[str]] = [_drop_lines, _drop_tokens, _shrink_tokens]
