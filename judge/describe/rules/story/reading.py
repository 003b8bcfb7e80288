"""Reading what is asserted outside the Constraints: as rules, as said already, or as unchecked."""

import re
from collections.abc import Iterator, Sequence

from judge.describe.document.formulas import Unreadable
from judge.describe.layout.variables import StatedLayout, StatedVariable, StatedVariables
from judge.describe.rules.facts import Fact, Unchecked, as_guess
from judge.describe.rules.graphs import graph_in_story
from judge.describe.rules.sentence_reader import read_sentence
from judge.describe.rules.story.assertions import Assertion
from judge.describe.rules.story.claims import SIDE_REMARK
from judge.describe.rules.story.topics import (
    BOUND,
    CLEAR_TOPICS,
    DOUBTFUL,
    SCENE_TOPICS,
    SWEEPING,
    Topic,
)
from judge.describe.wordings import any_of
from judge.formats.model import Expr
from judge.formats.operations import MIRRORED

_SYMBOL = r"(?<![A-Za-z`_{^])[A-Za-z]{1,2}(?![A-Za-z`])"
_LISTED = r"[A-Za-z](?![A-Za-z])(?:_\{[^{}]*\})?(?:(?:, ?|,? ?… ?,? ?)[A-Za-z]_\{[^{}]*\})*"
_SPELT_OUT = r"(?: ?= ?\([^()]*\))?"
_NOUN = r"(?:integer|number|value|sequence|array|string|permutation|prime)s?"
_GIVEN = re.compile(
    r"(?:[Gg]iven(?: is| are)?|ha(?:ve|s)|[Tt]here (?:is|are)|contains|Consider) (?:an?|two|[A-Z]) "
    rf"(?P<before>(?:[a-z-]+,? ){{0,4}}{_NOUN}(?: of [^:]+?)?)[,:]? (?P<name>{_LISTED}){_SPELT_OUT}"
    r"(?P<after>(?:,? (?:of|consisting|with|in|sorted) .*)?)\.?$"
)
_GIVEN_JA = re.compile(
    r"(?P<before>(?:(?![A-Z] ?(?:と|および)).)*(?:整数|数列|文字列|順列|素数|偶数|奇数)) ?"
    rf"(?P<name>{_LISTED}){_SPELT_OUT} ?(?P<after>)が(?:与えられ|あり)\w*[。.]?$"
)
_SUBJECT = re.compile(r"([B-Zb-z])(?: (?:is|are|and) | ?[はのと])")
# What follows a value's name restricts it, unless it only says what the value stands for.
_DESCRIPTION = re.compile(
    rf"(?:(?:Each|Every|All) (?:\w+ )?(?:of )?)?({_LISTED})(?: and \w)? ?(?:"
    rf"(?:is|are) (?!the |an? (?:(?:positive|non-negative|non-empty|integer|length-\S+) )*"
    rf"(?:{_NOUN}|character|letter|grid|matrix)\b(?! obtained)"
    r"|(?:given|represented|described|defined|written|initially|used|as follows|their|his|its)\b)"
    r"|(?:does not|starts|begins|ends|contains|ha(?:s|ve) (?!an? )|can be )"
    r"|に?は.*(?:で始ま|で終わ|含[まみ]|ではあ?[なり]|でない|得られ))"
)
_FORMULA = re.compile(r"[!-~≤≥≠…⌈⌉⌊⌋∑]*(?: ?[≤<≥>≠] ?[!-~…⌈⌉⌊⌋∑]+)+")
_OPENS_WITH_RANGE = re.compile(r"-?\d+ ?[≤<] ?([A-Z])")
_BEFORE_A_BOUND = r"(?:^|\(|, |\b(?:where|with|such that|satisf\w+|here|and) |[、は] ?)"
_IS_MATHEMATICS = any_of(
    r"graph|vert(?:ex|ices)|node|edge|given|form|root", "グラフ|頂点|辺|与え|根"
)
# These only say how things are numbered or laid out.
_LAYOUT = any_of(
    r"\b(?:numbered|labell?ed|indexed)\b[^,.]*|\b(?:one|two)-way|\bboth (?:directions|ways)",
    r"\b(?:first|last|next) (?:\S+ )?lines?\b|\ba single (?:line|space|integer)|\bone per line",
    r"\ball (?:input )?(?:values|numbers)\b|\bof which (?=\w \()|^for all\b|\bone day",
    r"(?<=を)順に|(?<=て)順に",
)
_ALTERNATIVES = any_of(r"\b(?:or|either|one of|not|no|never)\b", "または|一方|いずれか|ない|ません")
_SAYS_SEVERAL_THINGS = any_of(r"\b(?:and|or|if|when)\b", "かつ|とき|ならば|であり")


def read_assertion(
    assertion: Assertion, layout: StatedLayout, is_directed: bool, checks: list[Expr], claim: str
) -> list[Fact]:
    """`checks` are those of the rules that the Constraints give."""
    variables = layout.variables
    constraint = _as_constraint(claim)
    whole = read_sentence(constraint, layout, is_directed)
    if Unchecked() not in whole:
        return whole
    if assertion.is_guarantee:
        return [] if _repeats_a_rule(claim, variables, checks) else list(map(as_guess, whole))
    if _is_about_other_symbols(claim, variables):
        return []

    rules, rest = graph_in_story(SIDE_REMARK.sub("", claim), variables, is_directed)
    # A garden may have a tree, too.
    facts: list[Fact] = list(rules if _IS_MATHEMATICS.search(claim) else map(as_guess, rules))
    for formula in _bounds(rest, variables):
        if _ALTERNATIVES.search(claim):
            facts.append(Unchecked())
        elif re.search(rf"{_BEFORE_A_BOUND}{re.escape(formula)}", rest):
            facts += read_sentence(formula, layout, is_directed)
        else:  # It may be a condition, as in "The game ends once X < Y".
            facts += map(as_guess, read_sentence(formula, layout, is_directed))
    is_wary = assertion.sets_scene or assertion.may_stand_alone
    says_more = _says_more(rest, is_wary, variables, checks)
    is_doubtful = assertion.may_stand_alone and _is_doubtful(rest)
    if says_more or is_doubtful or _describes_a_value(claim, variables):
        facts.append(Unchecked())
    return facts


def _is_doubtful(claim: str) -> bool:
    """For a claim on none of the known topics, where `_says_more` has no way to tell."""
    if any(topic.words.search(claim) for topic in (*CLEAR_TOPICS, *SCENE_TOPICS)):
        return False
    return DOUBTFUL.search(_LAYOUT.sub("numbered", claim)) is not None


def _as_constraint(claim: str) -> str:
    """`You are given a sorted array A` is worded as `A is a sorted array`."""
    found = _GIVEN.search(claim) or _GIVEN_JA.match(claim)
    if not found:
        return re.sub(r"(?:です|とします)[。.]?$", "", claim)
    description = re.sub(r"\w+ ?個の", "", found["before"]) + found["after"].rstrip(".")
    return found["name"] + (" is " if found.re is _GIVEN else "は") + description


def _is_about_other_symbols(claim: str, variables: StatedVariables) -> bool:
    """Such as those of the answer. What is given may have a name that the input lacks."""
    if re.search(r"[Gg]iven|There is an? |We have|が与え|があり", claim):
        return False
    subject = _SUBJECT.match(claim)
    symbols = re.findall(r"(?<![A-Za-z])([A-Za-z])(?:_\{|\(\w)", claim)
    symbols += [subject[1]] if subject else []
    return bool(set(symbols) - {variable.letters for variable in variables} - {"G", "T"})


def _describes_a_value(claim: str, variables: StatedVariables) -> bool:
    """`N is a Fibonacci number` restricts N, though no topic has a word of it."""
    found = _DESCRIPTION.match(claim) or _OPENS_WITH_RANGE.match(claim)
    return bool(found and _named(found[1], variables))


def _repeats_a_rule(guarantee: str, variables: StatedVariables, checks: list[Expr]) -> bool:
    if _SAYS_SEVERAL_THINGS.search(guarantee) or not checks:
        return False
    is_on_a_topic = any(topic.words.search(guarantee) for topic in CLEAR_TOPICS)
    return is_on_a_topic and not _says_more(guarantee, True, variables, checks)


def _says_more(
    claim: str, sets_scene: bool, variables: StatedVariables, checks: list[Expr]
) -> bool:
    known = (*CLEAR_TOPICS, *SCENE_TOPICS) if sets_scene else CLEAR_TOPICS
    topics = [topic for topic in known if topic.words.search(claim)]
    named = _named(claim, variables)
    if (sets_scene or named) and BOUND.search(claim):
        if not _numbers_in(claim) <= _constants_in(checks):
            return True
    elif sets_scene and not topics:
        return SWEEPING.search(claim) is not None
    return not all(_is_answered(topic, named, variables, checks) for topic in topics)


def _numbers_in(claim: str) -> set[int]:
    written = re.findall(r"(?<![\d{])(\d{1,18})(?:\^\{(\d\d?)\})?", claim)
    return {int(base) ** int(power or 1) for base, power in written}


def _constants_in(checks: list[Expr]) -> set[object]:
    """With the digits that an alphabet has."""
    parts = (part for check in checks for part in check.walk())
    constants = {part.value for part in parts if part.op == "constant"}
    alphabets = "".join(value for value in constants if isinstance(value, str))
    return constants | set(map(int, re.findall("[0-9]", alphabets)))


def _bounds(claim: str, variables: StatedVariables) -> Iterator[str]:
    """The formulas in it that compare values of the input, and not running indices."""
    letters = {variable.letters for variable in variables}
    for formula in _FORMULA.findall(claim):
        formula = formula.strip().rstrip(".,:")
        if formula.endswith(")") and re.match(r"[^()]*\([^()]*[≤<≥>≠]", formula):
            formula = formula[formula.index("(") + 1 : -1]
        try:
            chain = variables.parse(formula)
        except Unreadable:
            continue
        sides = [item for side in chain.parts for item in side.items if item.kind == "name"]
        is_value = [node.text in letters and not variables.is_free(node) for node in sides]
        if all(is_value) and _named(formula, variables):
            yield formula


def _named(text: str, variables: StatedVariables) -> list[StatedVariable]:
    without_articles = re.sub(r"(?:^A|\ba) (?=[a-z]{3})(?!and|are)", "", text)
    symbols = re.findall(_SYMBOL, without_articles)
    return [variable for variable in variables if variable.letters in symbols]


def _is_answered(
    topic: Topic, named: list[StatedVariable], variables: StatedVariables, checks: list[Expr]
) -> bool:
    """Whether rules on the topic hold for what the sentence names, or else for all it may mean."""
    ruled = {name for check in checks if topic.is_answered_by(check) for name in check.names()}
    if topic.is_about == "anything" and not named:
        return bool(ruled)
    if topic.is_about in ("anything", "named values"):
        return any(one.name in ruled for one in named)
    possible = [one for one in variables if _may_be_meant(one, topic)]
    if not possible:
        return bool(ruled) or topic.is_about != "repeated values" or len(variables) == 1
    meant = [one for one in named if one in possible]
    if meant and topic.is_about != "a graph":
        return all(one.name in ruled for one in meant)
    arrays = [one.name in ruled for one in possible if one.is_array]
    if any(arrays) and topic.is_about != "a graph":
        return all(arrays)
    return any(one.name in ruled for one in possible)


def _may_be_meant(variable: StatedVariable, topic: Topic) -> bool:
    if topic.is_about == "text":
        return variable.is_text
    return bool(variable.scope) or (variable.is_text and topic.is_about != "a graph")


def is_implied(check: Expr, known: Sequence[Expr]) -> bool:
    """It follows chains of bounds: `2 <= K <= N` implies `N >= 1`. It may miss other reasons."""
    if check in known or (check.op == "==" and check.args[0] == check.args[1]):
        return True
    goal = _ascending(check)
    if goal.op not in ("<", "<="):
        return False
    steps = [step for step in map(_ascending, known) if step.op in ("<", "<=")]
    low, high = goal.args
    # Each is at least `low`, and strictly so if it is paired with True.
    reached = [(low, False)]
    for value, is_strict in reached:
        above = [(step.args[1], step.op == "<") for step in steps if step.args[0] == value]
        if value.op == "constant":
            numbers = [
                side for step in (*steps, goal) for side in step.args if side.op == "constant"
            ]
            above += [(one, True) for one in numbers if one.value > value.value]
        onward = [(one, is_strict or rises) for one, rises in above]
        reached += [one for one in dict.fromkeys(onward) if one not in reached]
    return (high, True) in reached or (goal.op == "<=" and (high, False) in reached)


def _ascending(check: Expr) -> Expr:
    if check.op in (">", ">="):
        return check._replace(op=MIRRORED[check.op], args=check.args[::-1])
    return check
