"""From the results of cases to the scores of groups. A case that was not judged earns nothing.

Subtasks of 30 and 70 points are two "min" groups under a "sum" root. Each case is worth all of its
group's points. If a checker gives one case of the second group a share of 0.5, and all others pass,
the total is min(30, 30) + min(70, 35) = 65.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from judge.problem.scoring import COMBINE, Group
from judge.results.verdict import Verdict

_DECIMALS = 6  # Thirds of a group's points must add up to its points.
PRECISION = 10.0**-_DECIMALS


class MarkedCase(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def share(self) -> float | None: ...
    @property
    def points(self) -> float | None: ...


@dataclass(frozen=True)
class Score:
    """What a case, a group or a whole solution has earned."""

    name: str
    score: float
    max_score: float | None
    cases: tuple[str, ...] = ()
    passed: bool = False
    groups: tuple[Score, ...] = ()
    is_wrapper: bool = False
    is_barred: bool = False  # Its cases count as not accepted, whatever they got.
    fault: str = ""  # How its score, or one that went into it, is outside the problem's bounds.

    def walk(self) -> Iterator[Score]:
        yield self
        for group in self.groups:
            yield from group.walk()

    @property
    def barred_cases(self) -> frozenset[str]:
        return frozenset(name for group in self.walk() if group.is_barred for name in group.cases)

    @property
    def subtasks(self) -> tuple[Score, ...]:
        """The groups to show."""
        shown: list[Score] = []
        for group in self.groups:
            if group.is_wrapper:
                shown += group.groups
            else:
                shown.append(group)
        return tuple(shown)


def total_score(root: Group, cases: Iterable[MarkedCase]) -> Score:
    total = _of_group(root, {case.name: case for case in cases})
    return _rounded(total if total.passed else replace(total, score=0.0))


def _rounded(score: Score) -> Score:
    return replace(
        score,
        score=round(float(score.score), _DECIMALS),
        max_score=None if score.max_score is None else round(float(score.max_score), _DECIMALS),
        groups=tuple(map(_rounded, score.groups)),
    )


def _of_group(group: Group, results: Mapping[str, MarkedCase]) -> Score:
    groups = tuple(_of_group(inner, results) for inner in group.groups)
    members = [*(_of_case(name, results.get(name), group) for name in group.cases), *groups]
    if group.stops_at_failure:
        members = _up_to_first_failure(members)
    if group.gate and not (gate := _of_group(group.gate, results)).passed:
        members = [gate]
    passes = [member.passed for member in members]
    passed = {"all": all(passes), "any": any(passes), "none": True}[group.must_pass]
    if not members or not _all_pass(group.needs, results):
        score = 0.0
    elif group.combination == "full":
        score = group.points or 0.0
    else:
        score = COMBINE[group.combination]([member.score for member in members])
    inner_fault = next((member.fault for member in members if member.fault), "")
    return Score(
        group.name,
        score,
        group.points,
        group.all_cases(),
        passed,
        groups,
        group.is_wrapper,
        is_barred=not _all_pass(group.prerequisites, results),
        fault=inner_fault or _range_fault(group, score),
    )


def _all_pass(names: Iterable[str], results: Mapping[str, MarkedCase]) -> bool:
    return all(name in results and results[name].verdict == Verdict.AC for name in names)


def _range_fault(group: Group, score: float) -> str:
    least, most = group.score_range or (None, group.points)
    if least is not None and score < least - PRECISION:
        bound = f"less than the {points_text(least)}"
    elif most is not None and score > most + PRECISION:
        bound = f"more than the {points_text(most)}"
    else:
        return ""
    return f"scores {points_text(score)} in {group.name or 'all'}, {bound} that the problem allows"


def _up_to_first_failure(members: list[Score]) -> list[Score]:
    counted = []
    for member in sorted(members, key=lambda member: member.name):
        counted.append(member)
        if not member.passed:
            break
    return counted


def _of_case(name: str, result: MarkedCase | None, group: Group) -> Score:
    if result is None or result.verdict in (Verdict.SKIP, Verdict.JE):
        return Score(name, 0.0, None)
    passed = result.verdict == Verdict.AC
    if result.points is not None:
        score = result.points
    elif result.share is not None:
        score = result.share * group.case_points
    else:
        score = group.case_points if passed else group.failure_points
    return Score(name, score, None, passed=passed)


def points_text(points: float) -> str:
    return f"{points:.{_DECIMALS}f}".rstrip("0").rstrip(".")


def score_text(score: float, max_score: float | None) -> str:
    if max_score is None:
        return points_text(score)
    return f"{points_text(score)}/{points_text(max_score)}"
