"""Finding the solutions that `verify` judges."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.submissions import submissions_of
from judge.language.source import is_executable, language_of, place_of
from judge.problem.layouts import is_ignored, natural_order
from judge.problem.lookup import (
    CASES,
    Finder,
    absolute,
    enclosing_package,
    is_package,
    project_root,
)
from judge.problem.project import Project

SOLUTIONS = "solutions"
# Plainly source code. Picking these up makes a missing language an error, not a silence.
_OTHER_LANGUAGES = frozenset(
    """.cob .cr .cs .d .dart .ex .f90 .fs .go .hs .jl .kt .lisp .lua .ml .nim .pas .php .pl .r .rb
    .scala .sh .swift .ts .zig""".split()  # noqa: SIM905
)


def default_paths() -> list[Path]:
    return [enclosing_package(Path.cwd()) or project_root(Path.cwd()) / SOLUTIONS]


def find_solutions(paths: Sequence[Path], finder: Finder) -> list[Path]:
    found: dict[Path, None] = {}
    for path in map(absolute, paths):
        if not os.path.lexists(path):
            raise JudgeError(
                f"{shown(path)}: no such file or folder. "
                "Give the path of solutions or of a package, or start with `judge new PROBLEM`."
            )
        found |= dict.fromkeys(_solutions_at(path, finder))
    if not found:
        raise JudgeError(
            f"{', '.join(map(shown, paths))}: no solutions here. "
            "Add one, or check `exclude` in judge.toml."
        )
    return list(found)


def neighbours(solutions: Sequence[Path], finder: Finder) -> frozenset[str]:
    """Every submission that these could reach for, whether or not it is judged now."""
    homes = {
        enclosing_package(folder) or project_root(folder) / SOLUTIONS
        for folder in {solution.parent for solution in solutions}
    }
    others = (path for home in homes if home.is_dir() for path in _solutions_at(home, finder))
    return frozenset(map(place_of, (*solutions, *others)))


def _solutions_at(path: Path, finder: Finder) -> Iterator[Path]:
    if root := enclosing_package(path):
        package = finder.named(str(root)).package
        assert package
        for submission in submissions_of(package):
            is_meant = submission.is_relative_to(path) or path.is_relative_to(submission)
            if is_meant and not finder.project(root).excludes(submission):
                yield submission
    elif path.is_dir():
        yield from _walk(path, finder.project(project_root(path)), finder)
    else:
        yield path


def _walk(folder: Path, project: Project, finder: Finder) -> Iterator[Path]:
    for name in sorted(os.listdir(folder), key=lambda name: natural_order(name)[1:]):
        path = folder / name
        if is_ignored(name) or name in ("__init__.py", CASES) or project.excludes(path):
            continue
        if not path.is_dir():
            if _is_source(path, project):
                yield path
        elif path.is_symlink():
            raise JudgeError(
                f"{shown(path)}: a link to a folder could lead to anyone's solutions. "
                "Replace it with a real folder, or exclude it in judge.toml."
            )
        elif is_package(path):
            yield from _solutions_at(path, finder)
        elif not (path / "pyvenv.cfg").exists():
            yield from _walk(path, project, finder)


def _is_source(path: Path, project: Project) -> bool:
    if language_of(path, project.languages) or path.suffix in _OTHER_LANGUAGES:
        return True
    # Scripts count. Binaries are build products, unless they are named on the command line.
    if not is_executable(path):
        return False
    with path.open("rb") as file:
        return file.read(2) == b"#!"
