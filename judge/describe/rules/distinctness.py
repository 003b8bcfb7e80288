"""Constraints between any two positions, such as `A_i ≠ A_j`."""

from judge.describe.document.formulas import Formula, Unreadable, symbols_in
from judge.describe.layout.variables import StatedVariable
from judge.describe.rules.facts import Fact
from judge.describe.rules.translation import Context
from judge.formats.model import Expr
from judge.formats.syntax import call


def is_about_indices(condition: Formula, context: Context) -> bool:
    has_index = any(map(context.variables.is_free_index, symbols_in(condition)))
    values = [name for name in symbols_in(condition) if any(map(_is_letter, name.parts))]
    return has_index and not values


def _is_letter(node: Formula) -> bool:
    return node.kind == "name" and not node.parts


def is_index_pair(chain: Formula, context: Context) -> bool:
    """Whether the sides are the same symbols at two different running indices."""
    labelled = {Formula("name", v.letters, v.labels) for v in context.variables if v.labels}
    left, right = (
        [name for name in symbols_in(side) if name not in labelled] for side in chain.parts
    )
    indices = [
        {index for name in side for index in name.parts if context.variables.is_free_index(index)}
        for side in (left, right)
    ]
    symbols = [sorted(name.text for name in side if name.parts) for side in (left, right)]
    return symbols[0] == symbols[1] and all(indices) and indices[0] != indices[1]


def read_distinct(chains: list[Formula], conditions: list[Formula], context: Context) -> list[Fact]:
    if not all(is_about_indices(condition, context) for condition in conditions):
        raise Unreadable
    left, right = (
        [item for chain in chains for item in _members(chain.parts[side])] for side in (0, 1)
    )
    variables = [context.meant_by(item) for item in left]
    if variables != [context.meant_by(item) for item in right] or chains[0].parts[0].kind == "set":
        if len(variables) != 2:
            raise Unreadable
        return [distinct_unordered_pairs(variables[0].expr, variables[1].expr)]
    moving = [old != new for old, new in zip(left[0].parts, right[0].parts, strict=True)]
    if len(moving) == 2 and not moving[1] and len(variables[0].places) == 2:
        raise Unreadable
    return [distinct_rule(variables, whole=sum(moving) > 1)]


def distinct_rule(variables: list[StatedVariable], whole: bool) -> Expr:
    """With `whole`, a matrix is distinct across its rows too."""
    if any(variable.width and variable.scope for variable in variables):
        raise Unreadable
    columns = [
        call("all", one.expr) if whole and len(one.scope) > 1 else one.expr for one in variables
    ]
    return call("distinct", *columns)


def distinct_unordered_pairs(u: Expr, v: Expr) -> Expr:
    return call("distinct", call("min", u, v), call("max", u, v))


def _members(node: Formula) -> tuple[Formula, ...]:
    return node.parts if node.kind in ("tuple", "set") else (node,)
