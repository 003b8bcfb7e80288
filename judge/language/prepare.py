"""From a source to a program that is ready to start: built, confined, and warm if it can be."""

import os
from dataclasses import dataclass

from judge.language import python_start
from judge.language.build import BUILD_LIMITS, run_compiler
from judge.language.commands import Recipe, expand, flags_for, placeholders
from judge.language.environment import (
    base_environment,
    folders_in,
    include_folders,
    library_folders,
)
from judge.language.imports import Closure, closure_of
from judge.language.source import Source, read_source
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


def prepare(worker: Worker, source: Source, recipe: Recipe) -> Prepared:
    """Raises CompileError when the source is at fault, and JudgeError when the set-up is."""
    language, policy = source.language, recipe.policy
    toolchain = toolchain_for(language)
    closure = sources_of(source, policy)
    own, out = list(closure.files), ""
    if language.build:
        from judge.language.compiling import compiled

        own.append(out := compiled(worker, source, recipe, toolchain, closure).folder)

    environment = base_environment(toolchain, confined=policy.enforced, debug=recipe.debug)
    environment["PYTHONHASHSEED"] = str(recipe.hash_seed)
    listable: list[str] = []
    if language.imports == "python":
        search_path = python_start.search_path(source, closure, confined=policy.enforced)
        listable = python_start.folders_to_list(source, closure, search_path)
        own += [path for path in search_path if path == python_start.MULTIPROCESSING_SUPPORT]
        if search_path:
            environment["PYTHONPATH"] = ":".join(search_path)
    access = policy.access(
        [*toolchain.readable, *library_folders()],
        _installed_packages(source, policy),
        own,
        listable,
        reader=source.place,
        own_process=_inspects_itself(source, recipe),
    )

    values = placeholders(source, recipe, toolchain, out)
    command = expand(language.run, values)
    # The launcher is not confined, so it must not start with the user's code on its path.
    is_warm = (
        language.warm
        and toolchain.can_start_warm
        and not (recipe.cold or "PYTHONPATH" in environment or "-m" in command)
        and (command[0], command[-1]) == (toolchain.tool, source.main)
    )
    imports = python_start.early_imports(source) if is_warm else None
    check = Program(expand(language.check, values), environment, access) if language.check else None
    return Prepared(source, closure, (Program(command, environment, access, imports),), check)


def sources_of(source: Source, policy: Policy) -> Closure:
    """The source's own files, and those of the project that it imports or includes."""
    if source.language.imports == "python":
        return closure_of(source, policy, folders_in("PYTHONPATH"))
    return closure_of(source, policy, include_folders(flags_for(source, policy, debug=False)))


def files_used(source: Source, policy: Policy) -> tuple[str, ...]:
    """Every path whose content, or whose appearance, can change the program."""
    return sources_of(source, policy).files


def check_syntax(worker: Worker, prepared: Prepared) -> None:
    """Raise CompileError if a source that needs no build does not even parse."""
    if prepared.syntax_check:
        run_compiler(worker, Invocation(prepared.syntax_check, BUILD_LIMITS))


def _inspects_itself(source: Source, recipe: Recipe) -> bool:
    """Whether it needs /proc/self, as sanitizers do. Granting that slows each run a little."""
    language = source.language
    if language.reads_own_process or (recipe.debug and language.debug_flags):
        return True
    return bool(language.extensions) and "/proc/self" in read_source(source.main)


def _installed_packages(source: Source, policy: Policy) -> list[str]:
    return [
        path
        for folder in (os.path.dirname(source.main), policy.project)
        for name in source.language.packages
        if os.path.exists(path := os.path.join(folder, name)) and not os.path.islink(path)
    ]
