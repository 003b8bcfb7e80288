"""Working out an expression, for all the values of an input at once or for just one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise, repeat
from typing import Any

from judge.formats.model import Column, Expr, Rule, Scope, Values
from judge.formats.operations import (
    AGGREGATES,
    ELEMENTWISE,
    INEQUALITIES,
    MIRRORED,
    Op,
    foreign_characters,
)


class _Undefined:
    """The result of a bad index or a division by zero. It breaks the rule that needs it."""

    def __bool__(self) -> bool:
        return False


# A value that its line lacks is None instead, and rules skip it.
UNDEFINED = _Undefined()
NO_VALUE = (ArithmeticError, ValueError, TypeError, IndexError)


def evaluate(expr: Expr, values: Values) -> Column:
    """One result for each run of the expression's scope."""
    op = expr.op
    if op == "name":
        return values.columns[expr.value]
    if op == "constant":
        return [expr.value]
    if op == "position":
        return [place for count in values.counts_of(expr.scope) for place in range(1, count + 1)]
    if op == "index":
        column = values.columns[expr.value]
        return [column[at] if type(at) is int else at for at in picked_places(expr, values)]
    if op == "before":
        terms = [term or 0 for term in evaluate(expr.args[0], values)]
        runs = groups(terms, values.counts_of(expr.scope))
        return [total for run in runs if run for total in accumulate(run[:-1], initial=0)]
    if op in AGGREGATES:
        return _aggregate(expr, values)
    operands = [evaluate_in(argument, expr.scope, values) for argument in expr.args]
    if op in _LOGIC:
        return list(map(_LOGIC[op], *operands, strict=False))
    function = ELEMENTWISE[op]
    if expr.has_gaps:
        skips_bad_index = op == "character" and _follows_position(expr.args[1])
        function = _minding_gaps(function, None if skips_bad_index else UNDEFINED)
    return list(map(function, *operands, strict=False))


def evaluate_in(expr: Expr, scope: Scope, values: Values) -> Column:
    """One result for each run of a scope that lies within the expression's."""
    return spread(evaluate(expr, values), expr.scope, scope, values)


def spread(column: Column, outer: Scope, inner: Scope, values: Values) -> Column:
    """Each value, once for each run of the inner scope that its own run holds.

    If two tests have one and two values of A, then N = [1, 2] spread over A is [1, 2, 2].
    """
    if len(outer) == len(inner):
        return column
    if len(column) == 1:
        return column * values.total(inner)
    for depth in range(len(outer) + 1, len(inner) + 1):
        counts = values.counts_of(inner[:depth])
        column = list(chain.from_iterable(map(repeat, column, counts, strict=False)))
    return column


def enclosing_runs(outer: Scope, inner: Scope, values: Values) -> Column:
    """For each run of the inner scope, the run of the outer one that holds it."""
    return spread(list(range(values.total(outer))), outer, inner, values)


def groups(column: Column, counts: Sequence[int]) -> Iterable[Column]:
    """A column cut into the runs of its repetition."""
    if len(counts) == 1:
        return [column]
    return (column[start:end] for start, end in pairwise(accumulate(counts, initial=0)))


def _minding_gaps(function: Callable[..., Any], on_error: object) -> Callable[..., Any]:
    def careful(*operands: Any) -> Any:
        if None in operands:
            return None
        if UNDEFINED in operands:
            return UNDEFINED
        try:
            return function(*operands)
        except NO_VALUE:
            return on_error

    return careful


def _all(*truths: Any) -> Any:
    for truth in truths:
        if truth is not None and not truth:
            return truth
    return None if None in truths else True


def _any(*truths: Any) -> Any:
    if any(truths):
        return True
    if None in truths:
        return None
    return UNDEFINED if UNDEFINED in truths else False


def _if(truth: Any, condition: Any) -> Any:
    if condition is UNDEFINED:
        return UNDEFINED
    return truth if condition else None


_LOGIC: dict[Op, Callable[..., Any]] = {"and": _all, "or": _any, "if": _if}
_ON_SCALARS = ELEMENTWISE | _LOGIC


def evaluate_scalar(expr: Expr, look_up: Callable[[Expr], Any]) -> Any:
    """One result, for an input that is not whole yet. It may raise one of NO_VALUE.

    `look_up` gives each part that depends on the input: a name, a position or an aggregate.
    """
    if expr.op in _ON_SCALARS:
        return _ON_SCALARS[expr.op](*[evaluate_scalar(part, look_up) for part in expr.args])
    return expr.value if expr.op == "constant" else look_up(expr)


def _follows_position(index: Expr) -> bool:
    """As in A[i+1], where the positions that fall outside are skipped. A[P[i]] does not."""
    return index.op == "position" or (
        index.op in ELEMENTWISE and any(map(_follows_position, index.args))
    )


def picked_places(expr: Expr, values: Values) -> Column:
    """Where in its column each value is that an index expression picks."""
    scope = expr.within
    outer = scope[: -len(expr.args)]
    places = enclosing_runs(outer, expr.scope, values)
    for depth, index in enumerate(expr.args, len(outer) + 1):
        counts = values.counts_of(scope[:depth])
        starts = list(accumulate(counts, initial=0))
        outside = None if _follows_position(index) else UNDEFINED
        deeper: Column = []
        for run, wanted in zip(places, evaluate_in(index, expr.scope, values), strict=False):
            if run is None or wanted is None:
                deeper.append(None)
            elif run is UNDEFINED or wanted is UNDEFINED:
                deeper.append(UNDEFINED)
            elif 1 <= wanted <= counts[run] and wanted.denominator == 1:
                deeper.append(starts[run] + int(wanted) - 1)
            else:
                deeper.append(outside)
        places = deeper
    return places


def aggregated_scope(expr: Expr) -> Scope:
    return max((argument.scope for argument in expr.args), key=len)


def counts_within(outer: Scope, inner: Scope, values: Values) -> list[int]:
    """For each run of the outer scope, how many runs of the inner one it holds."""
    if len(outer) == len(inner):
        return [1] * values.total(outer)
    counts = values.counts_of(inner)
    for depth in range(len(inner) - 1, len(outer), -1):
        counts = list(map(sum, groups(counts, values.counts_of(inner[:depth]))))
    return counts


def _aggregate(expr: Expr, values: Values) -> Column:
    inner = aggregated_scope(expr)
    counts = counts_within(expr.scope, inner, values)
    outside = expr.args[:1] if expr.op in ("tree", "connected") else ()
    operands: list[Iterable[Any]] = [evaluate_in(size, expr.scope, values) for size in outside]
    for argument in expr.args[len(outside) :]:
        operands.append(groups(evaluate_in(argument, inner, values), counts))
    function = AGGREGATES[expr.op]
    if not any(argument.has_gaps for argument in expr.args):
        return list(map(function, *operands, strict=False))

    def without_gaps(*operands: Any) -> Any:
        sizes, columns = operands[: len(outside)], operands[len(outside) :]
        rows = [row for row in zip(*columns, strict=False) if None not in row]
        if any(UNDEFINED in row for row in rows):
            return UNDEFINED
        kept = [[row[place] for row in rows] for place in range(len(columns))]
        return _minding_gaps(function, UNDEFINED)(*sizes, *kept)

    return list(map(without_gaps, *operands, strict=False))


def failures(check: Expr, values: Values) -> Iterator[int]:
    """The runs of the check's scope in which it does not hold."""
    if check.scope and _plainly_holds(check, values):
        return iter(())
    truths = evaluate(check, values)
    if all(truths):
        return iter(())
    return (place for place, truth in enumerate(truths) if truth is not None and not truth)


def _plainly_holds(check: Expr, values: Values) -> bool:
    """A quick yes for the commonest checks of long columns: bounds, and an alphabet."""
    if check.op not in INEQUALITIES and check.op != "alphabet":
        return False
    op, (many, one) = check.op, check.args
    if many.op == one.op == "name" and many.scope == one.scope and check.has_gaps:
        compare = ELEMENTWISE[op]
        pairs = zip(evaluate(many, values), evaluate(one, values), strict=False)
        return all(a is None or b is None or compare(a, b) for a, b in pairs)
    if one.scope and op != "alphabet":
        op, many, one = MIRRORED[op], one, many
    if one.scope or one.has_gaps or (many.has_gaps and many.op != "name"):
        return False
    column, limit = evaluate(many, values), evaluate(one, values)[0]
    if many.has_gaps:
        column = [value for value in column if value is not None]
    if op == "alphabet":
        return not foreign_characters("".join(column), limit)
    return not column or bool(ELEMENTWISE[op](max(column) if "<" in op else min(column), limit))


def check_holds(check: Expr, values: Values) -> bool:
    return next(failures(check, values), None) is None


def holds(rule: Rule, values: Values) -> bool:
    return all(check_holds(check, values) for check in rule.checks)
