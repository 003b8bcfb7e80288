"""Recognising the rules that can be met directly, and noting them on the steps."""

from collections.abc import Iterator, Mapping
from typing import cast

from judge.formats.evaluator import aggregated_scope
from judge.formats.expressions import apply, arithmetic, compare, constant
from judge.formats.generate.limits import ORDERINGS, Limit, limits_on
from judge.formats.generate.steps import Pair, PairRule, Quota, Step
from judge.formats.model import ColumnName, Expr, Kind, Scope
from judge.formats.operations import GRAPH_RULES, ORDER_OF_NEIGHBOURS, ORDERS, GraphRule, Op

_ONE = constant(1)


def note_pattern(
    check: Expr, step: Step, steps: Mapping[ColumnName, Step], counts: Mapping[Scope, Expr]
) -> Iterator[Expr]:
    """Note on the steps how to meet the check, and yield the comparisons that follow from it.

    Of the columns that the check names, `step` makes the one that is made last.
    """
    first = check.args[0] if check.args else check
    first = first.args[0] if first.op == "all" else first
    is_of_step = first.op == "name" and first.value == step.name
    if check.op in GRAPH_RULES:
        yield from _note_graph(check, steps, counts)
    elif check.op in ("distinct", "permutation", *ORDERS):
        yield from _note_sequence(check, first, step, steps, counts)
    elif is_of_step and check.op == "alphabet":
        allowed = check.args[1].value
        step.alphabet = "".join(one for one in step.alphabet or allowed if one in allowed)
    elif is_of_step and check.op == "decimals":
        step.decimals = check.args[1].value
    elif is_of_step and check.op == "prime":
        step.is_prime = True
        yield compare("<=", constant(2), first)
    elif check.op == "!=" and all(side.op == "name" for side in check.args):
        step.differs_from.update(check.names())
    elif check.op == "in" and check.args[1].args == (step.expr,) and check.args[1].op == "set":
        if check.scope == step.scope[:-1] and step.name not in check.args[0].names():
            step.quotas.append(Quota(check.scope, check.args[0], [Limit(">=", _ONE)]))
    elif check.op in ORDERINGS:
        yield from _note_variety(check, step, counts)
        _note_comparison(check, step, steps)
        yield from _note_quotas(check, step, counts)
    body = check.args[0] if check.op == "if" else check
    if body.op in ("in", "==") and body.args[0].value == step.name and body.args[0].op == "name":
        _note_choices(body, step, is_always=body is check)


def _note_choices(check: Expr, step: Step, is_always: bool) -> None:
    choices = check.args[1]
    is_word = step.type == "word" and isinstance(choices.value, str | tuple)
    if choices.op != "constant" or not (is_word or (is_always and check.op == "in")):
        return
    listed = tuple(choices.value) if check.op == "in" else (choices.value,)
    if step.type == "integer":
        listed = tuple(int(choice) for choice in listed if choice.denominator == 1)
    if step.type != "real" and listed:
        step.choices = listed if is_always else tuple(dict.fromkeys(step.choices + listed))


def _note_comparison(check: Expr, step: Step, steps: Mapping[ColumnName, Step]) -> None:
    left, right = check.args
    is_remainder = check.op == "==" and left.op == "%" and left.args[0] == step.expr
    if is_remainder and step.name not in left.args[1].names() + right.names():
        if all(len(part.scope) <= len(step.scope) for part in (left, right)):
            step.residue = left.args[1], right
        return
    is_next = left.op == "name" and _offset(right) == 1
    is_previous = right.op == "name" and _offset(left) == -1
    if check.op not in ORDER_OF_NEIGHBOURS or not (is_next or is_previous):
        return
    if left.value == right.value:
        _note_order(step, ORDER_OF_NEIGHBOURS[check.op])
    elif "<" in check.op and left.value == step.name:  # As in R[i] < L[i+1].
        _pair(steps[right.value], step, "chain")


def _offset(expr: Expr) -> int | None:
    """1 for A[i+1], and -1 for A[i-1]."""
    position = Expr("position", scope=expr.within)
    if expr.op == "index" and len(expr.args) == 1 and expr.args[0].args == (position, _ONE):
        return {"+": 1, "-": -1}.get(expr.args[0].op)
    return None


def _note_order(step: Step, order: Op) -> None:
    step.order = order
    if order in ("increasing", "decreasing"):
        step.distinct_in = step.scope[:-1]


def _note_sequence(
    check: Expr,
    first: Expr,
    step: Step,
    steps: Mapping[ColumnName, Step],
    counts: Mapping[Scope, Expr],
) -> Iterator[Expr]:
    if first.op == "character" and check.op == "distinct":
        step.has_distinct_characters = True
    elif first.op == "tuple" and check.op == "distinct" and len(first.names()) == 2:
        rule: PairRule = "distinct" if first.args[0].op == "name" else "simple"
        one, other = first.names()
        _pair(steps[one], steps[other], rule)
    elif first.op == "tuple" and first.args[0].op == "name" and check.op in ORDERS:
        rises = check.op in ("increasing", "nondecreasing")
        steps[first.args[0].value].order = "nondecreasing" if rises else "nonincreasing"
    elif first.op == "name" and check.op in ORDERS:
        _note_order(step, check.op)
    elif first.names() == [step.name] and first.op in ("name", "+", "-"):
        step.distinct_in = check.scope
        step.is_permutation |= check.op == "permutation"
        size = run_count(check.scope, step.scope, counts)
        if check.op == "permutation" and size:
            yield from (compare("<=", _ONE, first), compare("<=", first, size))


def run_count(outer: Scope, inner: Scope, counts: Mapping[Scope, Expr]) -> Expr | None:
    """How many runs of the inner scope one of the outer holds, if one expression says so."""
    size = _ONE
    for depth in range(len(outer) + 1, len(inner) + 1):
        count = counts.get(inner[:depth])
        if count is None or len(count.scope) > len(outer):
            return None
        size = count if size is _ONE else arithmetic("*", size, count)
    return size


def _note_graph(
    check: Expr, steps: Mapping[ColumnName, Step], counts: Mapping[Scope, Expr]
) -> Iterator[Expr]:
    ends = check.args[-2:]
    names = [name for end in ends for name in end.names()]
    if len(names) == 2 and all(len(end.names()) == 1 for end in ends):
        _pair(steps[names[0]], steps[names[1]], cast(GraphRule, check.op))
    elif len(names) == 1 and check.op == "tree":  # Parents: each may come before its child.
        parent, child = ends if ends[0].names() else ends[::-1]
        yield compare("<", parent, child)
    if check.op in ("tree", "connected"):
        size = check.args[0]
        for end in ends:
            yield from (compare("<=", _ONE, end), compare("<=", end, size))
        edges = run_count(check.scope, aggregated_scope(check), counts)
        if edges:
            op: Op = "==" if check.op == "tree" else ">="
            yield compare(op, edges, arithmetic("-", size, _ONE))


def _pair(first: Step, second: Step, rule: PairRule) -> None:
    if first is second or first.scope != second.scope or not first.scope:
        return
    if second.pair and second.pair.second is first:
        first, second = second, first
    if first.type == second.type == "integer" and first.present_when == second.present_when:
        first.pair = first.pair or Pair(second, set())
        if first.pair.second is second:
            first.pair.rules.add(rule)
            first.is_paired = second.is_paired = True


def _note_quotas(check: Expr, step: Step, counts: Mapping[Scope, Expr]) -> Iterator[Expr]:
    for part in dict.fromkeys(check.walk()):
        if part.op not in ("sum", "occurrences") or step.name not in part.names():
            continue
        limits = limits_on(part, check)
        if not limits or any(step.name in limit.expr.names() for limit in limits):
            continue
        term = part.args[0] if part.op == "sum" else part
        term = term.args[0] if term.op == "all" else term
        is_count = term.op in ("==", "occurrences") and len(term.args[1].scope) <= len(part.scope)
        is_count = is_count and step.name not in term.args[1].names()
        if term.op == "name" and step.type == "integer":
            step.quotas.append(Quota(part.scope, None, limits))
        elif is_count and term.args[0].op == "name":
            if term.op == "occurrences" or step.type != "string":
                step.quotas.append(Quota(part.scope, term.args[1], limits))
        elif part.op == "sum":  # Such as sum(H*W): each term keeps to an equal share.
            runs = run_count(part.scope, aggregated_scope(part), counts)
            for limit in limits:
                if runs and limit.is_upper and term.kind != Kind.TRUTH and check.op != "==":
                    share = arithmetic("//", limit.inclusive(), arithmetic("greatest", runs, _ONE))
                    yield compare("<=", term, share)


def _note_variety(check: Expr, step: Step, counts: Mapping[Scope, Expr]) -> Iterator[Expr]:
    """As in `len(set(A)) == M`."""
    for part in check.walk():
        if part.op == "length" and part.args[0].op == "set" and part.args[0].args == (step.expr,):
            limits = limits_on(part, check)
            step.variety += [limit for limit in limits if step.name not in limit.expr.names()]
            for limit in step.variety:
                if not limit.is_upper:
                    yield compare(limit.op, counts[step.scope], limit.expr)


def options_of(check: Expr) -> list[Expr]:
    """The ways to meet `x == -1 or 1 <= x <= N`, or `x in (a, b)`."""
    if check.op == "in" and check.args[1].op == "tuple":
        return [apply("==", [check.args[0], choice], Kind.TRUTH) for choice in check.args[1].args]
    return list(check.args) if check.op == "or" else []
