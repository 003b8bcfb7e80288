"""What an answer is free to choose: the case of its letters, or one of several solutions."""

import re
from collections.abc import Iterator

from judge.describe.document.sections import Sections, sentences_of, split_sentences
from judge.describe.settings.stated import Doubt, Setting
from judge.describe.settings.tolerance import allows_an_error
from judge.describe.wordings import any_of, is_japanese

_IGNORES_CASE = r"(?:case[- ]insensitive|not case[- ]sensitive|ignores? (?:the |letter )*case)"
_EITHER_CASE = (
    r"(?:(?:any|either) (?:letter )?case(?! of)"
    r"|(?:either|both) (?:upper|lower)[- ]?(?:case)? (?:or|and) (?:upper|lower)[- ]?case)"
)
_IGNORES_CASE_JA = (
    r"大文字.{0,2}小文字[はをの]?"
    r"(?:区別(?:され|し)(?:ない|ません)|区別せず|問わない|問いません|(?:いずれ|どちら)でも)"
)
_ANY_CASE = any_of(
    r"(?:^|\b(?:the|your) )(?:judge|checker|grader|judging|outputs?|answers?) "
    rf"(?:(?:is|are|will|be|checked|compared|judged) )*{_IGNORES_CASE}",
    rf"you (?:may|can) (?:print|output|use)\b.*{_EITHER_CASE}",
    rf"(?:may|can) be (?:printed|output) in {_EITHER_CASE}|in the output may be {_EITHER_CASE}",
    rf"^(?:print|output) \S+ or \S+ \({_IGNORES_CASE}\)",
    r"case of (?:the |your )?(?:output|answer) (?:does not matter|is ignored)",
    rf"(?:出力|ジャッジ|判定器?|チェッカー?).*{_IGNORES_CASE_JA}",
    r"^(?:なお、?)?大文字と小文字は区別され(?:ない|ません)[。.]?$",
)
_HINTS_AT_ANY_CASE = any_of(
    rf"(?<!not ){_IGNORES_CASE}|(?:case|capitali[sz]ation) (?:does not matter|is ignored)",
    r"(?-i:\byes\b.*\b(?:Yes|YES)\b|\b(?:Yes|YES)\b.*\byes\b).*(?:accepted|correct)",
    r"\b(?:capital|upper-? ?case)\b.*\b(?:alike|the same|equivalent|accepted|either)\b",
    _IGNORES_CASE_JA,
)
_WARNS = any_of(r"\b(?:not|never|cannot|n't) (?:assume|expect|rely|think|mean)\b")
# Outside the Output section, a story may have answers and judges of its own.
_SPEAKS_OF_PRINTING = any_of(r"\byour (?:answer|output)|\byou (?:may|can) (?:print|output)", "出力")
_ADDRESSES_SOLVER = any_of(
    r"(?:^|[,;] (?:and )?|\byou (?:may|can) )(?:print|output|find|construct|build|show|present)\b",
    r"\b(?:solutions?|answers?|outputs?|accepted)\b",
)

_IS_RIGHT = (
    r"(?:accepted|acceptable|allowed|(?:considered|judged)(?: as| to be)? correct|will do|is fine"
    r"|(?:may|can) be (?:printed|output))"
)
_ANY_ANSWER = any_of(
    r"(?:multiple|several|more than one).*\b"
    r"(?:(?:print|output) one of them|you (?:may|can) choose)",
    r"(?<!not )(?<!n't )\b(?:print|output|report|find)(?:ing)? (?:any(?! extra| other| lead| trail)"
    r"|either(?: one| of them|\.)|whichever|an arbitrary"
    r"|one (?:possible|valid|such))\b(?!.*whether)",
    r"\bchoose any (?:one )?of them,? and print",
    r"\bties? (?:may|can) be broken (?:arbitrarily|in any)|\bbreak ties (?:arbitrarily|in any)",
    r"\b(?:answer|output|solution) (?:is not necessarily|(?:may|need) not be) unique",
    r"\b(?:not (?:have|need|required) to|need not|no need to) (?:mini|maxi|opti)mi[sz]e",
    r"最[小大](?:化する|である)必要は(?:ない|ありません)",
    r"\ball (?:correct|valid) \w+ (?:are|will be) accepted",
    rf"\b(?:any(?! number of| of the foll)|either|whichever) [^.]{{0,120}}{_IS_RIGHT}",
    r"(?:multiple|several|more than one) (?:correct|valid|acceptable) (?:answer|output)s?"
    r"(?:\.|.*\ball\b.* accepted)",
    r"(?:may|can) (?:be )?(?:print|output)\w*\b[^.]{0,60} in (?:any|arbitrary) order",
    r"(?:print|output) (?:them|all|the \w+s)\b(?:(?!ing )[^.]){0,60} in (?:any|arbitrary) order",
    r"\border (?:of (?:the )?(?:output|printed)|in which you (?:print|output))[^.]{0,40} matter",
    r"(?:どれ|いずれ|どちら|どの.{0,20})を(?:出力|答え)(?:し)?ても",
    r"(?:どれ|いずれ)でも(?:正|よい|良い|構)",
    r"(?:どれ|いずれ)か ?(?:1 ?|一|ひと)つを?(?:出力|構[成築])",
    r"出力.{0,20}順[序番]は(?:問|任意)|(?:任意|どのような|どの|好きな)の?順[序番]?で出力",
    r"条件を満たすならば正解",
)
_ASKS_FOR_ONE = any_of(
    r"\b(?:print|output|find|construct|show|present) (?:such an?|one(?! of them| of the foll"
    r"| line| integer| number| word| per| char| string| half| third| quarter))\b",
    r"\bconstruct an? |(?:1 ?|一|ひと)[つ個](?:を)?(?:出力|求め|構[成築]|示し|見つけ|挙げ)|一例を",
    r"(?:^|, )(?:find|print|build) an? (?!integer|line|single|number|string)\w.* "
    r"(?:that satisf|satisfying|consistent with|such that|so that)",
)
_BREAKS_TIES = any_of(
    r"(?:multiple|several|more than one|\bties?\b).*\b(?:print|output|find|choose)\b"
    r"(?:(?!\bany\b).)*(?:smallest|largest|least|greatest|earliest|first|minimum|maximum)",
    r"lexicographically (?:smallest|largest|least|first|min|max)|\bunique(?:ly)?\b",
    r"複数.*(?:最小|最大|最も)[^複]*(?:出力|求め|答え)|辞書順で?最[小大]|一意",
)
_OTHER_OUTPUT_IS_RIGHT = any_of(
    r"also (?:be )?(?:accepted|considered correct)|other (?:\w+ ){0,3}(?:are|will be) accepted",
    r"(?:出力しても|なども|でも|出力も)正[解答]",
)
_SPELLING = any_of(r"zeros?\b|spaces?\b|newlines?|line breaks?|decimal|\bcase\b", "空白|改行")
_TASK_PARAGRAPHS = 3  # The story ends with what is asked.


def stated_letter_case(sections: Sections) -> Iterator[Setting | Doubt]:
    elsewhere = sentences_of((*sections.story, *sections.notes))
    said = [*sentences_of(sections.output), *filter(_SPEAKS_OF_PRINTING.search, elsewhere)]
    said = [sentence for sentence in said if not _WARNS.search(sentence)]
    if sentence := next(filter(_ANY_CASE.search, said), None):
        yield Setting("ignore_case", True, sentence)
    else:
        yield from (Doubt("ignore_case", text) for text in said if _HINTS_AT_ANY_CASE.search(text))


def stated_several_answers(sections: Sections, has_other_freedom: bool) -> Iterator[Setting]:
    """Beside a tolerance or free letter case, a sample's "is also accepted" shows nothing more."""
    output = sentences_of(sections.output)
    story = sentences_of((*sections.story, *sections.notes))
    said = [*output, *filter(_addresses_solver, story)]
    several = [text for text in said if _ANY_ANSWER.search(text) and not _is_about_spelling(text)]
    if not any(map(_BREAKS_TIES.search, [*output, *story])):
        task = sentences_of(sections.story[-_TASK_PARAGRAPHS:])
        several += filter(_ASKS_FOR_ONE.search, filter(_addresses_solver, task))
    if not has_other_freedom:
        several += filter(_OTHER_OUTPUT_IS_RIGHT.search, split_sentences(sections.explanations))
    if several:
        yield Setting("several_answers", True, several[0])


def _addresses_solver(sentence: str) -> bool:
    return is_japanese(sentence) or _ADDRESSES_SOLVER.search(sentence) is not None


def _is_about_spelling(sentence: str) -> bool:
    """Whether it only frees the zeros, spaces or letter case of the one right answer."""
    if re.search(r"(?i)multiple|several|\border\b|複数", sentence):
        return False
    is_about_letters = _SPELLING.search(sentence) or _ANY_CASE.search(sentence)
    return bool(is_about_letters) or allows_an_error(sentence)
