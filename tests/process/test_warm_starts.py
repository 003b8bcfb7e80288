"""A warm run must be indistinguishable from `python solution.py`."""

import os
import re
import subprocess
import sys
import venv

import pytest
from workspace import SUM, SUM_CASES, needs

from judge.language.commands import BuildOptions
from judge.language.prepare import prepare
from judge.language.rows import LANGUAGES
from judge.language.source import identify
from judge.process.policy import Policy
from judge.process.pool import Pool
from judge.process.program import MIB, Invocation, Limits
from judge.process.streams import anonymous_file, chunks

INPUT = "1 2\n日本語\n".encode()
DEPTH = """
def depth(n):
    try: return depth(n + 1)
    except RecursionError: return n
print(depth(0), sys.getrecursionlimit())
"""
PROGRAMS = {
    "input": "print(input(), input())\ninput()",
    "buffer": "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())",
    "open(0)": "print(open(0).read())",
    "device names": "print(open('/dev/stdin').read(), file=open('/dev/stdout', 'w'))",
    "os.read": "import os\nos.write(1, os.read(0, os.fstat(0).st_size))",
    "mmap": "import mmap\nprint(mmap.mmap(0, 0, access=mmap.ACCESS_READ)[:])",
    "streams": """import sys
for s in sys.stdin, sys.stdout, sys.stderr:
    print(s.encoding, s.errors, s.line_buffering, s.isatty(), s.seekable(), s.name, s.mode)
""",
    "thread": """import sys, threading, time
sys.setrecursionlimit(10**6)
threading.stack_size(256 << 20)
def down(n): return n and down(n - 1) + 1
threading.Thread(target=lambda: (time.sleep(0.02), print(down(100000)))).start()
print(threading.current_thread().name)
""",
    "atexit": "import atexit\natexit.register(print, 'last')\nprint('first')",
    "os._exit": "import os\nprint('lost')\nos._exit(3)",
    "exit text": "import sys\nprint('kept')\nsys.exit('text')",
    "exit 256": "exit(256)",
    "exit True": "raise SystemExit(True)",
    "exit empty": "raise SystemExit('')",
    "interrupt": "print('kept')\nraise KeyboardInterrupt",
    "unflushed file": "out = open(1, 'w')\nout.write('unflushed')",
    "unflushed in a sibling": "import helper\nhelper.out = open(1, 'w')\nhelper.out.write('x')",
    "replaced stdout": "import io, sys\nprint('kept')\nsys.stdout = io.StringIO()\nprint('lost')",
    "closed stdout": "import os\nprint('x')\nos.close(1)",
    "finalizer": "class A:\n    def __del__(self): print('del')\na = A()",
    "generator": "def g():\n    try: yield\n    finally: print('end')\nx = g()\nnext(x)",
    "weak reference": "import weakref\nclass A: pass\na = A()\nweakref.finalize(a, print, 'gone')",
    "c buffer": "import ctypes\nctypes.CDLL(None).puts(b'from c')",
    "seeded random": "import random\nrandom.seed(1)\nprint(random.random())",
    "sibling": "import helper\nprint(helper.VALUE)",
    "shadowing sibling": "import bisect\nprint(bisect.VALUE)",
    "indirect shadowing": "import statistics",
    "never imported": "print(os.getcwd())",
    "modules": "import sys\nprint(sorted(sys.modules))\nimport heapq\nprint(sorted(sys.modules))",
    "main": """'''Doc.'''
import sys, __main__
print(list(globals()), __main__.__doc__, __name__, __file__, __spec__, __loader__.path)
print(sys.argv, sys.path, sys.orig_argv, type(__builtins__))
""",
    "annotations": "x: int = 1\nprint(sorted(globals()))\ndef f(a: missing): pass",
    "pickle": "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "syntax error": "print(1)\ndef (",
    "syntax warning": "print(1 is 1)",
    "traceback": "def f():\n    return [][0]\ntry: 1 / 0\nfinally: f()",
    "excepthook": "import sys\nsys.excepthook = lambda *e: print(e[2].tb_lineno)\n1 / 0",
    "recursion": f"import sys\n{DEPTH}sys.setrecursionlimit(5000)\n{DEPTH}",
    "huge recursion limit": "from sys import *\nsetrecursionlimit(2**31 - 1)",
    "long integer": "print(len(str(10**5000)))",
    "hash seed": "print(hash('a'), {'a', 'b', 'c'})",
    "signals": "import signal\nprint([signal.getsignal(n) for n in (2, 13, 14, 17, 25)])",
    "descriptors": "import os\nprint(os.dup(0))",
}
SIBLINGS = {"helper.py": "VALUE = 'mine'"}


PYPY_PROGRAMS = {
    name: source
    for name, source in PROGRAMS.items()
    # Each PyPy start is slow, so those that only vary another program are left out.
    if not re.search("exit [2Te]|shadowing|sibling|syntax|open|os.read|buffer|huge|never", name)
} | {
    # Its limit counts bytes of stack, so the depth that fits is not quite a constant.
    "recursion": PROGRAMS["recursion"].replace("print(depth(0),", "print(len(bin(depth(0))),"),
    "main": PROGRAMS["main"].replace("sys.orig_argv, ", ""),
    "jit": """import pypyjit
compiled = []
pypyjit.set_compile_hook(lambda loop: compiled.append(turn))
for turn in range(5000): pass
print([turn // 100 for turn in compiled])
""",
}
PYTHONS = [
    *(pytest.param("python", name) for name in PROGRAMS),
    *(pytest.param("pypy", name, marks=needs("pypy3")) for name in PYPY_PROGRAMS),
]


def warm_runs(space, count, language="python", confined=True, **style):
    with Pool(1) as pool:
        worker = pool.workers[0]
        options = BuildOptions(Policy(str(space.root), frozenset(), enforced=confined), 256, 1)
        source = identify(space.root / "a.py", LANGUAGES, language)
        program, runs = prepare(worker, source, options).program, []
        assert program.warm_imports is not None
        for _ in range(count):
            with anonymous_file([INPUT]) as stdin, anonymous_file() as stdout:
                call = Invocation(program, Limits(10, 20, 1024 * MIB, MIB), **style)
                usage = worker.run(call, stdin, stdout)
                runs.append((usage.exit_code, b"".join(chunks(stdout)), usage.stderr))
    return program, runs


@pytest.mark.parametrize(("language", "name"), PYTHONS)
def test_warm_equals_plain_python(space, language, name):
    shadow = {"bisect.py": "VALUE = 'mine'"} if "shadowing" in name else {}
    source = (PYPY_PROGRAMS if language == "pypy" else PROGRAMS)[name]
    space.write({"a.py": source} | SIBLINGS | shadow)
    # Confined, a sibling that only the standard library would pick up stays out of sight.
    program, runs = warm_runs(space, 2, language, confined=name != "indirect shadowing")
    with anonymous_file([INPUT]) as stdin, anonymous_file() as stdout:
        stdin.seek(0)
        plain = subprocess.run(
            program.command,
            env={**program.environment, "HOME": str(space.temporary)},
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
        )
        assert runs == [(plain.returncode, b"".join(chunks(stdout)), plain.stderr.decode())] * 2


def test_each_run_has_fresh_state_and_randomness(space):
    source = "import math, random\nprint(hasattr(math, 'x'), random.random())\nmath.x = 1"
    outputs = [output for _, output, _ in warm_runs(space.write({"a.py": source}), 3)[1]]
    assert len(set(outputs)) == 3
    assert all(output.startswith(b"False") for output in outputs)


def test_runs_are_forks_unless_cold(space):
    source = "import sys\nprint(sys._getframe().f_back is not None)"
    space.write({"a.py": source})
    assert space.judge("run", "a.py", "--input", os.devnull).out == "True\n"
    assert space.judge("run", "a.py", "--input", os.devnull, "--cold").out == "False\n"


@pytest.mark.parametrize(
    "removal",
    [
        "import atexit; del atexit._ncallbacks",
        "import _ctypes; del _ctypes.FUNCFLAG_USE_ERRNO",
        "import sys; sys.modules['_struct'] = None",
    ],
)
def test_an_interpreter_without_an_internal_of_cpythons_starts_cold(space, removal):
    environment = space.root.parent / "venv"
    venv.create(environment, symlinks=True)
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "removal.pth").write_text(removal)
    space.write({"a.py": "import sys\nprint(sys.prefix, sys._getframe().f_back)"})
    outcome = space.judge("run", "a.py", "--input", os.devnull, VIRTUAL_ENV=str(environment))
    assert outcome.out == f"{environment} None\n", outcome


def test_the_users_interpreter_is_found_past_a_shim_and_asked_once(space):
    shim = f'#!/bin/sh\necho asked >> {space.root}/log\nexec {sys.executable} "$@"\n'
    space.write({"shims/python3": shim, "a.py": "import sys, numpy\nprint(sys.executable)"})
    environment = {"VIRTUAL_ENV": "", "CONDA_PREFIX": "", "PATH": f"{space.root}/shims:/usr/bin"}
    for _ in range(2):
        outcome = space.judge("run", "a.py", "--input", os.devnull, **environment)
        assert outcome.out == f"{sys.executable}\n"
    assert space.read("log") == "asked\n"
    space.write({".python-version": "3.99"}).judge(
        "run", "a.py", "--input", os.devnull, **environment
    )
    assert space.read("log") == "asked\nasked\n"


@needs("pypy3")
def test_a_warm_pypy_reports_the_memory_of_a_cold_one(space):
    space.write(SUM_CASES | {"sum.py": "#!pypy\ndata = [0] * 10**6\n" + SUM})
    warm, cold = (space.case("sum.py", *start)["memory_kib"] for start in ([], ["--cold"]))
    assert abs(warm - cold) < 10 << 10


@pytest.mark.parametrize("language", ["python", pytest.param("pypy", marks=needs("pypy3"))])
def test_a_plain_traceback_keeps_its_frames_and_its_message(space, language):
    source = "import atexit\natexit.register(__import__, 'traceback')\nassert 1 + [][0], 'x'"
    _, runs = warm_runs(space.write({"a.py": source}), 1, language, plain_traceback=True)
    ((code, _, stderr),) = runs
    assert code == 1
    assert stderr.endswith(
        "line 3, in <module>\n    assert 1 + [][0], 'x'\nIndexError: list index out of range\n"
    )
