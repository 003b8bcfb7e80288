import http.client
import json
import os
import re
import signal

import pytest
from workspace import SUM

from judge.upkeep.competitive_companion import Task, folder_name

TASK = {
    "name": "A - Sum",
    "group": "AtCoder - ABC",
    "url": "https://atcoder.jp/contests/abc1/tasks/abc1_a",
    "timeLimit": 1500,
    "memoryLimit": 256,
    "tests": [{"input": "1 2\n", "output": "3\n"}],
    "batch": {"id": "x", "size": 2},
}


@pytest.fixture
def send(space):
    """Post to a listener, and return the status and what the listener printed."""
    with space.start("listen", "--port", "0") as listener:
        port = int(re.search(r":(\d+)", listener.stdout.readline())[1])

        def post(task, **headers):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
            body = task if isinstance(task, str) else json.dumps(task)
            connection.request(
                "POST", "/", body, {k.replace("_", "-"): v for k, v in headers.items()}
            )
            status, printed = connection.getresponse().status, ""
            connection.close()
            while status == 200 and not re.search("(?m)^  judge run|error:", printed):
                printed += listener.stdout.readline()
            return status, printed

        post.port = port
        try:
            yield post
        finally:
            listener.send_signal(signal.SIGINT)
            listener.communicate(timeout=10)
    assert listener.returncode == 130


def test_a_contest_arrives_ready_to_run(space, send):
    send(TASK, Origin="chrome-extension://abc")
    send(
        TASK | {"url": "https://atcoder.jp/contests/abc1/tasks/abc1_b"}, Origin="moz-extension://1"
    )
    assert sorted(os.listdir("solutions")) == ["abc1_a.py", "abc1_b.py"]
    result = space.write({"solutions/abc1_a.py": SUM}).result("solutions/abc1_a.py")
    assert (result["verdict"], result["time_limit"], result["memory_limit"]) == ("AC", 1.5, 256)


def test_sending_again_overwrites_nothing(space, send):
    send(TASK)
    before = space.write({"solutions/abc1_a.py": SUM, "cases/abc1_a/sample-1.out": "4"}).snapshot()
    assert "was kept" in send(TASK)[1]
    assert space.snapshot() == before


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://atcoder.jp/contests/abc400/tasks/abc400_a?lang=en", "abc400_a"),
        ("https://codeforces.com/contest/1678/problem/B1", "cf1678_b1"),
        ("https://codeforces.com/problemset/problem/1678/B1?locale=ru", "cf1678_b1"),
        ("https://open.kattis.com/problems/hello", "hello"),
        ("https://usaco.org/index.php?page=viewproblem2&cpid=591", "usaco591"),
    ],
)
def test_short_names_come_from_the_address(url, name):
    assert folder_name(Task("A. Title", [], url=url)) == name


def test_a_task_is_taken_once_with_its_files_and_its_dialogue(space, send):
    for language in ("en", "ja"):
        send(TASK | {"url": f"{TASK['url']}?lang={language}", "interactive": True})
    dialogue = space.read("cases/abc1_a/sample-1.interaction")
    assert "arrived separately" in dialogue
    assert dialogue.endswith("reads:\n1 2\n\nThe solution prints:\n3\n")
    send(TASK | {"url": "", "output": {"type": "file", "fileName": "sum.out"}})
    assert sorted(os.listdir("cases")) == ["a-sum", "abc1_a"]
    assert 'output_file = "sum.out"' in space.read("cases/a-sum/problem.toml")


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ({"type": "regex", "pattern": "sum_.*input[.]txt"}, "sum_output.txt"),  # Meta Hacker Cup.
        ({"type": "file", "fileName": "Standard Input"}, "Standard Output"),
        ({"type": "file", "fileName": "input.txt / standard input"}, "output.txt or stdout"),
    ],
)
def test_a_task_that_needs_no_files_is_judged_on_the_streams(space, send, given, written):
    _, printed = send(TASK | {"input": given, "output": {"type": "file", "fileName": written}})
    assert "note:" in printed
    assert space.write({"solutions/abc1_a.py": SUM}).verdict("solutions/abc1_a.py") == "AC"


def test_free_text_becomes_safe_and_distinct_names(space, send):
    for number, name in enumerate(["../../Ａ. 迷路/\x1b", "A 迷路", "...", "README"]):
        send(TASK | {"name": name, "url": f"https://example.org/{number}\nchecker = 'x'"})
    assert sorted(os.listdir("cases")) == ["a-迷路", "a-迷路-2", "p-readme", "problem"]
    assert space.judge("check").code == 0


def test_refusals_write_nothing_and_the_listener_goes_on(space, send):
    assert send(TASK, Origin="https://example.org")[0] == 403
    assert send(TASK, Origin="null")[0] == 403
    assert send(TASK, Host="example.org")[0] == 403
    assert send("", Content_Length=str(1 << 30))[0] == 413
    for bad in ("{", "[" * 100_000, {"name": 1}, TASK | {"timeLimit": -5}):
        assert "error:" in send(bad)[1]
    assert space.snapshot() == {}
    assert "1 sample" in send(TASK)[1]
    assert "Choose another with --port" in space.refusal("listen", "--port", send.port)
