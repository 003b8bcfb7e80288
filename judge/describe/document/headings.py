"""The headings of a statement, in English and Japanese."""

import re
import unicodedata

_SECTIONS = {
    "story": r"problem( statement| description)?|statement|description|問題文?",
    "constraints": r"(input )?constraints?|limits|restrictions|制約(条件)?",
    "input": r"inputs?( format)?|入力(形式)?",
    "output": r"outputs?( format)?|出力(形式)?",
    "dialogue": r"input ?(and|/) ?output|interaction|入出力",
    "sample input": r"((sample|example) input|入力例) ?#?\d*",
    "sample output": r"((sample|example) output|出力例) ?#?\d*",
    "examples": r"examples?|入出力例",
    "explanation": r"(sample )?explanation ?#?\d*",
    "notes": r"notes?|注記|注意点?",
    "scoring": r"partial scores?|subscores?|scoring|subtasks?|部分点|小課題",
}
_HEADING = re.compile(
    "(?:" + "|".join(f"(?P<n{n}>{words})" for n, words in enumerate(_SECTIONS.values())) + ")"
    r" ?(?:copy)?:?",
    re.IGNORECASE,
)


def section_of(line: str) -> str | None:
    """The section that this line opens, if it is a heading."""
    printed = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", line.expandtabs())))
    found = _HEADING.fullmatch(printed.strip())
    if found is None or found.lastgroup is None:
        return None
    return list(_SECTIONS)[int(found.lastgroup[1:])]
