"""The launcher's loop: take a request, fork, wait, and report the facts."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import time

from . import scratch, wire
from .confine import Confinement
from .supervise import Supervisor
from .warm import WarmScript, prepare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def serve(main_globals: dict[str, Any], modules: set[str], start_up_seconds: float) -> WarmScript:
    """Serve until the judge hangs up. Returns only in a child that is to run a warm script."""
    os.setsid()  # Not left to posix_spawn: conda's and uv's builds of Python lack that option.
    link = _socket.socket(fileno=wire.CONTROL_FD)
    os.set_inheritable(wire.CONTROL_FD, False)
    # Descriptors that the judge itself inherited must not reach a solution.
    os.closerange(wire.CONTROL_FD + 1, max(map(int, os.listdir("/dev/fd"))) + 1)
    folder = ""
    try:
        (folder, command, environment, rules, warm), _ = wire.receive(link)
        os.mkdir(folder, 0o700)
        os.chdir(folder)
        confinement = Confinement(*rules)
        script = warm and prepare(command, warm, main_globals, modules, start_up_seconds)
        supervisor = Supervisor(link)
        supervisor.listen()
        gc.freeze()
        wire.send(link, None, confinement.listeners)
        for listener in confinement.listeners:
            os.close(listener)
        while True:
            request, streams = wire.receive(link)
            if request == wire.STOP:
                continue
            arguments, cold, limits = request
            cpu_limit, _, _, output_limit, _ = limits
            charge = script.seconds if script and not cold else 0.0
            started = time.clock_gettime(time.CLOCK_MONOTONIC) - charge
            pid = os.fork()
            if pid == 0:
                try:
                    _take_streams(streams)
                    confinement.enter(cpu_limit, output_limit)
                    if cold or not script:
                        _execute([*command, *arguments], environment)
                except (OSError, ValueError) as error:
                    wire.send(link, f"{command[0]}: {getattr(error, 'strerror', error)}")
                    os._exit(127)
                link.close()
                _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)
                return script.given(arguments)
            status, cpu, *facts = supervisor.wait(pid, started, limits, streams[1])
            # Only now may a partner in a dialogue see the end of file, so `ended` orders the two.
            for stream in streams:
                os.close(stream)
            wire.send(link, (supervisor.left_files, status, cpu + charge, *facts))
    except (EOFError, ConnectionError):
        pass
    except OSError as error:
        os.write(2, f"{error}\n".encode())
    scratch.remove(folder)
    os._exit(0)


def _take_streams(streams: list[int]) -> None:
    for target, stream in enumerate(streams):
        os.dup2(stream, target)
        os.close(stream)


def _execute(command: list[str], environment: dict[str, str]) -> NoReturn:
    # Python ignores these two, and an ignored signal would stay ignored in the new program.
    _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
    _signal.signal(_signal.SIGXFSZ, _signal.SIG_DFL)
    os.execve(command[0], command, environment)
