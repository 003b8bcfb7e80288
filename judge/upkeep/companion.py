"""Receiving problems from the Competitive Companion browser extension."""

import json
import re
import socket
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import msgspec

from judge.config_file import check_table
from judge.errors import JudgeError
from judge.language.table import Language
from judge.problem.layouts import LAYOUT_FOLDERS, is_ignored
from judge.problem.model import Settings
from judge.problem.settings import SCHEMA, SETTINGS_FILE
from judge.upkeep.scaffold import Scaffold, problem_folder, scaffold

MAX_BODY_BYTES = 32 << 20
MAX_SAMPLES = 1000
_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")


class Sample(msgspec.Struct, frozen=True):
    input: str
    output: str


class Stream(msgspec.Struct, frozen=True):
    type: str = "stdin"


class Task(msgspec.Struct, frozen=True, rename="camel"):
    name: str
    tests: list[Sample]
    group: str = ""
    url: str = ""
    time_limit: float | None = None  # Milliseconds.
    memory_limit: float | None = None
    interactive: bool | None = None
    input: Stream = Stream()


@dataclass(frozen=True)
class Received:
    scaffold: Scaffold
    samples: int
    notes: tuple[str, ...]


def parse_task(body: bytes) -> Task:
    try:
        task = msgspec.convert(json.loads(body), Task)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise JudgeError(f"a request was not a problem from the extension: {error}") from None
    if len(task.tests) > MAX_SAMPLES:
        raise JudgeError(f"a problem came with more than {MAX_SAMPLES} samples, and was dropped")
    return task


def folder_name(task: Task) -> str:
    """AtCoder's own task name if there is one, else a safe form of the title."""
    in_url = re.search(r"/tasks/(\w+)/?$", task.url.partition("?")[0], re.ASCII)
    title = in_url[1] if in_url else unicodedata.normalize("NFKC", task.name)
    name = "-".join(re.findall(r"\w+", title.lower()))[:50].strip("-") or "problem"
    return f"p-{name}" if is_ignored(name) or name in LAYOUT_FOLDERS else name


def store_task(task: Task, language: Language) -> Received:
    limits = {
        "time_limit": (task.time_limit or 2000) / 1000,
        "memory_limit": task.memory_limit or 1024,
    }
    check_table(limits, SCHEMA, folder_name(task))
    origin = f"# From {json.dumps(task.url or f'{task.group}: {task.name}')[:300]}\n"
    # The same task goes to the same folder again. Another of the same title gets its own.
    for number in count(1):
        name = folder_name(task) + (f"-{number}" if number > 1 else "")
        folder = problem_folder(name)
        marker = folder / SETTINGS_FILE
        if not folder.exists() or (marker.is_file() and origin.encode() in marker.read_bytes()):
            break
    settings = Settings(limits["time_limit"], round(limits["memory_limit"]))
    notes = []
    new_files: dict[Path, str] = {}
    samples = [] if task.interactive else task.tests
    for number, sample in enumerate(samples, 1):
        files = {
            folder / f"sample-{number}.in": sample.input,
            folder / f"sample-{number}.out": sample.output,
        }
        if any(
            path.exists() and path.read_bytes() != text.encode(errors="replace")
            for path, text in files.items()
        ):
            notes.append(f"sample-{number} differs from the one on the page, and was kept")
        else:
            new_files |= files
    made = scaffold(name, language, settings=settings, preamble=origin, samples=new_files)
    if task.interactive:
        notes.append("it is interactive: set `interactor` in problem.toml and add its inputs")
    if task.input.type != "stdin":
        notes.append("the site wants files, but the judge uses standard input and output")
    return Received(made, len(samples), tuple(notes))


def requests(port: int, on_ready: Callable[[int], None]) -> Iterator[bytes]:
    """The body of each acceptable request, for ever. The extension is answered at once."""
    inbox: SimpleQueue[bytes] = SimpleQueue()

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_POST(self) -> None:
            status = _admission(self)
            if status == HTTPStatus.OK:
                inbox.put(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(status)
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_: object, **__: object) -> None:
            """Requests are reported as problems, not as log lines."""

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

        def handle_error(self, *_: object, **__: object) -> None:
            """The extension hangs up after half a second, which is no fault."""

    class Server6(Server):
        address_family = socket.AF_INET6

    with ExitStack() as running:
        try:
            servers = [running.enter_context(Server(("127.0.0.1", port), Handler))]
        except OSError as error:
            raise JudgeError(
                f"cannot listen on port {port}: {error.strerror}. Choose another with --port."
            ) from None
        port = servers[0].server_port
        with suppress(OSError):  # A browser may try either form of localhost.
            servers.append(running.enter_context(Server6(("::1", port), Handler)))
        for server in servers:
            Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
            running.callback(server.shutdown)
        on_ready(port)
        while True:
            yield inbox.get()


def _admission(request: BaseHTTPRequestHandler) -> HTTPStatus:
    origin = request.headers.get("Origin")
    host = request.headers.get("Host", "localhost")
    # A web page can post to localhost, directly or under a name of its own that points there.
    if origin is not None and not origin.startswith(_EXTENSIONS):
        return HTTPStatus.FORBIDDEN
    if not re.fullmatch(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", host):
        return HTTPStatus.FORBIDDEN
    length = request.headers.get("Content-Length", "")
    if not re.fullmatch(r"[0-9]{1,15}", length):
        return HTTPStatus.LENGTH_REQUIRED
    return HTTPStatus.OK if int(length) <= MAX_BODY_BYTES else HTTPStatus.REQUEST_ENTITY_TOO_LARGE
