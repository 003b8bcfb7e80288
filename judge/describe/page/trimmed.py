"""Putting back the spaces that mark a copy's scripts, where an editor has trimmed its lines."""

import re

BELOW = "\N{ZERO WIDTH SPACE}"
_EXPONENT = re.compile(r"[-\N{MINUS SIGN}]?(\d{1,6}|[A-Za-z])")
_ENDS_IN_BASE = re.compile(r"(?<![\d.])(10|2|3) ?$")
_CONTINUES = re.compile(r"[≤≥<>=,)+\N{MINUS SIGN}]")


def with_stack_edges(lines: list[str]) -> str:
    lines = [*lines, ""]
    is_trimmed = not any(line.endswith(" ") and line.strip() for line in lines)
    opened_at: dict[int, int] = {}  # for each line that closes a stack, the one that opens it
    for at in range(1, len(lines) - 1):
        row, following = lines[at - 1], lines[at + 1]
        if lines[at] == BELOW and is_trimmed and at > 1:
            first_row = at - 1
            while first_row in opened_at:
                first_row = opened_at[first_row]
            has_two_rows = first_row > 1 and not lines[first_row - 1][-1:].isalpha()
            opened_at[at + 1] = max(0, first_row - 1 - has_two_rows)
        elif _EXPONENT.fullmatch(lines[at]) and _ENDS_IN_BASE.search(row[-10:]):
            in_formula = not row.isdigit() or following.startswith(" ")
            if following != BELOW and in_formula:
                opened_at[at + 1] = at - 1
    for closing, opening in opened_at.items():
        lines[opening] += "" if lines[opening].strip() and lines[opening].endswith(" ") else " "
        if not lines[closing].startswith(" "):
            starts_line = lines[closing] and not _CONTINUES.match(lines[closing])
            lines[closing] = (" \n" if starts_line else " ") + lines[closing]
    return "\n".join(lines)
