"""A solution that takes too much gets a verdict, and spoils no other case. Each one ends."""

import os

import pytest
from workspace import SUM_CASES, processes_in, sum_cases

GREEDY = {
    "memory in children": (
        """for _ in range(4):
        if not os.fork():
            data = b"x" * (40 << 20)
            time.sleep(2)
            os._exit(0)
    time.sleep(2)""",
        "MLE",
    ),
    "processes": (
        """for _ in range(100 + 2 * os.cpu_count()):
        if not os.fork():
            time.sleep(2)
            os._exit(0)
    time.sleep(2)""",
        "RE",
    ),
    "one big file": ("open('f', 'wb').write(bytes(3 << 20))", "OLE"),
    "many files": ("for n in range(6): open(str(n), 'wb').write(bytes(900_000))", "OLE"),
    "deleted files": (
        """files = [tempfile.TemporaryFile(buffering=0) for _ in range(6)]
    for file in files: file.write(bytes(900_000))
    time.sleep(2)""",
        "OLE",
    ),
    # Deeper than Python's recursion limit, and longer than a path may be.
    "deep folders": ("for _ in range(1100): os.mkdir('deep'); os.chdir('deep')", "OLE"),
}


@pytest.mark.parametrize("start", [[], ["--cold"]], ids=["warm", "cold"])
@pytest.mark.parametrize("name", GREEDY)
def test_greed_gets_a_verdict_and_later_cases_still_run(space, name, start):
    action, verdict = GREEDY[name]
    source = f"import os, tempfile, time\nif input() == '1 1':\n    {action}\nprint(3)"
    limits = f"output_limit = 2\nmemory_limit = {100 if 'memory' in name else 1024}"
    space.write(sum_cases(2) | {"sum.py": source, "cases/sum/problem.toml": limits})
    result = space.result("sum.py", "-j1", *start)
    assert [case["verdict"] for case in result["cases"]] == [verdict, "AC"]
    assert not processes_in(space.temporary)
    assert not os.listdir(space.temporary)


def test_memory_shared_by_a_fork_counts_once(space):
    source = """import os, time
data = b"x" * (60 << 20)
if not os.fork():
    time.sleep(0.1)
    os._exit(0)
os.wait()
print(3)"""
    assert (
        space.write(SUM_CASES | {"sum.py": source}).verdict("sum.py", "--memory-limit", "100")
        == "AC"
    )
