"""Compiling a source, confined, unless the cache has it."""

import re

from judge.errors import shown
from judge.language.build import BUILD_LIMITS, Build, CompileError, find_build, make_build
from judge.language.commands import BuildOptions, expand, placeholders
from judge.language.compiler import Compiler
from judge.language.hooks import hooks_for
from judge.language.source import Closure, Source
from judge.language.toolchain import Toolchain
from judge.process.program import Invocation
from judge.process.worker import Worker


def compiled(
    worker: Worker, source: Source, options: BuildOptions, toolchain: Toolchain, closure: Closure
) -> Build:
    language, policy = source.language, options.policy
    hooks = hooks_for(language)
    staged = hooks.staged_files(source, closure)
    values = {**placeholders(source, options, toolchain, "."), **hooks.placeholders(source)}
    values["sources"] = list(staged) or source.files
    compiler = Compiler(worker, source, closure.files, options, toolchain, values["flags"])
    identity = (compiler.identity, expand(language.build, values), policy.enforced, policy.allowed)
    found = find_build(identity, closure.files)
    # What an earlier, laxer command let it include may be denied now.
    if found and not (policy.enforced and policy.any_secret(found.dependencies, source.place)):
        return found

    groundwork = hooks.groundwork(compiler)
    values["flags"] = [*compiler.flags, *groundwork.flags]
    options.on_build(shown(source.place))
    program = compiler.program(
        expand(language.build, values), [*closure.files, *groundwork.readable]
    )
    call = Invocation(program, BUILD_LIMITS, files={**groundwork.files, **staged})
    try:
        return make_build(worker, call, identity, closure.files, groundwork.dependencies)
    except CompileError as error:
        advice = (text for pattern, text in language.advice if re.search(pattern, str(error)))
        raise CompileError(str(error), next(advice, "")) from None
