"""Folding the lists and sums of a constraint that are written with dots."""

from dataclasses import replace
from itertools import groupby

from judge.describe.document.algebra import as_integer, combined
from judge.describe.document.formulas import DOTS, NOTHING, Formula, Unreadable, numeral
from judge.describe.layout.variables import Axis
from judge.describe.rules.translation import EACH, Context, covers


def general(first: Formula, last: Formula, context: Context) -> Formula:
    """`A_1` and `A_N` make `A_i`, if those are the two ends of the array."""
    if (first.kind, first.text, len(first.parts)) != (last.kind, last.text, len(last.parts)):
        raise Unreadable
    pairs = list(zip(first.parts, last.parts, strict=True))
    if first.kind != "name" or first == last:
        return replace(first, parts=tuple(general(*pair, context) for pair in pairs))
    node = replace(first, parts=tuple(old if old == new else EACH for old, new in pairs))
    for variable in context.all_meant_by(node):
        for own, ends in zip(variable.indices, pairs, strict=False):
            if isinstance(own, Axis) and ends[0] != ends[1] and not covers(own, *ends):
                raise Unreadable
    return node


def folded_items(items: tuple[Formula, ...], context: Context) -> tuple[Formula, ...]:
    """A list with each `A_1, A_2, …, A_N` as one item."""
    if DOTS not in items:
        return _with_whole_arrays(items, context)
    gap = items.index(DOTS)
    if gap in (0, len(items) - 1):
        raise Unreadable
    start, end = gap - 1, gap + 1
    while start and _symbols(items[start - 1]) == _symbols(items[gap - 1]):
        start -= 1
    while end + 1 < len(items) and _symbols(items[end + 1]) == _symbols(items[gap - 1]):
        end += 1
    each = general(items[start], items[end], context)
    return (*items[:start], each, *folded_items(items[end + 1 :], context))


def _with_whole_arrays(items: tuple[Formula, ...], context: Context) -> tuple[Formula, ...]:
    """`A_1, A_2, A_3` is all of A if it has three values."""
    folded: list[Formula] = []
    for _, group in groupby(items, _symbols):
        run = list(group)
        if run[0].kind == "name" and len(run[0].parts) == 1 and len(run) > 1:
            axes = context.all_meant_by(run[0])[0].axes
            if axes and axes[0].count == numeral(len(set(run))) and as_integer(run[0].parts[0]):
                run = [replace(run[0], parts=(EACH,))]
        folded += run
    return tuple(folded)


def _symbols(node: Formula) -> list[str]:
    return [part.text for part in node.walk() if part.kind == "name" and part.parts]


def without_dots(node: Formula, context: Context) -> Formula:
    """Fold the lists and the sums that are written with dots."""
    if node.kind == "+" and DOTS in node.walk():
        added = []
        while node.kind == "+":
            node, last = node.parts
            added.append(last)
        folded = folded_items((node, *reversed(added)), context)
        limits = (Formula("list", parts=(EACH,)), NOTHING)
        sums = [
            Formula("sum", "", (*limits, term)) if EACH in term.walk() else term for term in folded
        ]
        return combined(*sums)
    parts = node.parts
    if node.kind in ("list", "tuple", "call", "set"):
        parts = folded_items(parts, context)
        if len(parts) == 1 and node.kind in ("list", "tuple"):
            return parts[0]
    return replace(node, parts=tuple(without_dots(part, context) for part in parts))
