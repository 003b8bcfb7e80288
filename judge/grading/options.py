"""What a caller can ask for. The fields are the options of `judge run`, and `api.Options`."""

import os
import re
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from judge.config_file import ValueRule, check_table, in_ci
from judge.errors import JudgeError, shown
from judge.problem.landmarks import absolute, is_secret_file
from judge.problem.model import Case, Comparison, Problem
from judge.problem.settings import SCHEMA
from judge.results.records import RunResult

MAX_JOBS = 256


def _is_shard(value: Any) -> bool:
    is_pair = isinstance(value, tuple | list) and list(map(type, value)) == [int, int]
    return is_pair and 1 <= value[0] <= value[1]


def _are_all(kind: Any, value: object) -> bool:
    return isinstance(value, tuple | list) and all(isinstance(item, kind) for item in value)


_SCHEMA: dict[str, ValueRule] = {
    **{key: SCHEMA[key] for key in ("time_limit", "memory_limit", "compare", "tolerance")},
    "jobs": (
        f"a whole number from 1 to {MAX_JOBS}",
        lambda value: type(value) is int and 1 <= value <= MAX_JOBS,
    ),
    "shard": ("(K, N), with K from 1 to N", _is_shard),
    "patterns": ('a tuple of text, like ("sample",)', lambda value: _are_all(str, value)),
    "defines": (
        "a macro such as LOCAL or N=3",
        lambda value: (
            _are_all(str, value) and all(re.match(r"[A-Za-z_]\w*(=|$)", word) for word in value)
        ),
    ),
    "allow": ("a tuple of paths", lambda value: _are_all(str | os.PathLike, value)),
    "baseline": ("the result of an earlier run", lambda value: isinstance(value, RunResult)),
}


# Marks an option that can change a verdict. Rerun commands repeat it, and shards compare it.
_DECIDES = {"decides": True}


@dataclass(frozen=True, eq=False)
class Options:
    cases: Path | None = field(default=None, metadata=_DECIDES)
    patterns: tuple[str, ...] = ()  # -k
    time_limit: float | None = field(default=None, metadata=_DECIDES)
    memory_limit: int | None = field(default=None, metadata=_DECIDES)
    compare: str | None = field(default=None, metadata=_DECIDES)
    tolerance: float | None = field(default=None, metadata=_DECIDES)
    ignore_case: bool = field(default=False, metadata=_DECIDES)
    checker: Path | None = field(default=None, metadata=_DECIDES)
    language: str | None = field(default=None, metadata=_DECIDES)
    defines: tuple[str, ...] = field(default=(), metadata=_DECIDES)  # -D
    jobs: int | None = None  # -j
    fail_fast: bool = False  # -x
    verbose: bool = False  # -v
    all_cases: bool = False  # --all
    shard: tuple[int, int] | None = None
    baseline: RunResult | None = None
    reuse: bool = False
    debug: bool = field(default=False, metadata=_DECIDES)
    cold: bool = field(default=False, metadata=_DECIDES)
    reveal: bool = False
    allow: tuple[Path, ...] = field(default=(), metadata=_DECIDES)
    no_sandbox: bool = field(default=False, metadata=_DECIDES)

    def __post_init__(self) -> None:
        given = {key: getattr(self, key) for key in _SCHEMA if getattr(self, key) is not None}
        check_table(given, _SCHEMA, "the options")

    def applied_to(self, problem: Problem) -> Problem:
        """With these limits, this comparison and this checker in place of its own."""
        old = problem.settings
        settings = replace(
            old,
            time_limit=self.time_limit or old.time_limit,
            memory_limit=self.memory_limit or old.memory_limit,
            comparison=self._comparison(old.comparison),
            checkers=(absolute(self.checker),) if self.checker else old.checkers,
        )
        cases = problem.cases
        if self.compare or self.ignore_case or self.tolerance is not None:
            cases = tuple(map(self._with_comparison, cases))
        limit_rule = None if self.time_limit else problem.limit_rule
        if (settings, cases, limit_rule) == (old, problem.cases, problem.limit_rule):
            return problem  # What is cached about a problem is found by its identity.
        return replace(problem, settings=settings, cases=cases, limit_rule=limit_rule)

    def _comparison(self, old: Comparison) -> Comparison:
        new = replace(
            old, mode=self.compare or old.mode, ignore_case=self.ignore_case or old.ignore_case
        )
        if self.tolerance is None:
            return new
        return replace(new, absolute=self.tolerance, relative=self.tolerance)

    def _with_comparison(self, case: Case) -> Case:
        """A package may give each case a comparison of its own."""
        if case.rules.comparison is None:
            return case
        comparison = self._comparison(case.rules.comparison)
        return replace(case, rules=replace(case.rules, comparison=comparison))

    def flags(self) -> list[str]:
        """Those that can change a verdict, as words of a command line."""
        words = []
        for option in fields(self):
            value, flag = getattr(self, option.name), flag_for(option.name)
            if not option.metadata or value is None or value is False:
                continue
            if value is True:
                words.append(flag)
                continue
            items = value if isinstance(value, tuple | list) else [value]
            for item in items:
                words += [flag, str(item)]
        return words

    def run_command(self, solution: Path | str) -> list[str]:
        """The words of a command that judges the solution as these options do."""
        name = shown(solution)
        return ["judge", "run", f"./{name}" if name.startswith("-") else name, *self.flags()]

    @property
    def conceals_secrets(self) -> bool:
        return in_ci() and not self.reveal

    def conceals(self, problem: Problem, case: Case) -> bool:
        return self.conceals_secrets and problem.is_secret(case)

    def require_showable(self, path: Path | str) -> None:
        """For commands whose whole purpose is to print what comes of one input."""
        if self.conceals_secrets and os.path.exists(path) and is_secret_file(path):
            raise kept_secret(path)


def flag_for(field_name: str) -> str:
    return "-D" if field_name == "defines" else "--" + field_name.replace("_", "-")


def kept_secret(path: Path | str) -> JudgeError:
    return JudgeError(f"{shown(path)} is a secret case, and CI is set. --reveal shows it.")
