"""The words by which a sentence shows that it restricts the input, and the rules that answer them.

Most of these sentences are beyond the reader, but most also say again what a constraint has said.
"No two students are equally tall" is on the topic of distinctness, and `distinct(A)` answers it.
The words were tuned on AtCoder's contests whose number is a multiple of 4.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from judge.describe.wordings import any_of
from judge.formats.model import Expr, Kind
from judge.formats.operations import GRAPH_RULES, ORDERS, Op

Answer = Callable[[Expr], bool]


@dataclass(frozen=True)
class Topic:
    words: re.Pattern[str]
    is_answered_by: Answer
    is_about: Literal["anything", "named values", "repeated values", "text", "a graph"] = "anything"


def _uses(*operations: Op) -> Answer:
    return lambda check: any(part.op in operations for part in check.walk())


def _nothing(_: Expr) -> bool:
    return False


def _counts(check: Expr) -> bool:
    adds_up_a_condition = any(
        part.op == "sum" and part.args[0].kind == Kind.TRUTH for part in check.walk()
    )
    return adds_up_a_condition or _uses("occurrences", "permutation", "set")(check)


def _relates_values(check: Expr) -> bool:
    """As `u < v` and `K < N` do. `u <= N` only gives a range."""
    is_between_peers = len(check.names()) > 1 and len({side.scope for side in check.args}) == 1
    return is_between_peers or _uses(*ORDERS, "index")(check)


def _is_comparison(check: Expr) -> bool:
    return check.op not in GRAPH_RULES and _relates_values(check)


def _keeps_ends_apart(check: Expr) -> bool:
    is_unequal = check.op in ("<", ">", "!=") and _relates_values(check)
    return is_unequal or _uses("tree", "simple")(check)


_FEW = r"(?:one|two|three|four|five|once|twice)\b"
_DENIAL = r"\b(?:no|not|never|none|neither|nobody|without|cannot|free of)\b"
_DENIAL_JA = r"(?:ない|ません)"
_DATA = (
    r"(?:array|sequence|list|string|word|grid|maze|board|matrix|graph|tree|network|polygon|triangle"
    r"|(?:value|number|element|integer|point|interval|segment|range|height|weight|price)s?)"
)
_BOUND_WORDS = (
    r"(?:exceed\w*|(?:less|greater|more|fewer|\w+er) than|at most|at least|exactly|up to|out of"
    r"|below|under|above|over)"
)

# The rules answer a bound in words if they have its numbers.
BOUND = any_of(
    rf"\b{_BOUND_WORDS} -?\d|\b(?:between|ranges? from) -?\d\S* (?:and|to) \d",
    r"\d ?(?:以下|以上|未満)(?:です|である|の整数です)|\d ?を超え(?:ない|ません)",
)

# These are seldom said of anything but the input, wherever they stand.
CLEAR_TOPICS = (
    Topic(
        any_of(
            r"\b(?:distinct|unique|duplicates?|repeated (?:values"
            r"|elements|numbers)|no (?:two|ties))\b",
            r"(?<!two )(?<!three )(?<!\d )\bdifferent\b(?! ways| styles| kinds| types)",
            r"\bdiffer\b(?! by)|\bof (?:his|her|its) own",
            rf"{_DENIAL}.*\b(?:same|equal\w*|identical|twice|coincide|share|repeat\w*)\b",
            r"\bthat no other\b",
            rf"\b(?:same|ties)\b.*{_DENIAL}",
            rf"異な[るりっ]|違います|重複(?!を)|(?:同じ|等しい|同一).*{_DENIAL_JA}",
        ),
        _uses("distinct", "permutation", "increasing", "decreasing", "simple", "tree", "!="),
        "repeated values",
    ),
    Topic(
        any_of(
            r"\bsorted\b|(?:in|de)creasing|(?:a|de)scending|monoton|chronological",
            r"\bordered by|alphabetical order|\bin (?:the )?order of",
            r"(?:given|listed|come|already) in order",
            r"\w+est to (?:the )?\w+est|\bgo(?:es)? (?:up|down) from|(?:given|listed) from \w+ to",
            r"昇順|降順|単調|ソート|(?:小さい|大きい|低い|高い|早い|時系列)順",
        ),
        _uses(*ORDERS, "index"),
        "repeated values",
    ),
    Topic(
        any_of(
            r"\bpermutation\b|rearrangement of|\beach of .* once\b", r"順列|並[びべ]替え[たてで]"
        ),
        _uses("permutation", "distinct", "occurrences"),
        "repeated values",
    ),
    Topic(
        any_of(
            r"(?<!-th )\btree\b",
            r"\b(?:exactly one|only one|unique) (?:simple )?(?:path|route|way between)",
            r"(?<![一-鿿])木(?:構造|状|です|であ|を[な成]|にな| ?\w? ?が与)",
        ),
        _uses("tree", "position"),
        "a graph",
    ),
    Topic(
        any_of(
            r"\bconnected\b(?! (?:by|to|with|via|comp|part))|\b(?:connects?|links?|joins?) all\b",
            r"\baccessible|\bin one piece|\b(?:one|a single) (?:network|component)",
            r"\bany two \w+ are (?:connected|linked|joined)|\breach (?:each|one an|every|all)",
            r"\breachable|can be reached",
            r"(?:can|possible to) (?:reach|get|travel|go) (?:from|betw|to)",
            r"\bthere (?:is|exists) (?:an?|at least one) (?:\w+ )?(?:path|route|way) (?:from|betw)",
            r"(?<!非)連結(?!成分|し|す|さ)|(?:到達|行き来|[へに]も?移動).{0,5}(?:でき|可能)",
            r"(?:パス|経路)が.*存在",
        ),
        _uses("tree", "connected"),
        "repeated values",
    ),
    Topic(
        any_of(
            r"\bsimple\b(?! path| cycle)|(?:multi-?|multiple |parallel )(?:edge|road)",
            r"at most one (?:direct )?(?:road|edge|\w+ (?:between|connect))",
            r"単純(?!パス|閉路)|多重辺",
        ),
        _uses("tree", "simple", "distinct"),
        "a graph",
    ),
    Topic(
        any_of(
            rf"self-? ?loop|{_DENIAL}.*\b(?:(?:it|him|her)self|own)\b|自己ループ",
            r"\b(?:joins?|connects?|links?|between) two (?:different|distinct)",
        ),
        _keeps_ends_apart,
        "a graph",
    ),
    Topic(
        any_of(
            rf"\bacyclic|\bDAG\b|{_DENIAL}.*\b(?:cycles?|(?<!self-)loops?|return|come back)\b",
            rf"(?:閉路|サイクル).*{_DENIAL_JA}",
        ),
        _uses("tree", "acyclic"),
        "a graph",
    ),
    Topic(
        any_of(
            r"\b(?:even|odd)\b(?! if| though| when|-numbered|-indexed)|\bparity\b",
            r"multiples? of|divisible|\bdivides\b|\bof equal size|偶数|奇数|倍数|割り切れ",
        ),
        _uses("%"),
    ),
    Topic(
        any_of(
            r"\bprimes?\b|coprime|\bgcd\b|common divisor is|no common (?:factor|divisor)",
            "素数|互いに素",
        ),
        _uses("prime", "gcd"),
    ),
    Topic(
        any_of(
            r"\b(?:bipartite|planar|cactus|forest|(?:complete|regular|path|star|tournament) graph)",
            r"\b(?:(?:binary|spanning) tree|strongly connected|isolated)",
            r"\bdegree (?:of each|of every|at)",
            r"\bhalf of\b",
            r"\b(?:is a (?:path|star)\.|palindrom|balanced|symmetric"
            r"|unimodal|majority|reads the same)",
            r"\b(?:convex|collinear|general position|non-?degenerate|positive area|simple polygon)",
            r"\b(?:correct|valid|regular|well-formed) (?:bracket|parenthes|date|expression)",
            r"\b(?:perfect (?:square|cube)|square number|power of (?:two|ten|\d)|no leading zero)",
            rf"\bdisjoint|non-?overlapping|{_DENIAL}.*\b(?:overlap|intersect|cross|touch)",
            r"(?:given|listed) (?:in )?(?:counter-?|anti-?)?clockwise",
            r"二部グラフ|平面グラフ|完全グラフ|[二2] ?分木|強連結",
            r"次数|回文|凸|同一直線|正しい括弧|対称",
            rf"平方数|(?:重な|交わ|交差|接し).*{_DENIAL_JA}",
        ),
        _nothing,
    ),
    Topic(
        any_of(
            r"\b(?:exactly|at (?:most|least)) "
            rf"(?!one (?:of the foll|path|route|(?:direct )?road|edge)){_FEW}",
            r"(?:ちょうど|丁度|ただ|高々|少なくとも) ?[\d一ひ] ?[つ個回人本度]",
            r"[\d一] ?[つ個回](?:だけ|のみ|ずつ|以上) ?(?:存在|含|現れ|登場|書かれて)",
        ),
        _counts,
        "repeated values",
    ),
    Topic(
        any_of(r"(?:lower|upper)-? ?case (?!and)|binary string", "英[大小]文字"),
        _uses("alphabet", "in"),
        "text",
    ),
)

# These are as common in the rules of a game, so they count only while the scene is set.
SCENE_TOPICS = (
    Topic(
        any_of(
            r"(?<!other )(?<!rather )\bthan\b(?! -?\d| or | now| necessary)",
            r"\b(?:is|are) the \w+er(?:\.| of the two)",
            r"\bbefore it ends|\bis (?:at \w+ )?(?:half|twice|double)\b",
            r"\b(?:strictly|comes?|is) (?:before|after|below|above)\b",
            rf"^(?!.*{_DENIAL}).*\bthe same\b",
            r"\b(?:ends?|closes) (?:after|later)|\benough\b",
            r"\b(?:lower|higher|smaller|larger)-numbered",
            r"より(?:も)?(?:大き|小さ|長|短|高|低|多|少な|重|軽|前|後)",
        ),
        _is_comparison,
        "named values",
    ),
    Topic(
        any_of(
            r"\b(?:previous|preceding|one before|next one)\b|\b(?:rises|grows|differ by)\b",
            r"^(?:\w+ ){0,3}(?:adjacent|neighbou?ring|consecutive) \w+s\b|隣り?合う|隣接する",
        ),
        _uses(*ORDERS, "index"),
        "repeated values",
    ),
    Topic(
        any_of(
            r"^the (?:first|last|top-left|bottom-right|leftmost|rightmost|outer\w*)\b"
            r"(?! line)[\w -]* (?:is|are) (?!\w+ed)",
            r"\b(?:begins|starts|ends) (?:and ends )?with\b|\bborder\b|surrounded by",
            r"(?:先頭|末尾|最初|最後|[左右両]端|左上|右下)の?\w{0,4}に?は|外周|で(?:始ま|終わ)り",
        ),
        _uses("index"),
    ),
    Topic(
        any_of(
            r"\b(?:sum|total|product|mean|average)\b.* (?:is|does|equals|never)\b",
            r"\b(?:sums?|adds?) up to",
            r"(?:総和|合計|総積)は",
        ),
        _uses("sum", "+", "*"),
    ),
    Topic(
        any_of(
            r"^the (?:smallest|largest|least|greatest|minimum|maximum|median)(?: \w+)? is\b",
            r"^最[大小]値は",
        ),
        _uses("min", "max"),
    ),
    Topic(
        any_of(
            r"\b(?:occurs|appears) (?:once|twice)|\bcontains (?:every|one \S+ and one)\b",
            rf"\b(?:only|just) {_FEW}|\b(?:exactly|at least) one (?:road|edge)",
            r"\ba single\b(?! line| space| integer| \w+ (?:letter|character))|\bthere is one\b",
            r"^(?:one of the \w+s|some (?!number|person)\w+(?<!s)) (?:is|has|shows|equals)\b",
            r"\b(?:appears|occurs) (?:in|among)|\bis one of the (?-i:[A-Z])",
            r"\bcontains the (?:letter|digit|number|value)\b|が含まれ(?:ます|て)",
        ),
        _counts,
        "repeated values",
    ),
)

# A sweeping statement on none of the topics above. How the data is laid out does not count.
SWEEPING = any_of(
    r"\b(?:always|never)\b|^(?:no|none|neither|nobody)\b|\b(?:is|are) not (?:both|among|an?|on)\b",
    r"\bthere (?:is|are) no (?!limit|way|(?:\w+ )?other)|^every \w+ has|\bis a leaf",
    r"^(?:the )?\w+ (?:does|do) not\b|\bfree of\b|^it is possible to|^only\b",
    r"^与えられる\w+は|\bthere (?:is|are) at (?:most|least) \w\b|\bconsistent with",
    r"^the given (?:\w+ ){1,2}(?:is|are|has|have)\b",
    rf"^(?:(?:the|each|every|this|these|all|all the) (?:given |input )?{_DATA}|all (?:the )?\w+) "
    r"(?:is|are|ha(?:s|ve)(?! no)|forms?|fits?|lies?) "
    r"(?!(?:\w+ly )?(?:numbered|label|called|named|given|represented|described|denoted|written"
    r"|rooted|divided|indexed|painted|colou?red|located|shown|(?:un)?directed|weighted|assigned"
    r"|as follows|empty|integers|an integer|made|composed)|.*\b(?-i:[A-Z])(?:\b|_))",
    rf"必ず|(?<!非)常に|決して|^(?!.*(?:以外|ほか|他)).*(?:存在し|ことは|[はも]い){_DENIAL_JA}",
)

# The small words that nearly any restriction needs, whatever it is about. A story has them too, so
# they count only where the Constraints cannot be trusted to say everything.
DOUBTFUL = any_of(
    rf"{_DENIAL}|n't\b|\b(?:nothing|nowhere|forbid\w*|prohibit\w*|impossible|unable|avoid\w*)\b",
    r"\b(?:only|ever|any\w*|every\w+|all|both|exactly|just|single|whole|entire\w*|(?<!\w )some)\b",
    r"\b(?:too|enough|evenly|equal\w*|same|than|least|most|once|twice|\w+sel(?:f|ves))\b",
    r"\bone\b(?! day| by one| after| unit)|^the (?:first|last)\b|\b(?:first|last)\.",
    r"\b(?:root|parent|shuffl\w+)\b",
    r"\b(?:small|larg|bigg|great|high|low|earli|lat|short|long|heavi|light|old|young)e(?:r|st)\b",
    r"\bfrom (?:the )?(?:west|east|north|south) to\b",
    r"\b(?:luckily|fortunately|naturally|of course|made sure|happens? to|turn(?:s|ed) out)\b",
    r"(?-i:\b[B-Z]) (?:out )?of (?:the(?:se|m)?\b|(?-i:[A-Z]\b))|\bof which\b|\bin total\b",
    # It says what some thing of the story is like, and names no value.
    r"^(?:the|these|this|his|her|their|its|each|every) (?:[a-z]+ ){1,3}(?:is|are|was|were) "
    r"(?!(?:\w+ly )?(?:numbered|label|called|named|given|represented|described|denoted|written"
    r"|as follows|initially|integers|an integer|-?\d))(?!.*(?-i:\b[A-Z]\b|_))",
    rf"{_DENIAL_JA}|なく|ずに?、|どの.*も|全て|すべて|のみ|だけ|順に|等分|ちょうど|同じ|より|最[初後も]",
)
