"""Constraints in words, said again in a way that the reader knows.

Sentences arrive as `phrases.tidied` leaves them, so "once" is "1 times" and "first" is "1-th".
"""

import re

_PARTS = {
    "NAME": r"[A-Za-z]",
    "EACH": r"[A-Za-z]_\{[ij,]+\}",
    "VALUE": r"(?:`[^` ]+`|-?\d+|[!-~])",
    "PAIR": r"\([A-Za-z]_\{i\}, ?[A-Za-z]_\{i\}\)",
    "INDEX": r"(?:i|\(i, ?j\))",
}
_FOR_EACH_WORDING = {
    r"\1 are distinct": (
        r"(NAME) (?:has|contains) no (?:duplicates|(?:duplicate|repeated) (?:elements|values))",
        r"No 2 (?:elements of |pairs )?(NAME|EACH|PAIR) are (?:equal|the same)",
        r"There is no pair i, ?j ?\(i≠j\) such that (PAIR) ?= ?\(\S+ ?\S*\)",
        r"(PAIR) ?= ?\(\S+ ?\S*\)なるi, ?j ?\(i≠j\)は存在しない",
        r"(NAME)に重複はない",
    ),
    "All points are distinct": (
        r"No 2 \w+ (?:are at|have|share) the same (?:point|position|coordinates|location)",
        r"(?:The|All) (?:given )?coordinates are (?:all |pairwise )?(?:distinct|different)",
        r"同じ座標に複数の\w{1,3}が(?:あることは|存在することは|存在し)ない",
        r"座標は(?:すべて|全て)?相?異なる",
    ),
    r"\1_{i}≠\1_{i+1}": (r"No 2 (?:adjacent|consecutive) elements of (NAME) are equal",),
    r"\1 is a permutation of 1 to N": (
        r"Each (?:of 1, ?2, ?…, ?|integer from 1 to )N appears exactly 1 times in (NAME)",
        r"(NAME) contains each integer from 1 (?:to|through) N exactly 1 times",
    ),
    r"\1 is a permutation of 1 to \2": (
        r"(NAME) is a permutation of length (NAME)",
        r"(NAME)は長さ(NAME)の順列",
    ),
    r"There is at least 1 \1 such that \2": (
        r"There (?:is|exists) (?:an? |some )?(?:integer |index |pair )?(INDEX) such that (.+)",
    ),
    r"There is at least 1 i such that \1=\2": (r"At least (?:1|one of) (EACH) is (VALUE)",),
    r"\1を満たす\2が少なくとも1つ存在する": (
        r"(.+?)(?:である|となる|を満たす|なる)(?:ような)?(INDEX)が存在(?:する)?",
    ),
    r"\2 is a multiple of \1": (
        r"(NAME) (?:divides|is a divisor of) (NAME)",
        r"(NAME)は(NAME)の約数",
    ),
    r"gcd(\1,\2)=1": (
        r"(NAME|EACH) and (NAME|EACH) are (?:coprime|relatively prime)",
        r"(NAME|EACH)[と、,] ?(NAME|EACH)は互いに素",
    ),
    r"\1≠\2": (r"(NAME) is not equal to (NAME|\d+)",),
    r"The 1-th character of \1 is \2": (
        r"(NAME) (?:starts|begins) with (VALUE)",
        r"(NAME)の(?:先頭|最初の文字)は(VALUE)",
        r"(NAME)は(VALUE)で始まる",
    ),
    r"The last character of \1 is \2": (
        r"(NAME)の(?:末尾|最後の文字)は(VALUE)",
        r"(NAME)は(VALUE)で終わる",
    ),
    r"\1 consists of \2": (r"(NAME) contains no characters other than (.+)",),
    r"\2 consists of \1": (r"No characters except (.+) occur in (NAME)",),
    r"\1は\2からなる": (r"(NAME)には、?(.+)以外の文字は含まれない",),
    r"There is exactly 1 \1 and \2 in the grid": (
        r"(?:There is|The grid (?:contains|has)) exactly 1 (VALUE) and (?:exactly )?1 (VALUE)"
        r"(?: in the grid)?",
        r"(?:Each of )?(VALUE) and (VALUE) (?:each )?appears? exactly 1 times",
        r"There is exactly 1 \w+ represented as (VALUE) and 1 \w+ represented as (VALUE)",
        r"(VALUE)(?:のマス)?と(VALUE)(?:のマス)?は(?:それぞれ)?ちょうど1つ(?:ずつ)?存在する",
    ),
    r"There is at least 1 query of type \1": (
        r"There (?:is|exists) a query of type (\d)",
        r"At least 1 query is of type (\d)",
        r"(?:タイプ)?(\d)(?:種類目)?のクエリが存在する",
    ),
    "The graph is connected": (
        r"(?:Any|Every) 2 \w+ are connected (?:by|via) (?:some|a sequence of) \w+",
        r"All (?:vertices|cities|towns) are connected",
    ),
}
_REWORDINGS = [
    (re.compile(re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], wording)), known)
    for known, wordings in _FOR_EACH_WORDING.items()
    for wording in wordings
]


def reworded(sentence: str) -> str:
    for wording, known in _REWORDINGS:
        if found := wording.fullmatch(sentence):
            return found.expand(known)
    return sentence
