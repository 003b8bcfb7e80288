"""A private view of the file system, for machines where calls cannot be suspended and answered.

A process can have only one seccomp listener, and WSL takes it. WSL does allow user namespaces.
"""

from __future__ import annotations

import _struct
import os

from . import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_NEW_USERS_AND_MOUNTS = 0x10000000 | 0x00020000
_BIND, _ALL_PRIVATE = 1 << 12, 1 << 14 | 1 << 18
_SET_ATTRIBUTES, _RECURSIVE, _READ_ONLY = 442, 0x8000, 1
_WORKING_DIRECTORY = -100


def enter(scratch: str, veiled: Sequence[str]) -> None:
    """Cover the veiled paths, and make all but the scratch folder read-only, even to `chmod`."""
    user, group = os.geteuid(), os.getegid()
    kernel.call("unshare", _NEW_USERS_AND_MOUNTS)
    identity = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in identity.items():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)
    _mount("none", "/", _ALL_PRIVATE)
    _mount(scratch, scratch, _BIND)
    for path in veiled:
        if os.path.isdir(path):
            _mount("tmpfs", path, 0)
        elif os.path.exists(path):
            _mount(os.devnull, path, _BIND)
    _change_attributes("/", added=_READ_ONLY, removed=0)
    _change_attributes(scratch, added=0, removed=_READ_ONLY)
    os.chdir(scratch)


def _mount(source: str, target: str, flags: int) -> None:
    kernel.call("mount", os.fsencode(source), os.fsencode(target), b"tmpfs", flags, None)


def _change_attributes(path: str, *, added: int, removed: int) -> None:
    change = _struct.pack("4Q", added, removed, 0, 0)
    target = (_WORKING_DIRECTORY, os.fsencode(path), _RECURSIVE)
    kernel.call("syscall", _SET_ATTRIBUTES, *target, change, len(change))
