"""Choosing which inputs to edit, so that rare answers come up again."""

import re
import threading

from judge.formats.model import Values

_KEPT_FOR_EACH_SORT = 20
_MAX_SORTS = 100


class Steering:
    def __init__(self, samples: list[Values]) -> None:
        self._samples = samples
        self._by_sort: dict[object, list[Values]] = {}
        self._lock = threading.Lock()
        self._recent: list[tuple[float, object, Values]] = []

    def note(self, progress: float, values: Values, answer: bytes) -> None:
        """Any thread may call this."""
        with self._lock:
            self._recent.append((progress, _sort_of(answer), values))

    def bases(self, until: float) -> list[list[Values]]:
        """Groups of inputs to edit. A rare sort of answer makes a group like any other."""
        with self._lock:
            settled = [one for one in self._recent if one[0] < until]
            self._recent = [one for one in self._recent if one[0] >= until]
        for _, sort, values in sorted(settled, key=lambda one: one[0]):
            if sort in self._by_sort or len(self._by_sort) < _MAX_SORTS:
                self._by_sort[sort] = [*self._by_sort.get(sort, ()), values][-_KEPT_FOR_EACH_SORT:]
        groups = list(self._by_sort.values())
        if self._samples:  # They get about a quarter of the edits.
            groups += [self._samples] * (1 + len(groups) // 3)
        return groups


def _sort_of(answer: bytes) -> object:
    """Answers such as Yes, -1, 0 and "a number of two digits" are each a sort."""
    words = answer[:200].split()[:8]
    sorts = {_sort_of_word(word) for word in words}
    if len(words) > 1:  # The mix of ordinary numbers in a list says little.
        sorts = {b"list"} | {sort for sort in sorts if not sort.isdigit() or sort == b"0"}
    return frozenset(sorts)


def _sort_of_word(word: bytes) -> bytes:
    if word != b"-1" and re.fullmatch(rb"-?[0-9.]{2,}", word):
        return b"9" * min(len(word), 4)
    return word if len(word) <= 2 or word.istitle() or word in (b"YES", b"yes") else b"word"
