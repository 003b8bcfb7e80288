"""The built-in languages."""

from dataclasses import replace

from judge.language import starters
from judge.language.table import Language, Words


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
    hooks="python",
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
        hooks="c",
        links_all_files=True,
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
        hooks="c",
        links_all_files=True,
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
        hooks="rust",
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
        hooks="java",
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
        hooks="javascript",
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
