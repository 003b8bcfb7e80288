"""The tests that a Polygon testset lists, with their groups and points."""

import math
import os
import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from judge.errors import JudgeError, shown
from judge.problem.pairing import MAX_CASES, pair_files
from judge.problem.scoring import Group, Marking

_PERCENT = 100
_UNGROUPED = "tests"


@dataclass(frozen=True)
class Test:
    name: str
    input: Path
    answer: Path
    group: str
    points: float


def number(text: str, what: str, description: Path) -> float:
    if not re.fullmatch(r"\s*[0-9]{1,15}(\.[0-9]*)?([eE][-+]?[0-9])?\s*", text):
        raise JudgeError(f"{shown(description)}: {what} is '{text[:20]}'. Make it a number.")
    return float(text)


def path_in(description: Path, name: str) -> Path:
    path = Path(os.path.normpath(description.parent / name.strip().replace("\\", "/")))
    if not path.is_relative_to(description.parent):
        raise JudgeError(f"{shown(description)}: '{name}' leads out of the package. Correct it.")
    return path


def read_tests(testset: Element, description: Path) -> tuple[Path, list[Test]]:
    """The folder of the tests, and the tests."""
    inputs = testset.findtext("input-path-pattern", "").strip()
    answers = testset.findtext("answer-path-pattern", f"{inputs}.a").strip()
    for pattern in (inputs, answers):
        if not re.fullmatch(r"[^%]*%(0?[0-9])?d[^%/]*", pattern):
            raise JudgeError(
                f"{shown(description)}: '{pattern}' is no pattern for tests. Write tests/%02d."
            )
    listed = testset.findall("tests/test")
    count = number(testset.findtext("test-count", "0"), "test-count", description)
    if count > MAX_CASES:
        raise JudgeError(f"{shown(description)}: more than {MAX_CASES:,} tests. Split them.")
    listed += [Element("test")] * (int(count) - len(listed))
    paths = [
        (path_in(description, inputs % place), path_in(description, answers % place))
        for place in range(1, len(listed) + 1)
    ]
    pairing = pair_files([path.name for pair in paths for path in pair], shown(description))
    names = {file: name for name, file, _ in pairing.cases}
    tests = [
        Test(
            names.get(given.name, given.name),
            given,
            answer,
            test.get("group", ""),
            number(test.get("points", "0"), "points", description),
        )
        for test, (given, answer) in zip(listed, paths, strict=True)
    ]
    return path_in(description, inputs).parent, tests


def scoring_of(
    testset: Element, tests: list[Test], description: Path, *, is_percent: bool
) -> tuple[Group | None, dict[str, Marking]]:
    """The groups, and for each test what a checker's points mean. Neither if nothing has points."""
    declared = {group.get("name", ""): group for group in testset.iterfind("groups/group")}
    members: dict[str, list[Test]] = {}
    for test in tests:
        members.setdefault(test.group, []).append(test)
    groups, markings = [], {}
    for name, inside in members.items():
        element = declared.get(name, Element("group"))
        required = _required_groups(name, declared, description)
        needs = tuple(test.name for group in required for test in members.get(group, ()))
        group = _group(name or _UNGROUPED, element, inside, needs, description)
        groups.append(group)
        for test in inside:
            full = _PERCENT if is_percent else test.points or group.case_points
            markings[test.name] = Marking(full)
    total = math.fsum(group.points or 0 for group in groups)
    return (Group("", total, "sum", groups=tuple(groups)), markings) if total else (None, {})


def _group(
    name: str, element: Element, tests: list[Test], needs: tuple[str, ...], description: Path
) -> Group:
    policy, total = element.get("points-policy", "each-test"), math.fsum(t.points for t in tests)
    stated = number(element.get("points", "0"), "points", description)
    names = tuple(test.name for test in tests)
    if policy == "complete-group":
        points = stated or total
        return Group(name, points, "min", names, case_points=points, needs=needs)
    if policy != "each-test":
        raise JudgeError(
            f"{shown(description)}: the points-policy '{policy}' is not supported. "
            "Use each-test or complete-group."
        )
    if stated and not total:
        return Group(name, stated, "sum", names, case_points=stated / len(names), needs=needs)
    by_worth: dict[float, list[str]] = {}
    for test in tests:
        by_worth.setdefault(test.points, []).append(test.name)
    parts = tuple(
        Group(name, points * len(cases), "sum", tuple(cases), case_points=points)
        for points, cases in by_worth.items()
    )
    return Group(name, total, "sum", groups=parts, needs=needs)


def _required_groups(name: str, declared: dict[str, Element], description: Path) -> list[str]:
    """Those that it depends on, directly or through others."""
    reached = [name]
    for group in reached:
        for dependency in declared.get(group, Element("group")).iter("dependency"):
            required = dependency.get("group", "")
            if required not in declared:
                raise JudgeError(
                    f"{shown(description)}: group '{group}' depends on '{required}', "
                    "which is no group. Correct it."
                )
            if required not in reached:
                reached.append(required)
    return reached[1:]
