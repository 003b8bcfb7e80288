"""A quick look at what a mutant does with hundreds of small inputs, in one run of `host.py`.

It compares words only, so what it sees is a suspicion, which an ordinary run has to confirm.
"""

import json
import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.grading.classify import limits_for
from judge.grading.solution import ReadySolution
from judge.process.program import Invocation, Program
from judge.process.streams import anonymous_file, chunks
from judge.process.worker import Worker
from judge.search.trial import Trial

_HOST = os.path.realpath(os.path.join(os.path.dirname(__file__), "host.py"))
_HOST_IMPORTS = ("json", "signal", "time", "zlib")
# Work is counted in lines executed, not in time, so that the same seed gives the same files.
_MOST_STEPS = 20_000  # For one input.
_STEPS_TO_START = 1_000  # What starting the script costs, in the same measure.
_MOST_INPUT_BYTES = 20_000
_PROFILE_SECONDS, _SCREEN_SECONDS = 8, 2
_HANG_SECONDS, _HANG_FACTOR = 0.05, 10
_ENOUGH_DIFFERENCES = 60  # To find a short one among.


@dataclass(frozen=True)
class Profile:
    """What the unchanged reference does with one input."""

    seconds: float
    steps: int


def reading_also(program: Program, path: str) -> Program:
    if program.access is None:
        return program
    return replace(
        program, access=replace(program.access, readable=(*program.access.readable, path))
    )


def _digest_of(answer: bytes) -> int:
    return zlib.crc32(b" ".join(answer.split()))


class Screener:
    def __init__(self, reference: ReadySolution) -> None:
        self._reference = reference
        program = reading_also(reference.prepared.program, _HOST)
        imports = None if program.warm_imports is None else _HOST_IMPORTS
        command = (*program.command[:-1], _HOST)
        self._program = replace(program, command=command, warm_imports=imports)

    def profiles(
        self, worker: Worker, source: str, inputs: Sequence[Trial]
    ) -> dict[Trial, Profile]:
        """For those inputs that the reference answers here as it does alone, and in few steps."""
        small = [trial for trial in inputs if trial.length <= _MOST_INPUT_BYTES]
        limits = dict.fromkeys(small, float(_PROFILE_SECONDS))
        lines = self._run(worker, source, limits, _PROFILE_SECONDS, most_steps=_MOST_STEPS)
        found = {}
        for trial, (agrees, seconds, steps) in zip(small, lines, strict=False):
            if agrees:
                found[trial] = Profile(seconds, _STEPS_TO_START + steps)
        return found

    def screen(self, worker: Worker, source: str, profiles: dict[Trial, Profile]) -> list[Trial]:
        """The inputs on which the source prints other words than the answer."""
        limits = {
            trial: _HANG_SECONDS + _HANG_FACTOR * profile.seconds
            for trial, profile in profiles.items()
        }
        if limits:  # The first run pays for the imports.
            limits[next(iter(limits))] += max(profile.seconds for profile in profiles.values())
        lines = self._run(
            worker, source, limits, _SCREEN_SECONDS, most_differences=_ENOUGH_DIFFERENCES
        )
        inputs = list(profiles)
        differing = [one for one, (agrees, *_) in zip(inputs, lines, strict=False) if not agrees]
        if len(differing) < _ENOUGH_DIFFERENCES:
            differing += inputs[len(lines) : len(lines) + 1]  # It hung or died on this one.
        return differing

    def _run(
        self,
        worker: Worker,
        source: str,
        limits: dict[Trial, float],
        total_seconds: float,
        *,
        most_steps: int = 0,
        most_differences: int = -1,
    ) -> list[tuple[bool, float, int]]:
        job = {
            "source": source,
            "path": self._reference.prepared.source.main,
            "inputs": [
                (one.text, _digest_of(one.answer or b""), limit) for one, limit in limits.items()
            ],
            "most_steps": most_steps,
            "most_differences": most_differences,
        }
        usual = limits_for(self._reference.settings)
        call = Invocation(
            self._program,
            replace(usual, cpu_seconds=total_seconds, wall_seconds=20 * total_seconds),
        )
        with anonymous_file([json.dumps(job).encode()]) as stdin, anonymous_file() as stdout:
            worker.run(call, stdin, stdout)
            *lines, _ = b"".join(chunks(stdout)).split(b"\n")
        return list(map(json.loads, lines))
