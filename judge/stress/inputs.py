"""The inputs of a search, in the order in which they are tried.

They come in rounds, and a round holds some of each kind. So cheap inputs come first, and the
largest come soon after. The seed decides the inputs of each kind. The clock only decides when a
kind has had its share of the time, and which families are tried at the bounds.
"""

import re
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from judge.errors import shown
from judge.formats.generation import Generated, Generator
from judge.formats.making.style import Hints
from judge.formats.model import Values
from judge.formats.summary import describe_size
from judge.formats.writing import write_input
from judge.grading import helpers
from judge.language.prepare import Prepared
from judge.problem.model import Problem
from judge.problem.reading import as_input
from judge.process.worker import Worker
from judge.stress.suspect import text_of


class _Kind(NamedTuple):
    per_round: int
    share: float  # Of the time, while all kinds are in the running.


_COMPARING = {
    "tiny": _Kind(130, 0.2),
    "small": _Kind(80, 0.12),
    "edited": _Kind(60, 0.1),
    "hinted": _Kind(50, 0.08),
    "medium": _Kind(50, 0.15),
    "large": _Kind(5, 0.1),
    "max": _Kind(1, 0.25),
}
# With no reference only crashes and limits can be found, and those favour large inputs.
_RUNNING_ONLY = {
    "tiny": _Kind(80, 0.1),
    "small": _Kind(60, 0.1),
    "edited": _Kind(10, 0.02),
    "hinted": _Kind(10, 0.02),
    "medium": _Kind(30, 0.06),
    "large": _Kind(24, 0.2),
    "max": _Kind(3, 0.5),
}
HEAVY_KINDS = ("large", "max")
_TURNS_OF_EACH_FAMILY = 6  # After so many at a large size, the time is better spent on others.
_REPEATS_WHEN_EXHAUSTED = 400
_KEPT_FOR_EACH_ANSWER = 20
_MAX_BYTES_TO_EDIT = 400


@dataclass(frozen=True)
class Input:
    text: str
    family: str = ""
    size: str = ""  # For a reader, like "3x4".
    values: Values | None = None


class Job(NamedTuple):
    kind: str
    round: int
    make: Callable[[Worker], Input]


def generator_output(worker: Worker, generator: Prepared, problem: Problem, seed: int) -> str:
    """What the user's generator prints for a seed. Raises unless it is a valid input."""
    name = f"the output of {shown(generator.source.place)} {seed}"
    settings = problem.settings
    with (
        helpers.produce(worker, "generator", generator, settings, None, (str(seed),)) as raw,
        as_input(raw, name, problem) as stdin,
    ):
        return text_of(stdin)


class ProgramInputs:
    """Those of the user's generator."""

    def __init__(self, generator: Prepared, problem: Problem, seed: int) -> None:
        self._generator, self._problem, self._seed = generator, problem, seed

    def jobs(self) -> Iterator[Job]:
        return (Job("given", 0, partial(self._make, seed)) for seed in count(self._seed))

    def _make(self, seed: int, worker: Worker) -> Input:
        text = generator_output(worker, self._generator, self._problem, seed)
        return Input(text, size=f"{len(text):,} bytes")

    def note(
        self, job: Job, made: Input, answer: bytes | None, cpu_ms: float, seconds: float
    ) -> None:
        """A generator takes no advice."""


class FormatInputs:
    def __init__(
        self,
        generator: Generator,
        samples: Sequence[Values],
        hints: Hints,
        seconds: float | None,
        compares: bool,
    ) -> None:
        """`seconds` is the time of all the workers together."""
        self._generator, self._seconds, self._compares = generator, seconds, compares
        self._samples = [one for one in samples if len(self._text(one)) <= _MAX_BYTES_TO_EDIT]
        self._kinds = dict(_COMPARING if compares else _RUNNING_ONLY)
        self._hints = hints
        if not any(hints):
            del self._kinds["hinted"]
        self._drawn: Counter[str] = Counter()
        self._seen: set[int] = set()
        self._tried_at_bounds: Counter[str] = Counter()
        # Workers write these.
        self._lock = threading.Lock()
        self._spent = dict.fromkeys(self._kinds, 0.0)
        self._slowness: dict[str, float] = {}
        self._answered: list[tuple[int, str, object, Values]] = []

    def note(
        self, job: Job, made: Input, answer: bytes | None, cpu_ms: float, seconds: float
    ) -> None:
        """Learn from a run. Any thread may call this."""
        with self._lock:
            self._spent[job.kind] += seconds
            if job.kind == "large":
                family = made.family.removeprefix("large-")
                self._slowness[family] = max(cpu_ms, self._slowness.get(family, 0))
            elif answer is not None and made.values and len(made.text) <= _MAX_BYTES_TO_EDIT:
                self._answered.append((job.round, made.text, _sort_of(answer), made.values))

    def jobs(self) -> Iterator[Job]:
        for number in count():
            drawn_before = self._drawn.total()
            for kind in list(self._kinds):
                if kind != "max" or number or not self._compares:
                    yield from self._round_of(kind, number)
            if number and self._drawn.total() == drawn_before:
                if not self._kinds or self._seconds is None:
                    return
                self._seconds *= 1.2  # All have had their share, and there is time left.

    def _has_time(self, kind: str) -> bool:
        if self._seconds is None:
            return True
        left = self._seconds - sum(self._spent[one] for one in self._spent.keys() - self._kinds)
        shares = sum(one.share for one in self._kinds.values())
        return self._spent[kind] <= max(left, self._seconds / 10) * self._kinds[kind].share / shares

    def _round_of(self, kind: str, number: int) -> Iterator[Job]:
        bases = self._bases(number) if kind == "edited" else []
        for _ in range(self._kinds[kind].per_round):
            if not self._has_time(kind):
                return
            job = (
                self._heavy(kind, number)
                if kind in HEAVY_KINDS
                else self._cheap(kind, number, bases)
            )
            if job is None:
                if kind != "edited" or number:  # Answers to learn from come with the first round.
                    del self._kinds[kind]
                return
            yield job

    def _cheap(self, kind: str, number: int, bases: list[list[Values]]) -> Job | None:
        """One that has not been tried, if there still seem to be any."""
        for _ in range(_REPEATS_WHEN_EXHAUSTED if bases or kind != "edited" else 0):
            index = self._drawn[kind]
            self._drawn[kind] += 1
            if bases:
                rng = Random(index)
                generated = self._generator.edit(rng.choice(rng.choice(bases)), index)
            elif kind == "hinted":
                generated = self._generator.make("small", index, "constants", hints=self._hints)
            else:
                generated = self._generator.make(kind, index)
            made = self._input(generated)
            if hash(made.text) not in self._seen:
                self._seen.add(hash(made.text))
                return Job(kind, number, partial(_ready, made))
        return None

    def _bases(self, number: int) -> list[list[Values]]:
        """Inputs to edit, grouped by their sort of answer. A rare sort counts as much as any."""
        with self._lock:
            earlier = [one for one in self._answered if one[0] < number]
        by_sort: dict[object, list[Values]] = {}
        for *_, sort, values in sorted(earlier, key=lambda one: (-one[0], one[1][::-1])):
            by_sort.setdefault(sort, []).append(values)
        kept = [group[:_KEPT_FOR_EACH_ANSWER] for group in by_sort.values()]
        return kept + [self._samples] * bool(self._samples) * (1 + len(kept) // 3)

    def _heavy(self, kind: str, number: int) -> Job | None:
        """It is made by the worker, so that the others need not wait."""
        families, index = self._generator.families, self._drawn[kind]
        if index >= _TURNS_OF_EACH_FAMILY * len(families):
            return None
        self._drawn[kind] += 1
        family = ""
        if kind == "max":
            family = self._next_at_bounds(prefers_slow=not self._compares or index % 3 == 2)
            index = self._tried_at_bounds[family] * len(families)
            self._tried_at_bounds[family] += 1
        return Job(kind, number, lambda _: self._input(self._generator.make(kind, index, family)))

    def _next_at_bounds(self, prefers_slow: bool) -> str:
        with self._lock:
            slowness = dict(self._slowness) if prefers_slow else {}
        families = self._generator.families
        return min(families, key=lambda one: (self._tried_at_bounds[one], -slowness.get(one, 0)))

    def _input(self, generated: Generated) -> Input:
        values, family = generated
        size = describe_size(self._generator.format, values)
        return Input(self._text(values), family, size, values)

    def _text(self, values: Values) -> str:
        return write_input(self._generator.format, values)


def _ready(made: Input, _: Worker) -> Input:
    return made


def _sort_of(answer: bytes) -> object:
    """Answers such as Yes, -1, 0 and "a number of two digits" are each a sort."""
    words = answer[:200].split()[:8]
    sorts = set()
    for word in words:
        if re.fullmatch(rb"-?[0-9.]{2,}", word) and word != b"-1":
            word = b"9" * min(len(word), 4)
        sorts.add(word if len(word) <= 4 or word.istitle() or word.isupper() else b"word")
    if len(words) > 1:
        return frozenset(word for word in sorts if not word.isdigit() or word == b"0"), True
    return frozenset(sorts), False
