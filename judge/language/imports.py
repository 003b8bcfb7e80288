"""Finding the project's files that a source imports or includes, so that it may read them.

The search is textual and generous. That is safe, because a hostile source could name any file
anyway: `_may_read` alone decides what is granted.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from judge.errors import shown
from judge.language.build import CompileError
from judge.language.source import Source, read_source
from judge.process.policy import Policy, lineage

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".c")
_PYTHON_IMPORT = (
    r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]*\)|(?:\\\n|[^\n;#])+)"
)


@dataclass(frozen=True, eq=False)
class Closure:
    files: tuple[str, ...]  # Those that the program may read, its own sources included.
    refused: tuple[str, ...]


def python_imports(text: str) -> Iterator[str]:
    """Each module that might be imported: `from a import b` yields both `a` and `a.b`."""
    for package, names in re.findall(_PYTHON_IMPORT, text):
        if package:
            yield package
        prefix = package and package.removesuffix(".") + "."
        for name in names.strip("()").replace("\\", " ").split(","):
            yield from (prefix + word for word in name.split()[:1])


def _python(path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
    if "sys.path" in text:
        added = re.findall(r"['\"]([\w./-]+)['\"]", "".join(re.findall(r"sys\.path.*", text)))
        above = list(lineage(os.path.dirname(path)))
        roots = [*roots, *(os.path.join(base, name) for base in above for name in ["", *added])]
    for module in set(python_imports(text)):
        dots = len(module) - len(module.lstrip("."))
        for folder in [os.path.dirname(path) + "/.." * (dots - 1)] if dots else roots:
            for part in module[dots:].split("."):
                folder = f"{folder}/{part}"
                yield from (f"{folder}.py", f"{folder}/__init__.py")


def _c(path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
    for name in re.findall(r'#[ \t]*include[ \t]*["<]([^">\n]+)', text):
        yield from (os.path.join(root, name) for root in (os.path.dirname(path), *roots))


def _rust(path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
    for name in re.findall(r"\bmod\s+(\w+)\s*;", text):
        for folder in (os.path.dirname(path), path.removesuffix(".rs")):
            yield from (f"{folder}/{name}.rs", f"{folder}/{name}/mod.rs")
    for name in re.findall(r'(?:\binclude\w*!\s*\(|\bpath\s*=)\s*"([^"]+)"', text):
        yield os.path.join(os.path.dirname(path), name)


def _java(path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
    declared = re.findall(r"\b(?:class|enum|record|interface)\s+(\w+)", text)
    for name in set(re.findall(r"\b[A-Z]\w*", text)).difference(declared):
        candidate = f"{os.path.dirname(path)}/{name}.java"
        # A neighbour with a `main` is another solution whose name happens to occur here.
        if os.path.isfile(candidate) and "void main" not in read_source(candidate):
            yield candidate
    for name in re.findall(r"\bimport\s+([\w.]+)\s*;", text):
        yield f"{roots[0]}/{name.replace('.', '/')}.java"


def _javascript(path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
    for name in re.findall(r"""\b(?:require|from|import)[ \t(]*['"](\.[^'"\n]*)""", text):
        for ending in ("", ".js", "/index.js"):
            yield os.path.join(os.path.dirname(path), name + ending)


_SCANNERS: dict[str, Callable[[str, str, Sequence[str]], Iterator[str]]] = {
    "python": _python,
    "c": _c,
    "rust": _rust,
    "java": _java,
    "javascript": _javascript,
}


def closure_of(source: Source, policy: Policy, search_path: Sequence[str]) -> Closure:
    """Follow imports from the source's folder and from `search_path`."""
    roots = [os.path.dirname(source.main), *search_path]
    scan = _SCANNERS.get(source.language.imports)
    files = list(map(os.path.realpath, source.files))
    for named, real in zip(source.files, files, strict=True):
        is_link = named != real or os.stat(real).st_nlink > 1
        if is_link and not _may_read(real, source, policy, [os.path.dirname(named)]):
            raise CompileError(
                f"error: {shown(named)} is a link to a file that confinement keeps from it. "
                "Replace the link with the source itself."
            )
    seen, refused = set(files), list[str]()
    for path in files if scan else ():
        assert scan
        for candidate in scan(path, read_source(path), roots):
            if not os.path.isfile(candidate) or (real := os.path.realpath(candidate)) in seen:
                continue
            seen.add(real)
            (files if _may_read(real, source, policy, roots) else refused).append(real)
    return Closure(tuple(files), tuple(refused))


def _may_read(path: str, source: Source, policy: Policy, roots: Sequence[str]) -> bool:
    if not policy.enforced:
        return True
    if policy.is_secret(path, reader=source.place) or policy.is_hard_link_to_secret(
        path, source.place
    ):
        return False
    if not set(lineage(path)).isdisjoint(policy.allowed):
        return True
    inside = [
        path.removeprefix(root)
        for root in (policy.reach or policy.project, *map(os.path.realpath, roots))
        if path.startswith(root + "/")
    ]
    if not any("/." not in rest for rest in inside):
        return False
    extension = os.path.splitext(path)[1]
    if source.language.imports != "c":
        return extension in source.language.extensions or not source.language.extensions
    if not extension:  # Such as <atcoder/all>. A case or a key never starts this way.
        return bool(re.match(r"\s*#\s*(include|ifndef|pragma)", read_source(path)))
    return extension in _HEADERS + source.language.extensions
