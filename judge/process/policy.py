"""Which paths a confined program may read. Landlock only grants, so denials are carved out."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from judge.process.program import Access, OwnProcess

TOOL_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include")
_SYSTEM = (
    *(f"{root}/{name}" for root in ("", "/usr", "/usr/local") for name in TOOL_FOLDERS),
    *("/usr/share", "/usr/local/share", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
)
_Listing = tuple[list[os.DirEntry[str]], dict[str, os.DirEntry[str]]]  # Open, and closed by path.


@cache
def _system_paths() -> tuple[str, ...]:
    return tuple({os.path.realpath(path) for path in _SYSTEM if os.path.exists(path)})


def lineage(path: str) -> Iterator[str]:
    """The path, then each folder above it."""
    yield path
    while path not in ("/", ""):
        above, slash, _ = path.rpartition("/")
        path = above or slash
        yield path


def _folders_above(paths: Iterable[str]) -> frozenset[str]:
    return frozenset(
        above for parent in set(map(os.path.dirname, paths)) for above in lineage(parent)
    )


@dataclass(frozen=True, eq=False)
class Policy:
    """All paths here are real paths, with links resolved."""

    project: str
    secrets: frozenset[str]  # Never readable, whatever is granted.
    allowed: tuple[str, ...] = ()  # What the user added with --allow.
    enforced: bool = True
    reach: str = ""  # A wider folder than the project that imports and includes may come from.
    veiled: frozenset[str] = frozenset()  # Secrets whose size and other facts are hidden too.
    library_reach: str = ""  # A wider folder still, for the headers and crates that a source names.

    @cached_property
    def _private(self) -> frozenset[str]:
        """Left out of any wider grant of system files, though a part may be granted by name."""
        return frozenset({self.project, os.path.realpath(os.path.expanduser("~"))})

    @cached_property
    def _closed(self) -> frozenset[str]:
        return self.secrets | self.veiled

    @cached_property
    def _above_secrets(self) -> frozenset[str]:
        return _folders_above(self._closed)

    @cached_property
    def _outermost_veiled(self) -> tuple[str, ...]:
        """Only the folders, not their cases: a warm solution can read this list in its memory."""
        return tuple(
            path for path in self.veiled if self.veiled.isdisjoint(lineage(os.path.dirname(path)))
        )

    @cached_property
    def _linked_secrets(self) -> dict[tuple[int, int], list[str]]:
        """The secret files that have several names, by device and inode."""
        paths = set(self._closed)
        for secret in self._closed:
            for folder, _, names in os.walk(secret):
                paths.update(f"{folder}/{name}" for name in names)
        found: dict[tuple[int, int], list[str]] = {}
        for path in filter(os.path.isfile, paths):
            status = os.stat(path)
            if status.st_nlink > 1:
                found.setdefault((status.st_dev, status.st_ino), []).append(path)
        return found

    def is_secret(self, path: str, reader: str = "") -> bool:
        """A checker may lie among the cases: what encloses the `reader` itself does not count."""
        return not self._closed.isdisjoint(set(lineage(path)).difference(lineage(reader)))

    def any_secret(self, paths: Iterable[str], reader: str = "") -> bool:
        """A quick test of many paths, which does not resolve links."""
        normal = set(map(os.path.normpath, paths))
        return not self._closed.isdisjoint(
            (normal | _folders_above(normal)).difference(lineage(reader))
        )

    def is_hard_link_to_secret(self, path: str, reader: str = "") -> bool:
        status = os.stat(path)
        if status.st_nlink == 1:
            return False
        names = self._linked_secrets.get((status.st_dev, status.st_ino), ())
        return any(name != path and self.is_secret(name, reader) for name in names)

    def access(
        self,
        tools: Iterable[str],
        libraries: Iterable[str] = (),
        own: Iterable[str] = (),
        listable: Iterable[str] = (),
        *,
        reader: str = "",
        own_process: OwnProcess = "never",
        may_write: bool = True,
    ) -> Access | None:
        """Grant the system, the tools and the libraries, less denials, and `own` as it is."""
        if not self.enforced:
            return None
        readable = list(own)
        for path in (*_system_paths(), *map(os.path.realpath, tools)):
            readable += self._carve(path, self._private - {path}, reader)
        for path in (*map(os.path.realpath, libraries), *self.allowed):
            readable += self._carve(path, frozenset(), reader)
        folders = set(listable)
        return Access(
            readable=tuple(readable),
            listable=tuple(folders - self._above_secrets),
            listable_alone=tuple(folders & self._above_secrets),
            own_process=own_process,
            veiled=self._outermost_veiled,
            may_write=may_write,
        )

    def open_entries(self, folder: str, reader: str) -> list[os.DirEntry[str]]:
        """What a folder holds, less secrets, links and dot-files."""
        try:
            listing = (folder, os.stat(folder).st_ctime_ns)
            if listing not in self._listings:
                self._listings[listing] = self._open_and_closed_in(folder)
        except OSError:
            return []
        open_to_all, closed = self._listings[listing]
        return [*open_to_all, *(closed[path] for path in lineage(reader) if path in closed)]

    @cached_property
    def _listings(self) -> dict[tuple[str, int], _Listing]:
        """A cache, since each of a class's 2,000 solutions may list the folder of them all."""
        return {}

    def _open_and_closed_in(self, folder: str) -> _Listing:
        # A dot-folder beside a secret may well be .git, which holds a copy of it.
        entries = [
            entry
            for entry in os.scandir(folder)
            if not entry.name.startswith(".") and not entry.is_symlink()
        ]
        closed = {entry.path: entry for entry in entries if entry.path in self._closed}
        return [entry for entry in entries if entry.path not in closed], closed

    def _carve(self, path: str, private: frozenset[str], reader: str) -> Iterator[str]:
        """The paths to grant so that all beneath `path` is readable, except what is closed.

        If /p holds lib/ and work/, and work/ holds a.py and the secret cases/, then /p becomes
        /p/lib and /p/work/a.py.
        """
        if path in private or self.is_secret(path, reader):
            return
        if path in self._above_secrets or any(folder.startswith(path + "/") for folder in private):
            for entry in self.open_entries(path, reader):
                yield from self._carve(entry.path, private, reader)
        else:
            yield path


def unconfined(project: str) -> Policy:
    """For finding all that a source uses, whether or not it would be allowed to read it."""
    return Policy(project, frozenset(), enforced=False)
