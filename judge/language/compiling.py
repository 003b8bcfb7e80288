"""Compiling a source, confined, with a precompiled header where that helps."""

import os
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from judge.errors import shown
from judge.language.build import BUILD_LIMITS, Build, CompileError, find_build, make_build
from judge.language.cache import stamp
from judge.language.commands import Recipe, expand, placeholders
from judge.language.environment import (
    base_environment,
    include_folders,
    library_folders,
    search_variables,
)
from judge.language.imports import Closure
from judge.language.source import Source, java_names, read_source
from judge.language.table import Words
from judge.language.toolchain import Toolchain
from judge.process.program import Invocation, Program
from judge.process.streams import anonymous_file
from judge.process.worker import Worker

_precompiling = threading.Lock()


def compiled(
    worker: Worker, source: Source, recipe: Recipe, toolchain: Toolchain, closure: Closure
) -> Build:
    language, policy = source.language, recipe.policy
    staged = _staged_files(source, closure)
    values = placeholders(source, recipe, toolchain, ".")
    values["sources"] = list(staged) or source.files
    flags = values["flags"]
    tool_identity = (toolchain.tool, stamp(toolchain.tool), flags, search_variables())
    identity = (tool_identity, expand(language.build, values), policy.enforced, policy.allowed)
    found = find_build(identity, closure.files)
    # What an earlier, laxer command let it include may be denied now.
    if found and not (policy.enforced and policy.any_secret(found.dependencies, source.place)):
        return found

    def compiler(command: Words, own: Sequence[str]) -> Program:
        linked = [flag[2:] for flag in flags if flag.startswith("-L/")]
        libraries = [*include_folders(flags), *library_folders(), *linked]
        environment = base_environment(toolchain, confined=policy.enforced, debug=False)
        return Program(
            command,
            environment,
            policy.access(toolchain.readable, libraries, own, reader=source.place),
        )

    own = list(closure.files)
    unreported: tuple[str, ...] = ()
    name = language.precompile
    if name and any(name in read_source(path) for path in closure.files):
        options = ("-MD", "-MF", "deps.d", "-I.", "-x", "c++-header", name, "-o", f"{name}.gch")
        program = compiler((toolchain.tool, *flags, *options), ())
        if header := _precompiled(worker, program, name, tool_identity, recipe.on_build):
            values["flags"] = [*flags, "-isystem", header.folder]
            own.append(header.folder)
            unreported = header.dependencies
    recipe.on_build(shown(source.place))
    call = Invocation(compiler(expand(language.build, values), own), BUILD_LIMITS, files=staged)
    try:
        return make_build(worker, call, identity, closure.files, unreported)
    except CompileError as error:
        advice = (text for pattern, text in language.advice if re.search(pattern, str(error)))
        raise CompileError(str(error), next(advice, "")) from None


def _precompiled(
    worker: Worker, program: Program, name: str, identity: object, on_build: Callable[[str], None]
) -> Build | None:
    """None if this compiler cannot do it. The build then goes on without."""
    with _precompiling, suppress(CompileError):
        if found := find_build((identity, name), ()):
            return found
        on_build(f"{name}, once for these flags")
        # The stub also serves a source that cannot use the precompiled form.
        with anonymous_file([f"#include_next <{name}>\n".encode()]) as stub:
            call = Invocation(program, BUILD_LIMITS, files={name: stub})
            return make_build(worker, call, (identity, name), ())
    return None


def _staged_files(source: Source, closure: Closure) -> dict[str, str]:
    """Files that must be copied into the build folder, by the names that they get there."""
    if source.language.staging == "by class":
        return {java_names(path)[0]: path for path in reversed(closure.files)}
    if source.language.staging == "by path":
        return {os.path.relpath(path, source.place): path for path in source.files}
    return {}
