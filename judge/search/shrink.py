"""Making a failing value smaller. This knows nothing of formats, programs or processes."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

Value = TypeVar("Value", bound=Hashable)
Item = TypeVar("Item")
# A pass proposes edits. Each is computed only when its turn comes, and None means "not valid".
Edit = Callable[[], Value | None]
Pass = Callable[[Value], Iterable[Edit[Value]]]
_MAX_REPEATS = 8


def shrink(
    best: Value,
    passes: Sequence[Pass[Value]],
    size: Callable[[Value], Any],
    first_failing: Callable[[Iterator[Value]], Value | None],
    goes_on: Callable[[], bool] = lambda: True,
) -> Iterator[Value]:
    """Yield ever smaller values that still fail, until no pass finds one.

    `first_failing` may look ahead, to try several at once. What it looked at beyond its answer
    is forgotten, so the result does not depend on how far it looks.
    """
    harmless: set[int] = set()

    def candidates(
        edits: Iterable[Edit[Value]], start: int, drawn: dict[int, int]
    ) -> Iterator[Value]:
        to_beat = size(best)
        for place, edit in islice(enumerate(edits), start, None):
            if not goes_on():
                return
            value = edit()
            is_new = value is not None and hash(value) not in harmless and hash(value) not in drawn
            if value is not None and is_new and size(value) < to_beat:
                drawn[hash(value)] = place
                yield value

    improved = True
    while improved and goes_on():
        improved = False
        for propose in passes:
            start = repeats = 0
            while goes_on():
                drawn: dict[int, int] = {}
                better = first_failing(candidates(propose(best), start, drawn))
                if better is None:
                    harmless.update(drawn)
                    break
                # The edits before this one have just failed, so go on from here.
                repeats = repeats + 1 if drawn[hash(better)] == start else 0
                start = drawn[hash(better)]
                harmless.update(key for key, place in drawn.items() if place < start)
                if repeats == _MAX_REPEATS:  # One small step goes on working, so a larger may too.
                    start = repeats = 0
                improved = True
                best = better
                yield best
