"""Constraints that are formulas, perhaps joined by `and`, `or` and `if`."""

import re
import string
from itertools import pairwise

from judge.describe.document.algebra import as_integer, combined, difference, replaced
from judge.describe.document.formulas import (
    DOTS,
    ORDER_SIGNS,
    Formula,
    Unreadable,
    numeral,
    symbols_in,
)
from judge.describe.layout.variables import ROW
from judge.describe.rules.distinctness import is_about_indices, is_index_pair, read_distinct
from judge.describe.rules.dots import general, without_dots
from judge.describe.rules.facts import Fact, Guess, Text, is_plain_arithmetic
from judge.describe.rules.translation import EACH, Context, Translator
from judge.formats import syntax
from judge.formats.model import Expr
from judge.formats.operations import MAX_DIGITS, ORDER_OF_NEIGHBOURS

_I, _J = Formula("name", "i"), Formula("name", "j")
_NEXT_POSITION = syntax.operation("+", syntax.name("i"), syntax.number(1))
_AND = re.compile(r",? and |,?かつ,?|,?および|、")
_OR = re.compile(r",? or |,?(?:または|あるいは|もしくは),?")


def read_comparisons(claim: str, premises: list[str], context: Context) -> list[Fact]:
    """The premises are conditions, or ranges of running indices such as 1≤i≤N."""
    conditions = [chain for text in premises for chain in _chains(text, context)]
    options = _OR.split(claim.removeprefix("either "))
    if len(options) > 1:
        subject = options[0].partition("=")[0]
        options = [text if re.search("[=≠≤<≥>]", text) else f"{subject}={text}" for text in options]
        return _either([_chains(option, context) for option in options], conditions, context)
    chains = _chains(claim, context)
    return [fact for chain in chains for fact in _one(chain, conditions, context)]


def _chains(text: str, context: Context) -> list[Formula]:
    chains = []
    for part in _AND.split(text):
        node = context.variables.parse(part)
        if node.kind != "chain":
            raise Unreadable
        chains += _split_at_commas(node)
    return chains


def _split_at_commas(chain: Formula) -> list[Formula]:
    """`1≤A≤N,1≤B≤M` is two chains, and `1≤A,B≤N` is one."""
    for place, part in enumerate(chain.parts[1:-1], 1):
        before, after = chain.text[:place], chain.text[place:]
        items = part.items
        is_one_order = before[-1] in ORDER_SIGNS and after[0] in ORDER_SIGNS
        if len(items) < 2 or (is_one_order and not any(map(_is_constant, items))):
            continue
        rest = items[1] if len(items) == 2 else Formula("list", parts=items[1:])
        head = Formula("chain", before, (*chain.parts[:place], items[0]))
        return [head, *_split_at_commas(Formula("chain", after, (rest, *chain.parts[place + 1 :])))]
    return [chain]


def _is_constant(node: Formula) -> bool:
    return all(part.kind not in ("name", "dots") for part in node.walk())


def _one(chain: Formula, conditions: list[Formula], context: Context) -> list[Fact]:
    if DOTS in chain.parts:
        return _sequence(chain, context)
    chain = without_dots(_with_remainder(chain), context)
    if chain.text == "≠" and is_index_pair(chain, context):
        return read_distinct([chain], conditions, context)
    if conditions == [Formula("chain", "<", (_I, _J))] and chain.text in ORDER_SIGNS:
        if not is_index_pair(chain, context):
            raise Unreadable
        # An order between all pairs is one between neighbours.
        chain, conditions = replaced(chain, _J, combined(_I, numeral(1))), []
    characters = _characters(chain, context)
    if characters and all(is_about_indices(condition, context) for condition in conditions):
        return characters
    digits = [] if conditions else _long_number(chain, context)
    if digits:
        return digits
    translator = Translator(context, [chain, *conditions])
    indexed_sides = [part for part in chain.parts if any(node.parts for node in symbols_in(part))]
    if chain.text == "≠" and len(translator.runs) == 2 and not translator.has_shift:
        arrays = [context.meant_by(side) for side in chain.parts if side.kind == "name"]
        if [len(array.scope) for array in arrays] == [1, 1] and not any(a.is_text for a in arrays):
            if not all(condition.text in ("≤≤", "≤<") for condition in conditions):
                raise Unreadable
            return [syntax.chain(arrays[0].expr, "not in", arrays[1].expr)]
    if translator.compares_positions and len(indexed_sides) > 1:
        raise Unreadable
    rule = translator.comparison(chain)
    kept = _conditions(conditions, translator)
    return [_only_if(rule, kept) if kept else _in_plainer_terms(rule, context)]


def _in_plainer_terms(rule: Expr, context: Context) -> Fact:
    """`A < A[i+1]` is `increasing(A)`, and `len(S) == N` belongs in the declaration of S."""
    if len(rule.args) != 2:
        return rule
    (left, right), (relation,) = rule.args, rule.value
    if left.op == "name" and right == syntax.name(left.value, _NEXT_POSITION):
        if relation in ORDER_OF_NEIGHBOURS:
            return syntax.call(ORDER_OF_NEIGHBOURS[relation], left)
    elif relation == "==" and right.op != "list" and is_plain_arithmetic(right):
        for variable in context.variables:
            if variable.is_text and left == syntax.call("len", variable.expr):
                return Text(variable, lengths=(right,))
    return rule


def _long_number(chain: Formula, context: Context) -> list[Fact]:
    """`1≤N<10^100000` describes a string of digits."""
    if chain.text not in ("≤≤", "≤<") or chain.parts[2].parts[:1] != (numeral(10),):
        return []
    if chain.parts[2].kind != "^":
        return []
    least, power = as_integer(chain.parts[0]), as_integer(chain.parts[2].parts[1])
    if least not in (0, 1) or power is None or power < MAX_DIGITS:
        return []
    one, zero, reaches_power = syntax.number(1), syntax.quoted("0"), chain.text == "≤≤"
    facts: list[Fact] = []
    for variable in map(context.meant_by, chain.parts[1].items):
        facts.append(Text(variable, string.digits, (one, syntax.number(power + reaches_power))))
        options = [syntax.chain(syntax.name(variable.name, one), "!=", zero)]
        if least == 0:
            options.append(syntax.chain(variable.expr, "==", zero))
        facts.append(syntax.joined("or", options))
        if reaches_power:  # Of the longest strings, only the power itself is valid.
            length = syntax.call("len", variable.expr)
            facts.append(Guess(syntax.chain(length, "<=", syntax.number(power))))
    return facts


def _with_remainder(chain: Formula) -> Formula:
    """`x≡r mod m` as an equation."""
    if chain.text != "≡" or chain.parts[1].kind != "%":
        return chain
    remainder, modulus = chain.parts[1].parts
    return Formula("chain", "=", (Formula("%", parts=(chain.parts[0], modulus)), remainder))


def _either(
    options: list[list[Formula]], conditions: list[Formula], context: Context
) -> list[Fact]:
    chains = [without_dots(chain, context) for option in options for chain in option]
    if len(chains) == len(options):
        if all(chain.text == "≠" and is_index_pair(chain, context) for chain in chains):
            return read_distinct(chains, conditions, context)
        if all(chain.text == "=" and chain.parts[0] == chains[0].parts[0] for chain in chains):
            choices = Formula("set", parts=tuple(chain.parts[1] for chain in chains))
            return _one(Formula("chain", "∈", (chains[0].parts[0], choices)), conditions, context)
    translator = Translator(context, [*chains, *conditions])
    if translator.compares_positions:
        raise Unreadable
    each_option = (syntax.joined("and", map(translator.comparison, one)) for one in options)
    return [_only_if(syntax.joined("or", each_option), _conditions(conditions, translator))]


def _only_if(rule: Expr, conditions: list[Expr]) -> Expr:
    return syntax.operation("if", rule, syntax.joined("and", conditions)) if conditions else rule


def _conditions(conditions: list[Formula], translator: Translator) -> list[Expr]:
    """Those that do not always hold."""
    kept = []
    for chain in conditions:
        if DOTS in chain.walk():  # i=1,2,…,N
            values = chain.parts[-1].items
            chain = Formula("chain", "≤≤", (values[0], chain.parts[0], values[-1]))
        for relation, (left, right) in zip(chain.text, pairwise(chain.parts), strict=True):
            if not _always_holds(left, relation, right, translator):
                kept.append(translator.comparison(Formula("chain", relation, (left, right))))
    return kept


def _always_holds(left: Formula, relation: str, right: Formula, translator: Translator) -> bool:
    """Whether this only repeats one end of the range that an index has anyway."""
    is_free = translator.context.variables.is_free_index
    if relation not in "≤<" or all(map(is_free, left.items)) == all(map(is_free, right.items)):
        return False
    is_upper = all(map(is_free, left.items))
    letters, end = (left, right) if is_upper else (right, left)
    for letter in letters.items:
        if letter not in translator.runs:
            continue
        axis = translator.runs[letter][1]
        own = axis.last if is_upper else axis.first
        slack = difference(end, own) if is_upper else difference(own, end)
        least = (relation == "<") - translator.has_shift
        if ROW not in own.walk() and (slack is None or slack < least):
            return False
    return True


def _characters(chain: Formula, context: Context) -> list[Fact]:
    """`1≤c_{i,j}≤9` or `c_{i,j}∈{0,1}`, where the cells are the characters of a string."""
    if chain.text == "≤≤":
        low, high = as_integer(chain.parts[0]), as_integer(chain.parts[2])
        if low is None or high is None or not 0 <= low <= high <= 9:
            return []
        subjects, allowed = chain.parts[1].items, [str(digit) for digit in range(low, high + 1)]
    elif chain.text in ("∈", "=") and chain.parts[1].kind in ("set", "list"):
        subjects, allowed = chain.parts[0].items, [part.text for part in chain.parts[1].parts]
    else:
        return []
    if not all(is_every_character(subject, context) for subject in subjects):
        return []
    if any(len(character) != 1 for character in allowed):
        raise Unreadable
    return [Text(context.meant_by(subject), "".join(allowed)) for subject in subjects]


def is_every_character(node: Formula, context: Context) -> bool:
    if node.kind != "name" or not node.parts:
        return False
    variable = context.all_meant_by(node)[0]
    runs = all(index == EACH or context.variables.is_free_index(index) for index in node.parts)
    own = len(variable.indices) + (0 if variable.width else 1)
    return variable.is_text and runs and len(node.parts) == own and len(variable.scope) < own


def _sequence(chain: Formula, context: Context) -> list[Fact]:
    """A chain with dots, as the links between neighbours and the limits at its two ends.

    `0<a_1<a_2<…<a_N<L` gives `0<a_i<L` and `a_i<a_{i+1}`. In `1≤L_1≤R_1<L_2≤…≤R_N`, the cycle of
    letters is L and R. That gives `L_i≤R_i<L_{i+1}` and `1≤L_i`.
    """
    parts, gap = chain.parts, chain.parts.index(DOTS)
    start = gap
    while start and parts[start - 1].kind == "name" and parts[start - 1].parts:
        start -= 1
    letters = list(dict.fromkeys(part.text for part in parts[start:gap]))
    lasts = {part.text: n for n, part in enumerate(parts) if n > gap and part.text in letters}
    if (
        not letters
        or letters[-1] not in lasts
        or not set(chain.text[start:gap]) <= set(ORDER_SIGNS)
    ):
        raise Unreadable
    end = lasts[letters[-1]]
    each = general(parts[start + len(letters) - 1], parts[end], context)
    cycle = [Formula("name", letter, each.parts) for letter in letters]
    following = replaced(cycle[0], EACH, combined(EACH, numeral(1)))
    links = [Formula("chain", chain.text[start : start + len(cycle)], (*cycle, following))]
    outer = chain.text[:start] + chain.text[end:]
    if len(cycle) == 1 and outer and "=" not in outer:
        links.insert(0, Formula("chain", outer, (*parts[:start], each, *parts[end + 1 :])))
        return [fact for link in links for fact in _one(link, [], context)]
    if start and chain.text[start - 1] == "=":
        links.append(Formula("chain", chain.text[:start], parts[: start + 1]))
    if start:
        sign = chain.text[start - 1].replace("=", "≤" if chain.text[start] in "≤<" else "≥")
        links.append(Formula("chain", chain.text[: start - 1] + sign, (*parts[:start], cycle[0])))
    if end + 1 < len(parts) and chain.text[end] == "=":
        links.append(Formula("chain", chain.text[end:], parts[end:]))
    if end + 1 < len(parts):
        sign = chain.text[end].replace("=", "≤" if chain.text[start] in "≤<" else "≥")
        links.append(Formula("chain", sign + chain.text[end + 1 :], (cycle[-1], *parts[end + 1 :])))
    return [fact for link in links for fact in _one(link, [], context)]
