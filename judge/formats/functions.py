"""The functions that a rule may call, each turned into operations. Their table is at the end."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from judge.errors import did_you_mean
from judge.formats.expressions import (
    aggregate,
    apply,
    compare,
    constant,
    innermost,
    require,
    taken_alternative,
)
from judge.formats.model import (
    Expr,
    Grid,
    Kind,
    Variable,
    characters_scope,
)
from judge.formats.operations import ORDERS, Op
from judge.formats.tokenizer import Mistake

_MANY = 64
_GRID_KEYWORDS = ("once", "at_least_once", "wall")
_MAX_DECIMALS = 100
Variables = Mapping[str, Variable]
Builder = Callable[[list[Expr], Variables], Expr]


class _Function(NamedTuple):
    fewest_arguments: int
    most_arguments: int
    example: str
    build: Builder  # It gets the checked arguments.


class _Misuse(Exception):
    """The arguments do not suit the function."""


def bind_call(name: str, arguments: list[Expr], variables: Variables) -> Expr:
    if name not in _FUNCTIONS:
        fix = did_you_mean(name, _FUNCTIONS) or " Start the line with ? to leave it unchecked."
        raise Mistake(f"there is no function '{name}'.{fix}")
    function = _FUNCTIONS[name]
    is_counted_right = function.fewest_arguments <= len(arguments) <= function.most_arguments
    has_keywords = any(argument.op == "keyword" for argument in arguments)
    if is_counted_right and (name == "grid" or not has_keywords):
        with suppress(_Misuse):
            return function.build(arguments, variables)
    raise Mistake(f"'{name}' cannot take these arguments. Write it like {function.example}.")


def _of_each(op: Op, kind: Kind) -> Builder:
    """For a function of numbers that has a result for each value, as `abs(A)` has."""

    def build(arguments: list[Expr], _: Variables) -> Expr:
        require(Kind.NUMBER, arguments, f"'{op}'")
        return apply(op, arguments, kind)

    return build


def _of_all(op: Op, kind: Kind) -> Builder:
    """For a function of numbers that has one result for a whole repetition, as `sum(A)` has."""

    def build(arguments: list[Expr], _: Variables) -> Expr:
        require(Kind.NUMBER, arguments, f"'{op}'")
        result = aggregate(op, arguments, kind)
        if op in ("tree", "connected") and len(arguments[0].scope) > len(result.scope):
            raise _Misuse  # A graph has one number of vertices.
        return result

    return build


def _of_sequence(op: Op, kind: Kind) -> Builder:
    """Like `_of_all`, but it takes text and tuples too."""
    return lambda arguments, variables: aggregate(op, [_one_sequence(arguments, variables)], kind)


def _extreme(of_all: Op, of_each: Op) -> Builder:
    """For `min(A)` and `min(x, y)`, which share a name."""

    def build(arguments: list[Expr], _: Variables) -> Expr:
        require(Kind.NUMBER, arguments, f"'{of_all}'")
        if len(arguments) > 1:
            return apply(of_each, arguments, Kind.NUMBER)
        return aggregate(of_all, arguments, Kind.NUMBER)

    return build


def _distinct(arguments: list[Expr], variables: Variables) -> Expr:
    if len(arguments) > 1 and not any(one.scope for one in arguments):
        pairs = [compare("!=", *pair) for pair in combinations(arguments, 2)]
        return apply("and", pairs, Kind.TRUTH)
    return aggregate("distinct", [_one_sequence(arguments, variables)], Kind.TRUTH)


def _all(cells: Expr) -> Expr:
    """It makes the aggregate around it span a whole matrix, and not each row."""
    if len(cells.scope) < 2 or cells.op == "all":
        raise Mistake("'all' is for a matrix, like 'repeat H: A[W]'. Leave it out.")
    return Expr("all", (cells,), None, cells.scope, cells.kind, cells.has_gaps)


def _is_line_of(word: Expr, variables: Variables) -> Expr:
    """Whether each line is the alternative that this quoted word tells apart."""
    lines = {one.line.number: one.line for one in variables.values() if one.line.is_choice}
    found = [
        (line, number)
        for line in lines.values()
        for number, items in enumerate(line.alternatives)
        if word.op == "constant" and items[line.word_place].word == word.value
    ]
    if len(found) != 1:
        raise Mistake('this needs the quoted word of just one alternative, like "2" in "2" l r.')
    line, number = found[0]
    return compare("==", taken_alternative(line), constant(number))


def _before(arguments: list[Expr], variables: Variables) -> Expr:
    (term,) = arguments
    if term.kind == Kind.TEXT:
        term = _is_line_of(term, variables)
    require(Kind.NUMBER, [term], "'before'")
    if not term.scope:
        raise _Misuse
    return Expr("before", (term,), None, term.scope)


def _one_sequence(arguments: list[Expr], variables: Variables) -> Expr:
    """Several names make tuples, and a string that does not repeat stands for its characters."""
    first = arguments[0]
    if len(arguments) > 1:
        return apply("tuple", arguments, Kind.TUPLE)
    if first.op == "name" and first.kind == Kind.TEXT and not first.scope:
        position = Expr("position", scope=characters_scope(variables[first.value]))
        return apply("character", [first, position], Kind.TEXT)
    return first


def _len(arguments: list[Expr], _: Variables) -> Expr:
    if arguments[0].kind in (Kind.TEXT, Kind.SET):
        return apply("length", arguments, Kind.NUMBER)
    return aggregate("size", arguments, Kind.NUMBER)


def _count(arguments: list[Expr], variables: Variables) -> Expr:
    subject = arguments[0]
    if len(arguments) == 1:
        return aggregate("sum", [_is_line_of(subject, variables)], Kind.NUMBER)
    is_word = subject.op == "name" and variables[subject.value].type == "word"
    if subject.kind == Kind.TEXT and not (is_word and subject.scope):
        require(Kind.TEXT, arguments, "counting in text")
        return apply("occurrences", arguments, Kind.NUMBER)
    if len(arguments[1].scope) >= len(subject.scope):
        raise _Misuse
    if subject.op == "all":
        return aggregate("sum", [_all(compare("==", subject.args[0], arguments[1]))], Kind.NUMBER)
    return aggregate("sum", [compare("==", *arguments)], Kind.NUMBER)


def _alphabet(argument: Expr) -> str:
    if argument.op != "constant" or argument.kind != Kind.TEXT:
        raise _Misuse

    def spelt_out(found: re.Match[str]) -> str:
        first, last = found[0][0], found[0][2]
        if first > last or first.islower() != last.islower():
            raise Mistake(f"'{found[0]}' is not a range. Write \"a-zA-Z\", or put the - last.")
        return "".join(map(chr, range(ord(first), ord(last) + 1)))

    characters = re.sub("[a-zA-Z]-[a-zA-Z]|[0-9]-[0-9]", spelt_out, argument.value)
    return "".join(dict.fromkeys(characters))


def _string(subject: Expr, alphabet: Expr | None = None, *lengths: Expr) -> Expr:
    if alphabet is None and subject.op == "name":
        return apply(
            "and", [compare("<=", constant(0), apply("length", [subject], Kind.NUMBER))], Kind.TRUTH
        )
    if alphabet is None:
        raise _Misuse
    characters = _alphabet(alphabet)
    if subject.kind != Kind.TEXT or not characters.strip():
        raise _Misuse
    require(Kind.NUMBER, lengths, "a length")
    checks = [apply("alphabet", [subject, constant(characters)], Kind.TRUTH)]
    length = apply("length", [subject], Kind.NUMBER)
    if len(lengths) == 1:
        checks.append(compare("==", length, lengths[0]))
    elif lengths:
        checks += [compare("<=", lengths[0], length), compare("<=", length, lengths[1])]
    return apply("and", checks, Kind.TRUTH)


def _real(subject: Expr, decimals: Expr) -> Expr:
    is_count = decimals.op == "constant" and type(decimals.value) is int
    if subject.op != "name" or not is_count or not 0 <= decimals.value <= _MAX_DECIMALS:
        raise _Misuse
    return apply("decimals", [subject, decimals], Kind.TRUTH)


def _grid(arguments: list[Expr]) -> Expr:
    """An `and` of all that a grid must meet. Its `value` is the `Grid`, for the generator."""
    rows, width, cells, *keywords = arguments
    options = {}
    for keyword in keywords:
        if keyword.op != "keyword" or keyword.value not in _GRID_KEYWORDS:
            raise _Misuse
        options[keyword.value] = _alphabet(keyword.args[0])
    if rows.op != "name" or not rows.scope or rows.has_gaps or width.op == "keyword":
        raise Mistake("a grid's rows are a repeated name. Read them with 'repeat H: S'.")
    innermost([rows.scope, width.scope])
    alphabet = _alphabet(cells)
    options.setdefault("wall", "#" if "#" in alphabet else "")
    once, at_least_once = options.get("once", ""), options.get("at_least_once", "")
    grid = Grid(rows.value, width, alphabet, once, at_least_once, options["wall"])
    for key, listed in options.items():
        for cell in listed:
            if cell not in alphabet:
                raise Mistake(f"{key} names '{cell}'. Add that to the cells.")
    if not grid.plain:
        raise Mistake("every cell is in once. Add a cell that can fill the rest.")
    checks = list(_string(rows, cells, width).args)
    for cell in grid.required:
        total = aggregate(
            "sum", [apply("occurrences", [rows, constant(cell)], Kind.NUMBER)], Kind.NUMBER
        )
        checks.append(compare("==" if cell in grid.once else ">=", total, constant(1)))
    return apply("and", checks, Kind.TRUTH)._replace(value=grid._replace(checks=tuple(checks)))


_FUNCTIONS: dict[str, _Function] = {
    "abs": _Function(1, 1, "abs(x)", _of_each("abs", Kind.NUMBER)),
    "min": _Function(1, _MANY, "min(A) or min(x, y)", _extreme("min", "least")),
    "max": _Function(1, _MANY, "max(A) or max(x, y)", _extreme("max", "greatest")),
    "gcd": _Function(2, _MANY, "gcd(x, y)", _of_each("gcd", Kind.NUMBER)),
    "prime": _Function(1, 1, "prime(p)", _of_each("prime", Kind.TRUTH)),
    "len": _Function(1, 1, "len(S)", _len),
    "count": _Function(1, 2, 'count(S, "o"), count(A, 0) or count("2")', _count),
    "sum": _Function(1, 1, "sum(A)", _of_all("sum", Kind.NUMBER)),
    "set": _Function(1, _MANY, "len(set(A))", _of_sequence("set", Kind.SET)),
    "line": _Function(1, 1, 'line("2")', lambda given, variables: _is_line_of(given[0], variables)),
    "before": _Function(1, 1, 'before(x) or before("1")', _before),
    "all": _Function(1, 1, "distinct(all(A))", lambda given, _: _all(*given)),
    "distinct": _Function(1, _MANY, "distinct(A) or distinct(u, v)", _distinct),
    "permutation": _Function(1, 1, "permutation(P)", _of_all("permutation", Kind.TRUTH)),
    **{str(op): _Function(1, _MANY, f"{op}(A)", _of_sequence(op, Kind.TRUTH)) for op in ORDERS},
    "tree": _Function(3, 3, "tree(N, u, v)", _of_all("tree", Kind.TRUTH)),
    "connected": _Function(3, 3, "connected(N, u, v)", _of_all("connected", Kind.TRUTH)),
    "simple": _Function(2, 2, "simple(u, v)", _of_all("simple", Kind.TRUTH)),
    "acyclic": _Function(2, 2, "acyclic(u, v)", _of_all("acyclic", Kind.TRUTH)),
    "string": _Function(
        1, 4, 'string(S, "a-z", N) or string(S, "01", 1, 10)', lambda given, _: _string(*given)
    ),
    "real": _Function(2, 2, "real(x, 6)", lambda given, _: _real(*given)),
    "grid": _Function(
        3,
        6,
        'grid(S, W, ".#SG", once="SG", at_least_once=".", wall="#")',
        lambda given, _: _grid(given),
    ),
}
