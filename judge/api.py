"""Judging from Python.

from judge import api

run = api.run("solutions/bfs.py", options=api.Options(time_limit=1.0))
assert run.ok
"""

import warnings
from os import PathLike
from pathlib import Path

from judge.errors import JudgeError
from judge.grading.options import Options
from judge.grading.session import Session
from judge.results.events import Event, Status
from judge.results.records import CaseResult, RunResult, SolutionResult
from judge.results.verdict import Verdict
from judge.suite.whole_run import judge_paths

__all__ = [
    "CaseResult",
    "JudgeError",
    "Options",
    "RunResult",
    "SolutionResult",
    "Verdict",
    "run",
    "verify",
]


def run(
    solution: str | PathLike[str], *more: str | PathLike[str], options: Options | None = None
) -> RunResult:
    """Like `judge run`. Raises JudgeError when a solution cannot be judged at all."""
    with Session(options or Options(), _warn) as session:
        return judge_paths(session, [Path(path) for path in (solution, *more)], is_recorded=True)


def verify(*paths: str | PathLike[str], options: Options | None = None) -> RunResult:
    """Like `judge verify`. What cannot be judged is listed in the result's `errors`."""
    with Session(options or Options(), verifying=True) as session:
        return judge_paths(session, [Path(path) for path in paths], is_recorded=True)


def _warn(event: Event) -> None:
    if isinstance(event, Status) and event.lasting:
        warnings.warn(event.text, stacklevel=1)
