"""From a source to a program that is ready to start: built, confined, and warm if it can be."""

import os
from dataclasses import dataclass

from judge.language.build import BUILD_LIMITS, run_compiler
from judge.language.commands import BuildOptions, expand, placeholders
from judge.language.environment import base_environment, library_folders
from judge.language.hooks import hooks_for
from judge.language.imports import closure_of
from judge.language.source import Closure, Source, read_source
from judge.language.toolchain import toolchain_for
from judge.process.policy import Policy
from judge.process.program import Invocation, Program
from judge.process.worker import Worker


@dataclass(frozen=True, eq=False)
class Prepared:
    source: Source
    closure: Closure
    # One program, or one for each of several hash seeds if its output can depend on the seed.
    programs: tuple[Program, ...]
    syntax_check: Program | None

    @property
    def program(self) -> Program:
        return self.programs[0]


def prepare(worker: Worker, source: Source, options: BuildOptions) -> Prepared:
    """Raises CompileError when the source is at fault, and JudgeError when the set-up is."""
    language, policy = source.language, options.policy
    toolchain = toolchain_for(language)
    hooks = hooks_for(language)
    closure = closure_of(source, policy)
    own, out = list(closure.files), ""
    if language.build:
        from judge.language.compiling import compiled

        out = compiled(worker, source, options, toolchain, closure).folder
        own.append(out)

    start = hooks.start(source, closure, options, toolchain)
    environment = base_environment(toolchain, confined=policy.enforced, debug=options.debug)
    environment.update(start.environment)
    access = policy.access(
        [*toolchain.readable, *library_folders()],
        _installed_packages(source, policy),
        [*own, *start.readable],
        start.listable,
        reader=source.place,
        own_process=_inspects_itself(source, options),
    )

    values = {**placeholders(source, options, toolchain, out), **hooks.placeholders(source)}
    command = expand(language.run, values)
    runs_script = (command[0], command[-1]) == (toolchain.tool, source.main) and "-m" not in command
    is_warm = language.warm and runs_script and not options.cold
    program = Program(command, environment, access, start.warm_imports if is_warm else None)
    check = Program(expand(language.check, values), environment, access) if language.check else None
    return Prepared(source, closure, (program,), check)


def files_used(source: Source, policy: Policy) -> tuple[str, ...]:
    """Every path whose content, or whose appearance, can change the program."""
    return closure_of(source, policy).files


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
