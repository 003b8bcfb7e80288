"""Choosing inputs that differ from each other, and whose answers do.

Each input has traits, such as its family, its rough length and the words of its answer. A trait is
worth less each time that it is seen again. So after three inputs with the answer No, the one in a
hundred with the answer Yes is the next to be chosen.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from judge.search.trial import Trial

_Traits = dict[Hashable, float]  # Each with its weight.
# This and the weights were tuned on the wrong AtCoder submissions of `benchmarks/generating.py`.
_WORTH_OF_A_REPEAT = 0.7
_WORDS_READ = 200


class Variety:
    def __init__(self, chosen: Iterable[Trial]) -> None:
        self._times_seen = Counter(trait for trial in chosen for trait in _traits_of(trial))

    def most_novel_first(self, trials: Iterable[Trial]) -> Iterator[Trial]:
        """Each adds most to all that came before it. Ties go to the smaller."""
        left = {trial: _traits_of(trial) for trial in sorted(trials, key=lambda one: one.length)}
        while left:
            best = max(left, key=lambda trial: self._novelty(left[trial]))
            self._times_seen.update(left.pop(best).keys())
            yield best

    def _novelty(self, traits: _Traits) -> float:
        return sum(
            weight * _WORTH_OF_A_REPEAT ** self._times_seen[trait]
            for trait, weight in traits.items()
        )


def _traits_of(trial: Trial) -> _Traits:
    answer = trial.answer or b""
    traits: _Traits = {
        ("family", trial.candidate.name): 0.2,
        ("origin", trial.candidate.origin): 1,
        ("input length", len(trial.text).bit_length()): 1,
        ("answer", answer): 1,
    }
    for word in answer.split(maxsplit=_WORDS_READ)[:_WORDS_READ]:
        if word in (b"-1", b"0", b"1", b"YES", b"NO") or word.istitle():
            traits["word", word] = 1
        else:
            traits["word length", len(word).bit_length()] = 1
    return traits
