"""Setting up a Cargo build: the copy of the workspace, and its crates, built beforehand.

The crates are built around an empty `main`, and each build gets its own copy of the result.
"""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import toml

from judge.errors import shown
from judge.language import cache
from judge.language.build import SHARED_BUILD_LIMITS, CompileError
from judge.language.commands import expand
from judge.language.compiler import Compiler, Groundwork
from judge.language.hooks.cargo_manifests import (
    LOCK,
    MANIFEST,
    STUB,
    Table,
    Target,
    Workspace,
    target_of,
)
from judge.language.hooks.cargo_settings import cargo_settings
from judge.language.mirror import mirrored, mirrored_files
from judge.language.source import read_source

# Cargo opens no crate from git while it is denied this file, which may hold credentials.
_GIT_SETTINGS = "/etc/gitconfig"
_FROM_GIT = r"""\bgit\s*=|source = "git\+"""


def cargo_groundwork(compiler: Compiler, package: str) -> Groundwork:
    source, closure = compiler.source, compiler.closure
    if f"{package}/{MANIFEST}" not in closure.files:
        raise CompileError(f"error: there is no {MANIFEST} that {shown(source.main)} may read")
    workspace, target = Workspace(package, closure.files), target_of(source.main, package)
    settings = cargo_settings(package, compiler.options.policy, source.place)
    of_crates = [path for path in closure.readable if _is_of_a_dependency(path, workspace)]
    of_crates = [path for path in of_crates if path != source.main]
    given = Groundwork(
        readable=[*settings.readable, *of_crates],
        libraries=settings.vendored,
        listable=[os.path.dirname(path) for path in (*of_crates, *settings.vendored)],
        hidden=[_GIT_SETTINGS] if _uses_git(closure.files) else [],
        environment=settings.environment,
        files=settings.files,
        dependencies=settings.origins,
    )
    files = mirrored_files(closure) | settings.files | _encoded(workspace.manifests_for(target))
    if workspace.has_dependencies and (crates := _crates(compiler, workspace, target, given)):
        files[mirrored(f"{package}/target")] = crates
    return replace(given, files=files, folder=mirrored(package))


def _uses_git(files: Sequence[str]) -> bool:
    texts = (read_source(path) for path in files if path.endswith((MANIFEST, LOCK)))
    return any(re.search(_FROM_GIT, text) for text in texts)


def _is_of_a_dependency(path: str, workspace: Workspace) -> bool:
    return workspace.crate_of(path) not in (None, workspace.package) and not path.endswith(LOCK)


def _encoded(manifests: Mapping[str, Table]) -> dict[str, bytes]:
    return {
        mirrored(f"{folder}/{MANIFEST}"): toml.encode(table) for folder, table in manifests.items()
    }


def _crates(compiler: Compiler, workspace: Workspace, target: Target, given: Groundwork) -> str:
    """A target folder that holds them. Empty if they do not build: the real build will say why."""
    stub = replace(target, name=STUB, path=f"{STUB}.rs")
    written = _encoded(workspace.manifests_for_stub(stub))
    written[mirrored(f"{workspace.stub_folder}/{stub.path}")] = b"fn main() {}\n"
    lock = f"{workspace.root}/{LOCK}"
    if lock in compiler.closure.files:
        written[mirrored(lock)] = _without_local_packages(read_source(lock)).encode()
    copied = {
        name: original
        for name, original in mirrored_files(compiler.closure).items()
        if original in given.readable
    }
    values = {
        "tool_folder": [os.path.dirname(compiler.toolchain.tool)],
        "flags": compiler.flags,
        "sources": stub.arguments,
    }
    command = expand(compiler.source.language.build, values)
    # Where the workspace lies is left out, so that all the contests of a repository share them.
    identity = (
        command,
        given.environment,
        [(name.removeprefix(mirrored(workspace.root)), text) for name, text in written.items()],
        list(given.files.values()),
        [(name, path, cache.stamp(os.fsdecode(path))) for name, path in copied.items()],
        [(path, cache.stamp(path)) for path in given.dependencies if "/.cargo/" not in path],
    )
    files = {**copied, **given.files, **written}
    for_stub = replace(given, files=files, folder=mirrored(workspace.stub_folder))
    try:
        built = compiler.shared_build(
            f"the crates of {shown(workspace.package)}, once",
            identity,
            compiler.call(command, for_stub, SHARED_BUILD_LIMITS),
            products=("target",),
        )
    except CompileError:
        return ""
    return f"{built.folder}/target"


def _without_local_packages(lock: str) -> str:
    """Their names differ in each contest."""
    start, *entries = lock.split("[[package]]")
    fetched = [entry.rstrip() + "\n\n" for entry in entries if "\nsource = " in entry]
    return "[[package]]".join([start, *fetched])
