"""The choices that shape one input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from judge.formats.model import ColumnName

# Where a value is to lie in its range. "thin" is nearly low, and "greedy" takes the whole budget.
Pin = Literal["low", "high", "thin", "greedy", "free"]


class Unmet(Exception):
    """This try cannot meet a rule. Its text is the argument, if one rule is to blame."""


class Hints(NamedTuple):
    """Numbers and words that are worth trying, such as those in a program."""

    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()


@dataclass
class Style:
    rng: Random
    family: str
    # About how many values the input may hold. With 0, each count stays within `reach` instead.
    budget: int = 0
    reach: int = 3
    width: int = 3  # Small values lie within this of zero, or of their limit.
    is_cheap: bool = False  # All values are small.
    fills_budget: bool = False
    family_probability: float = 0.7  # The chance that a column follows the family.
    pins: Mapping[ColumnName, Pin] = field(default_factory=dict)
    hints: Hints = field(default_factory=Hints)
    seen: list[int] = field(default_factory=list)  # Numbers so far, for later ones to echo.

    def choose(self, known: Sequence[str] | Mapping[str, object], usual: Sequence[str]) -> str:
        """The family, if it is of this sort, or else one of the usual ones."""
        if self.family in known and self.rng.random() < self.family_probability:
            return self.family
        return self.rng.choice(usual)
