"""Walking through a statement, outside its Constraints, for all that it asserts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from judge.describe.document.markup import Passage
from judge.describe.document.sections import Sections, split_sentences
from judge.describe.rules.story.claims import (
    ACTS,
    DEFINES,
    FOLLOWS_ANYWAY,
    claims_in,
    may_assert,
    only_asserts,
    without_opening,
)
from judge.describe.settings.limits import is_about_limits
from judge.describe.settings.tolerance import allows_an_error, may_be_about_output
from judge.describe.wordings import any_of

_GUARANTEE = any_of(
    r"(?<!whether it )(?<!if it )(?:is|are|'s) (?:also |always )?(?:guaranteed|ensured|promised)",
    r"(?:we|inputs?|tests?|data) (?:guarantees?|ensures?|promises?)",
    r"(?:may|can) (?:safely |also )?(?:assume|be assumed|be sure that)",
    r"^in (?:all|every|each) (?:of the )?(?:inputs?|tests?)\b(?! case)",
    r"\b(?:inputs?|tests?|test cases|data) (?:is |are |will be )?(?:\w+ )?(?:such|so) that",
    r"\b(?:inputs?|tests?|data) (?:will )?(?:contains? (?:only|no)|never|always)\b",
    r"\b(?:not|never) (?:be )?(?:given as|appear in|occur in) (?:an |the )?(?:input|test)",
    r"保[証障](?:され|し)(?!ない|ません|てい(?:ない|ません))|仮定して(?:よい|良い|構|かま)",
    r"入力としては?与えられ(?:ない|ません)|(?:のみが?|だけが?|しか)与えられ",
)
# Where a fact is stated, and not a condition to be checked, these are as good as a guarantee.
_WORDED_AS_CONSTRAINT = any_of(
    r"^(?:if |for (?:all|any|every) )?\(?(?:i ?[≠<] ?j|j ?≠ ?k|i, ?j\) ?≠)",
    r"^\S+ ?≠ ?\S+(?: and \S+)?,? (?:if|when(?:ever)?|for(?: all)?) i ?[≠<] ?j",
    r"^when [\w ]*query[\w ]* is given, .*\b(?:exists|is in|at least)",
    r"クエリ.{0,4}が与えられる(?:とき|時点).*(?:存在し?[すま]|含まれ|以上)",
)
_PARTIAL_SCORE = any_of(
    r"(?:tests?|cases|sets?) worth \S+ points|points will be (?:awarded|given) for",
    r"\d ?% of (?:the |all )?(?:tests|test cases|points)",
    r"partial (?:score|credit)|subtask|部分点|小課題|(?:データ|テスト)セット",
)
_INTRODUCES_LIST = any_of(r":$|following|follows|below", r"以下の|次の|下記|(?:以下|次)[がを]")
_ENDS_IN_LIST = any_of(r"(?::|following\.|follows\.)$", r"(?:^|、)(?:以下|次)(?:の\w{2,3})?[がを]")
# What follows such a title explains a term.
_GLOSSARY = re.compile(
    r".{0,20}What (?:is|are) .{3,60}\?\S{0,12}|.{2,40}とは ?\??\S{0,12}(?<![。.])"
)
_STARTS_THE_ACTION = any_of(
    rf"^(?:{ACTS})\b|\b(?:operations?|quer(?:y|ies)|turns?|steps?|moves?)\b",
    r"\b(?:following|follows|if|when(?:ever)?|each time|repeat\w*|chooses?|for example)\b",
    r"操作|クエリ|手番|以下の|次の|とき|ならば|場合|繰り返|選[びぶん]|例えば",
)
_ANNOUNCES = any_of(r"[:?]$|\b(?:following|follows|below|operations?)\b", "以下の|次の|操作")
# What is about to change is seldom read from the input: "Initially, no lamp is lit."
_INITIALLY = any_of(r"initially|at first|currently", "はじめ|最初[、,]|現在")
_SPEAKS_OF_OUTPUT = any_of(
    r"\b(?:print|outputs?|judge|checker|lines? (?:must|should))\b", "出力|判定"
)


@dataclass(frozen=True)
class Assertion:
    sentence: str
    claim: str  # the part of it that asserts
    is_guarantee: bool = False  # It says outright that it restricts the input.
    # A story first sets the scene, which is the input. Later it is mostly about what is done.
    sets_scene: bool = False
    may_stand_alone: bool = False  # The Constraints cannot be trusted to say it again.


def assertions_in(sections: Sections) -> list[Assertion]:
    # A title or a menu is no sentence.
    header = [block for block in sections.header if block.text.endswith((".", "。", "?", ":"))]
    parts = ([*header, *sections.story], sections.notes, sections.input)
    found = [
        one for blocks in parts for one in _assertions(blocks, not sections.repeats_restrictions)
    ]
    found += _assertions(sections.output, may_stand_alone=False)
    # Whatever else is said beside a sample is about that sample.
    remarks = filter(_is_guarantee, split_sentences(sections.explanations))
    return found + [Assertion(text, text, is_guarantee=True) for text in remarks]


def is_about_points(sentence: str) -> bool:
    return _PARTIAL_SCORE.search(sentence) is not None


def is_about_judging(sentence: str) -> bool:
    is_about_error = allows_an_error(sentence) and may_be_about_output(sentence)
    return is_about_points(sentence) or is_about_error or is_about_limits(sentence)


def _is_guarantee(sentence: str) -> bool:
    return bool(_GUARANTEE.search(sentence)) and not FOLLOWS_ANYWAY.search(sentence)


def _assertions(blocks: Iterable[Passage], may_stand_alone: bool) -> Iterator[Assertion]:
    """The items of a list are in the mood of the sentence that introduces them."""
    introduction = previous = ""
    is_in_glossary = False
    sets_scene = True
    for block in blocks:
        is_in_glossary |= bool(_GLOSSARY.fullmatch(block.text))
        if block.kind in ("pre", "heading"):
            continue
        # A lone condition may stand as a paragraph of its own.
        is_announced = previous == introduction and previous.endswith(":")
        if block.kind != "item" and not is_announced:
            introduction = ""
        is_guaranteed = _is_guarantee(introduction)
        is_asserted = not is_in_glossary and only_asserts(introduction)
        for sentence in split_sentences(block.text):
            is_first = not previous
            previous = sentence
            if is_asserted and _INTRODUCES_LIST.search(sentence):
                introduction = sentence
            if is_about_judging(sentence):
                continue
            guarantees = _is_guarantee(sentence) and not _ENDS_IN_LIST.search(sentence)
            constrains = is_asserted and _WORDED_AS_CONSTRAINT.search(sentence)
            if is_guaranteed or guarantees or constrains:
                yield Assertion(sentence, without_opening(sentence), is_guarantee=True)
            elif is_asserted:
                yield from _claimed(sentence, sets_scene, is_first, may_stand_alone)
            if _STARTS_THE_ACTION.search(sentence) or DEFINES.search(sentence):
                sets_scene = False


def _claimed(
    sentence: str, sets_scene: bool, is_first: bool, may_stand_alone: bool
) -> Iterator[Assertion]:
    if _SPEAKS_OF_OUTPUT.search(sentence):
        sets_scene = is_first = may_stand_alone = False
    if _ANNOUNCES.search(sentence) or _INITIALLY.match(sentence):
        may_stand_alone = False
    claims = claims_in(sentence, sets_scene=sets_scene, opens_story=is_first)
    if may_stand_alone and sets_scene and not claims and may_assert(sentence):
        claims = [without_opening(sentence)]
    is_of_input = sets_scene and not _INITIALLY.match(sentence)
    for claim in claims:
        yield Assertion(sentence, claim, sets_scene=is_of_input, may_stand_alone=may_stand_alone)
