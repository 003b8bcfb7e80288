"""The languages, as data. `judge.toml` changes or adds rows with the same keys.

Placeholders in commands:
    {tool}     the toolchain's program       {tool_folder}  the folder that holds it
    {source}   the main source file          {sources}      every file to compile
    {flags}    `flags`, plus `debug_flags` under --debug
    {out}      the folder of build products  {main}         Java's main class
    {memory_mib}, {young_mib}, {stack_mib}, {stack_kib}   sizes that follow the memory limit
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from judge.config_file import FLAG, TABLE, TEXT, TEXT_LIST, check_table, one_of
from judge.errors import JudgeError
from judge.language import starters

Words = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    run: Words
    extensions: Words = ()
    shebang: str = ""  # A first line `#!...` that holds this text picks the language.
    tool: str = ""  # Looked up on PATH.
    install: str = ""
    version: Words = ("--version",)
    # Arguments that make the tool say where it really is, past any version manager's shim.
    locate: Words = ()
    home_pattern: str = r"(?m)^(/.*)"  # Finds the installation folders in that answer.
    build: Words = ()
    flags: Words = ()
    debug_flags: Words = ()
    precompile: str = ""  # A header that is worth compiling once.
    check: Words = ()  # Tells a syntax error from a crash, where there is no build.
    imports: str = ""  # Whose rules find the other source files that a source uses.
    read: Words = ()  # More paths that the toolchain needs; wildcards work.
    out_of_memory: str = ""  # What the runtime prints when it meets the memory limit.
    uncaught: str = ""  # Matches a line in the report of an uncaught exception.
    warm: bool = False
    starter: str = ""  # What `judge new` writes,
    grid_starter: str = ""  # and what it writes with --grid, if that differs.
    staging: str = ""  # How sources are named when they must be copied into the build folder.
    packages: Words = ()  # What a package manager leaves beside a source or in the project.
    reads_own_process: bool = False
    advice: tuple[tuple[str, str], ...] = ()  # For a compiler message that matches: what to do.


def _words(text: str) -> Words:
    return tuple(text.split())


_PYTHON_UNCAUGHT = r'^(Traceback \(most recent call last\):|  File ".*", line \d+)$'
_JAVA_UNCAUGHT = r'^(Exception in thread "|Error: (Main method|Could not find or load))'
_NODE_UNCAUGHT = r"^Node\.js v\d"
_ANY_UNCAUGHT = "|".join((_PYTHON_UNCAUGHT, _JAVA_UNCAUGHT, _NODE_UNCAUGHT))
_LOCATE_PYTHON = """import site, sys
print("tool=" + sys.executable)
print(sys.prefix)
print(getattr(sys, "base_prefix", sys.prefix))
if site.ENABLE_USER_SITE: print("user_base=" + site.USER_BASE + "\\nread=" + site.USER_SITE)
if sys.version_info >= (3, 10) and sys.implementation.name == "cpython": print("warm=yes")
"""
_PYTHON = Language(
    "python",
    extensions=(".py",),
    tool="python3",
    install="apt install python3",
    locate=("-c", _LOCATE_PYTHON),
    flags=_words("-X int_max_str_digits=0"),
    run=_words("{tool} {flags} {source}"),
    check=(
        *("{tool}", "{flags}", "-c"),
        "import sys\nsys.tracebacklimit = 0\n"
        "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
        "{source}",
    ),
    imports="python",
    uncaught=_PYTHON_UNCAUGHT,
    warm=True,
    starter=starters.PYTHON,
    grid_starter=starters.PYTHON_GRID,
)
_GCC_FLAGS = "-O2 -DONLINE_JUDGE -DATCODER -Wall -Wextra -march=native -pthread"
_SANITIZERS = "-g -O0 -fsanitize=address,undefined -fno-sanitize-recover=all"
_GCC_BUILD = "{tool} {flags} -pipe -MD -MF deps.d -o {out}/main"

LANGUAGES = (
    _PYTHON,
    replace(_PYTHON, name="pypy", shebang="pypy", tool="pypy3", install="apt install pypy3"),
    replace(
        _PYTHON,
        name="python2",
        shebang="python2",
        tool="python2",
        install="pyenv install 2.7",
        flags=(),
        starter="",
        grid_starter="",
    ),
    Language(
        "c",
        extensions=(".c",),
        tool="gcc",
        install="apt install gcc",
        flags=_words(f"-std=gnu2x {_GCC_FLAGS}"),
        debug_flags=_words(_SANITIZERS),
        build=_words(_GCC_BUILD + " -x c {sources} -lm"),
        run=("{out}/main",),
        imports="c",
        starter=starters.C,
    ),
    Language(
        "cpp",
        extensions=(".cpp", ".cc", ".cxx", ".c++", ".C"),
        tool="g++",
        install="apt install g++",
        flags=_words(f"-std=gnu++20 {_GCC_FLAGS}"),
        debug_flags=_words(f"{_SANITIZERS} -D_GLIBCXX_DEBUG"),
        precompile="bits/stdc++.h",
        build=_words(_GCC_BUILD + " -x c++ {sources}"),
        advice=(
            ("atcoder/.*No such file", "Get ac-library, and add its folder to CPLUS_INCLUDE_PATH."),
        ),
        run=("{out}/main",),
        imports="c",
        starter=starters.CPP,
        grid_starter=starters.CPP_GRID,
    ),
    Language(
        "rust",
        extensions=(".rs",),
        tool="rustc",
        install="see https://rustup.rs",
        locate=_words("--print sysroot"),
        flags=_words("--edition=2021 -C opt-level=3 -C strip=debuginfo"),
        debug_flags=_words("-C debug-assertions -C overflow-checks"),
        build=_words(
            "{tool} {flags} --crate-name main --emit link={out}/main,dep-info=deps.d {source}"
        ),
        run=("{out}/main",),
        imports="rust",
        advice=(
            (
                "unlinked crate|undeclared crate|missing crate",
                "Crates are not supported: build with cargo, and judge the binary.",
            ),
        ),
        starter=starters.RUST,
    ),
    Language(
        "java",
        extensions=(".java",),
        tool="javac",
        install="apt install default-jdk-headless",
        locate=_words("-J-XshowSettings:properties -version"),
        home_pattern=r"java\.home = (.*)",
        flags=_words("-encoding UTF-8 -proc:none"),
        build=_words(
            "{tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData"
            " {flags} -d {out} {sources}"
        ),
        run=_words(
            "{tool_folder}/java -Xss{stack_mib}m -Xmx{memory_mib}m -Xmn{young_mib}m"
            " -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Djava.io.tmpdir=."
            " -DONLINE_JUDGE=true -cp {out} {main}"
        ),
        imports="java",
        read=("/etc/java*", "/etc/passwd"),
        out_of_memory="java.lang.OutOfMemoryError: Java heap space",
        uncaught=_JAVA_UNCAUGHT,
        staging="by class",
        starter=starters.JAVA,
    ),
    Language(
        "javascript",
        extensions=(".js", ".mjs", ".cjs"),
        tool="node",
        install="apt install nodejs",
        locate=("-p", "'tool=' + process.execPath"),
        run=_words(
            "{tool} --stack-size={stack_kib} --max-old-space-size={memory_mib} {flags} {source}"
        ),
        check=_words("{tool} --check {source}"),
        imports="javascript",
        out_of_memory="JavaScript heap out of memory",
        uncaught=_NODE_UNCAUGHT,
        packages=("node_modules", "package.json"),
        reads_own_process=True,
        starter=starters.JAVASCRIPT,
    ),
    Language("executable", run=("{source}",), uncaught=_ANY_UNCAUGHT),
    # An ICPC validator: a folder with a `build` script, a `run` script, or both.
    Language(
        "scripts",
        build=("/bin/sh", "-ec", "if [ -e build ]; then ./build; fi; test -e run"),
        run=("/bin/sh", "-c", '"$0" "$@"', "{out}/run"),
        staging="by path",
        uncaught=_ANY_UNCAUGHT,
    ),
)


def _is_pattern(value: Any) -> bool:
    try:
        return bool(re.compile(value))
    except (re.error, TypeError, OverflowError, RecursionError):
        return False


_SCHEMA = {
    **dict.fromkeys(
        ("run", "extensions", "version", "build", "flags", "debug_flags", "check", "read"),
        TEXT_LIST,
    ),
    **dict.fromkeys(("shebang", "tool", "install", "precompile", "out_of_memory", "starter"), TEXT),
    "imports": one_of("python", "c", "rust", "java", "javascript", ""),
    "warm": FLAG,
    "uncaught": ("a regular expression", _is_pattern),
}


def with_overrides(overrides: Mapping[str, Any], where: str) -> tuple[Language, ...]:
    """The table after `judge.toml`. A row that is given `extensions` there wins them."""
    rows = {language.name: language for language in LANGUAGES}
    check_table(overrides, dict.fromkeys(overrides, TABLE), f"{where}: [languages]")
    for name, table in overrides.items():
        check_table(table, _SCHEMA, f"{where}: [languages.{name}]")
        changes: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value for key, value in table.items()
        }
        rows[name] = replace(rows.get(name) or Language(name, run=()), **changes)
        if not rows[name].run or not rows[name].run[0]:
            raise JudgeError(
                f'{where}: [languages.{name}] has no command. Add run = ["{{tool}}", "{{source}}"].'
            )
    return tuple(
        sorted(rows.values(), key=lambda row: "extensions" not in overrides.get(row.name, ()))
    )
