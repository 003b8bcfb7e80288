"""The reference solutions as programs: the committed cases, and malformed input."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

VALID_ROWS = {
    "bfs": "S.\n#G\n",
    "reachability": "oo\nxo\n",
    "components": "..\n#.\n",
    "multi_source": "..\n#.\n",
    "zero_one": "S.\n#G\n",
    "route": "S.\n#G\n",
}
MALFORMED = {
    "empty": "",
    "no header": "{rows}",
    "zero size": "0 0\n",
    "negative size": "-2 2\n{rows}",
    "missing row": "3 2\n{rows}",
    "extra row": "1 2\n{rows}",
    "short rows": "2 3\n{rows}",
    "foreign cell": "3 2\n{rows}??\n",
    "not UTF-8": "3 2\n{rows}\xff\xfe\n",
}


def run(problem, stdin):
    command = [sys.executable, "-S", ROOT / "solutions" / f"{problem}.py"]
    return subprocess.run(command, input=stdin, capture_output=True, timeout=60)


def assert_refused(finished):
    assert finished.returncode != 0, finished
    assert finished.stdout == b""
    assert finished.stderr.startswith(b"bad input: ")
    assert finished.stderr.count(b"\n") == 1


@pytest.mark.parametrize("problem", [*VALID_ROWS, "break_walls", "graph_distance"])
def test_prints_the_answer_of_every_case(problem):
    inputs = sorted((ROOT / "cases" / problem).glob("*.in"))
    assert inputs
    for path in inputs:
        finished = run(problem, path.read_bytes())
        answer = path.with_suffix(".out").read_bytes()
        assert finished.returncode == 0, path.name
        assert finished.stdout.splitlines() == answer.splitlines(), path.name


@pytest.mark.parametrize("problem", VALID_ROWS)
def test_line_ends_change_nothing(problem):
    clean = f"2 2\n{VALID_ROWS[problem]}".encode()
    untidy = run(problem, clean.replace(b"\n", b" \r\n").rstrip())
    assert untidy.returncode == 0, untidy
    assert untidy.stdout == run(problem, clean).stdout


@pytest.mark.parametrize("fault", MALFORMED)
@pytest.mark.parametrize("problem", VALID_ROWS)
def test_refuses_a_malformed_grid(problem, fault):
    text = MALFORMED[fault].format(rows=VALID_ROWS[problem])
    assert_refused(run(problem, text.encode("latin-1")))


@pytest.mark.parametrize("row", [b"S..", b"..G", b"SSG", b"SGG"])
@pytest.mark.parametrize("problem", ["bfs", "zero_one", "route"])
def test_needs_one_start_and_one_goal(problem, row):
    assert_refused(run(problem, b"1 3\n" + row))


def test_multi_source_needs_a_source():
    assert_refused(run("multi_source", b"1 3\n...\n"))


@pytest.mark.parametrize("dialogue", [b"", b"2 2\n", b"2 2\n..\n", b"2 2\n..?.\n"])
def test_explore_refuses_a_malformed_view(dialogue):
    assert_refused(run("explore", dialogue))


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        ("break_walls", b"1 2\nSG\n"),
        ("break_walls", b"2 2 0\nSG\n"),
        ("break_walls", b"1 3 0\nS?G\n"),
        ("break_walls", b"1 2 0\nS.\n"),
        ("graph_distance", b""),
        ("graph_distance", b"0 0\n"),
        ("graph_distance", b"2 2\n1 2\n"),
        ("graph_distance", b"2 1\n1 3\n"),
    ],
)
def test_refuses_a_malformed_input(problem, text):
    assert_refused(run(problem, text))
