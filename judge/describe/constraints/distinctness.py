"""Constraints between any two positions, such as `A_i ≠ A_j`."""

from judge.describe.constraints.findings import Finding
from judge.describe.constraints.translation import Context
from judge.describe.drawn.formulas import Node, Unreadable, symbols_in
from judge.describe.drawn.variables import Variable


def is_about_indices(condition: Node, context: Context) -> bool:
    has_index = any(map(context.variables.is_free_index, symbols_in(condition)))
    values = [name for name in symbols_in(condition) if any(map(_is_letter, name.parts))]
    return has_index and not values


def _is_letter(node: Node) -> bool:
    return node.kind == "name" and not node.parts


def is_index_pair(chain: Node, context: Context) -> bool:
    """Whether the sides are the same symbols at two different running indices."""
    labelled = {Node("name", v.letters, v.labels) for v in context.variables if v.labels}
    left, right = (
        [name for name in symbols_in(side) if name not in labelled] for side in chain.parts
    )
    indices = [
        {index for name in side for index in name.parts if context.variables.is_free_index(index)}
        for side in (left, right)
    ]
    symbols = [sorted(name.text for name in side if name.parts) for side in (left, right)]
    return symbols[0] == symbols[1] and all(indices) and indices[0] != indices[1]


def read_distinct(chains: list[Node], conditions: list[Node], context: Context) -> list[Finding]:
    if not all(is_about_indices(condition, context) for condition in conditions):
        raise Unreadable
    left, right = (
        [item for chain in chains for item in _members(chain.parts[side])] for side in (0, 1)
    )
    variables = [context.meant_by(item) for item in left]
    if variables != [context.meant_by(item) for item in right] or chains[0].parts[0].kind == "set":
        if len(variables) != 2:
            raise Unreadable
        pair = ", ".join(variable.name for variable in variables)
        return [f"distinct(min({pair}), max({pair}))"]
    moving = [old != new for old, new in zip(left[0].parts, right[0].parts, strict=True)]
    if len(moving) == 2 and not moving[1] and len(variables[0].places) == 2:
        raise Unreadable
    return [distinct_rule(variables, whole=sum(moving) > 1)]


def distinct_rule(variables: list[Variable], whole: bool) -> str:
    if any(variable.width and variable.scope for variable in variables):
        raise Unreadable
    names = [f"all({v.name})" if whole and len(v.scope) > 1 else v.name for v in variables]
    return f"distinct({', '.join(names)})"


def _members(node: Node) -> tuple[Node, ...]:
    return node.parts if node.kind in ("tuple", "set") else (node,)
