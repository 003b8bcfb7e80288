"""The parts of one sentence that assert something, as opposed to asking, instructing or defining.

Of "Given N distinct integers, count the pairs whose sum is even", only "Given N distinct
integers" is asserted. Whether a claim restricts the input is left to `story`.
"""

import re

from judge.describe.rules.graphs import REACHABLE
from judge.describe.wordings import any_of, is_japanese

FOLLOWS_ANYWAY = any_of(
    r"(?:under|from|by|with|in) (?:the|these)(?: \w+)? constraints",
    r"constraints (?:\w+ ){0,3}guarantee|can (?:be )?(?:prove[dn]?|shown?)|we (?:can )?show",
    r"制約(?:の?下|のもと|から|より|によ|上|として|を参照)|証明|示せ",
)
_ASKS = (
    r"find|determine|print|output|count|compute|calculate|answer|report|decide|check|tell|solve"
    r"|construct|return|maximize|minimize|enumerate"
)
ACTS = (
    r"choose|select|pick|take|swap|replace|remove|delete|add|append|insert|move|make|put|sort"
    r"|paint|repaint|repeat|perform|do|write|change|divide|split|define|process|ensure"
)
# A sentence that holds one of these asserts nothing at all.
DEFINES = any_of(
    r"\b(?:said to|(?:is|are) (?:called|defined|considered|regarded)|we (?:call|say|define|write))",
    r"\b(?:only if|iff|only when|means that|refers? to|not necessarily|let us|definition)\b",
    r"^(?:(?:Here|Also), )?(?:for )?an? [\w -]{3,60}(?: (?:is|are) (?:an?|the|one) |(?-i: \w),)",
    r"^the [\w -]{3,40} of an? .* is the\b|^such an? |^(?:thus|therefore|hence|condition\b)",
    r"\bpossibly\b|\bproblems? (?-i:[A-Z])\d?\b|constraints (?:differ|and)",
    r"\bmod 998244353|\bmod 10\^",
    r"(?<!こ)とは(?!異)|定義|と(?:い[いう]|言[いう]|呼[びぶ]|みな|見な)|定め|^条件",
    r"可能性|かもしれ|こと[がも]あ[りる](?!ません)|構いま|制約.*異な|とは限",
)
_NAMES_A_THING = any_of(r"\b(?:denotes?|represents?) (?:the|an?)\b", "を表[しす]")
_OPENING = any_of(
    r"^(?:(?:here|also|moreover|furthermore|additionally|in addition|however|luckily|fortunately"
    r"|initially|at first|at the (?:start|beginning)|currently|now), )+",
    r"^(?:(?:note|notice|remember|assume|suppose|(?:we|you) know|it is known) that|assume) ",
    r"^(?:ただし|ここで|また|なお|さらに|はじめ|最初)[、,]",
)
_AGENT = r"(?:he|she|you|we|they|takahashi|aoki|snuke|alice|bob)"
# "The values must be distinct" states a fact, and "He must take one" is a rule of the game.
_STATING_MODAL = any_of(
    r"\b(?:will|must|shall) (?:always |all |not |never )?"
    r"(?:be(?! (?!given|sorted)\w+e[dn]\b)|contain\b)",
    r"\b(?:will|can) (?:never|always)|\bmay \w+ but never",
    r"\bcan be (?:reached|split|divided|written|expressed|represented as)",
    r"\bcan reach (?:each|one an|every|all)",
    r"\bmay not (?:be|appear|occur)|\d から\w* ?\w [へに]移動でき",
)
# From the clause that holds one of these on, a sentence no longer asserts.
_TURNS_AWAY = any_of(
    rf"(?:^|(?<=[,:;] )|(?<=^\. )|(?<=and )|(?<=then )|(?<=please ))(?:{_ASKS}|{ACTS})\b",
    r"\b(?:how|what|whether|if|when(?:ever)?|unless|until|otherwise|as long as|in order to)\b",
    r"\b(?:in case|as soon as|in the end|eventually|afterwards|finally)\b|^provided\b",
    r"\b(?:wants?|would|wish\w*|likes|decided?|going to|about to"
    r"|plan(?:s|ned|ning)?|tr(?:y|ies))\b",
    r"\b(?:needs?|task|goal is to|objective|asked|chooses?|selects?|picks?|becomes?)\b",
    r"\b(?:may|might|should|has to|have to|can|will|must|for (?:example|instance)|while)\b",
    rf"\b{_AGENT} cannot (?!return|come back|go back)|\bcannot be (?!repeated|equal)",
    r"\bwhere (?=(?-i:[a-z]) )|\bconsider (?!an? )",
    r"^(?:which|among|list|after|as a result)\b|^(?:is|are|does|can)\b.*\?$",
)
_TURNS_AWAY_JA = any_of(
    r"求め|出力|判定|答え|ください|下さい|せよ|なさい|でしょう|[でま]すか",
    r"かどうか|何[個通回]|いくつ(?!か)",
    r"ならば?|とき|時[、,に]|場合|たら|れば|[すな]ると|例えば",
    r"[選行][びぶんいうっ]|操作|でき[るまな]|出来[るま]|(?:移動|攻撃|選択|繰り返)[しす]|^その後",
    r"たい|ように|ような|よう[とに]|考え|にし[また]|必要|なければ|いけ[なま]|予定|ごとに|毎に",
    r"を[^、]*と(?:し|す|置|お)|ものと[しす]",
)
_LET = re.compile(r"(?:.*, l|L)et (.+?) be (.+)")
_GIVEN_JA = re.compile(r".*(?:が与えられ(?:る|ます)|があり|を持って(?:おり|いて))")
_PROPERTY = (
    r"(?:distinct|different|unique|sorted|(?:non-?)?(?:in|de)creasing|connected|simple|acyclic"
    r"|convex|bipartite|prime)"
)
_SHAPE = r"(?:tree|graph|permutation|polygon|DAG)"
# A claim of its own, as in "There are N lamps (N is even)".
SIDE_REMARK = re.compile(
    r"\((?:where |here,? |ただし、?)?([A-Za-z](?:_\{\w\})? ?(?:is|are|は)[^()]+)\)"
)
# Even a question takes some things for granted.
_TAKEN_FOR_GRANTED = re.compile(
    rf"{SIDE_REMARK.pattern}"
    r"|(?:, where|,? (?:given|assuming|provided|knowing) that|, (?=all (?:of|with|diff|dist)))"
    r" ?(.+)"
    rf"|\b((?:the given|this) (?:[a-z-]+ ){{0,3}}(?:{_SHAPE}\b|{_PROPERTY} \w+))"
)
# These would describe the answer, if they came later than the first sentence.
_OPENING_SUBJECT = re.compile(
    rf"\b(?:of|in|among|on|buy) ((?:the |an? |[A-Z] )(?:[a-z-]+ )?"
    rf"(?:{_PROPERTY} [\w ]+|{_SHAPE} (?:[A-Z]\b|with [A-Z] )[\w ]*))"
)
_CLAUSE_BREAK = re.compile(r"; |(?<=[a-z}]), (?:and |but |(?=which |whose |all ))(?=[a-z]{2})")


# What is left open says nothing, but the rest of its sentence does.
_LEFT_OPEN = any_of(
    r" ?\((?:[a-z]+ ){0,3}(?:not necessarily|possibly) [^()]*\)",
    r",? (?:(?:but|and|though|although|which|it|that|is|are) )*not necessarily \w+,?",
    r", possibly [^,.]+",
    r"(?:(?:です|だ|である)が、?)?(?:単純|連結|相?異なる)とは限(?:らない|りません)",
)
_ASKS_OR_SUPPOSES = any_of(
    rf"(?:^|[,:;] |and |then )(?:{_ASKS}|{ACTS})\b|\?$",
    r"\b(?:how|what|whether|if|when(?:ever)?|unless|until|wants?|wish\w*|would like|task|goal)\b",
    rf"^{_AGENT} (?:will|can|may|must|plans?)\b(?! (?:get|go|reach|travel|fly|walk|drive|never))",
    r"\b(?:plays?|games?|turns?|optimal\w*|choos\w+|perform\w*|repeat\w*)\b|^(?:among|list)\b",
    r"求め|出力|判定|答え|ください|せよ|[でま]すか|でしょう|ならば?|とき|場合|たい|操作|ゲーム|選[びぶん]",
)


def claims_in(sentence: str, *, sets_scene: bool, opens_story: bool) -> list[str]:
    sentence = _LEFT_OPEN.sub("", sentence)
    if named := _LET.fullmatch(sentence):
        return [] if named[2].startswith("the ") else [f"{named[1]} is {named[2]}"]
    if DEFINES.search(sentence) or FOLLOWS_ANYWAY.search(sentence):
        return []
    stated = without_opening(sentence)
    asserted = _asserted_start(stated, sets_scene)
    claims = [part for part in _CLAUSE_BREAK.split(asserted) if not _NAMES_A_THING.search(part)]
    claims += ["".join(parts) for parts in _TAKEN_FOR_GRANTED.findall(stated)]
    if opens_story:
        claims += _OPENING_SUBJECT.findall(stated.removeprefix(asserted))
    return [claim for claim in claims if claim]


def may_assert(sentence: str) -> bool:
    """Less strict than `claims_in`: "Nobody would do that" and "One can fly there" pass."""
    stated = _LEFT_OPEN.sub("", sentence)
    is_idle = DEFINES.search(stated) or FOLLOWS_ANYWAY.search(stated) or _LET.fullmatch(stated)
    return not (is_idle or _NAMES_A_THING.search(stated) or _ASKS_OR_SUPPOSES.search(stated))


def only_asserts(sentence: str) -> bool:
    stated = without_opening(sentence)
    return not DEFINES.search(sentence) and _asserted_start(stated, sets_scene=False) == stated


def without_opening(sentence: str) -> str:
    return _OPENING.sub("", _OPENING.sub("", sentence))


def _asserted_start(sentence: str, sets_scene: bool) -> str:
    masked = sentence
    # These are worded as abilities or duties, but state facts.
    for fact in (REACHABLE, _STATING_MODAL) if sets_scene else (REACHABLE,):
        masked = fact.sub(lambda found: "x" * len(found[0]), masked)
    turn = (_TURNS_AWAY_JA if is_japanese(sentence) else _TURNS_AWAY).search(masked)
    if turn is None:
        return sentence
    if is_japanese(sentence):
        given = _GIVEN_JA.match(sentence, 0, turn.start())
        return given[0] if given else ""
    clauses = re.match(r".*(?:[,;:] (?:and |but |so )?| and )", sentence[: turn.start()])
    start = re.sub(r"[,;:]? (?:and |but |so )?$", "", clauses[0]) if clauses else ""
    # "For each of the N towns" is no clause.
    return (
        start if re.search(r"(?i)\b(?:is|are|was|were|has|have|given|got|\w+ed)\b", start) else ""
    )
