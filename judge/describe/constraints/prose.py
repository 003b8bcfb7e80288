"""Finding the sentences of a statement that restrict its input."""

import re
from dataclasses import dataclass

from judge.describe.drawn.formulas import Unreadable
from judge.describe.drawn.variables import Variables
from judge.describe.page.sections import Sections
from judge.errors import JudgeError

_MAX_SENTENCES = 80
_SENTENCE_END = re.compile(
    r"(?<=[^\s,.][.?])(?<!i\.e\.)(?<!e\.g\.) +(?=[A-Z`])|(?<=。)|(?<=[ぁ-鿿]\.)|\n"
)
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
_FORMULA = re.compile(r"[!-~≤≥≠…]*[≤<≥≠][!-~≤≥≠…]*")
_GUARANTEE = re.compile(
    r"(?<!whether it )(?<!If it )(?:is|are) guaranteed|input guarantees|保証され"
)
_FOLLOWS_ANYWAY = re.compile(r"(?i)constraints|can be (?:proved|shown)|制約|証明")
_PERMUTATION = re.compile(
    r"(?:given|have) (?:a |two )?permutations? (?:of \S+ ?,? )?(\w)\b|順列 ?(\w)\S* ?が与えられ"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    is_constraint: bool = True  # otherwise it is of use only if it can be read
    restates: bool = False
    is_in_story: bool = False


def constraint_sentences(sections: Sections, variables: Variables) -> list[Sentence]:
    found = [
        Sentence(text, restates=bool(_RESTATEMENT.match(text)))
        for paragraph in sections.constraints
        for text in _split(paragraph)
        if not _INTRODUCTION.search(text) or _FORMULA.search(text)
    ]
    for block in sections.input:
        if block.kind == "text":
            for text in _split(" ".join(block.text.split())):
                found += _beside_drawing(text, variables)
    for text in _split(sections.story + "\n" + sections.output):
        is_idle = _FOLLOWS_ANYWAY.search(text) or _INTRODUCTION.search(text)
        if _GUARANTEE.search(text) and not is_idle:
            found.append(Sentence(text, is_in_story=True))
    if len(found) > _MAX_SENTENCES:
        raise JudgeError(
            f"The statement has more than {_MAX_SENTENCES} constraints. Give one problem's page."
        )
    return found


def _split(paragraph: str) -> list[str]:
    return [text.strip() for text in _SENTENCE_END.split(paragraph) if text.strip(" .")]


def _beside_drawing(text: str, variables: Variables) -> list[Sentence]:
    """Most of the Input section only explains the drawing, but a bound may be tucked in."""
    if _GUARANTEE.search(text) or not _EXPLAINS_DRAWING.search(text):
        return [Sentence(text)]
    found = [Sentence(text, is_constraint=False)]
    for formula in _FORMULA.findall(text[:1000]):
        formula = formula.rstrip(".,:")
        if formula.startswith("(") and formula.endswith(")"):
            formula = formula[1:-1]
        if _bounds_a_value(formula, variables):
            found.append(Sentence(formula))
    return found


def _bounds_a_value(formula: str, variables: Variables) -> bool:
    try:
        chain = variables.parse(formula)
    except Unreadable:
        return False
    letters = {variable.letters for variable in variables}
    sides = [item for side in chain.parts for item in side.items if item.kind == "name"]
    return all(node.text in letters and not variables.is_free(node) for node in sides)


def permutations_in_story(story: str, variables: Variables) -> list[str]:
    letters = {english or japanese for english, japanese in _PERMUTATION.findall(story)}
    return [f"permutation({v.name})" for v in variables if v.letters in letters and v.is_array]
