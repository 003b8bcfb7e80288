"""Giving the names in a rule their meaning, and refusing a rule that has none."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from judge.errors import did_you_mean
from judge.formats.building import apply, compare, innermost, name_of, require
from judge.formats.functions import bind_call
from judge.formats.model import (
    NUMBER,
    TEXT,
    TRUTH,
    TUPLE,
    Expr,
    Scope,
    Variable,
    characters_scope,
)
from judge.formats.syntax import COMPARISONS
from judge.formats.tokens import Mistake

_ARITHMETIC = ("+", "-", "*", "/", "//", "%", "^")


class Names(NamedTuple):
    """What names mean in one rule or count."""

    variables: Mapping[str, Variable]
    tests: frozenset[Scope]
    positions: Mapping[str, Scope]  # The repetitions that `i` and `j` run over.

    def variable(self, name: str) -> Variable:
        if name in self.variables:
            return self.variables[name]
        if name in ("i", "j"):
            raise Mistake(f"'{name}' is a position, but nothing repeats in this rule. Remove it.")
        fix = did_you_mean(name, self.variables) or " Name it in an earlier line of the input."
        raise Mistake(f"'{name}' is not a value that has been read by then.{fix}")

    def dimensions(self, indexed: Expr) -> list[Scope]:
        """The repetition that each index picks from."""
        variable = self.variable(indexed.value)
        scopes = [variable.scope[: depth + 1] for depth in range(len(variable.scope))]
        within_test = [scope for scope in scopes if scope not in self.tests]
        if variable.type in ("string", "word") and len(indexed.args) > len(within_test):
            scopes.append(characters_scope(variable))
        if len(indexed.args) > len(scopes):
            raise Mistake(f"'{variable.name}' has too many indices. It takes {len(scopes)}.")
        return scopes[-len(indexed.args) :]

    def with_positions(self, check: Expr, whole_rule: Expr) -> "Names":
        """`i` runs over the innermost repetition of the unindexed names, or what it indexes."""
        unindexed = self._innermost(check) or self._innermost(whole_rule)
        positions = {"i": unindexed, "j": unindexed[:-1]}
        indexed: dict[str, Scope] = {}
        for part in check.walk():
            if part.op == "index":
                for index, scope in zip(part.args, self.dimensions(part), strict=True):
                    for name in index.names():
                        indexed.setdefault(name, scope)
        for name in positions.keys() & indexed.keys() - self.variables.keys():
            if len(indexed[name]) > len(unindexed):
                positions[name] = indexed[name]
        if positions["i"] and positions["i"] == positions["j"]:
            raise Mistake("i and j cannot run over one repetition. Use distinct(A), or a ? line.")
        return self._replace(positions={name: scope for name, scope in positions.items() if scope})

    def _innermost(self, raw: Expr) -> Scope:
        names = (part.value for part in raw.walk() if part.op == "name")
        scopes = (self.variables[name].scope for name in names if name in self.variables)
        return max(scopes, key=len, default=())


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


def bind(raw: Expr, names: Names) -> Expr:
    if raw.op == "constant":
        return raw
    if raw.op == "name":
        if raw.value in names.positions and raw.value not in names.variables:
            return Expr("position", scope=names.positions[raw.value])
        return name_of(names.variable(raw.value))
    if raw.op == "index":
        return _bind_index(raw, names)
    arguments = [bind(argument, names) for argument in raw.args]
    if raw.op == "call":
        return bind_call(raw.value, arguments, names.variables)
    if raw.op == "keyword":
        return raw._replace(args=tuple(arguments))
    if raw.op in _ARITHMETIC:
        require(NUMBER, arguments, f"'{raw.op}'")
        return apply(raw.op, arguments, NUMBER)
    if raw.op in COMPARISONS:
        return compare(raw.op, *arguments)
    if raw.op == "tuple":
        return apply("tuple", arguments, TUPLE)
    require(TRUTH, arguments, f"'{raw.op}'")
    return apply(raw.op, arguments, TRUTH)


def _bind_index(raw: Expr, names: Names) -> Expr:
    variable = names.variable(raw.value)
    dimensions = names.dimensions(raw)
    indices = [bind(index, names) for index in raw.args]
    require(NUMBER, indices, "an index")
    picked = name_of(variable)
    character = [indices.pop()] if dimensions[-1] == characters_scope(variable) else []
    own_positions = [Expr("position", scope=scope) for scope in dimensions[: len(indices)]]
    if indices != own_positions:  # Otherwise it is A[i], which is just A.
        scope = innermost([dimensions[0][:-1], *(index.scope for index in indices)])
        picked = picked._replace(
            op="index", args=tuple(indices), scope=scope, has_gaps=True, within=variable.scope
        )
    return apply("character", [picked, *character], TEXT) if character else picked
