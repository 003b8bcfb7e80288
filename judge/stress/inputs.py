"""An input of a search, and those that the user's generator prints."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

from judge.errors import shown
from judge.formats.model import Values
from judge.grading import helpers
from judge.language.prepare import Prepared
from judge.problem.model import Problem
from judge.problem.reading import as_input
from judge.process.worker import Worker
from judge.stress.suspect import text_of

HEAVY_KINDS = ("large", "larger", "max")


@dataclass(frozen=True)
class Input:
    text: str
    family: str = ""
    size: str = ""  # For a reader, like "3x4".
    values: Values | None = None


Maker = Callable[[Worker], Input]


class Job(NamedTuple):
    kind: str
    progress: float  # Its round, and how far through that it is.
    make: Maker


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
