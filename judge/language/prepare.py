"""From a source to a program that is ready to start: built, confined, and warm if it can be."""

import os
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from judge.errors import JudgeError, shown
from judge.language import python_start
from judge.language.build import (
    BUILD_LIMITS,
    Build,
    CompileError,
    find_build,
    make_build,
    run_compiler,
)
from judge.language.cache import stamp
from judge.language.environment import (
    base_environment,
    folders_in,
    include_folders,
    library_folders,
    search_variables,
)
from judge.language.imports import Closure, closure_of
from judge.language.source import Source, java_names, read_source
from judge.language.table import Words
from judge.language.toolchain import Toolchain, toolchain_for, which
from judge.process.policy import Policy
from judge.process.program import Invocation, Program
from judge.process.streams import anonymous_file
from judge.process.worker import Worker

_MAX_JAVA_STACK_MIB = 1024
_precompiling = threading.Lock()


@dataclass(frozen=True, eq=False)
class Recipe:
    """How a source is to be prepared."""

    policy: Policy
    memory_mib: int
    hash_seed: int
    debug: bool = False
    cold: bool = False
    on_build: Callable[[str], None] = lambda what: None


@dataclass(frozen=True, eq=False)
class Prepared:
    source: Source
    closure: Closure
    program: Program
    syntax_check: Program | None
    dependencies: tuple[str, ...]


def prepare(worker: Worker, source: Source, recipe: Recipe) -> Prepared:
    """Raises CompileError when the source is at fault, and JudgeError when the set-up is."""
    language, policy = source.language, recipe.policy
    toolchain = toolchain_for(language)
    is_python = language.imports == "python"
    closure = sources_of(source, policy)
    build = _build(worker, source, recipe, toolchain, closure) if language.build else None

    environment = base_environment(toolchain, confined=policy.enforced, debug=recipe.debug)
    environment["PYTHONHASHSEED"] = str(recipe.hash_seed)
    tools = [*toolchain.readable, *library_folders()]
    own = [*closure.files, *([build.folder] if build else [])]
    libraries = _node_packages(source, policy) if language.imports == "javascript" else []
    if recipe.debug and language.debug_flags:
        tools.append("/proc")  # Sanitizers read their own memory map.
    python_path = python_start.user_search_path(source, closure) if is_python else []
    if is_python and policy.enforced and python_start.uses_multiprocessing(closure.files):
        python_path.insert(0, python_start.MULTIPROCESSING_SUPPORT)
        own.append(python_start.MULTIPROCESSING_SUPPORT)
    if python_path:
        environment["PYTHONPATH"] = ":".join(python_path)
    imported = {*closure.files, *closure.refused} - {source.main} if is_python else set()
    listable = [os.path.dirname(source.main), *python_path] if imported else []
    listable += [os.path.dirname(path) for path in imported if path not in closure.refused]
    access = policy.access(tools, libraries, own, listable)

    values = _placeholders(source, recipe, toolchain, build.folder if build else "")
    command = _expand(language.run, values)
    # The launcher is not confined, so it must not start with the user's code on its path.
    is_warm = (
        language.warm
        and toolchain.can_start_warm
        and not (recipe.cold or python_path or "-m" in command)
        and (command[0], command[-1]) == (toolchain.tool, source.main)
    )
    imports = python_start.early_imports(source) if is_warm else None
    check = (
        Program(_expand(language.check, values), environment, access) if language.check else None
    )
    program = Program(command, environment, access, imports)
    return Prepared(source, closure, program, check, build.dependencies if build else ())


def sources_of(source: Source, policy: Policy) -> Closure:
    """The source's own files, and those of the project that it imports or includes."""
    if source.language.imports == "python":
        return closure_of(source, policy, folders_in("PYTHONPATH"))
    return closure_of(source, policy, include_folders(_flags(source, policy, debug=False)))


def check_syntax(worker: Worker, prepared: Prepared) -> None:
    """Raise CompileError if a source that needs no build does not even parse."""
    if prepared.syntax_check:
        run_compiler(worker, Invocation(prepared.syntax_check, BUILD_LIMITS))


def _flags(source: Source, policy: Policy, *, debug: bool) -> list[str]:
    """Paths after -I or -L are relative to the project, though the build runs elsewhere."""
    flags = [*source.language.flags, *(source.language.debug_flags if debug else ())]
    for place, flag in enumerate(flags):
        option = flag[:2] if flag[:2] in ("-I", "-L") and flag[2:] else ""
        if option or (place and flags[place - 1] in ("-I", "-L", "-isystem", "-iquote")):
            folder = os.path.expanduser(flag.removeprefix(option))
            flags[place] = option + os.path.normpath(os.path.join(policy.project, folder))
    return flags


def _placeholders(
    source: Source, recipe: Recipe, toolchain: Toolchain, out: str
) -> dict[str, Sequence[str]]:
    is_java = source.language.imports == "java"
    return {
        "tool": [toolchain.tool],
        "tool_folder": [os.path.dirname(toolchain.tool)],
        "source": [source.main],
        "sources": source.files,
        "flags": _flags(source, recipe.policy, debug=recipe.debug),
        "out": [out],
        "main": [java_names(source.main)[1] if is_java else ""],
        "memory_mib": [str(recipe.memory_mib)],
        "stack_mib": [str(min(recipe.memory_mib, _MAX_JAVA_STACK_MIB))],
        # Node must notice the end of its stack before the system does.
        "stack_kib": [str(min(recipe.memory_mib, _MAX_JAVA_STACK_MIB) * 1000)],
    }


def _expand(template: Words, values: Mapping[str, Sequence[str]]) -> Words:
    words: list[str] = []
    for word in template:
        if word[1:-1] in values and word == f"{{{word[1:-1]}}}":
            words += values[word[1:-1]]
        else:
            words.append(
                re.sub(r"\{(\w+)\}", lambda name: " ".join(values.get(name[1], [name[0]])), word)
            )
    if words and "/" not in words[0]:
        words[0] = which(words[0]) or ""
    if not words or not words[0]:
        raise JudgeError(f"{template[0]} is not on PATH. Install it, or correct judge.toml.")
    return tuple(words)


def _node_packages(source: Source, policy: Policy) -> list[str]:
    return [
        path
        for folder in (os.path.dirname(source.main), policy.project)
        for name in ("node_modules", "package.json")
        if os.path.exists(path := os.path.join(folder, name)) and not os.path.islink(path)
    ]


def _staged_files(source: Source, closure: Closure) -> dict[str, str]:
    """Files that must be copied into the build folder, by the names that they get there."""
    if source.language.imports == "java":
        return {java_names(path)[0]: path for path in reversed(closure.files)}
    if source.language.name == "scripts":
        return {os.path.relpath(path, source.place): path for path in source.files}
    return {}


def _build(
    worker: Worker, source: Source, recipe: Recipe, toolchain: Toolchain, closure: Closure
) -> Build:
    language, policy = source.language, recipe.policy
    staged = _staged_files(source, closure)
    inputs = closure.files
    values = _placeholders(source, recipe, toolchain, ".")
    values["sources"] = list(staged) or source.files
    flags = values["flags"]
    tool_identity = (toolchain.tool, stamp(toolchain.tool), flags, search_variables())
    identity = (tool_identity, _expand(language.build, values), policy.enforced, policy.allowed)
    found = find_build(identity, inputs)
    # What an earlier, laxer command let it include may be denied now.
    if found and not (policy.enforced and policy.any_secret(found.dependencies)):
        return found

    def compiler(command: Words, own: Sequence[str]) -> Program:
        linked = [flag[2:] for flag in flags if flag.startswith("-L/")]
        libraries = [*include_folders(flags), *library_folders(), *linked]
        access = policy.access(toolchain.readable, libraries, own, ignores_chmod=True)
        environment = base_environment(toolchain, confined=policy.enforced, debug=False)
        return Program(command, environment, access)

    header = None
    if language.precompile and any(language.precompile in read_source(path) for path in inputs):
        name = language.precompile
        command = (toolchain.tool, *flags, "-MD", "-MF", "deps.d", "-x", "c++-header", name)
        with _precompiling, suppress(CompileError):  # The build then goes on without it.
            header = find_build((tool_identity, name), ())
            if header is None:
                recipe.on_build(f"{name}, once for these flags")
                program = compiler((*command, "-I.", "-o", f"{name}.gch"), ())
                # The stub also serves a source that cannot use the precompiled form.
                with anonymous_file([f"#include_next <{name}>\n".encode()]) as stub:
                    call = Invocation(program, BUILD_LIMITS, files={name: stub})
                    header = make_build(worker, call, (tool_identity, name), ())
    if header:
        values["flags"] = [*flags, "-isystem", header.folder]
    recipe.on_build(shown(source.place))
    own = [*closure.files, *([header.folder] if header else [])]
    call = Invocation(compiler(_expand(language.build, values), own), BUILD_LIMITS, files=staged)
    return make_build(worker, call, identity, inputs, header.dependencies if header else ())
