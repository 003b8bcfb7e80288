"""The operations that rules are made of: their names, and what each computes."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, get_args
lazy from fractions import Fraction

Arithmetic = Literal["+", "-", "*", "/", "//", "%", "^"]
Comparison = Literal["<", "<=", ">", ">=", "==", "!="]
Order = Literal["increasing", "nondecreasing", "decreasing", "nonincreasing"]
GraphRule = Literal["tree", "connected", "simple", "acyclic"]
_Elementwise = Literal["in", "not", "tuple", "all", "abs", "least", "greatest", "gcd", "prime"]
_OnText = Literal["length", "occurrences", "character", "alphabet", "decimals"]
_Aggregate = Literal["sum", "min", "max", "size", "set", "distinct", "permutation"]
# The evaluator works these out itself, with no table.
_Structural = Literal["constant", "name", "position", "index", "before", "and", "or", "if"]
# The type checker turns these into the others.
_OnlyWritten = Literal["number", "negative", "group", "list", "chain", "call", "keyword"]
Op = Literal[
    Arithmetic,
    Comparison,
    Order,
    GraphRule,
    _Elementwise,
    _OnText,
    _Aggregate,
    _Structural,
    _OnlyWritten,
]
ARITHMETIC: tuple[Op, ...] = get_args(Arithmetic)
GRAPH_RULES: tuple[Op, ...] = get_args(GraphRule)
INEQUALITIES: tuple[Op, ...] = ("<", "<=", ">", ">=")
MIRRORED: dict[Op, Op] = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}

MAX_DIGITS = 4000  # Python converts at most 4300 between text and a number.
MAX_BITS = MAX_DIGITS * 10 // 3
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_WITNESSES_SUFFICE_BELOW = 3 * 10**24


def divide(dividend: Any, divisor: Any) -> Any:
    """Exactly, and without loading `fractions` for the usual N*(N-1)/2."""
    quotient, remainder = divmod(dividend, divisor)
    if not remainder:
        return quotient
    return Fraction(dividend, divisor)


def bits(number: Any) -> int:
    return int(max(abs(number.numerator), number.denominator).bit_length())


def power(base: Any, exponent: Any) -> Any:
    if exponent.denominator != 1:
        raise ValueError("a root is not exact")
    if (bits(base) - 1) * abs(exponent) > MAX_BITS:
        raise OverflowError
    result = base ** abs(int(exponent))
    return result if exponent >= 0 else divide(1, result)


def is_prime(number: Any) -> bool:
    """Miller and Rabin's test, with witnesses that make it exact."""
    if number >= _WITNESSES_SUFFICE_BELOW:
        raise OverflowError
    if number < 2 or number.denominator != 1:
        return False
    number = int(number)
    if any(number % witness == 0 for witness in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    enough_witnesses = _WITNESSES[:4] if number < 3_215_031_751 else _WITNESSES
    for witness in enough_witnesses:
        residue = pow(witness, (number - 1) >> twos, number)
        if residue == 1:
            continue
        for _ in range(twos):
            if residue == number - 1:
                break
            residue = residue * residue % number
        else:
            return False
    return True


@lru_cache(maxsize=64)
def _deleting(alphabet: str) -> dict[int, None]:
    return dict.fromkeys(map(ord, alphabet))


def foreign_characters(text: str, alphabet: str) -> str:
    return text.translate(_deleting(alphabet))


def _character(text: str, position: int) -> str:
    if position < 1:
        raise IndexError
    return text[position - 1]


def _has_decimals(number: Any, most: int) -> bool:
    return len(str(number).partition(".")[2]) <= most


# Each takes single values. A number may be a `Fraction`, as after `A/2`.
ELEMENTWISE: dict[Op, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "//": operator.floordiv,
    "%": operator.mod,
    "^": power,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "in": lambda part, whole: part in whole,
    "not": operator.not_,
    "tuple": lambda *parts: parts,
    "all": lambda cell: cell,  # `sum(all(A))` adds up a whole matrix, and not each row.
    "abs": abs,
    "least": min,
    "greatest": max,
    "gcd": math.gcd,
    "prime": is_prime,
    "length": len,
    "occurrences": str.count,
    "character": _character,
    "alphabet": lambda text, alphabet: not foreign_characters(text, alphabet),
    "decimals": _has_decimals,
}
# These raise for some values, as `x / 0` does. An input with such a value breaks the rule.
MAY_BE_UNDEFINED = ("/", "//", "%", "^", "gcd", "prime", "character", "index", "min", "max")


def closing_edges(size: int, edges: Iterable[tuple[int, int]]) -> list[int]:
    """The positions of the edges whose ends, from 1 to size, earlier edges have joined already.

    This is a union-find, in which a root has the parent 0. Of 1-2, 2-3 and 1-3, it gives [2].
    """
    parent = [0] * (size + 1)
    closing = []
    for position, (u, v) in enumerate(edges):
        while parent[u]:
            above = parent[u]
            parent[u] = u = parent[above] or above
        while parent[v]:
            above = parent[v]
            parent[v] = v = parent[above] or above
        if u == v:
            closing.append(position)
        else:
            parent[v] = u
    return closing


def are_vertices(size: Any, ends: Sequence[Any]) -> bool:
    return not ends or (type(sum(ends)) is int and min(ends) >= 1 and max(ends) <= size)


def _is_connected(size: Any, us: Sequence[Any], vs: Sequence[Any]) -> bool:
    if len(us) < size - 1 or not are_vertices(size, us) or not are_vertices(size, vs):
        return False
    return bool(
        len(us) - len(closing_edges(int(max(0, size)), zip(us, vs, strict=False))) >= size - 1
    )


def _is_simple(us: Sequence[Any], vs: Sequence[Any]) -> bool:
    edges = set(zip(us, vs, strict=False))
    # A loop is its own reverse, so this finds those too.
    return len(edges) == len(us) and edges.isdisjoint(zip(vs, us, strict=False))


def _is_acyclic(us: Sequence[Any], vs: Sequence[Any]) -> bool:
    if all(map(operator.lt, us, vs, strict=False)):
        return True
    onward: dict[Any, list[Any]] = {}
    waiting: dict[Any, int] = {}
    for u, v in zip(us, vs, strict=False):
        onward.setdefault(u, []).append(v)
        waiting[v] = waiting.get(v, 0) + 1
    ready = [u for u in onward if u not in waiting]
    for u in ready:
        for v in onward.get(u, ()):
            waiting[v] -= 1
            if not waiting[v]:
                ready.append(v)
    return not any(waiting.values())


def _is_permutation(values: Sequence[Any]) -> bool:
    return set(values).issuperset(range(1, len(values) + 1))


def _in_order(compare: Callable[[Any, Any], Any]) -> Callable[[Sequence[Any]], bool]:
    return lambda values: all(map(compare, values, islice(values, 1, None), strict=False))


ORDERS: dict[Op, Callable[[Any, Any], Any]] = {
    "increasing": operator.lt,
    "nondecreasing": operator.le,
    "decreasing": operator.gt,
    "nonincreasing": operator.ge,
}
# The order of values each of which compares so with the next.
ORDER_OF_NEIGHBOURS: dict[Op, Op] = {
    "<": "increasing",
    "<=": "nondecreasing",
    ">": "decreasing",
    ">=": "nonincreasing",
}

# Each takes whole lists: under `repeat T: { N; A[N] }`, `sum(A)` is called once for each test.
# The N of `tree(N, u, v)` does not repeat, and so arrives as one value.
AGGREGATES: dict[Op, Callable[..., Any]] = {
    "sum": sum,
    "min": lambda values: min(values, default=None),
    "max": lambda values: max(values, default=None),
    "size": len,
    "set": frozenset,
    "distinct": lambda values: len(set(values)) == len(values),
    "permutation": _is_permutation,
    **{name: _in_order(compare) for name, compare in ORDERS.items()},
    "tree": lambda size, us, vs: len(us) == size - 1 and _is_connected(size, us, vs),
    "connected": _is_connected,
    "simple": _is_simple,
    "acyclic": _is_acyclic,
}
