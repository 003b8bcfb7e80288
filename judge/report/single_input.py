"""The report of `run --input`: the output goes to stdout, and all else to stderr."""

import codecs
import os
import stat
import sys
from typing import BinaryIO

from judge.config_file import in_ci
from judge.process.streams import as_text, chunks
from judge.report.blocks import labelled
from judge.report.layout import UNLIMITED, wrap
from judge.report.screen import Screen, defused
from judge.report.text import (
    Line,
    mebibytes,
    milliseconds,
    paint,
    paint_verdict,
    split_lines,
    visible,
)
from judge.results.records import CaseResult, Detail

_LONGEST_LINE = 1 << 24


def show_output(notes: Screen, output: BinaryIO) -> None:
    """Byte for byte into a file. A terminal, or a pipe that may lead to one, gets safe text."""
    notes.clear_status()
    if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode) and not in_ci():
        sys.stdout.buffer.writelines(chunks(output))
        sys.stdout.flush()
        return
    screen, unfinished = Screen(), ""
    for text in codecs.iterdecode(chunks(output), "utf-8", "backslashreplace"):
        *lines, unfinished = (unfinished + text).split("\n")
        if len(unfinished) > _LONGEST_LINE:
            lines, unfinished = [*lines, unfinished], ""
        screen.print_raw(_as_safe_text(lines))
    screen.print_raw(_as_safe_text([unfinished] if unfinished else []))


def show_piece(notes: Screen, piece: bytes) -> None:
    """Part of a dialogue, at once: a prompt may have no line end."""
    notes.clear_status()
    Screen().print_raw("\n".join(map(visible, as_text(piece).split("\n"))))


def _as_safe_text(lines: list[str]) -> str:
    """Unlike a report's lines, these keep their tabs."""
    return defused("".join("\t".join(map(visible, line.split("\t"))) + "\n" for line in lines))


def unjudged_lines(result: CaseResult, width: int) -> list[Line]:
    detail = result.detail or Detail()
    usage = f"{milliseconds(result.cpu_ms)}, {mebibytes(result.memory_kib)}"
    ending = "; " + paint_verdict(result.verdict) + f": {result.message}" if result.failed else ""
    return [
        *labelled("stderr", split_lines(detail.stderr), UNLIMITED),
        *wrap(detail.hint, width, "  "),
        paint(f"not judged: {usage}", "faint") + ending,
    ]
