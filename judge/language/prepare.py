"""From a source to a program that is ready to start: built, confined, and warm if it can be."""

import os
from dataclasses import dataclass, replace

from judge.language.build import BUILD_LIMITS, run_compiler
from judge.language.commands import BuildOptions, expand, placeholders
from judge.language.environment import base_environment, library_folders
from judge.language.hooks import hooks_for
from judge.language.imports import closure_of
from judge.language.source import Closure, Source, read_source
from judge.language.toolchain import toolchain_for
from judge.process.policy import Policy, lineage
from judge.process.program import Invocation, Program, Usage
from judge.process.worker import Worker
lazy from judge.language.compiling import compiled, reported_paths

_SIGABRT = 6


@dataclass(frozen=True, eq=False)
class Prepared:
    source: Source
    policy: Policy
    closure: Closure
    # One program, or one for each of several hash seeds if its output can depend on the seed.
    programs: tuple[Program, ...]
    syntax_check: Program | None
    warnings: str = ""  # What the compiler printed, even if that was in an earlier command.

    @property
    def program(self) -> Program:
        return self.programs[0]


def prepare(worker: Worker, source: Source, options: BuildOptions) -> Prepared:
    """Raises CompileError when the source is at fault, and JudgeError when the set-up is."""
    language, policy = source.language, options.policy
    toolchain = toolchain_for(language)
    hooks = hooks_for(language)
    closure = closure_of(source, policy)
    own, out, warnings = list(closure.readable), "", ""
    if language.build:
        build = compiled(worker, source, options, toolchain, closure)
        out, warnings = build.folder, build.warnings
        own.append(out)

    start = hooks.start(source, closure, options, toolchain)
    environment = base_environment(
        language, toolchain, confined=policy.enforced, debug=options.debug
    )
    environment.update(start.environment)
    access = policy.access(
        [*toolchain.readable, *library_folders()],
        _installed_packages(source, policy),
        [*own, *start.readable],
        start.listable,
        reader=source.place,
        own_process="always" if _inspects_itself(source, options) else start.own_process,
        may_write=options.may_write_files,
    )

    values = {**placeholders(source, options, toolchain, out), **hooks.placeholders(source)}
    command = expand(language.run, values)
    runs_script = (command[0], command[-1]) == (toolchain.tool, source.main) and "-m" not in command
    is_warm = language.warm and runs_script and not options.cold
    warm_imports = start.warm_imports if is_warm else None
    programs = tuple(
        Program(command, {**environment, **variant}, access, warm_imports)
        for variant in start.variants
    )
    check = Program(expand(language.check, values), environment, access) if language.check else None
    return Prepared(source, policy, closure, programs, check, warnings)


def files_used(source: Source, policy: Policy, *, with_reported: bool = True) -> tuple[str, ...]:
    """Every path in or near the project whose content, or appearance, can change the program.

    Many of them do not exist. A compiled source's list is complete only once it has been built,
    and without what the compiler then reported, it does not depend on the build cache.
    """
    closure = closure_of(source, policy)
    paths = {*closure.absent, *_installed_packages(source, policy)}
    if source.language.build and with_reported:
        paths.update(map(os.path.normpath, reported_paths(source)))
    search_path = hooks_for(source.language).search_path(source, policy)
    near = {policy.project, policy.reach, policy.library_reach, *policy.allowed, *search_path}
    near.add(os.path.dirname(source.main))
    others = [
        path
        for path in paths
        if not near.isdisjoint(lineage(path))
        and not os.path.isdir(path)
        and not policy.is_secret(path, source.place)
        and path not in closure.refused
    ]
    return tuple(sorted({*source.files, *closure.readable, *others}))


def tracing_call(prepared: Prepared, call: Invocation) -> Invocation | None:
    """The same run, made to say where it is when its time is up, if its language can."""
    variable = hooks_for(prepared.source.language).tracing_variable
    if not variable:
        return None
    environment = {**call.program.environment, variable: "1"}
    program = replace(call.program, environment=environment, warm_imports=None)
    return replace(call, program=program, stop_signal=_SIGABRT)


def traced_line(prepared: Prepared, usage: Usage) -> tuple[str, int] | None:
    """The file and line of its own at which a `tracing_call` ran out of time."""
    if usage.stopped_by in ("cpu", "wall"):
        for path, line in hooks_for(prepared.source.language).traced_lines(usage.stderr):
            if os.path.realpath(path) in prepared.closure.readable:
                return path, line
    return None


def check_syntax(worker: Worker, prepared: Prepared) -> None:
    """Raise CompileError if a source that needs no build does not even parse."""
    if prepared.syntax_check:
        run_compiler(worker, Invocation(prepared.syntax_check, BUILD_LIMITS))


def _inspects_itself(source: Source, options: BuildOptions) -> bool:
    """Whether it needs /proc/self, as sanitizers do. Granting that slows each run a little."""
    language = source.language
    if language.reads_own_process or (options.debug and language.debug_flags):
        return True
    return bool(language.extensions) and "/proc/self" in read_source(source.main)


def _installed_packages(source: Source, policy: Policy) -> list[str]:
    folders = (os.path.dirname(source.main), policy.project)
    paths = [os.path.join(folder, name) for folder in folders for name in source.language.packages]
    return [path for path in paths if os.path.exists(path) and not os.path.islink(path)]
