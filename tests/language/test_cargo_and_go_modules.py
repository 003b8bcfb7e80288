"""What `cargo build` and `go build` can build offline is built, and reads no more than it may."""

import os
import subprocess
import zipfile

import pytest
from workspace import SUM_CASES, Workspace, needs

from judge.language.prepare import files_used
from judge.language.rows import LANGUAGES
from judge.language.source import identify
from judge.process.policy import Policy


def manifest(name, more=""):
    return f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n{more}'


def prints(value):
    return f'fn main() {{ println!("{{}}", {value}); }}'


def go_main(imports, value, more=""):
    return (
        f'package main\nimport ("fmt"; {imports})\n{more}\nfunc main() {{ fmt.Println({value}) }}'
    )


THREE = "pub const V: u8 = 3;"
GO_THREE = "package v\nconst V = 3"
GO_MOD = "module example.com/m\ngo 1.18\n"
COPIES_TABLE = """fn main() {
    let table = std::path::Path::new("data").join("table").with_extension("txt");
    std::fs::copy(table, std::env::var("OUT_DIR").unwrap() + "/t.rs").unwrap();
}"""
WORKSPACE = """[workspace]
members = ["contests/*", "other", "lib"]
default-members = ["other"]
resolver = "2"
package = { version = "0.0.0", edition = "2021" }
dependencies = { lib = { path = "lib", features = ["on"] } }
"""
INHERITS = "[package]\nname = '%s'\nversion.workspace = true\nedition.workspace = true\n"
# The solution first, and last a file whose 3 is the answer.
CARGO = {
    "a dependency inside the package": {
        "src/bin/sum.rs": prints("inner::V"),
        "Cargo.toml": manifest("c", "[dependencies]\ninner.path = 'libs/inner'"),
        "libs/inner/Cargo.toml": manifest("inner", "[[example]]\nname = 'absent'"),
        "libs/inner/README.md": "Read me.",
        "libs/inner/src/lib.rs": '#![doc = include_str!("../README.md")]\n' + THREE,
    },
    "an example with its dependencies and features": {
        "c/examples/sum.rs": '#[cfg(feature = "x")]\n' + prints("outer::V"),
        "c/src/main.rs": "oops",
        "c/Cargo.toml": manifest("c", "[dev-dependencies]\nouter.path = '../outer'\n")
        + "[features]\nx = []\n[[example]]\nname = 'sum'\nrequired-features = ['x']",
        "outer/Cargo.toml": manifest("outer"),
        "outer/src/lib.rs": THREE,
    },
    "a build script that reads a file": {
        "src/bin/sum.rs": prints('include!(concat!(env!("OUT_DIR"), "/t.rs"))'),
        "Cargo.toml": manifest("c"),
        "build.rs": COPIES_TABLE,
        "data/table.txt": "3",
    },
    "the package's own folder and names": {
        "far/down/in/the/package/sum.rs": """fn main() {
            assert_eq!((env!("CARGO_PKG_NAME"), env!("CARGO_BIN_NAME")), ("c", "c-sum"));
            let built = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/my table.txt"));
            let path = format!("{}/data/my table.txt", env!("CARGO_MANIFEST_DIR"));
            assert_eq!(std::fs::read_to_string(path).unwrap(), built);
            print!("{built}");
        }""",
        "Cargo.toml": manifest("c", "default-run = 'b'\n[[bin]]\nname = 'b'\n")
        + "[[bin]]\nname = 'c-sum'\npath = 'far/down/in/the/package/sum.rs'",
        "data/my table.txt": "3",
    },
    "a workspace": {
        "contests/c/src/bin/sum.rs": prints("lib::deep::er::V"),
        "contests/c/Cargo.toml": INHERITS % "c" + "[dependencies]\nlib.workspace = true",
        "Cargo.toml": WORKSPACE,
        "other/Cargo.toml": INHERITS % "other",
        "other/src/main.rs": "oops",
        "lib/Cargo.toml": INHERITS % "lib" + "[features]\non = []",
        "lib/src/lib.rs": '#[cfg(feature = "on")] pub mod deep { pub mod er; }',
        "lib/src/deep/er.rs": THREE,
    },
    "vendored crates": {
        "src/bin/sum.rs": prints("fetched::V"),
        "Cargo.toml": manifest("c", "[dependencies]\nfetched = '0.1'"),
        ".cargo/config.toml": "[source]\ncrates-io.replace-with = 'v'\nv.directory = 'vendor'",
        "vendor/fetched/.cargo-checksum.json": '{"files": {}, "package": "0"}',
        "vendor/fetched/Cargo.toml": manifest("fetched"),
        "vendor/fetched/src/lib.rs": THREE,
    },
}
GO = {
    "packages of the module, and an embedded file": {
        "sum/main.go": go_main('"example.com/m/internal/v"', "trimmed(v.V)"),
        "sum/part.go": "package main\nfunc trimmed(text string) string { return text[:1] }",
        "sum/main_test.go": "oops",
        "go.mod": GO_MOD,
        "internal/v/v_windows.go": "package v\nvar V = 0",
        "internal/v/v.go": 'package v\nimport _ "embed"\n//go:embed data/*.txt\nvar V string',
        "internal/v/data/table.txt": "3",
    },
    "a part of the package that main.go never names": {
        "sum/main.go": go_main("", "v", "var v int"),
        "sum/other.c": "int main() {}",
        "go.mod": GO_MOD,
        "sum/start.go": "package main\nfunc init() { v = 3 }",
    },
    "one of several programs that the package ignores": {
        "sum.go": "//go:build ignore\n\n" + go_main("", "v"),
        "go.mod": GO_MOD,
        "lib.go": "package main\nconst v = 3",
    },
    "a module that is replaced by a folder": {
        "m/sum.go": go_main('"example.com/lib/v"', "v.V"),
        "m/other.go": "package main\nfunc main() { oops }",
        "m/go.mod": GO_MOD + "require example.com/lib v0.0.0\nreplace example.com/lib => ../lib",
        "lib/go.mod": "module example.com/lib",
        "lib/v/v.go": GO_THREE,
    },
    "vendored modules": {
        "sum.go": go_main('"example.com/v"', "v.V"),
        "go.mod": GO_MOD + "require example.com/v v1.0.0",
        "vendor/modules.txt": "# example.com/v v1.0.0\n## explicit\nexample.com/v\n",
        "vendor/example.com/v/v.go": GO_THREE,
    },
    "a workspace of modules": {
        "m/sum.go": go_main('"example.com/v"', "v.V"),
        "m/go.mod": GO_MOD,
        "go.work": "go 1.18\nuse (\n\t./m\n\t./v\n)\n",
        "v/go.mod": "module example.com/v",
        "v/v.go": GO_THREE,
    },
}
PROJECTS = [
    pytest.param(files, id=name, marks=needs(tool))
    for tool, projects in (("cargo", CARGO), ("go", GO))
    for name, files in projects.items()
]


@pytest.mark.parametrize("files", PROJECTS)
def test_it_is_built_and_follows_an_edit(space, files):
    solution, part = next(iter(files)), next(reversed(files))
    before = space.write(SUM_CASES | files).snapshot()
    outcome = space.judge("run", solution)
    assert outcome.code == 0, outcome.text
    assert space.snapshot() == before
    source = identify(space.root / solution, LANGUAGES)
    assert str(space.root / part) in files_used(source, Policy(str(space.root), frozenset()))
    outcome = space.write({part: files[part].replace("3", "4")}).judge("run", solution)
    assert "WA on 1" in outcome.text


@needs("go")
def test_a_go_folder_may_hold_packages_and_tests(space):
    files = {"main.go": go_main('"example.com/m/v"', "v.V"), "v/v.go": GO_THREE, "go.mod": GO_MOD}
    files |= {"main_test.go": "package main", "old.go": "//go:build ignore\n\npackage old"}
    space.write(SUM_CASES | {f"sum/{name}": text for name, text in files.items()})
    outcome = space.judge("run", "sum")
    assert outcome.code == 0, outcome.text


@needs("cargo")
def test_cargo_follows_links_and_names_the_real_file(space):
    files = {"c/Cargo.toml": manifest("c"), "lib/v.rs": THREE}
    space.write(SUM_CASES | files | {"c/src/bin/sum.rs": "mod v;\n" + prints("v::W")})
    os.symlink("../../../lib/v.rs", "c/src/bin/v.rs")
    error = space.result("c/src/bin/sum.rs")["compile_error"]
    assert "cannot find value `W`" in error
    assert "c/src/bin/sum.rs:2" in error
    assert "judge-scratch" not in error


@needs("cargo")
def test_crates_are_built_once_for_packages_that_need_the_same(space):
    space.write(SUM_CASES | {"lib/Cargo.toml": manifest("lib"), "lib/src/lib.rs": THREE})
    # Each time that the crate is built, its build script gives another value.
    script = 'fn main() { println!("cargo:rustc-env=AT={:?}", std::time::Instant::now()) }'
    space.write({"lib/build.rs": script, "lib/src/lib.rs": 'pub const AT: &str = env!("AT");'})
    printed = set()
    for name in ("c", "d"):
        files = {"Cargo.toml": manifest(name, "[dependencies]\nlib.path = '../lib'")}
        files["src/bin/sum.rs"] = prints("lib::AT")
        space.write({f"{name}/{inner}": text for inner, text in files.items()})
        printed.add(space.case(f"{name}/src/bin/sum.rs")["detail"]["output"])
    assert len(printed) == 1


@needs("cargo")
@needs("git")
def test_a_crate_that_cargo_has_downloaded_is_used(space, tmp_path, monkeypatch):
    monkeypatch.setenv("CARGO_HOME", str(tmp_path / "cargo"))
    macro = "use proc_macro::TokenStream as T;\n"
    macro += '#[proc_macro] pub fn three(_: T) -> T { "3".parse().unwrap() }'
    remote = Workspace(tmp_path / "remote")
    remote.write({"Cargo.toml": manifest("far", "[lib]\nproc-macro = true"), "src/lib.rs": macro})
    commit = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a"
    subprocess.run(commit, shell=True, cwd=remote.root, check=True)
    files = {"Cargo.toml": manifest("c", f"[dependencies]\nfar.git = '{remote.root.as_uri()}'")}
    space.write(SUM_CASES | files | {"src/bin/sum.rs": prints("far::three!()")})
    assert "Run `cargo build` once" in space.result("src/bin/sum.rs")["compile_hint"]
    subprocess.run(["cargo", "fetch", "--quiet"], check=True)
    assert space.verdict("src/bin/sum.rs") == "AC"


@needs("go")
def test_a_module_that_go_has_downloaded_is_used(space, tmp_path, monkeypatch):
    monkeypatch.setenv("GOMODCACHE", str(tmp_path / "modules"))
    module = "module example.com/V\n"
    versions = Workspace(tmp_path / "proxy/example.com/!v/@v")
    versions.write({"v1.0.0.mod": module, "v1.0.0.info": '{"Version": "v1.0.0"}'})
    with zipfile.ZipFile(versions.root / "v1.0.0.zip", "w") as archive:
        archive.writestr("example.com/V@v1.0.0/go.mod", module)
        archive.writestr("example.com/V@v1.0.0/v.go", GO_THREE)
    files = {"go.mod": GO_MOD + "require example.com/V v1.0.0"}
    space.write(SUM_CASES | files | {"sum.go": go_main('"example.com/V"', "v.V")})
    assert "Run `go mod tidy` once" in space.result("sum.go")["compile_hint"]
    local = {"GOPROXY": (tmp_path / "proxy").as_uri(), "GOSUMDB": "off", "GOFLAGS": "-modcacherw"}
    subprocess.run(["go", "mod", "tidy"], env=os.environ | local, check=True)
    assert space.verdict("sum.go") == "AC"


@needs("cargo")
def test_a_configuration_opens_no_crates_outside_the_project(space, tmp_path):
    files = dict(CARGO["vendored crates"])
    vendored = {name: files.pop(name) for name in list(files) if name.startswith("vendor/")}
    files[".cargo/config.toml"] = files[".cargo/config.toml"].replace("vendor", "../vendor")
    Workspace(tmp_path).write(vendored)
    assert space.write(SUM_CASES | files).verdict("src/bin/sum.rs", CI="1") == "CE"


CLOSED = ["cases/sum/1.out", "testcases/sum.yml", "b/test/1.txt", "data/.key", "data/rival/sum.py"]


@needs("cargo")
def test_a_cargo_build_reads_no_cases_rivals_or_dot_files(space):
    names = ", ".join(f'"{name}"' for name in CLOSED)
    script = f"""fn main() {{
        for name in [{names}, "data"] {{
            for folder in [".", "{space.root}"] {{
                assert!(std::fs::read(format!("{{folder}}/{{name}}")).is_err(), "{{name}}");
            }}
        }}
    }}"""
    files = {"Cargo.toml": manifest("c"), "build.rs": script, "src/bin/sum.rs": prints(3)}
    space.write(dict.fromkeys(CLOSED, "") | SUM_CASES | files)
    space.write({"cases/sum/problem.toml": 'reference = "../../data/rival/sum.py"'})
    outcome = space.judge("run", "src/bin/sum.rs")
    assert outcome.code == 0, outcome.text


@needs("go")
def test_go_embeds_no_cases_rivals_or_dot_files(space):
    walks = """//go:embed all:*
var all embed.FS
func count() (files int) {
    fs.WalkDir(all, ".", func(path string, entry fs.DirEntry, _ error) error {
        if !entry.IsDir() { files++; println(path) }
        return nil
    })
    return
}"""
    files = {"go.mod": GO_MOD, "sum.go": go_main('"embed"; "io/fs"', "count()", walks)}
    space.write(dict.fromkeys(CLOSED, "") | SUM_CASES | files | {"data/open.txt": ""})
    space.write({"cases/sum/problem.toml": 'reference = "../../data/rival/sum.py"'})
    assert space.case("sum.go")["detail"]["stderr"].split() == ["data/open.txt", "go.mod", "sum.go"]


@needs("cargo")
def test_a_file_that_is_kept_from_a_build_is_named(space):
    files = {"Cargo.toml": manifest("c"), "src/bin/sum.rs": prints('include_str!("../input.txt")')}
    space.write(SUM_CASES | files | {"src/input.txt": "3"})
    assert "--allow src/input.txt" in space.result("src/bin/sum.rs")["compile_hint"]
    assert space.verdict("src/bin/sum.rs", "--allow", "src/input.txt") == "AC"


@needs("cargo")
def test_a_file_that_is_kept_from_a_build_script_is_named(space):
    script = 'fn main() { std::fs::read("../shared/t.txt").unwrap(); }'
    files = {"c/Cargo.toml": manifest("c"), "c/build.rs": script, "c/src/bin/sum.rs": prints(3)}
    space.write(SUM_CASES | files | {"shared/t.txt": ""})
    assert "--allow shared/t.txt" in space.result("c/src/bin/sum.rs")["compile_hint"]
    assert space.verdict("c/src/bin/sum.rs", "--allow", "shared/t.txt") == "AC"
