"""Remake docs/failure.svg from a real run: `python -m scripts.make_screenshot`."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import sys
import termios
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import DIMMED_MONOKAI
from rich.text import Text

ROOT = Path(__file__).resolve().parent.parent
WORDS = ["run", "solutions/reachability/wrong_answer/expands_goal.py", "-k", "large"]
COLUMNS, LINES = 100, 26


def terminal_output() -> str:
    near, far = pty.openpty()
    fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
    printed = b""
    with subprocess.Popen([sys.executable, "-m", "judge", *WORDS], cwd=ROOT, stdout=far):
        os.close(far)
        with suppress(OSError):
            while chunk := os.read(near, 1 << 16):
                printed += chunk
    # Leave out the progress line, which the terminal has erased by now.
    text = re.sub(r"(?s)\x1b\[\?25l.*\x1b\[2K", "", printed.decode())
    return text.replace("\r\n", "\n").rstrip()


def main() -> None:
    with open(os.devnull, "w") as nowhere:
        console = Console(record=True, width=COLUMNS, file=nowhere)
        console.print(Text.from_ansi(f"$ judge {' '.join(WORDS)}\n{terminal_output()}"))
    picture = console.export_svg(title="judge", theme=DIMMED_MONOKAI, unique_id="judge")
    # Use the reader's own monospace font, and fetch none.
    (ROOT / "docs/failure.svg").write_text(re.sub(r"(?s)\s*@font-face \{.*?\}", "", picture))


if __name__ == "__main__":
    main()
