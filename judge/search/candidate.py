"""An input that comes from no case file."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import BinaryIO

from judge.formats.model import Values
from judge.process.streams import anonymous_file, chunks, seal


class Origin(StrEnum):
    """How a candidate was made."""

    # From the format, at one of its generator's sizes.
    TINY = auto()
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    LARGER = auto()  # Past 10^5 values, at a fraction of the cost of the bounds.
    MAX = auto()
    # From the format, in other ways.
    EDITED = auto()  # A small change to a case.
    HINTED = auto()  # With the numbers and words that the programs mention.
    LOOSENED = auto()  # It may break a guess. `guesses.py` says how.
    WIDENED = auto()  # It may pass a guessed upper bound.
    UNUSUAL = auto()  # It may hold a zero, a negative number or a letter that no case has.
    AT_BOUND = auto()
    PACKED = auto()  # The tests of many small inputs, as one input.

    GENERATOR = auto()  # Printed by the user's program.
    GIVEN = auto()  # By the user, a stored case or a step of shrinking.

    @property
    def is_heavy(self) -> bool:
        return self in (Origin.LARGE, Origin.LARGER, Origin.MAX)


@dataclass(frozen=True, eq=False)
class Candidate:
    text: str
    origin: Origin = Origin.GIVEN
    name: str = ""  # Fit for a case, like "max-serpentine".
    family: str = ""  # Of the generator's patterns, like "serpentine".
    size: str = ""  # For a reader, like "3x4".
    values: Values | None = None  # If it was made from the format.
    broken_guesses: tuple[str, ...] = ()

    @property
    def data(self) -> bytes:
        return self.text.encode(errors="surrogateescape")

    def as_file(self) -> BinaryIO:
        return seal(anonymous_file([self.data]))


def text_of(file: BinaryIO) -> str:
    return b"".join(chunks(file)).decode(errors="surrogateescape")
