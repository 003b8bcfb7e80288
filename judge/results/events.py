"""What a command tells its report while it works."""

from dataclasses import dataclass

from judge.results.records import CaseResult, SolutionResult


@dataclass(frozen=True, eq=False)
class Planned:
    solutions: int  # How many will be started.


@dataclass(frozen=True, eq=False)
class Started:
    result: SolutionResult  # With no cases yet.
    selected: int  # How many will follow.


@dataclass(frozen=True, eq=False)
class Status:
    text: str
    lasting: bool = False  # Worth a line of its own, and not only a spinner.


@dataclass(frozen=True, eq=False)
class Replayed:
    """What was learnt about a failure after its verdict was given."""

    text: str


# The stream: for each solution in turn, Started, then its cases, then its result.
Event = Status | Planned | Started | CaseResult | SolutionResult | Replayed
