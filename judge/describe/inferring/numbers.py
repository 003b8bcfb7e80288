"""Guesses about integers.

A guess that is missing lets invalid inputs through, and one that holds only by chance hides bugs.
So a pattern counts only where the cases had a fair chance to break it.
"""

from collections.abc import Iterator

from judge.describe.inferring.evidence import Evidence

_LEAST_SINGLE = 2  # N = 1 is forbidden in a third of problems, N = 2 in very few
_LEAST_UPPER_BOUND = 10  # samples are small so as to be explained, not because they must be
_NEIGHBOURS_FOR_ORDER = {"array": 4, "column": 10}
_REPEATS_FOR_DISTINCT = {"array": 0.7, "column": 1.5}


def integer_rules(name: str, seen: list[int], evidence: Evidence) -> Iterator[str]:
    """`seen` is sorted."""
    is_repeated = evidence.depth(name) > 0
    if is_repeated and seen[0] == 1:
        permutation = evidence.first(f"permutation({name})", f"permutation(all({name}))")
        if permutation and seen[-1] > 3:
            yield from permutation
            return
    limits = list(_limits_by_sizes(name, seen, evidence))
    may_be_one = is_repeated or evidence.counts_tests_or_queries(name)
    least, most = min(seen[0], 1 if may_be_one else _LEAST_SINGLE), seen[-1]
    # A few small values that keep coming back stand for kinds, as of a query.
    is_kind = is_repeated and 1 < len(seen) <= len(evidence.column(name)) / 2 and most <= 3
    if is_kind:
        yield f"{least} <= {name} <= {most}"
        if most > 2:
            yield from limits
    elif limits and is_repeated:
        yield from (f"{least} <= {limit}" for limit in limits)
    else:
        yield f"{least} <= {name} <= {max(most, _LEAST_UPPER_BOUND)}"
        yield from limits
    if least == -1 and 0 not in seen:
        yield f"{name} != 0"
    if len(seen) > 1 and most > 50:
        yield from evidence.first(f"prime({name})")
    if is_repeated:
        yield from _sequence_rules(name, evidence)


def _limits_by_sizes(name: str, seen: list[int], evidence: Evidence) -> Iterator[str]:
    """Such as an index that goes up to N."""
    if seen[0] < -1 or len(evidence.column(name)) < 2:
        return
    variable = evidence.format.variables[name]
    sizes = [size for size in evidence.sizes(name) if evidence.obeys(f"{name} <= {size}")]
    if name in evidence.counted:
        sizes = [size for size in sizes if size not in evidence.counted]
    elif not evidence.depth(name):
        sizes = [size for size in sizes if size in evidence.counted or not evidence.counted]
    # The ends of M edges are vertices, whether or not they stay below M.
    sizes = [size for size in sizes if size not in variable.scope] or sizes
    for size in sizes:
        may_stop_short = evidence.depth(name) and (seen[0] == 0 or size not in evidence.counted)
        is_strict = may_stop_short and evidence.obeys(f"{name} < {size}")
        yield f"{name} < {size}" if is_strict else f"{name} <= {size}"


def _sequence_rules(name: str, evidence: Evidence) -> Iterator[str]:
    variable = evidence.format.variables[name]
    is_alone = variable.is_array or len(variable.line.alternatives[0]) == 1
    kind = "array" if is_alone else "column"
    runs = [run for run in evidence.runs(name) if run]
    order = evidence.first(f"increasing({name})", f"nondecreasing({name})")
    steps = sum(len(set(run)) - 1 for run in runs)
    if order and steps >= _NEIGHBOURS_FOR_ORDER[kind]:
        yield from order
    else:
        # How many equal pairs there would be by chance.
        repeats = sum(len(run) * (len(run) - 1) / 2 / (max(map(abs, run)) + 1) for run in runs)
        if repeats >= _REPEATS_FOR_DISTINCT[kind]:
            yield from evidence.first(f"distinct({name})")
    if is_alone and max(map(max, runs)) > 2:
        yield from evidence.first(f"{name} <= i")
    if len(runs) > 1:
        yield from evidence.first(*(f"sum({name}) == {size}" for size in evidence.sizes(name)))


def pair_rules(u: str, v: str, evidence: Evidence, rules: list[str]) -> list[str]:
    """Two values that follow each other, such as the ends of an edge or of a range."""
    first, second = evidence.format.variables[u], evidence.format.variables[v]
    if not evidence.depth(u) + evidence.depth(v) and not {u, v} & evidence.counted:
        is_telling = len(evidence.column(u)) > 1 and f"{v} <= {u}" not in rules
        return evidence.first(f"{u} <= {v}") if is_telling else []
    if first.scope != second.scope or not evidence.depth(u):
        return []
    lines = [[item.name for item in items] for items in first.line.alternatives]
    if first.is_optional and not any(u in names and v in names for names in lines):
        return []
    endings = {" ".join(rule.split()[-3:]) for rule in rules}
    sizes = [
        size
        for size in evidence.sizes(u)
        if all({f"{end} <= {size}", f"{end} < {size}"} & endings for end in (u, v))
    ]
    if first.line != second.line:
        return evidence.first(f"{u} <= {v}", f"{u} >= {v}")
    found = evidence.first(f"{u} < {v}", f"{u} <= {v}", f"{u} != {v}" if sizes else f"{u} >= {v}")
    if first.is_optional or f"distinct({u})" in rules or f"distinct({v})" in rules:
        return found
    for size in sizes:
        if evidence.obeys(f"tree({size}, {u}, {v})"):
            return [*evidence.first(f"{u} < {v}"), f"tree({size}, {u}, {v})"]
        if evidence.obeys(f"simple({u}, {v})"):
            return [*found, f"simple({u}, {v})", *evidence.first(f"connected({size}, {u}, {v})")]
    is_whole_line = len(first.line.alternatives[0]) == 2
    return found + (evidence.first(f"distinct({u}, {v})") if is_whole_line or sizes else [])
