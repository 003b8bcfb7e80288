"""The launcher: a small process that forks, confines and measures the runs of one program.

It runs in the solution's own interpreter (from CPython 3.10, or PyPy 3.9), so it uses only the
standard library. It imports the C modules (`_socket`, `_signal`) and not their wrappers: each
import slows every fork and adds to the memory that a run appears to use. It never reads a case,
so a forked solution finds no secret in its memory.
"""
