"""What this machine can run and confine, found by trying."""

import os
from dataclasses import dataclass
from pathlib import Path

from judge.errors import JudgeError
from judge.grading.session import Session
from judge.language import cache
from judge.language.table import Language
from judge.language.toolchain import toolchain_for, version_of
from judge.problem.landmarks import project_root
from judge.process.confinement import has_seccomp, landlock_abi
from judge.process.selftest import try_project, try_protections


@dataclass(frozen=True)
class Machine:
    languages: dict[Language, tuple[str, str] | None]  # Its version and its tool, if it works.
    landlock_abi: int
    has_seccomp: bool
    blocked: dict[str, bool]
    project_checks: dict[str, bool]  # Empty if it has no file to try.
    cache_folder: str
    cache_bytes: int
    cache_limit: int


def examine(session: Session) -> Machine:
    project = project_root(Path.cwd())
    languages = session.finder.project(project).languages
    return Machine(
        {language: _installed(language) for language in languages if language.tool},
        landlock_abi(),
        has_seccomp(),
        try_protections(session.worker),
        try_project(session.worker, str(project.resolve())),
        cache.cache_folder(),
        cache.used_bytes(),
        cache.max_bytes(),
    )


def _installed(language: Language) -> tuple[str, str] | None:
    try:
        tool = toolchain_for(language).tool
        for command in filter(None, (language.build, language.run)):
            beside_tool = command[0].replace("{tool_folder}", os.path.dirname(tool))
            if beside_tool != command[0] and not os.path.exists(beside_tool):
                return None
        return version_of(language), tool
    except JudgeError, OSError:
        return None
