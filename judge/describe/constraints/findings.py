"""What a sentence of a statement can say."""

from dataclasses import dataclass, replace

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


def as_guess(finding: Finding) -> Finding:
    """A rule from a sentence that was only partly understood must not reject a case."""
    if isinstance(finding, Text):
        return replace(finding, is_guess=True)
    return "~ " + finding.removeprefix("~ ") if isinstance(finding, str) else finding
