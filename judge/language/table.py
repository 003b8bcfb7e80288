"""What the judge knows of a language. `rows.py` holds the rows, and `judge.toml` changes them.

Placeholders in commands:
    {tool}     the toolchain's program       {tool_folder}  the folder that holds it
    {source}   the main source file          {sources}      every file to compile
    {flags}    `flags` and `extra_flags`, plus `debug_flags` under --debug
    {libraries}  the -l flags among those, to repeat after the sources
    {out}      the folder of build products  {main}         Java's main class, Cargo's product
    {memory_mib}, {young_mib}, {stack_mib}, {stack_kib}   sizes that follow the memory limit
"""

from dataclasses import dataclass

Words = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    run: Words
    hooks: str = ""  # The file in `hooks/` with the code that this language needs.

    # Recognising a source.
    extensions: Words = ()
    shebang: str = ""  # A first line `#!...` that holds this text picks the language.
    marker: str = ""  # So does a file of this name, in the source's folder or a few above it.
    links_all_files: bool = False  # In a folder, the build decides which file is the main one.

    # Standing in for another language, where a problem prefers that.
    variant_of: str = ""
    unfit_for: Words = ()  # A source that holds one of these words stays with the other.
    least_memory_mib: int = 0  # So does one with a lower memory limit.

    # Finding the toolchain.
    tool: str = ""  # Looked up on PATH.
    install: str = ""
    version: Words = ("--version",)
    # Arguments that make the tool say where it really is, past any version manager's shim.
    locate: Words = ()
    home_pattern: str = r"(?m)^(/.*)"  # Finds the installation folders in that answer.
    read: Words = ()  # More paths that the toolchain needs; wildcards work.
    packages: Words = ()  # What a package manager leaves beside a source or in the project.

    # Building.
    build: Words = ()
    flags: Words = ()
    extra_flags: Words = ()  # For adding to the flags without repeating them.
    debug_flags: Words = ()
    # A pattern, then the flags for a C or C++ source that matches it, if the tool takes them.
    flags_on_demand: tuple[Words, ...] = ()
    # If the tool fails when it is given `flags` and these arguments, `fallback_flags` are used.
    flags_test: Words = ()
    fallback_flags: Words = ()
    environment: Words = ()  # NAME=value, for the build and for each run.
    products: Words = ()  # What to keep of the build folder, if not all of it.
    precompile: str = ""  # A header that is worth compiling once.
    staging: str = ""  # How sources are named when they must be copied into the build folder.
    advice: tuple[tuple[str, str], ...] = ()  # For a compiler message that matches: what to do.

    # Running.
    check: Words = ()  # Tells a syntax error from a crash, where there is no build.
    out_of_memory: str = ""  # What the runtime prints when it meets the memory limit.
    uncaught: str = ""  # Matches a line in the report of an uncaught exception.
    warm: bool = False
    mutants: bool = False  # Its sources are Python 3, so `judge strength` can mutate them.
    reads_own_process: bool = False

    # What `judge new` writes, and what it writes with --grid, if that differs.
    starter: str = ""
    grid_starter: str = ""
    template: str = ""  # A file to copy in place of both.
