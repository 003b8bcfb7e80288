"""Polygon packages."""

import shutil

import pytest
from workspace import SUM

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
