"""The launcher's loop: take a request, fork, wait, and report the facts."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import time

from . import scratch, wire
from .confine import Confinement
from .family import IS_PYPY
from .supervise import Supervisor
from .warm import WarmScript, inherit_code_pages, prepare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def serve(main_globals: dict[str, Any], modules: set[str], start_up_seconds: float) -> WarmScript:
    """Serve until the judge hangs up. Returns only in a child that is to run a warm script."""
    os.setsid()  # Not left to posix_spawn: conda's and uv's builds of Python lack that option.
    link = _socket.socket(fileno=wire.CONTROL_FD)
    os.set_inheritable(wire.CONTROL_FD, False)
    # Descriptors that the judge itself inherited must not reach a solution.
    os.closerange(wire.CONTROL_FD + 1, _highest_descriptor() + 1)
    folder = ""
    try:
        (folder, command, environment, rules, warm), _ = wire.receive(link)
        os.chdir(folder)
        confinement = _confine(folder, *rules)
        script = warm and prepare(command, warm, main_globals, modules, start_up_seconds)
        supervisor = Supervisor(link, broker=os.getppid() if rules[-1] else 0)
        supervisor.listen()
        if IS_PYPY:
            inherit_code_pages()
        else:
            gc.freeze()
        wire.send(link, os.getpid(), confinement.listeners)
        confinement.filter_runs_with(wire.receive(link)[0])
        for listener in confinement.listeners:
            os.close(listener)
        last_descriptor = _highest_descriptor()
        while True:
            request, streams = wire.receive(link)
            if request == wire.STOP:
                continue
            arguments, inner_folder, cold, plain_traceback, stop_signal, limits = request
            cpu_limit, _, _, output_limit, _ = limits
            charge = script.seconds if script and not cold else 0.0
            started = time.clock_gettime(time.CLOCK_MONOTONIC) - charge
            pid = os.fork()
            if pid == 0:
                try:
                    _take_streams(streams)
                    if inner_folder:
                        os.chdir(inner_folder)
                    confinement.enter(cpu_limit, output_limit, cold or not script)
                    if cold or not script:
                        _execute([*command, *arguments], environment)
                except (OSError, ValueError) as error:
                    wire.send(link, f"{command[0]}: {getattr(error, 'strerror', error)}")
                    os._exit(127)
                link.detach()
                os.closerange(wire.CONTROL_FD, last_descriptor + 1)
                _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)
                return script.given(arguments, plain_traceback)
            status, cpu, *facts = supervisor.wait(pid, started, limits, streams[1], stop_signal)
            # Closed only now, so that a partner in a dialogue who then stops has a later `ended`.
            for stream in streams:
                os.close(stream)
            wire.send(link, (supervisor.left_files, status, cpu + charge, *facts))
    except (EOFError, ConnectionError):
        pass
    except OSError as error:
        os.write(2, f"{error}\n".encode())
    scratch.remove(folder)
    os._exit(0)


def _confine(
    folder: str, rules: tuple[Any, ...], covered: list[str] | None, orders: tuple[Any, ...] | None
) -> Confinement:
    """`covered` asks for a private view of the file system, and `orders` for a broker."""
    if covered is not None:
        from . import mounts

        mounts.enter(folder, covered)
    if orders is None:
        return Confinement(*rules)
    from .stat_broker import start_broker

    to_broker = start_broker(folder, orders)
    confinement = Confinement(*rules)
    listener = confinement.listeners.pop()
    wire.send(to_broker, None, [listener])
    os.close(listener)
    to_broker.detach()  # It stays open, and so tells the broker when the launcher ends.
    return confinement


def _highest_descriptor() -> int:
    return max(map(int, os.listdir("/dev/fd")))


def _take_streams(streams: list[int]) -> None:
    for target, stream in enumerate(streams):
        os.dup2(stream, target)
        os.close(stream)


def _execute(command: list[str], environment: dict[str, str]) -> NoReturn:
    # Python ignores these two, and an ignored signal would stay ignored in the new program.
    _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
    _signal.signal(_signal.SIGXFSZ, _signal.SIG_DFL)
    os.execve(command[0], command, environment)
