"""The first step of checking an expression: spelling out what it says in short."""

import re
from itertools import islice, pairwise

from judge.formats.expressions import constant, too_large
from judge.formats.model import Expr
from judge.formats.operations import ARITHMETIC, MAX_DIGITS, divide
from judge.formats.syntax import Relation, items_of, joined, links_of
from judge.formats.tokenizer import Mistake

_MAX_RULE_PARTS = 5000
_MAX_RULE_DEPTH = 150
_COMMA_IN_NUMBER = "a number cannot hold a comma. Write 200000 or 2e5 for 200,000, and 0.5 for 0,5."


def spelt_out(written: Expr) -> Expr:
    """Without shorthand: `1 <= H, W` becomes `1 <= H and 1 <= W`."""
    too_long = Mistake("this rule is too long. Split it into several.")
    level = [written]  # Depth is measured without recursion, which too deep a rule would overflow.
    for _ in range(_MAX_RULE_DEPTH):
        level = [argument for part in level for argument in part.args]
    if level:
        raise too_long
    whole = _without_shorthand(written)
    if next(islice(whole.walk(), _MAX_RULE_PARTS, None), None):
        raise too_long
    return whole


def _without_shorthand(written: Expr) -> Expr:
    _refuse_misplaced_commas(written)
    args = tuple(map(_without_shorthand, written.args))
    match written.op:
        case "number":
            return constant(_value_of_number(written.value))
        case "group":
            return args[0]
        case "negative":
            return Expr("-", (constant(0), args[0]))
        case "if" if len(args) == 3:
            body, condition, otherwise = args
            when_false = Expr("if", (otherwise, Expr("not", (condition,))))
            return Expr("and", (Expr("if", (body, condition)), when_false))
        case "chain":
            links = links_of(written._replace(args=args))
            pairs = (_comparison(*link) for link in links)
            return joined("and", islice(pairs, _MAX_RULE_PARTS))
    return written._replace(args=args)


def _comparison(left: Expr, relation: Relation, right: Expr) -> Expr:
    if relation == "not in":
        return Expr("not", (Expr("in", (left, right)),))
    return Expr(relation, (left, right))


def _refuse_misplaced_commas(written: Expr) -> None:
    """In `N <= 200,000` and `1 <= N <= 9, 1 <= M`, the comma makes a list that was not meant."""
    if written.op in ("list", "tuple", "call"):
        for later in written.args[1:]:
            first = next(part for part in later.walk() if part.op not in (*ARITHMETIC, "chain"))
            if first.op == "number" and re.fullmatch("0[0-9]{2}", first.value):
                raise Mistake(_COMMA_IN_NUMBER)
    if written.op != "chain":
        return
    middle = [items_of(side) for side in written.args[1:-1] if side.op == "list"]
    if any(item.op in ("number", "constant") for items in middle for item in items):
        raise Mistake("a comma does not separate rules. Put each on its own line, or use ';'.")
    for relation, sides in zip(written.value, pairwise(written.args), strict=True):
        if relation == "!=":
            continue  # `N != 2, 3` is a list, and means what it says.
        for first, second in (pair for side in sides for pair in pairwise(items_of(side))):
            if second.op == "number" and not first.names():
                raise Mistake(_COMMA_IN_NUMBER)


def _value_of_number(text: str) -> object:
    digits, _, exponent = text.lower().partition("e")
    whole, _, decimals = digits.partition(".")
    if len(text) > MAX_DIGITS or len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
        raise too_large()
    shift = int(exponent or 0) - len(decimals)
    return divide(int(whole + decimals) * 10 ** max(shift, 0), 10 ** max(-shift, 0))
