"""Where a sample's answer ends in plain text, which does not mark its explanation off."""

import re
from collections.abc import Collection

_WORD = re.compile(r"[A-Za-z]{2,}")
_FORMULA = re.compile(r"[^ -~\t]|[\w)] ?[=<>] ?[-\w(]|\d [-+*x] \d")
_STARTS_SENTENCE = re.compile(
    r"[ぁ-んァ-ン一-鿿]|^\W?(?:[A-Z][a-z]+|[AI]),? |\b(?:the|is|are|of|and|so|has|can)\b.* "
    r"|[a-z]{2},? [a-z]{2}.*[.:,]$"
)
_ENDS_SENTENCE = re.compile(r"[.:!?)。\uff0e\uff1a\uff09す] *$")
_SHORT_SENTENCE = 4  # words, as in "Bob wins by 3."


def answer_length(
    lines: list[str], formula_lines: Collection[int], quotable: str, asked: str
) -> int | None:
    """How many lines are the answer, or None if that is in doubt.

    `formula_lines` are those at which the browser drew a formula, which no answer holds. An answer
    may repeat any of the `quotable` text, and `asked` is the Output section.
    """
    first = next((line for line in lines if line.strip()), None)
    if first is None:
        return None
    for index, line in enumerate(lines):
        if index in formula_lines:
            return index if any(map(str.strip, lines[:index])) else None
        if index + 1 in formula_lines and line != first and re.search(r"[^\d\s-].*[ 、]$", line):
            return index
        if _is_data(line, first, quotable):
            if _is_unlike_what_is_above(lines, index):
                return None
            continue
        if line == first:
            if _is_sentence(line):
                return None  # It may as well explain an empty answer.
            continue
        is_sure = _opens_explanation(lines, index, asked)
        goes_on = lines[index - 1].strip() and len(_WORD.findall(first)) > 1 and line.isascii()
        return index if is_sure and not (goes_on or _is_sentence(first)) else None
    return len(lines)


def _is_sentence(line: str) -> bool:
    has_many_words = len(line.split()) > 2 or line.endswith(" ") or not line.isascii()
    return has_many_words and bool(_STARTS_SENTENCE.search(line)) and not line[-1].isdigit()


def _is_data(line: str, first: str, quotable: str) -> bool:
    if line in quotable and line.isascii() and not line.endswith(" "):
        return True
    if _shape(line) == _shape(first) and not _is_sentence(line):
        return True
    if _FORMULA.search(line) or _STARTS_SENTENCE.search(line):
        return False
    # A lone word may be a heading or a caption, such as "Figure".
    return not re.fullmatch(r"[A-Z][a-z]{3,}[.:]?", line.strip())


def _is_unlike_what_is_above(lines: list[str], index: int) -> bool:
    """`(1, 2)` may explain the answer 3, or be its second half."""
    punctuation = set(re.findall(r"[(){},:]", lines[index]))
    return not punctuation <= set("".join(lines[:index])) and any(map(str.strip, lines[:index]))


def _shape(line: str) -> str:
    """The line with its words blanked, which makes `Case #1: 30` and `Case #2: No` alike."""
    return re.sub(r"[-\w]+", "w", line.strip(), flags=re.ASCII)


def _opens_explanation(lines: list[str], index: int, asked: str) -> bool:
    line, following = lines[index], "".join(lines[index + 1 : index + 2])
    if re.search("[ぁ-ん]", line):
        return True
    if not _STARTS_SENTENCE.search(line) or not any(map(_ENDS_SENTENCE.search, lines[index:])):
        return False
    if not line.endswith((".", "!")):
        return True
    # A whole sentence may be one that the program is to print.
    if following.strip() and not re.search(r"[^ -~]|[a-z]{2}", following):
        return False
    words = _WORD.findall(line)
    return len(words) > _SHORT_SENTENCE or not set(words[-1:]) & set(_WORD.findall(asked))
