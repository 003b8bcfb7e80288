"""The cell of a grid that a reader wants to see first."""

from collections.abc import Sequence
from itertools import zip_longest

Place = tuple[int, int]


def first_differing_cell(expected: Sequence[str], got: Sequence[str]) -> Place | None:
    for y, (ours, theirs) in enumerate(zip_longest(expected, got[: len(expected)], fillvalue="")):
        if ours != theirs:
            pairs = enumerate(zip_longest(ours, theirs))
            return y, next(x for x, (wanted, found) in pairs if wanted != found)
    return None


def first_special_cell(rows: Sequence[str], special: str) -> Place | None:
    for cell in special:
        for y, row in enumerate(rows):
            if cell in row:
                return y, row.index(cell)
    return None
