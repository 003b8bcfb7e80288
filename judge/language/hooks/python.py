"""Python: finding its modules, and starting it warm."""

import os
import re
import sys
from collections.abc import Iterator, Sequence

from judge import process
from judge.language.commands import BuildOptions
from judge.language.environment import folders_in
from judge.language.hooks import Hooks, Start
from judge.language.source import Closure, Source, read_source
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
    r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]*\)|(?:\\\n|[^\n;#])+)"
)


class Python(Hooks):
    def search_path(self, source: Source, policy: Policy) -> list[str]:
        return folders_in("PYTHONPATH")

    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        if "sys.path" in text:
            added = re.findall(r"['\"]([\w./-]+)['\"]", "".join(re.findall(r"sys\.path.*", text)))
            above = list(lineage(os.path.dirname(path)))
            roots = [*roots, *(os.path.join(base, name) for base in above for name in ["", *added])]
        for module in sorted(set(_modules_in(text))):
            name = module.lstrip(".")
            dots = len(module) - len(name)
            folders = [os.path.dirname(path) + "/.." * (dots - 1)] if dots else roots
            for folder in folders:
                for part in name.split("."):
                    folder = f"{folder}/{part}"
                    yield from (f"{folder}.py", f"{folder}/__init__.py")

    def start(
        self, source: Source, closure: Closure, options: BuildOptions, toolchain: Toolchain
    ) -> Start:
        environment = {"PYTHONHASHSEED": str(options.hash_seed)}
        if "user_base" in toolchain.facts:  # Where `pip install --user` puts packages.
            environment["PYTHONUSERBASE"] = toolchain.facts["user_base"]
        borrowed = _borrowed_folders(source, closure)
        support = []
        if options.policy.enforced and _uses_multiprocessing(closure):
            support.append(_MULTIPROCESSING_SUPPORT)
        warm_imports = None
        # The launcher is not confined, so it must not start with the user's code on its path.
        if support or borrowed:
            environment["PYTHONPATH"] = ":".join([*support, *borrowed])
        elif "warm" in toolchain.facts:
            warm_imports = _early_imports(source)
        return Start(
            environment, support, _folders_to_list(source, closure, borrowed), warm_imports
        )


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


def _borrowed_folders(source: Source, closure: Closure) -> list[str]:
    """The caller's PYTHONPATH, if the source takes anything from it."""
    folders = folders_in("PYTHONPATH")
    prefixes = tuple(folder + "/" for folder in folders)
    own_folder = os.path.dirname(source.main) + "/"
    for path in closure.files:
        if path.startswith(prefixes) and not path.startswith(own_folder):
            return folders
    return []


def _uses_multiprocessing(closure: Closure) -> bool:
    texts = map(read_source, closure.files)
    return any("multiprocessing" in text or "ProcessPoolExecutor" in text for text in texts)


def _folders_to_list(source: Source, closure: Closure, search_path: Sequence[str]) -> list[str]:
    """Python finds a module by listing its folder. A source with no such imports lists nothing."""
    imported = set(closure.files) - {source.main}
    if not (imported or closure.refused):
        return []
    return [os.path.dirname(source.main), *search_path, *map(os.path.dirname, imported)]


HOOKS = Python()
