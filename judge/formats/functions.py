"""The functions that a rule may call, each turned into plain operations."""

import re
from collections.abc import Mapping
from itertools import combinations

from judge.errors import did_you_mean
from judge.formats.building import aggregate, apply, compare, innermost, require
from judge.formats.model import (
    NUMBER,
    SET,
    TEXT,
    TRUTH,
    TUPLE,
    Expr,
    Grid,
    Variable,
    characters_scope,
)
from judge.formats.operations import ORDERS
from judge.formats.syntax import constant
from judge.formats.tokens import Mistake

_MANY = 64
# The fewest and the most arguments, and an example.
_USAGE = {
    "abs": (1, 1, "abs(x)"),
    "min": (1, _MANY, "min(A) or min(x, y)"),
    "max": (1, _MANY, "max(A) or max(x, y)"),
    "gcd": (2, _MANY, "gcd(x, y)"),
    "prime": (1, 1, "prime(p)"),
    "len": (1, 1, "len(S)"),
    "count": (1, 2, 'count(S, "o"), count(A, 0) or count("2")'),
    "sum": (1, 1, "sum(A)"),
    "set": (1, _MANY, "len(set(A))"),
    "line": (1, 1, 'line("2")'),
    "before": (1, 1, 'before(x) or before("1")'),
    "all": (1, 1, "distinct(all(A))"),
    "distinct": (1, _MANY, "distinct(A) or distinct(u, v)"),
    "permutation": (1, 1, "permutation(P)"),
    **{order: (1, _MANY, f"{order}(A)") for order in ORDERS},
    "tree": (3, 3, "tree(N, u, v)"),
    "connected": (3, 3, "connected(N, u, v)"),
    "simple": (2, 2, "simple(u, v)"),
    "acyclic": (2, 2, "acyclic(u, v)"),
    "string": (1, 4, 'string(S, "a-z", N) or string(S, "01", 1, 10)'),
    "real": (2, 2, "real(x, 6)"),
    "grid": (3, 6, 'grid(S, W, ".#SG", once="SG", at_least_once=".", wall="#")'),
}
_GRID_KEYWORDS = ("once", "at_least_once", "wall")
_MAX_DECIMALS = 100
Variables = Mapping[str, Variable]


def _misuse(name: str) -> Mistake:
    return Mistake(f"'{name}' cannot take these arguments. Write it like {_USAGE[name][2]}.")


def bind_call(name: str, arguments: list[Expr], variables: Variables) -> Expr:
    if name not in _USAGE:
        fix = did_you_mean(name, _USAGE) or " Start the line with ? to leave it unchecked."
        raise Mistake(f"there is no function '{name}'.{fix}")
    fewest, most, _ = _USAGE[name]
    has_keywords = any(argument.op == "keyword" for argument in arguments)
    if not fewest <= len(arguments) <= most or (has_keywords and name != "grid"):
        raise _misuse(name)
    if name == "grid":
        return _grid(arguments)
    if name == "string":
        return _string(*arguments)
    if name == "real":
        return _real(*arguments)
    if name == "all":
        return _all(*arguments)
    if name == "count" and len(arguments) == 1:
        return aggregate("sum", [_is_line_of(arguments[0], variables)], NUMBER)
    if name == "line":
        return _is_line_of(arguments[0], variables)
    if name == "before":
        return _before(arguments[0], variables)
    if name == "set":
        return aggregate("set", [_one_sequence(arguments, variables)], SET)
    if name in ("len", "count"):
        return _counting(name, arguments, variables)
    if name == "distinct" and len(arguments) > 1 and not any(one.scope for one in arguments):
        return apply("and", [compare("!=", *pair) for pair in combinations(arguments, 2)], TRUTH)
    if name == "distinct" or name in ORDERS:
        return aggregate(name, [_one_sequence(arguments, variables)], TRUTH)
    require(NUMBER, arguments, f"'{name}'")
    if name in ("min", "max") and len(arguments) > 1:
        return apply("least" if name == "min" else "greatest", arguments, NUMBER)
    if name in ("abs", "gcd", "prime"):
        return apply(name, arguments, TRUTH if name == "prime" else NUMBER)
    if name in ("sum", "min", "max"):
        return aggregate(name, arguments, NUMBER)
    result = aggregate(name, arguments, TRUTH)
    if name in ("tree", "connected") and len(arguments[0].scope) > len(result.scope):
        raise _misuse(name)
    return result


def _all(cells: Expr) -> Expr:
    if len(cells.scope) < 2 or cells.op == "all":
        raise Mistake("'all' is for a matrix, like 'repeat H: A[W]'. Leave it out.")
    return Expr("all", (cells,), None, cells.scope, cells.kind, cells.has_gaps)


def _is_line_of(word: Expr, variables: Variables) -> Expr:
    """Whether each line is the alternative that this quoted word tells apart."""
    lines = {one.line.key: one.line for one in variables.values() if len(one.line.alternatives) > 1}
    found = [
        (line, number)
        for line in lines.values()
        for number, items in enumerate(line.alternatives)
        if word.op == "constant" and items[line.word_place].word == word.value
    ]
    if len(found) != 1:
        raise Mistake('this needs the quoted word of just one alternative, like "2" in "2" l r.')
    line, number = found[0]
    return compare("==", Expr("name", value=line.key, scope=line.scope), constant(number))


def _before(term: Expr, variables: Variables) -> Expr:
    if term.kind == TEXT:
        term = _is_line_of(term, variables)
    require(NUMBER, [term], "'before'")
    if not term.scope:
        raise _misuse("before")
    return Expr("before", (term,), None, term.scope)


def _one_sequence(arguments: list[Expr], variables: Variables) -> Expr:
    """Several names make tuples, and a string that does not repeat stands for its characters."""
    first = arguments[0]
    if len(arguments) > 1:
        return apply("tuple", arguments, TUPLE)
    if first.op == "name" and first.kind == TEXT and not first.scope:
        position = Expr("position", scope=characters_scope(variables[first.value]))
        return apply("character", [first, position], TEXT)
    return first


def _counting(name: str, arguments: list[Expr], variables: Variables) -> Expr:
    subject = arguments[0]
    if name == "len":
        if subject.kind in (TEXT, SET):
            return apply("length", arguments, NUMBER)
        return aggregate("size", arguments, NUMBER)
    is_repeated_word = subject.op == "name" and variables[subject.value].type == "word"
    if subject.kind == TEXT and not (is_repeated_word and subject.scope):
        require(TEXT, arguments, "counting in text")
        return apply("occurrences", arguments, NUMBER)
    if len(arguments[1].scope) >= len(subject.scope):
        raise _misuse(name)
    if subject.op == "all":
        return aggregate("sum", [_all(compare("==", subject.args[0], arguments[1]))], NUMBER)
    return aggregate("sum", [compare("==", *arguments)], NUMBER)


def _alphabet(function: str, argument: Expr) -> str:
    if argument.op != "constant" or argument.kind != TEXT:
        raise _misuse(function)

    def spelt_out(found: re.Match[str]) -> str:
        first, last = found[0][0], found[0][2]
        if first > last or first.islower() != last.islower():
            raise Mistake(f"'{found[0]}' is not a range. Write \"a-zA-Z\", or put the - last.")
        return "".join(map(chr, range(ord(first), ord(last) + 1)))

    characters = re.sub("[a-zA-Z]-[a-zA-Z]|[0-9]-[0-9]", spelt_out, argument.value)
    return "".join(dict.fromkeys(characters))


def _string(subject: Expr, alphabet: Expr | None = None, *lengths: Expr) -> Expr:
    if alphabet is None and subject.op == "name":
        return apply("and", [compare("<=", constant(0), apply("length", [subject], NUMBER))], TRUTH)
    if alphabet is None:
        raise _misuse("string")
    characters = _alphabet("string", alphabet)
    if subject.kind != TEXT or not characters.strip():
        raise _misuse("string")
    require(NUMBER, lengths, "a length")
    checks = [apply("alphabet", [subject, constant(characters)], TRUTH)]
    length = apply("length", [subject], NUMBER)
    if len(lengths) == 1:
        checks.append(compare("==", length, lengths[0]))
    elif lengths:
        checks += [compare("<=", lengths[0], length), compare("<=", length, lengths[1])]
    return apply("and", checks, TRUTH)


def _real(subject: Expr, decimals: Expr) -> Expr:
    is_count = decimals.op == "constant" and type(decimals.value) is int
    if subject.op != "name" or not is_count or not 0 <= decimals.value <= _MAX_DECIMALS:
        raise _misuse("real")
    return apply("decimals", [subject, decimals], TRUTH)


def _grid(arguments: list[Expr]) -> Expr:
    """The checks, with the declaration as their value."""
    rows, width, cells, *keywords = arguments
    options = {}
    for keyword in keywords:
        if keyword.op != "keyword" or keyword.value not in _GRID_KEYWORDS:
            raise _misuse("grid")
        options[keyword.value] = _alphabet("grid", keyword.args[0])
    if rows.op != "name" or not rows.scope or rows.has_gaps or width.op == "keyword":
        raise Mistake("a grid's rows are a repeated name. Read them with 'repeat H: S'.")
    innermost([rows.scope, width.scope])
    alphabet = _alphabet("grid", cells)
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
        total = aggregate("sum", [apply("occurrences", [rows, constant(cell)], NUMBER)], NUMBER)
        checks.append(compare("==" if cell in grid.once else ">=", total, constant(1)))
    return apply("and", checks, TRUTH)._replace(value=grid._replace(checks=tuple(checks)))
