"""`--watch` judges again when a file that the run depends on changes."""

import os
import signal

from workspace import SUM, processes_in, sum_cases, wait_until


def test_watch_follows_links_helpers_and_files_that_come_back(space):
    checker = (
        "import sys, rules\nsys.exit(rules.BAD or open('output').read() != open('answer').read())"
    )
    files = {"check.py": checker, "rules.py": "BAD = 0", "far/answer": "3", "cases/sum/1.in": "1 2"}
    space.write(files | {"sum_b.py": "import part"})
    os.symlink("../../far/answer", "cases/sum/1.out")
    words = ("run", "sum_b.py", "--watch", "--checker", "check.py")
    with space.terminal(*words, NO_COLOR="1") as terminal:
        assert "RE on 1" in terminal.read(until="watching")
        for edit, verdict in (
            ({"part.py": SUM}, "AC  1 of"),
            ({"far/answer": "4"}, "WA on 1"),
            ({"far/answer": "3"}, "AC  1 of"),
            ({"rules.py": "BAD = 1"}, "WA on 1"),
            ({"cases/sum_b/2.in": ""}, "on cases/sum_b"),
        ):
            space.write(edit)
            assert verdict in terminal.read(until="watching")


def test_watch(space):
    space.write(sum_cases(3) | {"sum.py": "import part", "part.py": SUM + "assert a < 3"})
    with space.terminal(
        "run", "sum.py", "--watch", "-v", "--time-limit", "30", NO_COLOR="1"
    ) as terminal:
        assert "2 of 3 cases passed" in terminal.read(until="watching")
        space.write({"part.py": "open('stuck', 'w')\nimport time\ntime.sleep(20)"})
        wait_until(lambda: list(space.temporary.glob("*/stuck")))
        space.write({"part.py": SUM})
        printed = terminal.read(until="watching")
        assert "3 of 3 cases passed" in printed
        assert printed.index("AC   3") < printed.index("AC   1")
        space.write(sum_cases(4))
        terminal.read(until="4 of 4 cases passed")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(10) == 130
    assert not processes_in(space.temporary)
