"""Adding and comparing formulas, as counts and indices need, and making expressions of them."""

from collections.abc import Callable

from judge.describe.document.formulas import Formula, numeral
from judge.formats import syntax
from judge.formats.model import Expr


def as_integer(node: Formula) -> int | None:
    if node.kind == "negative":
        value = as_integer(node.parts[0])
        return None if value is None else -value
    is_integer = node.kind == "number" and node.text.isdigit() and len(node.text) < 30
    return int(node.text) if is_integer else None


def terms(node: Formula) -> dict[Formula | None, int]:
    """A formula as a sum: the factor of each term, with the constant under None."""
    value = as_integer(node)
    if value is not None:
        return {None: value} if value else {}
    if node.kind in ("+", "-"):
        left, right = map(terms, node.parts)
        sign = 1 if node.kind == "+" else -1
        total = {term: left.get(term, 0) + sign * right.get(term, 0) for term in left | right}
        return {term: factor for term, factor in total.items() if factor}
    if node.kind == "*":
        scale = as_integer(node.parts[0])
        if scale:
            return {term: scale * factor for term, factor in terms(node.parts[1]).items()}
    return {node: 1}


def combined(*added: Formula, minus: tuple[Formula, ...] = ()) -> Formula:
    """A sum in its simplest form: `N-1` plus `1` is `N`."""
    total = numeral(0)
    for node in added:
        total = Formula("+", parts=(total, node))
    for node in minus:
        total = Formula("-", parts=(total, node))
    result = None
    ordered = sorted(terms(total).items(), key=lambda item: (item[1] < 0, item[0] is None))
    for term, factor in ordered:
        part = numeral(abs(factor))
        if term is not None:
            part = term if abs(factor) == 1 else Formula("*", parts=(part, term))
        if result is None:
            result = part if factor > 0 else Formula("negative", parts=(part,))
        else:
            result = Formula("+" if factor > 0 else "-", parts=(result, part))
    return result or numeral(0)


def difference(left: Formula, right: Formula) -> int | None:
    """How much larger `left` is, if that is a constant."""
    return as_integer(combined(left, minus=(right,)))


def replaced(node: Formula, old: Formula, new: Formula) -> Formula:
    if node == old:
        return new
    return Formula(node.kind, node.text, tuple(replaced(part, old, new) for part in node.parts))


def as_expr(node: Formula, translate_symbol: Callable[[Formula], Expr]) -> Expr:
    """Arithmetic in the terms of a format. All else is left to `translate_symbol`."""
    parts = (as_expr(part, translate_symbol) for part in node.parts)
    match node.kind:
        case "number":
            return syntax.number(node.text)
        case "word":
            return syntax.quoted(node.text)
        case "position":
            return syntax.name(node.text)
        case "call":
            return syntax.call(node.text, *parts)
        case "negative":
            return _negated(*parts)
        case "*":
            return _product(*parts)
        case "+" | "-" | "/" | "//" | "%" | "^" | "tuple":
            return syntax.operation(node.kind, *parts)
    return translate_symbol(node)


def _negated(expr: Expr) -> Expr:
    """`-2*N` is plainer than `-(2*N)`."""
    if expr.op in ("*", "/"):
        return syntax.operation(expr.op, _negated(expr.args[0]), expr.args[1])
    return syntax.operation("negative", expr)


def _product(left: Expr, right: Expr) -> Expr:
    """`2*10^5` becomes `2e5`."""
    if left.op == "number" and right.op == "^" and right.args[0] == syntax.number(10):
        exponent = right.args[1]
        if exponent.op == "number" and exponent.value.isdigit() and "e" not in left.value:
            return syntax.number(f"{left.value}e{exponent.value}")
    return syntax.operation("*", left, right)
