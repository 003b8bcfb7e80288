"""Putting expressions together, with the scope and the kind of each worked out and checked."""

from collections.abc import Iterable

from judge.formats.model import NUMBER, SET, TEXT, TRUTH, TUPLE, Expr, Scope, Variable, encloses
from judge.formats.operations import ELEMENTWISE, MAX_BITS, MAY_BE_UNDEFINED, bits
from judge.formats.syntax import too_large
from judge.formats.tokens import Mistake


def name_of(variable: Variable) -> Expr:
    kind = TEXT if variable.type in ("string", "word") else NUMBER
    return Expr("name", (), variable.name, variable.scope, kind, variable.is_optional)


def compare(op: str, left: Expr, right: Expr) -> Expr:
    if op == "in" and right.op == "name" and right.scope and right.kind == left.kind == NUMBER:
        right = aggregate("set", [right], SET)
    elif op == "in" and right.kind == TUPLE:
        for choice in right.args:
            _require_alike(left, choice)
        if right.op == "constant":
            right = right._replace(value=tuple(dict.fromkeys(right.value)))
    elif op == "in" and right.kind != TEXT:
        raise Mistake("'in' needs choices, an array or text. Write it like x in (1, 2).")
    else:
        _require_alike(left, right)
    return apply(op, [left, right], TRUTH)


def _require_alike(left: Expr, right: Expr) -> None:
    kinds = {NUMBER if side.kind == TRUTH else side.kind for side in (left, right)}
    if len(kinds) > 1 or SET in kinds or (kinds == {TUPLE} and len(left.args) != len(right.args)):
        raise Mistake(
            f"this compares {left.kind} with {right.kind} that is unlike it. "
            'A value is an integer unless a rule like string(S, "a-z", N) says otherwise.'
        )
    if kinds == {TUPLE}:
        for pair in zip(left.args, right.args, strict=True):
            _require_alike(*pair)


def require(kind: str, arguments: Iterable[Expr], what: str) -> None:
    for argument in arguments:
        if argument.kind != kind and (argument.kind, kind) != (TRUTH, NUMBER):
            fixes = {TRUTH: "Compare it with something.", TEXT: "Declare it with string(...)."}
            fix = fixes.get(kind, "Use len(S) for the length of text.")
            raise Mistake(f"{what} needs {kind}, but has {argument.kind}. {fix}")


def innermost(scopes: list[Scope]) -> Scope:
    deepest = max(scopes, key=len)
    for scope in scopes:
        if not encloses(scope, deepest):
            raise Mistake(
                f"this pairs values that repeat {scope[-1]} times with values that repeat "
                f"{deepest[-1]} times. Pick one with an index, or use min, max or sum."
            )
    return deepest


def apply(op: str, arguments: list[Expr], kind: str) -> Expr:
    """An operation on each value. One on constants alone is worked out now."""
    if op in ELEMENTWISE and all(argument.op == "constant" for argument in arguments):
        try:
            value = ELEMENTWISE[op](*(argument.value for argument in arguments))
        except OverflowError:
            raise too_large() from None
        except (ArithmeticError, ValueError, TypeError):
            raise Mistake(f"this '{op}' has no exact value. Correct its numbers.") from None
        if kind == NUMBER and bits(value) > MAX_BITS:
            raise too_large()
        return Expr("constant", tuple(arguments) if kind == TUPLE else (), value, kind=kind)
    scope = innermost([argument.scope for argument in arguments])
    return Expr(op, tuple(arguments), None, scope, kind, _has_gaps(op, arguments))


def aggregate(op: str, arguments: list[Expr], kind: str) -> Expr:
    """An operation on all the values of the innermost repetition."""
    scope = innermost([argument.scope for argument in arguments])
    if not scope:
        raise Mistake(f"'{op}' needs values that repeat. Give it an array or a repeated name.")
    outer = scope[:-2] if any(argument.op == "all" for argument in arguments) else scope[:-1]
    return Expr(op, tuple(arguments), None, outer, kind, _has_gaps(op, arguments))


def _has_gaps(op: str, arguments: list[Expr]) -> bool:
    is_safe_division = op in ("/", "//", "%") and arguments[1].op == "constant"
    if op in MAY_BE_UNDEFINED and not (is_safe_division and arguments[1].value):
        return True
    return any(argument.has_gaps for argument in arguments)
