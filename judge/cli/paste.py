"""Reading a paste from the terminal, whole."""

import io
import os
import re
import sys
import termios
import tty
from typing import BinaryIO

_END = b"\x04"  # Ctrl-D
_ERASABLE = rb"[^\x7f\x08\n\x80-\xbf][\x80-\xbf]*[\x7f\x08]"


def named_input(file: BinaryIO, what: str = "input") -> tuple[BinaryIO, str]:
    """The file, and what to call it in a message. A terminal is asked for a paste."""
    if not file.isatty():
        return file, "stdin" if file.name == "<stdin>" else file.name
    pasted = _read_paste(file.fileno(), f"Paste the {what}, then press Ctrl-D:")
    return io.BytesIO(pasted), f"the pasted {what}"


def _read_paste(terminal: int, prompt: str) -> bytes:
    """A terminal's own line editing silently cuts lines at 4,095 bytes, so it is turned off."""
    usual = termios.tcgetattr(terminal)
    received = bytearray()
    try:
        tty.setcbreak(terminal, termios.TCSANOW)
        mode = termios.tcgetattr(terminal)
        mode[tty.IFLAG] |= termios.ICRNL
        termios.tcsetattr(terminal, termios.TCSANOW, mode)
        print(prompt, file=sys.stderr)
        is_over = False
        while not is_over:
            typed, ended, _ = (os.read(terminal, 1 << 16) or _END).partition(_END)
            is_over = bool(ended)
            received += typed
            echo = re.sub(rb"[\x00-\x07\x0b-\x1f]", b"?", typed)
            sys.stderr.buffer.write(re.sub(rb"[\x7f\x08]", b"\b \b", echo))
            sys.stderr.flush()
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, usual)
    text, erased = bytes(received), 1
    while erased:
        text, erased = re.subn(_ERASABLE, b"", text)
    if not text.endswith(b"\n"):
        print(file=sys.stderr)
    return text.translate(None, b"\x7f\x08")
