"""What a description says of its subjects, as numbers or as strings."""

import re
from collections import Counter
from itertools import combinations

from judge.describe.document.formulas import Formula, Unreadable
from judge.describe.layout.variables import StatedVariable
from judge.describe.rules.comparisons import is_every_character, read_comparisons
from judge.describe.rules.descriptions import Description, Phrase, split_literals
from judge.describe.rules.distinctness import distinct_rule
from judge.describe.rules.facts import Decimals, Fact, Text, Unchecked
from judge.describe.rules.translation import EACH, Context, Translator
from judge.formats import syntax
from judge.formats.model import Expr
from judge.formats.syntax import between, call, chain, joined, number, one_of, operation, quoted

_ZERO, _ONE, _TWO = number(0), number(1), number(2)
_INTEGER = re.compile(r"-?[0-9]+")


def describe_subjects(
    subjects: list[Formula], description: Description, context: Context, of_characters: bool
) -> list[Fact]:
    facts: list[Fact] = [] if description.is_complete else [Unchecked()]
    if description.has("distinct"):
        facts += _distinct(subjects, context, description.says_each)
    for phrase in description.found:
        if phrase.meaning == "formula":
            facts += read_comparisons(phrase.formula, [], context)
    for subject in subjects:
        if subject.kind == "tuple":
            if description.meanings not in ([], ["distinct"]):
                raise Unreadable
            continue
        if subject.kind != "name":
            value = Translator(context, [subject]).expression(subject)
            facts += _about_number(value, None, description)
            continue
        for variable in context.all_meant_by(subject):
            each = of_characters or is_every_character(subject, context)
            is_whole = each or all(
                index == EACH or context.variables.is_free_index(index) or index in variable.indices
                for index in subject.parts
            )
            if not is_whole:
                facts += _about_one(subject, variable, description, context)
            elif _is_about_text(variable, description):
                facts += _about_text(variable, description, each)
            else:
                facts += _about_number(variable.expr, variable, description)
    return facts


def _distinct(subjects: list[Formula], context: Context, each_alone: bool) -> list[Fact]:
    groups = [subject.parts if subject.kind == "tuple" else (subject,) for subject in subjects]
    meant = [[v for node in group for v in context.all_meant_by(node)] for group in groups]
    variables = [variable for group in meant for variable in group]
    if len(groups) == 1:
        runs = [index for index in groups[0][0].parts if context.variables.is_free_index(index)]
        return [distinct_rule(variables, whole=EACH not in groups[0][0].parts or not runs)]
    is_listed_in_full = all(EACH in subject.parts for subject in subjects)
    if is_listed_in_full and not each_alone and all(len(v.scope) == 1 for v in variables):
        apart = [chain(a.expr, "not in", b.expr) for a, b in combinations(variables, 2)]
        return [*(distinct_rule([variable], whole=False) for variable in variables), *apart]
    if each_alone and all(variable.scope for variable in variables):
        return [distinct_rule(group, whole=False) for group in meant]
    if any(variable.scope for variable in variables) or len(variables) > len(groups):
        raise Unreadable  # It is unclear whether each is distinct on its own, or all together.
    return [chain(a.expr, "!=", b.expr) for a, b in combinations(variables, 2)]


def _is_about_text(variable: StatedVariable, description: Description) -> bool:
    if variable.is_text or description.says_string:
        return True
    return not variable.is_array and (description.has("length") or description.says_made_of)


def _characters(description: Description) -> str:
    """Those that it names as a class, like "lowercase letters" or "a digit from 1 to 9"."""
    characters = description.characters
    for phrase in description.found:
        low, high = phrase.amount.low, phrase.amount.high
        if low and high:
            is_digits = all(end.op == "number" and len(end.value) == 1 for end in (low, high))
            if phrase.meaning in ("digits", "span") or (phrase.meaning == "range" and is_digits):
                characters += "".join(map(chr, range(ord(low.value), ord(high.value) + 1)))
    return characters


def _about_one(
    subject: Formula, variable: StatedVariable, description: Description, context: Context
) -> list[Fact]:
    """One value of an array, or one character of a string."""
    value = Translator(context, [subject]).expression(subject)
    if not variable.is_text:
        return _about_number(value, None, description)
    allowed = _characters(description)
    if description.has("unequal"):
        return [chain(value, "!=", quoted(description.found[0].literals.strip("`")))]
    if allowed:
        return [chain(value, "in", quoted(allowed + "".join(description.literals)))]
    if description.found or not description.literals:
        raise Unreadable
    return [one_of(value, map(quoted, description.literals))]


def _about_number(
    value: Expr, variable: StatedVariable | None, description: Description
) -> list[Fact]:
    """`variable` is None if the value is a formula, or just one element of an array."""
    facts = [fact for phrase in description.found for fact in _of_number(phrase, value, variable)]
    if description.characters:
        facts.append(between(_ZERO, value, number(9)))
    if not description.literals:
        return facts
    if not all(map(_INTEGER.fullmatch, description.literals)):
        raise Unreadable
    is_listed = one_of(value, map(number, description.literals))
    if not (description.says_choice and facts):
        return [*facts, is_listed]
    options = [fact for fact in facts if isinstance(fact, Expr)]
    # In "a multiple of 3 or 4", the 4 is no value.
    if options != facts or description.has("multiple") or description.has("no multiple"):
        raise Unreadable
    return [joined("or", [*options, is_listed])]


def _of_number(phrase: Phrase, value: Expr, variable: StatedVariable | None) -> list[Fact]:
    amount = phrase.amount
    match phrase.meaning:
        case "distinct" | "formula":
            return []  # They are about all the subjects together.
        case "non-negative":
            return [chain(value, ">=", _ZERO)]
        case "positive":
            return [chain(value, ">=", _ONE)]
        case "prime" | "increasing" | "nondecreasing":
            return [call(phrase.meaning, value)]
        case "odd":
            return [chain(operation("%", value, _TWO), "==", _ONE)]
        case "even":
            return [chain(operation("%", value, _TWO), "==", _ZERO)]
        case "multiple" if amount.exact:
            return [chain(operation("%", value, amount.exact), "==", _ZERO)]
        case "no multiple" if amount.exact:
            return [chain(operation("%", value, amount.exact), "!=", _ZERO)]
        case "range" | "digits" | "span":
            return [amount.rule_on(value)]
        case "strict range":
            return [amount.rule_on(value, "<")]
        case "permutation" if variable:
            whole = call("all", value) if len(variable.scope) > 1 else value
            if amount.low == _ONE:
                return [call("permutation", whole)]
            return [amount.rule_on(value), call("distinct", whole)]
        case "decimals" if variable and amount.exact:
            return [Decimals(variable, int(amount.exact.value))]
        case "length" if variable and amount.exact and variable.scope[-1:] == (amount.exact,):
            return []  # The lines say so already.
    raise Unreadable


def _about_text(
    variable: StatedVariable, description: Description, of_characters: bool
) -> list[Fact]:
    characters, literals = _characters(description), list(description.literals)
    facts: list[Fact] = [Text(variable)]
    for phrase in description.found:
        if phrase.meaning == "count" and description.says_made_of:
            literals += _listed_in(phrase)
        facts += _of_text(phrase, variable, characters, literals)
    is_sequence = of_characters or description.says_string or description.says_made_of
    if not is_sequence and description.has("each once"):
        return facts
    if description.says_contains and not (description.says_made_of or description.has("each once")):
        if characters or (literals and description.says_choice):
            raise Unreadable
        if literals and description.says_string:  # It may mean only these, or each of these.
            return [*facts, Text(variable, "".join(literals)), Unchecked()]
        return [*facts, *(chain(_count(variable, word), ">=", _ONE) for word in literals)]
    if literals and set(literals) <= set(characters):
        characters = ""  # as in "the lowercase letters a and b"
    if not is_sequence and literals and not characters:
        return [*facts, Text(variable, choices=tuple(literals))]
    if any(len(literal) > 1 for literal in literals):
        raise Unreadable
    if characters or literals:
        is_letter = not is_sequence and all(len(word) == 1 for word in variable.seen)
        lengths = (_ONE,) if is_letter and not description.has("length") else ()
        facts.append(Text(variable, characters + "".join(literals), lengths))
    return facts


def _of_text(
    phrase: Phrase, variable: StatedVariable, characters: str, literals: list[str]
) -> list[Fact]:
    """`characters` and `literals` are what the whole sentence names."""
    amount = phrase.amount
    match phrase.meaning:
        case "length" if amount.exact:
            return [Text(variable, lengths=(amount.exact,))]
        case "length" if amount.high:
            return [Text(variable, lengths=(amount.low or _ONE, amount.high))]
        case "length":
            return [] if amount.low == _ONE else [amount.rule_on(call("len", variable.expr))]
        case "count":
            return [amount.rule_on(_count(variable, word)) for word in _listed_in(phrase)]
        case "no leading":
            first = syntax.name(variable.name, _ONE)
            return [chain(first, "!=", quoted(phrase.literals.strip("`")))]
        case "ending" if _listed_in(phrase):
            return [joined("or", (_ends_with(variable, word) for word in _listed_in(phrase)))]
        case "anagram":
            return _anagram(variable, "".join(_listed_in(phrase)))
        case "each once":
            return [chain(_count(variable, c), "==", _ONE) for c in characters + "".join(literals)]
        case "range" if characters:
            return []
        case "non-empty" | "digits" | "span" | "distinct" | "formula":
            return []
    raise Unreadable


def _listed_in(phrase: Phrase) -> list[str]:
    return split_literals(phrase.literals, has_marks=False, allows_words=True)[0]


def _count(variable: StatedVariable, word: str) -> Expr:
    return call("count", variable.expr, quoted(word))


def _ends_with(variable: StatedVariable, word: str) -> Expr:
    length, tests = call("len", variable.expr), []
    for following, character in enumerate(reversed(word)):
        place = operation("-", length, number(following)) if following else length
        tests.append(chain(syntax.name(variable.name, place), "==", quoted(character)))
    return joined("and", reversed(tests))


def _anagram(variable: StatedVariable, word: str) -> list[Fact]:
    if variable.is_array:
        return [Text(variable, choices=tuple(word)), call("distinct", variable.expr)]
    counts = [chain(_count(variable, c), "==", number(n)) for c, n in Counter(word).items()]
    return [Text(variable, word, (number(len(word)),)), *counts]
