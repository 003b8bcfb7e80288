"""How far a search trusts the guesses of a format, its `~` lines.

A guess that is wrong hides bugs, and an input that breaks one that is right blames a good program.
So most inputs keep every guess. The others break those that the cases may keep by accident, and a
finding among them is only the second best.

With the one case `4 / 3 2 7 6`, the guesses are `2 <= N <= 10`, `1 <= A <= 10` and `distinct(A)`.
Most inputs keep them, and stay at or above the case's least values, N = 4 and A = 2. "Loosened"
ones go down to 1 or repeat a value. "Widened" ones pass the upper bounds. "Unusual" ones hold a
kind of value that no case has: here a zero or a negative number, and in a string a new letter.
Those are the likeliest to be invalid, so they are few, and a finding among them comes last.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits

from judge.formats.evaluator import (
    aggregated_scope,
    check_holds,
    counts_within,
    evaluate,
    evaluate_in,
    groups,
    holds,
)
from judge.formats.expressions import compare, constant
from judge.formats.model import Expr, Format, Kind, Rule, Values
from judge.formats.operations import INEQUALITIES, MIRRORED, ORDERS, Op
from judge.formats.printer import expr_text
from judge.formats.summary import leading_count

# A guess is very likely if the cases would keep it by accident less than once in 2^10 times.
_CONVINCING_BITS = 10
_BITS_OF_AN_EQUALITY = 3
_GRAPH_RULES = ("tree", "simple")
# These say what a value is, and not which values are allowed.
_DECLARATIONS = ("decimals", "in", "permutation", *_GRAPH_RULES)
# What the upper bounds of values and of sizes are raised to. They are usual ones in statements.
_WIDER_BOUNDS = ((100, 30), (10**9, 30), (10**5, 2000))
_LOWEST_NEGATIVE = -10
_MOST_DROPPED_ALONE = 8
_SAFE_COUNT = 3  # Hardly any statement requires a leading count to be larger than this.

_Changes = dict[Expr, Expr | None]  # Guessed checks, each with what replaces it, if anything.


@dataclass(frozen=True)
class Guesses:
    kept: Format  # With every guess, and with the least values of the cases as further ones.
    loosened: tuple[Format, ...] = ()
    widened: tuple[Format, ...] = ()
    unusual: tuple[Format, ...] = ()

    def broken_by(self, values: Values) -> list[str]:
        return [guess.text for guess in self.kept.guesses if not holds(guess, values)]


@dataclass(frozen=True)
class _Bound:
    """A check that compares a value, or the length of a string, with a number."""

    measure: Expr
    op: Op
    limit: int

    @property
    def is_upper(self) -> bool:
        return "<" in self.op

    def moved_to(self, limit: int) -> Expr:
        return compare("<=" if self.is_upper else ">=", self.measure, constant(limit))


def weigh_guesses(format: Format, cases: Sequence[Values]) -> Guesses:
    if not format.guesses:
        return Guesses(format)
    checks = [check for guess in format.guesses for check in guess.checks]
    doubtful = [check for check in checks if not _is_very_likely(check, format, cases)]
    bounds = {check: bound for check in doubtful if (bound := _as_bound(check))}
    alphabets = [check for check in doubtful if check.op == "alphabet"]
    patterns = [check for check in doubtful if check not in bounds and check not in alphabets]
    floors = tuple(_floors(format, cases))
    kept = format._replace(guesses=format.guesses + floors)
    below_cases: _Changes = {floor.checks[0]: None for floor in floors}
    down_to_one: _Changes = {
        check: bound.moved_to(1)
        for check, bound in bounds.items()
        if not bound.is_upper and bound.limit > 1
    }
    loosenings = [below_cases, below_cases | down_to_one]
    loosenings += [{check: None} for check in patterns[:_MOST_DROPPED_ALONE]]
    loosenings.append(below_cases | dict.fromkeys(patterns))
    oddities = [below_cases | changes for changes in _below_one(format, bounds, cases)]
    oddities.append(_fuller_alphabets(alphabets))
    widenings = [_widening(format, bounds, patterns, *tops) for tops in _WIDER_BOUNDS]
    return Guesses(
        kept,
        tuple(_changed(kept, changes) for changes in loosenings if changes),
        tuple(_changed(kept, changes) for changes in widenings if changes),
        tuple(_changed(kept, changes) for changes in oddities if changes),
    )


def _changed(format: Format, changes: _Changes) -> Format:
    guesses = []
    for guess in format.guesses:
        checks = (changes.get(check, check) for check in guess.checks)
        guesses.append(guess._replace(checks=tuple(filter(None, checks))))
    return format._replace(guesses=tuple(guesses))


def _as_bound(check: Expr) -> _Bound | None:
    if check.op not in INEQUALITIES:
        return None
    op, (measure, limit) = check.op, check.args
    if measure.op == "constant":
        op, measure, limit = MIRRORED[op], limit, measure
    is_plain = (measure.args[0] if measure.op == "length" else measure).op == "name"
    if is_plain and limit.op == "constant" and limit.kind == Kind.NUMBER:
        return _Bound(measure, op, math.trunc(limit.value))
    return None


def _seen(measure: Expr, cases: Sequence[Values]) -> list[int]:
    return [value for case in cases for value in evaluate(measure, case) if value is not None]


def _floors(format: Format, cases: Sequence[Values]) -> Iterator[Rule]:
    """Further guesses: that no value is less than in the cases. Statements often require that."""
    test_counts = [format.counts[scope] for scope in format.tests if len(scope) == 1]
    for guess in format.guesses:
        for bound in filter(None, map(_as_bound, guess.checks)):
            measure, name = bound.measure, bound.measure.names()[0]
            least = math.floor(min(_seen(measure, cases), default=bound.limit))
            if name == leading_count(format):  # It may count tests, of which one is enough.
                least = min(least, _SAFE_COUNT)
            if not bound.is_upper and least > bound.limit and measure not in test_counts:
                text = f"{expr_text(measure)} >= {least}, as in every case"
                yield Rule(text, (bound.moved_to(least),))


def _below_one(
    format: Format, bounds: dict[Expr, _Bound], cases: Sequence[Values]
) -> Iterator[_Changes]:
    """Quantities go down to 0, and below it unless the cases have many and none is negative.

    Sizes and indices stay at 1. AtCoder's statements allow less for about a twentieth of them, and
    for a sixth of other lists of numbers.
    """
    checks = [check for guess in format.guesses for check in guess.checks]
    indices = {
        check.args[0].value
        for check in checks
        if _is_capped_by_size(check, format) and _is_very_likely(check, format, cases)
    }
    quantities = {
        check: bound
        for check, bound in bounds.items()
        if not bound.is_upper
        and bound.measure.op == "name"
        and bound.measure.value not in format.counted | indices
    }
    if to_zero := {check: one.moved_to(0) for check, one in quantities.items() if one.limit > 0}:
        yield dict(to_zero)
    # If negative values were allowed, each would have an even chance to be one.
    numbers_seen = sum(len(_seen(bound.measure, cases)) for bound in quantities.values())
    unsigned = {check: bound for check, bound in quantities.items() if bound.limit >= 0}
    if unsigned and numbers_seen < _CONVINCING_BITS:
        yield {check: bound.moved_to(_LOWEST_NEGATIVE) for check, bound in unsigned.items()}


def _is_capped_by_size(check: Expr, format: Format) -> bool:
    """As in `A <= N`."""
    if check.op not in ("<", "<=") or any(side.op != "name" for side in check.args):
        return False
    value, size = check.args
    return size.value in format.counted and value.value not in format.counted


def _fuller_alphabets(checks: list[Expr]) -> _Changes:
    """Each alphabet gains all the letters or digits of which it has some."""
    changes: _Changes = {}
    for check in checks:
        subject, known = check.args[0], check.args[1].value
        families = (ascii_lowercase, ascii_uppercase, digits)
        related = "".join(family for family in families if set(family) & set(known))
        fuller = "".join(dict.fromkeys(known + related))
        if fuller != known:
            changes[check] = check._replace(args=(subject, constant(fuller)))
    return changes


def _widening(
    format: Format, bounds: dict[Expr, _Bound], patterns: list[Expr], top: int, top_size: int
) -> _Changes:
    changes: _Changes = {}
    for check, bound in bounds.items():
        is_size = bound.measure.op == "length" or bound.measure.value in format.counted
        far = top_size if is_size else top
        if bound.is_upper and bound.limit < far:
            changes[check] = bound.moved_to(far)
        elif not bound.is_upper and -far < bound.limit < -1:  # A lone -1 usually means "none".
            changes[check] = bound.moved_to(-far)
    # `A <= N` may hold only because the cases are small, while the real bound on A is far larger.
    for check in patterns:
        if _is_capped_by_size(check, format):
            value = check.args[0]
            if not any(one.measure == value and one.is_upper for one in bounds.values()):
                changes[check] = _Bound(value, "<=", top).moved_to(top)
    return changes


def _is_very_likely(check: Expr, format: Format, cases: Sequence[Values]) -> bool:
    is_width = check.op == "==" and check.args[0].op == "length"
    if check.op in _DECLARATIONS or is_width or any(check in one.checks for one in format.grids):
        return True
    if not all(check_holds(check, case) for case in cases):
        return False
    graphs = (one for guess in format.guesses for one in guess.checks if one.op in _GRAPH_RULES)
    if any(len(set(graph.names()[-2:]) & set(check.names())) == 1 for graph in graphs):
        return True  # It bounds one end of the edges, and so says which numbers are vertices.
    return _evidence_in_bits(check, cases) >= _CONVINCING_BITS


def _evidence_in_bits(check: Expr, cases: Sequence[Values]) -> float:
    """Roughly, how unlikely it is that the cases keep the check by accident."""
    if bound := _as_bound(check):
        times_reached = _seen(bound.measure, cases).count(bound.limit)
        is_round = re.fullmatch("-?[1-9]00+", str(bound.limit))
        return math.inf if times_reached and is_round else times_reached
    if check.op == "alphabet":  # With one more letter allowed, each character would have missed it.
        text, alphabet = check.args
        characters = sum(len(one or "") for case in cases for one in evaluate(text, case))
        return characters * math.log2(1 + 1 / len(alphabet.value))
    if check.op == "distinct":
        return _over_runs(check, cases, _expected_repeats) / math.log(2)
    if check.op in ORDERS:
        return _over_runs(check, cases, lambda run: math.lgamma(len(set(run)) + 1)) / math.log(2)
    tries = sum(truth is not None for case in cases for truth in evaluate(check, case))
    return tries * (_BITS_OF_AN_EQUALITY if check.op in ("==", "prime") else 1)


def _over_runs(
    check: Expr, cases: Sequence[Values], weight: Callable[[list[tuple[object, ...]]], float]
) -> float:
    """The total weight of the lists, of one value or of several, that the check is about."""
    total, scope = 0.0, aggregated_scope(check)
    for case in cases:
        columns = [evaluate_in(argument, scope, case) for argument in check.args]
        rows = list(zip(*columns, strict=True))
        for run in groups(rows, counts_within(check.scope, scope, case)):
            total += weight([row for row in run if None not in row])
    return total


def _expected_repeats(rows: list[tuple[object, ...]]) -> float:
    """How many equal pairs as many random rows would have. Random strings would have none."""
    possible = 1.0
    for column in zip(*rows, strict=True):
        numbers = [abs(value) for value in column if isinstance(value, int)]
        possible *= min(max(numbers), 10**18) + 1 if numbers else math.inf
    return math.comb(len(rows), 2) / possible
