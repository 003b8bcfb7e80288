"""Reading an ICPC/Kattis problem package, legacy or 2025-09, where it lies."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judge.config_file import TABLE, Rule, check_table, number_in, read_settings_text
from judge.errors import JudgeError, shown
from judge.problem.loaders.icpc_cases import read_cases
from judge.problem.loaders.icpc_files import programs_in, read_yaml, words
from judge.problem.loaders.icpc_submissions import read_submissions
from judge.problem.model import LimitRule, Problem, Settings

_LEGACY = ("legacy", "legacy-icpc")
_MODERN = ("2025-09", "2025-09-draft", "2023-07-draft", "2023-07")
_GRAMMARS = (".ctd", ".viva")  # Input validators that need an interpreter of their own.
_SETTING_FILES = (
    "problem.yaml",
    ".timelimit",
    "domjudge-problem.ini",
    "submissions/submissions.yaml",
)
_POSITIVE = number_in(0.001, 1 << 20)
_LIMITS: dict[str, Rule] = {
    **dict.fromkeys(("time_limit", "time_resolution", "time_multiplier"), _POSITIVE),
    **dict.fromkeys(("ac_to_time_limit", "memory", "output", "validation_time"), _POSITIVE),
    "time_multipliers": TABLE,
}


def load_icpc(root: Path) -> Problem:
    where = shown(root / "problem.yaml")
    config = read_yaml(root / "problem.yaml")
    version = str(config.get("problem_format_version", "legacy"))
    if version not in _LEGACY + _MODERN:
        raise JudgeError(f"{where}: format '{version}' is not supported. Use legacy or 2025-09.")
    is_legacy = version in _LEGACY
    kinds = words(config.get("type"), where) + words(config.get("validation"), where)
    _refuse_unsupported(root, config, kinds)
    limits = _limits(config, where)
    checkers = _output_validators(root, kinds, is_legacy=is_legacy)
    is_interactive = "interactive" in kinds
    time_limit = _explicit_time_limit(root, limits)
    validators = programs_in(root / "input_validators") + programs_in(
        root / "input_format_validators"
    )
    settings = Settings(
        time_limit=time_limit or Settings.time_limit,
        memory_limit=round(limits.get("memory", 2048)) or 1,
        output_limit=round(limits.get("output", 8)) or 1,
        interactor=checkers[0] if is_interactive else None,
        checkers=() if is_interactive else checkers,
        validators=tuple(path for path in validators if path.suffix not in _GRAMMARS),
        protocol="icpc",
        helper_time_limit=limits.get("validation_time", 60),
        is_verbatim=True,
    )
    flags = words(config.get("validator_flags"), where) if is_legacy else ()
    cases, faults, linked = read_cases(
        root / "data", flags, is_legacy=is_legacy, has_checker=bool(checkers)
    )
    scores = f"{where}: scores are not supported; cases were judged as pass or fail."
    return Problem(
        root.name,
        root / "data",
        root,
        settings,
        cases,
        faults,
        linked,
        setting_files=(*(root / name for name in _SETTING_FILES), *root.glob("data/**/*.yaml")),
        limit_rule=None if time_limit else _limit_rule(limits, is_legacy=is_legacy),
        submissions=read_submissions(root, is_legacy=is_legacy),
        unsupported=(scores,) if {"scoring", "score"} & set(kinds) else (),
        unchecked=tuple(
            f"{shown(path)}: not run, because {path.suffix} is not supported."
            for path in validators
            if path.suffix in _GRAMMARS
        ),
        why_read_only=(
            f"{shown(root)}: nothing is written inside an ICPC package. "
            "Add the case to its data/ folder yourself."
        ),
    )


def _limit_rule(limits: Mapping[str, Any], *, is_legacy: bool) -> LimitRule:
    if is_legacy:
        return LimitRule(limits.get("time_multiplier", 5), 1.0)
    return LimitRule(limits.get("ac_to_time_limit", 2), limits.get("time_resolution", 1.0))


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
