"""Generating inputs until the solution fails on one."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice

from judge.errors import JudgeError, shown
from judge.grading import helpers
from judge.grading.classify import limits_for
from judge.grading.oracle import InvalidInput
from judge.grading.session import Session
from judge.problem.grid import grid_text
from judge.problem.reading import as_input
from judge.process.streams import chunks
from judge.process.worker import Cancelled, Worker
from judge.results.events import Status
from judge.stress.generate import generated_grid
from judge.stress.suspect import Finding, Suspect

# After a generator's first failure, this many more inputs are tried in search of a shorter one.
_FURTHER_RUNS = 200
_SHARE_FOR_NEW_RUNS = 0.9
_RUNS_A_SEED = 50  # Each change of the hash seed may restart Python.


@dataclass
class Coverage:
    seed: int
    runs: int = 0
    seconds: float = 0.0
    was_cut_short: bool = False  # A run was still going well after the time was up.
    largest: tuple[int, str] = (0, "")  # Its bytes, and how to describe it.
    shapes: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class _Run:
    size: tuple[int, str]
    shape: str
    finding: Finding | None


def search(
    session: Session, suspect: Suspect, coverage: Coverage, runs: int | None, seconds: float | None
) -> Iterator[Finding]:
    """Yield the first failure, then any shorter ones. Which they are depends on the seed alone."""
    run_one = _runner(session, suspect, coverage.seed)
    began = time.monotonic()
    unreported: dict[int, Finding] = {}

    def work(worker: Worker, index: int) -> _Run | JudgeError | None:
        try:
            run = run_one(worker, index)
        except JudgeError as error:
            return error  # It must take its turn: an earlier input may hold a finding.
        if run and run.finding:
            unreported[index] = run.finding
        return run

    def indexes() -> Iterator[int]:
        for index in islice(count(), runs):
            if seconds and time.monotonic() - began > seconds * _SHARE_FOR_NEW_RUNS:
                return
            yield index

    # Runs in progress get long enough to prove a TLE. A slow reference gets no longer.
    overtime = (
        (seconds or 0) * _SHARE_FOR_NEW_RUNS
        + limits_for(suspect.solution.settings).wall_seconds
        + 0.5
    )
    alarm = threading.Timer(overtime, session.pool.cancel)
    best, last_index = None, None
    try:
        with session.pool.stream(work, indexes(), lambda index, _: index in unreported) as stream:
            if seconds:
                alarm.start()
            for index, run in stream:
                if isinstance(run, JudgeError):
                    if best:
                        break
                    raise JudgeError(f"on input {index + 1} of seed {coverage.seed}: {run}")
                _count(session, coverage, run, began)
                finding = unreported.get(index)
                if finding and (best is None or _replaces(finding, best)):
                    alarm.cancel()
                    with stream.alone() as worker:
                        finding = suspect.confirmed(worker, finding)
                    if finding:
                        yield (best := finding)
                        last_index = last_index or index + _FURTHER_RUNS
                unreported.pop(index, None)
                is_final = not suspect.problem.settings.generator or index == last_index
                if best and (is_final or best.result.verdict == "TLE"):
                    break
    except Cancelled:
        session.pool.renew()
        coverage.was_cut_short = True
        if best is None and unreported:
            yield from filter(
                None, [suspect.confirmed(session.worker, unreported[min(unreported)])]
            )
    finally:
        alarm.cancel()
        coverage.seconds = time.monotonic() - began


def _replaces(finding: Finding, best: Finding) -> bool:
    return len(finding.text) < len(best.text) and finding.result.verdict == best.result.verdict


def _count(session: Session, coverage: Coverage, run: _Run | None, began: float) -> None:
    if run:
        coverage.runs += 1
        coverage.largest = max(coverage.largest, run.size)
        coverage.shapes.update(filter(None, [run.shape]))
    elapsed = time.monotonic() - began
    session.emit(
        Status(f"{coverage.runs:,} inputs in {elapsed:.0f} s, up to {coverage.largest[1]}")
    )


def _runner(session: Session, suspect: Suspect, seed: int) -> Callable[[Worker, int], _Run | None]:
    problem, settings = suspect.problem, suspect.problem.settings
    if settings.generator:
        generator = session.builds.helper(session.worker, settings.generator, problem)

        def from_generator(worker: Worker, index: int) -> _Run:
            argument = str(seed + index)
            name = f"the output of {shown(generator.source.place)} {argument}"
            with (
                helpers.produce(worker, "generator", generator, settings, None, (argument,)) as raw,
                as_input(raw, name, problem) as stdin,
            ):
                text = b"".join(chunks(stdin)).decode(errors="surrogateescape")
            return _Run(
                (len(text), f"{len(text):,} bytes"),
                "",
                suspect.attempt(worker, text, index // _RUNS_A_SEED),
            )

        return from_generator
    if (declared := settings.grid) is None:
        raise JudgeError(
            f"{problem.name} has no [grid] to make inputs from. Pass --generator PROGRAM, "
            f"or add either to {shown(problem.folder / 'problem.toml')}."
        )

    def from_grid(worker: Worker, index: int) -> _Run | None:
        grid, shape = generated_grid(declared, seed, index)
        height, width = len(grid), len(grid[0])
        try:
            finding = suspect.attempt(worker, grid_text(grid), index // _RUNS_A_SEED)
        except InvalidInput:
            return None  # The validator knows a rule that [grid] cannot state.
        return _Run((height * width, f"{height}x{width}"), shape, finding)

    return from_grid
