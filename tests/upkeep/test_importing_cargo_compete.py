"""Importing cargo-compete's test suites."""

import re
import shlex

import pytest
from workspace import ASCII_LOCALE, needs

SUITE = """---
type: Batch
timelimit: 2s 500ms
match: Lines

cases:
  - name: sample1
    in: |
      1 2
    out: |
      3

extend:
  - type: Text
    path: "./a"
    in: /in/*.txt
    out: /out/*.txt
"""


def imported(space, suite, files=None):
    space.write({"testcases/a.yml": suite} | (files or {}))
    outcome = space.judge("import", "a", "testcases/a.yml")
    assert outcome.code == 0, outcome.text
    return outcome.text


@needs("cargo")
@pytest.mark.parametrize("cwd", [".", "abc2"])
def test_run_names_an_import_that_serves_this_contest_alone(space, cwd):
    for contest in ("abc2", "abc4"):
        files = {"src/bin/a.rs": 'fn main() { println!("3") }', "testcases/a.yml": SUITE}
        files["Cargo.toml"] = f"[package]\nname = '{contest}'"
        space.write({f"{contest}/{name}": text for name, text in files.items()})
    solution = "abc2/src/bin/a.rs".removeprefix(f"{cwd}/")
    command = re.search("`judge (import .*)`", space.refusal("run", solution, cwd=cwd))[1]
    assert space.judge(*shlex.split(command), cwd=cwd).code == 0
    assert "1 were there already" in space.judge(*shlex.split(command), cwd=cwd).text
    result = space.result("abc2/src/bin/a.rs")
    assert (result["verdict"], result["time_limit"]) == ("AC", 2.5)
    assert "abc4/testcases/a.yml" in space.refusal("run", "abc4/src/bin/a.rs")


def test_every_case_arrives_as_it_is_written(space):
    cases = "cases:\n  - {in: 010, out: No}\n  - {name: ../x, in: '', out: ~}\n"
    files = {"testcases/a/in/sample1.txt": "5", "testcases/a/out/sample1.txt": "6"}
    text = imported(space, SUITE.replace("cases:\n", cases) + "  - type: SystemTestCases", files)
    assert "wrote 4 cases" in text
    assert "1 lack an answer" in text
    assert "SystemTestCases were not copied" in text
    names = ("case-1.in", "case-1.out", "sample1.out", "sample1-1.out")
    assert [space.read(f"cases/a/{name}") for name in names] == ["010", "No", "3\n", "6"]


@pytest.mark.parametrize(
    ("match", "printed", "verdict"),
    [
        ("Exact", "3 ", "WA"),
        ("SplitWhitespace", " 3", "AC"),
        ("{Float: {relative_error: 1e-2, absolute_error: ~}}", "3.02", "AC"),
        ("{Float: {relative_error: ~, absolute_error: 1e-2}}", "3.02", "WA"),
        ("{Float: {}}", "3.0", "AC"),
    ],
)
def test_the_comparison_is_kept(space, match, printed, verdict):
    imported(space, SUITE.replace("Lines", match))
    assert space.write({"a.py": f"print({printed!r})"}).verdict("a.py") == verdict


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Lines", "{Checker: {cmd: ./check, shell: Bash}}", "a shell command"),
        ("name: sample1", "timelimit: 9s", "its own timelimit"),
        ("Batch", "Interactive", "holds no cases"),
        ("2s 500ms", "soon", "cannot read the timelimit"),
        ("    in: |", "    input: |", "not a test suite"),
        ("Batch", "[", "not a test suite"),
        ("./a", "../../outside", "leads out of"),
        ("./a", "./b", "has no input"),
    ],
)
def test_a_suite_that_cannot_be_copied_whole_is_refused(space, old, new, message):
    files = {"../outside/in/1.txt": "", "testcases/b/out/1.txt": ""}
    before = space.write(files | {"testcases/a.yml": SUITE.replace(old, new)}).snapshot()
    assert message in space.refusal("import", "a", "testcases/a.yml")
    assert space.snapshot() == before


def test_a_name_that_the_locale_cannot_spell_is_kept(space):
    files = {"testcases/問/in/1.txt": "5", "testcases/問/out/1.txt": "6"}
    space.write(files | {"testcases/a.yml": SUITE.replace("sample1", "例1").replace("./a", "./問")})
    outcome = space.judge("import", "a", "testcases/a.yml", **ASCII_LOCALE)
    assert outcome.code == 0, outcome
    assert [space.read(f"cases/a/{name}.out") for name in ("例1", "1")] == ["3\n", "6"]
