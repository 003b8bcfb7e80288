"""Each fault in the user's files is exit 2, with the file, the cause and the fix."""

import os
import subprocess

import pytest
from workspace import GRID, JUDGE, SUM, SUM_CASES

TOML = "cases/sum/problem.toml"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"cases/sum/2.in": "1"}, "cases/sum/2.in: this input has no answer. Add one"),
        ({"cases/sum/2.out": "1"}, "cases/sum/2.out: this file has no partner"),
        ({"cases/sum/2.in.txt": "1"}, "2.in.txt: this input has no answer"),
        ({"cases/sum/2.input": "", "cases/sum/2.want": ""}, "2.input: this input has no answer"),
        ({"cases/sum/q2.txt": "", "cases/sum/ans2.txt": ""}, "ans2.txt: this file has no partner"),
        ({"cases/sum/in1.txt": "", "cases/sum/ans1.txt": ""}, "are both the case '1'"),
        ({TOML: "tolerance = 1e6"}, "less than 1, such as 1e-6"),
        ({"cases/sum/readme-example.in": ""}, "readme-example.in: this input has no answer"),
        ({"cases/2.in": "1"}, "cases/2.in: this case file belongs to no problem. Move it"),
        ({"cases/sum/1.in": "1 2".encode("utf-16")}, "1.in: this file is not UTF-8 text. Save"),
        ({"cases/sum/1.out": "答".encode("shift_jis")}, "1.out: this file is not UTF-8"),
        ({TOML: GRID}, "cases/sum/1.in:1:1: the header says 1 rows, but there are 0"),
        ({TOML: "format = 'a b; 1 <= c'"}, f"{TOML}: format, line 1"),
        ({TOML: "format = 'a b; b < a'"}, "cases/sum/1.in:1:"),
        ({TOML: "format = 'a b'\n" + GRID}, "both format and [grid]"),
        ({TOML: "time_limit = "}, f"{TOML}: not valid TOML"),
        ({TOML: "timelimit = 2"}, "unknown key 'timelimit'. Did you mean 'time_limit'?"),
        ({TOML: "time_limit = -1"}, "time_limit is -1. Make it a number of seconds"),
        ({TOML: "time_limit = nan"}, "time_limit is nan"),
        ({TOML: "memory_limit = '1GB'"}, "memory_limit is '1GB'. Make it a number of MiB"),
        ({TOML: "compare = 'token'"}, 'Make it one of "tokens"'),
        ({TOML: "checker = 'no.py'"}, "checker names cases/sum/no.py, which is not a program"),
        ({TOML: GRID + "time_limit = 1"}, "time_limit is under [grid]. Move it above"),
        ({TOML: "[grid]\nheight = [5, 1]"}, "height is [5, 1]. Make it [least, most]"),
        ({TOML: "[grid]\ncells = '.'\nonce = 'S'"}, "once names 'S'. Add that to cells"),
        ({"judge.toml": "[languages.cpp]\nflag = []"}, "Did you mean 'flags'?"),
        ({"judge.toml": "[languages.zig]\ntool = 'go'"}, "[languages.zig] has no command"),
    ],
)
def test_bad_files(space, files, message):
    assert message in space.write(SUM_CASES | {"sum.py": SUM} | files).refusal("run", "sum.py")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run sun.py", "sun.py: no such file. Did you mean 'sum.py'?"),
        ("run other.py", "The problems in cases/ are: empty, sum."),
        ("run empty.py", "cases/empty: no cases here"),
        ("run sum.txt", "no language is known"),
        ("run sum.py -k nothing", "no case in cases/sum matches 'nothing'"),
        ("run sum.py --cases nowhere", "nowhere: no such folder or file"),
        ("run sum.py --time-limit -1", "a number of seconds"),
        ("run sum.py --tolerance 1", "less than 1, such as 1e-6"),
        ("run sum.py --json r --html ./r", "two reports would go to"),
        ("run sum.py --json sum.py/r.json", "sum.py/r.json cannot be written"),
        ("run sum.py --language pyp", "Did you mean 'pypy'?"),
        ("run sum.py --shard 3/2", "K from 1 to N"),
        ("run sum.py --baseline sum.py", "sum.py: this is not a saved result"),
        ("run sum.py --input sum.py --json -", "cannot take --json"),
        ("run --json other.py sum.py", "would overwrite other.py, which is not a report"),
        ("run sum.py --html cases/sum/1.out", "would overwrite cases/sum/1.out"),
        ("run . --cases cases/sum", "could be the main file"),
        ("rnu sum.py", "Did you mean 'run'?"),
        ("show sun", "Did you mean 'sum'?"),
    ],
)
def test_bad_usage(space, words, message):
    solutions = dict.fromkeys(["sum.py", "other.py", "empty.py", "sum.txt"], SUM)
    space.write(SUM_CASES | solutions | {"cases/empty/problem.toml": ""})
    assert message in space.refusal(*words.split())


def test_an_error_replaces_an_earlier_passing_result(space):
    space.write(SUM_CASES | {"sum.py": SUM}).judge("run", "sum.py", "--json", "r.json")
    assert "is the baseline" in space.refusal(
        "run", "sum.py", "--json", "r.json", "--baseline", "r.json"
    )
    space.write({"cases/sum/2.in": ""}).refusal("run", "sum.py", "--json", "r.json")
    assert "has no answer" in space.refusal("report", "r.json")
    space.write({"r.json": '{"version": 1, "results": []}'})
    assert "no solution was judged" in space.refusal("report", "r.json")


@pytest.mark.parametrize(
    ("option", "name", "text"),
    [
        ("--json", "package.json", '{"version": 1, "name": "mine"}'),
        ("--junit", "pom.xml", '<?xml version="1.0"?><project/>'),
        ("--html", "statement.html", "<!doctype html><title>Sum</title>"),
    ],
)
def test_only_our_own_reports_and_empty_files_are_replaced(space, option, name, text):
    space.write(SUM_CASES | {"sum.py": SUM, name: text})
    assert "not a report" in space.refusal("run", "sum.py", option, name)
    assert space.read(name) == text
    space.write({name: ""})
    assert [space.judge("run", "sum.py", option, name).code for _ in range(2)] == [0, 0]


def test_with_stdout_closed_the_verdict_and_the_report_remain(space):
    space.write(SUM_CASES | {"sum.py": "print(4)"})
    assert subprocess.call(f"{' '.join(JUDGE)} run sum.py --json r.json >&-", shell=True) == 1
    assert '"WA"' in space.read("r.json")


def test_an_oversized_or_unreadable_case_is_refused_unread(space):
    space.write(SUM_CASES | {"sum.py": SUM})
    os.truncate("cases/sum/1.in", 2 << 30)
    assert "at most 1 GiB" in space.refusal("run", "sum.py")
    os.unlink("cases/sum/1.in")
    os.mkfifo("cases/sum/1.in")
    assert "not a regular file" in space.refusal("run", "sum.py")
    os.unlink("cases/sum/1.in")
    os.symlink("gone", "cases/sum/1.in")
    assert "JE on 1: cases/sum/1.in: No such file" in space.refusal("run", "sum.py")


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_files_as_people_save_them_reach_the_solution_clean(space, habit):
    files = {
        "cases/a/1.in": "2 2\nS.\n#G\n",
        "cases/a/1.out": "True\n",
        "cases/a/problem.toml": GRID,
    }
    space.write({name: HABITS[habit](text) for name, text in files.items()})
    space.write({"a.py": "print(open(0, 'rb').read() == b'2 2\\nS.\\n#G\\n')"})
    assert space.verdict("a.py") == "AC"
