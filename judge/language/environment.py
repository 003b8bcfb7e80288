"""The environment variables and search paths that programs get."""

import os
from collections.abc import Sequence
from itertools import pairwise

from judge.language.table import Language
from judge.language.toolchain import Toolchain

_INCLUDE_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")
_LIBRARY_VARIABLES = ("LIBRARY_PATH", "LD_LIBRARY_PATH")
# A checked container reports a fault by aborting, and this makes the sanitizer show where.
_SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:print_legend=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


def folders_in(*variables: str) -> list[str]:
    values = [os.environ.get(variable, "") for variable in variables]
    return [os.path.realpath(folder) for value in values for folder in value.split(":") if folder]


def include_folders(flags: Sequence[str]) -> list[str]:
    named = []
    for flag, following in pairwise([*flags, ""]):
        for option in ("-I", "-isystem", "-iquote"):
            if flag.startswith(option):
                named.append(flag.removeprefix(option) or following)
    return [*map(os.path.realpath, named), *folders_in(*_INCLUDE_VARIABLES)]


def library_folders() -> list[str]:
    return folders_in(*_LIBRARY_VARIABLES)


def search_variables() -> dict[str, str]:
    """The caller's search paths, made absolute: programs start in another folder."""
    variables = filter(folders_in, (*_INCLUDE_VARIABLES, *_LIBRARY_VARIABLES))
    return {variable: ":".join(folders_in(variable)) for variable in variables}


def base_environment(
    language: Language, toolchain: Toolchain, *, confined: bool, debug: bool
) -> dict[str, str]:
    """docs/security.md lists these. The launcher adds HOME and TMPDIR."""
    inherited = {} if confined else os.environ
    tool_folder = [os.path.dirname(toolchain.tool)] if toolchain.tool else []
    return {
        **{name: value for name, value in inherited.items() if not name.startswith("PYTHON")},
        **search_variables(),
        **(_SANITIZER_OPTIONS if debug else {}),
        "PATH": ":".join([*tool_folder, inherited.get("PATH", "/usr/local/bin:/usr/bin:/bin")]),
        "LANG": "C.UTF-8",
        "USER": inherited.get("USER", "judge"),
        "ATCODER": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        # Otherwise numpy starts a thread per core, and their spinning counts as CPU time.
        "OPENBLAS_NUM_THREADS": "1",
        **dict(setting.split("=", 1) for setting in language.environment),
    }
