"""Which case files are secret: those in a group called `secret`.

A problem or a project may be called so too, and that makes nothing secret.
"""

import os
from functools import lru_cache
from pathlib import Path

_SECRET = "secret"


def is_secret_name(name: str) -> bool:
    """For the name of a case, such as `secret/big/1`."""
    return f"/{_SECRET}/" in f"/{name}".lower()


def secret_group_of(path: str, project: Path | None) -> Path | None:
    """The outermost one that the file lies in. The folders above the project do not count."""
    return _group_around(os.path.dirname(path), project) if is_secret_name(path) else None


@lru_cache(maxsize=256)
def _group_around(folder: str, project: Path | None) -> Path | None:
    for above in (*reversed(Path(folder).parents), Path(folder)):
        is_above_project = project is not None and project.parent.is_relative_to(above)
        if above.name.lower() != _SECRET or is_above_project:
            continue
        if not (_is_problem(above) or (above == project and _is_own_project(above))):
            return above
    return None


def _is_own_project(folder: Path) -> bool:
    """Whether `secret/` is the project being worked in, and so no group.

    A private repository of cases that is checked out as `secret/` beside it is still a group.
    """
    is_package = any((folder / name).is_file() for name in ("problem.yaml", "problem.xml"))
    is_marked = (folder / "cases").is_dir() or _has_samples(folder)
    return is_package or (is_marked and Path.cwd().is_relative_to(folder))


def _is_problem(folder: Path) -> bool:
    """Whether `secret/` is a problem of that name. In doubt it is a group, and stays hidden."""
    if any(path.is_dir() for path in folder.parent.glob("[Ss]ample*")):
        return False
    if _has_samples(folder / "test") or _has_samples(folder / "tests"):
        return True
    project = folder.parent.parent
    solutions = (*project.glob(f"{folder.name}.*"), *project.glob(f"solutions/{folder.name}*"))
    is_described = (folder / "problem.toml").is_file() or _has_samples(folder)
    return folder.parent.name == "cases" and (is_described or bool(solutions))


def _has_samples(folder: Path) -> bool:
    return any(folder.glob("[Ss]ample*"))
