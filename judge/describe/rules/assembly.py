"""Putting facts together as one format, which declares each string once and says nothing twice."""

from collections.abc import Iterator, Sequence

from judge.describe.layout.seen_words import most_decimals
from judge.describe.layout.variables import StatedLayout, StatedVariable, StatedVariables
from judge.describe.rules.alphabets import alphabet, likely_alphabet, total_count
from judge.describe.rules.distinctness import distinct_unordered_pairs
from judge.describe.rules.facts import Decimals, Fact, Guess, Text
from judge.formats.model import Expr
from judge.formats.syntax import (
    WrittenFormat,
    WrittenRule,
    between,
    call,
    chain,
    links_of,
    number,
    one_of,
    quoted,
)

_ONE = number(1)
# A call of the first function says all that one of the second does, with the same arguments.
_IMPLIES = {
    "simple": "distinct",
    "permutation": "distinct",
    "increasing": "distinct",
    "tree": "connected",
}


def assembled(
    layout: StatedLayout, facts: Sequence[Fact], unchecked: Sequence[str] = ()
) -> WrittenFormat:
    rules = [fact for fact in facts if isinstance(fact, Expr | Guess)]
    for variable in layout.variables:
        rules += _declaration(variable, facts)
    stronger = _stronger_names(layout.variables, [one for one in rules if isinstance(one, Expr)])
    rules = [stronger.get(rule, rule) for rule in rules]
    calls = [rule for rule in rules if isinstance(rule, Expr) and rule.op == "call"]
    implied = {call(_IMPLIES[one.value], *one.args) for one in calls if one.value in _IMPLIES}
    written = (
        WrittenRule(rule.rule, is_guess=True) if isinstance(rule, Guess) else WrittenRule(rule)
        for rule in dict.fromkeys(rules)
        if rule not in implied
    )
    return WrittenFormat(layout.lines, tuple(written), tuple(dict.fromkeys(unchecked)))


def _stronger_names(variables: StatedVariables, rules: list[Expr]) -> dict[Expr | Guess, Expr]:
    """The generator builds a permutation or a simple graph directly, if a rule calls it that."""
    stronger: dict[Expr | Guess, Expr] = {}
    for variable in variables:
        count = variable.scope[-1] if variable.scope else None
        if count and between(_ONE, variable.expr, count) in rules:
            stronger[call("distinct", variable.expr)] = call("permutation", variable.expr)
    for u, relation, v in (link for rule in rules if rule.op == "chain" for link in links_of(rule)):
        if relation in ("!=", "<") and u.op == v.op == "name":
            stronger[distinct_unordered_pairs(u, v)] = call("simple", u, v)
    return stronger


def _declaration(variable: StatedVariable, facts: Sequence[Fact]) -> Iterator[Expr | Guess]:
    own = [one for one in facts if isinstance(one, Text | Decimals) and one.variable is variable]
    decimals = [fact.most for fact in own if isinstance(fact, Decimals)]
    if decimals:
        yield call("real", variable.expr, number(decimals[0]))
    elif variable.is_text or own:
        yield from _string(variable, [fact for fact in own if isinstance(fact, Text)])
    elif not variable.looks_integer:
        yield Guess(call("real", variable.expr, number(most_decimals(variable.seen))))


def _string(variable: StatedVariable, facts: list[Text]) -> list[Expr | Guess]:
    string = variable.expr
    choices = next((fact.choices for fact in facts if fact.choices), ())
    characters = next((fact.alphabet for fact in facts if fact.alphabet and not fact.is_guess), "")
    once = "".join(fact.once for fact in facts)
    at_least_once = "".join(fact.at_least_once for fact in facts)
    all_lengths: list[tuple[Expr, ...]] = [(variable.width,)] if variable.width else []
    all_lengths += [fact.lengths for fact in facts if fact.lengths]
    lengths, *others = list(dict.fromkeys(all_lengths)) or [()]
    rules = [_length_rule(string, other) for other in others]
    is_rows = len(variable.scope) == 1 and not variable.is_array and not variable.tags
    if is_rows and len(lengths) == 1 and lengths != (_ONE,) and set(characters) - set(once):
        wall = "#" if "#" in characters else ""
        marks = {"once": once, "at_least_once": at_least_once, "wall": wall}
        options = {key: alphabet(cells) for key, cells in marks.items() if cells}
        return [call("grid", string, lengths[0], alphabet(characters), **options), *rules]
    rules += [chain(total_count(string, cell), "==", _ONE) for cell in once]
    rules += [chain(total_count(string, cell), ">=", _ONE) for cell in at_least_once]
    if choices and not variable.width:
        return [one_of(string, map(quoted, choices)), *rules]
    if characters := characters or "".join(choices):
        return [call("string", string, alphabet(characters), *lengths), *rules]
    if lengths:
        rules.append(_length_rule(string, lengths))
    likely = likely_alphabet([*variable.seen, *(fact.alphabet for fact in facts)])
    return [Guess(call("string", string, alphabet(likely))), *rules]


def _length_rule(string: Expr, lengths: tuple[Expr, ...]) -> Expr:
    if len(lengths) == 1:
        return chain(call("len", string), "==", lengths[0])
    return between(lengths[0], call("len", string), lengths[1])
