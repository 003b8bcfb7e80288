"""The characters that a string may hold."""

from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase, digits

from judge.formats.model import Expr
from judge.formats.syntax import call, quoted

_FEW_CHARACTERS = 5


def alphabet(characters: Iterable[str]) -> Expr:
    """As `string` and `grid` take it, with long runs as ranges."""
    left = dict.fromkeys(characters)
    ranges = ""
    for family in (ascii_lowercase, ascii_uppercase, digits):
        for run in "".join(c if c in left else " " for c in family).split():
            if len(run) > 4:
                ranges += f"{run[0]}-{run[-1]}"
                left = {c: None for c in left if c not in run}
    # At the end, a hyphen cannot be taken for a range.
    return quoted(ranges + "".join(sorted(left, key="-".__eq__)))


def likely_alphabet(words: Iterable[str]) -> str:
    """The characters seen, and all letters or digits if many of their kind were."""
    seen = sorted(c for c in set("".join(words)) if c.isprintable())
    for family in (ascii_lowercase, ascii_uppercase, digits):
        if sum(character in family for character in seen) > _FEW_CHARACTERS + (family != digits):
            seen += family
    return "".join(dict.fromkeys(seen)) or ascii_lowercase


def total_count(rows: Expr, character: str) -> Expr:
    """How often it occurs in all the rows together."""
    return call("sum", call("count", rows, quoted(character)))
