"""Every command that a message suggests exists, and does what the message says."""

import ast
import re
import shlex

import click
import pytest
from workspace import REPOSITORY, SUM, SUM_CASES, sum_cases

from judge.cli.group import COMMANDS, judge

# These files hold the flags of compilers and other tools.
FOREIGN = ("judge/language/", "judge/process/", "judge/pytest_", "judge/suite/submitted", "/git")


def flags_of(name):
    command = judge.get_command(click.Context(judge), name)
    return {flag for parameter in command.params for flag in parameter.opts} | {"--help"}


def messages():
    for path in REPOSITORY.glob("judge/**/*.py"):
        if not any(part in str(path) for part in FOREIGN):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


def test_every_command_and_flag_that_the_source_mentions_exists():
    flags = {name: flags_of(name) for name in COMMANDS}
    every_flag = set().union(*flags.values())
    for message in messages():
        for name, rest in re.findall(r"(?m)(?:`|^ +)judge (\w+)([^`\n]*)", message):
            assert set(re.findall(r" (--[a-z-]+)", rest)) <= flags[name], message
        if " " in message:
            without_arrows = re.sub(r"--\w+-->", "", message)
            assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", without_arrows)) <= every_flag, (
                message
            )


WRONG = "a, b = map(int, input().split())\nprint(a + b + (a > 1))"
TRUSTED = {"trusted.py": SUM, "cases/sum/problem.toml": 'reference = "../../trusted.py"'}
FORMATTED = {"cases/sum/problem.toml": TRUSTED["cases/sum/problem.toml"] + "\nformat = 'a b'"}
# The files, the command that gives advice, and the exit code of each command that it suggests.
ADVICE = {
    "a failure": (sum_cases(2) | {"sum.py": WRONG}, "run sum.py --cold", [1]),
    "a name with a space": (sum_cases(2, "a b/test") | {"a b/x.py": WRONG}, "run", [1]),
    "a surprise": (sum_cases(2) | {"solutions/sum.py": WRONG}, "verify", [1]),
    "no answer": (TRUSTED | {"cases/sum/1.in": "1 2", "sum.py": SUM}, "run sum.py", [0]),
    "no cases": (TRUSTED | {"sum.py": SUM}, "run sum.py", [0]),
    "nothing to check": (TRUSTED, "check", [0]),
    "no such case": (SUM_CASES | {"sum.py": SUM}, "run sum.py -k zzz", [0]),
    "no case to show": (SUM_CASES, "show sum zzz", [0]),
    "several faults": (
        SUM_CASES | {"cases/sum/2.out": "", "cases/sum/3.out": "", "sum.py": SUM},
        "run sum.py",
        [2],
    ),
    "an import": (TRUSTED | {"new/1.in": "1 2"}, "import sum new", [0]),
    "a new problem": (TRUSTED, "new sum", [0, 1]),
    "a folder": (
        SUM_CASES | {"solutions/sum.py": SUM, "solutions/x/sum.py": SUM},
        "run solutions",
        [0],
    ),
    "a finding": (TRUSTED | FORMATTED | SUM_CASES | {"sum.py": "1 / 0"}, "stress sum.py", [1]),
}


@pytest.mark.parametrize("name", ADVICE)
def test_a_suggested_command_works_when_pasted(space, name):
    files, words, codes = ADVICE[name]
    outcome = space.write(files).judge(*words.split())
    pattern = r"(?m)(?:`|^ +|rerun +|Run it: |answer: )judge ([^`#\n]+)"
    suggested = re.findall(pattern, outcome.out + outcome.err)
    assert [space.judge(*shlex.split(command), stdin="5 6").code for command in suggested] == codes
