"""Cargo's manifests: what they name, and cutting them down to the one program that is judged.

Nothing in them is interpreted that Cargo can be left to interpret. They lose the other programs
and the other members of the workspace, which are other people's solutions and are not copied.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from judge.config_file import read_toml
from judge.errors import JudgeError
from judge.language.build import CompileError
from judge.language.cache import stamp
from judge.process.policy import lineage

MANIFEST, LOCK = "Cargo.toml", "Cargo.lock"
STUB = "judge-crates"  # The name of an empty package that has a solution's dependencies.
Table = dict[str, Any]

_PROGRAM_KINDS = ("bin", "example", "test", "bench")
_NO_DISCOVERY = dict.fromkeys(("autobins", "autoexamples", "autotests", "autobenches"), False)
_DEPENDENCY_KINDS = r"((dev|build)[-_])?dependencies"
_FOLDERS_OF_PROGRAMS = {"bin": "src/bin", "example": "examples"}
_RESERVED_NAMES = ("build", "deps", "examples", "incremental")


def read_manifest(folder: str) -> Table:
    """Empty if there is none. Callers share the table, and must not change it."""
    path = f"{folder}/{MANIFEST}"
    return _parsed(path, stamp(path))


@lru_cache(maxsize=256)
def _parsed(path: str, version: object) -> Table:
    return read_table(path)


def read_table(path: str) -> Table:
    """A fault in one of Cargo's files is the solution's, like any other that stops its build."""
    try:
        return read_toml(Path(path))
    except JudgeError as error:
        raise CompileError(f"error: {error}") from None


def table_at(table: Any, *keys: str) -> Table:
    for key in keys:
        table = table.get(key)
        if not isinstance(table, dict):
            return {}
    found: Table = table
    return found


def library_path(manifest: Table) -> str:
    return str(table_at(manifest, "lib").get("path", "src/lib.rs"))


def build_script_path(manifest: Table) -> str:
    named = table_at(manifest, "package").get("build")
    return named if isinstance(named, str) else "build.rs"


def _own_dependencies(manifest: Table) -> Iterator[Table]:
    """Its tables of crates by name: of each kind, and for each platform."""
    platforms = [table_at(manifest, "target", name) for name in table_at(manifest, "target")]
    for table in (manifest, *platforms):
        yield from (table_at(table, key) for key in table if re.fullmatch(_DEPENDENCY_KINDS, key))


def path_dependencies(manifest: Table) -> Iterator[Table]:
    tables = [*_own_dependencies(manifest), table_at(manifest, "workspace", "dependencies")]
    tables += (table_at(manifest, "patch", registry) for registry in table_at(manifest, "patch"))
    for table in (*tables, table_at(manifest, "replace")):
        for name in table:
            path = table_at(table, name).get("path")
            if isinstance(path, str) and "\0" not in path:
                yield table[name]


@dataclass(frozen=True)
class Target:
    """A program of a package."""

    kind: str  # "bin" or "example".
    name: str
    path: str  # From the package's folder.
    declared: Table = field(default_factory=dict)

    @property
    def product(self) -> str:
        """Where Cargo puts it, beneath target/release."""
        return self.name if self.kind == "bin" else f"examples/{self.name}"

    @property
    def arguments(self) -> list[str]:
        features = self.declared.get("required-features")
        wanted = ",".join(map(str, features)) if isinstance(features, list) else ""
        return [f"--{self.kind}={self.name}", *([f"--features={wanted}"] if wanted else [])]


def target_of(main: str, folder: str) -> Target:
    """As the manifest declares it, or as Cargo would find it. Any other file is a binary too."""
    manifest, path = read_manifest(folder), os.path.relpath(main, folder)
    found = _discovered(path, str(table_at(manifest, "package").get("name", "main")))
    for kind in _FOLDERS_OF_PROGRAMS:
        tables = manifest.get(kind)
        for table in tables if isinstance(tables, list) else []:
            if not (isinstance(table, dict) and _is_valid_name(table.get("name"))):
                continue
            is_by_name = "path" not in table and (kind, table["name"]) == (found.kind, found.name)
            if is_by_name or os.path.normpath(str(table.get("path", ""))) == path:
                return Target(kind, table["name"], path, table)
    return found


def _discovered(path: str, package_name: str) -> Target:
    kind, name = "bin", package_name if path == "src/main.rs" else "main"
    for folder_kind, folder in _FOLDERS_OF_PROGRAMS.items():
        if match := re.fullmatch(rf"{folder}/([^/]+)(/main)?\.rs", path):
            kind, name = folder_kind, match[1]
    return Target(kind, name if _is_valid_name(name) else "main", path)


def _is_valid_name(name: object) -> bool:
    return (
        isinstance(name, str)
        and bool(re.fullmatch(r"[\w-]+", name))
        and name not in _RESERVED_NAMES
    )


class Workspace:
    """A package with the manifests around it that its build may read."""

    def __init__(self, package: str, readable: Sequence[str]) -> None:
        self.package, self._readable = package, readable
        folders = [os.path.dirname(path) for path in readable if path.endswith(f"/{MANIFEST}")]
        self._manifests = {folder: read_manifest(folder) for folder in folders}
        self.root = self._find_root()

    @property
    def has_dependencies(self) -> bool:
        return any(_own_dependencies(self._manifests[self.package]))

    @property
    def stub_folder(self) -> str:
        """The same for every member of a workspace, so that they can share their crates."""
        return self.root if self.package == self.root else f"{self.root}/{STUB}"

    def crate_of(self, path: str) -> str | None:
        return next((folder for folder in lineage(path) if folder in self._manifests), None)

    def manifests_for(self, target: Target) -> dict[str, Table]:
        """By their folders: those that build the target."""
        manifests = self._without_programs()
        # A loose file in a workspace belongs to no package, and so names no edition.
        loose = {"name": "main", "version": "0.0.0", "edition": "2021", **_NO_DISCOVERY}
        own = manifests[self.package]
        own.setdefault("package", loose)
        own[target.kind] = [{**target.declared, "name": target.name, "path": target.path}]
        return self._around(self.package, manifests)

    def manifests_for_stub(self, stub: Target) -> dict[str, Table]:
        """Those that build only the dependencies. They hold nothing particular to the package."""
        manifests = self._without_programs()
        own = manifests.pop(self.package)
        settings = ("edition", "resolver", "rust-version")
        kept = {key: value for key, value in table_at(own, "package").items() if key in settings}
        own["package"] = {"name": STUB, "version": "0.0.0", "build": stub.path, **kept}
        own.pop("lib", None)
        own.pop("bin", None)
        own[stub.kind] = [{"name": stub.name, "path": stub.path}]
        return self._around(self.stub_folder, manifests | {self.stub_folder: own})

    def _find_root(self) -> str:
        named = table_at(self._manifests[self.package], "package").get("workspace")
        start = (
            os.path.normpath(os.path.join(self.package, named)) if isinstance(named, str) else ""
        )
        for folder in lineage(start or self.package):
            if "workspace" in self._manifests.get(folder, ()) and not self._is_excluded_by(folder):
                return folder
        return self.package

    def _is_excluded_by(self, root: str) -> bool:
        def lists_package(key: str) -> bool:
            names = table_at(self._manifests[root], "workspace").get(key)
            listed = (f"{root}/{name}" for name in (names if isinstance(names, list) else []))
            return not set(map(os.path.normpath, listed)).isdisjoint(lineage(self.package))

        return lists_package("exclude") and not lists_package("members")

    def _is_copied(self, folder: str) -> bool:
        """A crate outside the workspace is read where it lies: its path is part of its name."""
        return not {self.root, self.package}.isdisjoint(lineage(folder))

    def _without_programs(self) -> dict[str, Table]:
        """With absolute paths to their dependencies."""
        manifests = {}
        for folder in filter(self._is_copied, self._manifests):
            manifest = manifests[folder] = deepcopy(self._manifests[folder])
            _change_paths(
                manifest, folder, lambda path, start: os.path.realpath(os.path.join(start, path))
            )
            for kind in _PROGRAM_KINDS:
                manifest.pop(kind, None)
            package = table_at(manifest, "package")
            package.pop("default-run", None)
            package.update(_NO_DISCOVERY)
            library = os.path.realpath(os.path.join(folder, library_path(manifest)))
            if "package" in manifest and library not in self._readable:
                manifest["bin"] = [{"name": "unused", "path": "unused.rs"}]  # Cargo wants a target.
        return manifests

    def _around(self, member: str, manifests: dict[str, Table]) -> dict[str, Table]:
        """Make them a workspace of that member and its dependencies."""
        for folder, manifest in manifests.items():
            _change_paths(manifest, folder, self._path_in_copy)
        root = manifests[self.root]
        # A package with no workspace gets one, or Cargo would look for it above the copy.
        inner = [os.path.relpath(folder, self.root) for folder in manifests if folder != self.root]
        workspace = dict(table_at(root, "workspace")) if "workspace" in root else {"exclude": inner}
        workspace.pop("default-members", None)
        root["workspace"] = workspace | {"members": [os.path.relpath(member, self.root)]}
        return manifests

    def _path_in_copy(self, path: str, start: str) -> str:
        return os.path.relpath(path, start) if self._is_copied(path) else path


def _change_paths(manifest: Table, folder: str, change: Callable[[str, str], str]) -> None:
    for dependency in path_dependencies(manifest):
        dependency["path"] = change(dependency["path"], folder)
