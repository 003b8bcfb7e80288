"""Running a build command, unless the cache already holds its products."""

import os
import re
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
lazy from _blake2 import blake2b  # `hashlib` would load OpenSSL, which takes several milliseconds.

from judge.errors import JudgeError
from judge.language import cache as store
from judge.language.mirror import MIRROR
from judge.process.launcher import scratch
from judge.process.program import MIB, Invocation, Limits
from judge.process.streams import Ends, anonymous_file, chunks
from judge.process.worker import Worker

BUILD_LIMITS = Limits(60, 120, 2048 * MIB, 512 * MIB)
# For what is built once and used often, such as a project's crates.
SHARED_BUILD_LIMITS = Limits(1200, 1200, 8192 * MIB, 2048 * MIB)
_DEPENDENCY_FILE = "deps.d"
_ATTEMPTS = 3


class CompileError(Exception):
    """The source is at fault. The message is the compiler's."""

    def __init__(self, message: str, hint: str = "", withheld: str = "") -> None:
        super().__init__(message)
        self.hint = hint
        self.withheld = withheld  # A file that the compiler missed because it may not read it.


@dataclass(frozen=True, eq=False)
class Build:
    folder: str
    dependencies: tuple[str, ...]  # Headers and the like, as the compiler reported them.
    lookups: tuple[str, ...]  # Paths where it matters whether a file exists.
    warnings: str


def build_limits(seconds: float, memory_mib: int) -> Limits:
    """The usual limits, raised to what a problem guarantees its builds."""
    return Limits(
        max(BUILD_LIMITS.cpu_seconds, seconds),
        max(BUILD_LIMITS.wall_seconds, 2 * seconds),
        max(BUILD_LIMITS.memory_bytes, memory_mib * MIB),
        BUILD_LIMITS.output_bytes,
    )


@cache
def processor() -> str:
    """Code built with -march=native, and any timing, holds only for this processor."""
    try:
        with open("/proc/cpuinfo") as info:
            return str(re.findall(r"(?m)^(?:model name|flags|Features).*", info.read(4096))[:2])
    except OSError:
        return os.uname().machine


def digest(value: object) -> str:
    data = value if isinstance(value, bytes) else repr(value).encode()
    return blake2b(data, digest_size=16).hexdigest()


def _content(path: str) -> str:
    with open(path, "rb") as file:
        return digest(file.read())


def _key(identity: object, sources: tuple[str, ...]) -> str:
    return digest((identity, processor(), [(path, _content(path)) for path in sorted(sources)]))


def _entry_name(key: str, dependencies: Sequence[str], lookups: Sequence[str]) -> str:
    stamps = [store.stamp(path) for path in dependencies]
    present = [path for path in lookups if os.access(path, os.F_OK)]
    return "build-" + digest((key, stamps, present))


def find_build(identity: object, sources: tuple[str, ...]) -> Build | None:
    """`identity` is all that decides the products, beside the sources and what they include."""
    key = _key(identity, sources)
    noted = store.recall(("build", key))
    if not isinstance(noted, tuple):
        return None
    dependencies, lookups = noted
    entry = store.find_entry(_entry_name(key, dependencies, lookups))
    return Build(entry.folder, dependencies, lookups, entry.remark) if entry else None


def make_build(
    worker: Worker,
    call: Invocation,
    identity: object,
    sources: tuple[str, ...],
    lookups_for: Callable[[Sequence[str]], Iterable[str]],
    unreported: tuple[str, ...] = (),
    products: tuple[str, ...] = (),
) -> Build:
    """Run the compiler, and keep the `products`, or else all that it leaves.

    `unreported` are dependencies that it will not list: those of a precompiled header.
    `lookups_for` says where it may have looked, given what it found.
    """
    for _ in range(_ATTEMPTS):
        key, began = _key(identity, sources), time.time_ns()
        scratch_folder, warnings = run_compiler(worker, call)
        folder = os.path.normpath(os.path.join(scratch_folder, call.folder))
        listed = _listed_dependencies(folder, products, scratch_folder)
        dependencies = tuple(sorted({*listed, *unreported}.difference(sources)))
        lookups = tuple(sorted(set(lookups_for(dependencies)).difference(dependencies, sources)))
        # A file saved during the build may or may not be in its products.
        if key == _key(identity, sources) and not _changed_since(began, dependencies + lookups):
            if products:
                _keep_only(products, folder)
            entry = store.store_entry(_entry_name(key, dependencies, lookups), folder, warnings)
            store.note(("build", key), (dependencies, lookups))
            return Build(entry.folder, dependencies, lookups, warnings)
    raise JudgeError("the source keeps changing while it is being built. Run again.")


def run_compiler(worker: Worker, call: Invocation) -> tuple[str, str]:
    """Its scratch folder, and what it printed."""
    with anonymous_file() as stdout:
        usage = worker.run(call, stdout=stdout)
        printed = Ends()
        for chunk in chunks(stdout):
            printed.add(chunk)
    if usage.stopped_by:
        limit = "time" if usage.stopped_by in ("wall", "cpu") else usage.stopped_by
        raise CompileError(f"error: the compiler went over its {limit} limit")
    message = (printed.text() + usage.stderr).strip().replace(f"{usage.scratch}/{MIRROR}/", "/")
    if usage.exit_code:
        raise CompileError(message or "error: the build failed")
    return usage.scratch, message


def _changed_since(began: int, paths: Iterable[str]) -> bool:
    stamps = filter(None, map(store.stamp, filter(os.path.isfile, paths)))
    return any(began < changed < time.time_ns() for *_, changed in stamps)


def _keep_only(products: Sequence[str], folder: str) -> None:
    wanted = {os.path.normpath(os.path.join(folder, name)) for name in products}
    for inner, folders, files in os.walk(folder):
        for name in (*folders, *files):
            path = f"{inner}/{name}"
            if path in wanted:
                folders[:] = [other for other in folders if other != name]
            elif name in files or os.path.islink(path):
                os.unlink(path)
            elif not any(product.startswith(path + "/") for product in wanted):
                scratch.remove(path)


def _listed_dependencies(folder: str, products: Sequence[str], scratch_folder: str) -> list[str]:
    """The absolute paths in a Makefile rule, where a backslash escapes a space."""
    name = next((name for name in products if name.endswith(".d")), _DEPENDENCY_FILE)
    rule = os.path.join(folder, name)
    if not os.path.isfile(rule):
        return []
    with open(rule, errors="surrogateescape") as file:
        words = re.findall(r"(?:\\[ #]|\S)+", file.read())
    names = (re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words)
    # The cache's own files are left out: they never change, but they may be evicted.
    temporary = (store.cache_folder() + "/", scratch_folder + "/")
    paths = [name for name in names if name.startswith("/") and not name.startswith(temporary)]
    paths = list(filter(os.path.exists, paths))
    # A link may lead to a file that a later command keeps secret.
    return paths + [os.path.realpath(path) for path in paths if not path.startswith("/usr/")]
