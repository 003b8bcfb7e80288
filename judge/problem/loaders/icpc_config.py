"""`problem.yaml`, and the older files that give a package its time limit."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.config_file import (
    FLAG,
    TABLE,
    ValueRule,
    check_table,
    number_in,
    one_of,
    read_settings_text,
)
from judge.errors import JudgeError, did_you_mean, shown
from judge.problem.loaders.icpc_files import read_yaml, unchecked, words
from judge.problem.model import LimitRule

_LEGACY = ("legacy", "legacy-icpc")
_MODERN = ("2025-09", "2025-09-draft", "2023-07-draft", "2023-07")
_KINDS = ("pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score")
_DECIDING_KEYS = (
    *("problem_format_version", "type", "limits", "validation", "validator_flags"),
    *("grading", "scoring", "languages", "constants", "allow_file_writing"),
)
_POSITIVE = number_in(0.001, 1 << 20)
_MULTIPLIERS = {"ac_to_time_limit": _POSITIVE, **unchecked("time_limit_to_tle")}
_LIMITS: dict[str, ValueRule] = {
    **dict.fromkeys(("time_limit", "time_resolution", "time_multiplier"), _POSITIVE),
    **dict.fromkeys(("memory", "output", "code"), _POSITIVE),
    **dict.fromkeys(("validation_time", "validation_memory"), _POSITIVE),
    **dict.fromkeys(("compilation_time", "compilation_memory"), _POSITIVE),
    "validation_passes": number_in(1, 100),
    "time_multipliers": TABLE,
    **unchecked("time_safety_margin", "validation_output", "generator_time", "visualizer_time"),
}
# Old packages give these for all groups at once.
_GROUP_KEYS = ("accept_score", "reject_score", "range", "on_reject")
_ON_REJECT = {"first_error": "break", "grade": "continue", "worst_error": "continue"}
_GRADING = {
    "objective": one_of("min", "max"),
    "on_reject": one_of(*_ON_REJECT),
    **dict.fromkeys(("accept_score", "reject_score"), number_in(-1e15, 1e15)),
    **unchecked("show_test_data_groups", "range"),
}
_OTHER_KEYS = (
    *("name", "uuid", "version", "author", "credits", "source", "source_url", "license"),
    *("rights_owner", "embargo_until", "keywords"),
)


@dataclass(frozen=True)
class Config:
    root: Path
    is_legacy: bool
    kinds: tuple[str, ...]  # The words of `type` and of `validation`.
    limits: Mapping[str, Any]
    validator_flags: tuple[str, ...]
    lower_is_better: bool
    for_every_group: Mapping[str, Any]
    languages: tuple[str, ...]  # Empty if all are allowed.
    constants: Mapping[str, str]  # By the text that stands for each, such as {{n}}.
    may_write_files: bool

    @property
    def is_scored(self) -> bool:
        return "scoring" in self.kinds

    @property
    def limit_rule(self) -> LimitRule:
        if self.is_legacy:
            return LimitRule(self.limits.get("time_multiplier", 5), 1.0)
        multiplier = self.limits.get("ac_to_time_limit", self.limits.get("time_multiplier", 2))
        return LimitRule(multiplier, self.limits.get("time_resolution", 1.0))


def read_config(root: Path) -> Config:
    where, table = shown(root / "problem.yaml"), read_yaml(root / "problem.yaml")
    # Tools add keys of their own, so only what looks like a slip for one that matters is refused.
    for key in table.keys() - {*_DECIDING_KEYS, *_OTHER_KEYS}:
        meant = did_you_mean(key, _DECIDING_KEYS, cutoff=0.8)
        if meant or key in _LIMITS or key in ("timelimit", "output_validator_args"):
            advice = meant or " It has no effect here: move it to where the format has it."
            raise JudgeError(f"{where}: unknown key '{key}'.{advice}")
    version = str(table.get("problem_format_version", "legacy"))
    if version not in _LEGACY + _MODERN:
        raise JudgeError(f"{where}: format '{version}' is not supported. Use legacy or 2025-09.")
    kinds = words(table.get("type"), where) + words(table.get("validation"), where)
    for kind in kinds:
        if kind not in _KINDS:
            advice = did_you_mean(kind, _KINDS, cutoff=0.8) or " Use the package's own tools."
            raise JudgeError(f"{where}: {kind} problems are not supported.{advice}")
    limits = _section(table, "limits", _LIMITS, where)
    grading = _section(table, "grading", _GRADING, where)
    grading |= _section(table, "scoring", _GRADING, where)
    if "on_reject" in grading:
        grading["on_reject"] = _ON_REJECT[grading["on_reject"]]
    languages = words(table.get("languages"), where)
    may_write_files = table.get("allow_file_writing", version in _LEGACY)
    check_table({"allow_file_writing": may_write_files}, {"allow_file_writing": FLAG}, where)
    return Config(
        root,
        version in _LEGACY,
        kinds,
        limits | _section(limits, "time_multipliers", _MULTIPLIERS, f"{where}: limits"),
        words(table.get("validator_flags"), where),
        grading.get("objective") == "min",
        {key: grading[key] for key in _GROUP_KEYS if key in grading},
        () if "all" in languages else languages,
        _constants(table, where),
        may_write_files,
    )


def _section(
    table: Mapping[str, Any], key: str, schema: Mapping[str, ValueRule], where: str
) -> dict[str, Any]:
    check_table({key: table.get(key, {})}, {key: TABLE}, where)
    given = {name: value for name, value in table.get(key, {}).items() if value is not None}
    check_table(given, schema, f"{where}: {key}")
    return given


def _constants(table: Mapping[str, Any], where: str) -> dict[str, str]:
    check_table({"constants": table.get("constants", {})}, {"constants": TABLE}, where)
    constants = {}
    for name, given in table.get("constants", {}).items():
        variants = given if isinstance(given, dict) else {"value": given}
        for variant, value in variants.items():
            constants["{{" + f"{name}.{variant}" + "}}"] = str(value)
        if "value" in variants:
            constants["{{" + str(name) + "}}"] = str(variants["value"])
    return constants


def explicit_time_limit(config: Config) -> float | None:
    in_ini = _domjudge_settings(config.root / "domjudge-problem.ini").get("timelimit")
    if "time_limit" in config.limits:
        return float(config.limits["time_limit"])
    path = config.root / ".timelimit"
    if path.is_file():
        return _seconds(read_settings_text(path), path)
    return None if in_ini is None else _seconds(in_ini, config.root / "domjudge-problem.ini")


def _domjudge_settings(path: Path) -> dict[str, str]:
    text = read_settings_text(path) if path.is_file() else ""
    lines = re.findall(r"(?m)^[ \t]*(\w+)[ \t]*=(.*)", text)
    settings = {key: value.strip().strip("'\"") for key, value in lines}
    for key in ("special_run", "special_compare", "special_compare_args"):
        if settings.get(key):
            raise JudgeError(
                f"{shown(path)}: {key} refers to a program on a DOMjudge server, and is not "
                "supported. Describe the validator in problem.yaml, and remove this line."
            )
    return settings


def _seconds(text: str, path: Path) -> float:
    seconds = text.strip().strip("'\"")
    if not re.fullmatch(r"[0-9]{0,4}\.?[0-9]+", seconds) or not 0 < float(seconds) <= 3600:
        raise JudgeError(f"{shown(path)}: expected seconds, such as 2. Correct it.")
    return float(seconds)
