"""Reading `judge.toml`, the settings of a whole project."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from judge.config_file import TABLE, TEXT_LIST, check_table, read_toml
from judge.errors import shown
from judge.language.overrides import with_overrides
from judge.language.table import Language

PROJECT_FILE = "judge.toml"


@dataclass(frozen=True, eq=False)
class Project:
    root: Path
    languages: tuple[Language, ...]
    exclude: tuple[str, ...]  # Patterns for source files that are not solutions.

    def excludes(self, path: Path) -> bool:
        """A pattern matches a path from the root, any folder above it, or a bare name."""
        inside = path.relative_to(self.root) if path.is_relative_to(self.root) else path
        return any(
            fnmatchcase(name, pattern.rstrip("/"))
            for pattern in self.exclude
            for part in (inside, *inside.parents)
            for name in (str(part), part.name)
        )


def read_project(root: Path) -> Project:
    path = root / PROJECT_FILE
    table = read_toml(path)
    check_table(table, {"languages": TABLE, "exclude": TEXT_LIST}, shown(path))
    languages = with_overrides(table.get("languages", {}), shown(path))
    return Project(root, languages, tuple(table.get("exclude", ())))
