"""What the terminal, JSON, JUnit and GitHub get. Users' text stays text in all of them."""

import json
import re
import unicodedata
from xml.etree import ElementTree

import pytest
from hostile_text import NASTY, NASTY_PROJECT
from hypothesis import given
from hypothesis import strategies as st
from workspace import SUM, SUM_CASES, sum_cases

from judge.problem.submission import BY_FOLDER
from judge.report import github
from judge.report.junit import to_junit
from judge.report.layout import cells, fold, wrap
from judge.report.page import to_html
from judge.report.summary import summary
from judge.results import records as results
from judge.results.expectation import Expectation
from judge.results.saved import from_json, to_json
from judge.results.verdict import Verdict


def test_a_failure_shows_the_difference_the_input_and_a_rerun_that_works(space):
    space.write(
        {
            "cases/a/x y.in": "my input",
            "cases/a/x y.out": "1 2\n3 4",
            "a.py": "print('1 2\\n3 4\\u200b')",
        }
    )
    printed = space.judge("run", "a.py", "--time-limit", "3").out
    assert "WA on x y: line 2, column 3: expected 4, got 4\\u200b" in printed
    assert "  input     my input" in printed
    assert "judge run a.py --time-limit 3.0 -k 'x y'" in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    "source",
    [
        "print('seen')\nfor _ in range(5000): print('1' * 5000)",
        "import sys\nprint('noise ' * 500 * 9, 'a\\n' * 9999, file=sys.stderr)\n1 / 0",
    ],
)
def test_a_failure_fits_one_screen(space, source):
    space.copy("cases/reachability", "solutions/reachability.py").write(
        {"reachability_a.py": source}
    )
    with space.terminal("run", "reachability_a.py", "-k", "large", NO_COLOR="1") as terminal:
        lines = terminal.read().splitlines()
    assert len(lines) <= 22
    assert max(map(cells, lines)) <= 80
    assert "\x1b" not in "".join(lines)


def test_a_long_japanese_line_loses_nothing():
    text = "入力の形式が正しくありません。" * 9
    for lines in (wrap(text, 40), fold(text, 40)):
        assert "".join(line.plain.strip() for line in lines) == text
        assert max(map(cells, lines)) <= 40


def test_wrapping_keeps_a_command_whole():
    command = "`judge add some/long/folder --missing`"
    assert any(command in line.plain for line in wrap(f"Add an answer, or else run {command}.", 45))


def test_a_large_grid_is_cropped_around_the_differing_cell(space):
    space.copy("cases/reachability", "solutions/reachability.py")
    rows = space.read("cases/reachability/large-open.out").split("\n")
    rows[100] = rows[100][:120] + "0" + rows[100][121:]
    space.write({"reachability_a.py": f"print({chr(10).join(rows)!r})"})
    with space.terminal("run", "reachability_a.py", "-k", "large-open") as terminal:
        printed = terminal.read()
    assert printed.count("\x1b[1;30;103m") == 2
    top, bottom, left, right = map(
        int, re.search(r"rows (\d+)-(\d+), columns (\d+)-(\d+)", printed).groups()
    )
    assert top < 100 < bottom
    assert left < 121 < right


def test_a_terminal_gets_progress_and_folded_passes(space):
    space.write(sum_cases(30) | {"sum.py": "import time\ntime.sleep(0.03)\n" + SUM})
    with space.terminal("run", "sum.py", "-j1") as terminal:
        printed = terminal.read()
    assert re.search(r"\d+/30", printed)
    assert "… and 27 passed" in printed


def test_verbose_shows_every_case_with_its_stderr(space):
    space.write(sum_cases(30) | {"sum.py": SUM + "import sys\nprint('note', a, file=sys.stderr)"})
    assert re.findall(r"stderr +note (\d+)", space.judge("run", "sum.py", "-v").out) == list(
        map(str, range(1, 31))
    )


def test_input_runs_unjudged_with_no_cases_at_all(space):
    space.write({"a.py": "import sys\nprint(input(), '\\x1b[2J')\nprint('note', file=sys.stderr)"})
    outcome = space.judge("run", "a.py", "--input", "-", stdin="hello")
    assert outcome.code == 0
    assert outcome.out == "hello \\x1b[2J\n"
    assert re.search(r"stderr +note\nnot judged: \d+ ms", outcome.err)
    assert space.judge("run", "a.py", "--input", "-").code == 1


def test_json_has_the_documented_fields(space):
    saved = (
        space.write(SUM_CASES | {"sum.py": "print(2)"}).judge("run", "sum.py", "--json", "-").saved
    )
    (result,) = saved["results"]
    assert saved["version"] == 1
    assert saved["ok"] is False
    assert [result[key] for key in ("solution", "problem", "verdict", "expected")] == [
        "sum.py",
        "sum",
        "WA",
        "AC",
    ]
    assert {"name", "verdict", "cpu_ms", "wall_ms", "memory_kib", "message"} <= result["cases"][
        0
    ].keys()


def test_the_documented_fields_are_enough_to_report(space):
    result = {"solution": "a.py", "problem": "a", "verdict": "WA", "expected": "WA"}
    saved = {
        "version": 1,
        "ok": True,
        "results": [result | {"cases": [{"name": "1", "verdict": "WA"}]}],
    }
    assert (
        space.write({"a.json": json.dumps(saved)})
        .judge("report", "a.json", "--html", "a.html")
        .code
        == 0
    )


texts = st.text(max_size=12) | st.sampled_from([NASTY, "\udcff", "\ufffe"])
small = st.integers(0, 9)
excerpts = st.none() | st.builds(results.Excerpt, small, small, texts, texts, texts)
rows = st.lists(texts, max_size=3).map(tuple)
pictures = st.none() | st.builds(
    results.Picture, small, small, small, small, rows, texts, texts, rows, rows
)
details = st.none() | st.builds(results.Detail, excerpts, excerpts, pictures, *[texts] * 5)
cases = st.builds(
    results.CaseResult,
    texts,
    st.sampled_from(Verdict),
    st.floats(0, 9),
    message=texts,
    detail=details,
)
solutions = st.builds(
    results.SolutionResult,
    texts,
    texts,
    st.lists(cases, max_size=3).map(tuple),
    author=texts,
    expectation=st.sampled_from(list(map(Expectation.of, BY_FOLDER.values()))),
    compile_error=texts,
)
runs = st.builds(results.RunResult, st.lists(solutions, max_size=3).map(tuple), rows)


@given(runs)
def test_any_result_survives_json_and_renders_safely(run):
    assert from_json(to_json(run).encode(), "saved") == run
    assert ElementTree.fromstring(to_junit(run).encode()).tag == "testsuites"
    assert to_html(run).count("<script") == 2
    printed = "".join(line.plain for line in summary(run, 80, in_full=True))
    assert all(char.isprintable() or unicodedata.category(char) == "Zs" for char in printed)
    assert all(line.startswith("::error ") for line in github.annotations(run).splitlines())


def test_junit(space):
    solutions = {
        "solutions/sum.py": "print(2)",
        "solutions/sum/wrong_answer/weak.py": SUM,
        "solutions/x.py": "",
    }
    space.write(sum_cases(2) | solutions).judge("verify", "--junit", "out/report.xml")
    root = ElementTree.parse("out/report.xml").getroot()
    assert [root.get(total) for total in ("tests", "failures", "errors")] == ["6", "2", "1"]
    failure = root.find(".//testcase[@classname='solutions/sum_py'][@name='2']/failure")
    assert failure.get("message") == "WA on 2: line 1: expected 3, got 2"
    assert failure.text.startswith(failure.get("message"))


def test_github_gets_annotations_and_no_forged_commands(space):
    on_github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(space.root / "summary.md")}
    for words in (["-v"], ["--json", "-"], ["--junit", "-"], ["--html", "-"]):
        outcome = space.write(NASTY_PROJECT).judge("verify", *words, **on_github)
        log = outcome.out + outcome.err
        (command,) = [line for line in log.split("\n") if line.lstrip().startswith("::")]
        assert command.startswith("::error file=solutions/sum_<b>\\x1b[2J\\n%3A%3Aerror")
        assert not re.search(r"##\[|[\0\x1b]", log)
    outside_code = re.sub(r"(?s)````text.*?\n````\n", "", space.read("summary.md"))
    assert "solutions/sum" in outside_code
    assert not re.search("[<`\0\x1b]", outside_code)


def test_github_limits(tmp_path):
    case = results.CaseResult("1", Verdict.JE, message="x" * 9000)
    run = results.RunResult(
        tuple(results.SolutionResult(f"{n}.py", "a", (case,)) for n in range(300))
    )
    lines = github.annotations(run).splitlines()
    assert len(lines) == 10
    assert max(map(len, lines)) < 4200
    for _ in range(2):
        github.append_summary(run, str(tmp_path / "summary"))
    assert 1_000_000 < (tmp_path / "summary").stat().st_size <= 1 << 20


def test_in_ci_a_secret_case_shows_in_no_format(space):
    source = "import sys\nline = input()\nprint(line)\nprint(line, file=sys.stderr)"
    space.write(
        {"cases/a/secret/1.in": "HUSH1", "cases/a/secret/1.out": "HUSH2", "solutions/a.py": source}
    )
    ci = {"CI": "true", "GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "out/summary"}
    formats = ("--json", "out/json", "--junit", "out/xml", "--html", "out/html")

    def everything(*words):
        printed = space.write({"out/summary": ""}).judge(*words, *formats, **ci).text
        return [
            printed,
            *(space.read(f"out/{name}") for name in ("json", "xml", "html", "summary")),
        ]

    assert all("HUSH" in text for text in everything("verify", "--reveal"))
    assert (
        "HUSH" not in space.judge("run", "solutions/a.py", "--cases", "cases/a/secret", CI="1").text
    )
    assert "HUSH" not in space.refusal("check", "--against", "solutions/a.py", CI="1")
    space.write({"revealed.json": space.read("out/json")})
    for words in (["verify", "-v"], ["run", "solutions/a.py"], ["report", "revealed.json"]):
        assert all("HUSH" not in text and "secret/1" in text for text in everything(*words))
