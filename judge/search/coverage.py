"""What became of the inputs of a search, and whether good news can rest on them."""

from collections import Counter
from enum import Enum, auto

ENOUGH_INPUTS = 10
# Short of this many, an input that is judged among so many lost ones is probably a trivial one.
_PLENTY, _MOST_LOST_FOR_EACH = 50, 10
# Even a coin changes sides every other throw. A generator seeded by the clock does far less often.
_FEWEST_DRAWS, _MOST_DRAWS_FOR_A_CHANGE = 5, 10


class Fate(Enum):
    JUDGED = auto()  # Its output was compared, or it was run if there is nothing to compare with.
    REJECTED = auto()  # By the validator.
    REFERENCE_FAILED = auto()
    REFERENCE_TOO_SLOW = auto()
    SOLUTION_TOO_SLOW = auto()  # It was given only a moment, or like inputs had met a limit.


class Coverage:
    """Each distinct input counts once."""

    def __init__(self) -> None:
        self.counts = Counter[Fate]()
        self.draws = 0
        self._seen: set[int] = set()
        self._last: int | None = None
        self._changes = 0
        self._answers: set[int] = set()

    def note(self, text: str, fate: Fate, answer: bytes | None = None) -> None:
        """Call it in the order in which the inputs were drawn."""
        key = hash(text)
        self.draws += 1
        self._changes += self._last not in (None, key)
        self._last = key
        if key not in self._seen:
            self._seen.add(key)
            self.counts[fate] += 1
        if answer:
            self._answers.add(hash(answer))

    @property
    def judged(self) -> int:
        return self.counts[Fate.JUDGED]

    @property
    def has_one_answer(self) -> bool:
        return len(self._answers) == 1 and self.judged > 1

    @property
    def draws_for_each(self) -> float:
        """How often an input came up, on average. Much more than once shows a small range."""
        return self.draws / max(1, len(self._seen))

    @property
    def ignores_seed(self) -> bool:
        """For a generator: whether it goes on printing one input, whatever its seed."""
        is_stuck = self._changes * _MOST_DRAWS_FOR_A_CHANGE < self.draws
        return is_stuck and self.draws >= _FEWEST_DRAWS and self.judged < _PLENTY

    def is_next_to_nothing(self, *, is_exhausted: bool, enough: int = ENOUGH_INPUTS) -> bool:
        """`is_exhausted` says that there are no other inputs to try."""
        lost = self.counts.total() - self.judged
        if is_exhausted and self.judged >= max(1, lost - self.counts[Fate.REJECTED]):
            return False
        is_trivial = self.judged < _PLENTY and lost > _MOST_LOST_FOR_EACH * self.judged
        return self.judged < enough or is_trivial

    @property
    def main_loss(self) -> Fate | None:
        """What became of most inputs, if they were not judged."""
        fate = max(Fate, key=self.counts.__getitem__)
        return None if fate == Fate.JUDGED else fate

    def summary(self) -> str:
        plural = "" if self.judged == 1 else "s"
        return f"{self.judged:,} distinct input{plural}"

    def shortfall(self) -> str:
        return f"only {self.summary()}" if self.judged else "no input"


def ignored_seed(generator: str, coverage: Coverage) -> str:
    return (
        f"{generator} gave {coverage.summary()} for {coverage.draws:,} seeds. "
        "Seed its random numbers with its first argument."
    )
