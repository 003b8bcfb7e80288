"""What a problem and a case are."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from judge.problem.grid import GridFormat

if TYPE_CHECKING:
    from judge.problem.loaders.icpc import CaseOptions, Package


def is_secret_path(path: str) -> bool:
    return "/secret/" in f"/{path}".lower()


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    input: str  # Paths are text: a problem may have 100,000 of them.
    answer: str | None
    options: "CaseOptions | None" = None  # Only in an ICPC package.


@dataclass(frozen=True)
class Settings:
    """The keys of `problem.toml`, with their defaults."""

    time_limit: float = 2.0
    memory_limit: int = 1024
    output_limit: int = 256
    compare: str = "tokens"
    tolerance: float | None = None
    ignore_case: bool = False
    reference: Path | None = None
    validator: Path | None = None
    generator: Path | None = None
    checker: Path | None = None
    interactor: Path | None = None
    protocol: str = "testlib"
    helper_time_limit: float = 10.0  # For each run of a checker, validator or generator.
    grid: GridFormat | None = None


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    folder: Path  # Where the cases are.
    project: Path  # Holds `judge.toml`, and bounds what a solution may import.
    settings: Settings
    cases: tuple[Case, ...]  # Each input, with or without an answer.
    faults: tuple[str, ...] = ()  # Case files that have no partner.
    linked: tuple[str, ...] = ()  # Where links among the cases really lead.
    package: "Package | None" = None
    setting_files: tuple[Path, ...] = ()  # Those that it was read from, beside problem.toml.
    argument: str = ""  # What to pass as PROBLEM to mean this one, from the working directory.
    is_beside_solution: bool = False  # Its folder holds other things, and so has no groups.
    case_prefix: str = ""  # Starts the name of a new case, where solutions share the folder.
    notes: tuple[str, ...] = ()  # What a user might not expect about the choice of cases.

    @property
    def checkers(self) -> tuple[Path, ...]:
        """All must accept an output."""
        if self.settings.checker:
            return (self.settings.checker,)
        return self.package.checkers if self.package else ()

    @property
    def validators(self) -> tuple[Path, ...]:
        if self.settings.validator:
            return (self.settings.validator,)
        return self.package.validators if self.package else ()

    def is_secret(self, case: Case) -> bool:
        """Whether it lies in a `secret/` group, even when that group is all that was asked for."""
        return is_secret_path(case.input.removeprefix(str(self.project)))

    def command(self, name: str, *more: str) -> str:
        """A `judge` command for this problem, ready to paste."""
        import shlex

        return shlex.join(["judge", name, self.argument or self.name, *more])

    def blank_case(self, name: str) -> Case:
        """For an input that has no file. In a package it is judged like the last secret case."""
        options = self.cases[-1].options if self.cases else None
        return Case(name, name, None, options and replace(options, files=None))

    @property
    def needs_answers(self) -> bool:
        """An interactor decides by itself, so its cases may be inputs alone."""
        return self.settings.interactor is None
