"""Working out, once for a format, in what order and within what limits values are made.

Values are made in the order of the input, each within the limits that earlier ones set. So that an
early value leaves room for the later ones, limits are first passed backwards: `l < r <= N` also
gives `l <= N-1`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, product, takewhile
from typing import Any, NamedTuple

from judge.formats.binding import conjuncts
from judge.formats.building import apply, compare
from judge.formats.making.histories import is_about_history
from judge.formats.making.limits import Limit, arithmetic, estimate, limits_on
from judge.formats.making.patterns import note_pattern, options_of, run_count
from judge.formats.making.room import least_of, room_for_characters, room_for_values, unconditional
from judge.formats.making.steps import (
    LOWERCASE,
    Step,
    alternatives_with,
    count_name,
    length_name,
    steps_of,
    with_hidden_columns,
    with_length_names,
)
from judge.formats.model import TRUTH, Expr, Format, Rule, Scope, Values, encloses
from judge.formats.syntax import constant
from judge.formats.tokens import Mistake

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
            with_length_names(check): rule.text for rule in rules for check in rule.checks
        }
        self._rank = {name: float(place) for place, name in enumerate(self.steps)}
        self._noted: set[Expr] = set()
        self.samples = [with_hidden_columns(format, sample) for sample in samples]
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
        stated = [*self.format.variables, *map(length_name, self.format.variables)]
        steps = filter(None, map(self.steps.get, stated))
        return [one.name for one in steps if one.is_number and not (one.lows and one.highs)]

    def _in_order(self) -> list[Step]:
        return sorted(self.steps.values(), key=lambda step: self._rank[step.name])

    def _last_step(self, expr: Expr) -> Step | None:
        # The length of a word is known once the word is.
        names = [name if name in self.steps else name[len("len(") : -1] for name in expr.names()]
        for part in expr.walk():
            if part.op == "position":  # It is known once its repetition has begun.
                inside = [one for one in self.steps.values() if encloses(part.scope, one.scope)]
                names += [one.name for one in inside[:1]]
        return self.steps[max(names, key=self._rank.__getitem__)] if names else None

    def _unspoken_checks(self) -> Iterator[Expr]:
        for count in self.counts.values():
            yield compare("<=", _ZERO, count)
            for step in filter(None, map(self.steps.get, count.names())):
                # Few statements allow an empty list, so a bound or a case must show that one does.
                is_ever_zero = any(0 in one.columns.get(step.name, ()) for one in self.samples)
                if step.kind == "integer" and not (step.lows or is_ever_zero):
                    yield compare("<=", _ONE, step.expr)
        for step in list(self.steps.values()):
            if step.kind == "string":
                yield compare("<=", _ONE, self.steps[length_name(step.name)].expr)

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
            if step.name not in self.format.variables and is_about_history(check, step):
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
        """A hidden column says which option each value takes."""
        parts = [list(conjuncts(option)) for option in options]
        if not any(limits_on(step.expr, part) for option in parts for part in option):
            return
        name = f"option({len(self.steps)})"
        chooser = Step(name, step.scope, "choice", choices=tuple(range(len(options))))
        self.steps[name], self._rank[name] = chooser, self._rank[step.name] - 0.5
        for number, option in enumerate(parts):
            is_taken = compare("==", chooser.expr, constant(number))
            for part in option:
                self._add_limits(step, limits_on(step.expr, apply("if", [part, is_taken], TRUTH)))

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
                "if", [room, compare("==", self.steps[key].expr, constant(number))], TRUTH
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
            if all(with_length_names(check) in self.rule_of for check in grid.checks):
                step = self.steps[grid.name]
                step.grid = grid  # It places its required cells itself.
                placed = [constant(cell) for cell in grid.once]
                step.quotas = [quota for quota in step.quotas if quota.counted not in placed]
        open_ended = {count_name(scope) for scope, count in self.format.counts.items() if not count}
        for step in reversed(self.steps.values()):
            seen = [value for one in self.samples for value in one.columns.get(step.name, ())]
            seen = [value for value in seen if value is not None]
            if step.name in sizes or step.name.startswith("len("):
                step.is_size = step.kind == "integer"
                sizes.update(name for limit in step.lows for name in limit.expr.names())
            if step.kind == "string" and not step.alphabet:
                step.alphabet = "".join(sorted(set("".join(seen)))) or LOWERCASE
            elif step.kind == "choice" and not step.choices:
                step.choices = tuple(dict.fromkeys(seen)) or ("a",)
            elif step.is_number and seen:
                step.usual = int(min(seen) * 10**step.decimals), int(max(seen) * 10**step.decimals)
            if step.name in open_ended:
                step.usual = step.usual[0], max(step.usual[1], _USUAL_RUNS)
            if step.pair:
                above = step.pair.second.lows
                step.pair.is_ordered = any(limit.expr == step.expr for limit in above)
                step.pair.has_no_loops = step.name in step.pair.second.differs_from

    def _models_for(self, step: Step) -> list[str]:
        """The earlier arrays, strings or grids of the same sort, on lines of their own."""
        variables = self.format.variables
        if step.name not in variables or step.pair or not (step.scope or step.kind == "string"):
            return []
        return [
            other.name
            for other in takewhile(lambda other: other is not step, self.steps.values())
            if other.name in variables and not other.is_size and len(other.scope) == len(step.scope)
            if other.kind == step.kind != "real" and other.alphabet == step.alphabet
            if step.kind == "string" or variables[other.name].line != variables[step.name].line
        ]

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
        return Expr("name", value=count_name(scope), scope=scope[:-1])
    count = with_length_names(count)
    for name, variable in format.variables.items():
        line = variable.line
        if variable.is_array and variable.scope == scope and len(line.alternatives) > 1:
            taken = Expr("name", value=line.key, scope=line.scope)
            has_it = apply("in", [taken, constant(alternatives_with(name, line))], TRUTH)
            return arithmetic("if", count, has_it)._replace(has_gaps=True)
    return count


def _looseness(limit: Limit) -> tuple[Any, bool]:
    return limit.expr.value if limit.is_upper else -limit.expr.value, "=" in limit.op
