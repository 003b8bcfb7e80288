"""The files that a program is seen to use, and whether a source is a program at all."""

import os
import re
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError
from judge.language.build import CompileError
from judge.language.hooks import hooks_for
from judge.language.imports import closure_of
from judge.language.source import Source, identify, language_of, read_source
from judge.problem.project import Project
from judge.process.policy import Policy, unconfined

_LOADING_LINE = re.compile(r"(?m)^.*(?:import|require|\.py\b).*$")


def modules_of(source: Source, policy: Policy, candidates: Container[str]) -> set[str]:
    """Its own, what it imports, and its data.

    A program may work out a folder to import from as it runs. So of the `candidates`, each that
    it may read counts too, if a line that loads something mentions its name.
    """
    with suppress(JudgeError, CompileError, OSError):  # Judging it reports the fault.
        closure = closure_of(source, policy)
        unnamed = {path for path in closure.further if path in candidates}
        found, unread = {*closure.files, *closure.data}, list(closure.files)
        while unread and unnamed:
            lines = _LOADING_LINE.findall(read_source(unread.pop()))
            words = set(re.findall(r"\w+", " ".join(lines)))
            named = {path for path in unnamed if _module_name(Path(path)) in words}
            unnamed -= named
            found |= named
            unread += named
        return found
    return set(source.files)


def _module_name(path: Path) -> str:
    return path.parent.name if path.stem == "__init__" else path.stem


def files_used_by(program: Path, project: Project, candidates: Container[str] = ()) -> set[str]:
    """As `modules_of`, whether or not confinement lets it read them."""
    try:
        source = identify(program, project.languages)
    except JudgeError, OSError:
        return set()
    return modules_of(source, unconfined(str(project.root)), candidates)


def is_program(path: Path, project: Project) -> bool:
    """Whether it does something when it is run alone, and is not only there to be imported."""
    is_readable = os.access(path, os.R_OK) and path.is_file()
    language = language_of(path, project.languages) if is_readable else None
    if language is None:
        return True
    return hooks_for(language).is_program(read_source(str(path)), language)
