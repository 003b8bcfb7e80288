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


def search_path(source: Source, closure: Closure, *, confined: bool) -> list[str]:
    """Its PYTHONPATH: the caller's if the source takes anything from that, and our support."""
    folders = folders_in("PYTHONPATH")
    own_folder = os.path.dirname(source.main) + "/"
    borrowed = [path for path in closure.files if not path.startswith(own_folder)]
    if not any(path.startswith(folder + "/") for path in borrowed for folder in folders):
        folders = []
    if confined and any(
        name in text
        for text in map(read_source, closure.files)
        for name in ("multiprocessing", "ProcessPoolExecutor")
    ):
        folders.insert(0, MULTIPROCESSING_SUPPORT)
    return folders


def folders_to_list(source: Source, closure: Closure, search_path: Sequence[str]) -> list[str]:
    """Python finds a module by listing its folder. A source with no such imports lists nothing."""
    imported = set(closure.files) - {source.main}
    if not (imported or closure.refused):
        return []
    return [os.path.dirname(source.main), *search_path, *map(os.path.dirname, imported)]
