"""Programs that work by hand work confined, and what they use is known."""

import os

import pytest
from ready_programs import output
from workspace import SUM, SUM_CASES, needs

from judge.language.prepare import files_used, traced_line, tracing_call
from judge.language.rows import LANGUAGES
from judge.language.source import identify
from judge.process.policy import Policy
from judge.process.program import MIB, Invocation, Limits

PRINTS_V = '\nint printf(const char *, ...);\nint main(void) { printf("%d", V); }'
JAVA = "class Main { public static void main(String[] x) { System.out.println(%s); } }"
CARGO = '[package]\nname = "%s"\nversion = "0.1.0"\nedition = "2021"\n'
# The tool, the solution first, and last a file whose 3 is the answer.
HONEST = {
    "a computed search path": (
        "python3",
        {
            "solutions/sum.py": "import sys, pathlib\nLIB = pathlib.Path(__file__).parents[1] / "
            "('l' + 'ib')\nsys.path.append(str(LIB))\nfrom deep.er import v\nprint(v.V)",
            "lib/deep/er/v.py": "V = 3",
        },
    ),
    "__import__": (
        "python3",
        {"sum.py": "import getpass\ngetpass.getuser()\nprint(__import__('v').V)", "v.py": "V = 3"},
    ),
    "lazy import": ("python3", {"sum.py": "lazy import v\nprint(v.V)", "v.py": "V = 3"}),
    "lazy from": ("python3", {"sum.py": "lazy from v import V\nprint(V)", "v.py": "V = 3"}),
    "a data file": (
        "python3",
        {"sum.py": "print(open(__file__[:-7] + '/table.txt').read())", "table.txt": "3"},
    ),
    "a pasted name": (
        "gcc",
        {
            "sum.c": "#define S(x) #x\n#define N(a, b) S(lib/a.b)\n#include N(v, h)" + PRINTS_V,
            "lib/v.h": "#define V 3",
        },
    ),
    "a Java package": (
        "javac",
        {
            "sum.java": "import util.*;\n" + JAVA % "A.v",
            "util/A.java": "package util; public class A { public static int v = more.A.v; }",
            "more/A.java": "package more; public class A { public static int v = 3; }",
        },
    ),
    "include_str": (
        "rustc",
        {"sum.rs": 'fn main() { print!("{}", include_str!("t.txt")); }', "t.txt": "3"},
    ),
    "JSON": (
        "node",
        {
            "sum.js": 'if (process.argv[2] == "ONLINE_JUDGE") console.log(require("./t"))',
            "t.json": "3",
        },
    ),
    "ac-library": (
        "g++",
        {
            "sum.cpp": '#include <atcoder/all>\nint main() { printf("%d", V); }\n'
            "static_assert(__cplusplus > 202002);",
            "ac-library/atcoder/all": "#include <cstdio>\n#include <atcoder/v.hpp>",
            "ac-library/atcoder/v.hpp": "#define V 3",
        },
    ),
    "Go": ("go", {"sum.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println(3) }'}),
    "Cargo": (
        "cargo",
        {
            "abc/src/bin/sum.rs": 'fn main() { println!("{}", my_abc::value()); }',
            "abc/src/bin/broken.rs": "oops",
            "abc/src/lib.rs": "pub fn value() -> u8 { tools::inner::V }",
            "abc/Cargo.toml": CARGO % "my-abc" + '[dependencies]\ntools = { path = "../tools" }',
            "tools/Cargo.toml": CARGO % "tools",
            "tools/src/lib.rs": "pub mod inner;",
            "tools/src/inner.rs": "pub const V: u8 = 3;",
        },
    ),
}


@pytest.mark.parametrize("name", [pytest.param(n, marks=needs(HONEST[n][0])) for n in HONEST])
def test_it_works_and_follows_an_edit(space, ready, name):
    files = HONEST[name][1]
    solution, part = next(iter(files)), next(reversed(files))
    space.write(SUM_CASES | files)
    before = space.snapshot()
    assert output(ready, solution) == "3"
    assert space.snapshot() == before
    used = files_used(
        identify(space.root / solution, LANGUAGES), Policy(str(space.root), frozenset())
    )
    assert str(space.root / part) in used
    space.write({part: files[part].replace("3", "4")})
    assert output(ready, solution) == "4"


@needs("go")
def test_gos_standard_packages_are_built_once(space, ready):
    builds = []
    for name in ("a.go", "b.go"):
        space.write({name: HONEST["Go"][1]["sum.go"]})
        builds.clear()
        ready(name, on_build=builds.append)
    assert builds == ["b.go"]


@needs("gcc")
def test_a_header_may_be_a_link_or_lie_above_the_project(space, ready):
    space.write(
        {"lib/real.h": '#include "v.h"', "v.h": '#include "../v.h"', "../v.h": "#define V 3"}
    )
    os.symlink("lib/real.h", "link.h")
    space.write({"sum.c": '#include "link.h"' + PRINTS_V})
    policy = Policy(str(space.root), frozenset(), library_reach=str(space.root.parent))
    assert output(ready, "sum.c", policy=policy) == "3"
    with pytest.raises(Exception, match="Permission denied"):
        ready("sum.c")


@pytest.mark.parametrize("name", ["b_1.out", "output.txt", ".hidden", "deep/notes.txt"])
def test_naming_a_file_does_not_open_cases_or_other_folders(space, ready, name):
    space.write({name: "3", "sum.py": f"print(open(__file__[:-6] + {name!r}).read())"})
    assert "PermissionError" in output(ready, "sum.py")


def test_listing_its_own_folder_does_not_list_the_cases(space, ready):
    source = "import os, v\nprint(v.V, flush=True)\nos.listdir(__file__[:-6] + 'cases/sum')"
    space.write(SUM_CASES | {"sum.py": source, "v.py": "V = 3"})
    printed = output(ready, "sum.py")
    assert printed.startswith("3")
    assert "PermissionError" in printed


def test_a_plain_solution_uses_only_itself_and_what_could_shadow_its_imports(space):
    space.write({"sum.py": "import heapq\n" + SUM, "other.py": ""})
    used = files_used(
        identify(space.root / "sum.py", LANGUAGES), Policy(str(space.root), frozenset())
    )
    assert [os.path.relpath(path) for path in used] == ["heapq.py", "heapq/__init__.py", "sum.py"]


@pytest.mark.parametrize("start", [[], ["--cold"]])
def test_a_comment_that_python_refuses_is_a_compile_error(space, start):
    comment = "# 日本語\n".encode("shift_jis")
    space.write(SUM_CASES | {"sum.py": comment + SUM.encode()})
    error = space.result("sum.py", *start)["compile_error"]
    assert "SyntaxError" in error and "UTF-8" in error
    space.write({"sum.py": b"# coding: shift_jis\n" + comment + b"print(4)"})
    assert space.verdict("sum.py", *start) == "WA"


@pytest.mark.parametrize("start", ["", "threading.Thread(target="])
def test_a_replay_finds_the_line_of_an_endless_loop(space, ready, start):
    call = f"{start}spin).start()" if start else "spin()"
    space.write({"é.py": f"import threading\ndef spin():\n    while True: pass\n{call}"})
    prepared = ready("é.py")
    call = tracing_call(prepared, Invocation(prepared.program, Limits(0.2, 5, 256 * MIB, MIB)))
    assert traced_line(prepared, ready.worker.run(call)) == (str(space.root / "é.py"), 3)


def test_a_checker_that_opens_files_does_not_depend_on_the_whole_project(space):
    space.write({"check.py": "import sys\nopen(sys.argv[1])", "other.py": ""})
    source = identify(space.root / "check.py", LANGUAGES)
    assert str(space.root / "other.py") not in files_used(
        source, Policy(str(space.root), frozenset())
    )


def test_with_no_marked_project_only_near_and_named_sources_are_used(space, ready):
    source = "import sys\nsys.path.append(__file__[:-6] + 'lib')\nprint(__import__(chr(118)).V)"
    space.write({"a/a.py": source, "a/near/n.py": "", "lib/v.py": "V = 3", "other/o.py": ""})
    policy = Policy(str(space.root / "a"), frozenset(), reach=str(space.root))
    assert output(ready, "a/a.py", policy=policy) == "3"
    used = filter(os.path.exists, files_used(identify(space.root / "a/a.py", LANGUAGES), policy))
    assert list(map(os.path.relpath, used)) == ["a/a.py", "a/near/n.py", "lib/v.py"]
