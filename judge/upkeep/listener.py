"""The loopback server to which the Competitive Companion browser extension posts."""

import re
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue
from threading import Thread

from judge.errors import JudgeError

MAX_BODY_BYTES = 32 << 20
_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")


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
