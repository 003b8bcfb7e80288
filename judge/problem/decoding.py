"""The text of a case file, however its lines end."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from judge.config_file import not_utf8
from judge.errors import JudgeError, shown
from judge.process.streams import CHUNK

MAX_CASE_BYTES = 1 << 30


def too_large(name: str) -> JudgeError:
    return JudgeError(f"{name}: a case file may hold at most 1 GiB. Make it smaller.")


def decoded(raw: BinaryIO, name: str) -> Iterator[str]:
    """The text in pieces, with LF line ends and a final newline."""
    text = io.TextIOWrapper(raw, encoding="utf-8-sig")
    last, total = "\n", 0
    try:
        for last in iter(lambda: text.read(CHUNK), ""):
            total += len(last)
            if total > MAX_CASE_BYTES:
                raise too_large(shown(name))
            yield last
    except UnicodeDecodeError:
        raise not_utf8(shown(name)) from None
    finally:
        if not raw.closed:
            text.detach()
    if not last.endswith("\n"):
        yield "\n"
