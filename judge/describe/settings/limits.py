"""The time limit and the memory limit."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from judge.describe.document.sections import Sections, split_sentences
from judge.describe.settings.stated import Doubt, Setting


@dataclass(frozen=True)
class _Limit:
    key: str
    name: str  # what it is called, as a pattern
    short_name: str  # a name that counts only as a label, with a colon
    units: Mapping[str, float]  # for each pattern, so many seconds or MiB
    unlabelled: str  # an amount that looks like this limit even without its name


_LIMITS = (
    _Limit(
        "time_limit",
        r"(?:(?:cpu|execution|running|run) ?)?time[- ]?limit"
        r"|cpu limit|(?:実行)?(?:時間制限|制限時間)",
        r"(?:(?:cpu|execution|running|run) ?)?time|TL|実行時間",
        {
            "ms|msecs?|milliseconds?|ミリ秒": 0.001,
            "s|secs?|seconds?|秒": 1,
            "mins?|minutes?|分": 60,
        },
        r"\d ?(?:m?s|secs?|seconds?)\b",
    ),
    _Limit(
        "memory_limit",
        r"memory[- ]?limit|メモリー?(?:使用量)?(?:制限|上限)",
        r"memory|ML|メモリー?",
        {
            "ki?b?|k(?:ilo|ibi)bytes?|キロバイト": 1 / 1024,
            "mi?b?|m(?:ega|ebi)bytes?|メガバイト": 1,
            "gi?b?|g(?:iga|ibi)bytes?|ギガバイト": 1024,
        },
        r"\d ?(?:[KMG]i?B|megabytes)\b",
    ),
)
_AMOUNT = r"(?P<amount>\d{1,3}(?:,\d{3}){1,3}|\d{1,10}(?:\.\d{1,3})?)"
_LINK = r"(?: per test(?: case)?| for this (?:problem|task))?(?: is|は)?[\s:=、]*"
_OF_SOMETHING_ELSE = re.compile(r"(?i)(?:stack|compil\w+|checker|source|output) $")
_LANGUAGE = r"(?:Python|PyPy|Java|C\+\+|C\b|Rust|Go\b)"
_FOR_ONE_LANGUAGE = re.compile(rf" ?(?:for |in |\(){_LANGUAGE}(?!:)")
_ANOTHER_LANGUAGES_LIMIT = re.compile(rf"[ ,;(]+[^/()]{{0,20}}\b{_LANGUAGE}")
_NAMES = "|".join(limit.name for limit in _LIMITS)
_SHORT_NAMES = "|".join(limit.short_name for limit in _LIMITS)
_OPENS_WITH_LIMIT = re.compile(
    rf"(?:(?:Note that )?the |この問題の)?(?:{_NAMES})(?! of the (?!problem|task))"
    rf"|(?:{_SHORT_NAMES}) ?:",
    re.IGNORECASE,
)
_PROGRAM = r"(?:your|the) (?:program|solution|code) (?:must|should|may|can|has to)\b"
_DEMANDS = {
    "time_limit": rf"{_PROGRAM}[^.]*?\b(?:within|in|under|at most) (?=\S+ (?:milli)?sec)",
    "memory_limit": rf"{_PROGRAM}[^.]*?\b(?:use|within)\b[a-z ]* (?=\S+ ?[KMG]i?B)",
}


def is_about_limits(sentence: str) -> bool:
    """A story may have a time limit of its own, but does not start a sentence with one."""
    demands = (re.match(pattern, sentence, re.IGNORECASE) for pattern in _DEMANDS.values())
    return bool(_OPENS_WITH_LIMIT.match(sentence)) or any(demands)


def stated_limits(sections: Sections) -> Iterator[Setting | Doubt]:
    text = "\n".join(_lines_about_limits(sections))
    for limit in _LIMITS:
        names = rf"{limit.name}|\b(?:{limit.short_name})(?= ?:)|{_DEMANDS[limit.key]}"
        found = re.finditer(names, text, re.IGNORECASE)
        mentions = [one for one in found if not _OF_SOMETHING_ELSE.search(text, 0, one.start())]
        settings = (_read(limit, text, mention) for mention in mentions)
        setting = next(filter(None, settings), None)
        if setting:
            yield setting
            rest = text.partition(setting.sentence)[2].partition("\n")[0]
            if _ANOTHER_LANGUAGES_LIMIT.match(rest):
                yield Doubt(limit.key, setting.sentence + rest)
        elif mentions:
            yield Doubt(limit.key, text[mentions[0].start() :].partition("\n")[0])
        else:
            labels = (block.text for block in sections.header if not block.text.endswith("."))
            amounts = (label for label in labels if re.search(limit.unlabelled, label))
            yield from (Doubt(limit.key, label) for label in islice(amounts, 1))


def _lines_about_limits(sections: Sections) -> Iterator[str]:
    """In the header, a limit may follow the title. A bare label is joined to the line after it."""
    for block in sections.header:
        if re.search(rf"(?:{_NAMES}) ?:", block.text, re.IGNORECASE):
            yield block.text
    blocks = (
        *sections.header,
        *sections.constraints,
        *sections.output,
        *sections.story,
        *sections.notes,
    )
    sentences = [sentence for block in blocks for sentence in split_sentences(block.text)]
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
        if is_about_limits(sentence):
            is_bare = following[:1].isdigit() and not re.search(r"\d", sentence)
            yield f"{sentence} {following}" if is_bare else sentence


def _read(limit: _Limit, text: str, mention: re.Match[str]) -> Setting | None:
    for unit, size in limit.units.items():
        pattern = re.compile(rf"{_LINK}{_AMOUNT} ?(?:{unit})(?![a-z]| \d+ ?s)", re.IGNORECASE)
        found = pattern.match(text, mention.end())
        if found and not _FOR_ONE_LANGUAGE.match(text, found.end()):
            amount = round(float(found["amount"].replace(",", "")) * size, 3)
            value = round(amount) if limit.key == "memory_limit" else amount
            return Setting(limit.key, value, text[mention.start() : found.end()]) if value else None
    return None
