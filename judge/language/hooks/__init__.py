"""The code that single languages need. A row's `hooks` names one of the files here."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from judge.language.commands import BuildOptions
from judge.language.compiler import Compiler, Groundwork
from judge.language.source import Closure, Source
from judge.language.table import Language
from judge.language.toolchain import Toolchain
from judge.process.policy import Policy
from judge.process.program import OwnProcess


@dataclass(frozen=True, eq=False)
class Start:
    """What a program needs in order to start, beyond its command and its own files."""

    environment: Mapping[str, str] = field(default_factory=dict)
    readable: Sequence[str] = ()
    listable: Sequence[str] = ()
    warm_imports: tuple[str, ...] | None = None  # None if it cannot start warm.
    # Each makes a program of its own, with these variables added.
    variants: Sequence[Mapping[str, str]] = ({},)
    own_process: OwnProcess = "never"


class Hooks:
    """What a language does unless its file says otherwise."""

    # Matches the message of a compiler that was kept from a file.
    denial = "Permission denied"
    # With this variable set, a program prints where it is when it is aborted.
    tracing_variable = ""
    # An import pastes the file in, so compiling that file as well would define things twice.
    imports_paste_text = False

    def search_path(self, source: Source, policy: Policy) -> list[str]:
        """The folders where imports are sought, after the source's own."""
        return []

    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterable[str]:
        """Each path at which the file might import something. Too many do no harm."""
        return ()

    def is_source(self, path: str, language: Language) -> bool:
        """Whether this is a kind of file that a source may import."""
        return not language.extensions or os.path.splitext(path)[1] in language.extensions

    def is_library(self, path: str) -> bool:
        """Whether it is a kind of source that may come from around the project."""
        return False

    def is_program(self, text: str, language: Language) -> bool:
        """Whether the source does something when it is run alone. In doubt it does."""
        return not language.build or bool(re.search(r"\bmain\s*\(", text))

    def data_folder(self, path: str) -> str:
        """The folder beneath which this source may name data files, beyond those beside it."""
        return ""

    def may_open_more(self, text: str, language: Language) -> bool:
        """Whether the running program might load a source that `imports` did not find."""
        return not language.build

    def added_flags(self, source: Source, closure: Closure, options: BuildOptions) -> list[str]:
        """Those that this source or these options call for."""
        return []

    def lookups(self, compiler: Compiler, dependencies: Sequence[str]) -> Iterable[str]:
        """Where the compiler may have looked for files, given those that it found."""
        return ()

    def traced_lines(self, stderr: str) -> Iterable[tuple[str, int]]:
        """The files and lines that an aborted program printed, the most telling first."""
        return ()

    def placeholders(self, source: Source) -> Mapping[str, Sequence[str]]:
        return {}

    def sources(self, source: Source, closure: Closure) -> Sequence[str]:
        """What the build command is told to compile."""
        return list(self.staged_files(source, closure)) or source.files

    def staged_files(self, source: Source, closure: Closure) -> Mapping[str, str]:
        """Sources to copy into the build folder, by the names that they get there."""
        if source.language.staging != "by path":
            return {}
        folder = source.place if os.path.isdir(source.place) else os.path.dirname(source.place)
        return {os.path.relpath(path, folder): path for path in source.files}

    def groundwork(self, compiler: Compiler) -> Groundwork:
        """Called only when the cache lacks the build."""
        return Groundwork()

    def start(
        self, source: Source, closure: Closure, options: BuildOptions, toolchain: Toolchain
    ) -> Start:
        return Start()


@cache
def hooks_for(language: Language) -> Hooks:
    if not language.hooks:
        return Hooks()
    hooks: Hooks = import_module(f"{__name__}.{language.hooks}").HOOKS
    return hooks
