"""What this machine can run and confine, found by trying."""

from dataclasses import dataclass
from pathlib import Path

from judge.errors import JudgeError
from judge.grading.session import Session
from judge.language import cache
from judge.language.table import Language
from judge.language.toolchain import toolchain_for, version_of
from judge.problem.places import project_root
from judge.process.confinement import has_seccomp, landlock_abi
from judge.process.selftest import try_protections


@dataclass(frozen=True)
class Machine:
    languages: dict[Language, tuple[str, str] | None]  # Its version and its tool, if it works.
    landlock_abi: int
    has_seccomp: bool
    blocked: dict[str, bool]
    cache_folder: str
    cache_bytes: int
    cache_limit: int


def examine(session: Session) -> Machine:
    languages = session.finder.project(project_root(Path.cwd())).languages
    return Machine(
        {language: _installed(language) for language in languages if language.tool},
        landlock_abi(),
        has_seccomp(),
        try_protections(session.worker),
        cache.cache_folder(),
        cache.used_bytes(),
        cache.max_bytes(),
    )


def _installed(language: Language) -> tuple[str, str] | None:
    try:
        return version_of(language), toolchain_for(language).tool
    except (JudgeError, OSError):
        return None
