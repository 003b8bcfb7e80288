"""The dialogue, exit codes and messages of the interactor of `explore`."""

import os
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "cases" / "explore"
INTERACTOR = [sys.executable, "-S", CASES / "interact.py"]
BEND = "2 3\nS.#\n#.G\n"
WALLED = "1 4\nS.#G\n"


@pytest.fixture
def interact(tmp_path):
    def run(grid, replies, stdout=PIPE):
        (tmp_path / "input").write_text(grid)
        command = [*INTERACTOR, tmp_path / "input", tmp_path / "outfile"]
        finished = subprocess.run(command, input=replies, stdout=stdout, stderr=PIPE, timeout=60)
        assert finished.stderr.count(b"\n") == 1
        return finished

    return run


def test_holds_the_dialogue_of_the_statement(interact):
    assert interact(BEND, b"R\nD\nR\n").stdout == b"2 3\n###.\n#..#\n.##G\nDONE\n"


@pytest.mark.parametrize(
    ("grid", "replies", "code", "message"),
    [
        (BEND, b"R\r\n\n D \nR", 0, "reached G; used 3 of 12"),
        (WALLED, b"!\n", 0, "no way"),
        (WALLED, b"R\nL\n" * 4 + b"!\n", 0, "used 8 of 8"),
        (WALLED, b"R\nL\n" * 4 + b"R\n", 1, "over the budget of 8"),
        (BEND, b"!\n", 1, "G can be reached"),
        (BEND, b"D\n", 1, "move 1 (D) hits a wall"),
        (BEND, b"R\nU\n", 1, "move 2 (U) hits a wall"),
        (BEND, b"", 2, "ended before move 1"),
        (BEND, b"R\n", 2, "ended before move 2"),
        (BEND, b"RDR\n", 2, "got 'RDR'"),
        (BEND, b"\xff\x1b\n", 2, r"got '\xff\x1b'"),
        (BEND, b"R\nD\nR\nL\n", 2, "after DONE"),
        ("1 2\nS.\n", b"R\n", 3, "one S and one G"),
        ("", b"R\n", 3, "cannot read the input"),
    ],
)
def test_verdict(interact, grid, replies, code, message):
    finished = interact(grid, replies)
    assert finished.returncode == code, finished
    assert message in finished.stderr.decode()


@pytest.mark.parametrize(("replies", "code"), [(b"", 2), (b"D\n", 1), (b"R\nD\nR\n", 0)])
def test_a_broken_pipe_leaves_the_verdict_to_the_moves(interact, replies, code):
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "wb") as broken_pipe:
        assert interact(BEND, replies, stdout=broken_pipe).returncode == code


def test_bad_arguments_are_the_jurys_fault():
    assert subprocess.run(INTERACTOR, capture_output=True, timeout=60).returncode == 3


@pytest.mark.parametrize("case", sorted(CASES.glob("*.in")), ids=lambda path: path.stem)
def test_accepts_the_reference(tmp_path, case):
    command = [sys.executable, "-S", ROOT / "solutions" / "explore.py"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE) as solution:
        finished = subprocess.run(
            [*INTERACTOR, case, tmp_path / "outfile"],
            stdin=solution.stdout,
            stdout=solution.stdin,
            stderr=PIPE,
            timeout=60,
        )
    assert finished.returncode == 0, finished.stderr
    assert solution.returncode == 0, finished.stderr
