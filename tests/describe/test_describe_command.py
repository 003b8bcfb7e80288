"""`judge describe`, as a user runs it."""

import tomllib

import pytest
from workspace import GRID, SUM, SUM_CASES
from written_statements import markdown

from judge.upkeep.editing import with_settings

PAIR = markdown("A B", [r"$1 \le A, B \le 9$"], ["1 2"])
FORMAT = "A B\n\n1 <= A, B <= 9\n"
LIMITS = "Time Limit: 3 sec / Memory Limit: 256 MB\n\n"


def settings(space, folder="cases/sum"):
    return tomllib.loads(space.read(f"{folder}/problem.toml"))


def test_a_new_problem_takes_samples_and_limits(space):
    output = "An error of $10^{-6}$ is fine. If there are several answers, print any."
    statement = LIMITS + markdown("A B", ["The lamps are lit."], ["1 2", "3 4"], output=output)
    printed = space.judge("describe", "sum", "-", stdin=statement).text
    assert settings(space) == {
        "time_limit": 3,
        "memory_limit": 256,
        "absolute_tolerance": 1e-6,
        "several_answers": True,
        "format": "A B\n\n? The lamps are lit.\n",
    }
    assert space.read("cases/sum/sample-2.in") == "3 4\n"
    assert space.read("cases/sum/sample-2.out") == "0\n"
    assert "? The lamps are lit." in printed
    assert "needs a `checker`" in printed


def test_a_problem_with_cases_takes_only_the_format_and_needs_force_to_lose_one(space):
    typed = "# Mine.\ntime_limit   = 1  # tight\n"
    space.write(SUM_CASES | {"cases/sum/problem.toml": typed + GRID, "task.md": LIMITS + PAIR})
    before = space.snapshot()
    assert "--force" in space.refusal("describe", "sum", "task.md")
    assert space.snapshot() == before
    assert space.judge("describe", "sum", "task.md", "--force").code == 0
    written = f'{typed}format = """\n{FORMAT}"""\n\n'
    assert space.snapshot() == before | {"cases/sum/problem.toml": written.encode()}


@pytest.mark.parametrize(
    ("statement", "case", "reason"),
    [
        ("Dear diary,", "1 2\n", "task.md: This is not a statement"),
        (PAIR, "1 20\n", "cases/sum/2.in:1:3: B is 20"),
        (PAIR, "1 2 3" + " " * 300_000, "cases/sum/2.in:1"),
        (markdown("N", story="This is an interactive task."), "1 2\n", "interactive"),
    ],
    ids=["no statement", "small case", "large case", "interactive"],
)
def test_a_refusal_writes_nothing(space, statement, case, reason):
    before = space.write(SUM_CASES | {"task.md": statement, "cases/sum/2.in": case}).snapshot()
    assert reason in space.refusal("describe", "sum", "task.md")
    assert space.snapshot() == before


def test_secret_cases_are_checked_but_never_shown(space):
    space.write(SUM_CASES | {"cases/sum/secret/1.in": "4711 2\n", "task.md": PAIR})
    refusal = space.refusal("describe", "sum", "task.md", CI="1")
    assert "--reveal" in refusal
    inferred = space.judge("describe", "sum", CI="1").text
    assert "N M" in inferred
    assert "4711" not in refusal + inferred + space.read("cases/sum/problem.toml")


def test_solutions_that_share_a_folder_get_formats_of_their_own(space):
    space.write({"a.py": SUM, "b.py": "print(0)", "test/a_1.in": "1 2 3\n", "test/a_1.out": "6\n"})
    assert space.judge("describe", "b.py", "-", stdin=PAIR).code == 0
    assert settings(space, "test/b") == {"format": FORMAT}
    assert space.verdict("b.py") == "AC"
    assert "into test/a/" in space.refusal("describe", "a.py")


def test_a_paste_at_the_terminal(space):
    with space.write({"main.py": SUM}).terminal("describe", "main.py") as terminal:
        terminal.read(until="Paste the statement")
        terminal.type(PAIR + "\x04")
        assert "1 sample to test" in terminal.read()
    assert settings(space, "test") == {"format": FORMAT}


@pytest.mark.parametrize("value", ['S\n\nstring(S, "\\")\n', "? \"\"\" and '''\n", 'S == "a"'])
@pytest.mark.parametrize(
    "typed", [b"", b"time_limit = 1", b"\xef\xbb\xbf# Mine\r\n[subtasks.a]\r\npoints = 1\r\n"]
)
def test_editing_keeps_what_was_typed(typed, value):
    edited = with_settings(typed, {"format": value}, replacing=["grid"])
    table = tomllib.loads(typed.decode("utf-8-sig"))
    assert tomllib.loads(edited.decode("utf-8-sig")) == table | {"format": value}
    assert all(line in edited for line in typed.splitlines(keepends=True))


def test_a_subtask_keeps_its_comment_and_must_fit_the_new_format(space):
    subtask = '\n# One row.\n[subtasks.thin]\npoints = 1\nwhere = "H == 1"\n'
    files = {"cases/maze/1.in": "1 2\nSG\n", "cases/maze/problem.toml": GRID + subtask}
    before = space.write(files).snapshot()
    assert "a subtask does not fit" in space.refusal("describe", "maze", "--force")
    assert space.snapshot() == before
    statement = markdown(r"H W / S_1 / \vdots / S_H")
    assert space.judge("describe", "maze", "-", "--force", stdin=statement).code == 0
    assert space.read("cases/maze/problem.toml").endswith(subtask)
    assert settings(space, "cases/maze").keys() == {"format", "subtasks"}


def test_editing_removes_an_inline_table():
    assert with_settings(b'grid = {wall = "#"}\nx = 1\n', {}, replacing=["grid"]) == b"x = 1\n"


POLYGON = {
    "p/problem.xml": (
        '<problem><judging><testset name="tests"><test-count>1</test-count>'
        "<input-path-pattern>tests/%02d</input-path-pattern>"
        "<answer-path-pattern>tests/%02d.a</answer-path-pattern>"
        "<tests><test/></tests></testset></judging></problem>"
    ),
    "p/tests/01": "1 2\n",
    "p/tests/01.a": "3\n",
    "p/solutions/a.py": SUM,
}
ICPC = {
    "p/problem.yaml": "name: Sum\n",
    "p/data/sample/1.in": "1 2\n",
    "p/data/sample/1.ans": "3\n",
}


@pytest.mark.parametrize(
    ("files", "folder", "name"),
    [
        (POLYGON, "p", "."),
        (POLYGON, ".", "p/tests"),
        (POLYGON, ".", "p/solutions/a.py"),
        (POLYGON, "p", "fresh"),
        (ICPC, ".", "p/data/sample"),
    ],
    ids=["polygon", "its tests", "its solution", "a new name in it", "icpc samples"],
)
def test_nothing_is_written_into_a_package(space, files, folder, name):
    before = space.write(files).snapshot()
    assert "package" in space.refusal("describe", name, "-", stdin=PAIR, cwd=folder)
    assert space.snapshot() == before
