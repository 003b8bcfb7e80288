"""Reading one sentence of the constraints."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce

from judge.describe.document.formulas import Formula, Unreadable, numeral
from judge.describe.layout.variables import StatedLayout
from judge.describe.rules import phrases
from judge.describe.rules.comparisons import is_every_character, read_comparisons
from judge.describe.rules.descriptions import parse_description
from judge.describe.rules.dots import folded_items, without_dots
from judge.describe.rules.facts import Fact, Unchecked
from judge.describe.rules.graphs import read_graph
from judge.describe.rules.rewordings import reworded
from judge.describe.rules.subjects import describe_subjects
from judge.describe.rules.sums_and_counts import read_existence, read_total
from judge.describe.rules.translation import Context
from judge.describe.wordings import is_japanese
from judge.formats import syntax
from judge.formats.model import Expr
from judge.formats.syntax import Relation, call, chain, operation, quoted

_MAX_LENGTH = 400
_KINDS = r"(?P<tags>\d(?:(?:-th)?(?:,? and |,? or |, ?|、|と|および|または)\d)*)"
_QUERY = r"(?:quer(?:y|ies)|events?|operations?)"
_QUERY_JA = "(?:クエリ|イベント|操作)"
_OF_KINDS = (
    rf"(?:(?:an?|the|each|every|all) )?(?:[Tt]ypes?[- ]{_KINDS} {_QUERY}"
    rf"|{_QUERY} (?:of|in) (?:the )?(?:[Tt]ypes? )?{_KINDS.replace('tags', 'tags2')}"
    r"(?:-th)?(?: (?:type|kind|form|format)s?)?"
    rf"|{_KINDS.replace('tags', 'tags3')}-th (?:type|kind|form|format)s?(?: of {_QUERY})?"
    rf"|{_QUERY} {_KINDS.replace('tags', 'tags4')})"
)
_OF_KINDS_JA = (
    rf"(?:(?:タイプ|種類|形式|{_QUERY_JA}){_KINDS}(?:の{_QUERY_JA})?"
    rf"|{_KINDS.replace('tags', 'tags2')}(?:種類目|番目|つ目)?の(?:形式の|種類の)?{_QUERY_JA})"
)
_SCOPES = [
    re.compile(rf"^(?:In|For) {_OF_KINDS},? "),
    re.compile(rf",? (?:in|for) {_OF_KINDS}$"),
    re.compile(rf"^{_OF_KINDS_JA}(?:において|について|に対して?|で)は?、?"),
]
_SOME_OF_KIND = [
    re.compile(rf"There (?:is|are|exists?) at least 1 {_OF_KINDS}"),
    re.compile(rf"At least 1 {_OF_KINDS} (?:is given|exists)"),
    re.compile(
        rf"{_OF_KINDS_JA}[がは](?:少なくとも)?1[つ個回](?:以上)?は?"
        rf"(?:存在する|ある|含まれる|与えられる)"
    ),
]
_IDLE = re.compile(
    rf"^(?:In|For) (?:each|every|all) (?:{_QUERY}|test cases?),? (?!of |in the )|,? (?:in|for) "
    rf"(?:each|every|all) {_QUERY}$"
    rf"|^(?:各|全ての|すべての)(?:{_QUERY_JA}|テストケース)(?:において|について|に対して?)、?"
    r"|^(?:(?:It is guaranteed that|it is guaranteed that|Here,|Also,|Additionally,|Moreover,"
    r"|Furthermore,) )+"
    r"|^(?:ここで|ただし|また|なお)、?|(?:こと)?が保証され(?:る|ます|てい[るま]す?)$|(?<=[!-~])"
    r"(?:が成り立つ|である| holds)$"
)
_BRACKETS = r"\((?:[^\s()]|\((?:[^\s()]|\([^\s()]*\))*\))*\)"
_RANGE = rf"(?:[^\s()≤<≠=]|{_BRACKETS})*[≤<≠=](?:[^\s()]|{_BRACKETS}|(?<=,) )*"
_EVERY_INDEX = re.compile(
    r"^For (?:each|every|all) (?:[ij]|\(i,j\)), |,? for (?:each|every|all) [ij]$"
    r"|^(?:各|すべての|全ての)(?:[ij]|\(i,j\))(?:について|に対して?)、?|^"
    r"(?:すべての|全ての|各)(?=[ij]=|1≤)"
)
_PREMISES = [
    re.compile(rf"[ ,.]*\( ?(?P<premise>{_RANGE}) ?\)"),
    re.compile(
        r"^(?:[Ii]f|When|For(?: all| each| every| any)?) (?P<premise>.*?[≤<≥>≠=].*?)"
        r"(?:, then |, | then )"
    ),
    re.compile(r",? (?:if|when|for(?: all| each| every| any)?) (?P<premise>\S*[≤<≥>≠=].*)$"),
    re.compile(r"^(?P<premise>.*?[≤<≥>≠=].*?)(?:⇒|ならば|なら|のとき|について|に対して?)[、,]?"),
]
_ALL_INTEGERS = re.compile(
    r"(?:(?:[Aa]ll|[Ee]very|[Tt]he|of|given|[Ii]nputs?|[Vv]alues?|numbers?|numerical|numeric|in"
    r"|are|is|an?"
    r"|other|consists) )+integers?"
    r"|(?:入力|与えられる|される|含まれる|数値|値|数|全て|すべて|中|[のはにで、])+整数(?:値)?"
    r"(?:である|です|で与えられる|からなる)?"
)
_SENTENCE = [
    re.compile(
        r"(?P<subject>.+?) (?P<rest>(?:is|are|consists?|contains?|has|have|ends|does|satisf"
        r"(?:y|ies))\b.*)"
    ),
    re.compile(r"(?P<subject>.+?)(?:には|は|が|(?=いずれも))、?(?P<rest>.+)"),
]
_SUBJECT_FILLER = re.compile(
    r"\b(?:[Ee]ach|[Aa]ll|[Tt]he|[Bb]oth|[Ee]very|of|in|pairs?|elements?|values?|strings?"
    r"|sequences?"
    r"|tuples?|points|given|integers?|numbers?|[A-Z] (?=pairs|points|coordinates)|coordinates)\b"
    r"|全ての|すべての|各|要素|文字列|数?列|(?:[A-Z]個の)?座標|組|値|の"
)
_PLACES = re.compile(
    r"(?P<places>\w+-th(?:,? and \w+-th|, \w+-th)*|last) characters? of "
    r"|の(?P<places2>\w+文字目(?:(?:および|と|、)\w+文字目)*|先頭の文字|末尾の文字|最後の文字)$",
    re.ASCII,
)
_EACH_APPEARS_ONCE = re.compile(
    r"^Each (?:of|integer from) (\d(?:,\S+| to \S+)) (?:appears|occurs) exactly 1 times in (\w)$"
)
_DISTINCT_POINTS = re.compile(
    r"(?:(?:All|[Tt]he|of|given|N) )+points are (?:all |pairwise )?(?:distinct|different)"
    r"|No 2 (?:of the )?(?:given )?points (?:coincide|are the same)"
    r"|(?:与えられる|N個の|どの2)*点(?:の座標)?[はも](?:全て|すべて|互いに)*相?異なる"
)
_IF_KIND = re.compile(
    r"(?:If |When )?([A-Za-z])(?:_\{\w\})?=(\d)(?:, then |, |のとき、?|ならば、?|⇒)(.+)"
)
_CLAUSES = re.compile(r",? and (?=there |\S+ (?:is|are) |\S*[≤<=])|; |であり、|で、|、かつ|かつ")


def read_sentence(sentence: str, layout: StatedLayout, is_directed: bool) -> list[Fact]:
    """What the sentence says. It ends in Unchecked if that may not be all."""
    if len(sentence) > _MAX_LENGTH:
        return [Unchecked()]
    text = reworded(_IDLE.sub("", _IDLE.sub("", phrases.tidied(sentence))))
    coordinates = [v.expr for v in layout.variables if v.name in "xyzXYZ" and len(v.scope) == 1]
    if _DISTINCT_POINTS.fullmatch(text) and len(coordinates) in (2, 3):
        return [call("distinct", *coordinates)]
    text = _EACH_APPEARS_ONCE.sub(r"\2 is a permutation of \1", text)
    context = Context(layout.variables)
    if _ALL_INTEGERS.fullmatch(text) or _is_about_tags(text, layout):
        return []
    for pattern in _SOME_OF_KIND:
        found = pattern.fullmatch(text)
        if found and _tags(found) <= set(layout.tags):
            counts = (call("count", quoted(tag)) for tag in sorted(_tags(found)))
            return [chain(reduce(partial(operation, "+"), counts), ">=", syntax.number(1))]
    for pattern in _SCOPES:
        found = pattern.search(text)
        if found and layout.tags and _tags(found) <= set(layout.tags):
            text, context = pattern.sub("", text), replace(context, tags=_tags(found))
    found = _IF_KIND.fullmatch(text)
    if found and found[2] in layout.tags and context.variables.is_free(Formula("name", found[1])):
        text, context = found[3], replace(context, tags=frozenset(found[2]))
    whole = _read(text, context, is_directed)
    clauses = _CLAUSES.split(text)
    if Unchecked() in whole and 1 < len(clauses) < 5 and not phrases.NEGATION.search(text):
        parts = [fact for clause in clauses for fact in _read(clause, context, is_directed)]
        if Unchecked() not in parts:
            return parts
    return whole


def _tags(found: re.Match[str]) -> frozenset[str]:
    return frozenset(re.findall(r"\d", "".join(filter(None, found.groups()))))


def _is_about_tags(text: str, layout: StatedLayout) -> bool:
    """Whether it only lists the kinds of query, under a symbol that the drawing does not use."""
    symbol = r"([A-Za-z])(?:_\{\w\})?"
    kinds = r"\{?1(?:(?:,? or |, ?|または)\d)+\}?(?:のいずれか)?"
    found = re.fullmatch(
        rf"1≤{symbol}≤{len(layout.tags)}|{symbol}(?:[∈=]|は| is (?:one of )?){kinds}", text
    )
    letters = {variable.letters for variable in layout.variables}
    return bool(found and layout.tags) and not letters & set(found.groups() if found else ())


def _read(text: str, context: Context, is_directed: bool) -> list[Fact]:
    claim, premises = _without_premises(text)
    readers: list[Callable[[], list[Fact]]] = [
        lambda: read_comparisons(
            _with_marked_literals(claim.removesuffix("を満たす")), premises, context
        ),
        lambda: list(read_graph(text, context.variables, is_directed)),
        lambda: read_total(claim, context),
        lambda: read_existence(claim, context),
        lambda: _described(claim, premises, context),
    ]
    for reader in readers:
        try:
            return reader()
        except Unreadable:
            continue
    return [Unchecked()]


def _without_premises(text: str) -> tuple[str, list[str]]:
    premises = []
    text = _EVERY_INDEX.sub("", text)
    for pattern in _PREMISES:
        premises += [found["premise"] for found in pattern.finditer(text)]
        text = pattern.sub("", text)
    return _EVERY_INDEX.sub("", text.strip()), premises


def _with_marked_literals(text: str) -> str:
    """A copied statement has `S_1= #`, where the page had a word in a box."""
    return re.sub(r"(?<=[=≠]) ([^\s\w`(|-]|[A-Za-z]+)(?=\.?(?:$|[ ま]))", r"`\1`", text)


def _described(claim: str, premises: list[str], context: Context) -> list[Fact]:
    if not all(re.fullmatch(r"(?:[01]≤[ijk](?:,[ijk])*[≤<][^,]+,? ?)+", text) for text in premises):
        raise Unreadable
    found = _SENTENCE[is_japanese(claim)].fullmatch(claim)
    if not found:
        raise Unreadable
    subject, rest = found["subject"], found["rest"]
    rest, _, others = rest.partition(", and so is ")
    subject += f",{others}" if others else ""
    if re.fullmatch("have (?:equal|the same) lengths?", rest):
        subject, rest = "The lengths of " + subject, "are equal"
    if re.fullmatch(r"All (?:input )?values(?: in (?:the )?input)?|入力(?:される値)?", subject):
        subject = ",".join(dict.fromkeys(variable.letters for variable in context.variables))
    texts = [variable for variable in context.variables if variable.is_text]
    if subject.endswith(("character", "characters")) and len(texts) == 1:
        subject += " of " + texts[0].letters
    subject, is_length = re.subn(
        r"^(?:The )?lengths? of |の長さ ?(?:\|\w+\|)?|, \|\S+\|,$", "", subject
    )
    if is_length and re.search(r"(?:equal|the same)$|等しい", rest):
        return [_equal_lengths(_subjects(subject, context), context)]
    if is_length and not re.search("[≤<]", rest):
        rest = "長さ" + rest if is_japanese(claim) else "length " + rest
    places = _PLACES.search(subject)
    subject = _PLACES.sub("", subject)
    subject, of_characters = re.subn(
        r"characters? (?:of|in)|の(?:各|それぞれの|全ての|すべての)?文字(?!列)", "", subject
    )
    subjects = _subjects(subject, context)
    if places:
        subjects = [one for node in subjects for one in _characters_at(node, places[0], context)]
    description = parse_description(rest, context)
    if all(is_every_character(node, context) for node in subjects) and description.has("count"):
        raise Unreadable
    return describe_subjects(subjects, description, context, bool(of_characters))


def _equal_lengths(strings: list[Formula], context: Context) -> Expr:
    if len(strings) < 2:
        raise Unreadable
    parts: list[Expr | Relation] = []
    for string in strings:
        parts += ["==", call("len", context.meant_by(string).expr)]
    return chain(*parts[1:])


def _subjects(text: str, context: Context) -> list[Formula]:
    text = re.sub(r",? and |と|および|、", ",", _SUBJECT_FILLER.sub(" ", text))
    node = context.variables.parse(text)
    if node.text == "=" and node.parts[1].kind == "tuple":  # P=(P_1,…,P_N)
        node = node.parts[0]
    return [without_dots(item, context) for item in folded_items(node.items, context)]


def _characters_at(string: Formula, wording: str, context: Context) -> list[Formula]:
    places = re.findall(r"\w+(?=-th|文字目)", wording, re.ASCII)
    nodes = [context.variables.parse(place) for place in places]
    if not nodes:
        nodes = [numeral(1) if "先頭" in wording else Formula("bars", parts=(string,))]
    return [replace(string, parts=(*string.parts, node)) for node in nodes]
