"""Changing keys of a TOML file, while its comments and layout stay as they were typed."""

import codecs
from collections.abc import Mapping
from typing import Any


def with_settings(typed: bytes, settings: Mapping[str, Any], *, replacing: str) -> bytes:
    """The file with these keys set, and without the key `replacing`."""
    import tomlkit

    text = typed.decode("utf-8-sig")
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    document.pop(replacing, None)
    for key, value in settings.items():
        if isinstance(value, str):
            # The text starts on a line of its own: TOML drops a break after the opening quotes.
            quoted = tomlkit.string(value, multiline=True).as_string()
            value = tomlkit.value(quoted.replace('"""', '"""\n', 1))
        document[key] = value
    changed: str = tomlkit.dumps(document)
    if "\r\n" in text:
        changed = changed.replace("\n", "\r\n")
    return changed.encode("utf-8-sig" if typed.startswith(codecs.BOM_UTF8) else "utf-8")
