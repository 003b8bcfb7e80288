"""What a problem and a case are, whichever kind of folder or package they came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from judge.errors import pasteable
from judge.problem.scoring import Group, Marking, Subtask
from judge.problem.secrecy import secret_group_of
from judge.problem.submission import Submission, submission_by_folder

if TYPE_CHECKING:  # A dataclass would load even a lazy import, and most runs need no format.
    from judge.formats.model import Format


@dataclass(frozen=True)
class Comparison:
    """How an output is held against an answer where there is no checker."""

    mode: str = "tokens"  # Or "lines", "exact", or "bytes", which forgives nothing.
    absolute: float | None = None
    relative: float | None = None
    ignore_case: bool = False
    skips_bom: bool = True

    @property
    def tolerance(self) -> float | None:
        given = [value for value in (self.absolute, self.relative) if value is not None]
        return max(given, default=None)


@dataclass(frozen=True)
class CaseRules:
    """What is particular to one case, or to its group."""

    arguments: tuple[str, ...] = ()  # For the solution.
    checker_arguments: tuple[str, ...] = ()
    # By the validator's name. The name "" stands for all of them.
    validator_arguments: tuple[tuple[str, tuple[str, ...]], ...] = ()
    files: str | None = None  # A folder to copy into the working directory.
    comparison: Comparison | None = None  # In place of the problem's.
    marking: Marking | None = None  # In place of the problem's.
    pass_number: int = 1
    feedback: tuple[tuple[str, bytes], ...] = ()  # The files that the checker's last pass left.
    fault: str = ""  # Why the case cannot be judged.


_NO_RULES = CaseRules()


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    input: str  # Paths are text: a problem may have 100,000 of them.
    answer: str | None
    rules: CaseRules = _NO_RULES
    is_stored: bool = True  # Otherwise it has no files, and its answer comes from the reference.

    @property
    def lacks_answer(self) -> bool:
        return self.is_stored and self.answer is None


@dataclass(frozen=True)
class Settings:
    time_limit: float = 2.0
    memory_limit: int = 1024
    output_limit: int = 256
    counts_stderr: bool = False  # Towards the output limit.
    may_write_files: bool = True  # In its working directory.
    toolset: str = ""  # "icpc" or "polygon", if programs are built as that format's tools do.
    build_time_limit: float = 0.0  # Where a build needs more than it gets anyway.
    build_memory_limit: int = 0
    source_limit: float | None = None  # In KiB, for all of a solution's files.
    languages: tuple[str, ...] = ()  # Those that solutions may use. Empty means all.
    comparison: Comparison = field(default_factory=Comparison)
    several_answers: bool = False  # The statement allows more than one output for an input.
    reference: Path | None = None
    generator: Path | None = None
    interactor: Path | None = None
    validators: tuple[Path, ...] = ()  # All must accept an input,
    checkers: tuple[Path, ...] = ()  # and all of these an output.
    protocol: str = "testlib"
    helper_time_limit: float = 10.0  # For each run of a helper or the reference.
    helper_memory_limit: int = 0  # Where they need more than they get anyway.
    max_passes: int = 1  # A checker may have the solution run again, on an input that it writes.
    constants: tuple[tuple[str, str], ...] = ()  # Texts in helpers, and what replaces each.
    format: Format | None = None
    input_file: str | None = None  # The solution reads this file in place of stdin,
    output_file: str | None = None  # and writes this one in place of stdout.
    is_verbatim: bool = False  # Case files reach programs byte for byte.
    subtasks: tuple[Subtask, ...] = ()
    marking: Marking | None = None  # Without it, a checker may give no points.

    @property
    def lacks_checker(self) -> bool:
        """Whether an output that differs from the answer may be right all the same."""
        return self.several_answers and not (self.checkers or self.interactor)

    @property
    def preferred_language(self) -> str:
        """The variant of a language that the limits were set for."""
        return "pypy" if self.toolset == "icpc" else ""

    @property
    def trusted_programs(self) -> list[Path]:
        single = (self.reference, self.generator, self.interactor)
        return [*filter(None, single), *self.validators, *self.checkers]


@dataclass(frozen=True)
class LimitRule:
    """The time limit is a multiple of the slowest run that must not time out, rounded up."""

    multiplier: float
    resolution: float


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    folder: Path  # Where the cases are.
    project: Path  # Holds `judge.toml`, and bounds what a solution may import.
    settings: Settings
    cases: tuple[Case, ...]  # Each input, with or without an answer.
    faults: tuple[str, ...] = ()  # Case files that have no partner.
    linked: tuple[str, ...] = ()  # Where links among the cases really lead.
    setting_files: tuple[Path, ...] = ()  # Those that it was read from, or would be.
    limit_rule: LimitRule | None = None  # Set while the time limit has yet to be derived.
    submissions: Mapping[Path, Submission] = field(default_factory=dict)  # Those it comes with.
    closed: tuple[Path, ...] = ()  # What else of its own a solution may not read.
    reach: Path | None = None  # A folder around the project that sources may come from too.
    scoring: Group | None = None
    unsupported: tuple[str, ...] = ()  # What a run cannot vouch for, though it can go on.
    unchecked: tuple[str, ...] = ()  # What `check` cannot vouch for.
    why_read_only: str = ""  # Empty if cases may be added.
    argument: str = ""  # What to pass as PROBLEM to mean this one, from the working directory.
    is_beside_solution: bool = False  # Its folder holds other things, and so has no groups.
    case_prefix: str = ""  # Starts the name of a new case, where solutions share the folder.
    notes: tuple[str, ...] = ()  # What a user might not expect about the choice of cases.

    @property
    def needs_answers(self) -> bool:
        """An interactor decides by itself, so its cases may be inputs alone."""
        return self.settings.interactor is None

    @property
    def is_interactive(self) -> bool:
        """A sample dialogue shows it even before there is an interactor."""
        return not self.needs_answers or any(self.folder.glob("*.interaction"))

    @cached_property
    def _sought_messages(self) -> tuple[str, ...]:
        rules = (rule for submission in self.submissions.values() for rule in submission.rules)
        return tuple(dict.fromkeys(rule.message for rule in rules if rule.message))

    def sought_in(self, message: str) -> tuple[str, ...]:
        """Which of the texts that submissions.yaml expects from a checker are in the message."""
        return tuple(sought for sought in self._sought_messages if sought in message)

    def is_secret(self, case: Case) -> bool:
        """Whether it lies in a `secret/` group, even when that group is all that was asked for."""
        return secret_group_of(case.input, self.project) is not None

    def submission(self, path: Path) -> Submission:
        """What the problem declares of a solution, or else what its folder says."""
        return self.submissions.get(path) or submission_by_folder(path, self.project)

    def unstored_case(self, name: str) -> Case:
        """For an input that has no file. It is judged by the rules of the last case."""
        rules = replace(self.cases[-1].rules, files=None) if self.cases else _NO_RULES
        return Case(name, name, None, rules, is_stored=False)

    def command(self, name: str, *more: str) -> str:
        """A `judge` command for this problem, ready to paste."""
        return pasteable("judge", name, self.argument or self.name, *more)
