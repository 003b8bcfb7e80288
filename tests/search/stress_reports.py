"""Reading the report of `judge stress` or `judge shrink`."""

import re
import shlex
from pathlib import Path

# The start of a program that reads `N; A[N]`.
READ = "n = int(input())\nitems = list(map(int, input().split()))\n"


def all_kept(outcome):
    """The inputs of the findings, the best first."""
    assert outcome.code == 1, outcome
    return [Path(path).read_text() for path in re.findall(r"Kept.*: (\S+)", outcome.out)]


def kept(outcome):
    return all_kept(outcome)[0]


def rerun(space, outcome):
    """Run the command that the report ends with."""
    return space.judge(*shlex.split(re.search(r"Run it: judge (.*)", outcome.out)[1]))
