"""Adding and comparing formulas, as counts and indices need."""

from judge.describe.drawn.formulas import Node, number


def as_integer(node: Node) -> int | None:
    if node.kind == "negative":
        value = as_integer(node.parts[0])
        return None if value is None else -value
    is_integer = node.kind == "number" and node.text.isdigit() and len(node.text) < 30
    return int(node.text) if is_integer else None


def terms(node: Node) -> dict[Node | None, int]:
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


def combined(*added: Node, minus: tuple[Node, ...] = ()) -> Node:
    """A sum in its simplest form: `N-1` plus `1` is `N`."""
    total = number(0)
    for sign, nodes in (("+", added), ("-", minus)):
        for node in nodes:
            total = Node(sign, parts=(total, node))
    result = None
    ordered = sorted(terms(total).items(), key=lambda item: (item[1] < 0, item[0] is None))
    for term, factor in ordered:
        part = number(abs(factor))
        if term is not None:
            part = term if abs(factor) == 1 else Node("*", parts=(part, term))
        if result is None:
            result = part if factor > 0 else Node("negative", parts=(part,))
        else:
            result = Node("+" if factor > 0 else "-", parts=(result, part))
    return result or number(0)


def difference(left: Node, right: Node) -> int | None:
    """How much larger `left` is, if that is a constant."""
    return as_integer(combined(left, minus=(right,)))


def replaced(node: Node, old: Node, new: Node) -> Node:
    if node == old:
        return new
    return Node(node.kind, node.text, tuple(replaced(part, old, new) for part in node.parts))
