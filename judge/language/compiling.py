"""Compiling a source, confined, unless the cache has it."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from judge.errors import shown
from judge.language.build import Build, CompileError, find_build, make_build
from judge.language.cache import note, recall
from judge.language.commands import BuildOptions, expand, filled_in, placeholders
from judge.language.compiler import Compiler
from judge.language.hooks import hooks_for
from judge.language.imports import project_sources
from judge.language.mirror import mirrored
from judge.language.source import Closure, Source
from judge.language.toolchain import Toolchain
from judge.process.worker import Worker

_NOT_FOUND = r"No such file|no matching files|file not found"
_BUILD_SCRIPT_FAILED = "failed to run custom build command"


def compiled(
    worker: Worker, source: Source, options: BuildOptions, toolchain: Toolchain, closure: Closure
) -> Build:
    language, policy = source.language, options.policy
    hooks = hooks_for(language)
    values = {**placeholders(source, options, toolchain, "."), **hooks.placeholders(source)}
    values["sources"] = hooks.sources(source, closure)
    values["flags"] = [*values["flags"], *hooks.added_flags(source, closure, options)]
    # A linker takes from a library only what the files before it lack.
    values["libraries"] = [flag for flag in values["flags"] if re.fullmatch("-l.+", flag)]
    compiler = Compiler(worker, source, closure, options, toolchain, values["flags"])
    laxness = (policy.enforced, policy.allowed, policy.reach)
    identity = (
        compiler.identity,
        source.main,
        expand(language.build, values),
        laxness,
        closure.links,
    )
    build = find_build(identity, closure.files + closure.data)
    # What an earlier, laxer command let it include may be denied now.
    if not build or (policy.enforced and policy.any_secret(build.dependencies, source.place)):
        try:
            build = _build(compiler, values, identity)
        except CompileError as error:
            advice = (text for pattern, text in language.advice if re.search(pattern, str(error)))
            raise CompileError(
                str(error), next(advice, ""), _withheld(str(error), closure)
            ) from None
    if reported_paths(source) != build.dependencies + build.lookups:
        note(("reported", source.place), build.dependencies + build.lookups)
    return build


def reported_paths(source: Source) -> tuple[str, ...]:
    """What the compiler read or looked for, the last time that this source was built."""
    paths = recall(("reported", source.place))
    return paths if isinstance(paths, tuple) else ()


def _withheld(message: str, closure: Closure) -> str:
    """The closed file that a build missed. In a copy, it sees "not found" and no denial."""
    complaints = "".join(line for line in message.splitlines() if re.search(_NOT_FOUND, line))
    named = [path for path in closure.refused if os.path.basename(path) in complaints]
    if not named and complaints and _BUILD_SCRIPT_FAILED in message:  # It seldom says which file.
        named = [path for path in closure.refused if not path.endswith((".rs", "/Cargo.toml"))]
    return next(iter(named), "")


def _build(compiler: Compiler, values: dict[str, Sequence[str]], identity: object) -> Build:
    source = compiler.source
    try:
        return _attempt(compiler, values, identity)
    except CompileError as error:
        if not re.search(hooks_for(source.language).denial, str(error)):
            raise
    # It asked for a file that the scan of its text did not foresee.
    wider = replace(compiler.closure, further=project_sources(source, compiler.options.policy))
    return _attempt(replace(compiler, closure=wider), values, identity)


def _attempt(compiler: Compiler, values: dict[str, Sequence[str]], identity: object) -> Build:
    source, closure = compiler.source, compiler.closure
    language = source.language
    hooks = hooks_for(language)
    given = hooks.groundwork(compiler)
    command = expand(language.build, values | {"flags": [*given.flags, *compiler.flags]})
    files = {**given.files, **hooks.staged_files(source, closure)}
    readable = [*closure.readable, *given.readable]
    # A compiler reports the copies that it read, and not their originals.
    copied = tuple(path for path in closure.further if mirrored(path) in files)
    compiler.options.on_build(shown(source.place))

    def lookups_for(dependencies: Sequence[str]) -> Iterable[str]:
        return [*closure.absent, *closure.refused, *hooks.lookups(compiler, dependencies)]

    return make_build(
        compiler.worker,
        compiler.call(command, replace(given, readable=readable, files=files)),
        identity,
        closure.files + closure.data,
        lookups_for,
        given.dependencies + copied,
        tuple(filled_in(product, values) for product in language.products),
    )
