"""Runs `judge` as a fork of a process that has imported it already.

The suite gives thousands of short commands, and imports are half of each. A fork is still a process
of its own, with its own streams, folder and environment. `Workspace.start` and `terminal` begin
from a new interpreter, as do the examples of the manual.
"""

import gc
import importlib
import json
import os
import pkgutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

_NOT_FOR_IMPORT = ("judge.__main__", "judge.process.launch", "judge.pytest_")
# The judge imports these only where it needs them.
_LIBRARIES = ("rich.cells", "yaml", "tomllib", "msgspec", "hashlib", "difflib")
_MAX_SECONDS = 100


def run_forked(words, cwd, environment, stdin):
    """The exit code, stdout and stderr."""
    channel, _ = _server()
    (their_in, our_in), (our_out, their_out), (our_err, their_err) = (os.pipe() for _ in range(3))
    theirs = [their_in, their_out, their_err]
    socket.send_fds(channel, [json.dumps([words, str(cwd), environment]).encode()], theirs)
    for descriptor in theirs:
        os.close(descriptor)
    with ThreadPoolExecutor() as pool:
        pool.submit(_write, our_in, stdin)
        out, err = pool.map(_read, (our_out, our_err))
    return int(channel.recv(16)), out, err


def _write(descriptor, data):
    with suppress(BrokenPipeError), open(descriptor, "wb") as pipe:
        pipe.write(data)


def _read(descriptor):
    with open(descriptor, "rb") as pipe:
        return pipe.read()


@cache
def _server():
    """It ends when this process closes the channel. Its streams are pipes, like its forks'."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-P", __file__, str(theirs.fileno())]
    with theirs:
        return ours, subprocess.Popen(command, cwd="/", pass_fds=[theirs.fileno()], **pipes)


def _serve(channel):
    import judge

    for module in pkgutil.walk_packages(judge.__path__, "judge."):
        if not module.name.startswith(_NOT_FOR_IMPORT):
            importlib.import_module(module.name)
    for name in _LIBRARIES:
        importlib.import_module(name)
    gc.freeze()  # A collection in a fork would otherwise copy every page.
    while True:
        request, streams, _, _ = socket.recv_fds(channel, 1 << 20, 3)
        if not request:
            return
        child = os.fork()
        if not child:
            channel.close()
            _become_judge(streams, *json.loads(request))
        for descriptor in streams:
            os.close(descriptor)
        channel.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _become_judge(streams, words, cwd, environment):
    from judge.cli.main import main

    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["judge", *words]
    signal.alarm(_MAX_SECONDS)
    main()


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))
