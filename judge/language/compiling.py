"""Compiling a source, confined, unless the cache has it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from judge.errors import shown
from judge.language.build import Build, CompileError, find_build, make_build
from judge.language.cache import note, recall
from judge.language.commands import BuildOptions, expand, placeholders
from judge.language.compiler import Compiler
from judge.language.hooks import hooks_for
from judge.language.imports import project_sources
from judge.language.source import Closure, Source
from judge.language.toolchain import Toolchain
from judge.process.worker import Worker


def compiled(
    worker: Worker, source: Source, options: BuildOptions, toolchain: Toolchain, closure: Closure
) -> Build:
    language, policy = source.language, options.policy
    hooks = hooks_for(language)
    values = {**placeholders(source, options, toolchain, "."), **hooks.placeholders(source)}
    values["sources"] = list(hooks.staged_files(source, closure)) or source.files
    values["flags"] = hooks.flags(source, options, list(values["flags"]))
    compiler = Compiler(worker, source, closure, options, toolchain, values["flags"])
    laxness = (policy.enforced, policy.allowed, policy.reach)
    identity = (compiler.identity, source.main, expand(language.build, values), laxness)
    build = find_build(identity, closure.files + closure.data)
    # What an earlier, laxer command let it include may be denied now.
    if not build or (policy.enforced and policy.any_secret(build.dependencies, source.place)):
        try:
            build = _build(compiler, values, identity)
        except CompileError as error:
            advice = (text for pattern, text in language.advice if re.search(pattern, str(error)))
            raise CompileError(str(error), next(advice, "")) from None
    if reported_paths(source) != build.dependencies + build.lookups:
        note(("reported", source.place), build.dependencies + build.lookups)
    return build


def reported_paths(source: Source) -> tuple[str, ...]:
    """What the compiler read or looked for, the last time that this source was built."""
    paths = recall(("reported", source.place))
    return paths if isinstance(paths, tuple) else ()


def _build(compiler: Compiler, values: dict[str, Sequence[str]], identity: object) -> Build:
    source, closure, policy = compiler.source, compiler.closure, compiler.options.policy
    language = source.language
    hooks = hooks_for(language)
    groundwork = hooks.groundwork(compiler)
    command = expand(language.build, values | {"flags": [*groundwork.flags, *compiler.flags]})
    files = {**groundwork.files, **hooks.staged_files(source, closure)}
    compiler.options.on_build(shown(source.place))

    def lookups_for(dependencies: Sequence[str]) -> Iterable[str]:
        return [*closure.absent, *closure.refused, *hooks.lookups(compiler, dependencies)]

    def attempt(*further: str) -> Build:
        readable = [*closure.readable, *groundwork.readable, *further]
        call = compiler.call(command, replace(groundwork, readable=readable, files=files))
        sources = closure.files + closure.data
        return make_build(
            compiler.worker,
            call,
            identity,
            sources,
            lookups_for,
            groundwork.dependencies,
            language.products,
        )

    try:
        return attempt()
    except CompileError as error:
        if not (policy.enforced and re.search(hooks.denial, str(error))):
            raise
    # It asked for a file that the scan of its text did not foresee.
    return attempt(*project_sources(source, policy))
