"""What release 0.1.0 stored opens whole. The files in version1/ were written by it."""

import json
import shutil

import pytest
from old_documents import within
from workspace import REPOSITORY, needs

STORED = REPOSITORY / "tests/version1"


@pytest.fixture
def old(space):
    shutil.copytree(STORED / "project", space.root, dirs_exist_ok=True)
    return space.write({path.name: path.read_bytes() for path in STORED.glob("*.*")})


@pytest.mark.parametrize("name", ["result.json", "compared.json"])
def test_a_saved_result_loses_nothing(old, name):
    assert within(json.loads(old.read(name)), old.judge("report", name, "--json", "-").saved)


def test_shards_merge_and_show_their_details(old):
    outcome = old.judge("report", "shard-1.json", "shard-2.json")
    assert outcome.code == 1
    for detail in ("dialogue < 7 > 7", "expected 112, got 110", "TLE on 1", "undeclared"):
        assert detail in outcome.text


def test_its_reports_are_known_as_ours(old):
    words = ("--json", "compared.json", "--junit", "report.xml", "--html", "report.html")
    assert old.judge("report", "result.json", *words).code == 1


@needs("gcc")
def test_a_baseline_excuses_the_unchanged_but_no_wa_behind_a_tle(old):
    assert old.judge("verify", "--baseline", "result.json", CI="1").code == 0
    old.write({"solutions/ada/sum.py": "while input() == '1 1':\n    while True: pass\nprint(0)"})
    outcome = old.judge("verify", "solutions/ada/sum.py", "--baseline", "result.json")
    assert outcome.code == 1
    assert "newly failing: solutions/ada/sum.py: 2 (WA)" in outcome.text


def test_settings_keep_their_meaning(old):
    old.write({"sum.py": "print(sum(map(int, input().split())) + 1e-7)", "sum.snake": ""})
    assert old.result("sum.snake")["language"] == "snake"
    result = old.result("sum.py")
    assert (result["verdict"], result["time_limit"], result["memory_limit"]) == ("AC", 0.3, 128)
    assert "no '#'" in old.refusal("add", "maze", "--against", "sum.py", stdin="1 2\nSG")
