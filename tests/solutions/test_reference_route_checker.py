"""The exit codes and messages of the checker of `route`."""

import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[2] / "cases" / "route"
ROOM = b"3 3\nS..\n..G\n#..\n"
WALLED = b"1 3\nS#G\n"


def check(*paths):
    command = [sys.executable, "-S", CASES / "check.py", *paths]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert finished.stderr.count("\n") == 1
    return finished.returncode, finished.stderr


@pytest.mark.parametrize(
    ("grid", "output", "answer", "code", "message"),
    [
        (ROOM, b"RRD\n", b"RRD\n", 0, "length 3"),
        (ROOM, b" DRR \r\n\n", b"RRD\n", 0, "length 3"),
        (WALLED, b"-1", b"-1\n", 0, "no route"),
        (ROOM, b"DRDRU", b"RRD", 1, "the shortest has 3"),
        (ROOM, b"RR", b"RRD", 1, "not on G"),
        (ROOM, b"LD", b"RRD", 1, "move 1 (L) leaves the grid"),
        (ROOM, b"DD", b"RRD", 1, "move 2 (D) hits the wall at row 3, column 1"),
        (ROOM, b"RL" * 9, b"RRD", 1, "twice"),
        (ROOM, b"-1", b"RRD", 1, "there is a route"),
        (WALLED, b"RR", b"-1", 1, "hits the wall"),
        (ROOM, b"", b"RRD", 2, "got nothing"),
        (ROOM, None, b"RRD", 2, "cannot read"),
        (ROOM, b"R R D", b"RRD", 2, "got more"),
        (ROOM, b"rrd", b"RRD", 2, "'rrd'"),
        (ROOM, b"R\xff\x00\x1b", b"RRD", 2, r"'\xff\x00\x1b'"),
        (ROOM, b"RRD", b"DRDRU", 3, "beats the answer"),
        (ROOM, b"RRD", b"-1", 3, "beats the answer"),
        (ROOM, b"RRD", b"UU", 3, "answer file is wrong"),
        (ROOM, b"RRD", None, 3, "answer file is wrong"),
        (b"1 3\nS..\n", b"RR", b"RR", 3, "one S and one G"),
        (b"\xff", b"RR", b"RR", 3, "cannot read the input"),
        (None, b"RR", b"RR", 3, "cannot read the input"),
    ],
)
def test_verdict(tmp_path, grid, output, answer, code, message):
    files = {tmp_path / "input": grid, tmp_path / "output": output, tmp_path / "answer": answer}
    for path, content in files.items():
        if content is not None:
            path.write_bytes(content)
    got_code, got_message = check(*files)
    assert got_code == code
    assert message in got_message


def test_bad_arguments_are_the_jurys_fault():
    assert check()[0] == 3


@pytest.mark.parametrize("case", sorted(CASES.glob("*.in")), ids=lambda path: path.stem)
def test_accepts_the_stored_answer(case):
    answer = case.with_suffix(".out")
    assert check(case, answer, answer)[0] == 0
