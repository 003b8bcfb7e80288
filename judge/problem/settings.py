"""Reading `problem.toml`."""

import re
from pathlib import Path
from typing import Any

from judge.config_file import (
    FLAG,
    TABLE,
    TEXT,
    check_table,
    is_number,
    number_in,
    one_of,
    read_settings_text,
    read_toml,
)
from judge.errors import JudgeError, shown
from judge.problem.grid import grid_format
from judge.problem.model import Settings

SETTINGS_FILE = "problem.toml"
COMPARISONS = ("tokens", "lines", "exact")
PROGRAM_KEYS = ("reference", "validator", "generator", "checker", "interactor")
SCHEMA = {
    "time_limit": number_in(0.001, 3600, "seconds"),
    "memory_limit": number_in(1, 1 << 20, "MiB"),
    "output_limit": number_in(1, 1 << 16, "MiB"),
    "compare": one_of(*COMPARISONS),
    # 1e6 is a slip for 1e-6, and with 1 or more, 0 would pass for any answer.
    "tolerance": (
        "a number from 0 to less than 1, such as 1e-6",
        lambda value: is_number(value) and 0 <= value < 1,
    ),
    "ignore_case": FLAG,
    **dict.fromkeys(PROGRAM_KEYS, TEXT),
    "protocol": one_of("testlib", "icpc"),
    "helper_time_limit": number_in(0.001, 3600, "seconds"),
    "grid": TABLE,
}


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS_FILE
    table = {**_polygon_settings(folder), **read_toml(path)}
    where = shown(path)
    check_table(table, SCHEMA, where)
    for key in PROGRAM_KEYS:
        if key in table:
            table[key] = folder / table[key]
            if not table[key].exists() or table[key] == folder:
                raise JudgeError(
                    f"{where}: {key} names {shown(table[key])}, which is not a program. "
                    f"Give a path relative to {shown(folder)}."
                )
    for key in ("memory_limit", "output_limit"):
        if key in table:
            table[key] = round(table[key])
    if "grid" in table:
        if misplaced := [key for key in table["grid"] if key in SCHEMA]:
            raise JudgeError(f"{where}: {misplaced[0]} is under [grid]. Move it above that line.")
        table["grid"] = grid_format(table["grid"], f"{where}: [grid]")
    return Settings(**table)


def _polygon_settings(folder: Path) -> dict[str, Any]:
    """Polygon keeps the limits and the helpers in `problem.xml`, beside `tests/`."""
    path = (folder.parent if folder.name == "tests" else folder) / "problem.xml"
    if not path.is_file():
        return {}
    text = read_settings_text(path)
    table: dict[str, Any] = {}
    for key, unit in (("time_limit", 1000), ("memory_limit", 1 << 20)):
        if found := re.search(rf"<{key.replace('_', '-')}>\s*([0-9]{{1,15}})", text):
            table[key] = int(found[1]) / unit
    for key in ("checker", "interactor"):
        if found := re.search(rf"(?s)<{key}\b.*?<source\b[^>]*\bpath=[\"']([^\"']+)", text):
            table[key] = str(path.parent / found[1])
    return table
