"""A Polygon package: cases in `tests/`, and the limits and helpers in `problem.xml` beside it."""

import re
from dataclasses import replace
from pathlib import Path

from judge.config_file import read_settings_text
from judge.problem.loaders.folder import load_folder
from judge.problem.model import Problem, Settings


def load_polygon(description: Path, folder: Path, project: Path, *, shallow: bool) -> Problem:
    text = read_settings_text(description)

    def number(tag: str) -> int:
        found = re.search(rf"<{tag}>\s*([0-9]{{1,15}})", text)
        return int(found[1]) if found else 0

    def program(tag: str) -> Path | None:
        found = re.search(rf"(?s)<{tag}\b.*?<source\b[^>]*\bpath=[\"']([^\"']+)", text)
        return description.parent / found[1] if found else None

    checker = program("checker")
    defaults = Settings(
        time_limit=number("time-limit") / 1000 or Settings.time_limit,
        memory_limit=number("memory-limit") >> 20 or Settings.memory_limit,
        checkers=(checker,) if checker else (),
        interactor=program("interactor"),
    )
    problem = load_folder(folder, project, shallow=shallow, defaults=defaults)
    return replace(problem, setting_files=(*problem.setting_files, description))
