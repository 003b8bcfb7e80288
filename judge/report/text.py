"""Lines of styled text, and making any text safe to put in one.

Styles are ANSI codes inside plain strings. `visible` removes every escape from outside text, so
the only codes in a line are ours, and each format can strip or translate them.
"""

import re

PALETTE = {
    "good": "32",
    "bad": "1;31",
    "limit": "1;35",
    "faint": "2",
    "strong": "1",
    "wall": "34",
    "special": "1;35;7",
    "differs": "1;30;103",
    "white": "30;47",
    "green": "30;42",
    "red": "97;41",
}
STYLE_CODE = r"\x1b\[([\d;]+)m"
_VERDICT_ROLES = {"AC": "good", "SKIP": "faint", "TLE": "limit", "MLE": "limit", "OLE": "limit"}


def paint(text: str, role: str) -> str:
    return f"\x1b[{PALETTE[role]}m{text}\x1b[0m" if text and role else text


def paint_verdict(verdict: str, width: int = 0) -> str:
    return paint(verdict, _VERDICT_ROLES.get(verdict, "bad")) + " " * (width - len(verdict))


def plain(line: str) -> str:
    return re.sub(STYLE_CODE, "", line) if "\x1b" in line else line


def visible(text: str) -> str:
    """Every character that prints as nothing, or acts on the terminal, becomes an escape."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def visible_lines(text: str) -> list[str]:
    return [visible(line.expandtabs(4)) for line in text.rstrip("\n").split("\n")] if text else []


def cells(line: str) -> int:
    """How many columns the line takes."""
    if (line := plain(line)).isascii():
        return len(line)
    from rich.cells import cell_len

    return cell_len(line)


def pad(line: str, width: int) -> str:
    return line + " " * (width - cells(line))


def clip(text: str, width: int) -> str:
    """Shorten unstyled text at its end."""
    if cells(text) <= width:
        return text
    text = text[: max(0, width - 1)]
    while text and cells(text) >= width:
        text = text[:-1]
    return text + "…"


def clip_start(text: str, width: int) -> str:
    return clip(text[::-1], width)[::-1]


def wrap(text: str, width: int, indent: str = "") -> list[str]:
    """Safe lines of prose. Paths and commands are never broken."""
    lines = []
    for line in visible_lines(text):
        if len(indent + line) <= width:
            lines.append(indent + line)
        else:
            import textwrap

            lines += textwrap.wrap(
                line,
                width,
                initial_indent=indent,
                subsequent_indent=indent or "  ",
                break_long_words=False,
                break_on_hyphens=False,
            )
    return lines


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def milliseconds(value: float) -> str:
    return f"{value:.0f} ms"


def mebibytes(kibibytes: float) -> str:
    return f"{kibibytes / 1024:.{1 if kibibytes < 100 * 1024 else 0}f} MiB"
