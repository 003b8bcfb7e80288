"""The inputs that a search makes from a format, in the order in which they are tried.

They come in rounds, and a round holds some of each kind. So cheap inputs come first, and the
largest come soon after. The seed decides the inputs of each kind. The clock only decides when a
kind has had its share of the time, and which families are tried at the bounds.
"""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from judge.formats.generate.generator import Generated, Generator
from judge.formats.generate.style import Hints
from judge.formats.input.writer import write_input
from judge.formats.model import Values
from judge.formats.summary import describe_size
from judge.process.worker import Worker
from judge.search.coverage import ENOUGH_INPUTS, Coverage
from judge.search.guesses import Guesses
from judge.search.inputs import DARING_KINDS, FIRST_INPUTS, HEAVY_KINDS, Input, Job, Maker
from judge.search.steering import Steering


class _Kind(NamedTuple):
    per_round: int
    share: float  # Of the time, while all kinds are in the running.


_COMPARING = {
    "tiny": _Kind(130, 0.17),
    "small": _Kind(80, 0.12),
    "loosened": _Kind(110, 0.2),
    "widened": _Kind(60, 0.2),
    "edited": _Kind(60, 0.1),
    "hinted": _Kind(50, 0.08),
    "medium": _Kind(50, 0.13),
    "large": _Kind(5, 0.1),
    "larger": _Kind(1, 0.08),  # Past 10^5 values, at a fraction of the cost of the bounds.
    "max": _Kind(1, 0.22),
}
# With no reference only crashes and limits can be found, and those favour large inputs.
_RUNNING_ONLY = {
    "tiny": _Kind(80, 0.1),
    "small": _Kind(60, 0.1),
    "loosened": _Kind(60, 0.1),
    "widened": _Kind(30, 0.1),
    "edited": _Kind(10, 0.02),
    "hinted": _Kind(10, 0.02),
    "medium": _Kind(30, 0.06),
    "large": _Kind(24, 0.2),
    "max": _Kind(3, 0.5),
}
_TURNS_OF_EACH_FAMILY = 6  # After so many at a large size, the time is better spent on others.
_GROWTH = 6
_REPEATS_WHEN_EXHAUSTED = 400
_PARTS_OF_A_ROUND = 10
_DARING_SIZES = {"loosened": ("tiny", "tiny", "small"), "widened": ("small", "small", "medium")}
_MAX_BYTES_TO_EDIT = 400


class FormatInputs:
    def __init__(
        self,
        guesses: Guesses,
        samples: Sequence[Values],
        seed: int,
        hints: Hints,
        seconds: float | None,
        compares: bool,
    ) -> None:
        """`seconds` is the time of all the workers together."""
        self._guesses, self._seconds, self._compares = guesses, seconds, compares
        self._generator = Generator(guesses.kept, samples, seed)
        self._daring = {
            "loosened": [Generator(format, samples, seed) for format in guesses.loosened],
            "widened": [Generator(format, samples, seed) for format in guesses.widened],
        }
        short = [
            one for one in samples if len(write_input(guesses.kept, one)) <= _MAX_BYTES_TO_EDIT
        ]
        self._steering = Steering(short)
        self._kinds = dict(_COMPARING if compares else _RUNNING_ONLY)
        self._hints = hints
        if not any(hints):
            del self._kinds["hinted"]
        for kind, generators in self._daring.items():
            if not generators:
                del self._kinds[kind]
        self._drawn: Counter[str] = Counter()
        self._seen: set[int] = set()
        self._tried_at_bounds: Counter[str] = Counter()
        # Workers write these.
        self._lock = threading.Lock()
        self._spent = dict.fromkeys(self._kinds, 0.0)
        self._slowness: dict[str, float] = {}

    def note(
        self, job: Job, made: Input, answer: bytes | None, cpu_ms: float, seconds: float
    ) -> None:
        """Learn from a run. Any thread may call this."""
        with self._lock:
            self._spent[job.kind] += seconds
            if made.broken_guesses:
                return
            if job.kind == "large":
                family = made.family.removeprefix("large-")
                self._slowness[family] = max(cpu_ms, self._slowness.get(family, 0))
            elif answer is not None and made.values and len(made.text) <= _MAX_BYTES_TO_EDIT:
                self._steering.note(job.progress, made.values, answer)

    @property
    def unbounded(self) -> list[str]:
        """The names that stay within the values of the cases, for want of a bound."""
        return self._generator.plan.unbounded

    def is_exhausted(self, coverage: Coverage) -> bool:
        """Whether every input that the format allows seems to have come up."""
        format = self._guesses.kept
        is_whole_range = bool(format.variables) and not (format.guesses or self.unbounded)
        return is_whole_range and self._has_run_dry

    def why_so_few(self, coverage: Coverage) -> str:
        """Empty unless the format is to blame."""
        if not self._has_run_dry or self.is_exhausted(coverage) or coverage.judged >= ENOUGH_INPUTS:
            return ""
        fix = "Correct it" if not self._guesses.kept.variables else "Give its values their bounds"
        return f"the format gave only {coverage.summary()}. {fix}, or pass --generator."

    @property
    def _has_run_dry(self) -> bool:
        return self._kinds.keys().isdisjoint(("tiny", "small"))

    def jobs(self) -> Iterator[Job]:
        for number in count():
            drawn_before = self._drawn.total()
            # The end of the last round may still be running, and must not decide anything.
            bases = self._steering.bases(until=number - 0.3)
            order = self._order_of_round(number)
            for place, kind in enumerate(order):
                if kind not in self._kinds or not self._has_time(kind):
                    continue
                make = self._heavy(kind) if kind in HEAVY_KINDS else self._cheap(kind, bases)
                if make:
                    yield Job(kind, number + place / len(order), make)
                elif kind != "edited" or number:  # Answers to learn from come with the first round.
                    del self._kinds[kind]
            if number and self._drawn.total() == drawn_before:
                if not self._kinds or self._seconds is None:
                    return
                self._seconds *= 1.2  # All have had their share, and there is time left.

    def _order_of_round(self, number: int) -> list[str]:
        """Cheap kinds are mixed, so that even a slow program meets each of them."""
        order = ["tiny"] * FIRST_INPUTS if number == 0 else []
        cheap = {kind: one for kind, one in self._kinds.items() if kind not in HEAVY_KINDS}
        for _ in range(_PARTS_OF_A_ROUND):
            for kind, one in cheap.items():
                order += [kind] * (one.per_round // _PARTS_OF_A_ROUND)
        for kind in HEAVY_KINDS:
            if kind in self._kinds and (kind != "max" or number or not self._compares):
                order += [kind] * self._kinds[kind].per_round
        return order

    def _has_time(self, kind: str) -> bool:
        if self._seconds is None:
            return True
        left = self._seconds - sum(self._spent[one] for one in self._spent.keys() - self._kinds)
        shares = sum(one.share for one in self._kinds.values())
        return self._spent[kind] <= max(left, self._seconds / 10) * self._kinds[kind].share / shares

    def _cheap(self, kind: str, bases: list[list[Values]]) -> Maker | None:
        """One that has not been tried, if there still seem to be any."""
        for _ in range(_REPEATS_WHEN_EXHAUSTED if bases or kind != "edited" else 0):
            index = self._drawn[kind]
            self._drawn[kind] += 1
            if kind == "edited":
                rng = Random(index)
                generated = self._generator.edit(rng.choice(rng.choice(bases)), index)
            elif kind == "hinted":
                generated = self._generator.make("small", index, "constants", hints=self._hints)
            elif kind in DARING_KINDS:
                generated = self._daring_input(kind, index)
            else:
                generated = self._generator.make(kind, index)
            made = self._input(generated)
            if kind in DARING_KINDS:
                broken = self._guesses.broken_by(generated.values)
                made = replace(made, broken_guesses=tuple(broken))
            if hash(made.text) not in self._seen:
                self._seen.add(hash(made.text))
                return partial(_ready, made)
        return None

    def _daring_input(self, kind: str, index: int) -> Generated:
        generators, sizes = self._daring[kind], _DARING_SIZES[kind]
        turn, place = divmod(index, len(generators))
        return generators[place].make(sizes[turn % len(sizes)], turn)

    def _heavy(self, kind: str) -> Maker | None:
        """It is made by the worker, so that the others need not wait."""
        families, index = self._generator.families, self._drawn[kind]
        if index >= _TURNS_OF_EACH_FAMILY * len(families):
            return None
        self._drawn[kind] += 1
        size, family, growth = kind, "", 1
        if kind == "larger":
            size, growth = "large", _GROWTH
            family = families[-index % len(families)] if index % 2 else "random"
        elif kind == "max":
            family = self._next_at_bounds(prefers_slow=not self._compares or index % 3 == 2)
            index = self._tried_at_bounds[family] * len(families)
            self._tried_at_bounds[family] += 1
        return lambda _: self._input(self._generator.make(size, index, family, growth=growth))

    def _next_at_bounds(self, prefers_slow: bool) -> str:
        with self._lock:
            slowness = dict(self._slowness) if prefers_slow else {}
        families = self._generator.families
        return min(families, key=lambda one: (self._tried_at_bounds[one], -slowness.get(one, 0)))

    def _input(self, generated: Generated) -> Input:
        size = describe_size(self._generator.format, generated.values)
        return Input(generated.text, generated.family, size, generated.values)


def _ready(made: Input, _: Worker) -> Input:
    return made
