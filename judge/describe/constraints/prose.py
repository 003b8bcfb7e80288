"""Finding the sentences that are constraints, whatever they say."""

import re
from dataclasses import dataclass

from judge.describe.constraints.assertions import is_about_judging
from judge.describe.page.sections import Sections
from judge.describe.page.sentences import sentences_of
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


@dataclass(frozen=True)
class Sentence:
    text: str
    restates: bool = False


def constraint_sentences(sections: Sections) -> list[Sentence]:
    """Those of the Constraints, and those of the Input section that do not explain its drawing."""
    beside_drawing = sentences_of(block for block in sections.input if block.kind != "pre")
    texts = sentences_of(sections.constraints)
    texts += [text for text in beside_drawing if not _EXPLAINS_DRAWING.search(text)]
    found = [
        Sentence(text, restates=bool(_RESTATEMENT.match(text)))
        for text in texts
        if not is_about_judging(text)
        if not _INTRODUCTION.search(text) or re.search("[≤<≥≠]", text)
    ]
    if len(found) > _MAX_SENTENCES:
        raise JudgeError(
            f"The statement has more than {_MAX_SENTENCES} constraints. Give one problem's page."
        )
    return found
