"""A report is replaced only by a real one, and edited marks are never lost."""

import pytest
from workspace import SUM, SUM_CASES

REPORTS = ("--csv", "a.csv", "--json", "a.json", "--junit", "a.xml", "--html", "a.html")


@pytest.fixture
def marked(space):
    space.write(SUM_CASES | {"students/bo/sum.py": "print(0)", "tools/plot.py": "", "empty/x": ""})
    assert space.judge("verify", "students", *REPORTS).code == 1
    return space


@pytest.mark.parametrize(
    "command",
    [
        "verify studnets",
        "verify empty",
        "verify tools",
        "verify students --cases csaes",
        "verify students -k typo",
        "verify --submitted typo",
        "run studnets/bo/sum.py",
        "run tools/plot.py",
        "run students/bo/sum.py -k typo",
    ],
)
def test_a_command_that_found_no_solution_replaces_nothing(marked, command):
    before = marked.snapshot()
    assert "a.csv is left as it was" in marked.refusal(*command.split(), *REPORTS)
    assert marked.snapshot() == before


def test_nor_does_its_saved_result(marked):
    marked.refusal("verify", "studnets", "--json", "nothing.json")
    before = marked.snapshot()
    assert "studnets" in marked.refusal("report", "nothing.json", *REPORTS)
    assert marked.snapshot() == before


def test_nor_does_a_fault_that_stops_every_solution(marked):
    before = marked.write({"cases/sum/problem.toml": "oops"}).snapshot()
    marked.refusal("verify", "students", *REPORTS)
    assert marked.snapshot() == before


def edit(space):
    edited = (space.root / "a.csv").read_bytes().replace(b'"bo",0,0', b'"bo",1,1')
    space.write({"a.csv": edited})
    return edited


@pytest.mark.parametrize("command", ["verify students --csv", "report a.json --html"])
def test_edited_marks_are_refused(marked, command):
    edited = edit(marked)
    assert "have been edited" in marked.refusal(*command.split(), "a.csv")
    assert marked.snapshot()["a.csv"] == edited


def test_marks_that_nobody_edited_are_replaced(marked):
    names = set(marked.snapshot())
    assert marked.write({"students/bo/sum.py": SUM}).judge("verify", "students", *REPORTS).code == 0
    assert '"bo",1,1' in marked.read("a.csv") and set(marked.snapshot()) == names


def test_marks_from_another_machine_are_kept_as_a_copy(marked, tmp_path):
    for number in (1, 2):
        edited = edit(marked)
        cache = str(tmp_path / f"cache-{number}")
        outcome = marked.judge("report", "a.json", "--csv", "a.csv", XDG_CACHE_HOME=cache)
        assert f"kept as a.kept-{number}.csv" in outcome.text
        assert marked.snapshot()[f"a.kept-{number}.csv"] == edited
        assert '"bo",0,0' in marked.read("a.csv")
