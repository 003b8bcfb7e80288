"""Java: the classes that a source uses, and the names that its files must have."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence

from judge.language.hooks import Hooks
from judge.language.source import Closure, Source, read_source


class Java(Hooks):
    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        declared = re.findall(r"\b(?:class|enum|record|interface)\s+(\w+)", text)
        names = sorted(set(re.findall(r"\b[A-Z]\w*", text)).difference(declared))
        folder = os.path.dirname(path)
        for name in names:
            candidate = f"{folder}/{name}.java"
            # A neighbour with a `main` is another solution, unless this one calls it.
            has_main = os.path.isfile(candidate) and "void main" in read_source(candidate)
            if not has_main or re.search(rf"\bnew {name}\b|(?<![\w.]){name}\.\w+\(", text):
                yield candidate
        classes = re.findall(r"\b(?:[a-z_]\w*\.)+[A-Z]\w*", text)
        for package in re.findall(r"\bimport\s+([\w.]+)\.\*\s*;", text):
            classes += [f"{package}.{name}" for name in names]
        top = folder.removesuffix("/" + _package_in(text).replace(".", "/"))
        for name in classes:
            if not name.startswith(("java.", "javax.")):
                yield from (f"{root}/{name.replace('.', '/')}.java" for root in (roots[0], top))

    def placeholders(self, source: Source) -> Mapping[str, Sequence[str]]:
        return {"main": [_names(source.main)[1]]}

    def staged_files(self, source: Source, closure: Closure) -> Mapping[str, str]:
        if source.language.staging != "by class":
            return super().staged_files(source, closure)
        return {_names(path)[0]: path for path in reversed(closure.files)}


def _names(path: str) -> tuple[str, str]:
    """The path that javac demands of this file, and the class that holds its `main`."""
    text = re.sub(
        r'(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|\'\\?.\'', " ", read_source(path)
    )
    public = main = latest = ""
    is_public, depth = False, 0
    pattern = r"[{}]|\bpublic\b|\b(?:class|enum|record|interface)\s+([\w$]+)|\bvoid\s+main\b"
    for token in re.finditer(pattern, text):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0 and token[1]:
            latest = token[1]
            if is_public:
                public = latest
            is_public = False
        elif depth == 0 and token[0] == "public":
            is_public = True
        elif token[0].startswith("void") and (not main or latest in (public, "Main")):
            main = latest
    package = _package_in(text)
    prefix = package + "." if package else ""
    file_name = prefix.replace(".", "/") + (public or main or latest or "Main") + ".java"
    return file_name, prefix + (main or "Main")


def _package_in(text: str) -> str:
    declaration = re.search(r"\bpackage\s+(\w+(?:\.\w+)*)\s*;", text)
    return declaration[1] if declaration else ""


HOOKS = Java()
