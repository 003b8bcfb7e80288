"""Seccomp filters for what Landlock leaves open: the network, file metadata, other processes.

The filters are assembled here because the libseccomp bindings need a system library that slim
images lack, and spend 20 ms finding it.
"""

import errno
import os
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal

from judge.process.launcher.family import users_threads

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

# name: (x86-64, arm64). None where the architecture lacks the call.
# fmt: off
NUMBERS: dict[str, tuple[int | None, int | None]] = {
    "socket": (41, 198), "socketpair": (53, 199), "connect": (42, 203), "bind": (49, 200),
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16),
    "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271),
    "kcmp": (312, 272), "pidfd_getfd": (438, 438), "process_madvise": (440, 440),
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195),
    "semget": (64, 190), "semop": (65, 193), "semctl": (66, 191), "semtimedop": (220, 192),
    "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188), "msgctl": (71, 187),
    "mq_open": (240, 180), "mq_unlink": (241, 181),
    "add_key": (248, 217), "request_key": (249, 218), "keyctl": (250, 219),
    "bpf": (321, 280), "perf_event_open": (298, 241), "userfaultfd": (323, 282),
    "syslog": (103, 116), "unshare": (272, 97), "setns": (308, 268), "ioprio_set": (251, 30),
    "inotify_add_watch": (254, 27), "fanotify_init": (300, 262),
    "io_uring_setup": (425, 425), "clone3": (435, 435), "openat2": (437, 437),
    "memfd_create": (319, 279), "memfd_secret": (447, 447), "fallocate": (285, 47),
    "clone": (56, 220), "ioctl": (16, 29), "prlimit64": (302, 261), "setpriority": (141, 140),
    "sched_setaffinity": (203, 122), "sched_setscheduler": (144, 119),
    "sched_setparam": (142, 118), "sched_setattr": (314, 274),
    "truncate": (76, 45), "open": (2, None), "openat": (257, 56),
    "setsid": (112, 157), "setpgid": (109, 154), "fcntl": (72, 25), "prctl": (157, 167),
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240),
    "pidfd_send_signal": (424, 424),
    "stat": (4, None), "lstat": (6, None), "fstat": (5, 80), "newfstatat": (262, 79),
    "statx": (332, 291), "readlink": (89, None), "readlinkat": (267, 78),
    "access": (21, None), "faccessat": (269, 48), "faccessat2": (439, 439),
    "getxattr": (191, 8), "lgetxattr": (192, 9), "listxattr": (194, 11), "llistxattr": (195, 12),
    "name_to_handle_at": (303, 264),
}
_CHANGE_MODES = ("chmod", "fchmod", "fchmodat", "fchmodat2", "utimensat")
_INSPECT_FILES = (
    "stat", "lstat", "fstat", "newfstatat", "readlink", "readlinkat",
    "access", "faccessat", "faccessat2",
)
_READ_ATTRIBUTES = ("getxattr", "lgetxattr", "listxattr", "llistxattr", "name_to_handle_at")
_FORBIDDEN = (
    "socket", "connect", "bind",
    "chown", "fchown", "lchown", "fchownat", "utime", "utimes", "futimesat",
    "setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr",
    "ptrace", "process_vm_readv", "process_vm_writev", "kcmp", "pidfd_getfd", "process_madvise",
    "shmget", "shmat", "shmctl", "semget", "semop", "semctl", "semtimedop",
    "msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink",
    "add_key", "request_key", "keyctl", "bpf", "perf_event_open", "userfaultfd", "syslog",
    "unshare", "setns", "ioprio_set", "inotify_add_watch", "fanotify_init",
)
# fmt: on
# Their arguments are out of a filter's sight, or their memory is out of the supervisor's.
# Libraries fall back on older calls when told that these do not exist.
_ABSENT = ("io_uring_setup", "clone3", "openat2", "memfd_create", "memfd_secret")
_SCHEDULING = ("sched_setaffinity", "sched_setscheduler", "sched_setparam", "sched_setattr")
_SIGNALS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
_MAX_RANGES = 80  # A jump reaches 255 instructions, and a range takes three.
_NEWEST_REVIEWED_CALL = 462

_NEW_NAMESPACE_OR_PARENT = 0x7E028000
_DATAGRAM, _RAW, _SOCKET_KIND = 2, 3, 0xF
_TERMINAL_IOCTLS, _FAKE_KEYSTROKE = 0x5400, 0x5412
_SET_OWNER, _SET_OWNER_EXTENDED, _SET_DEATH_SIGNAL = 8, 15, 1

_LOAD, _AND, _RETURN = 0x20, 0x54, 0x06
_IF_EQUAL, _IF_ABOVE, _IF_ANY_BIT = 0x15, 0x25, 0x45
Instruction = tuple[int, int, int, int]  # Operation, skip if true, skip if false, operand.
Instructions = Sequence[Instruction]
_ALLOW: Instruction = (_RETURN, 0, 0, 0x7FFF0000)
_SUSPEND: Instruction = (_RETURN, 0, 0, 0x7FC00000)


def _fail(code: int) -> Instruction:
    return _RETURN, 0, 0, 0x50000 | code


_DENY = _fail(errno.EPERM)
_PRETEND = _fail(0)  # The call succeeds, and does nothing.
# What keeps `chmod` inside the scratch folder, and secret cases out of sight.
Guard = Literal["listener", "mounts", "none"]


def _argument(position: int, mask: int = 0xFFFFFFFF) -> Instructions:
    return [(_LOAD, 0, 0, 16 + 8 * position), (_AND, 0, 0, mask)]


def _deny_if(test: int, operand: int) -> Instructions:
    return [(test, 0, 1, operand), _DENY]


def _deny_unless(test: int, operand: int) -> Instructions:
    return [(test, 1, 0, operand), _DENY]


def _column() -> int:
    return list(ARCHITECTURES).index(os.uname().machine)


@cache
def call_names() -> dict[int, str]:
    numbers = {name: both[_column()] for name, both in NUMBERS.items()}
    return {number: name for name, number in numbers.items() if number is not None}


def _assemble(rules: Iterable[tuple[Sequence[str], Instructions]]) -> bytes:
    """Each rule is some calls and the checks for them. A call that passes its checks runs.

    The rule (["connect", "bind"], [_DENY]) becomes:

        if the call is connect, skip 1
        if the call is not bind, skip 2, to the next rule
        deny
        allow
    """
    machine, column = os.uname().machine, _column()
    code: list[Instruction] = [
        (_LOAD, 0, 0, 4),
        *_deny_unless(_IF_EQUAL, ARCHITECTURES[machine]),
        (_LOAD, 0, 0, 0),
        (_IF_ABOVE, 0, 1, _NEWEST_REVIEWED_CALL),
        _fail(errno.ENOSYS),
    ]
    for names, checks in rules:
        listed = (NUMBERS[name][column] for name in names)
        numbers = [number for number in listed if number is not None]
        for place, number in enumerate(numbers, 1):
            skip_if_other = len(checks) + 1 if place == len(numbers) else 0
            code.append((_IF_EQUAL, len(numbers) - place, skip_if_other, number))
        if numbers:
            code += [*checks, _ALLOW]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in [*code, _ALLOW])


@cache
def shared_filter(
    guard: Guard, *, landlock_guards_truncation: bool, broker_inspects: bool, broker_lists: bool
) -> bytes:
    """The long filter. It takes 0.7 ms to install, so the launcher does that once, to itself."""
    is_answered = guard == "listener"
    unless_self = [*_argument(0), (_IF_EQUAL, 1, 0, 0)]
    rules: list[tuple[Sequence[str], Instructions]] = [
        (_FORBIDDEN, [_DENY]),
        (_CHANGE_MODES, [{"listener": _SUSPEND, "mounts": _ALLOW, "none": _PRETEND}[guard]]),
        (_ABSENT, [_fail(errno.ENOSYS)]),
        # It can reserve disk without changing a file's size.
        (["fallocate"], [_fail(errno.EOPNOTSUPP)]),
        (_SCHEDULING, [*unless_self, _SUSPEND if is_answered else _PRETEND]),
        (["prlimit64"], [*unless_self, _SUSPEND if is_answered else _DENY]),
        (
            ["setpriority"],
            [*_argument(0), *_deny_if(_IF_ABOVE, 0), *_argument(1), *_deny_if(_IF_ABOVE, 0)],
        ),
        (["clone"], [*_argument(0), *_deny_if(_IF_ANY_BIT, _NEW_NAMESPACE_OR_PARENT)]),
        # One end of a datagram pair can still write to any named socket.
        (
            ["socketpair"],
            [
                *_argument(1, _SOCKET_KIND),
                *_deny_if(_IF_EQUAL, _DATAGRAM),
                *_deny_if(_IF_EQUAL, _RAW),
            ],
        ),
        # The other requests include some that change a file that is open only for reading.
        (
            ["ioctl"],
            [
                *_argument(1),
                *_deny_if(_IF_EQUAL, _FAKE_KEYSTROKE),
                (_AND, 0, 0, 0xFF00),
                (_IF_EQUAL, 1, 0, _TERMINAL_IOCTLS),
                _fail(errno.ENOTTY),
            ],
        ),
    ]
    for name, position in (("open", 1), ("openat", 2)):
        # Landlock lets anything be opened for neither reading nor writing, and `lseek` works then.
        checks = [*_argument(position, os.O_ACCMODE), *_deny_if(_IF_EQUAL, os.O_ACCMODE)]
        if not landlock_guards_truncation:
            checks += _argument(position, os.O_TRUNC | os.O_ACCMODE)
            checks += _deny_if(_IF_EQUAL, os.O_TRUNC)
        if broker_lists:
            checks += [*_argument(position), (_IF_ANY_BIT, 0, 1, os.O_DIRECTORY), _SUSPEND]
        rules.append(([name], checks))
    if not landlock_guards_truncation:
        rules.append((["truncate"], [_DENY]))
    if broker_inspects:
        rules += [
            (_INSPECT_FILES, [_SUSPEND]),
            (["statx"], [_fail(errno.ENOSYS)]),
            (_READ_ATTRIBUTES, [_fail(errno.EOPNOTSUPP)]),
        ]
    return _assemble(rules)


def empty_filter() -> bytes:
    return struct.pack("HBBI", *_ALLOW)


def _as_ranges(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """Few enough ranges for one rule, which cover the numbers and leave out the widest gaps.

    If only two were allowed, 1, 2, 5 and 90 would become (1, 5) and (90, 90).
    """
    ordered = sorted(numbers)
    gaps = [(below, above) for below, above in pairwise(ordered) if above - below > 1]
    widest = sorted(sorted(gaps, key=lambda gap: gap[0] - gap[1])[: _MAX_RANGES - 1])
    ends = [*ordered[:1], *(end for gap in widest for end in gap), *ordered[-1:]]
    return list(zip(ends[::2], ends[1::2], strict=True))


def run_filter(launcher_pid: int, *, landlock_guards_signals: bool) -> bytes:
    """The short filter for each run: the calls that the launcher itself still needs."""
    # A run that cannot leave its process group can be killed whole, with no race.
    rules: list[tuple[Sequence[str], Instructions]] = [
        (["setsid", "setpgid"], [_DENY]),
        (["prctl"], [*_argument(0), *_deny_if(_IF_EQUAL, _SET_DEATH_SIGNAL)]),
    ]
    if not landlock_guards_signals:
        # Negative targets are groups. A run's own processes are younger than its launcher, but
        # ids wrap around, so those above the launcher's that are in use already are barred too.
        target = [*_deny_if(_IF_ANY_BIT, 1 << 31), *_deny_unless(_IF_ABOVE, launcher_pid)]
        for low, high in _as_ranges(tid for tid in users_threads() if tid > launcher_pid):
            target += [(_IF_ABOVE, 2, 0, high), *_deny_if(_IF_ABOVE, low - 1)]
        owner = [*_deny_if(_IF_EQUAL, _SET_OWNER), *_deny_if(_IF_EQUAL, _SET_OWNER_EXTENDED)]
        rules += [
            (_SIGNALS, [*_argument(0), *target]),
            (["pidfd_send_signal"], [_DENY]),
            (["fcntl"], [*_argument(1), *owner]),
        ]
    return _assemble(rules)
