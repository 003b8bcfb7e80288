"""Changing and adding languages in `judge.toml`, where each field of a row is a key."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from judge.config_file import FLAG, TABLE, TEXT, TEXT_LIST, ValueRule, check_table, one_of
from judge.errors import JudgeError
from judge.language.rows import LANGUAGES
from judge.language.table import Language


def _is_pattern(value: Any) -> bool:
    try:
        return bool(re.compile(value))
    except re.error, TypeError, OverflowError, RecursionError:
        return False


def _is_advice(value: Any) -> bool:
    return isinstance(value, list) and all(
        TEXT_LIST[1](pair) and len(pair) == 2 and _is_pattern(pair[0]) for pair in value
    )


def _is_flags_on_demand(value: Any) -> bool:
    return isinstance(value, list) and all(
        TEXT_LIST[1](row) and len(row) > 1 and _is_pattern(row[0]) for row in value
    )


_HOOKS = one_of("python", "c", "rust", "cargo", "go", "java", "javascript", "")
# A version 1 judge.toml may define these from scratch, so with its own `run` it inherits nothing.
_ADDED_AFTER_VERSION_1 = ("go", "cargo")
_PATTERN: ValueRule = "a regular expression", _is_pattern
SCHEMA: dict[str, ValueRule] = {
    "run": TEXT_LIST,
    "hooks": _HOOKS,
    "imports": _HOOKS,
    "extensions": TEXT_LIST,
    "shebang": TEXT,
    "marker": TEXT,
    "variant_of": TEXT,
    "unfit_for": TEXT_LIST,
    "least_memory_mib": ("a number of MiB", lambda value: type(value) is int and value >= 0),
    "links_all_files": FLAG,
    "tool": TEXT,
    "install": TEXT,
    "version": TEXT_LIST,
    "locate": TEXT_LIST,
    "home_pattern": (
        "a regular expression with at most one group",
        lambda value: _is_pattern(value) and re.compile(value).groups < 2,
    ),
    "read": TEXT_LIST,
    "packages": TEXT_LIST,
    "build": TEXT_LIST,
    "flags": TEXT_LIST,
    "extra_flags": TEXT_LIST,
    "debug_flags": TEXT_LIST,
    "flags_on_demand": ('a list like [["a regular expression", "-flag"]]', _is_flags_on_demand),
    "flags_test": TEXT_LIST,
    "fallback_flags": TEXT_LIST,
    "environment": (
        'a list of settings, like ["NAME=value"]',
        lambda value: TEXT_LIST[1](value) and all(re.match(r"\w+=", word) for word in value),
    ),
    "products": TEXT_LIST,
    "precompile": TEXT,
    "staging": one_of("by path", "by class", ""),
    "advice": ('a list of pairs, like [["a regular expression", "what to do"]]', _is_advice),
    "check": TEXT_LIST,
    "out_of_memory": TEXT,
    "uncaught": _PATTERN,
    "warm": FLAG,
    "mutants": FLAG,
    "reads_own_process": FLAG,
    "starter": TEXT,
    "grid_starter": TEXT,
    "template": TEXT,
}


def with_overrides(
    overrides: Mapping[str, Any], where: str, beneath: Sequence[Language] = LANGUAGES
) -> tuple[Language, ...]:
    """The table after the `judge.toml` at `where`. A row that gets `extensions` there wins them."""
    rows = {language.name: language for language in beneath}
    check_table(overrides, dict.fromkeys(overrides, TABLE), f"{where}: [languages]")
    for name, table in overrides.items():
        if name not in rows or (name in _ADDED_AFTER_VERSION_1 and "run" in table):
            rows[name] = Language(name, run=())
        rows[name] = _changed(rows[name], table, where)
    return tuple(
        sorted(rows.values(), key=lambda row: "extensions" not in overrides.get(row.name, ()))
    )


def _changed(row: Language, table: Mapping[str, Any], where: str) -> Language:
    folder = os.path.dirname(os.path.abspath(where))
    where = f"{where}: [languages.{row.name}]"
    check_table(table, SCHEMA, where)
    changes = {key: _frozen(value) for key, value in table.items()}
    # Files written for 0.1.0 choose the hooks with `imports`, or by using Java's placeholder.
    imports = changes.pop("imports", "")
    if imports:
        changes = {"hooks": imports, "links_all_files": imports == "c", **changes}
    if "flags" in changes:  # The user's own choice is never replaced behind their back.
        changes.setdefault("flags_test", ())
        changes.setdefault("flags_on_demand", ())
    if "starter" in changes:
        changes.setdefault("template", "")
    if changes.get("template"):
        changes["template"] = os.path.join(folder, os.path.expanduser(changes["template"]))
    row = replace(row, **changes)
    for known in LANGUAGES:
        if row.tool == known.tool and not row.locate and "locate" not in table:
            row = replace(row, locate=known.locate, home_pattern=known.home_pattern)
    if "{main}" in row.run and not row.hooks:
        row = replace(row, hooks="java")
    if not row.run or not row.run[0]:
        raise JudgeError(f'{where} has no command. Add run = ["{{tool}}", "{{source}}"].')
    return row


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
