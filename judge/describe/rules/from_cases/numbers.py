"""Guesses about integers.

A guess that is missing lets invalid inputs through, and one that holds only by chance hides bugs.
So a pattern counts only where the cases had a fair chance to break it.
"""

from collections.abc import Iterator

from judge.describe.rules.from_cases.evidence import Evidence
from judge.formats import syntax
from judge.formats.model import Expr
from judge.formats.syntax import Relation, between, call, chain, has_link, number

_LEAST_SINGLE = 2  # N = 1 is forbidden in a third of problems, N = 2 in very few
_LEAST_UPPER_BOUND = 10  # samples are small so as to be explained, not because they must be
_NEIGHBOURS_FOR_ORDER = {"array": 4, "column": 10}
_REPEATS_FOR_DISTINCT = {"array": 0.7, "column": 1.5}


def integer_rules(name: str, seen: list[int], evidence: Evidence) -> Iterator[Expr]:
    """`seen` is sorted."""
    value, is_repeated = syntax.name(name), evidence.depth(name) > 0
    if is_repeated and seen[0] == 1 and seen[-1] > 3:
        permutations = (call("permutation", whole) for whole in (value, call("all", value)))
        if permutation := evidence.first(*permutations):
            yield from permutation
            return
    limits = list(_limits_by_sizes(name, seen, evidence))
    bare_limits = [chain(value, *limit) for limit in limits]
    may_be_one = is_repeated or evidence.counts_tests_or_queries(name)
    least, most = min(seen[0], 1 if may_be_one else _LEAST_SINGLE), seen[-1]
    # A few small values that keep coming back stand for kinds, as of a query.
    is_kind = is_repeated and 1 < len(seen) <= len(evidence.column(name)) / 2 and most <= 3
    if is_kind:
        yield between(number(least), value, number(most))
        if most > 2:
            yield from bare_limits
    elif limits and is_repeated:
        yield from (chain(number(least), "<=", value, *limit) for limit in limits)
    else:
        yield between(number(least), value, number(max(most, _LEAST_UPPER_BOUND)))
        yield from bare_limits
    if least == -1 and 0 not in seen:
        yield chain(value, "!=", number(0))
    if len(seen) > 1 and most > 50:
        yield from evidence.first(call("prime", value))
    if is_repeated:
        yield from _sequence_rules(name, evidence)


def _compared(left: str, relation: Relation, right: str) -> Expr:
    return chain(syntax.name(left), relation, syntax.name(right))


def _called(function: str, *names: str) -> Expr:
    return call(function, *map(syntax.name, names))


def _limits_by_sizes(
    name: str, seen: list[int], evidence: Evidence
) -> Iterator[tuple[Relation, Expr]]:
    """Such as `<= N` for an index."""
    if seen[0] < -1 or len(evidence.column(name)) < 2:
        return
    variable = evidence.format.variables[name]
    sizes = [size for size in evidence.sizes(name) if evidence.obeys(_compared(name, "<=", size))]
    if name in evidence.counted:
        sizes = [size for size in sizes if size not in evidence.counted]
    elif not evidence.depth(name):
        sizes = [size for size in sizes if size in evidence.counted or not evidence.counted]
    # The ends of M edges are vertices, whether or not they stay below M.
    sizes = [size for size in sizes if size not in variable.scope] or sizes
    for size in sizes:
        may_stop_short = evidence.depth(name) and (seen[0] == 0 or size not in evidence.counted)
        is_strict = may_stop_short and evidence.obeys(_compared(name, "<", size))
        yield "<" if is_strict else "<=", syntax.name(size)


def _sequence_rules(name: str, evidence: Evidence) -> Iterator[Expr]:
    is_alone = evidence.format.variables[name].is_array or evidence.is_whole_line(name)
    kind = "array" if is_alone else "column"
    runs = [run for run in evidence.runs(name) if run]
    order = evidence.first(_called("increasing", name), _called("nondecreasing", name))
    steps = sum(len(set(run)) - 1 for run in runs)
    if order and steps >= _NEIGHBOURS_FOR_ORDER[kind]:
        yield from order
    else:
        # How many equal pairs there would be by chance.
        repeats = sum(len(run) * (len(run) - 1) / 2 / (max(map(abs, run)) + 1) for run in runs)
        if repeats >= _REPEATS_FOR_DISTINCT[kind]:
            yield from evidence.first(_called("distinct", name))
    if is_alone and max(map(max, runs)) > 2:
        yield from evidence.first(_compared(name, "<=", "i"))
    if len(runs) > 1:
        total, sizes = _called("sum", name), map(syntax.name, evidence.sizes(name))
        yield from evidence.first(*(chain(total, "==", size) for size in sizes))


def pair_rules(u: str, v: str, evidence: Evidence, rules: list[Expr]) -> list[Expr]:
    """Two values that follow each other, such as the ends of an edge or of a range."""

    def first_of(*relations: Relation) -> list[Expr]:
        return evidence.first(*(_compared(u, relation, v) for relation in relations))

    first, second = evidence.format.variables[u], evidence.format.variables[v]
    if not evidence.depth(u) + evidence.depth(v) and not {u, v} & evidence.counted:
        is_telling = len(evidence.column(u)) > 1 and _compared(v, "<=", u) not in rules
        return first_of("<=") if is_telling else []
    if first.scope != second.scope or not evidence.depth(u):
        return []
    if first.is_optional and not first.line.alternatives_with(u) & first.line.alternatives_with(v):
        return []
    if first.line != second.line:
        return first_of("<=", ">=")
    sizes = [size for size in evidence.sizes(u) if _is_below(u, size, rules)]
    sizes = [size for size in sizes if _is_below(v, size, rules)]
    found = first_of("<", "<=", "!=" if sizes else ">=")
    if first.is_optional:
        return found
    if tree := evidence.first(*(_called("tree", size, u, v) for size in sizes)):
        return first_of("<") + tree
    if _called("distinct", u) in rules or _called("distinct", v) in rules:
        return found
    if sizes and (simple := evidence.first(_called("simple", u, v))):
        return found + simple + evidence.first(_called("connected", sizes[0], u, v))
    is_whole_line = len(first.line.alternatives[0]) == 2
    return found + (evidence.first(_called("distinct", u, v)) if is_whole_line or sizes else [])


def _is_below(name: str, size: str, rules: list[Expr]) -> bool:
    return has_link(rules, syntax.name(name), ("<", "<="), syntax.name(size))
