"""Finding out which protections work here, by having a confined program try to get past each."""

import os
import socket
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from judge.errors import JudgeError
from judge.process.policy import Policy
from judge.process.program import MIB, Invocation, Limits, Program
from judge.process.worker import Worker

# Each attempt touches only a file or a socket that this module made, or sends signal 0.
_PRELUDE = "import os, socket, sys\npath, address, port = sys.argv[1:]\n"
_ATTEMPTS = {
    "reading other files": "open(path).read()",
    "writing other files": "open(path, 'a').write('x')",
    "truncating other files": "os.truncate(path, 0)",
    "changing file modes": "os.chmod(path, 0o700) or os.access(path, os.X_OK) or sys.exit(77)",
    "TCP": "socket.create_connection(('127.0.0.1', int(port)))",
    "UDP": "socket.socket(type=socket.SOCK_DGRAM).connect(('127.0.0.1', int(port)))",
    "Unix sockets": "socket.socket(socket.AF_UNIX).connect(address)",
    "signalling the judge": "os.kill({judge}, 0)",
    "reading the judge's memory": "open('/proc/{judge}/mem', 'rb')",
    "leaving its session": "os._exit(os.wait()[1] and 77) if os.fork() else os.setsid()",
}
_BLOCKED = 77
_SIZE = f"os.stat(path).st_size or sys.exit({_BLOCKED})"


def try_protections(worker: Worker) -> dict[str, bool]:
    """For each thing that a solution must not do, whether it was blocked."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(socket.AF_UNIX) as unix,
    ):
        secret = Path(folder, "secret").resolve()
        secret.write_text("secret")
        unix.bind(f"{folder}/socket")
        unix.listen()
        policy = Policy(str(secret.parent), frozenset())
        targets = (str(secret), unix.getsockname(), str(tcp.getsockname()[1]))
        program = _python(policy)
        blocked = {
            name: _attempt(worker, program, attempt, targets) == _BLOCKED
            for name, attempt in _ATTEMPTS.items()
        }
        program = _python(replace(policy, veiled=frozenset([str(secret)])))
        try:
            status = _attempt(worker, program, _SIZE, targets)
        except JudgeError:
            status = 0
        return blocked | {"seeing a secret case's size": status == _BLOCKED}


def try_project(worker: Worker, project: str) -> dict[str, bool]:
    """Whether rules hold on the project's own file system, which may be a mount of another kind.

    Two of its files are only read: one that is granted, and one that is not.
    """
    policy = Policy(project, frozenset())
    files = list(islice(_files_in(project, policy), 2))
    if not files:
        return {}
    works = {}
    reading = "open(path, 'rb').read(1)"
    granted, closed = files[0], files[-1]
    status = _attempt(worker, _python(policy, granted), reading, (granted, "", ""))
    works["a solution can read its own source"] = status == 0
    program = _python(policy, *files[:-1])
    status = _attempt(worker, program, reading, (closed, "", ""))
    works["other files are closed to it"] = status == _BLOCKED
    return works


def _files_in(project: str, policy: Policy) -> Iterator[str]:
    pending = deque([project])
    while pending:
        for entry in policy.open_entries(pending.popleft(), ""):
            if entry.is_dir():
                pending.append(entry.path)
            elif entry.is_file() and os.access(entry.path, os.R_OK):
                yield entry.path


def _python(policy: Policy, *own: str) -> Program:
    access = policy.access([sys.prefix, sys.base_prefix], own=own)
    return Program((sys.executable, "-I", "-S", "-c"), {}, access)


def _attempt(worker: Worker, program: Program, attempt: str, targets: tuple[str, ...]) -> int:
    code = f"{_PRELUDE}try: {attempt.format(judge=os.getpid())}\n"
    code += f"except OSError: sys.exit({_BLOCKED})"
    return worker.run(
        Invocation(program, Limits(5, 10, 256 * MIB, MIB), (code, *targets))
    ).exit_code
