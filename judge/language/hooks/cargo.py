"""Cargo: building one binary of a package, with the crates that it depends on.

Cargo writes beside its manifest, so it gets a manifest of our making in the scratch folder, with
absolute paths to the real sources. The crates are built once, around an empty `main`, and each
build gets its own copy of the result.
"""

import json
import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.config_file import read_toml
from judge.errors import JudgeError, shown
from judge.language import cache
from judge.language.build import SHARED_BUILD_LIMITS, CompileError, digest
from judge.language.commands import BuildOptions, expand
from judge.language.compiler import Compiler, Groundwork
from judge.language.hooks.rust import Rust, configuration_flags
from judge.language.source import Source, marked_folder, read_source
from judge.language.table import Language
from judge.process.policy import lineage

_MANIFEST, _LOCK = "Cargo.toml", "Cargo.lock"
Table = dict[str, Any]


class Cargo(Rust):
    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        folder = os.path.dirname(path)
        if path.endswith(".rs"):
            yield from super().imports(path, text, roots)
            yield f"{marked_folder(path, _MANIFEST) or folder}/{_MANIFEST}"
        elif path.endswith(_MANIFEST):
            yield from (f"{folder}/{name}" for name in (_LOCK, "src/lib.rs", "build.rs"))
            yield from (f"{above}/{_MANIFEST}" for above in lineage(folder))
            # Those of the binaries are left out: they are other solutions.
            text = re.sub(r"(?ms)^\[\[(bin|example|test|bench)\]\].*?(?=^\[|\Z)", "", text)
            for name in re.findall(r"""\b(?:path|build)\s*=\s*["']([^"'\n\0]+)""", text):
                yield os.path.join(folder, name, _MANIFEST)
                if not re.search(r"(^|/)(bin/|main\.rs)", name):
                    yield os.path.join(folder, name)

    def is_source(self, path: str, language: Language) -> bool:
        return self.is_library(path)

    def is_library(self, path: str) -> bool:
        return path.endswith((".rs", f"/{_MANIFEST}", f"/{_LOCK}"))

    def flags(self, source: Source, options: BuildOptions, flags: list[str]) -> list[str]:
        for_rustc = configuration_flags(["atcoder", *options.defines])
        return [*flags, "--config", f"build.rustflags={json.dumps(for_rustc)}"]

    def groundwork(self, compiler: Compiler) -> Groundwork:
        main, files = compiler.source.main, compiler.closure.files
        folder = marked_folder(main, _MANIFEST) or os.path.dirname(main)
        if f"{folder}/{_MANIFEST}" not in files:
            raise CompileError(f"error: there is no {_MANIFEST} that {shown(main)} may read")
        package = _Package(folder, files)
        lock = package.lock()
        home, downloads = _cargo_home()
        crates = [path for path in files if marked_folder(path, _MANIFEST) != folder]
        crates = [path for path in crates if path != main and not path.endswith(_LOCK)]
        stub = package.manifest({"bin": [{"name": "main", "path": "main.rs"}]})
        given = Groundwork(
            readable=[home, *downloads, *crates],
            listable=[os.path.dirname(path) for path in crates],
            environment={"CARGO_HOME": home, "CARGO_TARGET_DIR": "target"},
            files={_MANIFEST: stub, "main.rs": b"fn main() {}\n", **lock},
        )
        build_files: dict[str, bytes | str] = {_MANIFEST: package.manifest(package.targets(main))}
        build_files.update(lock)
        tools = {"tool_folder": [os.path.dirname(compiler.toolchain.tool)], "flags": compiler.flags}
        command = expand(compiler.source.language.build, tools)
        try:
            built = compiler.shared_build(
                f"the crates of {shown(folder)}, once",
                (command, stub, lock, home, [(path, cache.stamp(path)) for path in crates]),
                compiler.call(command, given, SHARED_BUILD_LIMITS),
                products=("target",),
            )
            build_files["target"] = f"{built.folder}/target"
        except CompileError:  # The source's own build will say what is wrong.
            pass
        return replace(given, files=build_files)


class _Package:
    def __init__(self, folder: str, readable: Sequence[str]) -> None:
        self._folder, self._readable = folder, readable
        self._own = self._read(folder)
        self._root, self._root_manifest = folder, self._own
        for above in lineage(folder):
            if "workspace" in self._read(above):
                self._root, self._root_manifest = above, self._read(above)
                break

    def _read(self, folder: str) -> Table:
        path = f"{folder}/{_MANIFEST}"
        try:
            return read_toml(Path(path)) if path in self._readable else {}
        except JudgeError as error:
            raise CompileError(f"error: {error}") from None

    def lock(self) -> dict[str, bytes]:
        """The locked versions, without the local packages: their names differ in each contest."""
        path = f"{self._root}/{_LOCK}"
        if path not in self._readable:
            return {}
        start, *entries = read_source(path).split("[[package]]")
        fetched = [entry.rstrip() + "\n\n" for entry in entries if "\nsource = " in entry]
        return {_LOCK: "[[package]]".join([start, *fetched]).encode()}

    def targets(self, main: str) -> Table:
        package = _table(self._own, "package")
        targets: Table = {"bin": [{"name": "main", "path": main}]}
        library = {"name": package.get("name"), "path": "src/lib.rs", **_table(self._own, "lib")}
        library = _anchored(library, self._folder)
        if library["path"] in self._readable and package:
            targets["lib"] = library | {"name": str(library["name"]).replace("-", "_")}
        script = os.path.join(self._folder, str(package.get("build", "build.rs")))
        if script in self._readable:
            targets["package"] = {"build": script}
        return targets

    def manifest(self, targets: Table) -> bytes:
        # A loose file in a workspace belongs to no package, and so names no edition.
        edition = _table(self._own, "package").get(
            "edition", "2015" if "package" in self._own else "2021"
        )
        if isinstance(edition, dict):
            edition = _table(self._root_manifest, "workspace", "package").get("edition", "2015")
        package = {"name": "main", "version": "0.0.0", "edition": edition}
        table = {
            **targets,
            "package": package | targets.get("package", {}),
            "workspace": {},
            "features": _table(self._own, "features"),
            "lints": {"rust": {"unexpected_cfgs": "allow"}},
            "profile": _table(self._root_manifest, "profile"),
            "patch": _anchored(_table(self._root_manifest, "patch"), self._root),
            "target": _anchored(_table(self._own, "target"), self._folder),
            "dependencies": self._dependencies("dependencies"),
            "build-dependencies": self._dependencies("build-dependencies"),
        }
        return _as_toml(table)

    def _dependencies(self, kind: str) -> Table:
        shared = _anchored(_table(self._root_manifest, "workspace", "dependencies"), self._root)
        dependencies = _anchored(_table(self._own, kind), self._folder)
        for name, wanted in dependencies.items():
            if isinstance(wanted, dict) and wanted.pop("workspace", False):
                inherited = shared.get(name, {})
                if not isinstance(inherited, dict):
                    inherited = {"version": inherited}
                if all(isinstance(table.get("features"), list) for table in (wanted, inherited)):
                    wanted["features"] = [*inherited["features"], *wanted["features"]]
                dependencies[name] = inherited | wanted
        return dependencies


def _table(table: Any, *keys: str) -> Table:
    for key in keys:
        table = table.get(key)
        if not isinstance(table, dict):
            return {}
    return dict(table)


def _anchored(table: Table, folder: str) -> Table:
    """The table with each `path` in it made absolute."""
    result = dict(table)
    for key, value in table.items():
        if isinstance(value, dict):
            result[key] = _anchored(value, folder)
        elif key == "path" and isinstance(value, str) and "\0" not in value:
            result[key] = os.path.realpath(os.path.join(folder, value))
    return result


def _as_toml(table: Mapping[str, Any]) -> bytes:
    from msgspec import toml

    return toml.encode(table)


def _cargo_home() -> tuple[str, list[str]]:
    """A stand-in for ~/.cargo, with its downloads and mirrors but no credentials."""
    real = os.path.realpath(os.environ.get("CARGO_HOME") or os.path.expanduser("~/.cargo"))
    mirrors = _as_toml({"source": _table(read_toml(Path(real, "config.toml")), "source")})
    downloads = {name: os.path.realpath(f"{real}/{name}") for name in ("registry", "git")}
    name = "cargo-home-" + digest((downloads, mirrors))
    entry = cache.find_entry(name)
    if not entry:
        with tempfile.TemporaryDirectory() as draft:
            Path(draft, "config.toml").write_bytes(mirrors)
            for link, target in downloads.items():
                os.symlink(target, f"{draft}/{link}")
            entry = cache.store_entry(name, draft)
    return entry.folder, list(filter(os.path.isdir, downloads.values()))


HOOKS = Cargo()
