"""Taking parts out of an input, and mending what depended on them.

To lower N by removing vertex 2 from the tree 1-2, 2-3, 3-4, the editor merges 2 into its neighbour
1, drops the edge 1-2, and numbers the higher vertices one lower. That leaves 1-2, 2-3.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import compress
from typing import Any

from judge.formats.evaluator import check_holds, groups, spread
from judge.formats.generate.draft import counts_for
from judge.formats.generate.limits import Limit, tightest
from judge.formats.generate.number_columns import runs_of
from judge.formats.generate.plan import Plan
from judge.formats.generate.repairs import repair
from judge.formats.generate.steps import Step, with_working_columns, without_working_columns
from judge.formats.generate.style import Unmet
from judge.formats.model import Column, ColumnName, Scope, Values, encloses

Span = tuple[int, int]
# An edit is made only when its turn comes. It gives None if the result breaks a rule.
Edit = Callable[[], Values | None]
Edits = Iterator[Edit]


class Editor:
    """A working copy of an input. Its columns are replaced, never changed in place."""

    def __init__(self, plan: Plan, values: Values) -> None:
        self.plan = plan
        self.values = with_working_columns(plan.format, values)
        self.columns = self.values.columns

    def put(self, name: ColumnName, place: int, value: object) -> None:
        column = self.columns[name]
        self.columns[name] = [*column[:place], value, *column[place + 1 :]]

    def keep(self, scope: Scope, kept: list[bool]) -> None:
        """Drop the other runs of the scope, with all that they hold."""
        values = self.values
        masks = {
            inner: spread(kept, scope, inner, values)
            for inner in values.counts
            if encloses(scope, inner)
        }
        for name, column in self.columns.items():
            step = self.plan.step_of(name)
            if step.scope in masks:
                self.columns[name] = list(compress(column, masks[step.scope]))
        values.counts[scope] = list(map(sum, groups(kept, values.counts[scope])))
        for inner in masks.keys() - {scope}:
            values.counts[inner] = list(compress(values.counts[inner], masks[inner[:-1]]))

    def lower(self, size: Step, run: int, span: Span, renumbers: bool = True) -> None:
        """Lower a size by removing these of the places, from 0, that it numbers."""
        old = self.columns[size.name][run]
        self.put(size.name, run, old - (span[1] - span[0]))
        if renumbers:
            merged = self._remove_vertices(size, run, span)
            for step in numbered_by(self.plan, size):
                self._renumber(step, runs_of(size.scope, step, self.values)[run], span, merged)
        self._fit_counts(span, old)

    def _remove_vertices(self, size: Step, run: int, span: Span) -> dict[int, int]:
        """Drop their edges. Where a graph must stay connected, each merges into a neighbour."""
        merged: dict[int, int] = {}
        for step in numbered_by(self.plan, size):
            # Under `v < u`, the "size" u is one end of each edge, and counts no vertices.
            if not step.pair or step.pair.rules == {"chain"} or step.scope == size.scope:
                continue
            rows = runs_of(size.scope, step, self.values)[run]
            ends = self.columns[step.name][rows], self.columns[step.pair.second.name][rows]
            base = first_number(step)
            gone = range(span[0] + base, span[1] + base)
            if step.pair.rules & {"tree", "connected"}:
                merged = _nearest_kept(*ends, gone)
            kept = [True] * len(self.columns[step.name])
            kept[rows] = _surviving_edges(*ends, gone, merged)
            self.keep(step.scope, kept)
            count = self.plan.counts[step.scope]
            if count.op == "name" and count.value != size.name and count.scope == step.scope[:-1]:
                self.columns[count.value] = list(self.values.counts[step.scope])
        return merged

    def _renumber(self, step: Step, rows: slice, span: Span, merged: Mapping[int, int]) -> None:
        first, last = (end + first_number(step) for end in span)
        column = list(self.columns[step.name])
        for place in range(rows.start, rows.stop):
            value = merged.get(column[place], column[place])
            if value is not None and value >= first:
                column[place] = max(first, value - (last - first))
        self.columns[step.name] = column

    def _fit_counts(self, span: Span, old_size: int) -> None:
        """Cut each repetition and string that is now too long, at the place of the span."""
        for scope in self.plan.counts:
            wanted, actual = counts_for(self.plan, scope, self.values), self.values.counts[scope]
            if wanted == actual:
                continue
            kept: list[bool] = []
            for count, had in zip(wanted, actual, strict=True):
                if count > had:
                    raise Unmet
                start = _cut_start(span, old_size, had, count)
                kept += [True] * start + [False] * (had - count) + [True] * (count - start)
            self.keep(scope, kept)
        for step in self.plan.steps.values():
            if step.type == "string":
                length = self.plan.steps[step.length]
                self._clamp(length)
                texts = list(self.columns[step.name])
                for place, count in enumerate(self.columns[length.name]):
                    text = texts[place]
                    if text and count < len(text):
                        start = _cut_start(span, old_size, len(text), count)
                        texts[place] = text[:start] + text[start + len(text) - count :]
                self.columns[step.name] = texts

    def ends(self, step: Step, limits: list[Limit]) -> Column:
        known = [limit for limit in limits if set(limit.expr.names()) <= self.columns.keys()]
        return tightest(known, step.scope, self.values)

    def _clamp(self, step: Step) -> None:
        column = self.columns[step.name]
        for limits, choose in ((step.lows, max), (step.highs, min)):
            ends = self.ends(step, limits)
            if None in column or None in ends:
                pairs = zip(column, ends, strict=True)
                column = [pair[0] if None in pair else choose(pair) for pair in pairs]
            else:
                column = list(map(choose, column, ends, strict=False))
        self.columns[step.name] = column

    def finish(self) -> Values:
        """The input with its values brought within their limits. It raises if a rule is broken."""
        plan, values = self.plan, self.values
        for step in plan.steps.values():
            if step.type == "integer":
                self._clamp(step)
        self._fit_counts((0, 0), 0)
        self.values = values = with_working_columns(plan.format, values)
        broken = [check for check in plan.rule_of if not check_holds(check, values)]
        if broken:
            if not all(repair(plan, check, values, sets_names=True) for check in broken):
                raise Unmet
            if not all(check_holds(check, values) for check in plan.rule_of):
                raise Unmet
        if any(counts_for(plan, one, values) != values.counts[one] for one in plan.counts):
            raise Unmet
        return without_working_columns(values)


def numbered_by(plan: Plan, size: Step) -> Iterator[Step]:
    """The steps whose values are places up to the size, as `u` is in `1 <= u <= N`."""
    for step in plan.steps.values():
        if step.type == "integer" and not step.is_size and encloses(size.scope, step.scope):
            limits = [limit.expr for limit in step.highs]
            is_parent = plan.counts.get(step.scope, step.expr).names() == [size.name] and any(
                part.op == "position" for limit in limits for part in limit.walk()
            )
            if is_parent or any(limit.names() == [size.name] for limit in limits):
                yield step


def first_number(step: Step) -> int:
    lows = [limit.inclusive() for limit in step.lows]
    return 0 if max((one.value for one in lows if one.op == "constant"), default=1) == 0 else 1


def _cut_start(span: Span, old_size: int, had: int, kept: int) -> int:
    """Where to cut what had so many places: N-1 parents lack the first, and 2*N come in twos."""
    if not old_size:
        return kept
    start = span[0] * (had // old_size) if had >= old_size else span[0] - (old_size - had)
    return max(0, min(start, kept))


def _nearest_kept(us: Column, vs: Column, gone: range) -> dict[int, int]:
    neighbours: dict[int, list[int]] = {}
    for u, v in zip(us, vs, strict=True):
        if v in gone:
            neighbours.setdefault(u, []).append(v)
        if u in gone:
            neighbours.setdefault(v, []).append(u)
    merged: dict[int, int] = {}
    queue = [vertex for vertex in neighbours if vertex not in gone]
    for vertex in queue:
        for other in neighbours.get(vertex, ()):
            if other not in merged:
                merged[other] = merged.get(vertex, vertex)
                queue.append(other)
    return merged


def _surviving_edges(us: Column, vs: Column, gone: range, merged: dict[int, int]) -> list[bool]:
    """An edge that is moved to another vertex stays if it is neither a loop nor a repeat."""
    pairs = list(zip(us, vs, strict=True))
    kept = [u is None or (u not in gone and v not in gone) for u, v in pairs]
    present = set(compress(pairs, kept))
    for place, (u, v) in enumerate(pairs):
        if not kept[place] and merged:
            u, v = merged.get(u, u), merged.get(v, v)
            kept[place] = u != v and (u, v) not in present and (v, u) not in present
            present.add((u, v))
    return kept


def edit(plan: Plan, values: Values, change: Callable[..., None], *arguments: Any) -> Edit:
    """`change` gets an editor, then the arguments."""

    def edited() -> Values | None:
        editor = Editor(plan, values)
        try:
            change(editor, *arguments)
            return editor.finish()
        except Unmet:
            return None

    return edited


def spans(length: int, parts: int) -> list[Span]:
    """`length` items cut into about `parts` runs, the last run first."""
    step = max(1, -(-length // parts))
    return [(start, min(start + step, length)) for start in reversed(range(0, length, step))]


def doublings(first: int, last: int) -> Iterator[int]:
    """`first`, twice that, and so on until `last` is reached or passed."""
    while True:
        yield first
        if first >= last:
            return
        first *= 2
