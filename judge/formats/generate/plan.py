"""Working out, once for a format, in what order and within what limits values are made.

Values are made in the order of the input, each within the limits that earlier ones set. So that an
early value leaves room for the later ones, limits are first passed backwards. Take

    N; l r; 1 <= l < r <= N; N <= 9

Each check goes to the last value that it names, so r gets `l < r` and `r <= N`. For r to have a
value, l+1 <= N must hold. That gives l the limit `l <= N-1`, and in turn N the limit `2 <= N`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, product, takewhile
from typing import Any, NamedTuple

from judge.formats.expressions import (
    apply,
    arithmetic,
    compare,
    conjuncts,
    constant,
    taken_alternative,
)
from judge.formats.generate.histories import is_about_history
from judge.formats.generate.implied_bounds import (
    least_of,
    room_for_characters,
    room_for_values,
    unconditional,
)
from judge.formats.generate.limits import Limit, estimate, limits_on
from judge.formats.generate.patterns import note_pattern, options_of, run_count
from judge.formats.generate.steps import (
    LOWERCASE,
    Step,
    steps_of,
    with_length_columns,
    with_working_columns,
)
from judge.formats.model import (
    ColumnName,
    Expr,
    Format,
    Kind,
    LengthOf,
    Rule,
    RunCount,
    Scope,
    TakenAlternative,
    TakenOption,
    Values,
    encloses,
)
from judge.formats.tokenizer import Mistake

_MAX_LIMITS = 8  # On one side of a name. Passing limits backwards could otherwise multiply them.
_MAX_PARTS = 60
_USUAL_RUNS = 10  # Nothing bounds an `until` or a `to end`, and a sample often has just one run.
_ZERO, _ONE = constant(0), constant(1)


class Batch(NamedTuple):
    """Neighbouring steps of one scope, and the checks that can be tried once they are made."""

    steps: list[Step]
    checks: list[Expr]


class Plan:
    def __init__(self, format: Format, rules: Sequence[Rule], samples: Sequence[Values]) -> None:
        self.format = format
        self.steps = {step.name: step for step in steps_of(format, format.layout)}
        self.counts = {scope: _count(format, scope) for scope in format.counts}
        self.rule_of = {
            with_length_columns(check): rule.text for rule in rules for check in rule.checks
        }
        self._rank = {name: float(place) for place, name in enumerate(self.steps)}
        self._noted: set[Expr] = set()
        self.samples = [with_working_columns(format, sample) for sample in samples]
        for check in self.rule_of:
            self._note(check)
        for check in list(self._unspoken_checks()):
            self._note(check)
        for step in reversed(self._in_order()):
            for check in room_for_characters(step, self.steps):
                self._note(check)
            self._pass_backwards(step)
        self.steps = {step.name: step for step in self._in_order()}
        self._finish_steps()
        self.batches = self._batches()
        self.models = {step.name: self._models_for(step) for step in self.steps.values()}

    @property
    def unbounded(self) -> list[str]:
        """The numbers and lengths that lack a limit on some side."""
        stated: list[ColumnName] = [*self.format.variables, *map(LengthOf, self.format.variables)]
        steps = filter(None, map(self.steps.get, stated))
        return [str(one.name) for one in steps if one.is_number and not (one.lows and one.highs)]

    def step_of(self, name: ColumnName) -> Step:
        """The step that makes the column. The length of a word is known once the word is."""
        if isinstance(name, LengthOf) and name not in self.steps:
            return self.steps[name.string]
        return self.steps[name]

    def _in_order(self) -> list[Step]:
        return sorted(self.steps.values(), key=lambda step: self._rank[step.name])

    def _last_step(self, expr: Expr) -> Step | None:
        names = [self.step_of(name).name for name in expr.names()]
        for part in expr.walk():
            if part.op == "position":  # It is known once its repetition has begun.
                inside = [one for one in self.steps.values() if encloses(part.scope, one.scope)]
                names += [one.name for one in inside[:1]]
        return self.steps[max(names, key=self._rank.__getitem__)] if names else None

    def _unspoken_checks(self) -> Iterator[Expr]:
        """What no rule needs to say: a count is not negative, and a string is not empty."""
        for count in self.counts.values():
            yield compare("<=", _ZERO, count)
            for step in filter(None, map(self.steps.get, count.names())):
                # Few statements allow an empty list, so a bound or a case must show that one does.
                is_ever_zero = any(0 in one.columns.get(step.name, ()) for one in self.samples)
                if step.type == "integer" and not (step.lows or is_ever_zero):
                    yield compare("<=", _ONE, step.expr)
        for step in list(self.steps.values()):
            if step.type == "string":
                yield compare("<=", _ONE, self.steps[step.length].expr)

    def _note(self, check: Expr) -> None:
        step = self._last_step(check)
        if step is None or check in self._noted or sum(1 for _ in check.walk()) > _MAX_PARTS:
            return
        self._noted.add(check)
        # A rule that cannot be rearranged is still tried afterwards, so nothing is lost.
        with suppress(Mistake):
            if step.is_number:
                self._add_limits(step, limits_on(step.expr, check))
                self._note_options(step, options_of(check))
            if isinstance(step.name, TakenAlternative) and is_about_history(check, step):
                step.history.append(check)
            for implied in note_pattern(check, step, self.steps, self.counts):
                self._note(implied)

    def _add_limits(self, step: Step, limits: list[Limit]) -> None:
        for limit in limits:
            side = step.highs if limit.is_upper else step.lows
            if limit not in side and len(side) < _MAX_LIMITS:
                side.append(limit)
            fixed = [one for one in side if one.expr.op == "constant"]
            if len(fixed) > 1:  # Only the tighter matters.
                side.remove(max(fixed, key=_looseness))

    def _note_options(self, step: Step, options: list[Expr]) -> None:
        """For `x == -1 or 1 <= x <= N`, a column made just before x decides which limits hold."""
        parts = [list(conjuncts(option)) for option in options]
        if not any(limits_on(step.expr, part) for option in parts for part in option):
            return
        name = TakenOption(len(self.steps))
        chooser = Step(name, step.scope, "word", choices=tuple(range(len(options))))
        self.steps[name], self._rank[name] = chooser, self._rank[step.name] - 0.5
        for number, option in enumerate(parts):
            is_taken = compare("==", chooser.expr, constant(number))
            for part in option:
                self._add_limits(
                    step, limits_on(step.expr, apply("if", [part, is_taken], Kind.TRUTH))
                )

    def _pass_backwards(self, step: Step) -> None:
        lows, highs = unconditional(step, step.lows), unconditional(step, step.highs)
        with suppress(Mistake):
            for low, high in product(lows, highs):
                room = compare("<=", low, high)
                earlier = self._last_step(room)
                if earlier and self._always_comes_with(earlier, step):
                    self._note(room)
                elif step.present_when:
                    self._note_for_lines_with(step, room)
            for check in room_for_values(step, self.counts):
                self._note(check)

    def _note_for_lines_with(self, step: Step, room: Expr) -> None:
        """Under `1 <= k <= before("1")`, a line with k cannot come first."""
        assert step.present_when
        key, having = step.present_when
        for number in having:
            check = apply(
                "if", [room, compare("==", self.steps[key].expr, constant(number))], Kind.TRUTH
            )
            if is_about_history(check, self.steps[key]):
                self._note(check)

    def _always_comes_with(self, earlier: Step, step: Step) -> bool:
        """With no edges, `u < v <= N` does not keep N from being 1."""
        if earlier.scope == step.scope:
            return bool(earlier.present_when) or not step.present_when
        least = {name: least_of(one) for name, one in self.steps.items()}
        runs = run_count(earlier.scope, step.scope, self.counts)
        return runs is not None and not step.present_when and (estimate(runs, least) or 0) >= 1

    def _finish_steps(self) -> None:
        sizes = {name for count in self.counts.values() for name in count.names()}
        for grid in self.format.grids:
            if all(with_length_columns(check) in self.rule_of for check in grid.checks):
                step = self.steps[grid.name]
                step.grid = grid  # It places its required cells itself.
                placed = [constant(cell) for cell in grid.once]
                step.quotas = [quota for quota in step.quotas if quota.counted not in placed]
        for step in reversed(self.steps.values()):
            seen = [value for one in self.samples for value in one.columns.get(step.name, ())]
            seen = [value for value in seen if value is not None]
            if step.name in sizes or isinstance(step.name, LengthOf):
                step.is_size = step.type == "integer"
                sizes.update(name for limit in step.lows for name in limit.expr.names())
            if step.type == "string" and not step.alphabet:
                step.alphabet = "".join(sorted(set("".join(seen)))) or LOWERCASE
            elif step.type == "word" and not step.choices:
                step.choices = tuple(dict.fromkeys(seen)) or ("a",)
            elif step.is_number and seen:
                step.usual = int(min(seen) * 10**step.decimals), int(max(seen) * 10**step.decimals)
            if isinstance(step.name, RunCount):
                step.usual = step.usual[0], max(step.usual[1], _USUAL_RUNS)
            if step.pair:
                second = step.pair.second
                rises = any(limit.expr == step.expr for limit in second.lows)
                step.pair.is_falling = any(limit.expr == step.expr for limit in second.highs)
                step.pair.is_ordered = rises or step.pair.is_falling
                step.pair.has_no_loops = step.name in step.pair.second.differs_from

    def _models_for(self, step: Step) -> list[ColumnName]:
        """The earlier arrays, strings or grids that this one may be made to resemble."""
        if step.pair or step.type == "real" or not (step.scope or step.type == "string"):
            return []
        earlier = takewhile(lambda other: other is not step, self.steps.values())
        return [other.name for other in earlier if self._is_same_sort(step, other)]

    def _is_same_sort(self, step: Step, other: Step) -> bool:
        if not isinstance(step.name, str) or not isinstance(other.name, str) or other.is_size:
            return False
        variables = self.format.variables
        shares_line = variables[other.name].line.number == variables[step.name].line.number
        is_alike = other.type == step.type and other.alphabet == step.alphabet
        is_as_deep = len(other.scope) == len(step.scope)
        return is_alike and is_as_deep and (step.type == "string" or not shares_line)

    def _batches(self) -> list[Batch]:
        by_scope = groupby(self.steps.values(), key=lambda step: step.scope)
        batches = [Batch(list(steps), []) for _, steps in by_scope] or [Batch([], [])]
        for check in self.rule_of:
            last = self._last_step(check)
            next((one for one in batches if last in one.steps), batches[0]).checks.append(check)
        return batches


def _count(format: Format, scope: Scope) -> Expr:
    count = format.counts[scope]
    if count is None:
        return Expr("name", value=RunCount(scope), scope=scope[:-1])
    count = with_length_columns(count)
    for name, variable in format.variables.items():
        line = variable.line
        if variable.is_array and variable.scope == scope and line.is_choice:
            having = constant(line.alternatives_with(name))
            has_it = apply("in", [taken_alternative(line), having], Kind.TRUTH)
            return arithmetic("if", count, has_it)._replace(has_gaps=True)
    return count


def _looseness(limit: Limit) -> tuple[Any, bool]:
    return limit.expr.value if limit.is_upper else -limit.expr.value, "=" in limit.op
