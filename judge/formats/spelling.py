"""Writing an expression for a reader."""

from judge.formats.model import Expr

_TIGHTNESS = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "%": 2, "^": 3}
_FUNCTIONS = {
    "least": "min",
    "greatest": "max",
    "length": "len",
    "size": "len",
    "occurrences": "count",
}


def spelt(expr: Expr, within: float = 0) -> str:
    """`within` is how tightly the operator around it binds."""
    if expr.op == "name":
        return str(expr.value)
    if expr.op == "position":
        return "i"
    if expr.op == "constant":
        return _constant(expr.value)
    if expr.op in ("index", "character"):
        head = expr.value or spelt(expr.args[0])
        indices = expr.args[1:] if expr.op == "character" else expr.args
        return head + "".join(f"[{spelt(index)}]" for index in indices)
    if expr.op.isalpha():
        return f"{_FUNCTIONS.get(expr.op, expr.op)}({', '.join(map(spelt, expr.args))})"
    tightness = _TIGHTNESS.get(expr.op, 0)
    text = spelt(expr.args[0], tightness) + expr.op + spelt(expr.args[1], tightness + 0.5)
    return f"({text})" if tightness < within else text


def _constant(value: object) -> str:
    text = f'"{value}"' if isinstance(value, str) else str(value)
    digits = text.removeprefix("-")
    if len(digits) > 7 and digits.rstrip("0") == "1":
        return text.replace(digits, f"10^{len(digits) - 1}")
    return text
