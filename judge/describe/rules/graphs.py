"""What a statement says of the graph that its input gives."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from judge.describe.document.formulas import Unreadable
from judge.describe.layout.variables import StatedVariable, StatedVariables
from judge.describe.rules.distinctness import distinct_unordered_pairs
from judge.formats.model import Expr
from judge.formats.operations import GraphRule
from judge.formats.parser import parse_count
from judge.formats.syntax import call, chain, number, operation

_Property = Literal[GraphRule, "no loops", "no repeats"]
_PROPERTIES: dict[_Property, str] = {
    "tree": r"\btree\b|木",
    "connected": r"(?<!strongly )\bconnected\b|(?<![強非])連結",
    "simple": r"\bsimple\b|単純",
    "acyclic": (
        r"\bacyclic\b|\bDAG\b|no (?:directed )?cycles?|閉路"
        r"(?:を持たない|を含まない|が存在しない|は存在しない)"
    ),
    "no loops": r"self-? ?loops?|自己ループ|自己辺",
    "no repeats": r"(?:multi-?|multiple |parallel |duplicate )edges?|多重辺|二重辺",
}
_FILLER = re.compile(
    r"\b(?:[Tt]he|given|graph|is|an?|and|in|by|input|represents?|valid|forms?|edges|undirected"
    r"|directed|has|have|contains?|does|not|no|n?or|neither|[Tt]here|are|It|guaranteed|that|[GT]"
    r"|weighted|resulting|described|rooted"
    r"|with N vertices)\b|与えられ[るた]|入力(?:される)?|N頂点|グラフ|無向|有向|である|であり"
    r"|かつ|表す|を?なす"
    r"|持たない|含まない|存在しない|ない|こと|保証される|根付き|[はがをでなやにのと、,GT ]"
)
REACHABLE = re.compile(
    r"any (?:2|two) .{0,40}possible to (?:get|go|travel)|reachable from each other|"
    r"(?:can )?(?:travel|go|get|move|walk|drive)\w* "
    r"(?:between (?:any|every|each|all)|from (?:any|every|each) \w+ to (?:any|every|each))"
    r"|(?:can )?reach\w* (?:any|every) (?:other )?\w+ from (?:any|every)"
    r"|(?:[Aa]ny|[Ee]very|[Ee]ach) \w+ (?:is reachable|can be reached) from (?:any|every)"
    r"|(?:どの|任意の|すべての|全ての).{0,25}(?:行き来|到達|移動|たどり着)(?:する)?(?:こと)?が?"
    r"(?:でき|出来|可能)"
)
# With one of these, a sentence says less than "connected", or more.
_QUALIFIES_REACHABLE = re.compile(
    r"\b(?:no|not|cannot|never|if|exactly|unique\w*|at most|within|simple|different|distinct)\b"
    r"|ない|ません|ならば|以[内下]|ただ ?[1一]|単純|異な"
)
_GIVEN_GRAPH = re.compile(
    r"(?:(?:[Gg]iven(?: is)?|[Tt]here is|ha(?:ve|s)|forms?|Consider) an?|the given|this) "
    r"(?P<english>(?:[\w-]+,? ){0,6}?(?:graph|tree))\b"
    r"|(?P<japanese>(?:単純|連結|無向|有向|重み付き|根付き|二部|かつ"
    r"|な|で){0,6}(?:グラフ|(?<![一-鿿])木))"
    r" ?\w? ?が(?:与えられ|あり)"
)
_DIRECTION = re.compile(
    r"(?P<both>undirected|bi-?direction|two-way|(?:both|either) directions?"
    r"|(?:and|or) vice versa|無向|双方向|相互に)"
    r"|(?P<one>directed|one-way|unidirection|有向|一方通行|一方向)"
)
_NAMES_BOTH_ENDS = re.compile(r"_\{i\}.{1,20}_\{i\}")
_FROM_ONE_END_TO_THE_OTHER = re.compile(
    r"from (?:\w+ )?\w_\{i\} to (?:\w+ )?\w_\{i\}|_\{i\} ?から.{0,8}_\{i\} ?[へに]"
)
_USUAL_EDGE_COUNTS = tuple(map(parse_count, ("M", "m", "N-1", "n-1")))
_EDGE_NAMES = ("uv", "ab", "st", "xy", "pq")


class Edges(NamedTuple):
    vertices: Expr | None  # their number, if the input has it
    start: StatedVariable
    end: StatedVariable

    def rules(self, properties: set[_Property], is_directed: bool) -> list[Expr]:
        u, v = self.start.expr, self.end.expr
        if "simple" in properties:
            properties = properties | {"no loops", "no repeats"}
        has_edges_of_tree = self.vertices and _vertices_of_tree(self.start) == self.vertices
        is_spanning = "connected" in properties and has_edges_of_tree
        if "tree" in properties or (is_spanning and not is_directed):
            return [self._over_all_vertices("tree")]
        rules = []
        if not is_directed and {"no loops", "no repeats"} <= properties:
            rules.append(call("simple", u, v))
        else:
            if "no loops" in properties:
                rules.append(chain(u, "!=", v))
            if "no repeats" in properties:
                rules.append(
                    call("distinct", u, v) if is_directed else distinct_unordered_pairs(u, v)
                )
        if "connected" in properties:
            rules.append(self._over_all_vertices("connected"))
        if "acyclic" in properties:
            if not is_directed:
                raise Unreadable
            rules.append(call("acyclic", u, v))
        return rules

    def _over_all_vertices(self, rule: GraphRule) -> Expr:
        if not self.vertices:
            raise Unreadable
        ends = [self.start.expr, self.end.expr]
        if "0" in self.start.seen + self.end.seen:
            ends = [operation("+", end, number(1)) for end in ends]
        return call(rule, self.vertices, *ends)


def _vertices_of_tree(end: StatedVariable) -> Expr | None:
    """N, if it stands on N-1 lines."""
    count = end.scope[0]
    return count.args[0] if count and count.op == "-" and count.args[1] == number(1) else None


def is_given_directed(claims: Iterable[str], story: Iterable[str] = ()) -> bool:
    """The graph is given before anything is done to it, so the first word on direction decides.

    If no claim has such a word, the sentences of the story about the i-th edge are asked.
    """
    about_an_edge = [sentence for sentence in story if _NAMES_BOTH_ENDS.search(sentence)]
    first = _DIRECTION.search("\n".join([*claims, *about_an_edge]))
    if first:
        return bool(first["one"])
    return any(map(_FROM_ONE_END_TO_THE_OTHER.search, about_an_edge))


def read_graph(sentence: str, variables: StatedVariables, is_directed: bool) -> list[Expr]:
    """The rules of a constraint such as `The given graph is simple and connected`."""
    if _DIRECTION.search(sentence):
        is_directed = is_given_directed([sentence])
    if REACHABLE.search(sentence) and not is_directed:
        if _QUALIFIES_REACHABLE.search(sentence):
            raise Unreadable
        return edges_among(variables, is_tree=False).rules({"connected"}, is_directed)
    properties, rest = _properties(sentence)
    is_denied = re.search(r"\b(?:no|not|neither)\b|ない", rest) is not None
    is_about_edges = bool(properties & {"no loops", "no repeats"})
    if not properties or _FILLER.sub("", rest) or is_denied != is_about_edges:
        raise Unreadable
    return edges_among(variables, "tree" in properties).rules(properties, is_directed)


def graph_in_story(
    claim: str, variables: StatedVariables, is_directed: bool
) -> tuple[list[Expr], str]:
    """The rules that `You are given a simple graph` implies, and the words that they leave."""
    given = _GIVEN_GRAPH.search(claim)
    if not given:
        return [], claim
    properties, unread = _properties(given["english"] or given["japanese"])
    if re.search("binary|strongly", unread):
        unread = given[0]  # These make a stronger word of the one that follows.
    try:
        rules = edges_among(variables, "tree" in properties).rules(properties, is_directed)
    except Unreadable:
        return [], claim
    return rules, claim.replace(given[0], unread)


def _properties(text: str) -> tuple[set[_Property], str]:
    properties: set[_Property] = set()
    for name, wording in _PROPERTIES.items():
        text, count = re.subn(wording, " ", text)
        if count:
            properties.add(name)
    return properties, text


def edges_among(variables: StatedVariables, is_tree: bool) -> Edges:
    """The two neighbouring values that are likeliest to be the ends of the edges."""
    pairs = [
        (start, end)
        for start, end in pairwise(variables)
        if start.row == end.row and len(start.scope) == 1 and not start.tags
        if not any(v.is_array or v.is_text for v in (start, end))
    ]
    if is_tree:
        pairs = [pair for pair in pairs if _vertices_of_tree(pair[0])]
    else:
        pairs.sort(key=lambda pair: pair[0].scope[0] not in _USUAL_EDGE_COUNTS)
    pairs = [pair for pair in pairs if pair[0].row == pairs[0][0].row]
    named = [pair for pair in pairs if (pair[0].letters + pair[1].letters).lower() in _EDGE_NAMES]
    sizes = [v.expr for v in variables if v.name in ("N", "n", "V") and not v.scope]
    if not pairs:
        raise Unreadable
    start, end = (named or pairs)[0]
    return Edges(_vertices_of_tree(start) if is_tree else next(iter(sizes), None), start, end)
