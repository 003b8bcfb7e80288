"""Writing a formula's arithmetic in the grammar of formats."""

import re
from collections.abc import Callable

from judge.describe.drawn.formulas import Node
from judge.describe.spelling import quoted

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
