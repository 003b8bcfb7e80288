"""C and C++: their headers, ac-library, and precompiling the headers that hold whole libraries."""

import os
import re
from collections.abc import Iterator, Sequence
lazy from tempfile import TemporaryDirectory

from judge.errors import JudgeError
from judge.language.build import SHARED_BUILD_LIMITS, CompileError
from judge.language.cache import note, recall, stamp
from judge.language.commands import BuildOptions, with_project_paths
from judge.language.compiler import Compiler, Groundwork
from judge.language.environment import include_folders, search_variables
from judge.language.hooks import Hooks
from judge.language.source import Closure, Source, read_source
from judge.language.table import Language
from judge.language.toolchain import toolchain_for
from judge.process.policy import Policy, lineage
from judge.process.query import query

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc")
_SYSTEM_FOLDERS = ("/usr/local/include", "/usr/include")
_DIRECTIVE = r"(?m)^[ \t]*#(?:\\\r?\n|.)*"
_FILE_NAME = r'"([^"\n]+)"|<([^<>\s]+)>|([\w./+-]+\.[a-z+]+)'
_IMPORTS_STD = r"(?m)^\s*import\s+std\b"
_ALL_OF_ACL = "atcoder/all"
# ac-library's functions are not inline. An unnamed namespace spares compiling the unused ones.
_ACL_STUB = f"#include <cassert>\nnamespace {{\n#include_next <{_ALL_OF_ACL}>\n}}\n"
# What may stand between two includes without changing the meaning of the second.
_NEUTRAL_LINES = r"(?:\s|//.*\n|using namespace std;|#if __has_include\(<atcoder/all>\))*"


class C(Hooks):
    imports_paste_text = True

    def search_path(self, source: Source, policy: Policy) -> list[str]:
        flags = with_project_paths(source.language.flags + source.language.extra_flags, policy)
        return [*include_folders(flags), *_ac_library(policy)]

    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        for name in _names_in_directives(text):
            yield from (os.path.join(root, name) for root in (os.path.dirname(path), *roots))

    def is_source(self, path: str, language: Language) -> bool:
        return path.endswith((".c", *language.extensions)) or self.is_library(path)

    def is_library(self, path: str) -> bool:
        extension = os.path.splitext(path)[1]
        if not extension:  # Such as <atcoder/all>. A case or a key never starts this way.
            return bool(re.match(r"\s*#\s*(include|ifndef|pragma)", read_source(path)))
        return extension in HEADERS

    def added_flags(self, source: Source, closure: Closure, options: BuildOptions) -> list[str]:
        added = [f"-D{define}" for define in options.defines]
        for folder in _ac_library(options.policy):
            added += ["-isystem", folder]
        return added + _flags_on_demand(source.language, closure)

    def lookups(self, compiler: Compiler, dependencies: Sequence[str]) -> Iterator[str]:
        yield from _shadows(compiler, dependencies)
        system = set(compiler.toolchain.readable) | {"/usr"}
        own = [path for path in dependencies if system.isdisjoint(lineage(path))]
        own += compiler.closure.files
        texts = [*map(read_source, own), "#" + " ".join(compiler.flags)]
        names = {name for text in texts for name in _names_in_directives(text)}
        if any(re.search(r"#\s*include\s+\w", text) for text in texts):  # A macro names it.
            names.update(name for path in dependencies for name in _endings(path))
        for folder in {
            *map(os.path.dirname, own),
            *include_folders(compiler.flags),
            *_SYSTEM_FOLDERS,
        }:
            yield from (os.path.join(folder, name) for name in names)

    def groundwork(self, compiler: Compiler) -> Groundwork:
        if "-fmodules" in compiler.flags and _mentions(compiler.closure, _IMPORTS_STD):
            return _standard_modules(compiler)
        names = _worth_precompiling(compiler)
        if not names:
            return Groundwork()
        first = names[0]
        # The stub also serves a source that cannot use the precompiled form.
        stub = f"#include_next <{compiler.source.language.precompile}>\n"
        if _ALL_OF_ACL in names:
            stub += _ACL_STUB
        options = ("-c", "-MD", "-MF", "deps.d", "-x", "c++-header", first, "-o", f"{first}.gch")
        command = (compiler.toolchain.tool, "-I.", *compiler.flags, *options)
        try:
            header = compiler.shared_build(
                f"{' and '.join(names)}, once for these flags",
                (first, stub),
                compiler.call(command, Groundwork(files={first: stub.encode()})),
                lookups_for=lambda dependencies: _shadows(compiler, dependencies),
            )
        except CompileError:  # This compiler cannot do it, so the build goes on without.
            return Groundwork()
        return Groundwork(
            flags=["-I" + header.folder], readable=[header.folder], dependencies=header.dependencies
        )


def _mentions(closure: Closure, pattern: str) -> bool:
    return any(re.search(pattern, read_source(path)) for path in closure.files)


def _flags_on_demand(language: Language, closure: Closure) -> list[str]:
    if not language.flags_on_demand:
        return []
    text = "\n".join(map(read_source, closure.files))
    wanted = [flags for pattern, *flags in language.flags_on_demand if re.search(pattern, text)]
    tool = toolchain_for(language).tool
    return [flag for flags in wanted if _links_with(tool, flags) for flag in flags]


def _links_with(tool: str, flags: list[str]) -> bool:
    """A refusal is not remembered, because the user may go on to install the library."""
    key = ("links with", tool, stamp(tool), flags, search_variables())
    if recall(key):
        return True
    with TemporaryDirectory() as folder:
        try:
            query([tool, "-shared", "-x", "c++", os.devnull, "-o", f"{folder}/test", *flags])
        except JudgeError:
            return False
    note(key, True)
    return True


def _standard_modules(compiler: Compiler) -> Groundwork:
    """GCC has only their sources, and looks for the compiled ones in gcm.cache/."""
    sources = ("-fsearch-include-path", "-c", "bits/std.cc", "bits/std.compat.cc")
    command = (compiler.toolchain.tool, *compiler.flags, *sources)
    try:
        modules = compiler.shared_build(
            "the module std, once for these flags",
            command,
            compiler.call(command, Groundwork(), SHARED_BUILD_LIMITS),
        )
    except CompileError:  # This compiler has none, as the source's own build will say.
        return Groundwork()
    return Groundwork(
        flags=[f"{modules.folder}/std.o", f"{modules.folder}/std.compat.o"],
        readable=[modules.folder],
        files={"gcm.cache": f"{modules.folder}/gcm.cache"},
    )


def _names_in_directives(text: str) -> list[str]:
    """All that looks like a file name on a `#` line: a macro may carry it to an include."""
    directives = "\n".join(re.findall(_DIRECTIVE, text))
    names = {"".join(groups) for groups in re.findall(_FILE_NAME, directives)}
    return sorted(name for name in names if "\0" not in name)


def _shadows(compiler: Compiler, dependencies: Sequence[str]) -> list[str]:
    """Where a new header in one of the user's search folders would be taken for one of these."""
    folders = include_folders(compiler.flags)
    names = {name for path in dependencies for name in _endings(path)} if folders else set()
    return [f"{folder}/{name}" for folder in folders for name in names]


def _endings(path: str) -> list[str]:
    """The names by which an include could reach a path. None goes through `include/`."""
    parts = os.path.normpath(path).rpartition("/include/")[2].strip("/").split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _ac_library(policy: Policy) -> list[str]:
    """Its folder, if the project has one."""
    top = policy.reach or policy.project
    for folder in lineage(policy.project):
        if os.path.isfile(f"{folder}/ac-library/{_ALL_OF_ACL}"):
            return [os.path.realpath(f"{folder}/ac-library")]
        if folder == top:
            break
    return []


def _worth_precompiling(compiler: Compiler) -> list[str]:
    """The row's header, and with it the whole of ac-library if a source starts with both."""
    name = compiler.source.language.precompile
    if not name:
        return []
    if _may_precompile_ac_library(compiler):
        text = read_source(compiler.source.main)
        first_include = re.search(r"#\s*include\b", text)
        start = text[first_include.start() :] if first_include else ""
        for names in ([name, _ALL_OF_ACL], [_ALL_OF_ACL, name]):
            includes = (rf"#\s*include\s*<{re.escape(header)}>" for header in names)
            if re.match(_NEUTRAL_LINES.join(includes), start):
                return names
    return [name] if any(name in read_source(path) for path in compiler.closure.files) else []


def _may_precompile_ac_library(compiler: Compiler) -> bool:
    """Whether the source is one file that uses the library, and adds nothing to its namespace."""
    files = compiler.closure.files
    library = [os.path.dirname(path) for path in files if path.endswith(_ALL_OF_ACL)]
    if not library or len(compiler.source.files) > 1:
        return False
    own = [read_source(path) for path in files if os.path.dirname(path) != library[0]]
    return not any(re.search(r"\bnamespace\s+atcoder\b(?!\s*;)", text) for text in own)


HOOKS = C()
