"""Finding the compiler or interpreter that the user means."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
lazy from glob import glob

from judge.errors import JudgeError
from judge.language.cache import remembered, stamp
from judge.language.table import Language, Words
from judge.process.policy import TOOL_FOLDERS, lineage
from judge.process.query import query

# What version managers consult. A shim's answer is kept until one of these changes.
_SELECTOR_VARIABLES = ("PYENV_", "ASDF_", "MISE_", "RUSTUP_", "NODENV_", "JENV_", "VOLTA_")
_SELECTOR_FILES = (
    *(".python-version", ".node-version", ".java-version", ".tool-versions"),
    *("mise.toml", ".mise.toml", "rust-toolchain", "rust-toolchain.toml"),
)
_GLOBAL_SELECTORS = ("~/.tool-versions", "~/.config/mise/config.toml", "~/.rustup/settings.toml")
_INSTALLATION = (*TOOL_FOLDERS, "conf", "pyvenv.cfg", "lib_pypy", "lib-python")


@dataclass(frozen=True, eq=False)
class Toolchain:
    tool: str
    readable: tuple[str, ...]
    facts: Mapping[str, str]  # The `name=value` lines in its answer to `locate`.


def which(name: str) -> str | None:
    """`shutil.which`, whose import would cost more than a whole case."""
    searched = ["."] if "/" in name else os.get_exec_path()
    for folder in searched:
        path = os.path.abspath(os.path.join(folder, os.path.expanduser(name)))
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None


@cache
def toolchain_for(language: Language) -> Toolchain:
    if not language.tool:
        return Toolchain("", (), {})
    tool = _in_active_environment(language.tool) or which(language.tool)
    try:
        if tool is None:
            raise JudgeError(f"{language.tool} is not on PATH")
        answer = _ask(tool, language) if language.locate else ""
    except JudgeError as error:
        advice = f" Install it: {language.install}" if language.install else " Install it."
        raise JudgeError(f"{language.name} cannot run here: {error}.{advice}") from None
    facts = dict(re.findall(r"(?m)^(\w+)=(.*)", answer))
    homes = re.findall(language.home_pattern, answer) if answer else []
    if "tool" in facts or homes:
        tool = facts.get("tool") or which(f"{homes[0]}/bin/{os.path.basename(tool)}") or tool
    real = os.path.realpath(tool)
    homes.append(os.path.dirname(os.path.dirname(real)))
    parts = [os.path.join(home, part) for home in set(homes) for part in _INSTALLATION]
    readable = [real, *parts, facts.get("read", "")]
    for pattern in language.read:
        readable += glob(os.path.expanduser(pattern))
    return Toolchain(tool, tuple(filter(os.path.exists, readable)), facts)


def version_of(language: Language) -> str:
    return query([toolchain_for(language).tool, *language.version]).strip().partition("\n")[0]


@cache
def usable_flags(language: Language) -> Words:
    """The row's flags, or its fallback if the installed tool is too old for them."""
    tool = toolchain_for(language).tool
    test = [tool, *language.flags, *language.flags_test]

    def passes() -> bool:
        try:
            query(test)
        except JudgeError:
            return False
        return True

    if language.flags_test and not remembered((test, stamp(tool)), passes):
        return language.fallback_flags + language.extra_flags
    return language.flags + language.extra_flags


@cache
def toolchain_identity(language: Language) -> str:
    """Equal on two machines that have the same version of the toolchain, and the same flags."""
    tool = toolchain_for(language).tool
    version = ""
    if tool:
        version = remembered((tool, stamp(tool), language.version), lambda: version_of(language))
    flags = (usable_flags(language), language.debug_flags, language.environment)
    return repr((language.name, version, language.build, language.run, flags))


def _in_active_environment(tool: str) -> str | None:
    """The interpreter of a virtual or conda environment wins, even if PATH has another first."""
    environment = os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX")
    if environment and tool == "python3":
        return which(f"{environment}/bin/{tool}")
    return None


def _ask(tool: str, language: Language) -> str:
    beside = os.path.dirname(os.path.dirname(tool))
    selectors = [
        *(f"{folder}/{name}" for folder in lineage(os.getcwd()) for name in _SELECTOR_FILES),
        *map(os.path.expanduser, _GLOBAL_SELECTORS),
        *(tool, f"{beside}/version", f"{beside}/versions", f"{beside}/pyvenv.cfg"),
    ]
    key = (
        language.locate,
        [(path, stamp(path)) for path in selectors if os.access(path, os.F_OK)],
        sorted(
            (name, os.environ[name])
            for name in os.environ
            if name.startswith(_SELECTOR_VARIABLES) or name in ("PATH", "PYTHONUSERBASE")
        ),
    )
    return remembered(key, lambda: query([tool, *language.locate]))
