"""Go's modules: which folders a program's imports may lead to."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass

from judge.language.source import marked_folder, read_source

MODULE_FILE, WORK_FILE, SUMS_FILE = "go.mod", "go.work", "go.sum"
SETTING_FILES = (MODULE_FILE, SUMS_FILE, WORK_FILE, "go.work.sum", "vendor/modules.txt")
_LOCAL_PATH = r'"?(\.\.?(?:/[^"\s]*)?|/[^/"\s][^"\s]*)'


@dataclass(frozen=True)
class LocalModules:
    """A program's own module, and the others that lie in folders."""

    own: str = ""  # Its folder. Empty outside any module.
    workspace: str = ""  # The folder of a go.work that uses it,
    used: tuple[str, ...] = ()  # and those of all that it uses.
    by_name: tuple[tuple[str, str], ...] = ()

    def setting_files(self) -> Iterator[str]:
        for folder in filter(None, (self.workspace, *(folder for _, folder in self.by_name))):
            yield from (f"{folder}/{name}" for name in SETTING_FILES)

    def folders_of(self, package: str) -> Iterator[str]:
        yield from (f"{top}/vendor/{package}" for top in (self.own, self.workspace) if top)
        for name, folder in self.by_name:
            if f"{package}/".startswith(f"{name}/"):
                yield folder + package.removeprefix(name)


def modules_around(folder: str) -> LocalModules:
    inside = f"{folder}/{MODULE_FILE}"
    own = marked_folder(inside, MODULE_FILE, at_any_height=True)
    if own is None:
        return LocalModules()
    workspace = marked_folder(inside, WORK_FILE, at_any_height=True) or ""
    used = _used_by(workspace) if workspace else []
    if own not in used:
        workspace, used = "", []
    by_name = _replacements(workspace, WORK_FILE) if workspace else []
    for module in used or [own]:
        declared = re.search(r'(?m)^\s*module\s+"?([^"\s]+)', _text(module, MODULE_FILE))
        by_name.append((declared[1] if declared else "", module))
        by_name += _replacements(module, MODULE_FILE)
    return LocalModules(own, workspace, tuple(used), tuple(by_name))


def _text(folder: str, name: str) -> str:
    path = f"{folder}/{name}"
    return re.sub(r"//.*|\0", "", read_source(path)) if os.path.isfile(path) else ""


def _used_by(workspace: str) -> list[str]:
    directives = re.findall(r"(?m)^\s*use\s*(\([^)]*\)|.*)", _text(workspace, WORK_FILE))
    names = re.findall(r'[^\s()"]+', " ".join(directives))
    return [os.path.normpath(os.path.join(workspace, name)) for name in names]


def _replacements(folder: str, name: str) -> list[tuple[str, str]]:
    lines = re.findall(rf'([^"\s]+)"?(?: +v\S+)?\s*=>\s*{_LOCAL_PATH}', _text(folder, name))
    return [(module, os.path.normpath(os.path.join(folder, path))) for module, path in lines]


def downloaded_folders(sums: str, cache: str) -> list[str]:
    """Of Go's cache of modules, the parts that a go.sum lists."""
    folders = set()
    for module, version in re.findall(r"(?m)^([\w.~/-]+) (v[\w.+-]+)", sums):
        if ".." not in module:
            name = _in_lower_case(module)
            folders |= {f"{name}@{_in_lower_case(version)}", f"cache/download/{name}/@v"}
    return [f"{cache}/{name}" for name in sorted(folders) if os.path.isdir(f"{cache}/{name}")]


def _in_lower_case(name: str) -> str:
    """As the cache spells it, for file systems that ignore case."""
    return re.sub(r"[A-Z]", lambda letter: "!" + letter[0].lower(), name)
