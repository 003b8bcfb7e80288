"""The passes that shrink an input of a format, and the order of smallness that they follow."""

from collections.abc import Callable
from functools import partial
from typing import Any

from judge.formats.evaluator import check_holds
from judge.formats.generate.generator import CannotGenerate, Generator
from judge.formats.model import Format, Values
from judge.formats.shrink import grid_passes, value_passes
from judge.formats.shrink.editor import Edits

Pass = Callable[[Values], Edits]
_FRESH_INPUTS = 400
_COARSE_PARTS, _FINE_PARTS = 2, 1 << 30


class Shrinker:
    """For one failing input. Every candidate keeps the rules, and the guesses that it keeps."""

    def __init__(self, format: Format, start: Values) -> None:
        kept = []
        for guess in format.guesses:
            checks = (check for check in guess.checks if check_holds(check, start))
            kept.append(guess._replace(checks=tuple(checks)))
        self._format = format._replace(guesses=tuple(kept))
        self._generator = Generator(self._format, [start])
        self._can_generate = True
        self._plan = plan = self._generator.plan
        quick = [partial(grid_passes.over_grids, one, plan) for one in grid_passes.QUICK]
        thorough = [partial(grid_passes.over_grids, one, plan) for one in grid_passes.THOROUGH]
        # Cheap passes that cut much come first. Each was kept because, on wrong AtCoder submissions
        # or on `benchmarks/wrong/`, findings were larger or slower to shrink without it.
        self.passes: list[Pass] = [
            *quick[:1],
            partial(value_passes.coarse_drops, plan),
            *quick[1:],
            partial(value_passes.clearings, plan, most_parts=_COARSE_PARTS),
            partial(value_passes.fine_drops, plan),
            partial(value_passes.joint_changes, plan),
            partial(value_passes.clearings, plan, most_parts=_FINE_PARTS),
            partial(value_passes.single_changes, plan),
            *thorough,
            partial(value_passes.paired_drops, plan),
            self._fresh_inputs,
        ]

    def size(self, values: Values) -> tuple[Any, ...]:
        """Fewer values and characters first, then plainer ones, then special cells further up."""
        count = weight = specials = 0
        for name in self._format.variables:
            step = self._plan.steps[name]
            column = [value for value in values.columns[name] if value is not None]
            if step.type == "string":
                text = "".join(column)
                count += len(text)
                weight += len(text) - text.count(
                    step.grid.plain[0] if step.grid else step.alphabet[0]
                )
                specials += sum(map(text.find, step.grid.once if step.grid else ""))
            elif step.type == "word":
                count += len(column)
                weight += len(column) - column.count(step.choices[0])
            else:
                count += len(column)
                # A grid's sides are in its cells already, and 1x4 is as good as 2x2.
                weight += 0 if step.is_size and self._format.grids else sum(map(abs, column))
        for key in values.columns.keys() - self._format.variables.keys():
            count += len(values.columns[key])  # The words that tell alternatives apart.
        return count, weight, specials

    def _fresh_inputs(self, values: Values) -> Edits:
        """Tiny inputs that owe nothing to this one: editing alone can get stuck."""
        return (partial(self._fresh, index) for index in range(_FRESH_INPUTS))

    def _fresh(self, index: int) -> Values | None:
        if not self._can_generate:
            return None
        try:
            return self._generator.make("tiny", index).values
        except CannotGenerate:
            self._can_generate = False
            return None
