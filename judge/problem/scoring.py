"""How a problem is scored. Subtasks, ICPC groups and Polygon groups all become a tree of groups."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

# How a group's score comes from those of its members. "full" ignores them and gives `points`.
Combination = Literal["min", "max", "sum", "avg", "full"]
COMBINE: Mapping[str, Callable[[list[float]], float]] = {
    "min": min,
    "max": max,
    "sum": math.fsum,
    "avg": lambda scores: math.fsum(scores) / len(scores),
}
# Which of its members must pass for a group to pass.
Passing = Literal["all", "any", "none"]


@dataclass(frozen=True)
class Group:
    """The root stands for the whole problem, and scores nothing unless it passes."""

    name: str
    points: float | None  # The most that it can earn. None if there is no bound.
    combination: Combination
    cases: tuple[str, ...] = ()  # By name. A case may be in several groups.
    groups: tuple[Group, ...] = ()
    case_points: float = 0.0  # What each of `cases` is worth, unless a checker gives its points.
    failure_points: float = 0.0  # What a failed one earns all the same.
    needs: tuple[str, ...] = ()  # Unless all of these cases get AC, it earns nothing.
    must_pass: Passing = "none"
    stops_at_failure: bool = False  # Members after the first that fails do not count.
    lower_is_better: bool = False
    is_wrapper: bool = False  # Reports show the groups in it, in its place.
    # A score outside these bounds is the problem's fault. Without them, only `points` is a bound.
    score_range: tuple[float | None, float | None] | None = None
    # It is judged first and earns nothing. If it fails, its result stands for this group's.
    gate: Group | None = None
    # Unless all of these cases get AC, its own count as not accepted. `needs` holds them too.
    prerequisites: tuple[str, ...] = ()

    def walk(self) -> Iterator[Group]:
        yield self
        for group in self.groups:
            yield from group.walk()

    def all_cases(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for group in self.walk() for name in group.cases))


@dataclass(frozen=True)
class Marking:
    """What the points that a checker gives for a case mean."""

    full: float | None = 1.0  # The points of a perfect output. None if there is no bound.
    is_required: bool = False  # A checker that accepts must give points.
    may_be_negative: bool = False


@dataclass(frozen=True)
class Subtask:
    """A table under `[subtasks]`, before its cases are known."""

    name: str
    points: float
    patterns: tuple[str, ...] = ()
    where: str = ""
