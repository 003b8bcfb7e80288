"""The built-in languages."""

from dataclasses import replace

from judge import process
from judge.language import starters
from judge.language.table import Language, Words


def _words(text: str) -> Words:
    return tuple(text.split())


_PYTHON_UNCAUGHT = r'^(Traceback \(most recent call last\):|  File ".*", line \d+)$'
_JAVA_UNCAUGHT = r'^(Exception in thread "|Error: (Main method|Could not find or load))'
_NODE_UNCAUGHT = r"^Node\.js v\d"
_ANY_UNCAUGHT = "|".join((_PYTHON_UNCAUGHT, _JAVA_UNCAUGHT, _NODE_UNCAUGHT))
# Warm starts are for an interpreter in which the launcher, with the internals that it uses, loads.
# This runs unconfined, so nothing but the standard library stays on the search path.
_LOCATE_PYTHON = f"""import site, sys
print("tool=" + sys.executable)
print(sys.prefix)
print(getattr(sys, "base_prefix", sys.prefix))
if site.ENABLE_USER_SITE: print("user_base=" + site.USER_BASE + "\\nread=" + site.USER_SITE)
print("python3=" + (sys.implementation.name if sys.version_info >= (3,) else "no"))
if sys.version_info >= (3, 9):
    standard = (sys.base_prefix + "/lib", sys.base_exec_prefix + "/lib")
    sys.path[:] = [path for path in sys.path if path.startswith(standard)]
    sys.path.append({process.__path__[0]!a})
    try:
        from launcher import serve, warm
        if warm.is_possible(): print("warm=yes")
    except Exception:
        pass
"""
# `compile` lets stray bytes in a comment pass, though CPython refuses to run such a file.
_CHECK_PYTHON = r"""import re, sys
sys.tracebacklimit = 0
text = open(sys.argv[1], "rb").read()
compile(text, sys.argv[1], "exec")
declared = re.match(br"\xef\xbb\xbf|([ \t\f]*(#.*)?\r?\n)?[ \t\f]*#.*coding[:=]", text)
encoding = "UTF-8" if sys.version_info >= (3,) else "ASCII"
for number, line in enumerate([] if declared else text.splitlines(), 1):
    if line.decode(encoding, "ignore").encode(encoding) != line:
        sys.exit(
            "%s:%d: SyntaxError: this line is not %s, and the file declares no encoding. "
            "Save it as %s." % (sys.argv[1], number, encoding, encoding)
        )
"""
_PYTHON = Language(
    "python",
    extensions=(".py", ".py3"),
    tool="python3",
    install="apt install python3",
    locate=("-c", _LOCATE_PYTHON),
    flags=_words("-X int_max_str_digits=0"),
    run=_words("{tool} {flags} {source}"),
    check=("{tool}", "{flags}", "-c", _CHECK_PYTHON, "{source}"),
    hooks="python",
    uncaught=_PYTHON_UNCAUGHT,
    warm=True,
    mutants=True,
    starter=starters.PYTHON,
    grid_starter=starters.PYTHON_GRID,
)
_GCC_FLAGS = "-O2 -DONLINE_JUDGE -DATCODER -Wall -Wextra -march=native -pthread"
_SANITIZERS = "-g -O0 -fsanitize=address,undefined -fno-sanitize-recover=all"
_CONSTEXPR = "-fconstexpr-depth=1024 -fconstexpr-loop-limit=524288 -fconstexpr-ops-limit=2097152"
_RUST_FLAGS = "-C opt-level=3 -C strip=debuginfo --cfg atcoder"
_GCC_BUILD = "{tool} {flags} -pipe -MD -MF deps.d -o {out}/main"
# AtCoder gives these to every source. That would slow the rest, and fail where one is missing.
_ATCODER_EXTRAS = (
    (r"\bomp\.h\b|#\s*pragma\s+omp\b|\b_OPENMP\b|<parallel/", "-fopenmp"),
    (r"<stacktrace>|\bstacktrace(_entry)?::", "-lstdc++exp"),
    (r"\bgmp(xx)?\.h", "-lgmpxx", "-lgmp"),
    (r"[<\"](unsupported/)?Eigen/", "-isystem", "/usr/include/eigen3"),
    (r"(?m)^\s*import\s+std\b", "-fmodules"),
)

LANGUAGES = (
    _PYTHON,
    replace(
        _PYTHON,
        name="pypy",
        shebang="pypy",
        tool="pypy3",
        install="apt install pypy3",
        variant_of="python",
        unfit_for=("numpy", "scipy", "cpython"),
        least_memory_mib=128,
    ),
    replace(
        _PYTHON,
        name="python2",
        extensions=(".py", ".py2"),
        shebang="python2",
        tool="python2",
        install="pyenv install 2.7",
        mutants=False,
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
        build=_words(_GCC_BUILD + " -x c {sources} {libraries} -lm"),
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
        flags=_words(f"-std=gnu++23 {_GCC_FLAGS} {_CONSTEXPR}"),
        flags_test=_words("-E -x c++ /dev/null"),
        fallback_flags=_words(f"-std=gnu++20 {_GCC_FLAGS}"),
        debug_flags=_words(f"{_SANITIZERS} -D_GLIBCXX_DEBUG"),
        flags_on_demand=_ATCODER_EXTRAS,
        precompile="bits/stdc++.h",
        build=_words(_GCC_BUILD + " -x c++ {sources} {libraries}"),
        advice=(
            (
                "atcoder/.*No such file",
                "Put a copy of ac-library at the project's root, in a folder called ac-library.",
            ),
            (
                "unknown compiled module interface|failed to read compiled module"
                "|.import. (does not name a type|only available)",
                "`import std;` needs GCC 15 or later. With an older one, include the headers.",
            ),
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
        flags=_words(f"--edition=2024 {_RUST_FLAGS}"),
        flags_test=_words("--print sysroot"),
        fallback_flags=_words(f"--edition=2021 {_RUST_FLAGS}"),
        debug_flags=_words("-C debug-assertions -C overflow-checks"),
        build=_words(
            "{tool} {flags} --crate-name main --emit link={out}/main,dep-info=deps.d {source}"
        ),
        run=("{out}/main",),
        hooks="rust",
        advice=(
            (
                "unlinked crate|undeclared crate|missing crate",
                "To use crates, put the source in a Cargo package that depends on them.",
            ),
        ),
        starter=starters.RUST,
    ),
    Language(
        "cargo",
        variant_of="rust",
        extensions=(".rs",),
        marker="Cargo.toml",
        tool="rustc",  # It can say where it really is, and cargo lies beside it.
        install="see https://rustup.rs",
        locate=_words("--print sysroot"),
        debug_flags=_words(
            "--config profile.release.debug-assertions=true"
            " --config profile.release.overflow-checks=true"
        ),
        build=_words("{tool_folder}/cargo build --release --offline --quiet {flags} {sources}"),
        products=("target/release/{main}", "target/release/{main}.d"),
        run=("{out}/target/release/{main}",),
        hooks="cargo",
        advice=(
            ("offline", "Run `cargo build` once in the package's folder, to get its crates."),
            (
                "not defined at compile time",
                "Builds get neither your variables nor Cargo's [env]. "
                "Set `environment` under [languages.cargo] in judge.toml.",
            ),
        ),
        starter=starters.RUST,
    ),
    Language(
        "go",
        extensions=(".go",),
        links_all_files=True,
        tool="go",
        install="apt install golang-go",
        version=("version",),
        locate=("env", "GOROOT"),
        environment=_words("CGO_ENABLED=0 GOPROXY=off GOTOOLCHAIN=local"),
        build=_words("{tool} build {flags} -o main {sources}"),
        products=("main",),
        run=("{out}/main",),
        hooks="go",
        advice=(("GOPROXY=off|missing go.sum", "Run `go mod tidy` once in the module's folder."),),
        starter=starters.GO,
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
            " ONLINE_JUDGE ATCODER"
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
