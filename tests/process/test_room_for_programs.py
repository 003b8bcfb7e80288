"""Confinement leaves a program the stack, pipes and files that it needs."""

import resource
from pathlib import Path

import pytest
from ready_programs import output
from workspace import SUM, SUM_CASES

from judge.process.dialogue import converse
from judge.process.program import MIB, Invocation, Limits


def test_granted_paths_stay_open_as_some_mounts_require(space, ready):
    space.write({"a.py": "import os\nprint(os.getppid())"})
    held = Path("/proc", output(ready, "a.py"), "fd")
    assert space.root / "a.py" in [link.readlink() for link in held.iterdir()]


def test_the_stack_is_raised_even_where_python_cannot_raise_it(space, ready, monkeypatch):
    def refuse(*_):
        raise ValueError

    monkeypatch.setattr(resource, "setrlimit", refuse)
    space.write({"a.py": "from resource import *\nprint(getrlimit(RLIMIT_STACK)[0] >> 20)"})
    assert output(ready, "a.py") == "256"


def test_a_dialogue_has_room_for_a_batch_of_queries(space, ready):
    space.write({"a.py": "import os\nos.write(1, bytes(900_000))"})
    calls = [Invocation(ready("a.py").program, Limits(2, 2, 256 * MIB, MIB)) for _ in range(2)]
    assert [usage.stopped_by for usage in converse(ready.worker, *calls, bool)] == ["", ""]


def test_thousands_of_sources_can_be_granted(space, ready):
    space.write({f"lib/m{number}.py": f"V = {number}" for number in range(1500)})
    source = "import sys\nsys.path.append(__file__[:-4] + 'lib')\nprint(__import__('m%d' % 999).V)"
    space.write({"a.py": source})
    assert output(ready, "a.py") == "999"


@pytest.mark.parametrize("flags", [[], ["--cold"]])
def test_python_may_recurse_deeply_through_a_cache(space, flags):
    source = "import functools, sys\nsys.setrecursionlimit(10**6)\n"
    source += "down = functools.cache(lambda n: n and down(n - 1) + 1)\ndown(50_000)\n"
    outcome = space.write(SUM_CASES | {"sum.py": source + SUM}).judge("run", "sum.py", *flags)
    assert outcome.code == 0, outcome.text
