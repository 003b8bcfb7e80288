"""The cases of an ICPC package, with the settings that their groups give them."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from judge.config_file import ValueRule, check_table, is_number, one_of
from judge.errors import JudgeError, shown
from judge.problem.folder import list_files, stray_fault
from judge.problem.loaders.icpc_config import Config
from judge.problem.loaders.icpc_files import is_valid_name, read_yaml, unchecked, words
from judge.problem.model import Case, CaseRules, Comparison

# Data that tests a package's validators, in BAPCtools and the drafts of the format.
_NOT_JUDGED = ("invalid_", "valid_", "bad/", "fuzz/", "testing_tool_test/")
_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_TOLERANCE_FLAGS = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
_SCORE: ValueRule = "a number", lambda value: re.fullmatch(_NUMBER, str(value))
_SCHEMA: dict[str, ValueRule] = {
    "on_reject": one_of("break", "continue"),
    "grading": one_of("default", "custom"),
    "score_aggregation": one_of("pass-fail", "sum", "min"),
    "max_score": (
        "a number that is not negative, or unbounded",
        lambda value: value == "unbounded" or (is_number(value) and 0 <= value < 1e15),
    ),
    **dict.fromkeys(("accept_score", "reject_score"), _SCORE),
    **unchecked("grader_flags", "range", "require_pass", "args"),
    **unchecked("full_feedback", "hint", "description", "desc"),
    **unchecked("static_validation_score", "static_validator_args"),
    **unchecked("input_validator_args", "output_validator_args", "answer_validator_args"),
    **unchecked("input_validator_flags", "output_validator_flags"),
    **unchecked("input_visualizer_args", "output_visualizer_args"),
}


class GroupFiles:
    """The YAML settings in `data/`. A group is named by its path there, and the root by ""."""

    def __init__(self, config: Config) -> None:
        self._config, self._data = config, config.root / "data"
        self.own = cache(self._own)

    def path(self, group: str) -> Path:
        newer = self._data / group / "test_group.yaml"
        return newer if newer.is_file() else self._data / group / "testdata.yaml"

    def inherited(self, group: str) -> dict[str, Any]:
        above = self.inherited(group.rpartition("/")[0]) if group else {}
        return {**above, **self.own(group), **self._config.for_every_group}

    def of_case(self, name: str) -> dict[str, Any]:
        own = {} if self._config.is_legacy else self._read(self._data / f"{name}.yaml")
        return self.inherited(name.rpartition("/")[0]) | own

    def _own(self, group: str) -> dict[str, Any]:
        folder = self._data / group
        return self._read(folder / "testdata.yaml") | self._read(folder / "test_group.yaml")

    def _read(self, path: Path) -> dict[str, Any]:
        table = read_yaml(path, self._config.constants)
        check_table(table, _SCHEMA, shown(path))
        if table.get("grading") == "custom":
            raise JudgeError(
                f"{shown(path)}: a custom grader (`grading: custom`) is not supported. "
                "Use problemtools for this package."
            )
        return table


def read_cases(
    config: Config, group_files: GroupFiles, *, has_checker: bool
) -> tuple[tuple[Case, ...], tuple[str, ...], tuple[str, ...]]:
    """The cases, the faults among their files, and where links among them lead."""
    data = config.root / "data"
    listed, linked = list_files(data) if data.is_dir() else ([], [])
    listed = [path for path in listed if all(map(is_valid_name, path.split("/")))]
    case_files = {
        path for path in listed if path.endswith((".in", ".ans")) and ".files/" not in path
    }
    files = {path for path in case_files if path.startswith(("sample/", "secret/"))}
    faults = [
        f"{shown(data / path)}: a package's cases belong in data/sample or data/secret. Move it."
        for path in sorted(case_files - files)
        if not path.startswith(_NOT_JUDGED)
    ]
    cases = []
    names = [path.removesuffix(".in") for path in files if path.endswith(".in")]
    for name in sorted(names, key=lambda name: name.split("/")):
        stem = f"{data}/{name}"
        has_files = not config.is_legacy and os.path.isdir(f"{stem}.files")
        answer = f"{stem}.ans" if f"{name}.ans" in files else None
        rules = _rules(
            group_files.of_case(name),
            config.validator_flags,
            f"{stem}.files" if has_files else None,
            name,
            has_checker=has_checker,
        )
        cases.append(Case(name, f"{stem}.in", answer, rules))
    strays = [path for path in files if path.endswith(".ans") and f"{path[:-4]}.in" not in files]
    faults += [stray_fault(data, path) for path in sorted(strays)]
    return tuple(cases), tuple(faults), tuple(linked)


def _rules(
    config: Mapping[str, Any],
    flags: tuple[str, ...],
    files: str | None,
    name: str,
    *,
    has_checker: bool,
) -> CaseRules:
    where = f"the YAML settings of case {name}"
    checker = config.get("output_validator_args", config.get("output_validator_flags"))
    if isinstance(checker, dict):
        checker = checker.get("flags")
    validator = config.get("input_validator_args", config.get("input_validator_flags"))
    if not isinstance(validator, dict):
        validator = {"": validator}
    elif "name" in validator:
        validator = {validator["name"]: validator.get("flags")}
    checker_arguments = flags + words(checker, where)
    comparison, fault = None, ""
    if not has_checker:
        try:
            comparison = icpc_comparison(checker_arguments)
        except JudgeError as error:
            fault = str(error)
    return CaseRules(
        words(config.get("args"), where),
        checker_arguments,
        tuple((str(key), words(value, where)) for key, value in validator.items()),
        files,
        comparison,
        fault=fault,
    )


def icpc_comparison(flags: Sequence[str]) -> Comparison:
    """The default output validator of the ICPC package format."""
    tolerances: dict[str, float] = {}
    remaining = iter(flags)
    for flag in remaining:
        if flag in ("case_sensitive", "space_change_sensitive"):
            continue
        if flag not in _TOLERANCE_FLAGS:
            raise JudgeError(f"unknown validator flag '{flag}'. Correct the package's YAML files.")
        value = next(remaining, "")
        if not re.fullmatch(_NUMBER, value):
            raise JudgeError(f"{flag} needs a number after it. Correct the package's YAML files.")
        tolerances |= dict.fromkeys(_TOLERANCE_FLAGS[flag], float(value))
    return Comparison(
        "bytes" if "space_change_sensitive" in flags else "tokens",
        tolerances.get("absolute"),
        tolerances.get("relative"),
        ignore_case="case_sensitive" not in flags,
        skips_bom=False,
    )
