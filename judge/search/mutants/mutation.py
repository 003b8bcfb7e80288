"""Mutants of a Python source: each differs from it by one small change within one line."""

import ast
import warnings
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

_OTHER_OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Lt: (ast.LtE, ast.NotEq),
    ast.LtE: (ast.Lt, ast.Eq),
    ast.Gt: (ast.GtE, ast.NotEq),
    ast.GtE: (ast.Gt, ast.Eq),
    ast.Eq: (ast.LtE, ast.GtE),
    ast.NotEq: (ast.Lt, ast.Gt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitXor,),
    ast.BitXor: (ast.BitOr,),
}
_OTHER_NAMES = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "sorted": "list",
    "reversed": "iter",
    "set": "list",
    "popleft": "pop",
    "appendleft": "append",
    "bisect": "bisect_left",
    "bisect_left": "bisect_right",
    "bisect_right": "bisect_left",
    "floor": "ceil",
    "ceil": "floor",
}
_DROPPABLE_CALLS = ("abs", "min", "max")
_DROPPABLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Break, ast.Continue, ast.Return)
# A change in these says nothing of the cases. In an f-string, an older Python might not parse it.
_LEFT_ALONE = (ast.Raise, ast.Assert, ast.JoinedStr, ast.arguments, ast.ExceptHandler)

Change = tuple[ast.expr | ast.stmt, ast.AST]  # A node, and what takes its place.


@dataclass(frozen=True)
class Mutant:
    line: int  # Counted from 1.
    before: str
    after: str

    def applied_to(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.line - 1] = self.after
        return "\n".join(lines)


def mutants_of(source: str) -> list[Mutant]:
    """In the order of their lines. Raises SyntaxError if this Python cannot read the source."""
    lines = source.split("\n")
    found: dict[Mutant, None] = {}
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
    for node in _nodes(tree):
        for old, new in _changes(node):
            if old.lineno == old.end_lineno:
                before = lines[old.lineno - 1]
                found[Mutant(old.lineno, before, _replaced(before, old, new))] = None
    changed = [mutant for mutant in found if mutant.after != mutant.before]
    return sorted(changed, key=lambda mutant: mutant.line)


def _replaced(line: str, old: ast.expr | ast.stmt, new: ast.AST) -> str:
    encoded = line.encode()  # Columns count bytes.
    start, end = encoded[: old.col_offset].decode(), encoded[old.end_col_offset :].decode()
    return start + ast.unparse(new) + end


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, _LEFT_ALONE):
        return
    yield node
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _nodes(child)


def _changes(node: ast.AST) -> Iterator[Change]:
    if isinstance(node, ast.stmt):
        yield from _statement_changes(node)
    elif isinstance(node, ast.expr):
        yield from ((node, new) for new in _other_expressions(node))
        yield from _index_changes(node)


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _with_other_operators(node: ast.BinOp | ast.BoolOp | ast.AugAssign) -> list[ast.AST]:
    return [_with(node, op=other()) for other in _OTHER_OPERATORS.get(type(node.op), ())]


def _statement_changes(node: ast.stmt) -> Iterator[Change]:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, _DROPPABLE_STATEMENTS) and not is_docstring:
        yield node, ast.Pass()
    match node:
        case ast.AugAssign():
            yield from ((node, new) for new in _with_other_operators(node))
            yield node, ast.Assign([node.target], node.value, lineno=node.lineno)
        case ast.Continue():
            yield node, ast.Break()
        case ast.If():
            yield from ((node.test, ast.Constant(truth)) for truth in (False, True))
        case ast.While():
            yield node.test, ast.Constant(False)
        case ast.For(iter=ast.Tuple() | ast.List() as items) if len(items.elts) > 1:
            for rest in _each_left_out(items.elts):
                yield items, _with(items, elts=rest)


def _other_expressions(node: ast.expr) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Compare():
            yield from _other_comparisons(node)
        case ast.BoolOp():
            yield from _with_other_operators(node)
            yield from (_with(node, values=rest) for rest in _each_left_out(node.values))
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int(exponent))):
            yield _with(node, right=ast.Constant(exponent // 2))  # An infinity that is too small.
        case ast.BinOp():
            yield from _with_other_operators(node)
            yield node.left
        case ast.UnaryOp():
            yield node.operand
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Call():
            yield from _other_calls(node)


def _other_comparisons(node: ast.Compare) -> Iterator[ast.AST]:
    for place, operator in enumerate(node.ops):
        for other in _OTHER_OPERATORS.get(type(operator), ()):
            yield _with(node, ops=[*node.ops[:place], other(), *node.ops[place + 1 :]])
    if len(node.ops) > 1:
        yield _with(node, ops=node.ops[:-1], comparators=node.comparators[:-1])
        yield ast.Compare(node.comparators[0], node.ops[1:], node.comparators[1:])


def _other_calls(node: ast.Call) -> Iterator[ast.AST]:
    match node.func:
        case ast.Name(id=name) if name in _OTHER_NAMES:
            yield _with(node, func=ast.Name(_OTHER_NAMES[name]))
        case ast.Attribute(attr=name) if name in _OTHER_NAMES:
            yield _with(node, func=_with(node.func, attr=_OTHER_NAMES[name]))
    if _is_call_of(node, *_DROPPABLE_CALLS):
        yield from (argument for argument in node.args if not isinstance(argument, ast.Starred))


def _index_changes(node: ast.expr) -> Iterator[Change]:
    """An index, or an end of a slice or a range, that is off by one."""
    indices: list[ast.expr | None] = []
    match node:
        case ast.Subscript(slice=ast.Slice() as part):
            indices = [part.lower, part.upper]
        case ast.Subscript():
            indices = [node.slice]
        case ast.Call() if _is_call_of(node, "range"):
            indices = list(node.args[:2])
    for index in indices:
        if isinstance(index, ast.Name | ast.Call | ast.Subscript):
            for operator in (ast.Sub(), ast.Add()):
                yield index, ast.BinOp(index, operator, ast.Constant(1))


def _is_call_of(node: ast.Call, *names: str) -> bool:
    return isinstance(node.func, ast.Name) and node.func.id in names


def _each_left_out(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for place in range(len(items)):
        yield items[:place] + items[place + 1 :]
