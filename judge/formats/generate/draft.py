"""One try at an input: make each column, then remake the values that break a rule.

Under `N; A[N]; B[N]; 1 <= A, B <= 9; gcd(A, B) == 1`, the plan gives A and B their limits, but
cannot aim at the gcd. So both are made, and the rows where the check fails are made again: first
only B, which came last, and after two rounds A as well.
"""

from itertools import cycle, islice

from judge.formats.evaluator import (
    UNDEFINED,
    aggregated_scope,
    check_holds,
    enclosing_runs,
    evaluate_in,
    failures,
)
from judge.formats.generate import number_columns
from judge.formats.generate.histories import with_allowed_lines
from judge.formats.generate.pairs import paired_columns
from judge.formats.generate.plan import Batch, Plan
from judge.formats.generate.repairs import repair
from judge.formats.generate.sizes import CHARACTERS_A_VALUE, MAX_VALUES, sizes
from judge.formats.generate.steps import Step, without_working_columns
from judge.formats.generate.style import Style, Unmet
from judge.formats.generate.text_columns import chosen, string_column, with_quotas
from judge.formats.generate.variations import tweaked, varied, varied_strings
from judge.formats.input.reals import scaled_real
from judge.formats.model import (
    Column,
    ColumnName,
    Expr,
    LengthOf,
    Scope,
    Values,
    WorkingColumn,
    encloses,
)

_ROUNDS = 30
_ROUNDS_FOR_LAST_NAME = 2
_MANY_ROWS = 200
_REMEMBERED = 6


def counts_for(plan: Plan, scope: Scope, values: Values) -> list[int]:
    counts = evaluate_in(plan.counts[scope], scope[:-1], values)
    if any(count is UNDEFINED or (count and (count < 0 or count % 1)) for count in counts):
        raise Unmet(f"{scope[-1]} is a count")
    if sum(filter(None, counts)) > MAX_VALUES:
        raise Unmet(f"{scope[-1]} is at most {MAX_VALUES:,}")
    return [int(count or 0) for count in counts]


class Draft:
    def __init__(self, plan: Plan, style: Style, base: Values | None = None) -> None:
        """With a base, the input is a small edit of it."""
        self.plan = plan
        self.style = style
        self.values = Values({}, {})
        self._proposed: dict[ColumnName, Column] = {}
        self._base = base
        self._is_repaired = False
        if base:
            names = [name for name in plan.steps if any(base.columns.get(name, ()))]
            self._tweaked = style.rng.choices(names or [""], k=style.rng.choice((1, 1, 2, 3)))

    def finish(self) -> Values:
        for batch in self.plan.batches:
            for step in batch.steps:
                self._count(step.scope)
                self._make(step, batch)
            self._meet_checks(batch)
        for scope in self.plan.counts:
            self._count(scope)
        if self._is_repaired:
            for check, rule in self.plan.rule_of.items():
                if not check_holds(check, self.values):
                    raise Unmet(rule)
        return without_working_columns(self.values)

    def _count(self, scope: Scope) -> None:
        if scope and scope not in self.values.counts:
            self._count(scope[:-1])
            self.values.counts[scope] = counts_for(self.plan, scope, self.values)

    def _make(self, step: Step, batch: Batch, rows: set[int] | None = None) -> None:
        """Make the column, or only these rows of it."""
        values = self.values
        if rows is not None and step.present_when:
            rows = rows | self._newly_present(step)
        try:
            if step.is_number and not step.choices:
                column = self._numbers(step, rows)
            else:
                column = self._words(step, rows)
            column = with_quotas(step, self.style, values, self._masked(step, column))
        except Unmet as unmet:
            named = [check for check in batch.checks if step.name in check.names()]
            rules = [self.plan.rule_of[check] for check in named[-1:]]
            raise Unmet(*unmet.args or rules) from None
        values.columns[step.name] = (
            number_columns.in_order(step, values, column) if step.order else column
        )
        if step.type == "word" and isinstance(step.name, str):
            values.columns[step.length] = [word and len(word) for word in column]

    def _newly_present(self, step: Step) -> set[int]:
        """A quota may have changed the alternative of a line that was not to blame."""
        assert step.present_when
        key, having = step.present_when
        pairs = zip(self.values.columns[step.name], self.values.columns[key], strict=True)
        return {
            row for row, (value, taken) in enumerate(pairs) if value is None and taken in having
        }

    def _masked(self, step: Step, column: Column) -> Column:
        if step.present_when is None:
            return column
        key, having = step.present_when
        pairs = zip(column, self.values.columns[key], strict=True)
        return [value if taken in having else None for value, taken in pairs]

    def _from_base(self, step: Step, total: int) -> Column | None:
        column = self._base.columns.get(step.name) if self._base else None
        present = [value for value in column or () if value is not None]
        if not column or not present:
            return None
        column = [present[0] if value is None else value for value in column]
        column = list(islice(cycle(column), total))
        if step.type == "real":
            column = [int(value * 10**step.decimals) for value in column]
        for _ in range(self._tweaked.count(step.name) if column else 0):
            column = tweaked(step, self.style, column)
        return column

    def _words(self, step: Step, rows: set[int] | None) -> Column:
        total = self.values.total(step.scope)
        kept = self._from_base(step, total) if rows is None else None
        if step.choices:
            column = self._merged(step, kept or chosen(step, self.style, total), rows)
            if step.history:
                column = with_allowed_lines(step, self.style, self.values, column)
            return column
        lengths = [length or 0 for length in self.values.columns[step.length]]
        if sum(lengths) > MAX_VALUES * CHARACTERS_A_VALUE:
            raise Unmet(f"{step.name} has at most {MAX_VALUES * CHARACTERS_A_VALUE:,} characters")
        if kept:
            pairs = zip(kept, lengths, strict=True)
            return ["".join(islice(cycle(text), length)) for text, length in pairs]
        column = string_column(step, self.style, self.values, lengths)
        model = self._model_for(step) if rows is None else None
        if model and list(map(len, model)) == lengths and all(lengths):
            column = varied_strings(self.style.rng, model, step.alphabet)
        return self._merged(step, column, rows)

    def _merged(self, step: Step, fresh: Column, rows: set[int] | None) -> Column:
        if rows is None:
            return fresh
        column = list(self.values.columns[step.name])
        for row in rows:
            column[row] = fresh[row]
        return column

    def _numbers(self, step: Step, rows: set[int] | None) -> Column:
        style, values = self.style, self.values
        lows, highs = number_columns.ranges(step, values)
        if not lows:
            return []
        is_patterned = step.distinct_in is not None or bool(step.quotas or step.variety)
        if rows is None or is_patterned or step.pair or step.name in self._proposed:
            column = self._proposal(step, lows, highs, may_use_base=rows is None)
        else:
            column = list(lows)
            is_few = len(rows) < 100 and not step.is_size
            fresh = [] if is_few else self._proposal(step, lows, highs, may_use_base=False)
            for row in rows:
                if fresh:
                    column[row] = fresh[row]
                else:
                    column[row] = number_columns.one_number(style, lows[row], highs[row])
        column = number_columns.within(style, column, lows, highs)
        column = number_columns.snapped(step, style, values, column, lows, highs)
        if is_patterned:
            column = number_columns.patterned(step, style, values, column, lows, highs)
        if step.type == "real":
            column = [scaled_real(units, step.decimals) for units in column]
        elif rows is None and not isinstance(step.name, LengthOf):
            style.seen += column[:_REMEMBERED]
            if len(column) > 1:
                style.seen += [sum(column), max(column), sum(column[: len(column) // 2 + 1])]
        return self._merged(step, column, rows)

    def _proposal(
        self, step: Step, lows: list[int], highs: list[int], may_use_base: bool
    ) -> Column:
        style, values = self.style, self.values
        if step.name in self._proposed:
            return self._proposed.pop(step.name)
        kept = self._from_base(step, len(lows)) if may_use_base else None
        if kept:
            return kept
        if step.is_size:
            wanted = sizes(self.plan, step, style, values, lows, highs)
            return list(map(min, wanted, highs, strict=False))
        if step.pair and step.pair.second.name not in values.columns:
            column, second = paired_columns(step, step.pair, style, values)
            self._proposed[step.pair.second.name] = second
        else:
            column = number_columns.numbers(step, style, values, lows, highs)
            model = self._model_for(step)
            if model:
                height = values.total(step.scope[:-1])
                column = varied(style.rng, model, height, range(min(lows), max(highs) + 1))
        pin = style.pins.get(step.name)
        if pin in ("low", "high") and not step.pair:
            ends = lows if pin == "low" else highs
            place = ends.index(min(ends) if pin == "low" else max(ends))
            column[place] = ends[place]
        return column

    def _model_for(self, step: Step) -> Column | None:
        """At times, an earlier column of the same sort for this one to resemble."""
        rng, values = self.style.rng, self.values
        models = self.plan.models[step.name]
        if not models or rng.random() > (0.9 if self.style.family == "near-copy" else 0.15):
            return None
        model = values.columns[rng.choice(models)]
        return model if len(model) == values.total(step.scope) and None not in model else None

    def _meet_checks(self, batch: Batch) -> None:
        rows_before = 0
        for round_number in range(_ROUNDS):
            broken = next((check for check in batch.checks if self._stays_broken(check)), None)
            if broken is None:
                return
            named = [place for place, step in enumerate(batch.steps) if step.name in broken.names()]
            if not named or broken.op in ("tree", "connected", "acyclic"):
                break
            # First only the value that came last is remade, and then all that led to it.
            first = named[-1] if round_number < _ROUNDS_FOR_LAST_NAME else named[0]
            if round_number >= _ROUNDS // 2:
                first = 0
            while first and isinstance(batch.steps[first - 1].name, WorkingColumn):
                first -= 1
            rows = _blamed_rows(broken, batch.steps[0].scope, self.values)
            if len(rows) > _MANY_ROWS and round_number > 2 and 5 * len(rows) > 4 * rows_before:
                break  # Too many rows are broken for random retries to fix.
            rows_before = len(rows)
            if round_number:
                self.style.family_probability /= 2
            if round_number % 4 == 3:
                self.style.width += 1 + self.style.width // 2
            for step in batch.steps[first:]:
                self._make(step, batch, rows)
        assert broken
        raise Unmet(self.plan.rule_of[broken])

    def _stays_broken(self, check: Expr) -> bool:
        if check_holds(check, self.values):
            return False
        if not repair(self.plan, check, self.values):
            return True
        self._is_repaired = True
        return not check_holds(check, self.values)


def _blamed_rows(check: Expr, scope: Scope, values: Values) -> set[int]:
    """The runs of the scope to remake, because the check fails there."""
    if check.op in ("distinct", "simple") and aggregated_scope(check) == scope:
        return _repeats(check, scope, values)
    broken = set(failures(check, values))
    if check.scope == scope:
        return broken
    if encloses(scope, check.scope):
        around = enclosing_runs(scope, check.scope, values)
        return {around[run] for run in broken}
    if encloses(check.scope, scope):
        around = enclosing_runs(check.scope, scope, values)
        return {row for row, run in enumerate(around) if run in broken}
    return set(range(values.total(scope)))


def _repeats(check: Expr, scope: Scope, values: Values) -> set[int]:
    around = enclosing_runs(check.scope, scope, values)
    parts = [evaluate_in(argument, scope, values) for argument in check.args]
    seen, repeats = set(), set()
    for row, (run, *item) in enumerate(zip(around, *parts, strict=True)):
        key = frozenset(item)
        if None not in item and ((run, key) in seen or len(key) < len(item)):
            repeats.add(row)
        seen.add((run, key))
    return repeats
