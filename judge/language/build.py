"""Running a build command, unless the cache already holds its products."""

import os
import re
import time
from dataclasses import dataclass
from functools import cache

from judge.errors import JudgeError
from judge.language import cache as store
from judge.process.program import MIB, Invocation, Limits, Usage
from judge.process.streams import Ends, anonymous_file, chunks
from judge.process.worker import Worker

BUILD_LIMITS = Limits(60, 120, 2048 * MIB, 512 * MIB)
_DEPENDENCY_FILE = "deps.d"
_ATTEMPTS = 3


class CompileError(Exception):
    """The source is at fault. The message is the compiler's."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.hint = hint


@dataclass(frozen=True, eq=False)
class Build:
    folder: str
    dependencies: tuple[str, ...]  # Headers and the like, as the compiler reported them.


@cache
def processor() -> str:
    """Code built with -march=native, and any timing, holds only for this processor."""
    try:
        with open("/proc/cpuinfo") as info:
            return str(re.findall(r"(?m)^(?:model name|flags|Features).*", info.read(4096))[:2])
    except OSError:
        return os.uname().machine


def _digest(value: object) -> str:
    from hashlib import sha256

    return sha256(value if isinstance(value, bytes) else repr(value).encode()).hexdigest()[:32]


def _content(path: str) -> str:
    with open(path, "rb") as file:
        return _digest(file.read())


def _key(identity: object, sources: tuple[str, ...]) -> str:
    return _digest((identity, processor(), [(path, _content(path)) for path in sorted(sources)]))


def _entry_name(key: str, dependencies: tuple[str, ...]) -> str:
    return "build-" + _digest((key, [store.stamp(path) for path in dependencies]))


def find_build(identity: object, sources: tuple[str, ...]) -> Build | None:
    """`identity` is all that decides the products, beside the sources and what they include."""
    key = _key(identity, sources)
    dependencies = store.recall(key)
    if not isinstance(dependencies, tuple):
        return None
    folder = store.find_entry(_entry_name(key, dependencies))
    return Build(folder, dependencies) if folder else None


def make_build(
    worker: Worker,
    call: Invocation,
    identity: object,
    sources: tuple[str, ...],
    unreported: tuple[str, ...] = (),
) -> Build:
    """`unreported` are dependencies that the compiler will not list: a precompiled header's."""
    for _ in range(_ATTEMPTS):
        key, began = _key(identity, sources), time.time_ns()
        products = run_compiler(worker, call).scratch
        listed = _listed_dependencies(products)
        dependencies = tuple(sorted({*listed, *unreported}.difference(sources)))
        changes = [changed[-1] for path in dependencies if (changed := store.stamp(path))]
        # A file saved during the build may or may not be in its products.
        if key == _key(identity, sources) and not any(
            began < at < time.time_ns() for at in changes
        ):
            folder = store.store_entry(_entry_name(key, dependencies), products)
            store.note(key, dependencies)
            return Build(folder, dependencies)
    raise JudgeError("the source keeps changing while it is being built. Run again.")


def run_compiler(worker: Worker, call: Invocation) -> Usage:
    with anonymous_file() as stdout:
        usage = worker.run(call, stdout=stdout)
        printed = Ends()
        for chunk in chunks(stdout):
            printed.add(chunk)
    if usage.stopped_by:
        limit = "time" if usage.stopped_by in ("wall", "cpu") else usage.stopped_by
        raise CompileError(f"error: the compiler went over its {limit} limit")
    if usage.exit_code:
        raise CompileError((printed.text() + usage.stderr).strip() or "error: the build failed")
    return usage


def _listed_dependencies(products: str) -> list[str]:
    """The absolute paths in a Makefile rule, where a backslash escapes a space."""
    path = os.path.join(products, _DEPENDENCY_FILE)
    if not os.path.isfile(path):
        return []
    with open(path, errors="surrogateescape") as file:
        words = re.findall(r"(?:\\[ #]|\S)+", file.read())
    names = (re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words)
    # The cache's own files are left out: they never change, but they may be evicted.
    cached = store.cache_folder() + "/"
    return [name for name in names if name.startswith("/") and not name.startswith(cached)]
