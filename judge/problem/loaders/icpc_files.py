"""Reading the YAML files and the folders of programs in an ICPC package."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judge.config_file import Rule, read_settings_text
from judge.errors import JudgeError, shown
from judge.problem.layouts import is_ignored


def read_yaml(path: Path, constants: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The file's mapping, which is empty when there is no such file."""
    if not path.is_file():
        return {}
    import yaml

    text = read_settings_text(path)
    for sequence, value in (constants or {}).items():
        text = text.replace(sequence, value)
    try:
        content = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())[:200]
        raise JudgeError(f"{shown(path)}: not valid YAML: {cause}. Correct it.") from None
    if not isinstance(content, dict | None):
        raise JudgeError(f"{shown(path)}: expected `key: value` lines. Correct it.")
    return {str(key): value for key, value in (content or {}).items() if value is not None}


def programs_in(folder: Path) -> tuple[Path, ...]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return tuple(folder / name for name in names if not _is_set_aside(name))


def _is_set_aside(name: str) -> bool:
    """BAPCtools keeps programs out of a package by these endings."""
    return is_ignored(name) or name.startswith("-") or name.endswith((".disabled", ".template"))


def unchecked(*keys: str) -> dict[str, Rule]:
    """A part of a schema, for keys that may hold anything."""
    return dict.fromkeys(keys, ("", lambda value: True))


def words(value: object, where: str) -> tuple[str, ...]:
    """Arguments, written as one string or as a list."""
    if isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
    ):
        raise JudgeError(f"{where}: expected text or a list of text. Correct the nested value.")
    return tuple(map(str, value)) if isinstance(value, list) else tuple(str(value or "").split())
