"""Which rows to remake when a check fails."""

from judge.formats.evaluation import aggregated_scope, evaluate_in, failures, spread
from judge.formats.model import Expr, Scope, Values, encloses


def blamed_rows(check: Expr, scope: Scope, values: Values) -> set[int]:
    """Runs of the scope."""
    if check.op in ("distinct", "simple") and aggregated_scope(check) == scope:
        return _repeats(check, scope, values)
    broken = set(failures(check, values))
    if check.scope == scope:
        return broken
    if encloses(scope, check.scope):
        around = spread(list(range(values.total(scope))), scope, check.scope, values)
        return {around[run] for run in broken}
    if encloses(check.scope, scope):
        around = spread(list(range(values.total(check.scope))), check.scope, scope, values)
        return {row for row, run in enumerate(around) if run in broken}
    return set(range(values.total(scope)))


def _repeats(check: Expr, scope: Scope, values: Values) -> set[int]:
    around = spread(list(range(values.total(check.scope))), check.scope, scope, values)
    parts = [evaluate_in(argument, scope, values) for argument in check.args]
    seen, repeats = set(), set()
    for row, (run, *item) in enumerate(zip(around, *parts, strict=True)):
        key = frozenset(item)
        if None not in item and ((run, key) in seen or len(key) < len(item)):
            repeats.add(row)
        seen.add((run, key))
    return repeats
