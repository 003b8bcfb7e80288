"""Reading `judge.toml`, the settings of a whole project, on top of the user's personal one."""

import os
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from judge.config_file import TABLE, TEXT_LIST, check_table, in_ci, read_toml
from judge.errors import JudgeError, shown
from judge.language.overrides import with_overrides
from judge.language.rows import LANGUAGES
from judge.language.table import Language

PROJECT_FILE = "judge.toml"
_SCHEMA = {"languages": TABLE, "exclude": TEXT_LIST, "allow": TEXT_LIST}


@dataclass(frozen=True, eq=False)
class Project:
    root: Path
    languages: tuple[Language, ...]
    exclude: tuple[str, ...]  # Patterns for source files that are not solutions.
    allow: tuple[Path, ...]  # More that programs may read.
    setting_files: tuple[Path, ...]  # Those that it was read from, or would be.
    outer: Project | None = None

    @property
    def source_endings(self) -> tuple[str, ...]:
        return tuple(ending for language in self.languages for ending in language.extensions)

    def excludes(self, path: Path) -> bool:
        """A pattern matches a path from the root, any folder above it, or a bare name."""
        if self.outer and self.outer.excludes(path):
            return True
        if not self.exclude:
            return False
        inside = path.relative_to(self.root) if path.is_relative_to(self.root) else path
        return any(
            fnmatchcase(name, pattern.rstrip("/"))
            for pattern in self.exclude
            for part in (inside, *inside.parents)
            for name in (str(part), part.name)
        )


def read_project(root: Path, outer: Project | None = None) -> Project:
    """The settings of an `outer` project hold wherever this one's say nothing."""
    files = [root / PROJECT_FILE]
    if not (outer or in_ci()):  # A verdict in CI must not depend on whose machine gives it.
        configuration = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
        files.insert(0, Path(configuration, "judge", PROJECT_FILE))
    languages: tuple[Language, ...] = outer.languages if outer else LANGUAGES
    exclude: list[str] = []
    allow = list(outer.allow) if outer else []
    for path in files:
        table = read_toml(path)
        check_table(table, _SCHEMA, shown(path))
        if "languages" in table:
            languages = with_overrides(table["languages"], shown(path), beneath=languages)
        exclude += table.get("exclude", ())
        allow += (_allowed(path, name) for name in table.get("allow", ()))
    inherited = outer.setting_files if outer else ()
    return Project(root, languages, tuple(exclude), tuple(allow), (*inherited, *files), outer)


def _allowed(settings_file: Path, name: str) -> Path:
    path = settings_file.parent / os.path.expanduser(name)
    if not (name and path.exists()):
        raise JudgeError(
            f"{shown(settings_file)}: allow names '{name}', which does not exist. "
            "Give a path relative to that file."
        )
    return path
