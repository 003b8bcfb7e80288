"""Python: finding its modules, and starting it warm."""

import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
lazy import ast

from judge import process
from judge.language.commands import BuildOptions, flags_for
from judge.language.environment import folders_in
from judge.language.hooks import Hooks, Start
from judge.language.source import Closure, Source, read_source
from judge.language.table import Language
from judge.language.toolchain import Toolchain
from judge.process.policy import Policy, lineage

_MULTIPROCESSING_SUPPORT = os.path.join(os.path.realpath(process.__path__[0]), "site")
# Importing these prints nothing, starts nothing, and leaves no state that a fork would spoil.
_SAFE_TO_PRELOAD = frozenset(
    """__future__ abc array base64 bisect calendar cmath collections contextlib copy dataclasses
    datetime decimal enum fractions functools graphlib hashlib heapq io itertools json math
    numbers operator os pathlib pprint queue random re statistics string struct textwrap
    threading time types typing unicodedata""".split()  # noqa: SIM905
)
_IMPORT = (
    r"(?m)(?:^|[;:])[ \t]*(?:lazy[ \t]+)?(?:from[ \t]+([\w.]+)[ \t]+)?"
    r"import[ \t]+(\([^()]*\)|(?:\\\n|[^\n;#])+)"
)
_FINDS_FILES_ITSELF = (
    r"sys\.path|from sys import .*path|__import__|importlib|runpy|addsitedir"
    r"""|\bexec\b|\.py['"]"""
)
# The hash seed decides `hash`, and the order of a set. A source cannot depend on it unless it has
# a way to one of those: directly, by reflection, or through a module that is not plain.
_CALLS_FOR_A_SET = r"set\b|\b(keys|items)\b"  # As in `a.keys() | b.keys()`.
_MAX_PARSED_CHARACTERS = 20_000  # Beyond this, more seeds cost less than parsing does.
_HASH_OR_REFLECTION = (
    r"hash|eval|exec|(?<!re\.)compile|attr|methodcaller|globals|locals|vars|modules"
    r"|environ|getenv|system|popen|\b__(?!(name|main|init|future|lt|slots)__)"
)
_PLAIN_MODULES = frozenset(
    """__future__ array bisect cmath collections copy dataclasses datetime decimal enum fractions
    functools heapq io itertools math numbers operator os pypyjit queue random re resource string
    sys threading time typing""".split()  # noqa: SIM905
)
_SILENT_METHODS = ("append", "extend", "add", "update", "sort", "reverse", "setrecursionlimit")
_HASH_SEEDS = 8


class Python(Hooks):
    tracing_variable = "PYTHONFAULTHANDLER"

    def search_path(self, source: Source, policy: Policy) -> list[str]:
        return folders_in("PYTHONPATH")

    def is_program(self, text: str, language: Language) -> bool:
        """A module that only defines things, and fills its own tables, is none."""
        tree = _parsed(text)
        if tree is None:
            return True
        waiting: list[ast.AST] = [tree]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Expr):
                is_docstring = isinstance(node.value, ast.Constant)
                called = node.value.func if isinstance(node.value, ast.Call) else None
                if not is_docstring and getattr(called, "attr", "") not in _SILENT_METHODS:
                    return True
            elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                waiting += ast.iter_child_nodes(node)
        return False

    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        if "sys.path" in text:
            added = sorted(set(re.findall(r"['\"]([\w./-]+)['\"]", text)))
            above = list(lineage(os.path.dirname(path)))
            guesses = (os.path.join(base, name) for base in above for name in ["", *added])
            roots = [*roots, *filter(os.path.isdir, guesses)]
        for module in sorted(set(_modules_in(text))):
            name = module.lstrip(".")
            dots = len(module) - len(name)
            folders = [os.path.dirname(path) + "/.." * (dots - 1)] if dots else roots
            for folder in folders:
                for part in name.split("."):
                    folder = f"{folder}/{part}"
                    yield from (f"{folder}.py", f"{folder}/__init__.py")

    def may_open_more(self, text: str, language: Language) -> bool:
        return bool(re.search(_FINDS_FILES_ITSELF, text))

    def traced_lines(self, stderr: str) -> Iterator[tuple[str, int]]:
        # Threads are listed newest first, and each one's innermost call first.
        dump = stderr.rpartition("Fatal Python error")[2]
        for path, line in re.findall(r'(?m)^  File "(.*)", line (\d+) in ', dump):
            yield path.encode().decode("unicode_escape", "replace"), int(line)

    def start(
        self, source: Source, closure: Closure, options: BuildOptions, toolchain: Toolchain
    ) -> Start:
        environment = {}
        if "user_base" in toolchain.facts:  # Where `pip install --user` puts packages.
            environment["PYTHONUSERBASE"] = toolchain.facts["user_base"]
        borrowed = _borrowed_folders(source, closure)
        support = []
        if options.policy.enforced and _uses_multiprocessing(closure):
            support.append(_MULTIPROCESSING_SUPPORT)
        top = options.policy.reach or options.policy.project
        listable = _folders_to_list(source, closure, borrowed, top)
        seeds = _hash_seeds(closure, options, toolchain)
        variants = [{"PYTHONHASHSEED": str(seed)} for seed in seeds] or [{}]
        warm_imports = None
        # The launcher is not confined, so it must not start with the user's code on its path.
        if support or borrowed:
            environment["PYTHONPATH"] = ":".join([*support, *borrowed])
        # A warm PyPy starts each run with the JIT's default settings.
        elif "warm" in toolchain.facts and "--jit" not in flags_for(source, options):
            warm_imports = _early_imports(source)
        # As it starts, CPython looks in /proc/self for the size of its stack, or assumes 4 MB.
        return Start(environment, support, listable, warm_imports, variants, own_process="if cold")


def _parsed(text: str) -> ast.Module | None:
    """Its warnings are for its own run to print."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return None


def _modules_in(text: str) -> Iterator[str]:
    """Each module that might be imported: `from a import b` yields both `a` and `a.b`."""
    for package, names in re.findall(_IMPORT, text):
        if package:
            yield package
        prefix = package and package.removesuffix(".") + "."
        for name in names.strip("()").replace("\\", " ").split(","):
            yield from (prefix + word for word in name.split()[:1])


def _early_imports(source: Source) -> tuple[str, ...]:
    """The standard modules that the source imports at top level, before any other module."""
    found: list[str] = []
    for line in read_source(source.main).splitlines():
        if not line.startswith(("import ", "from ")):
            continue
        for module in _modules_in(line):
            if module.partition(".")[0] not in sys.stdlib_module_names:
                return tuple(found)
            if module in _SAFE_TO_PRELOAD:
                found.append(module)
    return tuple(found)


def _hash_seeds(closure: Closure, options: BuildOptions, toolchain: Toolchain) -> list[int]:
    """A real judge gives each run a new seed. Here each seed needs a launcher, so there are few."""
    if toolchain.facts.get("python3") == "no":
        return []  # Python 2 has no seed unless it is given one.
    is_pypy = toolchain.facts.get("python3") == "pypy"
    count = _HASH_SEEDS if _may_depend_on_seed(closure, sets_are_ordered=is_pypy) else 1
    return [(options.hash_seed + number) % 2**32 for number in range(count)]


def _may_depend_on_seed(closure: Closure, *, sets_are_ordered: bool) -> bool:
    """In doubt the answer is yes, which costs only a few more starts of the interpreter."""
    if len(closure.files) > 1:
        return True
    text = read_source(closure.files[0])
    modules = {module.partition(".")[0] for module in _modules_in(text)}
    if not modules.issubset(_PLAIN_MODULES) or re.search(_HASH_OR_REFLECTION, text):
        return True
    return not sets_are_ordered and _may_make_a_set(text)


def _may_make_a_set(text: str) -> bool:
    if re.search(_CALLS_FOR_A_SET, text):
        return True
    if "{" not in text:
        return False
    # Most braces are those of an f-string or a dictionary.
    tree = _parsed(text) if len(text) <= _MAX_PARSED_CHARACTERS else None
    return tree is None or any(isinstance(node, ast.Set | ast.SetComp) for node in ast.walk(tree))


def _borrowed_folders(source: Source, closure: Closure) -> list[str]:
    """The caller's PYTHONPATH, if the source takes anything from it."""
    folders = folders_in("PYTHONPATH")
    prefixes = tuple(folder + "/" for folder in folders)
    own_folder = os.path.dirname(source.main) + "/"
    for path in closure.files + closure.further:
        if path.startswith(prefixes) and not path.startswith(own_folder):
            return folders
    return []


def _uses_multiprocessing(closure: Closure) -> bool:
    texts = map(read_source, closure.files)
    return any("multiprocessing" in text or "ProcessPoolExecutor" in text for text in texts)


def _folders_to_list(
    source: Source, closure: Closure, search_path: Sequence[str], top: str
) -> list[str]:
    """Python finds a module by listing its folder, so that must be allowed where it has some."""
    imported = {*closure.files, *closure.further} - {source.main}
    if not (imported or closure.refused):
        return []
    folders = {os.path.dirname(source.main), *search_path}
    for folder in set(map(os.path.dirname, imported)):
        # A package is found in the folder above it, which may hold no source of its own.
        above = (path for path in lineage(folder) if top in lineage(path))
        folders.update([folder, *above])
    return sorted(folders)


HOOKS = Python()
