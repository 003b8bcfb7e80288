"""One try at an input: make each column, then remake the values that break a rule."""

from itertools import cycle, islice

from judge.formats.evaluation import UNDEFINED, check_holds, evaluate_in
from judge.formats.making import columns
from judge.formats.making.blame import blamed_rows
from judge.formats.making.copies import varied, varied_strings
from judge.formats.making.histories import with_allowed_lines
from judge.formats.making.pairs import paired_columns
from judge.formats.making.plan import Batch, Plan
from judge.formats.making.repairs import repair
from judge.formats.making.sizes import CHARACTERS_A_VALUE, MAX_VALUES, sizes
from judge.formats.making.steps import Step, length_name, without_hidden_columns
from judge.formats.making.style import Style, Unmet
from judge.formats.making.tweaks import tweaked
from judge.formats.making.words import chosen, string_column, with_quotas
from judge.formats.model import Column, Expr, Scope, Values
from judge.formats.reals import scaled_real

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
        self._proposed: dict[str, Column] = {}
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
        return without_hidden_columns(self.values)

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
        values.columns[step.name] = columns.in_order(step, values, column) if step.order else column
        if step.kind == "choice" and step.name in self.plan.format.variables:
            values.columns[length_name(step.name)] = [word and len(word) for word in column]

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
        if step.kind == "real":
            column = [int(value * 10**step.decimals) for value in column]
        for _ in range(self._tweaked.count(step.name) if column else 0):
            column = tweaked(step, self.style, column)
        return column

    def _words(self, step: Step, rows: set[int] | None) -> Column:
        total = self.values.total(step.scope)
        kept = self._from_base(step, total) if rows is None else None
        if step.choices:
            column = self._merged(step, kept or chosen(step, self.style, total), rows)
            return (
                with_allowed_lines(step, self.style, self.values, column)
                if step.history
                else column
            )
        lengths = [length or 0 for length in self.values.columns[length_name(step.name)]]
        if sum(lengths) > MAX_VALUES * CHARACTERS_A_VALUE:
            raise Unmet(f"{step.name} has at most {MAX_VALUES * CHARACTERS_A_VALUE:,} characters")
        if kept:
            pairs = zip(kept, lengths, strict=True)
            return ["".join(islice(cycle(text), length)) for text, length in pairs]
        column = string_column(step, self.style, self.values, lengths)
        model = self._model_for(step) if rows is None else None
        if model and list(map(len, model)) == lengths and all(lengths):
            column = varied_strings(self.style.rng, model, step.alphabet)
        self.style.texts += column[:_REMEMBERED]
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
        lows, highs = columns.ranges(step, values)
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
                column[row] = (
                    fresh[row] if fresh else columns.one_number(style, lows[row], highs[row])
                )
        column = columns.within(style, column, lows, highs)
        column = columns.snapped(step, style, values, column, lows, highs)
        if is_patterned:
            column = columns.patterned(step, style, values, column, lows, highs)
        if step.kind == "real":
            column = [scaled_real(units, step.decimals) for units in column]
        elif rows is None and not step.name.startswith("len("):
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
            return list(map(min, sizes(self.plan, step, style, values, lows, highs), highs))
        if step.pair and step.pair.second.name not in values.columns:
            column, second = paired_columns(step, step.pair, style, values)
            self._proposed[step.pair.second.name] = second
        else:
            column = columns.numbers(step, style, values, lows, highs)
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
            while first and "(" in batch.steps[first - 1].name:  # Its length, or its option.
                first -= 1
            rows = blamed_rows(broken, batch.steps[0].scope, self.values)
            if len(rows) > _MANY_ROWS and round_number > 2 and 5 * len(rows) > 4 * rows_before:
                break  # Chance will not mend so many.
            rows_before = len(rows)
            if round_number:
                self.style.loyalty /= 2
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
