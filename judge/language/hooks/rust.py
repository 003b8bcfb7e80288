"""Rust: its modules and included files."""

import os
import re
from collections.abc import Iterator, Sequence

from judge.language.commands import BuildOptions
from judge.language.compiler import Compiler
from judge.language.hooks import Hooks
from judge.language.source import Closure, Source, visible_files


class Rust(Hooks):
    denial = "Permission denied|file not found for module"

    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        in_files = re.findall(r"\bmod\s+(\w+)\s*;", text)
        for name in in_files:
            for folder in (os.path.dirname(path), path.removesuffix(".rs")):
                yield from (f"{folder}/{name}.rs", f"{folder}/{name}/mod.rs")
        # In `mod a { mod b; }`, b lies in the folder a/.
        for name in re.findall(r"\bmod\s+(\w+)\s*\{", text) if in_files else ():
            for folder in (os.path.dirname(path), path.removesuffix(".rs")):
                yield from (
                    file for file in visible_files(f"{folder}/{name}") if file.endswith(".rs")
                )
        for name in re.findall(r'(?:\binclude\w*!\s*\(|\bpath\s*=)\s*"([^"\0]+)"', text):
            yield os.path.join(os.path.dirname(path), name)

    def added_flags(self, source: Source, closure: Closure, options: BuildOptions) -> list[str]:
        return configuration_flags(options.defines)

    def lookups(self, compiler: Compiler, dependencies: Sequence[str]) -> Iterator[str]:
        """A module has two possible files, and it is an error for both to exist."""
        for path in dependencies:
            if path.endswith("/mod.rs"):
                yield path.removesuffix("/mod.rs") + ".rs"
            elif path.endswith(".rs"):
                yield path.removesuffix(".rs") + "/mod.rs"


def configuration_flags(defines: Sequence[str]) -> list[str]:
    flags = []
    for define in defines:
        name, has_value, value = define.partition("=")
        quoted = '"' + value.strip('"') + '"'
        flags += ["--cfg", f"{name}={quoted}" if has_value else name]
    return flags


HOOKS = Rust()
