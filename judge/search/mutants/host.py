"""A script that runs one Python source on many inputs, all in this one process.

The reference's interpreter runs it, confined like the reference, so it imports nothing of the
judge. It reads a job as JSON, and prints one line of JSON for each input that it gets through.
"""

from __future__ import annotations

import json
import os
import signal
import sys
import time
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

MAX_OUTPUT_BYTES = 1 << 20


class TooManySteps(BaseException):
    pass


class Tracer:
    """Counts the lines of one file that are executed."""

    def __init__(self, path: str, most_steps: int) -> None:
        self.path, self.most_steps = path, most_steps
        self.steps = 0

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        return self.on_line if frame.f_code.co_filename == self.path else None

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps += 1
        if self.steps > self.most_steps:
            raise TooManySteps
        return self.on_line


class Streams:
    """Real files behind descriptors 0 and 1, since programs also use `open(0)` and `os.write`."""

    def __init__(self) -> None:
        self.input = os.open(".input", os.O_RDWR | os.O_CREAT)
        self.output = os.open(".output", os.O_RDWR | os.O_CREAT)

    def reset(self, text: str) -> None:
        data = text.encode(errors="surrogateescape")
        for descriptor, (file, content) in enumerate(((self.input, data), (self.output, b""))):
            os.pwrite(file, content, 0)
            os.ftruncate(file, len(content))
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, descriptor)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115

    def digest(self) -> int:
        """Of the words that were printed. `screening._digest_of` gives the same for an answer."""
        return zlib.crc32(b" ".join(os.pread(self.output, MAX_OUTPUT_BYTES, 0).split()))


def ends_well(code: CodeType, path: str) -> bool:
    names = {"__name__": "__main__", "__file__": path}
    stdout = sys.stdout
    try:
        try:
            exec(code, names)
        except SystemExit as leaving:
            return not leaving.code
        return True
    except BaseException:
        return False
    finally:
        sys.settrace(None)
        join_threads()
        names.clear()  # This closes the files that it opened.
        if not stdout.closed:
            stdout.flush()


def join_threads() -> None:
    threading = sys.modules.get("threading")
    if threading:
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()


def main() -> None:
    job = json.load(sys.stdin)
    report, path = os.dup(1), job["path"]
    sys.path[0], sys.argv[0] = os.path.dirname(path), path
    code = compile(job["source"], path, "exec", dont_inherit=True)
    streams, differences = Streams(), 0
    for text, expected, seconds in job["inputs"]:
        streams.reset(text)
        tracer = Tracer(path, job["most_steps"])
        began = time.process_time()
        # The signal ends the process, so no `except` and no loop in C can outlast it.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        if job["most_steps"]:
            sys.settrace(tracer.on_call)
        agrees = ends_well(code, path) and streams.digest() == expected
        signal.setitimer(signal.ITIMER_PROF, 0)
        line = json.dumps([agrees, time.process_time() - began, tracer.steps])
        os.write(report, line.encode() + b"\n")
        differences += not agrees
        if differences == job["most_differences"]:
            break
    os._exit(0)


if __name__ == "__main__":
    main()
