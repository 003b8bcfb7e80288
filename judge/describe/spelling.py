"""Writing formulas and words in the grammar of formats."""

import re
from collections.abc import Callable, Iterable
from string import ascii_lowercase, ascii_uppercase, digits

from judge.describe.drawn.formulas import Node, Unreadable

_STRENGTH = {"+": 1, "-": 1, "negative": 1, "*": 2, "/": 2, "//": 2, "%": 2, "^": 3}
_ATOM = 4


def spelt(node: Node, spell_symbol: Callable[[Node], str]) -> str:
    """Arithmetic, with every part that is not a number or an operator left to `spell_symbol`."""

    def operand(part: Node, strength: int) -> str:
        text = spelt(part, spell_symbol)
        return f"({text})" if _STRENGTH.get(part.kind, _ATOM) < strength else text

    if node.kind in ("number", "verbatim"):
        return node.text
    if node.kind == "word":
        return quoted(node.text)
    if node.kind == "negative":
        return "-" + operand(node.parts[0], 2)
    if node.kind in ("call", "tuple"):
        return f"{node.text}({', '.join(spelt(part, spell_symbol) for part in node.parts)})"
    if node.kind not in _STRENGTH:
        return spell_symbol(node)
    left, right = node.parts
    strength = _STRENGTH[node.kind]
    if node.kind == "^":
        return f"{operand(left, _ATOM)}^{operand(right, _ATOM)}"
    text = f"{operand(left, strength)}{node.kind}{operand(right, strength + 1)}"
    return re.sub(r"^(\d+(?:\.\d+)?)\*10\^(\d+)$", r"\1e\2", text)


def quoted(word: str) -> str:
    if not word.isprintable() or ('"' in word and "'" in word):
        raise Unreadable(word)
    return f"'{word}'" if '"' in word else f'"{word}"'


def alphabet(characters: Iterable[str]) -> str:
    """A quoted alphabet, with long runs as ranges."""
    left = dict.fromkeys(characters)
    ranges = ""
    for family in (ascii_lowercase, ascii_uppercase, digits):
        for run in "".join(c if c in left else " " for c in family).split():
            if len(run) > 4:
                ranges += f"{run[0]}-{run[-1]}"
                left = {c: None for c in left if c not in run}
    # At the end, a hyphen cannot be taken for a range.
    return quoted(ranges + "".join(sorted(left, key="-".__eq__)))


def any_word(name: str) -> str:
    """A rule that only makes a value text, as a guess rejects nothing."""
    return f'~ string({name}, "a")'


def one_of(name: str, choices: Iterable[str]) -> str:
    listed = list(dict.fromkeys(choices))
    return f"{name} == {listed[0]}" if len(listed) == 1 else f"{name} in ({', '.join(listed)})"


def repeated(count: str, body: list[str]) -> list[str]:
    if len(body) == 1 and not body[0].startswith("repeat"):
        return [f"repeat {count}: {body[0]}"]
    return [f"repeat {count}:", *("    " + line for line in body)]
