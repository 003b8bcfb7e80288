"""All that a problem's statement says about judging it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from judge.describe.constraints.rules import format_of
from judge.describe.page.sections import Sample, Sections, read_sections
from judge.describe.words import Case

_TIME_LIMIT = re.compile(r"(?:time limit|時間制限)\W{0,4}(\d{1,5}(?:\.\d{1,3})?) ?(ms|s|秒)", re.I)
_MEMORY_LIMIT = re.compile(r"(?:memory limit|メモリ制限)\W{0,4}(\d{1,7}) ?([KMG])i?B", re.I)
_MEBIBYTES = {"K": 1 / 1024, "M": 1, "G": 1024}
_ERROR_ALLOWED = re.compile(
    r"(?:error|differ|誤差).{0,160}?(?:10\^\{-(\d\d?)\}|1e-(\d\d?)|0\.(0{0,20}1)\b)"
    r"|10\^\{-(\d\d?)\}.{0,30}(?:error|誤差)"
)
_INTERACTIVE = re.compile(
    r"\binteractive (?:task|problem)|is interactive|インタラクティブ|対話(?:形式|式|型)"
)
_SEVERAL_ANSWERS = re.compile(
    r"(?:print|output|report)(?:ing)? (?:any|either)\b|\b(?:any|either) (?:one )?of them"
    r"|(?:multiple|several|more than one) (?:\w+ ){0,2}(?:solutions?|answers?|outputs)"
    r"|\b(?:any|either|whichever) [^.]{0,80}(?:accepted|considered correct|will do|be printed)"
    r"|(?:print|output)[^.]{0,60} in any order"
    r"|(?:どれ|いずれ|どちら|どの.{0,20})を(?:出力|答え)|(?:どれ|いずれ)でも(?:正|よい|良い|構)"
    r"|(?:答え|解|出力)が複数|順[序番]は(?:問|任意)|"
    r"(?:任意|どのような|どの|好きな)の?順[序番]?で出力",
    re.IGNORECASE,
)
_OTHER_OUTPUT_IS_RIGHT = re.compile(
    r"also (?:be )?(?:accepted|considered correct)|[Oo]ther (?:\w+ ){0,3}(?:are|will be) accepted"
    r"|(?:出力しても|なども|でも|出力も)正[解答]"
)
_ANY_CASE = re.compile(r"case-insensitive|大文字と小文字[はを]区別(?:され|し)(?:ない|ません)")
_ASKS_FOR_ONE = re.compile(
    r"\b(?:print|output|find|construct|show|present) (?:one|any|such an?) "
    r"(?!line|integer|of the foll)"
    r"|\bconstruct an? |(?:1 ?|一|ひと)[つ個](?:を)?(?:出力|求め|構[成築]|示し|見つけ|挙げ)|一例を",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Statement:
    format: str  # empty for an interactive problem, whose input the statement does not give
    samples: tuple[Sample, ...]
    are_answers_sure: bool  # in plain text, only wording shows where an answer ends
    time_limit: float | None  # seconds
    memory_limit: int | None  # MiB
    tolerance: float | None
    ignores_case: bool
    needs_checker: bool
    is_interactive: bool


def read_statement(text: str, cases: Sequence[Case] = ()) -> Statement:
    """Read saved HTML, Markdown or a copy from a browser, in English or Japanese.

    The format fits the statement's samples and the `cases`, each a name and an input. If there is
    no such reading, this raises JudgeError.
    """
    sections = read_sections(text)
    is_interactive = sections.has_dialogue or bool(_INTERACTIVE.search(sections.story))
    samples = () if is_interactive else sections.samples
    inputs = [(f"sample {n}", sample.input) for n, sample in enumerate(samples, 1)]
    return Statement(
        format="" if is_interactive else format_of(sections, inputs, cases),
        samples=samples,
        are_answers_sure=not sections.is_plain_text,
        time_limit=_time_limit(sections.header),
        memory_limit=_memory_limit(sections.header),
        tolerance=_tolerance(sections),
        ignores_case=bool(_ANY_CASE.search(sections.output)),
        needs_checker=_allows_several_answers(sections),
        is_interactive=is_interactive,
    )


def _time_limit(header: str) -> float | None:
    found = _TIME_LIMIT.search(header)
    if not found:
        return None
    return float(found[1]) / (1000 if found[2].lower() == "ms" else 1) or None


def _memory_limit(header: str) -> int | None:
    found = _MEMORY_LIMIT.search(header)
    if not found:
        return None
    return round(int(found[1]) * _MEBIBYTES[found[2].upper()]) or None


def _tolerance(sections: Sections) -> float | None:
    found = _ERROR_ALLOWED.search(sections.output) or _ERROR_ALLOWED.search(sections.story)
    if not found:
        return None
    places = len(found[3]) if found[3] else int(found[1] or found[2] or found[4])
    return float(f"1e-{places}")


def _allows_several_answers(sections: Sections) -> bool:
    if _SEVERAL_ANSWERS.search(sections.output):
        return True
    if _OTHER_OUTPUT_IS_RIGHT.search(sections.explanations):
        return not _tolerance(sections) and not _ANY_CASE.search(sections.output)
    task = "\n".join(sections.story.split("\n")[-3:])
    return bool(_ASKS_FOR_ONE.search(task) or _SEVERAL_ANSWERS.search(task))
