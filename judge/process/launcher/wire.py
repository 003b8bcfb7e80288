"""Messages between the judge and a launcher: marshalled values, with descriptors attached."""

from __future__ import annotations

import _socket
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

CONTROL_FD = 3
STOP = "stop"
_FORMAT = 4  # The two ends may be different Python versions.
_INT = 4
_ROOM_FOR_STREAMS = _socket.CMSG_SPACE(3 * _INT)


def send(link: _socket.socket, value: Any, descriptors: Sequence[int] = ()) -> None:
    body = marshal.dumps(value, _FORMAT)
    frame = len(body).to_bytes(_INT, "big") + body
    if descriptors:
        packed = b"".join([fd.to_bytes(_INT, sys.byteorder) for fd in descriptors])
        frame = frame[link.sendmsg([frame], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)]) :]
    if frame:
        link.sendall(frame)


def receive(link: _socket.socket) -> tuple[Any, list[int]]:
    """The next value and its descriptors. Raises EOFError once the other end is gone."""
    try:
        header, attached, _, _ = link.recvmsg(_INT, _ROOM_FOR_STREAMS, _socket.MSG_WAITALL)
        body = header and link.recv(int.from_bytes(header, "big"), _socket.MSG_WAITALL)
    except ConnectionError:
        raise EOFError from None
    return marshal.loads(body), memoryview(attached[0][2]).cast("i").tolist() if attached else []
