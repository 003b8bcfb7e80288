"""A class under `verify`: authors, marks, what changed, and an interrupted run."""

import csv
import io
import json
import shutil
import signal

import pytest
from workspace import SUM, sum_cases

from judge.report.csv_table import to_csv
from judge.report.summary import summary
from judge.report.text import plain
from judge.results.records import CaseResult, RunResult, SolutionResult
from judge.results.verdict import Verdict

SUBTASKS = """time_limit = 0.2
[subtasks.first]
points = 60
cases = ["1"]
[subtasks.rest]
points = 40
cases = ["2", "3"]
"""
LOOPS_ON_1 = "a, b = map(int, input().split())\nwhile a == 1: pass\nprint(a + b)"


def rows(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def judged(author, *verdicts, problem="sum", solution=None):
    cases = tuple(CaseResult(str(n), Verdict(v), cpu_ms=n) for n, v in enumerate(verdicts))
    solution = solution or f"solutions/{author}/{problem}.py"
    return SolutionResult(solution, problem, cases, len(cases), author=author)


def test_marks_count_the_cases_behind_a_timeout(space):
    solutions = {
        "students/ada/sum/main.py": "import part",
        "students/ada/sum/part.py": SUM,
        "students/ada/two.py": SUM,
        "students/bo/sum.py": LOOPS_ON_1,
        "students/bo/sum_first_try.py": "def",
    }
    space.write(sum_cases(3) | sum_cases(1, "cases/two") | solutions)
    space.write({"cases/sum/problem.toml": SUBTASKS, "summary.md": ""})
    github = {"CI": "1", "GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary.md"}
    outcome = space.judge("verify", "students", "--csv", "a.csv", "--json", "a.json", **github)
    marks = [["author", "sum", "two", "total"], ["ada", "100", "1", "101"], ["bo", "40", "", "40"]]
    assert outcome.code == 1
    assert rows(space.read("a.csv")) == marks
    assert "[3/4] students/bo/sum.py: TLE 40 pt" in outcome.text
    assert "bo TLE 40 pt, CE 0 pt - 40" in outcome.text
    assert "| ada | AC 100 pt | AC | 101 |" in space.read("summary.md")
    space.judge("report", "a.json", "--csv", "a.csv")
    assert rows(space.read("a.csv")) == marks
    space.write({"a.csv": "\ufeffauthor,sum,two,total\r\nbo,45,,45\r\n"})
    assert "would overwrite a.csv" in space.refusal("report", "a.json", "--csv", "a.csv")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *(
            (name, name)
            for name in ('O\'Neil, "Bo"; jr', "山田\u3000太郎", "20271234", "May", "e1")
        ),
        *((name, f"'{name}") for name in ("=1+1", "+a", "-a", "@a", " =a", "＝a", "'a", "007")),
        *((name, f"'{name}") for name in ("1e5", "1-2", "mar1", "TRUE", "1234567890123456789")),
        ("\t=a\n", "\\t=a\\n"),
        ("caf\udce9", "caf\\udce9"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    table = to_csv(RunResult((judged(name, "AC", problem=name),)))
    assert rows(table.encode().decode()) == [["author", cell, "total"], [cell, "1", "1"]]


def test_what_was_not_judged_gets_no_mark():
    results = (judged("a", "AC", "JE"), judged("b", "AC", "SKIP"), judged("c", "TLE", "SKIP"))
    marks = [row[1:] for row in rows(to_csv(RunResult(results)))[1:]]
    assert marks == [["not judged"] * 2, ["not judged"] * 2, ["0", "0"]]


@pytest.mark.parametrize(
    "pattern", ["{}_123456_assignsubmission_file_", "x" * 40 + "{}" + "y" * 90]
)
def test_long_names_stay_apart(pattern):
    names = [pattern.format(name) for name in ("Ada Lovelace", "Bo Diddley")]
    with_authors = [judged(name, "AC") for name in names]
    without = [judged("", "AC", solution=name + "z" * 60) for name in names]
    for results in (with_authors, without):
        printed = plain(summary(RunResult(tuple(results)), 80, in_full=True))
        assert "Ada Lovelace" in printed and "Bo Diddley" in printed


def test_a_large_class_is_folded_down_to_its_failures():
    results = [judged(f"s{n}", "WA" if n == 1500 else "AC") for n in range(2000)]
    lines = summary(RunResult(tuple(results)), 80, in_full=True)
    assert len(lines) < 15
    assert "s1500   WA 0/1\n… and 1,999 more authors, with no surprise" in plain(lines)


def test_run_shows_times_side_by_side():
    results = (
        judged("", *["AC"] * 30, solution="mine/a.py"),
        judged("", "WA", *["AC"] * 29, solution="mine/b.py"),
    )
    lines = [line.plain.split() for line in summary(RunResult(results), 80, in_full=False)]
    assert lines[:2] == [["case", "a.py", "b.py"], ["0", "0", "ms", "WA", "0", "ms"]]
    assert lines[13] == ["all", "30", "AC", "435", "ms", "WA", "435", "ms"]


def test_only_a_deleted_solution_has_vanished(space):
    space.write(sum_cases(1) | {f"solutions/{name}/sum.py": SUM for name in ("ada", "bo", "cy")})
    space.judge("verify", "--json", "class.json")
    shutil.rmtree("solutions/cy")
    words = ("--baseline", "../class.json", "--json", "../ada.json")
    for outcome in (
        space.judge("verify", "ada", *words, cwd="solutions"),
        space.judge("report", "ada.json", "--baseline", "class.json"),
    ):
        assert "vanished: solutions/cy/sum.py" in outcome.text
        assert "bo/sum.py" not in outcome.text


def test_a_lower_score_is_a_regression_even_in_shards(space):
    wrong = "solutions/sum/wrong_answer/a.py"
    space.write(sum_cases(3) | {"cases/sum/problem.toml": SUBTASKS, wrong: "print(2)"})
    assert space.judge("verify", "--json", "base.json").code == 0
    space.write({wrong: "print(0)"})
    outcome = space.judge("verify", "--baseline", "base.json")
    assert outcome.code == 1
    assert f"newly failing: {wrong}: score went from 60 to 0" in outcome.text
    for n in (1, 2):
        space.judge("verify", "--baseline", "base.json", "--shard", f"{n}/2", "--json", f"{n}.json")
    assert space.judge("report", "1.json", "2.json").code == 1


def test_weak_cases_name_their_cure(space):
    solutions = {"solutions/sum.py": SUM, "solutions/sum/wrong_answer/a.py": "print(2)"}
    space.write(sum_cases(1) | solutions)
    space.write({"cases/sum/problem.toml": 'format = "A B; 1 <= A, B <= 3"'})
    advice = space.judge("verify").text.partition("too weak to catch it. `judge ")[2]
    space.judge(*advice.partition("`")[0].split(), "--count", "3")
    assert space.judge("verify").code == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_an_interrupted_run_is_reported_and_never_passes(space, monkeypatch, number):
    sleeps = "import time\ntime.sleep(20)"
    space.write(sum_cases(1) | {"solutions/ada/sum.py": SUM, "solutions/bo/sum.py": sleeps})
    monkeypatch.setenv("CI", "1")
    reports = ("--json", "a.json", "--csv", "a.csv", "--junit", "a.xml", "--html", "a.html")
    with space.start("verify", "--time-limit", "30", "--shard", "1/1", *reports) as judge:
        assert judge.stdout.readline() == "[1/2] solutions/ada/sum.py: AC\n"
        judge.send_signal(number)
        assert "Incomplete: 1 of 2 solutions as expected, 1 unfinished" in judge.stdout.read()
    saved = json.loads(space.read("a.json"))
    assert judge.returncode == 130
    assert saved["ok"] is False
    assert saved["incomplete"] is True
    assert [result["verdict"] for result in saved["results"]] == ["AC", "SKIP"]
    assert rows(space.read("a.csv"))[0][-1] == "total (incomplete)"
    assert "interrupted" in space.read("a.xml") and "interrupted" in space.read("a.html")
    assert "Incomplete" in space.refusal("report", "a.json")
    assert "cannot be a baseline" in space.refusal("verify", "--baseline", "a.json", "--reuse")
