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
from judge.search.coverage import Coverage, ignored_seed
from judge.search.suspect import text_of

# These pay for starting the programs, which takes long on a busy machine. So their time is charged
# to no kind of input, and they are tried even if it runs out.
FIRST_INPUTS = 12
HEAVY_KINDS = ("large", "larger", "max")
# These may break the guesses of a format. `guesses.py` says how.
DARING_KINDS = ("loosened", "widened")


@dataclass(frozen=True)
class Input:
    text: str
    family: str = ""
    size: str = ""  # For a reader, like "3x4".
    values: Values | None = None
    broken_guesses: tuple[str, ...] = ()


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

    def is_exhausted(self, coverage: Coverage) -> bool:
        return coverage.draws_for_each >= 2

    def why_so_few(self, coverage: Coverage) -> str:
        """Empty unless the generator is to blame."""
        name = shown(self._generator.source.place)
        return ignored_seed(name, coverage) if coverage.ignores_seed else ""
