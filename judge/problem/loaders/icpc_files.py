"""Reading the YAML files and the folders of programs in an ICPC package."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

lazy import yaml

from judge.config_file import ValueRule, read_settings_text, yaml_fault
from judge.errors import JudgeError, shown
from judge.problem.pairing import is_ignored

_VALID_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}")


def read_yaml(path: Path, constants: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The file's mapping, which is empty when there is no such file."""
    if not path.is_file():
        return {}
    text = read_settings_text(path)
    for sequence, value in (constants or {}).items():
        text = text.replace(sequence, value)
    try:
        content = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = yaml_fault(error)
        raise JudgeError(f"{shown(path)}: not valid YAML: {cause}. Correct it.") from None
    if not isinstance(content, dict | None):
        raise JudgeError(f"{shown(path)}: expected `key: value` lines. Correct it.")
    return {str(key): value for key, value in (content or {}).items() if value is not None}


def programs_in(folder: Path) -> tuple[Path, ...]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return tuple(folder / name for name in names if not _is_set_aside(name))


def _is_set_aside(name: str) -> bool:
    """BAPCtools keeps programs out of a package by these endings."""
    return is_ignored(name) or name.endswith((".disabled", ".template")) or not is_valid_name(name)


def is_valid_name(name: str) -> bool:
    """The format has a judge behave as if anything of another name were not there."""
    return _VALID_NAME.fullmatch(name) is not None


def misnamed_in(root: Path) -> list[Path]:
    """The cases, groups and programs that are left out for their names."""
    programs = ("submissions/*", "submissions/*/*", "*_validators/*")
    paths = [path for pattern in programs for path in root.glob(pattern)]
    for folder, folders, files in os.walk(root / "data"):
        folders[:] = [name for name in folders if not name.endswith(".files")]
        names = [*folders, *(name for name in files if name.endswith((".in", ".ans")))]
        paths += (Path(folder, name) for name in names if not is_valid_name(name))
        folders[:] = [name for name in folders if not _is_set_aside(name)]
    return sorted(
        path
        for path in paths
        if is_valid_name(path.parent.name)
        and not (is_valid_name(path.name) or is_ignored(path.name))
    )


def unchecked(*keys: str) -> dict[str, ValueRule]:
    """A part of a schema, for keys that may hold anything."""
    return dict.fromkeys(keys, ("", lambda value: True))


def words(value: object, where: str) -> tuple[str, ...]:
    """Arguments, written as one string or as a list."""
    if isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
    ):
        raise JudgeError(f"{where}: expected text or a list of text. Correct the nested value.")
    return tuple(map(str, value)) if isinstance(value, list) else tuple(str(value or "").split())
