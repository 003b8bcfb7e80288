"""Choosing the inputs that put most to the test, and that differ most from each other."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from judge.search.strength.candidates import Candidate
from judge.search.strength.mutants import MutantReport

Traits = dict[Hashable, float]  # Each with its weight.
_FADING = 0.7  # A trait is worth this much each time it is seen again.
_KEENNESS_WEIGHT = 2
_WORDS_READ = 200


class Variety:
    """What the cases chosen so far have shown."""

    def __init__(self, candidates: Sequence[Candidate], mutants: MutantReport) -> None:
        self._traits = {candidate: _traits_of(candidate) for candidate in candidates}
        # Inputs that expose the subtle mutants are the likeliest to expose real bugs as well.
        self._keenness = dict.fromkeys(candidates, 0.0)
        for mutant, screened in mutants.screened.items():
            if screened.is_complete:
                for candidate in self._traits.keys() & screened.differing:
                    self._traits[candidate][mutant] = 1
                    self._keenness[candidate] += len(screened.differing) ** -0.5
        self._keenest = max(self._keenness.values(), default=0) or 1
        self._seen: Counter[Hashable] = Counter()

    def add(self, candidate: Candidate) -> None:
        self._seen.update(self._traits[candidate].keys())

    def best_first(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """Each adds most to those before it. Ties go to the smaller."""
        left = sorted(candidates, key=lambda candidate: candidate.length)
        while left:
            best = max(left, key=self._merit)
            left.remove(best)
            self.add(best)
            yield best

    def _merit(self, candidate: Candidate) -> float:
        traits = self._traits[candidate].items()
        novelty = sum(weight * _FADING ** self._seen[trait] for trait, weight in traits)
        return novelty + _KEENNESS_WEIGHT * self._keenness[candidate] / self._keenest


def _traits_of(candidate: Candidate) -> Traits:
    traits: Traits = {
        ("family", candidate.name): 0.2,
        ("size", candidate.size): 1,
        ("input length", len(candidate.text).bit_length()): 1,
        ("answer", candidate.answer): 1,
    }
    for word in candidate.answer.split(maxsplit=_WORDS_READ)[:_WORDS_READ]:
        if word in (b"-1", b"0", b"1") or word.istitle() or word in (b"YES", b"NO"):
            traits["word", word] = 1
        else:
            traits["word length", len(word).bit_length()] = 1
    return traits
