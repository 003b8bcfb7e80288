"""The loop that shrinks a failing value. It knows nothing of formats, programs or processes."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

# A pass proposes edits. Each is computed only when its turn comes, and None means "not valid".
type Edit[Value] = Callable[[], Value | None]
type Pass[Value] = Callable[[Value], Iterable[Edit[Value]]]
_MAX_REPEATS = 8


def shrink[Value: Hashable](
    best: Value,
    passes: Sequence[Pass[Value]],
    size: Callable[[Value], Any],
    first_failing: Callable[[Iterator[Value]], Value | None],
    goes_on: Callable[[], bool] = lambda: True,
) -> Iterator[Value]:
    """Yield ever smaller values that still fail, until no pass finds one.

    Say that a list fails if it holds a 7, and that a pass proposes to drop each item in turn. From
    [1, 7, 3], edit 0 gives [7, 3], which fails. The pass is asked again and resumed at edit 0,
    where [3] passes and is remembered as harmless. Edit 1 gives [7]. All the passes are then run
    once more, find nothing, and the loop ends.

    `first_failing` may look ahead, to try several at once. What it looked at beyond its answer
    is forgotten, so the result does not depend on how far it looks.
    """
    harmless: set[int] = set()  # Hashes of values that do not fail.

    def untried(
        edits: Iterable[Edit[Value]], start: int, places: dict[int, int]
    ) -> Iterator[Value]:
        """The smaller values from edit `start` on. `places` gets each one's place, by its hash."""
        to_beat = size(best)
        for place, edit in islice(enumerate(edits), start, None):
            if not goes_on():
                return
            value = edit()
            if value is None or hash(value) in harmless or hash(value) in places:
                continue
            if size(value) < to_beat:
                places[hash(value)] = place
                yield value

    improved = True
    while improved and goes_on():
        improved = False
        for propose in passes:
            start = repeats = 0
            while goes_on():
                places: dict[int, int] = {}
                better = first_failing(untried(propose(best), start, places))
                if better is None:
                    harmless.update(places)
                    break
                # The edits before this one were of no use just now, so go on from here.
                repeats = repeats + 1 if places[hash(better)] == start else 0
                start = places[hash(better)]
                harmless.update(key for key, place in places.items() if place < start)
                if repeats == _MAX_REPEATS:  # One small step goes on working, so a larger may too.
                    start = repeats = 0
                improved = True
                best = better
                yield best
