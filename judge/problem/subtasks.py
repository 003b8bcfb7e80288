"""`[subtasks]` in `problem.toml`: reading the tables, and finding the cases of each."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, BinaryIO

from judge.config_file import TEXT, TEXT_LIST, check_table, number_in
from judge.errors import JudgeError, shown
from judge.language.cache import note, recall, stamp
from judge.problem.model import Case, Problem
from judge.problem.pairing import is_sample
from judge.problem.reading import read_input
from judge.problem.scoring import Group, Subtask
lazy from judge.formats.evaluator import holds
lazy from judge.formats.model import Format, Rule
lazy from judge.formats.parser import parse_rule
lazy from judge.problem.validating import values_of

_SCHEMA = {"points": number_in(0, 1e9), "cases": TEXT_LIST, "where": TEXT}


def read_subtasks(
    tables: Mapping[str, Any], format: Format | None, where: str
) -> tuple[Subtask, ...]:
    if not tables or not all(isinstance(table, dict) for table in tables.values()):
        raise JudgeError(f"{where}: each subtask needs a name, as in [subtasks.small]. Add it.")
    return tuple(
        _subtask(name, table, format, f"{where}: [subtasks.{name}]")
        for name, table in tables.items()
    )


def _subtask(name: str, table: dict[str, Any], format: Format | None, where: str) -> Subtask:
    if isinstance(table.get("cases"), str):
        table = table | {"cases": [table["cases"]]}
    check_table(table, _SCHEMA, where)
    if "points" not in table:
        raise JudgeError(f"{where} has no points. Add a line such as `points = 30`.")
    if ("cases" in table) == ("where" in table):
        raise JudgeError(
            f"{where} needs one of `cases` and `where`. "
            'Write either cases = ["small/*"] or where = "N <= 100".'
        )
    if "where" in table:
        if format is None:
            raise JudgeError(
                f"{where}: `where` is a rule over the problem's format, and there is none. "
                "Add `format` above the subtasks, or name the cases with `cases`."
            )
        _rule(format, table["where"], f"{where}: where")
    return Subtask(name, table["points"], tuple(table.get("cases", ())), table.get("where", ""))


def rule_of(subtask: Subtask, format: Format) -> Rule:
    return _rule(format, subtask.where, subtask.name)


@cache
def _rule(format: Format, text: str, where: str) -> Rule:
    return parse_rule(format, text, where)


def with_subtasks(problem: Problem) -> Problem:
    """With its scoring. What is wrong joins its faults, so that `add` can still mend it."""
    subtasks, path = problem.settings.subtasks, _settings_file(problem)
    members: dict[str, list[str]] = {subtask.name: [] for subtask in subtasks}
    faults = []
    for case, by_rule in zip(problem.cases, _subtasks_by_rule(problem), strict=True):
        names = _by_pattern(problem, case.name) + by_rule
        for name in names:
            members[name].append(case.name)
        if not (names or is_sample(case.name)):
            faults.append(f"{shown(case.input)}: this case is in no subtask. {_advice(problem)}")
    groups = tuple(
        Group(task.name, task.points, "min", tuple(members[task.name]), case_points=task.points)
        for task in subtasks
    )
    empty = [
        f"{path}: [subtasks.{group.name}] has no case. Add one, or correct the subtask."
        for group in groups
        if not group.cases
    ]
    scoring = Group("", math.fsum(task.points for task in subtasks), "sum", groups=groups)
    faults = [*problem.faults, *empty, *idle_patterns(problem), *faults]
    return replace(problem, scoring=scoring, faults=tuple(faults))


def idle_patterns(problem: Problem, coming: Sequence[str] = ()) -> list[str]:
    """A fault for each pattern that matches no case, nor one of the names that are `coming`."""
    names = [*(case.name for case in problem.cases), *coming]
    places = {place for name in names for place in _places(name)}
    faults = []
    for task in problem.settings.subtasks:
        plain, globs = _names_and_globs(task.patterns)
        used = {glob for glob in globs if any(fnmatchcase(place, glob) for place in places)}
        idle = plain - places - used
        if len(idle) < len(plain):  # Otherwise the subtask has no case, which is a fault already.
            faults += [
                f"{_settings_file(problem)}: '{pattern}' in [subtasks.{task.name}] matches no "
                "case. Correct or remove the pattern."
                for pattern in sorted(idle)
            ]
    return faults


def subtasks_of(problem: Problem, name: str, stdin: BinaryIO) -> list[str]:
    """Those that a new case would be in."""
    return _by_pattern(problem, name) + _by_rule(problem, stdin)


def fits_subtasks(problem: Problem, name: str, stdin: BinaryIO) -> bool:
    """Whether the problem would stay valid with this case."""
    if not problem.settings.subtasks or is_sample(name):
        return True
    return bool(subtasks_of(problem, name, stdin))


def unplaced(problem: Problem, name: str) -> JudgeError:
    return JudgeError(f"{name} was not stored: it would be in no subtask. {_advice(problem)}")


def _advice(problem: Problem) -> str:
    patterns = [pattern for task in problem.settings.subtasks for pattern in task.patterns]
    widen = f"a subtask in {_settings_file(problem)} to take it in."
    return f"Name it to match {patterns[-1]}, or widen {widen}" if patterns else f"Widen {widen}"


def _settings_file(problem: Problem) -> str:
    return shown(problem.folder / "problem.toml")


def _places(name: str) -> list[str]:
    """The case itself, and each folder that it lies in."""
    parts = name.split("/")
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]


def _by_pattern(problem: Problem, name: str) -> list[str]:
    places, found = _places(name), []
    for task in problem.settings.subtasks:
        names, globs = _names_and_globs(task.patterns)
        is_matched = any(fnmatchcase(place, glob) for glob in globs for place in places)
        if is_matched or not names.isdisjoint(places):
            found.append(task.name)
    return found


@cache
def _names_and_globs(patterns: tuple[str, ...]) -> tuple[frozenset[str], list[str]]:
    """A subtask may list thousands of plain names, which need no matching."""
    names = frozenset(pattern.rstrip("/") for pattern in patterns)
    return names, [name for name in names if re.search(r"[*?[]", name)]


def _by_rule(problem: Problem, stdin: BinaryIO) -> list[str]:
    format = problem.settings.format
    ruled = [task for task in problem.settings.subtasks if task.where]
    if not (ruled and format):
        return []
    values = values_of(stdin, format)
    return [task.name for task in ruled if holds(rule_of(task, format), values)]


def _subtasks_by_rule(problem: Problem) -> list[list[str]]:
    """For each case. It takes a reading of every input, so it is kept until a file changes."""
    ruled = [task.name for task in problem.settings.subtasks if task.where]
    if not ruled:
        return [[] for _ in problem.cases]

    def of_case(case: Case) -> list[str]:
        try:
            stdin = read_input(case.input, problem)
        except JudgeError, OSError:
            return ruled  # It will get JE, and might have belonged to any of them.
        with stdin:
            return _by_rule(problem, stdin)

    files = [__file__, *map(str, problem.setting_files), *(case.input for case in problem.cases)]
    key = ("subtasks by rule", files, list(map(stamp, files)), repr(problem.settings.subtasks))
    known = recall(key)
    if isinstance(known, list):
        return known
    found = list(map(of_case, problem.cases))
    note(key, found)
    return found
