"""Valid inputs from a format. Each depends only on it, the samples, the seed and a number."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple, get_args

from judge.errors import JudgeError
from judge.formats.generate.draft import Draft
from judge.formats.generate.graphs import GRAPHS, TREES
from judge.formats.generate.mazes import SHAPES
from judge.formats.generate.numbers import PALETTES
from judge.formats.generate.plan import Plan
from judge.formats.generate.sequences import ARRANGEMENTS, REORDERINGS
from judge.formats.generate.steps import with_working_columns
from judge.formats.generate.style import Hints, Pin, Style, Unmet
from judge.formats.input.validator import valid_text
from judge.formats.model import ColumnName, Format, Values

# tiny: a few small values. small: a few values of any size. medium: up to thousands of values.
# large: a modest share of the bounds. max: at the bounds.
Size = Literal["tiny", "small", "medium", "large", "max"]
SIZES: tuple[Size, ...] = get_args(Size)
_LARGE_BUDGET, _MAX_BUDGET = 20_000, 1_100_000  # In values. The second lets N reach 10^6.
_TRIES = 300
_TRIES_AT_FULL_SIZE, _TRIES_TO_EDIT = 6, 20
_COSTLY_FAILURE, _MOST_WASTE = 2000, 3_000_000  # In values.
_PINS_FOR_TESTS: tuple[Pin, ...] = ("low", "greedy", "free")


class Generated(NamedTuple):
    values: Values
    text: str
    name: str  # Fit for a case, like "max-serpentine".
    family: str  # The pattern that it follows, like "serpentine".
    was_scaled_down: bool = False  # No try of the size that was asked for met the rules.
    unmet_rules: tuple[str, ...] = ()  # For each earlier try that failed, the rule to blame.


class CannotGenerate(JudgeError):
    """No try met all the rules."""


class Generator:
    """It keeps no state between inputs, so threads may share it."""

    def __init__(self, format: Format, samples: Sequence[Values] = (), seed: int = 0) -> None:
        self.format = format
        self.seed = seed
        self._with_guesses = format._replace(rules=format.rules + format.guesses)
        self.plan = Plan(format, self._with_guesses.rules, samples)
        self.families = _families(self.plan)
        self._sizes = [step.name for step in self.plan.steps.values() if step.is_size]
        tests = [count for scope, count in self.plan.counts.items() if scope in format.tests]
        self._test_counts = [name for count in tests[:1] for name in count.names()]

    def make(
        self,
        size: Size,
        index: int,
        family: str = "",
        pins: Mapping[ColumnName, Pin] | None = None,
        hints: Hints | None = None,
        growth: int = 1,
    ) -> Generated:
        """Input number `index` of a size. At large and max, the families take turns.

        `growth` multiplies the number of values that the size allows.
        """
        rng = Random(f"{self.seed}:{size}:{index}:{family}")
        if size in ("large", "max"):
            family = family or self.families[index % len(self.families)]

        def style_for(tries: int) -> Style:
            style = self._style(rng, size, index + tries, family)
            style.budget *= growth
            style.hints = hints or style.hints
            style.pins = {**style.pins, **(pins or {})}
            if tries >= _TRIES_AT_FULL_SIZE:  # Rules that are met by chance need fewer values.
                style.budget >>= tries - _TRIES_AT_FULL_SIZE + 1
                style.family_probability = 0.5
            if tries > _TRIES // 3:
                style.is_cheap = rng.random() < 0.5
            return style

        made = self._first_valid(style_for)
        return made if size == "small" else made._replace(name=f"{size}-{made.family}")

    def edit(self, base: Values, index: int) -> Generated:
        """A valid input that differs little from the base, if it differs at all."""
        rng = Random(f"{self.seed}:edit:{index}")
        full = with_working_columns(self.format, base)
        made = self._first_valid(lambda _: self._style(rng, "tiny", 1000 + index, ""), full)
        return made._replace(name="edited")

    def _first_valid(
        self, style_for: Callable[[int], Style], base: Values | None = None
    ) -> Generated:
        unmet: Counter[str] = Counter()
        budget, wasted = _MAX_BUDGET, 0
        for tries in range(_TRIES):
            style = style_for(tries)
            style.budget = min(style.budget, budget)
            draft = Draft(self.plan, style, base if tries < _TRIES_TO_EDIT else None)
            try:
                values = draft.finish()
                text = valid_text(self._with_guesses, values)
                if text is not None:
                    is_smaller = tries >= _TRIES_AT_FULL_SIZE or budget < _MAX_BUDGET
                    family, unmet_rules = style.family, tuple(unmet.elements())
                    return Generated(values, text, family, family, is_smaller, unmet_rules)
            except Unmet as failure:
                unmet.update(failure.args)
            longest = max(map(len, draft.values.columns.values()), default=0)
            if longest > _COSTLY_FAILURE:
                wasted += longest
                budget = longest // 8 if wasted > longest else budget
                if wasted > _MOST_WASTE:
                    break
        rule = f"the rule `{unmet.most_common(1)[0][0]}`" if unmet else "all the rules"
        raise CannotGenerate(
            f"no input could be made that meets {rule}. "
            "Check the format, or give the problem a generator."
        )

    def _style(self, rng: Random, size: Size, index: int, family: str) -> Style:
        """Its odds were tuned on wrong AtCoder submissions, and on `benchmarks/wrong/`."""
        style = Style(rng, family or rng.choice(self.families))
        if size == "tiny":  # The very smallest come first.
            style.is_cheap = True
            style.reach = min(1 + index // 2, rng.choice((1, 2, 3, 3, 4, 4, 5, 6, 8)))
            style.width = min(1 + index, rng.choice((1, 2, 2, 3, 3, 4, 5, 6, 9, 12, 20, 40)))
            if not family and rng.random() < 0.6:
                style.family = "mixed"
            return style
        style.reach = rng.choice((1, 2, 3, 4, 5, 7, 10, 14))
        style.width = rng.choice((1, 2, 3, 5, 10, 30, 100, 1000))
        style.family_probability = rng.choice((0.5, 0.8, 1))
        if size == "medium":
            style.budget = int(2 ** rng.uniform(3.5, 11))
        elif size != "small":
            style.budget = _LARGE_BUDGET if size == "large" else _MAX_BUDGET
            style.fills_budget, style.family_probability = True, 1
        if style.budget:
            style.pins = self._proportions(rng, style, index)
        return style

    def _proportions(self, rng: Random, style: Style, index: int) -> dict[ColumnName, Pin]:
        """One huge test or many tiny ones; and at times one size is small and the others large."""
        pins: dict[ColumnName, Pin] = {}
        is_first_turn = style.fills_budget and index < len(self.families)
        if self._sizes and not is_first_turn and rng.random() < 0.3:
            pins[rng.choice(self._sizes)] = "thin"
        for name in self._test_counts:
            pins[name] = "low" if is_first_turn else rng.choice(_PINS_FOR_TESTS)
        if style.family in ("many-tests", "tall", "wide"):
            pins = dict.fromkeys(self._test_counts, "greedy")
            if style.family != "many-tests":
                pins[self._sizes[style.family == "tall"]] = "thin"
        return pins


def _families(plan: Plan) -> list[str]:
    """Those that can make a difference to this format, the most telling first."""
    steps = [step for step in plan.steps.values() if not step.is_size]
    seconds = [step.pair.second for step in steps if step.pair]
    free = [step for step in steps if not step.grid and not step.pair and step not in seconds]
    families = list(SHAPES) if plan.format.grids else []
    for step in steps:
        if step.pair and step.pair.rules - {"chain", "distinct"}:
            families += TREES if "tree" in step.pair.rules else GRAPHS
    families.append("random")
    if any(step.is_number and not step.is_permutation for step in free + seconds):
        families += PALETTES
    if lists := [step for step in free if step.scope or step.type == "string"]:
        may_repeat = any(step.distinct_in is None or step.type == "string" for step in lists)
        usable = ARRANGEMENTS if may_repeat else REORDERINGS
        families[3:3] = [name for name in ("all-equal", "sorted", "reversed") if name in usable]
        families += [name for name in usable if name != "unordered"]
    if any(plan.models.values()):
        families.append("near-copy")
    sizes = len(plan.steps) - len(steps)
    if any(plan.counts[scope].names() for scope in plan.format.tests):
        families.insert(2, "many-tests")
    elif sizes > 1:
        families += ["tall", "wide"]
    return list(dict.fromkeys(families))
