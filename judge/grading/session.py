"""The parts that one command shares between all of its runs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from judge.grading.builds import Builds
from judge.grading.options import Options
from judge.grading.problems import Problems
from judge.problem.lookup import Finder
from judge.problem.overrides import Overrides
from judge.process.pool import Pool
from judge.process.worker import Worker
from judge.results.events import Event


class Session:
    def __init__(
        self,
        options: Options,
        emit: Callable[[Event], None] = lambda event: None,
        *,
        verifying: bool = False,
        overrides: Overrides | None = None,
        hash_seed: int | None = None,
        closed: Sequence[Path] = (),
    ) -> None:
        """`verifying` is for other people's code: folders set expectations, and more is closed.

        `closed` are further paths that no solution may read.
        """
        self.options, self.emit, self.verifying = options, emit, verifying
        self.pool = Pool(options.jobs)
        self.finder = Finder(verifying=verifying)
        self.builds = Builds(options, self.finder, emit, hash_seed, closed)
        self.problems = Problems(self.builds, self.pool, overrides or Overrides())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.__exit__()

    @property
    def worker(self) -> Worker:
        """For the caller's own thread, while no stream is running."""
        return self.pool.workers[0]
