"""Changing keys of a TOML file, while its comments and layout stay as they were typed."""

import codecs
import re
from collections.abc import Iterable, Mapping
from typing import Any

lazy import tomlkit


def with_settings(typed: bytes, settings: Mapping[str, Any], *, replacing: Iterable[str]) -> bytes:
    """The file with these keys set, and without those of `replacing`."""
    text = typed.decode("utf-8-sig")
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    for key, value in settings.items():
        if isinstance(value, str):
            # The text starts on a line of its own: TOML drops a break after the opening quotes.
            quoted = tomlkit.string(value, multiline=True).as_string()
            value = tomlkit.value(quoted.replace('"""', '"""\n', 1))
        document[key] = value
    changed = document.as_string()
    for key in replacing:
        changed = _without(tomlkit.parse(changed), key)
    if "\r\n" in text:
        changed = changed.replace("\n", "\r\n")
    return changed.encode("utf-8-sig" if typed.startswith(codecs.BOM_UTF8) else "utf-8")


def _without(document: Any, key: str) -> str:
    """To TOML, the comments above a table are the end of the one before it. They are kept."""
    text: str = document.as_string()
    header = re.search(rf"(?m)^[ \t]*\[ *{key} *\].*\n", text)
    body = document[key].as_string() if key in document else None
    if header and body is not None and text.startswith(body, header.end()):
        lines = body.splitlines(keepends=True)
        while lines and lines[-1].lstrip()[:1] in ("", "#"):
            lines.pop()
        return text[: header.start()] + text[header.end() + len("".join(lines)) :]
    document.pop(key, None)
    return str(document.as_string())
