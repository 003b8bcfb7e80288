"""Real toolchains, confined."""

import json
import os
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest
from workspace import REPOSITORY, SUM, SUM_CASES, needs, sum_cases

from judge.language.overrides import with_overrides
from judge.language.rows import LANGUAGES

C_DEEP = """#include <stdio.h>
long down(long n) { volatile char pad[64] = {0}; return n ? down(n - 1) + 1 + pad[0] : 0; }
int main(void) {
    long a, b;
    scanf("%ld %ld", &a, &b);
    printf("%ld\\n", down(1000000) - 1000000 + a + b);
}
"""
# Each recurses far past an 8 MiB stack, under a 256 MiB limit.
DEEP = {
    "sum.c": ("gcc", C_DEEP),
    "sum.cpp": ("g++", C_DEEP),
    "sum.rs": (
        "rustc",
        """fn down(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(down(n - 1)) + 1 } }
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let sum: u64 = text.split_whitespace().map(|w| w.parse::<u64>().unwrap()).sum();
    println!("{}", down(2_000_000) - 2_000_000 + sum);
}""",
    ),
    "sum.java": (
        "javac",
        """// public class Decoy
class Pair { public static class Inner {} }
public class Main {
    static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
    public static void main(String[] args) throws Exception {
        java.io.File.createTempFile("temp", null);
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(down(1000000) - 1000000 + in.nextInt() + in.nextInt());
    }
}""",
    ),
    "sum.js": (
        "node",
        """const down = (n) => n && down(n - 1) + 1;
const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number);
process.memoryUsage();
console.log(down(500000) - 500000 + a + b);""",
    ),
    "sum.py": (
        "pypy3",
        "#!/usr/bin/env pypy3\nimport sys, __pypy__\nsys.setrecursionlimit(10**6)\n"
        "down = lambda n: n and down(n - 1) + 1\ndown(100000)\n" + SUM,
    ),
    "sum": ("sh", "#!/bin/sh\nread a b\necho $((a + b))\n"),
}


def with_tools(table):
    return [pytest.param(name, marks=needs(row[0])) for name, row in table.items()]


@pytest.mark.parametrize("name", with_tools(DEEP))
def test_deep_recursion_passes_under_256_mib(space, name):
    """With a secret case, so that each compiler and runtime also meets the broker."""
    space.write(sum_cases(1, "cases/sum/secret") | {name: DEEP[name][1]})
    outcome = space.judge("run", name, "--memory-limit", "256")
    assert outcome.code == 0, outcome.out


SPLIT = {
    "sum.cpp": (
        "g++",
        '#include "lib/a.h"\nint main() { puts(V); }',
        "lib/a.h",
        '#include <stdio.h>\n#define V "3"',
    ),
    "sum.rs": (
        "rustc",
        'mod a;\nfn main() { println!("{}", a::V); }',
        "a.rs",
        "pub const V: u8 = 3;",
    ),
    "sum.java": (
        "javac",
        "class Sum { public static void main(String[] x) { System.out.println(A.v); } }",
        "A.java",
        "class A { static int v = 3; }",
    ),
    "sum.js": ("node", 'console.log(require("./a"))', "a.js", "module.exports = 3"),
    "sum.py": ("python3", "from lib.a import V\nprint(V)", "lib/a.py", "V = 3"),
}


@pytest.mark.parametrize("name", with_tools(SPLIT))
def test_imported_files_are_readable_and_an_edit_takes_effect(space, name):
    _, source, part, text = SPLIT[name]
    assert space.write(SUM_CASES | {name: source, part: text}).verdict(name) == "AC"
    before = os.stat(part)
    space.write({part: text.replace("3", "4")})
    os.utime(part, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert space.verdict(name) == "WA"


BROKEN = {"sum.c": ("gcc",), "sum.rs": ("rustc",), "sum.java": ("javac",), "sum.js": ("node",)}


@pytest.mark.parametrize("name", with_tools(BROKEN))
def test_a_compile_error_shows_the_compilers_message(space, name):
    outcome = space.write(SUM_CASES | {name: "oops oops oops"}).judge("run", name)
    assert outcome.code == 1
    assert "CE: it does not compile" in outcome.text
    assert "oops" in outcome.text


@needs("javac")
def test_a_full_java_heap_is_mle(space):
    source = "class Main { public static void main(String[] x) { long[] a = new long[1 << 26]; } }"
    assert (
        space.write(SUM_CASES | {"sum.java": source}).verdict("sum.java", "--memory-limit", "128")
        == "MLE"
    )


@needs("javac")
def test_a_java_array_may_fill_most_of_the_limit(space):
    body = "java.util.Arrays.fill(new int[48_000_000], 1); System.out.println(3);"
    space.write(
        SUM_CASES | {"sum.java": f"class A {{ public static void main(String[] x) {{ {body} }} }}"}
    )
    assert space.verdict("sum.java", "--memory-limit", "256") == "AC"


@needs("g++")
def test_a_header_library_above_a_bare_contest_folder(space):
    files = {"abc/a/test/1.in": "", "abc/a/test/1.out": "3", "lib/io.hpp": "#include <cstdio>"}
    space.write(
        files | {"abc/a/main.txt": '#include "../../lib/io.hpp"\nint main() { puts("3"); }'}
    )
    assert space.verdict("abc/a/main.txt", "--language", "cpp") == "AC"


def test_a_missing_toolchain_says_how_to_get_it(space):
    message = space.write(SUM_CASES | {"sum.cpp": ""}).refusal("run", "sum.cpp", PATH="/nowhere")
    assert "g++ is not on PATH. Install it: apt install g++" in message


@needs("pypy3")
def test_choosing_pypy(space):
    space.write(SUM_CASES | {"sum.py": "import __pypy__\n" + SUM})
    assert space.verdict("sum.py") == "RE"
    assert space.verdict("sum.py", "--language", "pypy") == "AC"
    assert (
        space.write({"judge.toml": '[languages.pypy]\nextensions = [".py"]'}).verdict("sum.py")
        == "AC"
    )


def test_judge_toml_adds_a_language(space):
    row = '[languages.shell]\nextensions = [".sh"]\ntool = "sh"\nrun = ["{tool}", "{source}"]'
    assert (
        space.write(SUM_CASES | {"judge.toml": row, "sum.sh": "echo 3"}).verdict("sum.sh") == "AC"
    )


@needs("g++")
@pytest.mark.parametrize(
    "fault", ["int *p = new int[1]; return p[5];", "std::vector<int> v(1); return v[1];"]
)
def test_debug_shows_the_faulting_line(space, fault):
    space.write(SUM_CASES | {"sum.cpp": f"#include <vector>\nint main() {{\n{fault}\n}}"})
    outcome = space.judge("run", "sum.cpp", "--debug")
    assert "RE on 1" in outcome.text
    assert "sum.cpp:3" in outcome.text


@needs("g++")
def test_the_precompiled_header_changes_no_meaning(space):
    sources = {
        "sum.cpp": "#include <bits/stdc++.h>\n" * 2 + "int main() { std::cout << 3; }",
        "sum_b.cpp": '#define NDEBUG\n#include <bits/stdc++.h>\nint main(){assert(0);puts("3");}',
    }
    assert space.write(SUM_CASES | sources).judge("run", *sources).code == 0
    assert list(Path(os.environ["XDG_CACHE_HOME"]).glob("judge/*/bits/stdc++.h.gch"))


@needs("g++")
def test_the_repositorys_solutions_pass(space):
    names = [
        f"solutions/{name}.{kind}" for name in ("bfs", "reachability") for kind in ("py", "cpp")
    ]
    assert space.judge("run", *names, cwd=REPOSITORY).code == 0


def test_doctor(space):
    outcome = space.write(SUM_CASES).judge("doctor", PATH="/nowhere")
    assert "working a solution can read its own source working other files are" in outcome.text
    assert "working blocks seeing a secret case's size" in outcome.text
    assert "ok python Python 3." in outcome.text
    assert "missing cpp to get g++: apt install g++" in outcome.text
    assert os.environ["XDG_CACHE_HOME"] in outcome.text


def test_every_field_of_a_row_is_a_key_in_judge_toml():
    for row in LANGUAGES:
        table = json.loads(json.dumps(asdict(row)))
        del table["name"]
        copy = with_overrides({"copy": table}, "judge.toml")[0]
        assert asdict(copy) == asdict(row) | {"name": "copy"}


def test_a_judge_toml_of_the_first_version_keeps_its_meaning(space):
    settings = (REPOSITORY / "tests/version1/project/judge.toml").read_text()
    space.write(SUM_CASES | {"judge.toml": settings, "sum.snake": SUM})
    assert space.verdict("sum.snake") == "AC"


def test_a_hand_made_go_row_inherits_nothing_that_would_change_its_build():
    table = {"extensions": [".go"], "build": ["go", "build", "-o", "a"], "run": ["{out}/a"]}
    row = with_overrides({"go": table}, "judge.toml")[0]
    assert (row.name, row.products, row.staging, row.hooks) == ("go", (), "", "")


@needs("cargo")
def test_a_cargo_package_finds_its_cases(space):
    manifest = '[package]\nname = "abc"\nedition = "2021"'
    main = 'fn main() { println!("{}", abc::V); }'
    files = {"Cargo.toml": manifest, "src/lib.rs": "pub const V: u8 = 3;", "src/bin/sum.rs": main}
    space.write(SUM_CASES | {f"solutions/{name}": text for name, text in files.items()})
    assert space.verdict("solutions/src/bin/sum.rs") == "AC"
    (result,) = space.judge("verify", "--json", "-").saved["results"]
    assert result["verdict"] == "AC"
    own = {"Cargo.toml": manifest, "src/main.rs": 'fn main() { print!("4"); }'}
    own |= {"tests/1.in": "", "tests/1.out": "4"}
    assert (
        space.write({f"b/{name}": text for name, text in own.items()}).verdict("b/src/main.rs")
        == "AC"
    )


@needs("javac")
def test_a_java_class_finds_the_problem_of_its_name(space):
    source = "public class Sum { public static void main(String[] x) { System.out.println(3); } }"
    assert space.write(SUM_CASES | {"Sum.java": source}).verdict("Sum.java") == "AC"


OPENMP = """#include <cstdio>
#include "threads.h"
int main() { printf("%d", threads()); }"""
THREADS = """#include <omp.h>
int threads() {
    int count = 0;
    #pragma omp parallel num_threads(3) reduction(+ : count)
    count += omp_get_max_threads() > 0;
    return count;
}"""


@needs("g++")
def test_openmp_works_as_on_atcoder_also_in_a_header(space):
    space.write(SUM_CASES | {"sum.cpp": OPENMP, "threads.h": THREADS})
    assert space.verdict("sum.cpp") == "AC"


@needs("g++")
def test_a_library_that_is_wanted_but_missing_is_left_out(space):
    settings = '[languages.cpp]\nflags_on_demand = [["main", "-lmissing"], ["V", "-DV=3"]]'
    source = '#include <cstdio>\nint main() { printf("%d", V); }'
    space.write(SUM_CASES | {"sum.cpp": source, "judge.toml": settings})
    assert space.verdict("sum.cpp") == "AC"


@needs("gcc")
def test_a_library_in_the_flags_is_linked(space):
    source = '#include <stdio.h>\nint v(void);\nint main(void) { printf("%d", v()); }'
    space.write(SUM_CASES | {"sum.c": source, "lib/v.c": "int v(void) { return 3; }"})
    subprocess.run("gcc -c v.c && ar rc libv.a v.o", shell=True, cwd="lib", check=True)
    space.write({"judge.toml": '[languages.c]\nextra_flags = ["-Llib", "-lv"]'})
    assert space.verdict("sum.c") == "AC"
