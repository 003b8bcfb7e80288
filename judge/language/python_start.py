"""What is particular to starting a Python source: early imports and its search path."""

import os
import sys
from collections.abc import Sequence

from judge import process
from judge.language.environment import folders_in
from judge.language.imports import Closure, python_imports
from judge.language.source import Source, read_source

MULTIPROCESSING_SUPPORT = os.path.join(os.path.realpath(process.__path__[0]), "site")
# Importing these prints nothing, starts nothing, and leaves no state that a fork would spoil.
_SAFE_TO_PRELOAD = frozenset(
    """__future__ abc array base64 bisect calendar cmath collections contextlib copy dataclasses
    datetime decimal enum fractions functools graphlib hashlib heapq io itertools json math
    numbers operator os pathlib pprint queue random re statistics string struct textwrap
    threading time types typing unicodedata""".split()  # noqa: SIM905
)


def early_imports(source: Source) -> tuple[str, ...]:
    """The standard modules that the source imports at top level, before any other module."""
    found: list[str] = []
    for line in read_source(source.main).splitlines():
        if not line.startswith(("import ", "from ")):
            continue
        for module in python_imports(line):
            if module.partition(".")[0] not in sys.stdlib_module_names:
                return tuple(found)
            if module in _SAFE_TO_PRELOAD:
                found.append(module)
    return tuple(found)


def user_search_path(source: Source, closure: Closure) -> list[str]:
    """The caller's PYTHONPATH, if the source takes anything from it."""
    folders = folders_in("PYTHONPATH")
    own_folder = os.path.dirname(source.main) + "/"
    borrowed = [path for path in closure.files if not path.startswith(own_folder)]
    is_used = any(path.startswith(folder + "/") for path in borrowed for folder in folders)
    return folders if is_used else []


def uses_multiprocessing(files: Sequence[str]) -> bool:
    return any(
        name in text
        for text in map(read_source, files)
        for name in ("multiprocessing", "ProcessPoolExecutor")
    )
