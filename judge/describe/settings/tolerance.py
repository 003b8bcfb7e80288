"""The error that an answer may have. Only a sentence about judging the output allows one."""

import re
from collections.abc import Iterator

from judge.describe.document.sections import Sections, sentences_of
from judge.describe.settings.stated import Doubt, Setting
from judge.describe.wordings import any_of

_KEYS = "absolute_tolerance or relative_tolerance"
_ERROR = any_of(
    r"\berrors?\b|precision|accura(?:te|cy)|toleran|\bdiffer(?:s|ence)?\b|deviat|\bwithin\b",
    r"correct to|\boff by|誤差|精度|との差",
)
_NAMED_ERROR = any_of(r"(?:absolute|relative|rounding) (?:error|precision)", "(?:絶対|相対)誤差")
_VERDICT = any_of(
    r"(?:considered|judged|regarded|deemed|treated|counted|is|be) (?:as |to be )?(?:correct|right)",
    r"accept|reject|allowed|permitted|tolerated|is (?:fine|ok|valid)",
    r"\b(?:judge|jury|checker)|tolerance",
    r"(?:correct|true|exact|expected|actual|reference|model) (?:answer|value|output|solution)",
    r"正[解答]|許容|許され|認められ|真の[値解]|想定解",
)
_DEMAND = any_of(
    r"^(?:the|an?|your)\b.*\b(?:must|should|may|needs? to|has to)\b",
    r"\b(?:with|within|up to) (?:an? |the )?(?:absolute|relative|error)|\bto within",
    r"(?:accurate|correct) to",
    r"(?:以下|以内|未満)(?:で|に|の誤差で|となるように)(?:出力|求め|なる)|なければな|必要があ",
)
# In the Output section, a sentence that starts so is about the output, and not the story.
_OPENS_WITH_OUTPUT = any_of(
    r"(?:(?:here|however|also|in this problem|for each [\w ]+), |note that )?"
    r"(?:(?:if|when|only) )?(?:(?:the|an?|any|each|all|each of the(?:se)?) )?"
    r"(?:(?:printed|maximum|allowed) )?"
    r"(?:your?|it|its|they|print|outputs?|answers?|results?|solutions?|values?|numbers?|judge"
    r"|absolute|relative|errors?|tolerance)\b"
)
_JUDGES_OUTPUT_JA = re.compile("答え|正[解答]|誤差.*(?:許|認め)")
# Elsewhere, a story may have answers and judges of its own.
_SPEAKS_OF_PROGRAM = any_of(
    r"\b(?:your (?:answer|output|program|solution)s?|^(?:the )?outputs?) (?!to |of )", "出力|解答"
)
# Here the error is the problem's subject: "Print Yes if the error is at most 0.1."
_SUBJECT_MATTER = any_of(
    r"number of|how many|\bcount\b|\bwhether\b|(?:print|output) `?(?:yes|no|-1)\b",
    r"^(?:print|output) the (?:\w+ ){0,2}(?:error|difference|deviation|precision)",
    r"guarantee|can be (?:proved|shown)|may assume|保証|証明",
    r"個数|何個|かどうか|`?(?:yes|no)`? ?[をと]",
)
_REJECTS = any_of(
    r"\b(?:not|never) (?:be )?(?:accept|allow|permit|tolera)|no error|reject|wrong|incorrect",
    r"されな|されません|不正解",
)
_KIND = any_of("(?P<absolute>absolute|絶対)", "(?P<relative>relative|相対)")
_EITHER = any_of(r"\b(?:or|either)\b|/", "または|又は|もしくは|あるいは|いずれか|どちらか|か、")
_BOTH_KINDS = any_of(r"(?:absolute|relative|絶対|相対)[^;.\d]{1,40}(?:absolute|relative|絶対|相対)")
# No setting demands both kinds at once, and a kind that is denied must not be allowed.
_BOTH_OR_ONLY_ONE = any_of(
    r"\bboth\b|\d\}? and (?:its|the|an?) (?:absolute|relative)",
    r"\b(?:not|no|nor|than|instead of|without) (?:the |its |an? )?(?:absolute|relative)",
    r"ともに|共に|両方|かつ|ではなく",
)
_AMOUNT = re.compile(
    r"(?<![\d.])(?:"
    r"(?:(?P<factor>\d+(?:\.\d+)?) ?\* ?)?10(?:\^\{-(?P<power>\d\d?)\}| ?- ?(?P<flat>\d\d?)\b)"
    r"|(?P<percent>\d+(?:\.\d+)?) ?(?:%|per ?cent|パーセント)"
    r"|(?P<decimal>0\.\d+)"
    r"|(?:accurate|correct) (?:up )?to (?:at least )?(?P<places>\d\d?) (?:decimal|digits after)"
    r")",
    re.ASCII,
)
# After anything else, the amount has a unit or is part of a formula: "0.5 mm", "0.01 / N".
_AFTER_AN_AMOUNT = any_of(
    r" ?(?:$|[,;:)、。(]|\.(?!\d)|以[下内]|未満|まで|程度|より|[のでをがはにとかま]|なら)",
    r" (?:from|of|is|are|will|would|and|or|in|to|with|for|as|on|then|when|if|away|compared|against"
    r"|absolute\w*|relative\w*|errors?|accuracy|precision|tolerance|counts?|gets?|passes)\b",
)
_OPENS_WITH_ERROR = any_of(r"(?:an? |the )?(?:absolute|relative) (?:or \w+ )?error")
_LABEL = any_of(r"^(?:required )?(?:precision|tolerance|accuracy|allowed error|許容誤差) ?:")
_HINTS_AT_AN_ERROR = any_of(
    _LABEL.pattern,
    r"\baccept.*10\^\{-|\bwithin\b.*\b(?:true|exact|correct) (?:value|answer)",
    r"\b(?:may|can) differ\b.*\bby\b|(?:thousand|[mb]illion)th\b",
    _NAMED_ERROR.pattern,
    r"(?:at least|(?:accurate|correct) to) \w+ (?:decimal|(?:significant|correct) digits|digits a)",
    r"\beps(?:ilon)?\b|tolerance|(?:correct|accepted) if .*10\^\{-|小数.*桁以上",
)


def stated_tolerances(sections: Sections) -> Iterator[Setting | Doubt]:
    allowed: dict[str, Setting] = {}
    unread = []
    for sentence, is_about_output in _candidates(sections):
        if allows_an_error(sentence):
            errors = _errors(sentence) if is_about_output else {}
            for kind, error in errors.items():
                allowed.setdefault(kind, Setting(f"{kind}_tolerance", error, sentence))
            if not errors or any(allowed[kind].value != errors[kind] for kind in errors):
                unread.append(sentence)
        elif _HINTS_AT_AN_ERROR.search(sentence):
            unread.append(sentence)

    settings = list(allowed.values())
    if len(settings) == 2 and settings[0].value == settings[1].value:
        sentences = dict.fromkeys(setting.sentence for setting in settings)
        settings = [Setting("tolerance", settings[0].value, " ".join(sentences))]
    yield from settings
    # Beside a tolerance, a sentence with no amount of its own only explains that one.
    yield from (Doubt(_KEYS, text) for text in unread if not settings or _AMOUNT.search(text))


def allows_an_error(sentence: str) -> bool:
    if not _ERROR.search(sentence) or _SUBJECT_MATTER.search(sentence):
        return False
    has_size = _AMOUNT.search(sentence) or re.search("(?i)error|誤差", sentence)
    return bool(has_size and (_VERDICT.search(sentence) or _DEMAND.search(sentence)))


def may_be_about_output(sentence: str) -> bool:
    """For a sentence that may stand anywhere."""
    speaks_of_answer = re.search("(?i)answer|output|答|正解", sentence)
    is_error_of_answer = speaks_of_answer and _NAMED_ERROR.search(sentence)
    is_of_nothing_else = _LABEL.match(sentence) or _OPENS_WITH_ERROR.match(sentence)
    return bool(is_error_of_answer or is_of_nothing_else or _SPEAKS_OF_PROGRAM.search(sentence))


def _candidates(sections: Sections) -> Iterator[tuple[str, bool]]:
    """The sentences that may be about the program's output, and whether each surely is."""
    for sentence in sentences_of(sections.output):
        is_named = _SPEAKS_OF_PROGRAM.search(sentence) or _JUDGES_OUTPUT_JA.search(sentence)
        yield sentence, bool(is_named or _OPENS_WITH_OUTPUT.match(sentence))
    elsewhere = (*sections.header, *sections.story, *sections.notes, *sections.constraints)
    for sentence in filter(may_be_about_output, sentences_of(elsewhere)):
        yield sentence, bool(_SPEAKS_OF_PROGRAM.search(sentence) and _NAMED_ERROR.search(sentence))


def _errors(sentence: str) -> dict[str, float]:
    """The error of each kind, of which an answer must keep one. Empty if it is not understood."""
    start = re.search(rf"(?i){_ERROR.pattern}|absolute|relative", sentence)
    amounts = list(_AMOUNT.finditer(sentence))
    # A number before the error is named, as in "The rate is 0.1, and an error of", is another's.
    amounts = [one for one in amounts if start and one.end() > start.start()] or amounts
    kinds = list(dict.fromkeys(str(kind.lastgroup) for kind in _KIND.finditer(sentence)))
    values = list(map(_value, amounts))
    if not values or not all(0 < value < 1 for value in values) or _REJECTS.search(sentence):
        return {}
    if not all(_stands_alone(amount, sentence) for amount in amounts):
        return {}
    if len(kinds) == 2 and _BOTH_OR_ONLY_ONE.search(sentence):
        return {}
    if len(kinds) == 2 and not _BOTH_KINDS.search(sentence) and len(values) == 1:
        return {}  # The amount may be that of one kind only.
    if len(set(values)) == 1:
        # With no kind named, absolute is the one that lets less pass.
        unnamed = "relative" if amounts[0]["percent"] else "absolute"
        return dict.fromkeys(kinds or [unnamed], values[0])
    if len(values) == len(kinds) and _EITHER.search(sentence, amounts[0].end(), amounts[1].start()):
        return dict(zip(kinds, values, strict=True))
    return {}


def _stands_alone(amount: re.Match[str], sentence: str) -> bool:
    is_a_factor = sentence[: amount.start()].rstrip().endswith(("*", "/", "^", "times"))
    is_whole = amount["places"] or _AFTER_AN_AMOUNT.match(sentence, amount.end())
    return bool(is_whole) and not is_a_factor


def _value(amount: re.Match[str]) -> float:
    if amount["percent"]:
        return float(f"{amount['percent']}e-2")
    if amount["decimal"]:
        return float(amount["decimal"])
    places = amount["power"] or amount["flat"] or amount["places"]
    return float(f"{amount['factor'] or 1}e-{places}")
