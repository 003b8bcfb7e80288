"""How a package's own tools build and run a language, where that differs from AtCoder's way."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from judge.language.rows import LANGUAGES
from judge.language.table import Language, Words

_USUAL = {language.name: language for language in LANGUAGES}
_PLAIN_GCC = ("-O2", "-Wall", "-Wextra", "-pthread")

Changes = Mapping[str, Mapping[str, Any]]  # By language: the fields of its row that differ.


def _compilers(*defines: str, rust_flags: Words = ()) -> Changes:
    gcc = (*_PLAIN_GCC, *defines)
    rust = ("--edition=2021", "-C", "opt-level=3", "-C", "strip=debuginfo", *rust_flags)
    return {
        "c": {"flags": ("-std=gnu17", *gcc)},
        "cpp": {
            "flags": ("-std=gnu++23", *gcc),
            "fallback_flags": ("-std=gnu++20", *gcc),
            "flags_on_demand": (),
        },
        "rust": {"flags": rust, "flags_test": ()},
    }


def _run_without(name: str, *words: str) -> Words:
    return tuple(word for word in _USUAL[name].run if word not in words)


_JAVA, *_JAVA_ARGUMENTS = _run_without("java", "-Xss{stack_mib}m", "-DONLINE_JUDGE=true")
_NODE = _run_without("javascript", "--stack-size={stack_kib}", "ONLINE_JUDGE", "ATCODER")
_CHANGES: Mapping[str, Changes] = {
    "icpc": {  # As in problemtools' languages.yaml.
        **_compilers(rust_flags=("-C", "target-cpu=native")),
        "python": {"flags": ()},
        "pypy": {"flags": ()},
        "java": {"run": (_JAVA, "-Xss64m", *_JAVA_ARGUMENTS)},
        "javascript": {"run": _NODE},
    },
    "polygon": _compilers("-DONLINE_JUDGE"),
}


@cache
def in_toolset(language: Language, toolset: str, cpp_standard: str = "") -> Language:
    """Where `judge.toml` has set one of the fields concerned, the row stays as the user has it."""
    changes = _CHANGES[toolset].get(language.name)
    if not changes:
        return language
    usual = _USUAL[language.name]
    if any(getattr(language, field) != getattr(usual, field) for field in changes):
        return language
    built = replace(language, **changes)
    if cpp_standard and language.name == "cpp":
        flags = (f"-std=gnu++{cpp_standard}", *built.flags[1:])
        return replace(built, flags=flags, fallback_flags=flags)
    return built
