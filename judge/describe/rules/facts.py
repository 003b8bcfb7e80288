"""What a sentence of a statement can say."""

from dataclasses import dataclass, replace

from judge.describe.layout.variables import StatedVariable
from judge.formats.model import Expr
from judge.formats.operations import Op

_PLAIN: tuple[Op, ...] = ("name", "number", "list", "negative", "+", "-", "*", "^")


@dataclass(frozen=True)
class Text:
    """A variable is a string. Each other field says more, if it is not empty."""

    variable: StatedVariable
    alphabet: str = ""
    lengths: tuple[Expr, ...] = ()  # the exact length, or the least and the greatest
    once: str = ""
    at_least_once: str = ""
    choices: tuple[str, ...] = ()
    is_guess: bool = False  # about the alphabet


@dataclass(frozen=True)
class Decimals:
    """A variable is a real number."""

    variable: StatedVariable
    most: int


@dataclass(frozen=True)
class Unchecked:
    """The sentence says more than the rules beside this do."""


@dataclass(frozen=True)
class Guess:
    """A rule from a sentence that was only partly understood. It must not reject a case."""

    rule: Expr


Fact = Expr | Guess | Text | Decimals | Unchecked  # An Expr is a rule, as it is written.


def as_guess(fact: Fact) -> Fact:
    if isinstance(fact, Text):
        return replace(fact, is_guess=True)
    return Guess(fact) if isinstance(fact, Expr) else fact


def as_certain(fact: Fact) -> Fact:
    return fact.rule if isinstance(fact, Guess) else fact


def is_plain_arithmetic(expr: Expr) -> bool:
    """Like `2*N-1` and `10^9`, it has no function, index, division or parentheses."""
    for part in expr.walk():
        holds_a_sum = any(operand.op in ("+", "-") for operand in part.args)
        if part.op not in _PLAIN or (holds_a_sum and part.op in ("*", "^")):
            return False
    return True
