"""Which of the project's files a source may read.

It may read any of the project's sources that is not secret. Granting them all takes time, and
makes a verdict depend on them all, so most sources get only what they are seen to ask for. That
search is textual and generous, which is safe: a hostile source could name any file anyway.
"""

import os
import re
import resource
from collections import deque
from collections.abc import Iterator
from stat import S_ISVTX

from judge.errors import shown
from judge.language.build import CompileError
from judge.language.hooks import hooks_for
from judge.language.source import Closure, Source, read_source
from judge.process.policy import Policy, lineage

# The last part of a path in quotes.
_QUOTED_NAME = r"""["'`/]([\w][^"'`/\\\n\0]{0,100})(?=["'`])"""
_CASE_WORDS = frozenset(
    ("in", "input", "inp", "out", "output", "ans", "answer", "sol", "ok", "expected")
)
_CASE_FOLDERS = frozenset(
    (*_CASE_WORDS, "inputs", "outputs", "answers", "test", "tests", "testcases", "cases", "secret")
)
_NOT_THE_PROJECTS = ("node_modules", "__pycache__", "site-packages", "target")
_MAX_ENTRIES_SEARCHED, _MAX_SOURCES = 20_000, 3000


def closure_of(source: Source, policy: Policy) -> Closure:
    return _Search(source, policy).closure()


def project_sources(source: Source, policy: Policy) -> tuple[str, ...]:
    """Every source of its language that it may read. In a huge project, the nearest thousands."""
    return tuple(_Search(source, policy).project_sources())


class _Search:
    def __init__(self, source: Source, policy: Policy) -> None:
        self._source, self._policy = source, policy
        self._hooks = hooks_for(source.language)
        self._roots = [os.path.dirname(source.main), *self._hooks.search_path(source, policy)]
        self._top = policy.reach or policy.project
        self._files: dict[str, None] = {}
        self._data: dict[str, None] = {}
        self._refused: dict[str, None] = {}
        self._absent: dict[str, None] = {}
        self._links: dict[str, str] = {}

    def closure(self) -> Closure:
        source, may_open_more = self._source, False
        self._add_own_files()
        is_text = source.language.extensions or source.language.hooks
        # What a link imports is sought beside the link, and beside its target.
        unscanned = deque([*self._files, *source.files] if is_text else [])
        scanned = set()
        while unscanned:
            path = unscanned.popleft()
            if path in scanned:
                continue
            scanned.add(path)
            text = read_source(path)
            for candidate in self._hooks.imports(path, text, self._roots):
                unscanned += self._add_import(candidate, path)
            self._add_data_files(os.path.dirname(path), text)
            may_open_more = may_open_more or self._hooks.may_open_more(text, source.language)
        further = self.project_sources() if may_open_more else ()
        return Closure(
            files=tuple(self._files),
            data=tuple(path for path in self._data if path not in self._files),
            further=tuple(path for path in dict.fromkeys(further) if path not in self._files),
            refused=tuple(path for path in self._refused if path not in self._data),
            absent=tuple(self._absent),
            links=tuple(self._links.items()),
        )

    def _add_own_files(self) -> None:
        for named in self._source.files:
            real = os.path.realpath(named)
            is_link = named != real or os.stat(real).st_nlink > 1
            if is_link and not self._may_import(real, [os.path.dirname(named)]):
                raise CompileError(
                    f"error: {shown(named)} is a link to a file that confinement keeps from it. "
                    "Replace the link with the source itself."
                )
            self._files[real] = None
            self._note_link(named, real)

    def _note_link(self, named: str, real: str) -> None:
        if os.path.normpath(named) != real:
            self._links[os.path.normpath(named)] = real

    def _add_import(self, candidate: str, importer: str) -> list[str]:
        """The paths by which the file is to be scanned, if it is one that may be imported."""
        if not os.path.isfile(candidate):
            if not os.path.isdir(candidate):
                self._absent[os.path.normpath(candidate)] = None
            return []
        folder, name = os.path.split(candidate)
        real = os.path.realpath(candidate)
        if real not in self._files:
            if real in self._refused or not self._may_import(real, self._roots):
                self._refused[real] = None
                folders = set(map(os.path.dirname, self._files))
                is_beside_a_source = any(self._is_data(real, beside) for beside in folders)
                if is_beside_a_source or self._is_resource(real, importer):
                    self._data[real] = None
                    self._note_link(candidate, real)
                return []
            self._files[real] = None
        self._note_link(candidate, real)
        return [real, os.path.join(os.path.realpath(folder), name)]

    def _add_data_files(self, folder: str, text: str) -> None:
        for name in sorted(set(re.findall(_QUOTED_NAME, text))):
            path = f"{folder}/{name}"
            if os.path.isfile(path):
                real = os.path.realpath(path)
                if self._is_data(real, folder):
                    self._data[real] = None
            elif re.fullmatch(r"[\w-]+\.[a-z]+", name) and not _looks_like_case(name):
                self._absent[path] = None

    def _is_data(self, path: str, folder: str) -> bool:
        """Whether a source in the folder may read this file by naming it."""
        if os.path.dirname(path) != folder or _is_home_or_above(folder):
            return False
        name = os.path.basename(path)
        if name.startswith(".") or _looks_like_case(name) or self._is_secret(path):
            return False
        return _is_openly_within(path, [self._top, self._roots[0]])

    def _is_resource(self, path: str, importer: str) -> bool:
        """Whether it is data further down, in a language whose packages keep data in folders."""
        folder = self._hooks.data_folder(os.path.realpath(importer))
        if not _is_openly_within(path, [folder]) or _is_shared(folder) or self._is_secret(path):
            return False
        *between, name = os.path.relpath(path, folder).lower().split("/")
        if _looks_like_case(name) or not _CASE_FOLDERS.isdisjoint(between):
            return False
        return _is_openly_within(path, [self._top, self._roots[0], self._policy.library_reach])

    def _is_secret(self, path: str) -> bool:
        policy, reader = self._policy, self._source.place
        return policy.is_secret(path, reader) or policy.is_hard_link_to_secret(path, reader)

    def _may_import(self, path: str, roots: list[str]) -> bool:
        policy = self._policy
        if not policy.enforced:
            return True
        if self._is_secret(path):
            return False
        if not set(lineage(path)).isdisjoint(policy.allowed):
            return True
        if _is_openly_within(path, [self._top, *map(os.path.realpath, roots)]):
            return self._hooks.is_source(path, self._source.language)
        return _is_openly_within(path, [policy.library_reach]) and self._hooks.is_library(path)

    def project_sources(self) -> Iterator[str]:
        """Those beside the source first, then the rest from the top down."""
        policy, source = self._policy, self._source
        around = [path for path in lineage(self._roots[0]) if self._top in lineage(path)]
        if policy.reach:  # Nothing marks a project, so what lies around may be anything.
            named = self._named_in(around)
            around = list(filter(os.path.isdir, named))
            yield from filter(self._is_open_source, named)
        libraries = [root for root in self._roots if not policy.is_secret(root, source.place)]
        pending = deque(dict.fromkeys([self._roots[0], *around, *libraries]))
        most = _most_sources()
        queued, searched, found = set(pending), 0, 0
        while pending and searched < _MAX_ENTRIES_SEARCHED:
            folder = pending.popleft()
            goes_deeper = not _is_shared(folder)
            entries = policy.open_entries(folder, source.place)
            searched += len(entries)
            for entry in sorted(entries, key=lambda entry: entry.name):
                if entry.is_dir():
                    is_new = entry.path not in queued and entry.name not in _NOT_THE_PROJECTS
                    if goes_deeper and is_new:
                        pending.append(entry.path)
                elif found < most and self._is_open_source(entry.path):
                    found += 1
                    yield entry.path

    def _named_in(self, folders: list[str]) -> list[str]:
        """The entries of these folders whose names the source has in quotes."""
        quoted = re.findall(r"""["'`]([\w./-]+)["'`]""", read_source(self._source.main))
        names = {name for path in quoted for name in path.split("/")}
        return [
            entry.path
            for folder in folders
            for entry in self._policy.open_entries(folder, self._source.place)
            if entry.name in names or os.path.splitext(entry.name)[0] in names
        ]

    def _is_open_source(self, path: str) -> bool:
        return (
            os.path.isfile(path)
            and os.access(path, os.R_OK)
            and self._hooks.is_source(path, self._source.language)
            and not self._policy.is_hard_link_to_secret(path, self._source.place)
        )


def _most_sources() -> int:
    """The launcher keeps each one open, so they must fit in the limit on descriptors."""
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    return _MAX_SOURCES if limit == resource.RLIM_INFINITY else min(_MAX_SOURCES, limit * 3 // 4)


def _is_openly_within(path: str, folders: list[str]) -> bool:
    """Whether one of the folders leads to it without a dot-file on the way."""
    return any(
        path.startswith(folder + "/") and "/." not in path.removeprefix(folder)
        for folder in folders
        if folder
    )


def _is_shared(folder: str) -> bool:
    """Whether it is a folder such as home or /tmp, whose subfolders have nothing in common."""
    return _is_home_or_above(folder) or (
        os.path.isdir(folder) and bool(os.stat(folder).st_mode & S_ISVTX)
    )


def _is_home_or_above(folder: str) -> bool:
    return folder in lineage(os.path.realpath(os.path.expanduser("~")))


def _looks_like_case(name: str) -> bool:
    """Another problem's cases may lie beside a solution, and the policy knows only its own."""
    words = re.findall("[a-z]+", name.lower())
    return not words or words[-1] in ("a", "toml") or not _CASE_WORDS.isdisjoint(words)
