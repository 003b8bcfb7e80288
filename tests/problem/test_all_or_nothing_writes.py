"""Writing several files is all or nothing, at whichever step it is interrupted."""

import os
import shutil
import signal
from itertools import count

import click
import pytest
from workspace import SUM, sum_cases

from judge.cli.group import judge
from judge.problem.arguments import problem_named
from judge.problem.lookup import Finder

STEPS = ("rename", "unlink", "mkdir", "rmdir", "fsync")


def interrupted_at(step, number, words):
    """Run the command in a fork that sends itself the signal. Says whether it got that far."""
    pid = os.fork()
    if pid:
        return os.waitpid(pid, 0)[1] != 0
    steps = count()

    def signalling(call):
        def wrapped(*arguments, **keywords):
            if next(steps) == step:
                signal.raise_signal(number)
            return call(*arguments, **keywords)

        return wrapped

    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for name in STEPS:
            setattr(os, name, signalling(getattr(os, name)))
        judge.main(words, standalone_mode=False)
    finally:
        os._exit(next(steps) > step)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize(
    "command",
    [
        "import sum new --force",
        "import two new",
        "add sum x --answer x --name 1 --force",
        "new two",
    ],
)
def test_all_or_nothing(space, command, number):
    new = {"new/1.in": "7 7", "new/1.out": "14", "new/2.in": "8 8", "new/g/3.in": "", "x": "5"}
    files = sum_cases(2) | new | {"sum.py": SUM}
    before, states = space.write(files).snapshot(), []
    # Otherwise each of the forks would import the command anew.
    judge.get_command(click.Context(judge), command.split()[0])
    for step in count():
        was_interrupted = interrupted_at(step, number, command.split())
        problem_named("sum", Finder())  # What any next command does first.
        states.append(space.snapshot())
        if not was_interrupted:
            break
        for folder in ("cases", "solutions"):
            shutil.rmtree(folder, ignore_errors=True)
        space.write(files)
    assert len(states) > 5
    assert states[-1] != before
    assert all(state in (before, states[-1]) for state in states)


def test_a_planted_journal_moves_nothing_outside_its_folder(space):
    journal = '[["../../sum.py", "0", true]]'
    space.write(sum_cases(1) | {"sum.py": SUM, "cases/sum/.judge-drafts/journal": journal})
    assert "cannot be undone" in space.refusal("run", "sum.py")
    assert space.read("sum.py") == SUM
