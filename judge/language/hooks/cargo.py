"""Cargo: the files that one program of a package uses. It is built in a copy of those."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from judge.language.build import CompileError
from judge.language.commands import BuildOptions
from judge.language.compiler import Compiler, Groundwork
from judge.language.hooks.cargo_manifests import (
    LOCK,
    MANIFEST,
    Target,
    build_script_path,
    library_path,
    path_dependencies,
    read_manifest,
    table_at,
    target_of,
)
from judge.language.hooks.rust import Rust, configuration_flags
from judge.language.source import Closure, Source, marked_folder, read_source, visible_files
from judge.language.table import Language
from judge.process.policy import lineage
lazy from judge.language.hooks.cargo_build import cargo_groundwork
lazy from judge.language.hooks.cargo_settings import configuration_paths

_STRING = r'"((?:[^"\\\n\0]|\\.){1,300})"'
_USUAL_FOLDERS = ("src", "examples", "tests", "benches")


class Cargo(Rust):
    denial = f"{Rust.denial}|couldn't read"

    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        folder = os.path.dirname(path)
        if path.endswith(".rs"):
            yield from super().imports(path, text, roots)
            if folder == roots[0]:
                yield f"{marked_folder(path, MANIFEST) or folder}/{MANIFEST}"
            yield from _named_in_source(path, text, self.data_folder(path))
        elif path.endswith(f"/{MANIFEST}"):
            with suppress(CompileError):  # A build that needs this manifest reports its fault.
                yield from _named_in_manifest(folder)

    def is_source(self, path: str, language: Language) -> bool:
        return self.is_library(path)

    def is_library(self, path: str) -> bool:
        return path.endswith((".rs", f"/{MANIFEST}", f"/{LOCK}"))

    def data_folder(self, path: str) -> str:
        """The package's folder. A file that the manifest does not cover gets only its own."""
        folder = os.path.dirname(path)
        package = marked_folder(path, MANIFEST, at_any_height=True) or folder
        top = os.path.relpath(folder, package).partition("/")[0]
        if package == folder or top in _USUAL_FOLDERS:
            return package
        is_declared = re.search(
            rf"""["'](\./)?{re.escape(top)}/""", read_source(f"{package}/{MANIFEST}")
        )
        return package if is_declared else folder

    def added_flags(self, source: Source, closure: Closure, options: BuildOptions) -> list[str]:
        for_rustc = ["-Aunexpected_cfgs", *configuration_flags(["atcoder", *options.defines])]
        quoted = ", ".join(f"'''{flag}'''" for flag in for_rustc)
        return ["--config", f"build.rustflags=[{quoted}]"]

    def placeholders(self, source: Source) -> Mapping[str, Sequence[str]]:
        return {"main": [_target(source).product]}

    def sources(self, source: Source, closure: Closure) -> Sequence[str]:
        return _target(source).arguments

    def lookups(self, compiler: Compiler, dependencies: Sequence[str]) -> Iterator[str]:
        yield from super().lookups(compiler, dependencies)
        yield from configuration_paths(_package(compiler.source), compiler.options.policy)

    def groundwork(self, compiler: Compiler) -> Groundwork:
        return cargo_groundwork(compiler, _package(compiler.source))


def _package(source: Source) -> str:
    return marked_folder(source.main, MANIFEST) or os.path.dirname(source.main)


def _target(source: Source) -> Target:
    return target_of(source.main, _package(source))


def _named_in_manifest(folder: str) -> Iterator[str]:
    """Its programs are left out: they are other solutions."""
    manifest = read_manifest(folder)
    crates = [*lineage(folder), *(table["path"] for table in path_dependencies(manifest))]
    crates.append(str(table_at(manifest, "package").get("workspace", ".")))
    names = [LOCK, library_path(manifest), build_script_path(manifest)]
    names += (f"{crate}/{MANIFEST}" for crate in crates)
    yield from (os.path.join(folder, name) for name in names if "\0" not in name)


def _named_in_source(path: str, text: str, package: str) -> Iterator[str]:
    """What its strings name from the package, as in "{}/data/a.txt" or "rerun-if-changed=a.txt"."""
    strings = re.findall(_STRING, text)
    words = [word for string in strings for word in re.findall(r"[\w./-]+", string)]
    # A build script, or whatever asks where the package is, may put a path together.
    joins_paths = path.endswith("/build.rs") or re.search("CARGO_MANIFEST_DIR|OUT_DIR", text)
    for name in sorted({*strings, *words}):
        place = os.path.normpath(f"{package}/{name}")
        is_inside = place.startswith(f"{package}/")
        if os.path.isfile(place) and (is_inside or joins_paths):
            yield place
        elif is_inside and joins_paths:
            yield from visible_files(place)


HOOKS = Cargo()
