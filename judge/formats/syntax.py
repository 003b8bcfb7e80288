"""The syntax of rules and counts. What the names in them mean is for `binding`."""

import re
from collections.abc import Callable
from itertools import pairwise, product

from judge.formats.model import NUMBER, TEXT, Expr
from judge.formats.operations import MAX_DIGITS, divide
from judge.formats.tokens import Mistake, Tokens

COMPARISONS = ("<=", "<", ">=", ">", "==", "!=", "in")
KEYWORDS = ("repeat", "and", "or", "not", "in", "if", "else")
_MAX_TERMS = 64
_COMMA_IN_NUMBER = "a number cannot hold a comma. Write 200000 or 2e5 for 200,000, and 0.5 for 0,5."


def constant(value: object) -> Expr:
    return Expr("constant", value=value, kind=TEXT if isinstance(value, str) else NUMBER)


def rule(tokens: Tokens) -> Expr:
    body = _condition(tokens, allows_lists=True)
    if not tokens.skip("if"):
        return body
    condition = _condition(tokens, allows_lists=True)
    when_true = Expr("if", (body, condition))
    if not tokens.skip("else"):
        return when_true
    tokens.descend()
    when_false = Expr("if", (rule(tokens), Expr("not", (condition,))))
    tokens.depth -= 1
    return Expr("and", (when_true, when_false))


def _condition(tokens: Tokens, allows_lists: bool) -> Expr:
    def conjunction() -> Expr:
        return _joined(tokens, "and", lambda: _negation(tokens, allows_lists))

    return _joined(tokens, "or", conjunction)


def _joined(tokens: Tokens, word: str, operand: Callable[[], Expr]) -> Expr:
    operands = [operand()]
    while tokens.skip(word):
        operands.append(operand())
    return Expr(word, tuple(operands)) if len(operands) > 1 else operands[0]


def _negation(tokens: Tokens, allows_lists: bool) -> Expr:
    if not tokens.skip("not"):
        return _comparison(tokens, allows_lists)
    tokens.descend()
    negated = Expr("not", (_negation(tokens, allows_lists),))
    tokens.depth -= 1
    return negated


def _comparison(tokens: Tokens, allows_lists: bool) -> Expr:
    left = _operands(tokens, allows_lists)
    pairs: list[Expr] = []
    while True:
        is_negated = tokens.skip("not", "in")
        if not is_negated and tokens.next.text not in COMPARISONS:
            break
        if pairs and len(left) > 1 and any(operand.op == "constant" for operand in left):
            raise Mistake("a comma does not separate rules. Put each on its own line, or use ';'.")
        op = "in" if is_negated else tokens.take().text
        right = _operands(tokens, allows_lists)
        if op != "!=":  # `N != 2, 3` is a list, and means what it says.
            _refuse_comma_in_number(left)
            if tokens.next.text not in COMPARISONS:  # Else the comma may be between two rules.
                _refuse_comma_in_number(right)
        for both in product(left, right):
            pairs.append(Expr("not", (Expr(op, both),)) if is_negated else Expr(op, both))
        left = right
    if not pairs:
        return Expr("tuple", tuple(left)) if len(left) > 1 else left[0]
    return Expr("and", tuple(pairs)) if len(pairs) > 1 else pairs[0]


def _refuse_comma_in_number(operands: list[Expr]) -> None:
    """In `N <= 200,000` the comma would make a list, and so two rules."""
    for first, second in pairwise(operands):
        if second.op == "constant" and second.kind == NUMBER and not first.names():
            raise Mistake(_COMMA_IN_NUMBER)


def _operands(tokens: Tokens, allows_lists: bool) -> list[Expr]:
    operands = [arithmetic(tokens)]
    while allows_lists and tokens.skip(","):
        if tokens.next.text == ")":
            return [Expr("tuple", tuple(operands))]
        operands.append(arithmetic(tokens))
    return operands


def arithmetic(tokens: Tokens) -> Expr:
    def term() -> Expr:
        return _chain(tokens, ("*", "/", "//", "%"), lambda: _power(tokens))

    return _chain(tokens, ("+", "-"), term)


def _chain(tokens: Tokens, operators: tuple[str, ...], operand: Callable[[], Expr]) -> Expr:
    result = operand()
    for _ in range(_MAX_TERMS):
        if tokens.next.text not in operators:
            return result
        result = Expr(tokens.take().text, (result, operand()))
    raise Mistake(f"this has more than {_MAX_TERMS} terms. Write it more simply.")


def _power(tokens: Tokens) -> Expr:
    tokens.descend()
    if tokens.skip("-"):
        result = Expr("-", (constant(0), _power(tokens)))
    else:
        result = _atom(tokens)
        if tokens.skip("^"):
            result = Expr("^", (result, _power(tokens)))
    tokens.depth -= 1
    return result


def _atom(tokens: Tokens) -> Expr:
    token = tokens.next
    if token.kind == "number":
        if tokens.all[tokens.place - 1].text == "," and re.fullmatch("0[0-9]{2}", token.text):
            raise Mistake(_COMMA_IN_NUMBER)
        return constant(_number(tokens.take().text))
    if token.kind == "quoted":
        text = ""
        while tokens.next.kind == "quoted":  # Side by side they join, so "'" '"' holds both quotes.
            text += tokens.take().text[1:-1]
        return constant(text)
    if tokens.skip("("):
        inside = _condition(tokens, allows_lists=True)
        tokens.expect(")", "Close the parenthesis.")
        return inside
    if token.kind != "name" or token.text in KEYWORDS:
        raise tokens.unexpected("a name or a number", "Write a rule like 1 <= N <= 10^5.")
    tokens.take()
    if tokens.skip("("):
        return Expr("call", _arguments(tokens), token.text)
    indices = []
    while tokens.skip("["):
        indices.append(arithmetic(tokens))
        tokens.expect("]", "Give each index its own brackets, as in S[y][x].")
    return Expr("index" if indices else "name", tuple(indices), token.text)


def _arguments(tokens: Tokens) -> tuple[Expr, ...]:
    arguments = []
    while True:
        name = tokens.next.text
        if tokens.next.kind == "name" and tokens.skip(name, "="):
            arguments.append(Expr("keyword", (arithmetic(tokens),), name))
        else:
            arguments.append(_condition(tokens, allows_lists=False))
        if not tokens.skip(","):
            tokens.expect(")", "Close the parenthesis.")
            return tuple(arguments)


def _number(text: str) -> object:
    digits, _, exponent = text.lower().partition("e")
    whole, _, decimals = digits.partition(".")
    if len(text) > MAX_DIGITS or len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
        raise too_large()
    shift = int(exponent or 0) - len(decimals)
    return divide(int(whole + decimals) * 10 ** max(shift, 0), 10 ** max(-shift, 0))


def too_large() -> Mistake:
    return Mistake(
        f"a number may have at most {MAX_DIGITS} digits. "
        'Describe a longer one as text, like string(N, "0-9", 1, 10^5).'
    )
