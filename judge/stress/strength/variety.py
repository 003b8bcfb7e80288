"""Choosing the inputs that differ most from each other in what they put to the test."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

from judge.stress.strength.candidates import Candidate
from judge.stress.strength.mutants import MutantReport

Traits = dict[Hashable, float]  # Each with its weight.
_FADING = 0.5  # A trait is worth this much less each time it is seen again.
_WORDS_READ = 200


def traits_of(candidates: Sequence[Candidate], mutants: MutantReport) -> dict[Candidate, Traits]:
    traits: dict[Candidate, Traits] = {}
    for candidate in candidates:
        traits[candidate] = {("family", candidate.name): 1, ("size", candidate.size): 2}
        traits[candidate][("answer", candidate.answer)] = 1
        traits[candidate] |= dict.fromkeys(_answer_kinds(candidate.answer), 2)
        profile = mutants.profiles.get(candidate)
        for jump, times in profile.jumps.items() if profile else ():
            traits[candidate][("jump", jump, min(times, 8).bit_length())] = 0.1
    for mutant, screened in mutants.screened.items():
        if screened.is_complete:
            for candidate in traits.keys() & screened.differing:
                traits[candidate][mutant] = 1
    return traits


def _answer_kinds(answer: bytes) -> set[Hashable]:
    kinds: set[Hashable] = set()
    for word in answer.split(maxsplit=_WORDS_READ)[:_WORDS_READ]:
        is_plain = word in (b"-1", b"0", b"1") or (word.isalpha() and len(word) > 1)
        kinds.add(("word", word.lower()) if is_plain else ("length", len(word).bit_length()))
    return kinds


class Variety:
    """What the cases chosen so far have shown."""

    def __init__(self, traits: Mapping[Candidate, Traits]) -> None:
        self._traits = traits
        self._seen: Counter[Hashable] = Counter()

    def add(self, candidate: Candidate) -> None:
        self._seen.update(self._traits.get(candidate, {}).keys())

    def most_novel(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """Each is the best at the moment when it is asked for. Ties go to the smaller."""
        left = sorted(candidates, key=lambda candidate: candidate.length)
        while left:
            best = max(left, key=self._novelty)
            left.remove(best)
            yield best

    def _novelty(self, candidate: Candidate) -> float:
        traits = self._traits[candidate].items()
        return round(sum(weight * _FADING ** self._seen[trait] for trait, weight in traits), 6)
