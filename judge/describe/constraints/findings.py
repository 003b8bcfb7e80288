"""What a sentence of a statement can say."""

from dataclasses import dataclass

from judge.describe.drawn.variables import Variable


@dataclass(frozen=True)
class Text:
    """A variable is a string. Each other field says more, if it is not empty."""

    variable: Variable
    alphabet: str = ""
    lengths: tuple[str, ...] = ()  # the exact length, or the least and the greatest
    once: str = ""
    at_least_once: str = ""
    choices: tuple[str, ...] = ()
    is_guess: bool = False  # about the alphabet


@dataclass(frozen=True)
class Real:
    variable: Variable
    decimals: int


@dataclass(frozen=True)
class Unchecked:
    """The sentence says more than the rules beside this do."""


Finding = str | Text | Real | Unchecked  # a str is a rule
