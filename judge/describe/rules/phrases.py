"""The phrases that constraints are made of, in English and Japanese.

A sentence is read by taking known phrases out of it. It is understood if only filler is left.
"""

import re
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Literal

from judge.describe.wordings import JAPANESE

_OfText = Literal["length", "non-empty", "no leading", "ending", "anagram", "count", "each once"]
_OfRange = Literal["range", "strict range", "digits", "span", "non-negative", "positive"]
_OfNumber = Literal["decimals", "multiple", "no multiple", "prime", "odd", "even"]
_OfSequence = Literal["permutation", "distinct", "increasing", "nondecreasing"]
Meaning = Literal[_OfText, _OfRange, _OfNumber, _OfSequence, "formula", "equal", "unequal"]

_BRACES = r"\{(?:[^{}]|\{[^{}]*\})*\}"
AMOUNT = rf"(?:[-+*/^_.0-9A-Za-z|'()]|{_BRACES})++"
LITERAL = r"(?:`[^`]+`|[!-_a-~])"
_PARTS = {
    "LOW": rf"(?<![-+*/^_.0-9A-Za-z{{`])(?P<low>{AMOUNT})",
    "HIGH": rf"(?<![-+*/^_.0-9A-Za-z{{`])(?P<high>{AMOUNT})",
    "EXACT": rf"(?<![-+*/^_.0-9A-Za-z{{`])(?P<exact>{AMOUNT})",
    "LITERALS": (
        rf"(?P<literals>{LITERAL}(?:(?:,? and |,? ?|と|、"
        rf"|および)(?<![!-+\-.-_a-~]){LITERAL}){{0,12}}+)"
    ),
    "LITERAL": rf"(?P<literals>{LITERAL})",
    "AT_MOST": "(?:at most|up to|(?:not|no) (?:greater|more|larger) than"
    "|(?:less|smaller) than or equal to|(?:does not|doesn't|do not|not) exceed(?:ing)?)",
    "AT_LEAST": "(?:at least|(?:not|no) (?:less|smaller) than|(?:greater|larger) than or equal to)",
    "LENGTH": r"\blengths?(?: is| are| of)?",
    "PIECES": "(?:個|つ|文字|回|箇所|マス)",
}


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(re.sub("|".join(_PARTS), lambda found: _PARTS[found[0]], text))


_DISTINCT = (
    r"\b(?:distinct|different|unique)\b(?: from (?:each other|1 another))?|相?異なる|相?異なり"
)
# Phrases are taken out in this order.
_WORDINGS: dict[Meaning, tuple[str, ...]] = {
    "formula": (
        r"(?:satisf\w+|such that) (?P<formula>\S*[≤<≥>]\S*)$",
        r"(?P<formula>[!-~≤≥]*[≤<≥>][!-~≤≥]*)(?:を満たす|を満たし|なる|である)",
    ),
    "length": (
        r"LENGTH (?:between |from )?LOW (?:and|to|through) HIGH",
        r"LENGTH AT_LEAST LOW and AT_MOST HIGH",
        r"(?:between |from )?LOW (?:and|to) HIGH "
        r"(?:characters long|(?=characters|lower|upper|digits))",
        r"長さ[がは]?、?LOW(?:文字)?以上、?HIGH(?:文字)?以下",
        r"LOW文字以上HIGH文字以下",
        r"LENGTH AT_MOST HIGH|AT_MOST (?P<high2>\S+) characters",
        r"LENGTH AT_LEAST LOW",
        r"AT_MOST HIGH (?=digits)|AT_LEAST (?P<low2>\S+) (?=digits)",
        r"長さ[がは]?HIGH(?:文字)?以下",
        r"長さ[がは]?LOW(?:文字)?以上",
        r"LENGTH (?:exactly )?EXACT",
        r"length-(?P<exact>\S+)|(?P<exact2>\S+)-(?:character|letter)",
        r"長さ[がは]?(?:ちょうど)?EXACT",
        r"EXACT文字の(?=文字列|英|数)",
        r"\b(?!a )EXACT (?=(?:lowercase|uppercase|English|characters\b))",
    ),
    "no leading": (
        r"^does not (?:begin|start) with (?:an? )?LITERAL$",
        r"^LITERAL(?:で|から)始まらない$",
    ),
    "ending": (r"^ends with (?P<literals>\S+(?: or \S+)*)$",),
    "decimals": (
        r"(?:AT_MOST |exactly |to )?(?:the )?(?P<exact>\d+)(?:-th)? (?:decimal (?:places?|digits?)"
        r"|digits? after the decimal point)",
        r"(?:小数点以下|小数)(?:第|高々|最大で?)?(?P<exact>\d+)[位桁](?:まで|以下)?",
    ),
    "non-empty": (r"non-?empty|not empty|空でない|空ではない",),
    "permutation": (
        r"permutations? of (?:the )?(?:integers |numbers )?(?:from )?LOW (?:to|through) HIGH",
        r"permutations? of (?:the sequence )?[({]?(?P<low>\d)[, \d]*… ?,? ?"
        r"(?P<high>(?:[\w+*-]|\^\{\w\})+)[)}]?",
        r"LOWからHIGHまでの(?:整数)?[のを](?:順列|並[びべ]替え|並[びべ]かえ)"
        r"(?:た|て得られる|てできる)?(?:順列)?",
        r"[({]?(?P<low>\d)[, \d]*… ?,? ?(?P<high>(?:[\w+*-]|\^\{\w\})+)[)}]?[のを]"
        r"(?:順列|並[びべ]替え|並[びべ]かえ)"
        r"(?:た|て得られる|てできる)?(?:もの|順列)?",
    ),
    "anagram": (
        r"permutations? of (?P<literals>.+)|(?P<literals2>[!-~ 、]+)[のを]並[びべ]替え(?:た)?",
    ),
    "digits": (
        r"digits? (?:between|from) `?(?P<low>\d)`? (?:and|to|through) `?(?P<high>\d)`?",
        r"`?(?P<low>\d)`?(?:から|以上)`?(?P<high>\d)`?(?:まで|以下)?の数字",
    ),
    "span": (
        r"`(?P<low>\w)`(?:, ?`\w`)*,? ?… ?,?(?: and | or | )?`(?P<high>\w)`",
        r"(?<!\w)(?P<low>\w)(?:, \w)*, …,?(?: and| or)? (?P<high>\w)(?!\w)",
        r"(?:from |between |(?=\S+ t))`(?P<low>\w)` (?:and|to|through) `(?P<high>\w)`",
        r"`(?P<low>\w)` ?(?:から|~|〜) ?`(?P<high>\w)`(?:まで)?",
    ),
    "each once": (r"each(?= of .* exactly 1 times)|(?:ちょうど)?1(?:回|つ|個|文字)ずつ",),
    "count": (
        r"(?:AT_LEAST LOW|AT_MOST HIGH|(?:exactly )?EXACT) (?:occurrences? of |copies of )?"
        r"LITERAL(?:'?s)?(?![-\w])",
        r"LITERALS[をがは]?(?:それぞれ|各)?(?:少なくともLOW|高々HIGH|(?:ちょうど|ただ)?EXACT)PIECES"
        r"(?P<side>以上|以下)?(?:ずつ)?",
        r"(?:少なくともLOW|高々HIGH|(?:ちょうど)?EXACT)PIECES(?P<side>以上|以下)?のLITERAL"
        r"(?![A-Za-z])",
    ),
    "range": (
        r"(?:between|from) LOW (?:and|to|through) HIGH",
        r"AT_LEAST LOW and AT_MOST HIGH",
        r"AT_LEAST LOW|(?P<low2>\S+) or (?:greater|more)",
        r"AT_MOST HIGH|(?P<high2>\S+) or less",
        r"LOW以上、?HIGH以下",
        r"LOW以上",
        r"HIGH(?:以下|を超えない)",
    ),
    "strict range": (
        r"(?:strictly )?(?:(?:greater|larger|bigger) than|above) LOW",
        r"(?:strictly )?(?:(?:less|smaller) than|below) HIGH",
        r"LOWより大き[いく]|HIGH(?:未満|より小さ[いく])",
    ),
    "non-negative": (r"non-?negative|非負",),
    "positive": (r"\bpositive|正の?(?=整数|偶数|奇数)",),
    "no multiple": (
        r"(?:not|neither|nor) a multiple of EXACT",
        r"EXACTの倍数で[はも]?な[いく]|(?P<exact2>\d+)の倍数でも",
    ),
    "multiple": (
        r"(?:a multiple of|multiples of|divisible by) EXACT",
        r"EXACT(?:の倍数|で割り切れる)",
    ),
    "unequal": (r"^(?:is|are) not (?P<literals>\S+)$|^(?P<literals2>[!-~]+)で(?:は)?ない$",),
    "prime": (r"\bprimes?\b|素数",),
    "odd": (r"\bodd\b|奇数",),
    "even": (r"\beven\b|偶数",),
    "distinct": (_DISTINCT,),
    "increasing": (r"strictly increasing|狭義単調増加",),
    "nondecreasing": (r"non-?decreasing|(?:sorted )?in ascending order|広義単調増加|昇順",),
    "equal": (r"\b(?:equal|the same)$|等しい",),
}
PHRASES = [(meaning, pattern(text)) for meaning, texts in _WORDINGS.items() for text in texts]

ALPHABETS = (
    (re.compile(r"英大小文字|英大文字・小文字"), ascii_lowercase + ascii_uppercase),
    (re.compile(r"lower-? ?case|英?小文字"), ascii_lowercase),
    (re.compile(r"upper-? ?case|英?大文字"), ascii_uppercase),
    (re.compile(r"\bdigits?\b|数字"), digits),
    (re.compile(r"\bbinary\b|01(?=文字列|列)"), "01"),
)
SAYS_STRING = re.compile(r"\bstrings?\b|文字列")
SAYS_MADE_OF = re.compile(r"consist|compos|formed|made|\bonly\b|から(?:なる|成る|なり)|構成|のみ")
SAYS_CONTAINS = re.compile(r"contain|含む|含まれる")
ANY_LETTERS = re.compile(r"(?:English|Latin) (?:letters?|alphabets?)|英字|アルファベット")
SAYS_CHOICE = re.compile(
    r"\bor\b|one of|either|いずれか|どちらか|どれか|または|あるいは|もしくは|か"
)
NEGATION = re.compile(r"\b(?:not|no|none|never|except|unless|if|when)\b|ない|以外|ならば|とき|場合")

_ENGLISH_FILLER = (
    "all and are as be both characters? composed consist(s|ing)? contain(s|ing)? each either"
    " [Ee]nglish following formed given has have in integers? is it its letters? alphabets? latin"
    " made up mutually numbers? one of only or other pairwise real represent(s|ing) sequences?"
    " strings? that the there values? which whose with exactly times"
)
_JAPANESE_FILLER = (
    "のみ|だけ|から(?:なる|成る|なり|構成される)|構成され(?:る|ている)|のうち|文字列|文字|整数列?|数列|実数|である|であり|であって|です"
    "|全て|すべて|互いに|それぞれ|いずれも|いずれか|どちらか|どれか|または|あるいは|もしくは|および|及び|かつ"
    "|含まれる|含む|現れる|存在する|与えられる|表す|半角|ともに|共に|ある|列|値|各|[のとはがをでかに、。]"
)
FILLER = re.compile(
    rf"\b(?:{'|'.join(_ENGLISH_FILLER.split())})\b|\ban?(?= +(?!and |or )[\w-]{{2}}|  )"
    rf"|{_JAPANESE_FILLER}"
)

_SPELLINGS = {
    r"(?<![\d.])(\d+) thousand\b": r"\g<1>000",
    r"(?<![\d.])(\d+) million\b": r"\g<1>000000",
    r"\bonce\b": "1 times",
    r"\btwice\b": "2 times",
    r"\bone or more\b": "at least 1",
    r"\bone\b(?! of| can)": "1",
    r"\btwo\b": "2",
    r"\bthree\b": "3",
    r"\bfour\b": "4",
    r"\bfirst\b": "1-th",
    r"\bsecond\b": "2-th",
    r"\bthird\b": "3-th",
    r"\bfourth\b": "4-th",
    r"\bfifth\b": "5-th",
    r"(?<=\d)-?(?:st|nd|rd|th)\b": "-th",
    "一(?=[つ個回文])|ひと(?=つ)": "1",
    "二(?=[つ個回文])": "2",
    r" ?\(`?[aA0]`? ?[-~] ?`?[zZ9]`?\)| ?\(=[^()]*\)": "",
    r"\.? ?\((?:Added|[Ff]ixed) [^()]*\)$": "",
    r" ?\([^()]*(?:JST|修正|追記|denotes|represents|is the length|を表す|の長さ)[^()]*\)\.?$": "",
    r",? where \|.* lengths? of [^≤<]*$": "",
    r"(?<=の順列) ?\( ?\([^()]*\) ?を並[^()]*\)": "",
    r"(?<=[Ii]f )\((\w≠\w)\)|^\((\w≠\w)\)": r"\1\2",
    r"(?:\w=)?([A-Za-z])_\{[^{}]*\}(?:\1_\{[^{}]*\})*…\1_\{[^{}]*\}": r"\1",  # S_1S_2…S_N
    r"one of the following(?: \w+)?:": "one of",
    r"is guaranteed to be": "is",
    r"is guaranteed to contain": "contains",
    "丁度": "ちょうど",
    r",? ?\((?:both )?inclusive\)|,? inclusive\b,?": "",
    r" ?\((?:i\.e\.|that is|see )(?:[^()]|\([^()]*\))*\)": "",
    rf" (?={JAPANESE})|(?<={JAPANESE}) ": "",
    rf"(?<={JAPANESE}),|(?<=[\d}})]),(?={JAPANESE})": "、",
    r"(?<=[\w})|]) ?([≤≥≠⇒∈<>]) ?(?=[-\w({|])": r"\1",
}
# A comma also parts choices, as in {100,200}, and formulas, as in N≤100,100≤M.
_GROUPED_DIGITS = re.compile(
    r"\d+(?:[, ]\d{3})*[, ]0\d\d(?:,\d{3})*(?!\d)"
    r"|(?:(?<=[≤<])|(?<=[≤<] )|(?<=most )|(?<=and )|(?<=exceed )|(?<=than ))"
    r"\d{1,3}(?:,\d{3})+(?!\d| ?[≤<≥>])"
    r"|^-?\d{1,3}(?:,\d{3})+(?= ?[≤<])|\d{1,3}(?:,\d{3})+(?= ?(?:以[上下]|未満))"
)


def tidied(sentence: str) -> str:
    """One spelling for what is worded in many ways, without the full stop."""
    sentence = re.sub(r"(?<=\S)[.。]$|。$", "", sentence.strip())
    sentence = _GROUPED_DIGITS.sub(lambda number: re.sub("[, ]", "", number[0]), sentence)
    for wording, spelling in _SPELLINGS.items():
        sentence = re.sub(wording, spelling, sentence)
    return sentence.strip()
