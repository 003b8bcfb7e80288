"""C and C++: their headers, and precompiling the one that holds the whole library."""

import os
import re
from collections.abc import Iterator, Sequence

from judge.language.build import BUILD_LIMITS, CompileError
from judge.language.commands import flags_for
from judge.language.compiler import Compiler, Groundwork
from judge.language.environment import include_folders
from judge.language.hooks import Hooks
from judge.language.source import Source, read_source
from judge.language.table import Language
from judge.process.policy import Policy
from judge.process.program import Invocation

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".c")


class C(Hooks):
    def search_path(self, source: Source, policy: Policy) -> list[str]:
        return include_folders(flags_for(source, policy, debug=False))

    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        for name in re.findall(r'#[ \t]*include[ \t]*["<]([^">\n]+)', text):
            yield from (os.path.join(root, name) for root in (os.path.dirname(path), *roots))

    def is_source(self, path: str, language: Language) -> bool:
        extension = os.path.splitext(path)[1]
        if not extension:  # Such as <atcoder/all>. A case or a key never starts this way.
            return bool(re.match(r"\s*#\s*(include|ifndef|pragma)", read_source(path)))
        return extension in _HEADERS + language.extensions

    def groundwork(self, compiler: Compiler) -> Groundwork:
        name = compiler.source.language.precompile
        if not name or not any(name in read_source(path) for path in compiler.files):
            return Groundwork()

        def call() -> Invocation:
            options = ("-MD", "-MF", "deps.d", "-I.", "-x", "c++-header", name, "-o", f"{name}.gch")
            program = compiler.program((compiler.toolchain.tool, *compiler.flags, *options), ())
            # The stub also serves a source that cannot use the precompiled form.
            stub = f"#include_next <{name}>\n".encode()
            return Invocation(program, BUILD_LIMITS, files={name: stub})

        try:
            header = compiler.shared_build(f"{name}, once for these flags", name, call)
        except CompileError:  # This compiler cannot do it, so the build goes on without.
            return Groundwork()
        flags = ["-isystem", header.folder]
        return Groundwork(flags, [header.folder], dependencies=header.dependencies)


HOOKS = C()
