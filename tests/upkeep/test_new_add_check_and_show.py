"""`new`, `add`, `check` and `show`."""

import os
import threading

import pytest
from workspace import GRID, REPOSITORY, SUM, SUM_CASES, needs

TOML = "cases/sum/problem.toml"
TRUSTED = SUM_CASES | {"sum.py": SUM, TOML: 'reference = "../../sum.py"\n'}
VALIDATED = TRUSTED | {
    TOML: TRUSTED[TOML] + 'validator = "valid.py"',
    "cases/sum/valid.py": "assert max(map(int, input().split())) < 100, 'too large'",
}


@pytest.mark.parametrize(
    ("language", "extension"),
    [
        pytest.param(language, extension, marks=needs(tool))
        for language, extension, tool in (
            ("python", "py", "python3"),
            ("pypy", "py", "pypy3"),
            ("c", "c", "gcc"),
            ("cpp", "cpp", "g++"),
            ("rust", "rs", "rustc"),
            ("java", "java", "javac"),
            ("javascript", "js", "node"),
        )
    ],
)
def test_new_makes_a_starter_that_runs(space, language, extension):
    outcome = space.judge("new", "maze", "--grid", "--language", language)
    assert f"judge run solutions/maze.{extension}" in outcome.out
    space.write({"cases/maze/1.in": "1 2\nSG", "cases/maze/1.out": "1"})
    result = space.result(f"solutions/maze.{extension}")
    assert (result["language"], result["verdict"]) == (language, "WA")


def test_new_overwrites_nothing_and_takes_only_safe_names(space):
    space.write({"solutions/a.py": "mine"})
    assert space.judge("new", "a").code == 0
    assert "exists already" in space.refusal("new", "a")
    assert "cannot be the name" in space.refusal("new", "../b")
    assert space.read("solutions/a.py") == "mine"


def test_add_takes_the_references_answer_and_the_next_free_name(space):
    space.write(TRUSTED | {"given.txt": "\ufeff5 6\r\n"})
    assert space.judge("add", "sum", "given.txt").text.endswith("wrote cases/sum/case-1.out 11")
    assert space.judge("add", "sum", stdin="7 8").code == 0
    files = space.snapshot()
    assert (files["cases/sum/case-1.in"], files["cases/sum/case-2.out"]) == (b"5 6\n", b"15\n")


@pytest.mark.parametrize(
    ("words", "stdin", "code", "message"),
    [
        ("", "1 2", 0, "cases/sum/1.in is the same input"),
        ("--answer sum.py", "1 2", 2, "the same input, with another answer"),
        ("--name 1", "3 4", 2, "cases/sum/1.in exists already"),
        ("--name half", "3 4", 2, "cases/sum/half.out exists already"),
        ("--name ../x", "3 4", 2, "cannot be the name"),
        ("", "3 4 5", 2, "the reference sum.py failed: exit code 1"),
        ("", "300 4", 2, "rejects this input: AssertionError: too large"),
        ("", "", 2, "the input is empty"),
        ("--answer /dev/null", "3 4", 2, "a solution that prints nothing would pass"),
        ("--against cases/sum/valid.py", "3 4", 2, "the reference's output is empty"),
        ("", b"\xff", 2, "not UTF-8"),
    ],
)
def test_add_spoils_nothing(space, words, stdin, code, message):
    before = space.write(VALIDATED | {"cases/sum/half.out": "0"}).snapshot()
    outcome = space.judge("add", "sum", *words.split(), stdin=stdin)
    assert outcome.code == code
    assert message in outcome.text
    assert space.snapshot() == before


def test_add_with_force_and_a_given_answer(space):
    space.write(TRUSTED | {"answer": "8"})
    outcome = space.judge("add", "sum", "--name", "1", "--force", "--answer", "answer", stdin="3 4")
    assert "the reference disagrees" in outcome.text
    assert (space.read("cases/sum/1.in"), space.read("cases/sum/1.out")) == ("3 4\n", "8\n")


def test_add_without_a_reference_says_how_to_give_an_answer(space):
    space.write(SUM_CASES | {"sum.py": SUM})
    assert "give the answer: --answer FILE" in space.refusal("add", "sum", stdin="3 4")
    assert space.judge("add", "sum", "--against", "sum.py", stdin="3 4").code == 0


def test_add_takes_a_paste_with_long_lines_and_asks_for_the_answer(space):
    line = "1234 " * 2000
    with space.write(SUM_CASES).terminal("add", "sum") as terminal:
        terminal.read(until="Paste the input")
        threading.Thread(target=terminal.type, args=[f"{line}\r\x04"]).start()
        terminal.read(until="Paste the answer")
        terminal.type("43\x7f2\x04")
        assert "wrote" in terminal.read()
    assert space.read("cases/sum/case-1.in") == line + "\n"
    assert space.read("cases/sum/case-1.out") == "42\n"


def test_adds_at_once_lose_nothing(space):
    space.write(TRUSTED | {f"{n}.txt": f"{n} 10" for n in range(5)})
    for adder in [space.start("add", "sum", f"{n}.txt") for n in range(5)]:
        adder.communicate()
    assert "sum: ok (6 cases" in space.judge("check").text


def test_add_gives_an_answer_to_the_same_input_that_lacks_one(space):
    space.write(SUM_CASES | {"cases/sum/2.in": "4 4", "eight": "8"})
    assert (
        space.judge("add", "sum", "--answer", "eight", stdin="4 4").text
        == "wrote cases/sum/2.out 8"
    )


def test_input_from_a_terminal_ends_with_one_ctrl_d(space):
    with space.write(TRUSTED).terminal("run", "sum.py", "--input", "-") as terminal:
        terminal.read(until="Paste the input")
        terminal.type("40 2\r\x04")
        assert "42\n" in terminal.read()


def test_add_missing_fills_what_it_can(space):
    space.write(TRUSTED | {"cases/sum/g/2.in": "2 2", "cases/sum/3.in": "x"})
    assert "cases/sum/3.in: the reference sum.py failed" in space.refusal("add", "sum", "--missing")
    assert space.read("cases/sum/g/2.out") == "4\n"
    assert not os.path.exists("cases/sum/3.out")


def test_check_reports_every_fault_at_once(space):
    files = {
        **{"cases/sum/2.in": "1 2\r\n", "cases/sum/2.out": "3"},
        **{"cases/sum/3.in": "2 2", "cases/sum/3.out": "\n 5"},
        **{"cases/sum/4.in": "200 1", "cases/sum/4.out": "201"},
        **{"cases/sum/5.in": "5 5", "cases/sum/6.out": "6", "cases/loose.in": ""},
        **{
            "cases/maze/problem.toml": GRID,
            "cases/maze/1.in": "2 2\nSx\nGS",
            "cases/maze/1.out": "",
        },
        "cases/broken/problem.toml": "=",
    }
    report = space.write(VALIDATED | files).refusal("check")
    for fault in (
        "note: cases/sum/2.in: the same input as 1",
        "cases/sum/3.out:2:2: the reference disagrees: the answer has 5, the reference prints 4",
        "cases/sum/4.in: cases/sum/valid.py rejects this input",
        "cases/sum/5.in: this input has no answer",
        "cases/sum/6.out: this file has no partner",
        "cases/loose.in: this case file belongs to no problem",
        "cases/maze/1.in:2:2: 'x' is not a cell",
        "cases/maze/1.in:3:2: a second 'S'",
        "cases/broken/problem.toml: not valid TOML",
    ):
        assert fault in report


def test_an_empty_answer_needs_force_and_is_noted(space):
    space.write(SUM_CASES | {"cases/sum/2.in": "0", "quiet.py": ""})
    words = ("add", "sum", "--missing", "--against", "quiet.py")
    assert "is empty" in space.refusal(*words)
    assert space.judge(*words, "--force").code == 0
    assert "note: cases/sum/2.out: this answer is empty" in space.judge("check").text


@pytest.mark.parametrize(
    ("validator", "message"),
    [
        ("import absent", "the validator cases/sum/valid.py failed"),
        ("print(undefined)", "the validator cases/sum/valid.py failed"),
        ("import ctypes\nctypes.string_at(0)", "failed: SIGSEGV"),
        ("int(input())", "rejects this input: ValueError"),
    ],
)
def test_a_validators_crash_is_not_the_inputs_fault(space, validator, message):
    space.write(VALIDATED | {"cases/sum/valid.py": validator})
    assert message in space.refusal("add", "sum", stdin="3 4")


def test_the_repositorys_cases_are_sound(space):
    assert space.judge("check", cwd=REPOSITORY).code == 0


def test_a_grid_is_drawn_wherever_it_stands(space):
    settings = """format = 'H W K; repeat H: S; x; grid(S, W, ".#", wall="#")'"""
    files = {"cases/a/1.in": "2 3 7\n.#.\n...\n9", "cases/a/1.out": "1", "a.py": ""}
    space.write(files | {"cases/a/problem.toml": settings})
    for words in (["show", "a", "1"], ["run", "a.py"]):
        with space.terminal(*words) as terminal:
            printed = terminal.read()
        assert ".\x1b[34m#\x1b[0m." in printed
        assert "2 3 7" in printed


def test_a_large_input_that_passed_is_remembered_by_its_content_and_format(space):
    settings = "format = 'N; A[N]; 1 <= A <= {}'"
    files = {"cases/a/1.in": "9000\n" + "55 " * 9000, "cases/a/1.out": "26999"}
    space.write(files | {"cases/a/problem.toml": settings.format(60)})
    space.write({"a.py": "input()\nprint(len(input()))"})
    assert [space.verdict("a.py") for _ in range(2)] == ["AC", "AC"]
    space.write({"cases/a/problem.toml": settings.format(50)})
    assert "cases/a/1.in:2:1:" in space.refusal("run", "a.py")
    assert space.judge("check", "--format", "N; A[N]").code == 0


def test_show_lists_and_draws(space):
    space.copy("cases/reachability", "solutions/reachability.py")
    assert "sample-1 16 B 32 B 3x3" in space.judge("show", "reachability").text
    assert "oox     112" in space.judge("show", "reachability", "sample-1").out
    assert "Did you mean 'sample-" in space.refusal("show", "reachability", "sample")
    with space.terminal("show", "reachability", "large-maze") as terminal:
        picture = terminal.read()
    assert "scaled down" in picture
    assert picture.count("\n") < 24
    assert "\x1b[30;42m1" in picture
    assert "\x1b[97;41m2" in picture


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("judge show s", "sum"),
        ("judge show sum ", "1"),
        ("judge run sum.py -k ", "1"),
        ("judge ver", "verify"),
    ],
)
def test_shell_completion(space, line, wanted):
    words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    assert (
        space.write(TRUSTED).judge(_JUDGE_COMPLETE="bash_complete", **words).out
        == f"plain,{wanted}\n"
    )
