"""Reading `problem.toml`."""

import re
from pathlib import Path
from typing import Any

from judge.config_file import (
    FLAG,
    TABLE,
    TEXT,
    ValueRule,
    check_table,
    is_number,
    number_in,
    one_of,
    read_toml,
)
from judge.errors import JudgeError, shown
from judge.problem.model import Comparison, Settings
from judge.problem.scoring import Marking, Subtask
lazy from judge.formats.grid_table import grid_format
lazy from judge.formats.model import Format
lazy from judge.formats.parser import parse_format
lazy from judge.problem.subtasks import read_subtasks

SETTINGS_FILE = "problem.toml"
COMPARISONS = ("tokens", "lines", "exact")
PROGRAM_KEYS = ("reference", "validator", "generator", "checker", "interactor")
_FILE_NAME: ValueRule = (
    'the name of a file, with no folder, like "maze.in"',
    lambda value: isinstance(value, str) and re.fullmatch(r"\w[\w .-]{0,99}", value),
)
# 1e6 is a slip for 1e-6, and with a relative error of 1, 0 would pass for any answer.
_TOLERANCE: ValueRule = (
    "a number from 0 to less than 1, such as 1e-6",
    lambda value: is_number(value) and 0 <= value < 1,
)
SCHEMA = {
    "time_limit": number_in(0.001, 3600, "seconds"),
    "memory_limit": number_in(1, 1 << 20, "MiB"),
    "output_limit": number_in(1, 1 << 16, "MiB"),
    "compare": one_of(*COMPARISONS),
    **dict.fromkeys(("tolerance", "absolute_tolerance", "relative_tolerance"), _TOLERANCE),
    "several_answers": FLAG,
    "ignore_case": FLAG,
    **dict.fromkeys(PROGRAM_KEYS, TEXT),
    "protocol": one_of("testlib", "icpc"),
    "helper_time_limit": number_in(0.001, 3600, "seconds"),
    **dict.fromkeys(("input_file", "output_file"), _FILE_NAME),
    "format": TEXT,
    "grid": TABLE,
    "subtasks": TABLE,
}


def read_settings(folder: Path, defaults: Settings | None = None) -> Settings:
    path, base = folder / SETTINGS_FILE, defaults or Settings()
    table = read_toml(path)
    where = shown(path)
    check_table(table, SCHEMA, where)
    programs = {key: _program(folder, key, table[key]) for key in PROGRAM_KEYS if key in table}
    comparison = Comparison(
        table.get("compare", base.comparison.mode),
        table.get("absolute_tolerance", table.get("tolerance", base.comparison.absolute)),
        table.get("relative_tolerance", table.get("tolerance", base.comparison.relative)),
        table.get("ignore_case", base.comparison.ignore_case),
    )
    format = _format(table, where) or base.format
    subtasks = _subtasks(table, format, where) or base.subtasks
    return Settings(
        time_limit=table.get("time_limit", base.time_limit),
        memory_limit=round(table.get("memory_limit", base.memory_limit)),
        output_limit=round(table.get("output_limit", base.output_limit)),
        comparison=comparison,
        several_answers=table.get("several_answers", base.several_answers),
        reference=programs.get("reference", base.reference),
        generator=programs.get("generator", base.generator),
        interactor=programs.get("interactor", base.interactor),
        validators=(programs["validator"],) if "validator" in programs else base.validators,
        checkers=(programs["checker"],) if "checker" in programs else base.checkers,
        protocol=table.get("protocol", base.protocol),
        helper_time_limit=table.get("helper_time_limit", base.helper_time_limit),
        input_file=table.get("input_file", base.input_file),
        output_file=table.get("output_file", base.output_file),
        format=format,
        subtasks=subtasks,
        marking=Marking() if subtasks else base.marking,
    )


def tolerance_keys(comparison: Comparison) -> dict[str, float]:
    """How `problem.toml` spells the comparison's tolerances."""
    keys = {"absolute_tolerance": comparison.absolute, "relative_tolerance": comparison.relative}
    if comparison.absolute == comparison.relative:
        keys = {"tolerance": comparison.absolute}
    return {key: value for key, value in keys.items() if value is not None}


def _program(folder: Path, key: str, name: str) -> Path:
    path = folder / name
    if not path.exists() or path == folder:
        raise JudgeError(
            f"{shown(folder / SETTINGS_FILE)}: {key} names {shown(path)}, which is not a program. "
            f"Give a path relative to {shown(folder)}."
        )
    return path


def _subtasks(table: dict[str, Any], format: Format | None, where: str) -> tuple[Subtask, ...]:
    if "subtasks" not in table:
        return ()
    for name, subtask in table["subtasks"].items():
        if isinstance(subtask, dict):
            _refuse_misplaced(subtask, f"subtasks.{name}", where)
    return read_subtasks(table["subtasks"], format, where)


def _refuse_misplaced(inner: dict[str, Any], heading: str, where: str) -> None:
    for key in inner:
        if key in SCHEMA:
            raise JudgeError(f"{where}: {key} is under [{heading}]. Move it above that line.")


def _format(table: dict[str, Any], where: str) -> Format | None:
    if "format" in table and "grid" in table:
        raise JudgeError(f"{where}: both format and [grid] describe the input. Remove one.")
    if "format" in table:
        return parse_format(table["format"], f"{where}: format")
    if "grid" not in table:
        return None
    _refuse_misplaced(table["grid"], "grid", where)
    return grid_format(table["grid"], f"{where}: [grid]")
