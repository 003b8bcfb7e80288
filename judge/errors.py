"""The one kind of error that users see."""

import os
from collections.abc import Iterable, Sequence
lazy import shlex
lazy from difflib import get_close_matches

# No-break, wide and narrow ones, which `str.isprintable` takes for invisible.
ODD_SPACES = "\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


class JudgeError(Exception):
    """A fault that is not the solution's. The message names the file, the cause and the fix."""


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append to an error, or nothing when no known word is close."""
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), by_lower, n=1, cutoff=cutoff)
    return f" Did you mean '{by_lower[close[0]]}'?" if close else ""


def first_few(names: Sequence[str], most: int) -> str:
    """A list for a message, such as "a, b and 3 more"."""
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most:,} more" if len(names) > most else listed


def describe_error(error: JudgeError | OSError) -> str:
    """The message for a user, whether the judge or the system raised the error."""
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    if error.filename is None:
        return f"{error.strerror}."
    return f"{shown(error.filename)}: {error.strerror}. Check the path and its permissions."


def located(error: JudgeError | OSError, path: object) -> str:
    """The message, starting with the file that it is about."""
    message, place = describe_error(error), shown(path)
    return message if message.startswith(place) else f"{place}: {message}"


def with_short_paths(text: str) -> str:
    """A program's message, with the paths inside the working directory made relative."""
    return text.replace(os.path.realpath(".").rstrip("/") + "/", "")


def shown(path: object) -> str:
    """A path as the user would type it: relative, unless that is the long way round."""
    relative = os.path.relpath(str(path))
    return os.path.abspath(str(path)) if relative.startswith("../../../") else relative


def prints_as_itself(char: str) -> bool:
    return char.isprintable() or char in ODD_SPACES


def pasteable(*words: str) -> str:
    """A command that still works when it is copied from a screen, whatever its words hold."""
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if all(map(prints_as_itself, word)):
        return shlex.quote(word)
    spelt = (
        char if char.isprintable() and char not in "\\'" else _as_escapes(char) for char in word
    )
    return f"$'{''.join(spelt)}'"


def _as_escapes(char: str) -> str:
    named = {"\t": "\\t", "\n": "\\n", "\\": "\\\\", "'": "\\'"}
    return named.get(char) or "".join(f"\\x{byte:02x}" for byte in os.fsencode(char))
