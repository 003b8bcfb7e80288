"""Running a Python script in a fork of a ready interpreter, as `python script.py` would."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import gc
import io
import os
import sys
import time

from .family import IS_PYPY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

# Above this, tearing the interpreter down costs little beside the run, so it is done in full.
_SHORT_RUN_SECONDS = 0.01
# A script that uses one of these names could tell that a module was imported early.
_IMPORT_MACHINERY = ("modules", "meta_path", "path_hooks")


def is_possible() -> bool:
    """Whether this interpreter has the internals that a warm start uses. If not, runs are cold."""
    if IS_PYPY:
        return sys.platform == "linux" and hasattr(__import__("pypyjit"), "set_param")
    needed = [(atexit, "_ncallbacks"), (gc, "freeze")]
    needed += [(_signal, name) for name in ("signal", "setitimer", "raise_signal")]
    is_cpython = sys.implementation.name == "cpython" and sys.version_info >= (3, 10)
    return is_cpython and all(hasattr(module, name) for module, name in needed)


def prepare(
    command: list[str],
    preload: tuple[str, list[str]],
    main_globals: dict[str, Any],
    modules: set[str],
    start_up_seconds: float,
) -> WarmScript | None:
    """Do once what each start would do. None means that each run must start cold.

    The launcher is not confined, so the script's folder never comes onto its own search path.
    """
    path, imports = preload
    search_first = []
    if not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
        del sys.path[0]
        search_first.append(os.path.dirname(path))
    began = time.process_time()
    code = _compile_quietly(path)
    if code is None:
        return None
    # The launcher's own modules are set aside. If the script imports one too, it is loaded again,
    # and the script is charged for that as it would be in a cold start.
    own = {name: sys.modules.pop(name) for name in set(sys.modules) - modules}
    safe_to_load = () if _mentions(code, _IMPORT_MACHINERY) else imports
    for name in safe_to_load:
        if name in code.co_names:
            __import__(name)
    early = set(sys.modules) - modules
    sys.modules.update({name: own[name] for name in own.keys() - early})
    if early and early & {name.partition(".")[0] for name in os.listdir(os.path.dirname(path))}:
        return None  # A sibling shadows one of them.
    sys.argv[:] = [path]
    if hasattr(sys, "orig_argv"):
        sys.orig_argv[:] = command
    loader = type(main_globals["__loader__"])("__main__", path)
    names = {name: value for name, value in main_globals.items() if name.startswith("__")}
    names.update(__doc__=None, __file__=path, __loader__=loader)
    seconds = start_up_seconds + time.process_time() - began
    return WarmScript(code, names, modules | early, search_first, seconds)


def _compile_quietly(path: str) -> CodeType | None:
    """None after an error or a warning: a cold start prints those exactly as Python does."""
    stderr, sys.stderr = sys.stderr, io.StringIO()
    try:
        with open(path, "rb") as source:
            text = source.read()
        text.decode()  # Python refuses a file for stray bytes that `compile` lets pass.
        code = compile(text, path, "exec", dont_inherit=True)
        return None if sys.stderr.tell() else code
    except Exception:
        return None
    finally:
        sys.stderr = stderr


def _mentions(code: CodeType, names: tuple[str, ...]) -> bool:
    return any(name in code.co_names for name in names) or any(
        _mentions(inner, names) for inner in code.co_consts if isinstance(inner, type(code))
    )


def inherit_code_pages() -> None:
    """Have forks start with the interpreter's code mapped, as it is in a cold start.

    Otherwise a warm PyPy seems to use 20 MiB less. Linux copies the page tables of a mapped file
    only once one of its pages has been written, so one byte of each is written back unchanged.
    """
    try:
        with open("/proc/self/maps", "rb") as maps, open("/proc/self/mem", "r+b", 0) as memory:
            for line in maps.read().splitlines():
                span, access, *_, path = line.split()
                if access in (b"r-xp", b"r--p") and path.startswith(b"/"):
                    start = int(span.partition(b"-")[0], 16)
                    os.pwrite(memory.fileno(), os.pread(memory.fileno(), 1, start), start)
    except OSError:
        pass


class WarmScript:
    def __init__(
        self,
        code: CodeType,
        names: dict[str, Any],
        visible: set[str],
        path: list[str],
        seconds: float,
    ) -> None:
        self._code, self._names, self._path = code, names, path
        self._hidden = {name: sys.modules[name] for name in set(sys.modules) - visible}
        # `run` replaces this module, whose globals the launcher's frames still need.
        self._main = sys.modules["__main__"]
        self.seconds = seconds  # What a cold start would have spent by this point.
        self._plain_traceback = False
        _hide_launcher_frames()

    def given(self, arguments: list[str], plain_traceback: bool) -> WarmScript:
        """Make a confined fork look like a freshly started interpreter."""
        if IS_PYPY:
            self._hidden["pypyjit"].set_param("default")
        for name in self._hidden:
            del sys.modules[name]
        sys.path[:0] = self._path
        sys.argv += arguments
        self._plain_traceback = plain_traceback
        return self

    def run(self) -> NoReturn:
        sys.modules["__main__"] = type(sys)("__main__")
        sys.modules["__main__"].__dict__.update(self._names)
        status: Any = 0
        try:
            exec(self._code, sys.modules["__main__"].__dict__)
        except SystemExit as leaving:
            status = 0 if leaving.code is None else leaving.code
        except BaseException as error:
            trace = error.__traceback__ and error.__traceback__.tb_next
            status = -_signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1
            _print_uncaught(error.with_traceback(trace), self._plain_traceback)
            if status < 0:
                _flush()
                _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
                _signal.raise_signal(_signal.SIGINT)
        if type(status) is int and _has_nothing_to_finalize() and _flush():
            os._exit(status & 0xFF)
        raise SystemExit(status)


def _print_uncaught(error: BaseException, is_plain: bool) -> None:
    """Where CPython cannot import `traceback`, it prints with a plainer routine of its own."""
    modules: dict[str, Any] = sys.modules
    is_default = sys.excepthook is sys.__excepthook__ and not IS_PYPY
    blocks_import = is_plain and is_default and "traceback" not in modules
    if blocks_import:
        modules["traceback"] = None
    sys.excepthook(type(error), error, error.__traceback__)
    if blocks_import:
        del modules["traceback"]


def _has_nothing_to_finalize() -> bool:
    """Whether skipping the interpreter's teardown (2 ms) can make no visible difference.

    The launcher's objects are frozen, so the collector lists only those that the script made.
    """
    return (
        not IS_PYPY
        and time.process_time() < _SHORT_RUN_SECONDS
        and not atexit._ncallbacks()
        and sys.modules.keys().isdisjoint(("threading", "ctypes", "gc"))
        and not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    )


def _flush() -> bool:
    try:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            stream.flush()  # type: ignore[union-attr]
    except Exception:
        return False
    return True


def _hide_launcher_frames() -> None:
    """Give the script the recursion depth that it would have with no launcher beneath it."""
    # The stub, `run`, and before 3.12 the call to `exec`, each take one level.
    beneath = 2 if sys.version_info >= (3, 12) else 3
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    largest = 2**31 - 1
    added = beneath

    def setrecursionlimit(limit: int, /) -> None:
        nonlocal added
        extra = beneath if isinstance(limit, int) and 0 < limit <= largest - beneath else 0
        set_limit(limit + extra if extra else limit)
        added = extra

    def getrecursionlimit() -> int:
        return get_limit() - added

    set_limit(get_limit() + beneath)
    sys.setrecursionlimit, sys.getrecursionlimit = setrecursionlimit, getrecursionlimit
