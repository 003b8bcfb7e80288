"""Polygon packages."""

import re
import shlex
import shutil

import pytest
from workspace import SUM, needs

from judge.errors import JudgeError
from judge.problem.loading import load_problem

XML = """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="sum">
  <!-- <time-limit>9000</time-limit> -->
  <judging input-file="" output-file="" run-count="1">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test group="small" points="10.0"/> <test group="small" points="20.0"/>
        <test group="large" points="30.0"/> <test group="large" points="40.0"/>
      </tests>
      <groups>
        <group name="small" points="30.0" points-policy="complete-group"/>
        <group name="large" points-policy="each-test">
          <dependencies><dependency group="small"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <assets>
    <checker type="testlib">
      <source path="files/check.py"/>
      <testset><input-path-pattern>files/tests/checker-tests/%02d</input-path-pattern></testset>
    </checker>
    <validators><validator><source path="files/validate.py"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
      <solution tag="wrong-answer">
        <source path="solutions/last.py"/>
        <extra-tags><extra-tag group="small" tag="accepted"/></extra-tags>
      </solution>
      <solution tag="rejected"><source path="solutions/first.py"/></solution>
      <solution tag="do-not-run"><source path="solutions/draft.py"/></solution>
    </solutions>
  </assets>
</problem>
"""
FILES = {
    **{f"tests/0{number}": f"{number} 1\r\n" for number in range(1, 5)},
    **{f"tests/0{number}.a": f"{number + 1}\r\n" for number in range(1, 5)},
    "files/tests/checker-tests/01": "x",
    "files/check.py": "import sys, words\nexit(words.of(sys.argv[2]) != words.of(sys.argv[3]))",
    "files/words.py": "def of(path): return open(path).read().split()",
    "files/validate.py": "import sys\nexit(sys.argv[4:] == ['small'] and int(input()[0]) > 1)",
    "solutions/main.py": SUM,
    "solutions/last.py": "print(min(int(input()[0]) + 1, 4))",
    "solutions/first.py": "print(max(int(input()[0]) + 1, 3))",
    "solutions/draft.py": "1 / 0",
}


def package(space, xml=XML, files=None):
    everything = FILES | {"problem.xml": xml} | (files or {})
    return space.write({f"p/{name}": text for name, text in everything.items()})


def load(space):
    return load_problem(space.root / "p", space.root / "p")


def test_a_package_is_read_as_a_whole(space):
    outcome = package(space).judge("verify", "--json", "-", cwd="p")
    results = {r["solution"]: (r["expected"], r["score"]) for r in outcome.saved["results"]}
    assert outcome.code == 0
    assert results == {
        "solutions/main.py": ("AC", 100),
        "solutions/last.py": ("WA", 60),
        "solutions/first.py": ("rejected", 0),
    }
    assert "p/tests/02: p/files/validate.py rejects" in space.refusal("check", "p")


def test_problem_toml_beats_the_description(space):
    settings = load(package(space, files={"tests/problem.toml": "time_limit = 3"})).settings
    assert (settings.time_limit, settings.memory_limit) == (3, 256)


def test_file_names(space):
    xml = XML.replace('input-file="" output-file=""', 'input-file="a.in" output-file="stdout"')
    settings = load(package(space, xml)).settings
    assert (settings.input_file, settings.output_file) == ("a.in", None)


@pytest.mark.parametrize("missing", [["03", "03.a"], ["04.a"]])
def test_tests_that_have_not_been_generated_are_named(space, missing):
    package(space)
    for name in missing:
        (space.root / "p/tests" / name).unlink()
    assert f"{missing[0]} is missing: the tests have not been generated" in load(space).faults[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('run-count="1"', 'run-count="2"', "run-count"),
        ("<validators>", "<scorer/><validators>", "scorer"),
        ("</problem>", "", "not valid XML"),
        (">1500<", ">soon<", "time-limit is 'soon'"),
        ("files/check.py", "../check.py", "leads out of the package"),
        ('dependency group="small"', 'dependency group="tiny"', "which is no group"),
    ],
)
def test_what_cannot_be_honoured_is_refused(space, old, new, cause):
    with pytest.raises(JudgeError, match=cause):
        load(package(space, XML.replace(old, new)))


def test_a_zipped_package_is_imported_with_its_checker_and_groups(space):
    package(space).write({"sum.py": FILES["solutions/last.py"]})
    shutil.make_archive("sum-3", "zip", "p")
    shutil.rmtree("p")
    assert space.judge("import", "sum", "sum-3.zip").code == 0
    result = space.result("sum.py")
    assert (result["score"], result["time_limit"], result["memory_limit"]) == (60, 1.5, 256)
    assert result["cases"][3]["message"] == "the checker rejected the output"


def test_another_tools_problem_xml_is_passed_over(space):
    package(space, "<!DOCTYPE problem>\n<problem>&nbsp;</problem>")
    assert len(load_problem(space.root / "p/tests", space.root / "p").cases) == 4


@pytest.mark.parametrize("said", ["partially correct (50)", "points 1"])
def test_a_package_whose_checker_gives_points_is_not_imported(space, said):
    package(space, files={"files/words.py": f"MESSAGE = {said!r}"})
    assert "scores that its checker gives" in space.refusal("import", "sum", "p")


UNSCORED = re.sub(r' points="[\d.]+"', "", XML)


@pytest.mark.parametrize(
    ("words", "cwd"),
    [
        ("describe .", "p"),
        ("describe p/tests", "."),
        ("describe p/solutions/main.py", "."),
        ("describe linked", "."),
        ("add p --answer answer", "."),
        ("add p/files --answer answer", "."),
        ("add --answer ../../answer", "p/tests"),
        ("generate p --format 'A B; 1 <= A <= 9; 1 <= B <= 9'", "."),
        ("import p/tests more", "."),
        ("import copy ../more", "own"),
        ("new other", "own"),
        ("new linked --checker", "."),
    ],
)
def test_nothing_is_written_inside_a_package(space, words, cwd):
    package(space, UNSCORED).write({"answer": "10", "more/9.in": "5 5", "more/9.out": "10"})
    if cwd == "own":  # With no cases/ above it, one would be made inside.
        cwd = "p"
    else:
        (space.root / "cases").mkdir()
        (space.root / "cases/linked").symlink_to("../p/tests")
    before = space.snapshot()
    assert "nothing is written inside" in space.refusal(*shlex.split(words), stdin="5 5", cwd=cwd)
    assert space.snapshot() == before


def test_a_finding_is_not_saved_inside_a_package(space):
    before = package(space, UNSCORED, {"wrong.py": "print(int(input()[0]) + 1)"}).snapshot()
    format = "A B; 1 <= A <= 9; 1 <= B <= 9"
    outcome = space.judge("stress", "p/wrong.py", "--format", format, "--save")
    assert "nothing is written inside" in outcome.text
    assert space.snapshot() == before


def test_a_description_of_limits_alone_leaves_its_tests_open(space):
    package(space, "<time-limit>1500</time-limit>").write({"answer": "10"})
    assert space.judge("add", "p/tests", "--answer", "answer", stdin="5 5").code == 0


TELLS_GROUP = "import sys\nsys.exit(' '.join(sys.argv[sys.argv.index('--testset'):]))"


@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_a_helper_that_asks_is_told_the_testset_and_the_group(space, role):
    package(space, XML.replace("checker", role), {"files/check.py": TELLS_GROUP})
    cases = space.result("p/solutions/main.py")["cases"]
    assert cases[0]["message"] == "--testset tests --group small"
    assert cases[3]["message"] == "--testset tests --group large"
    assert "that asks for its test's group" in space.refusal("import", "sum", "p")


# What each role accepts, as in the library: old checkers and all interactors count their arguments.
TESTLIB = """struct { void setGroup(const char *) {} } validator, checker;
void registerValidation(int, char **argv) { validator.setGroup("--group"); }
int registerTestlibCmd(int argc, char **) { %s }
int registerInteraction(int argc, char **) { return argc == 4 ? 0 : 3; }
"""
OLD_TESTLIB = TESTLIB % "return argc == 4 ? 0 : 3;"
NEW_TESTLIB = TESTLIB % 'checker.setGroup("--group"); return argc == 8 ? 0 : 3;'


@needs("g++")
@pytest.mark.parametrize(
    ("role", "library", "call"),
    [
        ("checker", OLD_TESTLIB, "registerTestlibCmd"),
        ("checker", NEW_TESTLIB, "registerTestlibCmd"),
        ("interactor", NEW_TESTLIB, "registerInteraction"),
    ],
    ids=["old checker", "new checker", "interactor"],
)
def test_testlib_gets_only_the_arguments_that_it_takes(space, role, library, call):
    main = f"int main(int argc, char **argv) {{ return {call}(argc, argv) + getGroup(); }}"
    source = '#include "testlib.h"\nint getGroup() { return 0; }\n' + main
    files = {"files/testlib.h": library, "files/check.cpp": source, "a.py": ""}
    package(space, XML.replace("check.py", "check.cpp").replace("checker", role), files)
    outcome = space.judge("run", "p/a.py")
    assert outcome.code == 0, outcome.text


def test_a_checker_that_does_not_ask_gets_three_arguments(space):
    package(space, files={"files/check.py": "import sys\n_, given, output, answer = sys.argv"})
    assert space.verdict("p/solutions/main.py") == "AC"


def test_an_import_names_the_testsets_that_it_leaves_out(space):
    other = '<testset name="hidden"><input-path-pattern>more/%02d</input-path-pattern></testset>'
    package(space, XML.replace("</judging>", other + "</judging>"))
    assert "and not hidden" in space.judge("import", "sum", "p").text


@needs("g++")
def test_a_solution_is_built_for_an_online_judge_that_is_not_atcoder(space):
    source = """#if defined ATCODER || !defined ONLINE_JUDGE
#error built for another judge
#endif
constexpr long sum() { long s = 0; for (int i = 0; i < 250000; i++) s += i % 2 * 2 + 1; return s; }
static_assert(sum() == 500000);
int main() {}"""
    assert not package(space, files={"a.cpp": source}).result("p/a.cpp")["compile_error"]


@needs("g++")
def test_a_solution_gets_the_standard_that_its_type_names(space):
    xml = XML.replace('main.py" type="python.3"', 'main.cpp" type="cpp.g++17"')
    source = """#include <cstdio>
    int concept;  // A keyword since C++20.
    int main() { scanf("%d", &concept); printf("%d", concept + 1); }"""
    assert (
        package(space, xml, {"solutions/main.cpp": source}).verdict("p/solutions/main.cpp") == "AC"
    )
