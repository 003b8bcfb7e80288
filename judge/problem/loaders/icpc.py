"""Reading an ICPC/Kattis problem package, legacy or 2025-09, where it lies."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from judge.config_file import TABLE, Rule, check_table, number_in, read_settings_text
from judge.errors import JudgeError, shown
from judge.problem.folder import list_files, stray_fault
from judge.problem.layouts import is_ignored
from judge.problem.model import Case, Problem, Settings

_LEGACY = ("legacy", "legacy-icpc")
_MODERN = ("2025-09", "2025-09-draft", "2023-07-draft", "2023-07")
# Data that tests a package's validators, in BAPCtools and the drafts of the format.
_NOT_JUDGED = ("invalid_", "valid_", "bad/", "fuzz/", "testing_tool_test/")
_POSITIVE = number_in(0.001, 1 << 20)
_LIMITS: dict[str, Rule] = {
    **dict.fromkeys(("time_limit", "time_resolution", "time_multiplier"), _POSITIVE),
    **dict.fromkeys(("ac_to_time_limit", "memory", "output", "validation_time"), _POSITIVE),
    "time_multipliers": TABLE,
}


@dataclass(frozen=True)
class CaseOptions:
    arguments: tuple[str, ...]  # For the solution.
    checker_arguments: tuple[str, ...]
    # By the validator's name; the name "" stands for all of them.
    validator_arguments: tuple[tuple[str, tuple[str, ...]], ...]
    files: str | None  # A folder to copy into the working directory.


@dataclass(frozen=True, eq=False)
class Package:
    root: Path
    is_legacy: bool
    checkers: tuple[Path, ...]
    validators: tuple[Path, ...]
    has_time_limit: bool
    time_multiplier: float
    time_resolution: float
    submission_rules: Mapping[str, Any]  # `submissions.yaml`.
    unsupported: tuple[str, ...]  # What a run cannot vouch for, though it can go on.


def read_yaml(path: Path) -> dict[str, Any]:
    """The file's mapping, which is empty when there is no such file."""
    if not path.is_file():
        return {}
    import yaml

    try:
        content = yaml.safe_load(read_settings_text(path))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())[:200]
        raise JudgeError(f"{shown(path)}: not valid YAML: {cause}. Correct it.") from None
    if not isinstance(content, dict | None):
        raise JudgeError(f"{shown(path)}: expected `key: value` lines. Correct it.")
    return {str(key): value for key, value in (content or {}).items() if value is not None}


def read_package(root: Path) -> Problem:
    where = shown(root / "problem.yaml")
    config = read_yaml(root / "problem.yaml")
    version = str(config.get("problem_format_version", "legacy"))
    if version not in _LEGACY + _MODERN:
        raise JudgeError(f"{where}: format '{version}' is not supported. Use legacy or 2025-09.")
    is_legacy = version in _LEGACY
    kinds = _words(config.get("type"), where) + _words(config.get("validation"), where)
    _refuse_unsupported(root, config, kinds)
    limits = _limits(config, where)
    checkers = _output_validators(root, kinds, is_legacy=is_legacy)
    is_interactive = "interactive" in kinds
    time_limit = _explicit_time_limit(root, limits)
    scores = f"{where}: scores are not supported; cases were judged as pass or fail."
    package = Package(
        root,
        is_legacy,
        checkers=() if is_interactive else checkers,
        validators=programs_in(root / "input_validators")
        + programs_in(root / "input_format_validators"),
        has_time_limit=time_limit is not None,
        time_multiplier=limits.get("time_multiplier", 5)
        if is_legacy
        else limits.get("ac_to_time_limit", 2),
        time_resolution=limits.get("time_resolution", 1),
        submission_rules={} if is_legacy else read_yaml(root / "submissions/submissions.yaml"),
        unsupported=(scores,) if {"scoring", "score"} & set(kinds) else (),
    )
    settings = Settings(
        time_limit=time_limit or Settings.time_limit,
        memory_limit=round(limits.get("memory", 2048)) or 1,
        output_limit=round(limits.get("output", 8)) or 1,
        interactor=checkers[0] if is_interactive else None,
        protocol="icpc",
        helper_time_limit=limits.get("validation_time", 60),
    )
    flags = _words(config.get("validator_flags"), where) if is_legacy else ()
    cases, faults, linked = _read_cases(root / "data", flags, is_legacy=is_legacy)
    named = ("problem.yaml", ".timelimit", "domjudge-problem.ini", "submissions/submissions.yaml")
    setting_files = (*(root / name for name in named), *root.glob("data/**/*.yaml"))
    return Problem(
        root.name, root / "data", root, settings, cases, faults, linked, package, setting_files
    )


def programs_in(folder: Path) -> tuple[Path, ...]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return tuple(folder / name for name in names if not is_ignored(name))


def _words(value: object, where: str) -> tuple[str, ...]:
    """Arguments, written as one string or as a list."""
    if isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
    ):
        raise JudgeError(f"{where}: expected text or a list of text. Correct the nested value.")
    return tuple(map(str, value)) if isinstance(value, list) else tuple(str(value or "").split())


def _refuse_unsupported(root: Path, config: Mapping[str, Any], kinds: tuple[str, ...]) -> None:
    features = [f"{kind} problems" for kind in ("multi-pass", "submit-answer") if kind in kinds]
    if programs_in(root / "include"):
        features.append("files to include in submissions (include/)")
    if isinstance(constants := config.get("constants"), dict):
        uses = [f"{{{{{name}{end}".encode() for name in constants for end in ("}}", ".")]
        files = [
            file
            for pattern in ("submissions/**/*", "*validator*/**/*", "data/**/*.yaml")
            for file in root.glob(pattern)
            if file.is_file()
        ]
        if any(use in text for text in map(Path.read_bytes, files) for use in uses):
            features.append("{{constants}} in programs")
    if features:
        raise JudgeError(
            f"{shown(root)}: {features[0]} are not supported. Use BAPCtools for this package."
        )


def _limits(config: Mapping[str, Any], where: str) -> dict[str, Any]:
    def known(table: Mapping[str, Any]) -> dict[str, Any]:
        picked = {key: table[key] for key in _LIMITS if table.get(key) is not None}
        check_table(picked, _LIMITS, f"{where}: limits")
        return picked

    check_table({"limits": config.get("limits", {})}, {"limits": TABLE}, where)
    limits = known(config.get("limits", {}))
    return limits | known(limits.get("time_multipliers", {}))


def _output_validators(root: Path, kinds: tuple[str, ...], *, is_legacy: bool) -> tuple[Path, ...]:
    folder = root / ("output_validators" if is_legacy else "output_validator")
    found = programs_in(folder)
    if is_legacy:
        found = found if "custom" in kinds else ()
    elif not found:
        found = programs_in(root / "output_validators")
    elif not (len(found) == 1 and found[0].is_dir()):  # The drafts nest it one level deeper.
        found = (folder,)
    if not found and {"custom", "interactive"} & set(kinds):
        raise JudgeError(f"{shown(folder)}: problem.yaml asks for a validator here. Add it.")
    return found


def _explicit_time_limit(root: Path, limits: Mapping[str, Any]) -> float | None:
    if "time_limit" in limits:
        return float(limits["time_limit"])
    for name, pattern in (
        (".timelimit", r"(?s)(.*)"),
        ("domjudge-problem.ini", r"(?m)^[ \t]*timelimit[ \t]*=(.*)"),
    ):
        path = root / name
        if path.is_file() and (found := re.search(pattern, read_settings_text(path))):
            seconds = found[1].strip().strip("'\"")
            if not re.fullmatch(r"[0-9]{0,4}\.?[0-9]+", seconds) or not 0 < float(seconds) <= 3600:
                raise JudgeError(f"{shown(path)}: expected seconds, such as 2. Correct it.")
            return float(seconds)
    return None


def _read_cases(
    data: Path, flags: tuple[str, ...], *, is_legacy: bool
) -> tuple[tuple[Case, ...], tuple[str, ...], tuple[str, ...]]:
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
        cases.append(Case(name, f"{stem}.in", answer, _options(config, flags, extra_files, name)))
    strays = [path for path in files if path.endswith(".ans") and f"{path[:-4]}.in" not in files]
    faults += [stray_fault(data, path) for path in sorted(strays)]
    return tuple(cases), tuple(faults), tuple(linked)


def _options(
    config: Mapping[str, Any], flags: tuple[str, ...], files: str | None, name: str
) -> CaseOptions:
    where = f"the YAML settings of case {name}"
    checker = config.get("output_validator_args", config.get("output_validator_flags"))
    if isinstance(checker, dict):
        checker = checker.get("flags")
    validator = config.get("input_validator_args", config.get("input_validator_flags"))
    if not isinstance(validator, dict):
        validator = {"": validator}
    elif "name" in validator:
        validator = {validator["name"]: validator.get("flags")}
    return CaseOptions(
        _words(config.get("args"), where),
        flags + _words(checker, where),
        tuple((str(key), _words(value, where)) for key, value in validator.items()),
        files,
    )
