"""Filling in the command templates of a language."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from judge.errors import JudgeError
from judge.language.build import BUILD_LIMITS
from judge.language.source import Source
from judge.language.table import Words
from judge.language.toolchain import Toolchain, usable_flags, which
from judge.process.policy import Policy
from judge.process.program import Limits

_MAX_STACK_MIB = 1024  # Java accepts no more.
_PATH_OPTIONS = ("-I", "-L", "-isystem", "-iquote")


@dataclass(frozen=True, eq=False)
class BuildOptions:
    """How a source is to be prepared."""

    policy: Policy
    memory_mib: int
    hash_seed: int
    debug: bool = False
    cold: bool = False
    on_build: Callable[[str], None] = lambda what: None
    defines: tuple[str, ...] = ()  # Each is NAME or NAME=VALUE.
    limits: Limits = BUILD_LIMITS  # For its build.
    may_write_files: bool = True  # When it runs.


def flags_for(source: Source, options: BuildOptions) -> list[str]:
    debug_flags = source.language.debug_flags if options.debug else ()
    return with_project_paths(usable_flags(source.language) + debug_flags, options.policy)


def with_project_paths(words: Words, policy: Policy) -> list[str]:
    """Paths after -I or -L are relative to the project, though the build runs elsewhere."""
    flags = list(words)

    def in_project(folder: str) -> str:
        return os.path.normpath(os.path.join(policy.project, os.path.expanduser(folder)))

    for place, flag in enumerate(flags):
        option, folder = flag[:2], flag[2:]
        if option in _PATH_OPTIONS and folder:
            flags[place] = option + in_project(folder)
        elif place and flags[place - 1] in _PATH_OPTIONS:
            flags[place] = in_project(flag)
    return flags


def placeholders(
    source: Source, options: BuildOptions, toolchain: Toolchain, out: str
) -> dict[str, Sequence[str]]:
    stack_mib = min(options.memory_mib, _MAX_STACK_MIB)
    return {
        "tool": [toolchain.tool],
        "tool_folder": [os.path.dirname(toolchain.tool)],
        "source": [source.main],
        "sources": source.files,
        "flags": flags_for(source, options),
        "out": [out],
        "memory_mib": [str(options.memory_mib)],
        # One large array must fit in what remains of Java's heap.
        "young_mib": [str(max(1, options.memory_mib // 16))],
        "stack_mib": [str(stack_mib)],
        # Node must notice the end of its stack before the system does.
        "stack_kib": [str(stack_mib * 1000)],
    }


def filled_in(word: str, values: Mapping[str, Sequence[str]]) -> str:
    return re.sub(r"\{(\w+)\}", lambda name: " ".join(values.get(name[1], [name[0]])), word)


def expand(template: Words, values: Mapping[str, Sequence[str]]) -> Words:
    """A placeholder that is a whole word may become several words, or none."""
    words: list[str] = []
    for word in template:
        if word[1:-1] in values and word == f"{{{word[1:-1]}}}":
            words += values[word[1:-1]]
        else:
            words.append(filled_in(word, values))
    if words and "/" not in words[0]:
        words[0] = which(words[0]) or ""
    if not words or not words[0]:
        raise JudgeError(f"{template[0]} is not on PATH. Install it, or correct judge.toml.")
    return tuple(words)
