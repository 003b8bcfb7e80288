"""What to say of a file or a folder that was handed in, and cannot be judged."""

import os
import re
from pathlib import Path

from judge.errors import did_you_mean, first_few, shown
from judge.language.source import language_of
from judge.problem.discovery import is_tagged_as_cache
from judge.problem.landmarks import CACHE_MARK, is_package
from judge.problem.names import listing_of
from judge.problem.project import Project

_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".rar", ".7z", ".jar")
_DOCUMENTS = (".txt", ".rtf", ".doc", ".docx", ".odt", ".pdf", ".html", ".md")
_NOTEBOOK = ".ipynb"
_PLAIN_TEXT = ("", ".txt", ".md")
_CODE = (
    rb"(?m)\b(input|print|printf|println|scanf|main)\(|^#include\b|^import \w+\s*$|\bconsole\.log"
)
_CODE_SOUGHT_IN_BYTES = 1 << 16
_OR_EXCLUDE = "or list it under `exclude` in judge.toml."
_MAX_NAMED = 3


def is_wrapped(path: Path, project: Project) -> bool:
    """Whether it is an archive, a notebook, or a source with an ending too many: `sum.py.txt`."""
    ending = path.suffix.lower()
    if ending in _DOCUMENTS:
        return language_of(path.with_suffix(""), project.languages) is not None
    return ending in (*_ARCHIVES, _NOTEBOOK)


def is_document(path: Path) -> bool:
    return path.suffix.lower() in _DOCUMENTS


def holds_code(path: Path) -> bool:
    """Whether it is plain text that looks like a program, as `hw1.txt` or `sumpy` may."""
    if path.suffix.lower() not in _PLAIN_TEXT or not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        start = file.read(_CODE_SOUGHT_IN_BYTES)
    return b"\0" not in start and re.search(_CODE, start) is not None


def no_source(path: Path, problem: str, project: Project) -> str:
    ending = path.suffix.lower()
    if ending in _ARCHIVES:
        kind, fix = "an archive", "Replace it with the sources in it"
    elif ending == _NOTEBOOK:
        kind, fix = "a notebook", f"Replace it with a script, such as {problem or path.stem}.py"
    elif ending == ".txt" and is_wrapped(path, project):
        kind, fix = "a file that ends in .txt", f"Rename it to {path.stem}"
    else:
        kind, fix = "a file in no known language", "Replace it with a source file"
    subject = f"may be a solution of {problem}" if problem else "may hold a solution"
    return f"{shown(path)}: this {subject}, but {kind} cannot be judged. {fix}, {_OR_EXCLUDE}"


def misnamed(source: Path, cases: Path, problems: list[str]) -> str:
    hint = did_you_mean(source.stem, problems) or listing_of(cases, problems)
    return (
        f"{shown(source)}: no cases found for this file. It is named for no problem, and no "
        f"solution imports it.{hint} If it is a part of a program, move that program's files into "
        f"a folder that is named for the problem. Otherwise rename it, {_OR_EXCLUDE}"
    )


def unlinked_part(source: Path, problem: str) -> str:
    return (
        f"{shown(source)}: this has no main function, and it is not clear whose part it is. Keep "
        f"one program's files alone in a folder called {problem}, with its main function in "
        f"main{source.suffix}. If it is no part of one, list it under `exclude` in judge.toml."
    )


def named_too_late(source: Path, problem: str, start: int, *, has_author: bool) -> str:
    """The problem's name begins at `start`, as in a download such as `doe_12_34_sum.py`."""
    before, rest = source.stem[:start].strip("_-. "), source.stem[start:]
    fix = f"Rename it to {rest}_{before}{source.suffix}"
    if before and not has_author:
        place = source.parent / before / f"{rest}{source.suffix}"
        fix = f"Move it to {shown(place)}, where the folder names its author"
    return (
        f"{shown(source)}: this may be a solution of {problem}, but a problem's name counts only "
        f"at the start of a file's name. {fix}, {_OR_EXCLUDE}"
    )


def two_problems(source: Path, *, by_folder: str, by_stem: str) -> str:
    return (
        f"{shown(source)}: this is named for {by_stem}, but lies in a folder of {by_folder}. "
        f"If it solves {by_stem}, move it, or rename the folder. Otherwise rename it, {_OR_EXCLUDE}"
    )


def not_searched(source: Path, unsearched: list[Path]) -> str:
    """`unsearched` are the places on its path that the search passes over, the innermost first."""
    if not unsearched:
        cause = "it is no binary of its Cargo package. Move it into src/bin/"
    elif is_tagged_as_cache(unsearched[-1]):
        cause = f"{shown(unsearched[-1] / CACHE_MARK)} marks its folder as a cache. Delete that"
    elif unsearched[-1] == source:
        cause = "a file of this name is never one. Rename it"
    else:
        cause = f"{shown(unsearched[-1])}/ is not searched. Move it out of there"
    return f"{shown(source)}: this may be meant as a solution, but {cause}, {_OR_EXCLUDE}"


def brings_own_cases(source: Path) -> str:
    return (
        f"{shown(source)}: this comes with cases or a package of its author's, and an author's own "
        f"cases earn no mark. Remove those and name the source for a problem, {_OR_EXCLUDE}"
    )


def linked_folder(folder: Path) -> str:
    return (
        f"{shown(folder)}: a link to a folder could lead to anyone's solutions. "
        f"Replace it with a real folder, {_OR_EXCLUDE}"
    )


def nothing_judged(folder: Path) -> str:
    if is_package(folder):
        return brings_own_cases(folder)
    names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    holds = f"holds {first_few(names, _MAX_NAMED)}" if names else "is empty"
    return (
        f"{shown(folder)}: nothing was judged for this author. The folder {holds}. "
        "Add a source that is named for a problem. If the folder is a library, or no author's, "
        "list it under `exclude` in judge.toml."
    )
