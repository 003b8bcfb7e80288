"""What all passes share: an edit is made only when its turn comes, and None means "not valid"."""

from collections.abc import Callable, Iterator
from typing import Any

from judge.formats.making.plan import Plan
from judge.formats.making.style import Unmet
from judge.formats.model import Values
from judge.formats.shrinking.cutting import Editor, Span

Edit = Callable[[], Values | None]
Edits = Iterator[Edit]


def edit(plan: Plan, values: Values, change: Callable[..., None], *arguments: Any) -> Edit:
    """`change` gets an editor, then the arguments."""

    def edited() -> Values | None:
        editor = Editor(plan, values)
        try:
            change(editor, *arguments)
            return editor.finish()
        except Unmet:
            return None

    return edited


def spans(length: int, parts: int) -> list[Span]:
    """`length` items cut into about `parts` runs, the last run first."""
    step = max(1, -(-length // parts))
    return [(start, min(start + step, length)) for start in reversed(range(0, length, step))]


def doublings(first: int, last: int) -> Iterator[int]:
    """`first`, twice that, and so on until `last` is reached or passed."""
    while True:
        yield first
        if first >= last:
            return
        first *= 2
