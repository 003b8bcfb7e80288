"""`run --input`: the output goes to stdout, and all else to stderr."""

import codecs
import os
import stat
import sys
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from judge.cli.parameters import options_from
from judge.grading.options import in_ci
from judge.grading.session import Session
from judge.grading.trying import try_input
from judge.language.build import CompileError
from judge.process.streams import chunks
from judge.report.failure import explain_compile_error, labelled
from judge.report.screen import Screen
from judge.report.terminal import show_status
from judge.report.text import (
    mebibytes,
    milliseconds,
    paint,
    paint_verdict,
    visible,
    visible_lines,
    wrap,
)

_LONGEST_LINE = 1 << 24


def try_once(solution: Path, given: BinaryIO, values: dict[str, Any]) -> int:
    with (
        Screen(on_stderr=True) as notes,
        Session(options_from(values), partial(show_status, notes)) as session,
    ):

        def show(output: BinaryIO) -> None:
            notes.clear_status()
            _show_output(output)

        try:
            result = try_input(session, solution, given, given.name, show)
        except CompileError as error:
            notes.print(explain_compile_error(str(error), notes.width, notes.height - 2))
            return 1
        assert result.detail
        usage = f"{milliseconds(result.cpu_ms)}, {mebibytes(result.memory_kib)}"
        ending = f"; {paint_verdict(result.verdict)}: {result.message}" * result.failed
        notes.print(labelled("stderr", visible_lines(result.detail.stderr), 1 << 20))
        notes.print(wrap(result.detail.hint, notes.width, "  "))
        notes.print([paint(f"not judged: {usage}", "faint") + ending])
        return int(result.failed)


def _show_output(output: BinaryIO) -> None:
    """Byte for byte into a file. A terminal, or a pipe that may lead to one, gets safe text."""
    if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode) and not in_ci():
        sys.stdout.buffer.writelines(chunks(output))
        sys.stdout.flush()
        return
    screen, unfinished = Screen(), ""
    for text in codecs.iterdecode(chunks(output), "utf-8", "backslashreplace"):
        *lines, unfinished = (unfinished + text).split("\n")
        if len(unfinished) > _LONGEST_LINE:
            lines, unfinished = [*lines, unfinished], ""
        screen.print("\t".join(map(visible, line.split("\t"))) for line in lines)
    screen.print([visible(unfinished)] if unfinished else [])
