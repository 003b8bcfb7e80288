"""What became of the inputs of a search, and whether good news can rest on them."""

from collections import Counter

from judge.search.trial import Fate, Trial

ENOUGH_INPUTS = 10
# If fewer than 50 inputs were usable and ten times as many were lost, they are probably trivial.
_PLENTY, _MOST_LOST_FOR_EACH = 50, 10
# A generator ignores its seed if its output changes less than once in ten draws. One that picks
# among just two inputs still changes every other time, but one seeded by the clock does not.
_FEWEST_DRAWS, _MOST_DRAWS_FOR_A_CHANGE = 5, 10


class Coverage:
    """Each distinct input counts once."""

    def __init__(self) -> None:
        self.counts = Counter[Fate]()
        self.first_lost: dict[Fate, Trial] = {}
        self.draws = 0
        self._seen: set[int] = set()
        self._last: int | None = None
        self._changes = 0
        self._answers: set[int] = set()

    def note(self, trial: Trial) -> None:
        """Call it in the order in which the inputs were drawn."""
        key = hash(trial.text)
        self.draws += 1
        self._changes += self._last not in (None, key)
        self._last = key
        if key not in self._seen:
            self._seen.add(key)
            self.counts[trial.fate] += 1
        if trial.fate != Fate.USABLE:
            self.first_lost.setdefault(trial.fate, trial)
        if trial.answer:
            self._answers.add(hash(trial.answer))

    @property
    def usable(self) -> int:
        return self.counts[Fate.USABLE]

    @property
    def has_one_answer(self) -> bool:
        return len(self._answers) == 1 and self.usable > 1

    @property
    def draws_for_each(self) -> float:
        """How often an input came up, on average. Much more than once shows a small range."""
        return self.draws / max(1, len(self._seen))

    @property
    def ignores_seed(self) -> bool:
        """For a generator: whether it goes on printing one input, whatever its seed."""
        is_stuck = self._changes * _MOST_DRAWS_FOR_A_CHANGE < self.draws
        return is_stuck and self.draws >= _FEWEST_DRAWS and self.usable < _PLENTY

    def is_next_to_nothing(self, *, is_exhausted: bool, enough: int = ENOUGH_INPUTS) -> bool:
        """`is_exhausted` says that there are no other inputs to try."""
        lost = self.counts.total() - self.usable
        if is_exhausted and self.usable >= max(1, lost - self.counts[Fate.REJECTED]):
            return False
        is_trivial = self.usable < _PLENTY and lost > _MOST_LOST_FOR_EACH * self.usable
        return self.usable < enough or is_trivial

    @property
    def main_loss(self) -> Fate | None:
        """What became of most inputs, if they were not usable."""
        fate = max(Fate, key=self.counts.__getitem__)
        return None if fate == Fate.USABLE else fate

    def summary(self) -> str:
        plural = "" if self.usable == 1 else "s"
        return f"{self.usable:,} distinct input{plural}"

    def shortfall(self) -> str:
        return f"only {self.summary()}" if self.usable else "no input"


def ignored_seed(generator: str, coverage: Coverage) -> str:
    return (
        f"{generator} gave {coverage.summary()} for {coverage.draws:,} seeds. "
        "Seed its random numbers with its first argument."
    )
