"""Keeping the methods that `dataclasses` generates, as Python keeps the bytecode of modules.

Compiling them anew for each class would take a quarter of the time of a short `judge run`.
"""

import dataclasses
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from judge import __file__ as package
from judge.language.cache import note, recall, stamp


@contextmanager
def keeping_generated_code() -> Iterator[None]:
    """The code is found by its own source text, so what is kept can never be out of date."""
    key = ("generated code", sys.version, sys.flags.optimize, package, stamp(package))
    noted = recall(key)
    kept: dict[str, CodeType] = noted if isinstance(noted, dict) else {}
    known = len(kept)

    def execute(source: str, *namespaces: Any) -> None:
        if source not in kept:
            kept[source] = compile(source, "<string>", "exec", dont_inherit=True)
        exec(kept[source], *namespaces)

    vars(dataclasses)["exec"] = execute  # The module finds this before the built-in function.
    try:
        yield
    finally:
        del vars(dataclasses)["exec"]
        if len(kept) > known:
            note(key, kept)
