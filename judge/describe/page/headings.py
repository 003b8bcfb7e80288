"""The headings of a statement, in English and Japanese."""

import re

_SECTIONS = {
    "story": r"problem( statement)?|statement|問題文?",
    "constraints": r"constraints?|制約(条件)?",
    "input": r"inputs?( format)?|入力(形式)?",
    "output": r"outputs?( format)?|出力(形式)?",
    "dialogue": r"input ?(and|/) ?output|interaction|入出力",
    "sample input": r"(sample input|入力例) ?\d*",
    "sample output": r"(sample output|出力例) ?\d*",
    "notes": r"notes?|注記|注意点?|partial scores?|部分点",
}
_HEADING = re.compile(
    "(?:" + "|".join(f"(?P<n{n}>{words})" for n, words in enumerate(_SECTIONS.values())) + ")"
    r" ?(?:copy)?:?",
    re.IGNORECASE,
)


def section_of(line: str) -> str | None:
    """The section that this line opens, if it is a heading."""
    found = _HEADING.fullmatch(line.strip())
    if found is None or found.lastgroup is None:
        return None
    return list(_SECTIONS)[int(found.lastgroup[1:])]
