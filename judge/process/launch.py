"""The script that a launcher process runs. The code is in `launcher/`, where it is cached."""

import sys
import time

start_up = (dict(globals()), set(sys.modules), time.process_time())
if sys.implementation.name == "pypy":
    # Until a run begins, so that each finds the JIT as cold as a new interpreter's.
    __import__("pypyjit").set_param("off")
sys.path.append(__file__.rpartition("/")[0])
writes_no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, False
serve = __import__("launcher.serve", fromlist=["serve"]).serve
sys.dont_write_bytecode = writes_no_bytecode
sys.path.pop()

# `serve` returns only in a forked child, which then becomes the Python solution.
serve(*start_up).run()
