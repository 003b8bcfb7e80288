"""Constraints that add up or count: `The sum of N over all test cases is at most 10^5`."""

import re

from judge.describe.document.formulas import Formula, Unreadable
from judge.describe.layout.variables import StatedVariable
from judge.describe.rules import phrases
from judge.describe.rules.alphabets import total_count
from judge.describe.rules.comparisons import is_every_character
from judge.describe.rules.descriptions import (
    Amount,
    amount_in,
    matched_parts,
    parse_description,
    split_literals,
)
from judge.describe.rules.dots import without_dots
from judge.describe.rules.facts import Fact, Text
from judge.describe.rules.translation import Context, Translator, summed
from judge.formats import syntax
from judge.formats.syntax import quoted

_OVER_TESTS = re.compile(
    r",? ?\b(?:[Ii]n|[Ff]or|[Oo]ver|[Aa]cross|[Aa]mong|[Ww]ithin|of|contained in)"
    r"(?: (?:an?|all|the|each|every|single|1|same|T|of))* "
    r"(?:test ?cases?|cases|tests|(?:input |test )?files?|inputs?)\b,?"
    r"|(?:1つの|各|全ての|すべての|全|T個の)?(?:入力ファイル|入力|ファイル|テストケース)"
    r"(?:すべて|全て|全体)?"
    r"(?:に含まれる|の中の|中の|内の|について|における|において|に対する|に対して?|にわたる|につき"
    r"|での|で|の)[、,]?"
)
_TOTALS = [
    re.compile(
        r"[Tt]he (?:sum|total)(?: of)?(?: all)?(?: the)?(?: elements of)?(?P<lengths> lengths? of)?"
        r" (?P<term>.+?) "
        r"(?P<rest>(?:is|does|doesn't|will)\b.*)"
    ),
    re.compile(r"(?P<term>.+?)(?:の要素)?(?P<lengths>の長さ)?の(?:総和|合計|和)は、?(?P<rest>.+)"),
]
_HOW_MANY = r"(?:AT_LEAST LOW|AT_MOST HIGH|exactly EXACT)"
_HOW_MANY_JA = (
    r"(?:少なくともLOW|高々HIGH|(?:ちょうど|ただ)?EXACT)PIECES(?P<side>以上|以下)?"
    r"(?:ずつ|だけ|のみ)?"
)
_INDEX = r"(?:[ijk]|\(i, ?j\))"
_SUCH_THAT = [
    phrases.pattern(
        rf"There (?:is|are|exists?) {_HOW_MANY} (?:(?:pair|index|integer|indices|pairs) )?{_INDEX}"
        r" (?:such that|with|satisfying|for which) (?P<condition>.+)"
    ),
    phrases.pattern(
        rf"(?P<condition>.+?)(?:である|となる|を満たす|なる)(?:ような)?(?:整数|組)?{_INDEX}[がは]"
        rf"{_HOW_MANY_JA}(?:存在する|ある|である)"
    ),
]
_OCCURRENCES = [
    phrases.pattern(
        rf"(?:There (?:is|are)|The (?:given )?grid (?:has|contains)) {_HOW_MANY} (?:each of )?"
        r"(?P<literals>\S+(?: and \S+)?)(?: in (?P<place>.+))?"
    ),
    phrases.pattern(
        rf"(?P<literals>[!-~ と、]+?)[はが](?P<place>マス目|グリッド)(?:全体|中|内)?に(?:それぞれ)?"
        rf"{_HOW_MANY_JA}(?:存在する|ある|現れる|含まれる)"
    ),
    phrases.pattern(
        r"(?:Each of |The characters? )?(?P<literals>.+?) (?:each )?(?:occurs?|appears?|exists?) "
        rf"{_HOW_MANY} times(?: each)? (?:in|among) (?P<place>.+)"
    ),
    phrases.pattern(
        r"(?P<place>[!-~…]+?)(?:の中)?に(?:は)?(?:文字)?(?P<literals>[!-~ と、]+?)[はが]"
        r"(?:それぞれ)?"
        rf"{_HOW_MANY_JA}(?:存在する|ある|現れる|含まれる)"
    ),
    phrases.pattern(
        r"(?P<literals>[!-~ と、]+?)は(?P<place>[!-~…]+?)(?:の中)?に(?:それぞれ)?"
        rf"{_HOW_MANY_JA}(?:存在する|ある|現れる|含まれる)"
    ),
]


def read_total(text: str, context: Context) -> list[Fact]:
    text, over_tests = _OVER_TESTS.subn("", text)
    found = next(filter(None, (pattern.fullmatch(text.strip()) for pattern in _TOTALS)), None)
    if not found:
        raise Unreadable
    description = parse_description(found["rest"], context)
    if not description.is_complete or description.meanings != ["range"]:
        raise Unreadable
    if re.search("strings|文字列", found["term"]):
        terms = [Formula("name", v.letters) for v in context.variables if v.is_text and v.scope]
        if len(terms) != 1 or len(terms) != sum(v.is_text for v in context.variables):
            raise Unreadable
    else:
        listed = re.sub(r",? and (?:the sum |that )?(?:of )?|と|および|、", ",", found["term"])
        terms = list(without_dots(context.variables.parse(listed), context).items)
    rules: list[Fact] = []
    for term in terms:
        total = Translator(context, [term]).expression(term)
        total = syntax.call("len", total) if found["lengths"] else total
        names = [node for node in term.walk() if node.kind == "name" and node.text.isascii()]
        variables = [context.meant_by(n) for n in names if not context.variables.is_free_index(n)]
        depth = max((len(v.scope) for v in variables), default=0)
        if any(v.in_tests for v in variables) and (over_tests or not depth):
            depth += 1
        if not depth or (len(terms) > 1 and not over_tests):
            raise Unreadable
        rules.append(description.found[0].amount.rule_on(summed(total, depth)))
    return rules


def read_existence(text: str, context: Context) -> list[Fact]:
    """`There is exactly one i such that A_i=0`, or `# occurs exactly once in S`."""
    for pattern in (*_SUCH_THAT, *_OCCURRENCES):
        found = pattern.fullmatch(text)
        if not found:
            continue
        parts = matched_parts(found)
        amount = amount_in(parts, context)
        if "literals" in parts:
            literals, unknown = split_literals(parts["literals"], False, allows_words=False)
            if unknown:
                raise Unreadable
            return [
                _occurs(_place(parts.get("place", "grid"), context), literal, amount)
                for literal in literals
            ]
        return [_holds_for_some(parts["condition"], amount, context)]
    raise Unreadable


def _place(text: str, context: Context) -> StatedVariable:
    if not re.search("grid|マス目|グリッド", text):
        return context.meant_by(without_dots(context.variables.parse(text), context))
    grids = [variable for variable in context.variables if variable.is_text and variable.scope]
    if len(grids) != 1:
        raise Unreadable
    return grids[0]


def _holds_for_some(condition: str, amount: Amount, context: Context) -> Fact:
    if any(variable.is_text for variable in context.variables):
        condition = re.sub(r"= ([^`\d])$", r"=`\1`", condition)  # a copy has lost the marks
    chain = context.variables.parse(condition)
    letters = {variable.letters for variable in context.variables}
    if chain.text == "=" and chain.parts[0].kind == "name" and chain.parts[0].text not in letters:
        return amount.rule_on(syntax.call("count", quoted(chain.parts[1].text)))  # a kind of query
    if chain.text == "=" and is_every_character(chain.parts[0], context):
        return _occurs(context.meant_by(chain.parts[0]), chain.parts[1].text, amount)
    translator = Translator(context, [chain])
    depth = len(translator.runs)
    if translator.compares_positions or not depth:
        raise Unreadable
    if chain.text == "=" and depth == 1 and chain.parts[1].kind == "number":
        return amount.rule_on(syntax.call("count", *map(translator.expression, chain.parts)))
    return amount.rule_on(summed(translator.comparison(chain), depth))


def _occurs(variable: StatedVariable, character: str, amount: Amount) -> Fact:
    if not variable.is_text or len(character) != 1:
        raise Unreadable
    if not variable.scope:
        return amount.rule_on(syntax.call("count", variable.expr, quoted(character)))
    if amount == Amount(exact=syntax.number(1)):
        return Text(variable, once=character)
    if amount == Amount(low=syntax.number(1)):
        return Text(variable, at_least_once=character)
    return amount.rule_on(total_count(variable.expr, character))
