"""What a caller can ask for. The fields are the command line's options."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judge.config_file import check_table
from judge.grading.results import RunResult
from judge.problem.model import Settings
from judge.problem.settings import SCHEMA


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

    def applied_to(self, settings: Settings) -> Settings:
        """Options beat `problem.toml`."""
        values: dict[str, Any] = {
            key: value
            for key in ("time_limit", "memory_limit", "compare", "tolerance")
            if (value := getattr(self, key)) is not None
        }
        check_table(values, SCHEMA, "the options")
        programs = {"checker": self.checker, "reference": self.against, "generator": self.generator}
        values |= {key: Path(os.path.abspath(path)) for key, path in programs.items() if path}
        return replace(settings, **values)

    @property
    def conceals_secrets(self) -> bool:
        return in_ci() and not self.reveal


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")
