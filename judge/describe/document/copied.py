"""A statement that was selected in a browser and copied, as a list of passages.

KaTeX draws a formula as stacked boxes, and the copy has a line for each. A stack opens with a
space and a line break, and closes with a line break and a space. One that reaches below the
line (a subscript or a fraction) has a zero-width space before it closes. Some browsers also
copy the formula's MathML, one symbol to a line, just before the drawn formula.

So the lines "A ", "i", a zero-width space, " ≤10 ", "9" and " " are read as `A_{i}≤10^{9}`.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Collection
from itertools import accumulate, dropwhile

from judge.describe.document.headings import section_of
from judge.describe.document.markup import Passage
from judge.describe.document.notation import plain
from judge.describe.document.sample_answers import answer_length
from judge.errors import JudgeError

_BELOW = "\N{ZERO WIDTH SPACE}"
_STROKE = "\ue020"  # KaTeX's own character for the stroke through = and ∈
_STACK_EDGE = re.compile(f"( \n(?! )|\n{_BELOW}\n |\n )")
_SLANTED_LETTER = re.compile("[\U0001d400-\U0001d7ff\N{PLANCK CONSTANT}]")
_MAX_SYMBOLS = 150
_SAMPLE_SECTIONS = ("sample input", "sample output")
_FENCED = re.compile(r"\s*```\w*\n(?P<sample>.*?)^```(?P<rest>.*)", re.DOTALL | re.MULTILINE)
_JAPANESE = "\u3000-\u9fff\uff00-\uffef"
_PROSE = re.compile(
    rf"[{_JAPANESE}]|[a-z]{{2}},? [a-z]{{2}}|[a-z]{{3}}[.:] *$|\b(?:and|[Ii]ntegers?|[Tt]he) "
    r"|[≤≦]|<="
)
_BULLET = re.compile(r"^\s*(?:(?:[-*+]|\d\d?[.)]) +(?![:.])|[•・●◦] *)(?=\S)")
_BREAK_IN_SENTENCE = re.compile(r"(\b(the|of|is|and)|[ぁ-ん]) \n")
_DISPLAYED_SUM = re.compile(f"(?:(?<!\n) \n|(?<=\n))(.{{1,40}})\n∑\n(?:(.{{1,40}})\n)?{_BELOW}\n ")
_EXPONENT = re.compile(r"[-\N{MINUS SIGN}]?(\d{1,6}|[A-Za-z])")
_ENDS_IN_BASE = re.compile(r"(?<![\d.])(10|2|3) ?$")
_CONTINUES = re.compile(r"[≤≥<>=,)+\N{MINUS SIGN}]")


def copied_blocks(text: str) -> list[Passage]:
    has_mathml = _SLANTED_LETTER.search(text) is not None
    if has_mathml and " \n" not in text:
        raise JudgeError(
            "This copy has lost the spaces at the ends of its lines, which say where a formula "
            "stands. Paste it straight from the browser, with - as the statement, or save the page."
        )
    breaks_before_formulas = not has_mathml and _BREAK_IN_SENTENCE.search(text) is not None
    blocks = []
    section: str | None = None
    lines: list[str] = []
    latest: dict[str | None, str] = {}  # the text of each section so far
    for line in [*text.split("\n"), None]:
        if line is not None and not _is_heading(line, section, lines, latest):
            lines.append(line)
            continue
        if section in _SAMPLE_SECTIONS and (fenced := _FENCED.match("\n".join(lines))):
            blocks += [Passage("pre", fenced["sample"]), Passage("text", fenced["rest"])]
        elif section == "sample input":
            blocks.append(Passage("pre", "\n".join(_without_buttons(lines))))
        elif section == "sample output":
            blocks += _answer(_without_buttons(lines), has_mathml, latest)
        else:
            kept = _without_mathml(lines) if has_mathml else _with_stack_edges(lines)
            blocks += _paragraphs(_unstacked(kept, breaks_before_formulas), section)
        latest[section] = "\n".join(lines)
        if line is not None:
            blocks.append(Passage("heading", line))
            section, lines = section_of(line), []
    return blocks


def _is_heading(
    line: str, section: str | None, above: list[str], passed: Collection[str | None]
) -> bool:
    """Inside a sample, a line such as `note` or `Output` may be data, and no heading."""
    named = section_of(line)
    if named is None or section not in _SAMPLE_SECTIONS or named in _SAMPLE_SECTIONS:
        return named is not None
    follows_a_gap = bool(above) and not above[-1].strip()
    return not line.islower() and (follows_a_gap or named not in passed)


def _without_buttons(lines: list[str]) -> list[str]:
    return list(dropwhile(lambda line: line.strip() in ("", "Copy"), lines))


def _answer(lines: list[str], has_mathml: bool, latest: dict[str | None, str]) -> list[Passage]:
    """A sample's answer and its explanation. If they cannot be told apart, there is no answer."""
    quotable = "\n".join(latest.get(name, "") for name in (None, "story", "output", "sample input"))
    formulas = _formula_lines(lines, has_mathml)
    end = answer_length(lines, formulas, quotable, latest.get("output", ""))
    if end is None:
        return []
    return [Passage("pre", "\n".join(lines[:end])), Passage("text", " ".join(lines[end:]))]


def _formula_lines(lines: list[str], has_mathml: bool) -> set[int]:
    """The lines at which a formula starts, for certain."""
    starts = set()
    for index, line in enumerate(lines):
        if line.endswith(" ") and any(
            later.startswith((" ", _BELOW)) for later in lines[index + 2 : index + 4]
        ):
            starts.add(index)
    if has_mathml:
        for first, (drawn, _) in _mathml_runs(lines).items():
            # The answers 1, 1 and z, zz also look like a formula and its drawing, and so do
            # two rows of a grid that have the same cells.
            is_words = all(line.isascii() and line.isalpha() for line in lines[first:drawn])
            is_words |= not all(map(_is_one_symbol, lines[first:drawn]))
            is_drawn = re.search(r"\S $|\S.*[^\d\s.-]|[^\d\s.-].*\S", lines[drawn])
            if (is_drawn and not is_words) or _SLANTED_LETTER.search(lines[first]):
                starts.add(first)
    return starts


def _is_one_symbol(line: str) -> bool:
    return not line.isascii() or re.fullmatch(r".?|[A-Za-z]+|\d+(?:[.,]\d+)*", line) is not None


def _paragraphs(text: str, section: str | None) -> list[Passage]:
    blocks: list[Passage] = []
    drawing: list[str] = []
    lines = text.split("\n")
    has_bullets = any(map(_BULLET.match, lines))
    for line, following in zip([*lines, ""], [*lines[1:], "next heading", ""], strict=True):
        if section == "input" and line.strip() and not _PROSE.search(line):
            drawing.append(line)
            continue
        if drawing:
            blocks.append(Passage("pre", "\n".join(drawing)))
            drawing = []
        if line.strip():
            # A browser copies no bullets, but puts a blank line only after a paragraph.
            is_item = _BULLET.match(line) if has_bullets else following.strip()
            blocks.append(Passage("item" if is_item else "text", _BULLET.sub("", line)))
    return blocks


def _without_mathml(lines: list[str]) -> str:
    runs = _mathml_runs(lines)
    kept: list[str] = []
    index = 0
    while index < len(lines):
        drawn, end = runs.get(index, (index, index + 1))
        # MathML starts a line even in the middle of a sentence.
        if drawn > index and kept and _is_unfinished(kept[-1]):
            kept[-1] += lines[drawn]
            drawn += 1
        kept += lines[drawn:end]
        index = end
    return "\n".join(kept)


def _is_unfinished(line: str) -> bool:
    if line == " ":
        return False  # the end of a stack, with nothing after it
    return re.search(r"([ ,(\-、\uff08\uff0c]|[はがのをとにつ]|長さ)$", line[-2:]) is not None


def _mathml_runs(lines: list[str]) -> dict[int, tuple[int, int]]:
    """For each line that may start a formula's MathML, the range of lines of its drawing.

    The drawn formula follows with the same characters, though in another order. So it is
    enough to compare sums over the characters.
    """
    spelt = [_characters(line) for line in lines]
    starts = [0, *accumulate(map(len, spelt))]
    sums = [0, *accumulate(ord(character) ** 3 for line in spelt for character in line)]
    slanted = [0, *accumulate(_SLANTED_LETTER.search(line) is not None for line in lines)]
    runs = {}
    for first in range(len(lines)):
        if not spelt[first]:
            continue
        for after in range(first + 1, min(first + _MAX_SYMBOLS, len(lines))):
            symbol = lines[after - 1]
            if not symbol or symbol == _BELOW or (symbol.endswith(" ") and symbol.strip()):
                break
            begin, middle = starts[first], starts[after]
            end = 2 * middle - begin
            if end < len(sums) and 2 * sums[middle] == sums[begin] + sums[end]:
                last = bisect_left(starts, end)
                if slanted[after] == slanted[last]:
                    runs[first] = (after, last)
    return runs


def _characters(line: str) -> str:
    line = plain(line.replace(_STROKE, "/").replace("≠", "/=").replace("∉", "/∈"))
    line = line.replace("…", "...")  # Typed dots are drawn one by one.
    return "".join(c for c in line if not c.isspace() and unicodedata.category(c) != "Cf")


def _unstacked(text: str, breaks_before_formulas: bool) -> str:
    """Turn stacks back into scripts and fractions. One that never closes was no stack."""
    text = _DISPLAYED_SUM.sub(r"∑_{\1}^{\2}", text).replace("^{}", "")
    for stroked, sign in (("=", "≠"), ("∈", "∉")):
        text = re.sub(f"\n?{_STROKE}\n?{stroked}", sign, text)
    text = text.replace("∈\n/\n", "∉")
    parts: list[str] = []
    opened: list[int] = []
    for index, part in enumerate(_STACK_EDGE.split(text)):
        if index % 2 == 0:
            parts.append(part)
        elif part == " \n":
            opened.append(len(parts))
            parts.append(" " if breaks_before_formulas else "\n")
        elif opened and len(parts) - opened[-1] < _MAX_SYMBOLS:
            start = opened.pop()
            rows = "".join(parts[start + 1 :]).split("\n")
            del parts[start:]
            base = "".join(parts[-2:])[-1:]
            parts.append(_stack(base, rows, reaches_below=_BELOW in part))
        else:
            parts.append(part)
    return "".join(parts)


def _stack(base: str, rows: list[str], reaches_below: bool) -> str:
    """The rows come from the lowest to the highest."""
    if len(rows) == 1:
        return f"_{{{rows[0]}}}" if reaches_below else f"^{{{rows[0]}}}"
    if base.isalpha() or base == "∑":
        return f"_{{{rows[0]}}}^{{{rows[-1]}}}"
    return f"(({rows[-1]})/({rows[0]}))"


def _with_stack_edges(lines: list[str]) -> str:
    """Put back the spaces that open and close each stack, where an editor has trimmed the lines."""
    lines = [*lines, ""]
    is_trimmed = not any(line.endswith(" ") and line.strip() for line in lines)
    opened_at: dict[int, int] = {}  # for each line that closes a stack, the one that opens it
    for at in range(1, len(lines) - 1):
        row, following = lines[at - 1], lines[at + 1]
        if lines[at] == _BELOW and is_trimmed and at > 1:
            first_row = at - 1
            while first_row in opened_at:
                first_row = opened_at[first_row]
            has_two_rows = first_row > 1 and not lines[first_row - 1][-1:].isalpha()
            opened_at[at + 1] = max(0, first_row - 1 - has_two_rows)
        elif _EXPONENT.fullmatch(lines[at]) and _ENDS_IN_BASE.search(row[-10:]):
            in_formula = not row.isdigit() or following.startswith(" ")
            if following != _BELOW and in_formula:
                opened_at[at + 1] = at - 1
    for closing, opening in opened_at.items():
        lines[opening] += "" if lines[opening].strip() and lines[opening].endswith(" ") else " "
        if not lines[closing].startswith(" "):
            starts_line = lines[closing] and not _CONTINUES.match(lines[closing])
            lines[closing] = (" \n" if starts_line else " ") + lines[closing]
    return "\n".join(lines)
