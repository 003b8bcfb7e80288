"""What a caller can ask for. The fields are the command line's options."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.config_file import Rule, check_table
from judge.errors import JudgeError, shown
from judge.problem.model import is_secret_path
from judge.problem.overrides import Overrides
from judge.problem.settings import SCHEMA
from judge.results.records import RunResult

MAX_JOBS = 256


def _is_shard(value: Any) -> bool:
    is_pair = isinstance(value, tuple | list) and list(map(type, value)) == [int, int]
    return is_pair and 1 <= value[0] <= value[1]


def _are_all(kind: Any, value: object) -> bool:
    return isinstance(value, tuple | list) and all(isinstance(item, kind) for item in value)


_SCHEMA: dict[str, Rule] = {
    **{key: SCHEMA[key] for key in ("time_limit", "memory_limit", "compare", "tolerance")},
    "jobs": (
        f"a whole number from 1 to {MAX_JOBS}",
        lambda value: type(value) is int and 1 <= value <= MAX_JOBS,
    ),
    "shard": ("(K, N), with K from 1 to N", _is_shard),
    "patterns": ('a tuple of text, like ("sample",)', lambda value: _are_all(str, value)),
    "allow": ("a tuple of paths", lambda value: _are_all(str | os.PathLike, value)),
    "baseline": ("the result of an earlier run", lambda value: isinstance(value, RunResult)),
}


@dataclass(frozen=True, eq=False)
class Options:
    cases: Path | None = None
    patterns: tuple[str, ...] = ()  # -k
    time_limit: float | None = None
    memory_limit: int | None = None
    compare: str | None = None
    tolerance: float | None = None
    checker: Path | None = None
    against: Path | None = None
    generator: Path | None = None
    language: str | None = None
    jobs: int | None = None
    fail_fast: bool = False
    verbose: bool = False  # Keeps the stderr and the dialogue of passing cases too.
    verifying: bool = False  # Folders set the expectations, and confinement is required.
    first: frozenset[str] = frozenset()  # Cases to run before the others.
    all_cases: bool = False
    shard: tuple[int, int] | None = None
    baseline: RunResult | None = None
    digests: bool = True  # A result can serve as a baseline only with these.
    debug: bool = False
    cold: bool = False
    reveal: bool = False
    allow: tuple[Path, ...] = ()
    no_sandbox: bool = False

    def __post_init__(self) -> None:
        """The command line checks these itself, so this is for callers of the API."""
        given = {key: getattr(self, key) for key in _SCHEMA if getattr(self, key) is not None}
        check_table(given, _SCHEMA, "the options")

    @property
    def overrides(self) -> Overrides:
        return Overrides(
            self.time_limit,
            self.memory_limit,
            self.compare,
            self.tolerance,
            self.checker,
            self.against,
            self.generator,
        )

    @property
    def conceals_secrets(self) -> bool:
        return in_ci() and not self.reveal

    def require_showable(self, path: Path | str) -> None:
        """For commands whose whole purpose is to print what comes of one input."""
        if self.conceals_secrets and is_secret_path(shown(path)):
            raise kept_secret(path)


def kept_secret(path: Path | str) -> JudgeError:
    return JudgeError(f"{shown(path)} is a secret case, and CI is set. --reveal shows it.")


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")
