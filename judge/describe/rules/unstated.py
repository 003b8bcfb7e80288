"""Rules that a statement may leave to its story, in words that no pattern knows.

"The builders left no island cut off" makes a tree of N-1 bridges. Whatever the wording, the samples
show it. Only rules that samples seldom keep by accident are tried, and they become guesses.
"""

from collections.abc import Iterator
from contextlib import suppress

from judge.describe.document.formulas import Unreadable
from judge.describe.layout.variables import StatedLayout, StatedVariable
from judge.describe.rules.facts import Fact, Text, as_certain
from judge.describe.rules.graphs import edges_among
from judge.formats.model import Expr
from judge.formats.syntax import call, chain, has_link

# With fewer different values, a permutation or a tree comes about too easily.
_FEWEST_IN_PERMUTATION, _FEWEST_IN_TREE = 4, 3


def unstated_rules(layout: StatedLayout, facts: list[Fact]) -> Iterator[list[Expr]]:
    """Lists of rules to try. Of each, the first that the samples keep is guessed."""
    rules = [rule for rule in map(as_certain, facts) if isinstance(rule, Expr)]
    mentioned = {part for rule in rules for part in rule.walk()}
    texts = (fact for fact in facts if isinstance(fact, Text))
    with_known_length = [text.variable for text in texts if text.lengths or text.choices]
    sizes = [one.expr for one in layout.variables if not one.is_text and not one.scope]
    for variable in layout.variables:
        length = call("len", variable.expr)
        if variable.is_text and not variable.width:
            if variable not in with_known_length and length not in mentioned:
                yield [chain(length, "==", size) for size in sizes]
        elif variable.is_array and _may_be_permutation(variable, rules):
            yield [call("permutation", variable.expr)]
    with suppress(Unreadable):
        edges = edges_among(layout.variables, is_tree=True)
        (tree,) = edges.rules({"tree"}, is_directed=False)
        if tree not in mentioned and len({*edges.start.seen, *edges.end.seen}) >= _FEWEST_IN_TREE:
            yield [tree]


def _may_be_permutation(array: StatedVariable, rules: list[Expr]) -> bool:
    """It is bounded by its own length, and no function has said more of it."""
    count = array.scope[-1]
    if not count or not has_link(rules, array.expr, ["<="], count):
        return False
    is_described = any(rule.op == "call" and array.name in rule.names() for rule in rules)
    return not is_described and len(array.seen) >= _FEWEST_IN_PERMUTATION
