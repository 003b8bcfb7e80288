"""Finding out which protections work here, by having a confined program try to get past each."""

import os
import socket
import sys
import tempfile
from pathlib import Path

from judge.process.policy import Policy
from judge.process.program import MIB, Invocation, Limits, Program
from judge.process.worker import Worker

# Each attempt touches only a file or a socket that this module made, or sends signal 0.
_PRELUDE = "import os, socket, sys\npath, address, port = sys.argv[1:]\n"
_ATTEMPTS = {
    "reading other files": "open(path).read()",
    "writing other files": "open(path, 'a').write('x')",
    "truncating other files": "os.truncate(path, 0)",
    "changing file modes": "os.chmod(path, 0o600)",
    "TCP": "socket.create_connection(('127.0.0.1', int(port)))",
    "UDP": "socket.socket(type=socket.SOCK_DGRAM).connect(('127.0.0.1', int(port)))",
    "Unix sockets": "socket.socket(socket.AF_UNIX).connect(address)",
    "signalling the judge": "os.kill({judge}, 0)",
    "reading the judge's memory": "open('/proc/{judge}/mem', 'rb')",
    "leaving its session": "os._exit(os.wait()[1] and 77) if os.fork() else os.setsid()",
}
_BLOCKED = 77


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
        access = Policy(str(secret.parent), frozenset()).access([sys.prefix, sys.base_prefix])
        program = Program((sys.executable, "-I", "-S", "-c"), {}, access)
        targets = (str(secret), unix.getsockname(), str(tcp.getsockname()[1]))

        def is_blocked(attempt: str) -> bool:
            code = f"{_PRELUDE}try: {attempt.format(judge=os.getpid())}\n"
            code += f"except OSError: sys.exit({_BLOCKED})"
            call = Invocation(program, Limits(5, 10, 256 * MIB, MIB), (code, *targets))
            return worker.run(call).exit_code == _BLOCKED

        return {name: is_blocked(attempt) for name, attempt in _ATTEMPTS.items()}
