"""Reading a settings file, and checking its keys and values against a schema."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
lazy import reprlib
lazy import tomllib

from judge.errors import JudgeError, did_you_mean, shown

MAX_BYTES = 1 << 20

# What a value must be, in words, and the test for it.
ValueRule = tuple[str, Callable[[Any], object]]


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def number_in(low: float, high: float, unit: str = "") -> ValueRule:
    return (
        f"a number{f' of {unit}' if unit else ''} from {low:g} to {high:.15g}",
        lambda value: is_number(value) and low <= value <= high,
    )


def one_of(*choices: str) -> ValueRule:
    return "one of " + ", ".join(f'"{choice}"' for choice in choices), choices.__contains__


TEXT: ValueRule = "text in quotes", lambda value: isinstance(value, str) and "\0" not in value
FLAG: ValueRule = "true or false", lambda value: isinstance(value, bool)
TABLE: ValueRule = "a table", lambda value: isinstance(value, dict)
TEXT_LIST: ValueRule = (
    'a list of text, like ["a", "b"]',
    lambda value: isinstance(value, list) and all(map(TEXT[1], value)),
)


def not_utf8(name: str) -> JudgeError:
    return JudgeError(f"{name}: this file is not UTF-8 text. Save it again with UTF-8 encoding.")


def read_settings_text(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise JudgeError(f"{shown(path)}: a settings file may hold at most 1 MiB. Shorten it.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise not_utf8(shown(path)) from None


def read_toml(path: Path) -> dict[str, Any]:
    """The file's table, which is empty when there is no such file."""
    if not path.exists():
        return {}
    text = read_settings_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise JudgeError(
            f"{shown(path)}: not valid TOML: {error}. "
            'Write one `key = value` per line, with text in "straight quotes".'
        ) from None


def yaml_fault(error: Exception) -> str:
    """PyYAML's message on one line, without its made-up file name."""
    return " ".join(str(error).replace('in "<unicode string>",', "at").split())[:200]


def check_table(table: Mapping[str, Any], schema: Mapping[str, ValueRule], where: str) -> None:
    """Raise for the first key that the schema lacks or value that it rejects."""
    for key, value in table.items():
        if key not in schema:
            advice = did_you_mean(str(key), schema) or f" The keys are: {', '.join(schema)}."
            raise JudgeError(f"{where}: unknown key '{key}'.{advice}")
        wanted, accepts = schema[key]
        if not accepts(value):
            raise JudgeError(f"{where}: {key} is {reprlib.repr(value)}. Make it {wanted}.")


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")
