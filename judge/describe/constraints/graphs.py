"""What a statement says of the graph that its input gives."""

import re
from itertools import pairwise
from typing import NamedTuple

from judge.describe.drawn.formulas import Unreadable
from judge.describe.drawn.variables import Variable, Variables

_PROPERTIES = {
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
    r"|weighted|resulting|described|rooted)\b|与えられ[るた]|入力|グラフ|無向|有向|である|であり"
    r"|かつ|表す|を?なす"
    r"|持たない|含まない|存在しない|ない|こと|保証される|根付き|[はがをでなやにのと、,GT ]"
)
_REACHABLE = re.compile(
    r"any 2 .{0,40}possible to (?:get|go|travel)|reachable from each other|"
    r"(?:travel|go|get|move)\w* (?:between|from) "
    r"(?:any|every)|reach\w* (?:any|every) \w+ from (?:any|every)"
    r"|(?:any|every) \w+ (?:is reachable|can be reached) from (?:any|every)"
    r"|(?:どの|任意の|すべての|全ての).{0,25}(?:行き来|到達|移動|たどり着)(?:する)?(?:こと)?が?"
    r"(?:でき|可能)"
)
_GIVEN_GRAPH = re.compile(
    r"(?:given|[Tt]here is|[Ww]e have|has|Consider|[Gg]iven is) an? "
    r"((?:(?:simple|connected|undirected|directed|weighted|rooted|acyclic|and"
    r"|[\w-]+-vertex),? ){0,6}"
    r"(?:graph|tree))"
    r"|((?:単純|連結|無向|有向|重み付き|かつ|な|で){0,6}(?:グラフ|木)) ?\w? ?が(?:与えられ|あり)"
)
_DIRECTED = re.compile(r"(?<!un)directed|one-way|unidirection|有向|一方通行|一方向")
_EDGE_NAMES = ("uv", "ab", "st", "xy", "pq")


class Edges(NamedTuple):
    vertices: str  # their number, if the input has it
    start: Variable
    end: Variable

    def rules(self, properties: set[str], is_directed: bool) -> list[str]:
        u, v = self.start.name, self.end.name
        ends = f"{u}+1, {v}+1" if "0" in self.start.seen + self.end.seen else f"{u}, {v}"
        if "simple" in properties:
            properties = properties | {"no loops", "no repeats"}
        rules = []
        if "tree" in properties:
            return [f"tree({self.vertices}, {ends})"]
        if not is_directed and {"no loops", "no repeats"} <= properties:
            rules.append(f"simple({u}, {v})")
        else:
            pair = f"{u}, {v}" if is_directed else f"min({u}, {v}), max({u}, {v})"
            rules += [f"{u} != {v}"] if "no loops" in properties else []
            rules += [f"distinct({pair})"] if "no repeats" in properties else []
        if "connected" in properties:
            if not self.vertices:
                raise Unreadable
            rules.append(f"connected({self.vertices}, {ends})")
        if "acyclic" in properties:
            if not is_directed:
                raise Unreadable
            rules.append(f"acyclic({u}, {v})")
        return rules


def read_graph(sentence: str, variables: Variables, story: str) -> list[str]:
    """The rules of a constraint such as `The given graph is simple and connected`."""
    is_directed = bool(_DIRECTED.search(story))
    if _REACHABLE.search(sentence) and not is_directed:
        return _edges(variables, is_tree=False).rules({"connected"}, is_directed)
    properties, rest = _properties(sentence)
    is_denied = re.search(r"\b(?:no|not|neither)\b|ない", rest) is not None
    is_about_edges = bool(properties & {"no loops", "no repeats"})
    if not properties or _FILLER.sub("", rest) or is_denied != is_about_edges:
        raise Unreadable
    return _edges(variables, "tree" in properties).rules(properties, is_directed)


def graph_in_story(story: str, variables: Variables) -> list[str]:
    """The rules that `You are given a simple undirected graph` implies."""
    found = _GIVEN_GRAPH.search(story)
    properties = _properties(found[1] or found[2])[0] if found else set()
    try:
        edges = _edges(variables, "tree" in properties)
        return edges.rules(properties, bool(_DIRECTED.search(story)))
    except Unreadable:
        return []


def _properties(text: str) -> tuple[set[str], str]:
    properties = set()
    for name, wording in _PROPERTIES.items():
        text, count = re.subn(wording, " ", text)
        if count:
            properties.add(name)
    return properties, text


def _edges(variables: Variables, is_tree: bool) -> Edges:
    pairs = [
        (start, end)
        for start, end in pairwise(variables)
        if start.row == end.row and len(start.scope) == 1 and not start.tags
        if not any(v.is_array or v.is_text for v in (start, end))
    ]
    if is_tree:
        pairs = [pair for pair in pairs if pair[0].scope[0].endswith("-1")]
    else:
        pairs.sort(key=lambda pair: pair[0].scope[0] not in ("M", "m", "N-1", "n-1"))
    pairs = [pair for pair in pairs if pair[0].row == pairs[0][0].row]
    named = [pair for pair in pairs if (pair[0].letters + pair[1].letters).lower() in _EDGE_NAMES]
    sizes = [v.name for v in variables if v.name in ("N", "n", "V") and not v.scope]
    if not pairs:
        raise Unreadable
    start, end = (named or pairs)[0]
    return Edges(start.scope[0].removesuffix("-1") if is_tree else "".join(sizes[:1]), start, end)
