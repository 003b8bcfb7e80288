"""What release 0.2.0 stored opens whole. The files in version2/ were written or read by it."""

import json
import shutil

import pytest
from old_documents import within
from workspace import REPOSITORY, needs

STORED = REPOSITORY / "tests/version2"
MARKS = (STORED / "marks.csv").read_bytes()


@pytest.fixture
def old(space):
    shutil.copytree(STORED / "project", space.root, dirs_exist_ok=True)
    return space.write({path.name: path.read_bytes() for path in STORED.glob("*.*")})


@pytest.mark.parametrize("name", ["result.json", "reused.json"])
def test_a_saved_result_loses_nothing(old, name):
    assert within(json.loads(old.read(name)), old.judge("report", name, "--json", "-").saved)


@pytest.mark.parametrize("names", [["result.json"], ["shard-1.json", "shard-2.json"]])
def test_saved_scores_give_the_same_marks(old, names):
    assert old.judge("report", *names, "--csv", "-").out.encode() == MARKS


def test_its_reports_are_known_as_ours(old):
    words = ("--json", "reused.json", "--junit", "report.xml", "--html", "report.html")
    assert old.judge("report", "result.json", *words, "--csv", "marks.csv").code == 1


@needs("gcc")
def test_settings_give_the_same_marks(old):
    assert old.judge("verify", "students", "--csv", "-").out.encode() == MARKS


@needs("gcc")
@pytest.mark.parametrize("name", ["result.json", "reused.json"])
def test_a_saved_result_serves_as_a_baseline(old, name):
    outcome = old.judge("verify", "students", "--baseline", name, "--reuse", CI="1")
    assert "3 of 5 solutions as expected, 2 excused" in outcome.text
    old.write({"students/bo/near.py": "print(0)"})
    outcome = old.judge("verify", "students", "--baseline", name, "--reuse", CI="1")
    assert "score went from 31.25 to 0" in outcome.text


def test_a_format_keeps_its_meaning(old):
    assert old.judge("check").code == 0  # One case breaks the guess.
    assert "1 <= N" in old.refusal("add", "tally", stdin="0\n")
