"""The cases of an ICPC package, with the settings that their groups give them."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from judge.errors import JudgeError, shown
from judge.problem.folder import list_files, stray_fault
from judge.problem.loaders.icpc_files import read_yaml, words
from judge.problem.model import Case, CaseRules, Comparison

# Data that tests a package's validators, in BAPCtools and the drafts of the format.
_NOT_JUDGED = ("invalid_", "valid_", "bad/", "fuzz/", "testing_tool_test/")
_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_TOLERANCE_FLAGS = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}


def read_cases(
    data: Path, flags: tuple[str, ...], *, is_legacy: bool, has_checker: bool
) -> tuple[tuple[Case, ...], tuple[str, ...], tuple[str, ...]]:
    """The cases, the faults among their files, and where links among them lead."""
    listed, linked = list_files(data)
    case_files = {
        path for path in listed if path.endswith((".in", ".ans")) and ".files/" not in path
    }
    files = {path for path in case_files if path.startswith(("sample/", "secret/"))}
    faults = [
        f"{shown(data / path)}: a package's cases belong in data/sample or data/secret. Move it."
        for path in sorted(case_files - files)
        if not path.startswith(_NOT_JUDGED)
    ]

    @cache
    def group_config(group: str) -> dict[str, Any]:
        inherited = group_config(group.rpartition("/")[0]) if group else {}
        names = ("testdata.yaml",) if is_legacy else ("testdata.yaml", "test_group.yaml")
        for name in names:
            inherited = inherited | read_yaml(data / group / name)
        return inherited

    cases = []
    names = [path.removesuffix(".in") for path in files if path.endswith(".in")]
    for name in sorted(names, key=lambda name: name.split("/")):
        stem = f"{data}/{name}"
        config = group_config(name.rpartition("/")[0])
        if not is_legacy and os.path.isfile(f"{stem}.yaml"):
            config = config | read_yaml(Path(f"{stem}.yaml"))
        extra_files = None if is_legacy or not os.path.isdir(f"{stem}.files") else f"{stem}.files"
        answer = f"{stem}.ans" if f"{name}.ans" in files else None
        rules = _rules(config, flags, extra_files, name, has_checker=has_checker)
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
