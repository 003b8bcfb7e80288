"""Go: the files that a program uses, which are built in a copy, and a build cache that lasts."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
lazy from glob import glob

from judge.language.build import SHARED_BUILD_LIMITS, CompileError
from judge.language.cache import stamp
from judge.language.compiler import Compiler, Groundwork
from judge.language.hooks import Hooks
from judge.language.hooks.go_modules import (
    MODULE_FILE,
    SETTING_FILES,
    SUMS_FILE,
    WORK_FILE,
    downloaded_folders,
    modules_around,
)
from judge.language.mirror import mirrored, mirrored_files
from judge.language.source import Closure, Source, read_source, visible_files
from judge.language.table import Language
from judge.process.query import query

_USUAL_PACKAGES = """bufio bytes container/heap container/list errors fmt io io/ioutil log math
math/big math/bits math/rand os reflect regexp sort strconv strings time unicode"""
# Where Go keeps its cache when HOME is the scratch folder, on Linux and on macOS.
_CACHES = (".cache", "Library")
_IGNORED = r"(?m)^//(go:build| \+build) ignore"
_PARTS_OF_A_PACKAGE = (".go", ".s", ".c", ".h")
# A folder with more is a collection of solutions, and reading them all would slow each one.
_MAX_FILES_OF_A_PROGRAM = 100


class Go(Hooks):
    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        if not path.endswith(".go"):
            return
        folder, modules = os.path.dirname(path), modules_around(roots[0])
        if folder == roots[0] and has_main_function(text):
            yield from modules.setting_files()
            yield from _other_parts(path)
        for package in _imported(text):
            for place in modules.folders_of(package):
                yield from _files_of_package(place)
        yield from _embedded(folder, text)

    def is_source(self, path: str, language: Language) -> bool:
        return self.is_library(path)

    def is_library(self, path: str) -> bool:
        return path.endswith((".go", *(f"/{name}" for name in SETTING_FILES)))

    def data_folder(self, path: str) -> str:
        return os.path.dirname(path)

    def sources(self, source: Source, closure: Closure) -> Sequence[str]:
        main = _main_file(source)
        folder = os.path.dirname(main)
        if os.path.isdir(source.place):
            files = [path for path in _files_of_package(folder) if path in source.files]
        else:
            files = [main, *(path for path in _other_parts(main) if path in closure.readable)]
        # Go heeds build constraints only in a package, and has those only in a module.
        is_in_module = f"{modules_around(folder).own}/{MODULE_FILE}" in closure.files
        if len(files) > 1 and is_in_module and not re.search(_IGNORED, read_source(main)):
            return ["."]
        return [f"./{os.path.basename(path)}" for path in files if path.endswith(".go")]

    def groundwork(self, compiler: Compiler) -> Groundwork:
        closure, folder = compiler.closure, os.path.dirname(_main_file(compiler.source))
        given = _standard_packages(compiler)
        files, environment = {**given.files, **mirrored_files(closure)}, dict(given.environment)
        modules = modules_around(folder)
        if not all(f"{module}/{MODULE_FILE}" in closure.files for module in modules.used):
            modules = replace(modules, workspace="")  # The others may be other authors'.
        if not modules.workspace:
            files = {name: path for name, path in files.items() if not name.endswith(WORK_FILE)}
        sums = "".join(read_source(path) for path in closure.files if path.endswith(SUMS_FILE))
        downloads = []
        if sums:
            module_cache = query([compiler.toolchain.tool, "env", "GOMODCACHE"]).strip()
            environment["GOMODCACHE"] = module_cache
            downloads = downloaded_folders(sums, module_cache)
        if any("C" in _imported(read_source(path)) for path in closure.files):
            environment["CGO_ENABLED"] = "1"
        return replace(
            given,
            libraries=downloads,
            environment=environment,
            files=files,
            folder=mirrored(folder),
        )


def _main_file(source: Source) -> str:
    """In a folder, it is named as the folder has it, though it may be a link."""
    if os.path.isdir(source.place):
        return next(path for path in source.files if os.path.realpath(path) == source.main)
    return source.main


def _imported(text: str) -> list[str]:
    declarations = re.findall(
        r'\bimport\s*(\([^)]*\)|[\w.]*\s*["`][^"`]*["`])', re.sub("//.*", "", text)
    )
    return re.findall(r'["`]([\w.~/+-]+)["`]', " ".join(declarations))


def _files_of_package(folder: str) -> list[str]:
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [
        f"{folder}/{name}"
        for name in names
        if name.endswith(_PARTS_OF_A_PACKAGE)
        and not (name.startswith((".", "_")) or name.endswith("_test.go"))
        and os.path.isfile(f"{folder}/{name}")
        and os.access(f"{folder}/{name}", os.R_OK)
    ]


@dataclass(frozen=True)
class _Names:
    """Of a file in package main."""

    declared: frozenset[str] = frozenset()  # At its top level.
    methods: frozenset[str] = frozenset()
    used: frozenset[str] = frozenset()
    receivers: frozenset[str] = frozenset()  # The types of its methods.


def _other_parts(main: str) -> list[str]:
    """The files beside it that declare what it uses, and nothing that it declares itself.

    If a.go calls gcd, math.go declares gcd and calls abs, util.go declares abs, and b.go has a main
    of its own, the parts of a.go are math.go and util.go.

    In a module, a main.go with no other program beside it brings its whole package.
    """
    folder = os.path.dirname(main)
    if sum(name.endswith(".go") for name in os.listdir(folder)) > _MAX_FILES_OF_A_PROGRAM:
        return []
    own = _names_in(main, stamp(main))
    neighbours = [path for path in _files_of_package(folder) if path != main]
    names = {path: _names_in(path, stamp(path)) for path in neighbours if path.endswith(".go")}
    is_alone = not any(found.declared & own.declared for found in names.values())
    if is_alone and os.path.basename(main) == "main.go" and modules_around(folder).own:
        return _rest_of_package(main, neighbours)
    names = {path: found for path, found in names.items() if not found.declared & own.declared}
    parts: list[str] = []
    # A method such as String() is called without being named, so a type brings all of its own.
    wanted = own.used | own.declared
    while needed := [
        path
        for path, found in names.items()
        if wanted & (found.declared | found.methods | found.receivers)
    ]:
        parts += needed
        taken = [names.pop(path) for path in needed]
        wanted = frozenset().union(*(found.used | found.declared for found in taken))
    return parts


def _rest_of_package(main: str, neighbours: list[str]) -> list[str]:
    """Without cgo, a C file is another solution."""
    parts = [
        path
        for path in neighbours
        if path.endswith(".go") and is_in_main_package(read_source(path))
    ]
    uses_c = any("C" in _imported(read_source(path)) for path in (main, *parts))
    endings = (".s", ".c", ".h") if uses_c else (".s",)
    return parts + [path for path in neighbours if path.endswith(endings)]


def has_main_function(text: str) -> bool:
    return bool(re.search(r"\bfunc\s+main\s*\(", text))


def is_in_main_package(text: str) -> bool:
    return bool(re.search(r"(?m)^package\s+main\b", text))


@lru_cache(maxsize=4096)
def _names_in(path: str, version: object) -> _Names:
    text = re.sub(r'//.*|"(?:\\.|[^"\\\n])*"', "", read_source(path))
    if not is_in_main_package(text):
        return _Names()
    declared = re.findall(r"(?m)^(?:func|type|var|const)\s+(\w+(?:, *\w+)*)", text)
    for block in re.findall(r"(?ms)^(?:type|var|const)\s*\((.*?)^\)", text):
        declared += re.findall(r"(?m)^\t(\w+(?:, *\w+)*)", block)
    methods = re.findall(r"(?m)^func\s*\([^)\n]*\)\s*(\w+)", text)
    local = re.findall(r"\bvar\s+\w+(?:, *\w+)*|\b\w+(?:, *\w+)*\s*:=", text)
    return _Names(
        _words(declared) - {"init", "_"},
        frozenset(methods),
        _words([text]) - _words([*declared, *methods, *local]),
        frozenset(re.findall(r"(?m)^func\s*\((?:\w+\s+)?\*?\s*(\w+)[\[)]", text)),
    )


def _words(texts: list[str]) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(texts)))


def _embedded(folder: str, text: str) -> Iterator[str]:
    for line in re.findall(r"(?m)^\s*//go:embed\s(.*)", text):
        for groups in re.findall(r'"([^"\0]+)"|`([^`\0]+)`|([^\s\0]+)', line):
            pattern = "".join(groups).removeprefix("all:")
            if pattern.startswith("/") or ".." in pattern.split("/"):
                continue  # Go refuses it.
            for name in sorted(glob(pattern, root_dir=folder)):
                yield from visible_files(f"{folder}/{name}")


def _standard_packages(compiler: Compiler) -> Groundwork:
    """Each build gets its own copy of a cache that holds the usual ones."""
    tool = compiler.toolchain.tool
    root = os.path.dirname(os.path.dirname(tool))
    parts = [os.path.join(root, name) for name in ("src", "pkg", "VERSION", "go.env")]
    # Debian spreads the installation over /usr/lib and /usr/share, with links between them.
    installation = [os.path.realpath(path) for path in parts if os.path.exists(path)]
    environment = {"GOROOT": root, "GOCACHE": "", "XDG_CACHE_HOME": ""}
    command = (tool, "build", *compiler.flags, *_USUAL_PACKAGES.split())
    given = Groundwork(readable=installation, environment=environment)
    try:
        folder = compiler.shared_build(
            "Go's standard packages, once",
            command,
            compiler.call(command, given, SHARED_BUILD_LIMITS),
            products=_CACHES,
        ).folder
    except CompileError:  # The source's own build will say what is wrong.
        return given
    files = {name: f"{folder}/{name}" for name in _CACHES if os.path.isdir(f"{folder}/{name}")}
    return replace(given, files=files)


HOOKS = Go()
