"""A message names the real cause, and a command that it suggests works."""

import re
import subprocess

import pytest
from workspace import JUDGE, SUM, sum_cases

WRONG = "print(0)"


@pytest.mark.parametrize("folder", ["sol", "out", "answers"])
def test_a_source_is_never_half_of_a_case(space, folder):
    files = {"input/input0.txt": "1 2", "output/output0.txt": "3", f"{folder}/b.nim": ""}
    space.write(files | {f"{folder}/a.py": SUM})
    assert space.verdict(f"{folder}/a.py", "--cases", ".") == "AC"


def test_a_forbidden_verdict_is_named_beside_the_wanted_one(space):
    source = "a, b = map(int, input().split())\nprint(1 // (a - 2))"
    text = (
        space.write(sum_cases(2) | {"solutions/sum/wrong_answer/a.py": source}).judge("verify").text
    )
    assert "a.py WA RE 0/2" in text and "wanted WA, got WA and RE" in text


@pytest.mark.parametrize("name", ["山田\u3000太郎", "Ana\u00a0Lu", "mi\u200cra", "o'\tb\\"])
def test_a_suggested_command_works_for_any_name(space, name):
    cases = {f"cases/sum/{name}.in": "1 2", f"cases/sum/{name}.out": "3"}
    outcome = space.write(cases | {f"solutions/{name}/sum.py": WRONG}).judge(
        "verify", "--html", "a.html"
    )
    rerun = re.search("rerun +judge (.*)", outcome.out)[1]
    pasted = subprocess.run(["bash", "-c", f'"$@" {rerun}', "-", *JUDGE], capture_output=True)
    assert pasted.returncode == 1, pasted
    assert b"WA on" in pasted.stdout
    if len(name.split(" ")) < len(name.split()) and "\t" not in name:
        assert f"solutions/{name}/sum.py: wanted" in outcome.out
        assert "\\\\u3000" not in space.read("a.html") and "\\\\xa0" not in space.read("a.html")


def test_an_odd_space_in_an_output_is_spelled_out(space):
    files = {"cases/sum/1.in": "", "cases/sum/1.out": "a b", "sum.py": "print('a\\u00a0b')"}
    outcome = space.write(files).judge("run", "sum.py", "--html", "a.html")
    assert "got       a\\xa0b" in outcome.out and "\u00a0" not in outcome.out
    assert "a\\\\xa0b" in space.read("a.html")


SAMPLE = {"sample-1.in": "1 2", "sample-1.out": "3"}
HIDDEN = {"1.in": "1 2", "1.out": "3"}


def within(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    ("files", "cwd", "words", "hidden"),
    [
        (
            within("cases/secret", SAMPLE | within("secret", HIDDEN)),
            ".",
            ["secret.py"],
            [False, True],
        ),
        (within("cases/secret", HIDDEN), ".", ["secret.py"], [False]),
        (within("secret/cases/p", HIDDEN), "secret", ["p.py"], [False]),
        (within("secret/test", SAMPLE), ".", ["secret/main.py"], [False]),
        (within("secret/cases/p", HIDDEN), ".", ["p.py", "--cases", "secret/cases/p"], [True]),
        (
            within("cases/secret", HIDDEN) | within("cases/sample", HIDDEN),
            ".",
            ["p.py", "--cases", "cases/secret"],
            [True],
        ),
    ],
)
def test_only_a_group_called_secret_is_secret(space, files, cwd, words, hidden):
    space.write(files | {f"{cwd}/{words[0]}": WRONG})
    cases = space.result(*words, cwd=cwd, CI="1")["cases"]
    assert [case["hidden"] for case in cases] == hidden
