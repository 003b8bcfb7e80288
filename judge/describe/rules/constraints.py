"""Finding the sentences that are constraints, and what a typed or copied one was meant to say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from judge.describe.document.formulas import Unreadable
from judge.describe.document.markup import Passage
from judge.describe.document.notation import plain, with_braced_scripts
from judge.describe.document.sections import Sections, sentences_of
from judge.describe.layout.variables import StatedVariables
from judge.describe.rules.story.assertions import is_about_judging, is_about_points
from judge.describe.wordings import any_of
from judge.errors import JudgeError

_MAX_SENTENCES = 80
_RESTATEMENT = re.compile(r"In other words|That is|Namely|すなわち|つまり|即ち|言い換えると")
_INTRODUCTION = re.compile(
    r"^[A-Za-z, ]{0,40}(?:following|follows|below)[a-z ]{0,30}:$|^That is,$"
    r"|^(?:\w{1,4}[、,])?(?:以下|次)の?(?:条件|制約)?[がを](?:成り立|満た|保証)\w{0,5}[:。.]?$"
)
_EXPLAINS_DRAWING = re.compile(
    r"(?i)format|standard input|\bform\b|follow|denot|represent|refer|\bmean|\blines?\b|\bfirst\b"
    r"|describ|\bgiven\b|-th|is the|are the|形式|標準入力|表[すしさ]|意味|行目|番目|続[くきい]"
    r"|与えられ|以下|次の|個目|とします"
)


_CONDITION = any_of(
    r"\b(?:if|when|unless|either|(?:one|some) of)\b",
    "いずれか|どちらか|ならば|とき|場合",
)
_LEADS_IN = any_of(r":$|following|below", "以下の|次の|(?:以下|次)[がを]")
# 105 for 10^5, or 230 for 2^30. These powers are usual bounds, and the flat numbers are not.
_FLAT_POWER = re.compile(
    r"(?<![\d.,^{])(?:(10)([2-9]|1[0-8]|10{2,6})|(2)(20|3[0-2]|6[0-4]))(?![\d^]|[.,]\d{3})"
)
_THOUSANDS_DOTS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:\.000)+(?!\d)")


@dataclass(frozen=True)
class Sentence:
    text: str
    restates: bool = False
    is_conditional: bool = False  # It stands under a line such as "If N > 50:".


def constraint_sentences(sections: Sections) -> list[Sentence]:
    """Those of the Constraints, and those of the Input section that do not explain its drawing."""
    beside_drawing = sentences_of(block for block in sections.input if block.kind != "pre")
    texts = list(_in_constraints(sections.constraints))
    texts += [(text, False) for text in beside_drawing if not _EXPLAINS_DRAWING.search(text)]
    found = [
        Sentence(text, bool(_RESTATEMENT.match(text)), is_conditional)
        for text, is_conditional in texts
        if not is_about_judging(text)
        if not _INTRODUCTION.search(text) or re.search("[≤<≥≠]", text)
    ]
    if len(found) > _MAX_SENTENCES:
        raise JudgeError(
            f"The statement has more than {_MAX_SENTENCES} constraints. Give one problem's page."
        )
    return found


def _in_constraints(blocks: Sequence[Passage]) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it may hold for only some inputs. A subtask's are left out."""
    of_subtasks, conditional = set[int](), set[int]()
    for index, block in enumerate(blocks):
        is_subtask = is_about_points(block.text) and not re.search("[≤<≥>=]", block.text)
        is_condition = _CONDITION.search(block.text) and _LEADS_IN.search(block.text)
        if not (is_subtask or is_condition):
            continue
        beneath = _beneath(blocks, index)
        if is_subtask and beneath:
            of_subtasks.update(beneath)
        elif beneath or is_subtask or block.text.endswith(":"):
            # A copy does not show where the list ends.
            conditional.update(beneath or range(index + 1, len(blocks)))
    for index, block in enumerate(blocks):
        if index not in of_subtasks:
            yield from ((text, index in conditional) for text in sentences_of([block]))


def _beneath(blocks: Sequence[Passage], index: int) -> range:
    """The blocks that belong to a heading, or to a line that opens a list."""
    lead = blocks[index]

    def belongs(block: Passage) -> bool:
        return block.kind != "heading" if lead.kind == "heading" else block.depth > lead.depth

    return range(index + 1, index + 1 + len(list(takewhile(belongs, blocks[index + 1 :]))))


def likely_meant(sentence: str, variables: StatedVariables) -> str:
    """With 105 read as 10^5, as a copy may have flattened it, and 200.000 as 200000."""
    sentence = _FLAT_POWER.sub(
        lambda flat: "{}^{{{}}}".format(*filter(None, flat.groups())), sentence
    )
    if all(variable.looks_integer or variable.is_text for variable in variables):
        sentence = _THOUSANDS_DOTS.sub(lambda number: number[0].replace(".", ""), sentence)
    return sentence


def without_code_marks(sentence: str, variables: StatedVariables) -> str:
    """With backquotes taken off symbols and amounts. Literal words of the input keep theirs."""
    words = {word for variable in variables if variable.is_text for word in variable.seen}
    characters = set("".join(words))
    letters = {variable.letters for variable in variables}

    def unmarked(span: re.Match[str]) -> str:
        code = span[1]
        is_subject = span.start() == 0 and code in letters
        if not is_subject and (code in words or code in characters):
            return span[0]
        spelt = with_braced_scripts(plain(code))
        try:
            formula = variables.parse(spelt)
        except Unreadable:
            return span[0]
        names = {node.text for node in formula.walk() if node.kind == "name"}
        return spelt if names <= letters | ({"i", "j"} if names & letters else set()) else span[0]

    return re.sub(r"`([^`]+)`", unmarked, sentence)
