"""Which paths a confined program may read. Landlock only grants, so denials are carved out."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from judge.process.program import Access

TOOL_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include")
_SYSTEM = (
    *(f"{root}/{name}" for root in ("", "/usr", "/usr/local") for name in TOOL_FOLDERS),
    *("/usr/share", "/usr/local/share", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
)


@cache
def _system_paths() -> tuple[str, ...]:
    return tuple({os.path.realpath(path) for path in _SYSTEM if os.path.exists(path)})


def lineage(path: str) -> Iterator[str]:
    """The path, then each folder above it."""
    yield path
    while (parent := os.path.dirname(path)) != path:
        yield (path := parent)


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

    @cached_property
    def _private(self) -> frozenset[str]:
        """Left out of any wider grant of system files, though a part may be granted by name."""
        return frozenset({self.project, os.path.realpath(os.path.expanduser("~"))})

    @cached_property
    def _above_secrets(self) -> frozenset[str]:
        return _folders_above(self.secrets)

    def is_secret(self, path: str, reader: str = "") -> bool:
        """A checker may lie among the cases: what encloses the `reader` itself does not count."""
        return not self.secrets.isdisjoint(set(lineage(path)).difference(lineage(reader)))

    def any_secret(self, paths: Iterable[str]) -> bool:
        """A quick test of many paths, which does not resolve links."""
        normal = set(map(os.path.normpath, paths))
        return not self.secrets.isdisjoint(normal | _folders_above(normal))

    def is_hard_link_to_secret(self, path: str) -> bool:
        status = os.stat(path)
        if status.st_nlink == 1:
            return False
        inside = (
            f"{folder}/{name}"
            for secret in self.secrets
            for folder, _, names in os.walk(secret)
            for name in names
        )
        return any(
            other != path and os.path.isfile(other) and os.path.samestat(status, os.stat(other))
            for other in (*self.secrets, *inside)
        )

    def access(
        self,
        tools: Iterable[str],
        libraries: Iterable[str] = (),
        own: Iterable[str] = (),
        listable: Iterable[str] = (),
        *,
        own_process: bool = False,
    ) -> Access | None:
        """Grant the system, the tools and the libraries, less denials, and `own` as it is."""
        if not self.enforced:
            return None
        readable = list(own)
        for path in (*_system_paths(), *map(os.path.realpath, tools)):
            readable += self._carve(path, self._private - {path})
        for path in (*map(os.path.realpath, libraries), *self.allowed):
            readable += self._carve(path, frozenset())
        return Access(tuple(readable), tuple(listable), own_process)

    def _carve(self, path: str, private: frozenset[str]) -> Iterator[str]:
        if path in private or self.is_secret(path):
            return
        if path not in self._above_secrets and not any(
            folder.startswith(path + "/") for folder in private
        ):
            yield path
            return
        try:
            entries = list(os.scandir(path))
        except OSError:
            return
        for entry in entries:
            # A dot-folder beside a secret may well be .git, which holds a copy of it.
            if not entry.is_symlink() and not entry.name.startswith("."):
                yield from self._carve(entry.path, private)
