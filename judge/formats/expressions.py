"""Putting checked expressions together, with the scope and the kind of each worked out."""

from collections.abc import Iterable, Iterator

from judge.formats.model import Expr, Kind, LayoutLine, Scope, Variable, encloses
from judge.formats.operations import ELEMENTWISE, MAX_BITS, MAX_DIGITS, MAY_BE_UNDEFINED, Op, bits
from judge.formats.tokenizer import Mistake


def constant(value: object) -> Expr:
    return Expr("constant", value=value, kind=Kind.TEXT if isinstance(value, str) else Kind.NUMBER)


def too_large() -> Mistake:
    return Mistake(
        f"a number may have at most {MAX_DIGITS} digits. "
        'Describe a longer one as text, like string(N, "0-9", 1, 10^5).'
    )


def name_of(variable: Variable) -> Expr:
    kind = Kind.TEXT if variable.is_text else Kind.NUMBER
    return Expr("name", (), variable.name, variable.scope, kind, variable.is_optional)


def taken_alternative(line: LayoutLine) -> Expr:
    return Expr("name", value=line.taken, scope=line.scope)


def arithmetic(op: Op, *operands: Expr) -> Expr:
    return apply(op, list(operands), Kind.NUMBER)


def compare(op: Op, left: Expr, right: Expr) -> Expr:
    if op == "in" and right.op == "name" and right.scope and right.kind == left.kind == Kind.NUMBER:
        right = aggregate("set", [right], Kind.SET)
    elif op == "in" and right.kind == Kind.TUPLE:
        for choice in right.args:
            _require_alike(left, choice)
        if right.op == "constant":
            right = right._replace(value=tuple(dict.fromkeys(right.value)))
    elif op == "in" and right.kind != Kind.TEXT:
        raise Mistake("'in' needs choices, an array or text. Write it like x in (1, 2).")
    else:
        _require_alike(left, right)
    return apply(op, [left, right], Kind.TRUTH)


def _require_alike(left: Expr, right: Expr) -> None:
    kinds = {Kind.NUMBER if side.kind == Kind.TRUTH else side.kind for side in (left, right)}
    if (
        len(kinds) > 1
        or Kind.SET in kinds
        or (kinds == {Kind.TUPLE} and len(left.args) != len(right.args))
    ):
        raise Mistake(
            f"this compares {left.kind} with {right.kind} that is unlike it. "
            'A value is an integer unless a rule like string(S, "a-z", N) says otherwise.'
        )
    if kinds == {Kind.TUPLE}:
        for pair in zip(left.args, right.args, strict=True):
            _require_alike(*pair)


def require(kind: Kind, arguments: Iterable[Expr], what: str) -> None:
    for argument in arguments:
        if argument.kind != kind and (argument.kind, kind) != (Kind.TRUTH, Kind.NUMBER):
            fixes = {
                Kind.TRUTH: "Compare it with something.",
                Kind.TEXT: "Declare it with string(...).",
            }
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


def apply(op: Op, arguments: list[Expr], kind: Kind) -> Expr:
    """An operation on each value. One on constants alone is worked out now."""
    if op in ELEMENTWISE and all(argument.op == "constant" for argument in arguments):
        try:
            value = ELEMENTWISE[op](*(argument.value for argument in arguments))
        except OverflowError:
            raise too_large() from None
        except ArithmeticError, ValueError, TypeError:
            raise Mistake(f"this '{op}' has no exact value. Correct its numbers.") from None
        if kind == Kind.NUMBER and bits(value) > MAX_BITS:
            raise too_large()
        return Expr("constant", tuple(arguments) if kind == Kind.TUPLE else (), value, kind=kind)
    scope = innermost([argument.scope for argument in arguments])
    return Expr(op, tuple(arguments), None, scope, kind, _has_gaps(op, arguments))


def aggregate(op: Op, arguments: list[Expr], kind: Kind) -> Expr:
    """An operation on all the values of the innermost repetition."""
    scope = innermost([argument.scope for argument in arguments])
    if not scope:
        raise Mistake(f"'{op}' needs values that repeat. Give it an array or a repeated name.")
    outer = scope[:-2] if any(argument.op == "all" for argument in arguments) else scope[:-1]
    return Expr(op, tuple(arguments), None, outer, kind, _has_gaps(op, arguments))


def _has_gaps(op: Op, arguments: list[Expr]) -> bool:
    is_safe_division = op in ("/", "//", "%") and arguments[1].op == "constant"
    if op in MAY_BE_UNDEFINED and not (is_safe_division and arguments[1].value):
        return True
    return any(argument.has_gaps for argument in arguments)


def conjuncts(expr: Expr) -> Iterator[Expr]:
    """The parts of a rule that must each hold."""
    if expr.op == "and":
        for part in expr.args:
            yield from conjuncts(part)
    elif expr.op == "if":
        for part in conjuncts(expr.args[0]):
            yield expr._replace(args=(part, expr.args[1]))
    else:
        yield expr
