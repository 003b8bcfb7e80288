"""Writing words, alphabets and repetitions in the grammar of formats."""

import re
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase, digits


def quoted(word: str) -> str:
    """Quotes that follow each other join, so each kind can hold the other."""
    parts = re.findall('"+|[^"]+', word)
    return "".join(f"'{part}'" if '"' in part else f'"{part}"' for part in parts) or '""'


def alphabet(characters: Iterable[str]) -> str:
    """A quoted alphabet, with long runs as ranges."""
    left = dict.fromkeys(characters)
    ranges = ""
    for family in (ascii_lowercase, ascii_uppercase, digits):
        for run in "".join(c if c in left else " " for c in family).split():
            if len(run) > 4:
                ranges += f"{run[0]}-{run[-1]}"
                left = {c: None for c in left if c not in run}
    # At the end, a hyphen cannot be taken for a range.
    return quoted(ranges + "".join(sorted(left, key="-".__eq__)))


def any_word(name: str) -> str:
    """A rule that only makes a value text, as a guess rejects nothing."""
    return f'~ string({name}, "a")'


def one_of(name: str, choices: Iterable[str]) -> str:
    listed = list(dict.fromkeys(choices))
    return f"{name} == {listed[0]}" if len(listed) == 1 else f"{name} in ({', '.join(listed)})"


def repeated(count: str, body: list[str]) -> list[str]:
    if len(body) == 1 and not body[0].startswith("repeat"):
        return [f"repeat {count}: {body[0]}"]
    return [f"repeat {count}:", *("    " + line for line in body)]
