"""A statement's formula, with its subscripts and sums, as an expression of the format."""

from collections.abc import Iterable
from dataclasses import dataclass

from judge.describe.document.algebra import as_expr, combined, difference, replaced, terms
from judge.describe.document.formulas import Formula, Unreadable, numeral
from judge.describe.layout.variables import ROW, Axis, Counts, StatedVariable, StatedVariables
from judge.formats import syntax
from judge.formats.model import Expr
from judge.formats.syntax import Relation

_SIGNS: dict[str, Relation] = {
    "≤": "<=",
    "<": "<",
    "≥": ">=",
    ">": ">",
    "=": "==",
    "≠": "!=",
    "∈": "in",
    "∉": "not in",
}
# The index of `A_1, …, A_N` once it is folded. No statement uses this letter as one.
EACH = Formula("name", "\N{GREEK SMALL LETTER LAMDA}")


@dataclass(frozen=True)
class Context:
    """The variables, and the kinds of query that a sentence is about, if it names some."""

    variables: StatedVariables
    tags: frozenset[str] = frozenset()

    def all_meant_by(self, node: Formula) -> list[StatedVariable]:
        if node.kind != "name":
            raise Unreadable
        found = self.variables.meant_by(node, self.tags)
        for variable in found:
            if self.tags and variable.tags - self.tags:
                raise SharedSymbol(variable.letters)
        return found

    def meant_by(self, node: Formula) -> StatedVariable:
        found = self.all_meant_by(node)
        if len(found) > 1:
            raise Unreadable
        return found[0]


class SharedSymbol(Exception):
    """A constraint holds for a symbol in only some of the queries that have it."""


class Translator:
    """Translates the parts of one rule, in which each running index has one meaning.

    For an array drawn as `A_0 … A_{N-1}`, the i of `A_i ≤ A_{i+1}` runs over A. So `A_i` is just
    `A`, and `A_{i+1}` is `A[i+1]`. A format counts from 1, so a bare i is `i-1`, and
    `A_0` is `A[1]`.
    """

    def __init__(self, context: Context, nodes: Iterable[Formula]) -> None:
        self.context = context
        self.runs: dict[Formula, tuple[Counts, Axis]] = {}
        self.has_shift = False
        self._depth = 0
        for node in nodes:
            for part in node.walk():
                if part.kind == "name" and part.parts:
                    self._bind(part)

    def _bind(self, node: Formula) -> None:
        variable = self.context.all_meant_by(node)[0]
        for depth, (index, axis) in enumerate(_axes(variable, node), 1):
            letters = [term for term in terms(index) if term and self._is_running(term)]
            if len(letters) == 1 and depth <= len(variable.scope):
                self.runs.setdefault(letters[0], (variable.scope[:depth], axis))
                self._depth = max(self._depth, depth)
                self.has_shift |= index != letters[0]

    def _is_running(self, node: Formula) -> bool:
        return node == EACH or self.context.variables.is_free_index(node)

    @property
    def compares_positions(self) -> bool:
        """Whether two indices run over one repetition, which no rule can say."""
        return len({scope for scope, _ in self.runs.values()}) < len(self.runs)

    def expression(self, node: Formula) -> Expr:
        return as_expr(node, self._symbol)

    def comparison(self, chain: Formula) -> Expr:
        if chain.kind != "chain" or not set(chain.text) <= _SIGNS.keys():
            raise Unreadable
        is_text = any(self._is_text(item) for part in chain.parts for item in part.items)
        parts: list[Expr | Relation] = [self._side(chain.parts[0], is_text)]
        for relation, part in zip(chain.text, chain.parts[1:], strict=True):
            if relation == "=" and part.kind == "list":
                relation, part = "∈", Formula("set", parts=part.parts)
            parts += [_SIGNS[relation], self._side(part, is_text)]
        return syntax.chain(*parts)

    def _is_text(self, node: Formula) -> bool:
        if node.kind != "name" or self.context.variables.is_free(node):
            return False
        return self.context.all_meant_by(node)[0].is_text

    def _side(self, node: Formula, is_text: bool) -> Expr:
        if node.kind != "set":
            return syntax.listed(self._operands(node.items, is_text))
        if len(node.parts) == 1 and EACH in node.parts[0].walk():
            return self.context.meant_by(node.parts[0]).expr
        return syntax.operation("tuple", *self._operands(node.parts, is_text))

    def _operands(self, items: tuple[Formula, ...], is_text: bool) -> list[Expr]:
        operands = []
        for item in items:
            is_bare_word = item.kind == "number" or (item.kind == "name" and not item.parts)
            if is_text and is_bare_word and not self._is_text_value(item):
                operands.append(syntax.quoted(item.text))
            elif item.kind == "name" and not self.context.variables.is_free(item):
                operands += [self._value(one, item) for one in self.context.all_meant_by(item)]
            else:
                operands.append(self.expression(item))
        return operands

    def _is_text_value(self, node: Formula) -> bool:
        return self._is_text(node) and not self.context.all_meant_by(node)[0].indices

    def _symbol(self, node: Formula) -> Expr:
        if node.kind == "bars":
            (inner,) = node.parts
            is_sized = inner.kind == "name" and self._is_sized(inner)
            return syntax.call("len" if is_sized else "abs", self.expression(inner))
        if node.kind == "sum":
            return self._sum(*node.parts)
        if node in self.runs and self.context.variables.is_free(node):
            return self.expression(self._position_value(node))
        return self._value(self.context.meant_by(node), node)

    def _is_sized(self, node: Formula) -> bool:
        variable = self.context.meant_by(node)
        return variable.is_text or (variable.is_array and len(node.parts) < len(variable.indices))

    def _position_value(self, letter: Formula) -> Formula:
        scope, axis = self.runs[letter]
        names = {self._depth: "i", self._depth - 1: "j"}
        taken = {variable.name for variable in self.context.variables}
        if names.get(len(scope), "") in ("", *taken) or ROW in axis.first.walk():
            raise Unreadable
        return combined(Formula("position", names[len(scope)]), axis.first, minus=(numeral(1),))

    def _value(self, variable: StatedVariable, node: Formula) -> Expr:
        picks: list[Expr] = []
        for depth, (index, axis) in enumerate(_axes(variable, node), 1):
            if self._is_running(index) and (index not in self.runs or depth > len(variable.scope)):
                raise Unreadable  # such as every character of a string
            is_own = index in self.runs and len(self.runs[index][0]) == depth
            if picks or not is_own:
                for letter in [term for term in terms(index) if term in self.runs]:
                    index = replaced(index, letter, self._position_value(letter))
                picks.append(self.expression(combined(index, numeral(1), minus=(axis.first,))))
        return syntax.name(variable.name, *picks)

    def _sum(self, lower: Formula, upper: Formula, term: Formula) -> Expr:
        """Its limits must be those of the array, as `i=1` below and `N` above, or as `1≤i≤N`."""
        limits = list(lower.parts)
        if lower.text == "=":
            limits = [lower.parts[1], lower.parts[0], upper]
        if len(limits) == 3:
            first, index, last = limits
            if index in self.runs and not covers(self.runs[index][1], first, last):
                raise Unreadable
        spans_matrix = not lower.parts and self._depth == 2 and term.kind != "sum"
        return summed(self.expression(term), 2 if spans_matrix else 1)


def summed(term: Expr, depth: int) -> Expr:
    """The total over that many repetitions."""
    for _ in range(depth):
        term = syntax.call("sum", term)
    return term


def _axes(variable: StatedVariable, node: Formula) -> list[tuple[Formula, Axis]]:
    """Each index that the symbol has for a repetition or a character, with what it runs over."""
    given = [place for place in variable.places if place < len(node.parts)]
    pairs = [(node.parts[place], axis) for place, axis in zip(given, variable.axes, strict=False)]
    extra = node.parts[len(variable.indices) :]
    is_row_number = len(pairs) < len(variable.scope) or not variable.is_text
    if extra and (variable.scope or not is_row_number):
        pairs.append((extra[0], Axis(numeral(1), ROW)))
    return pairs


def covers(axis: Axis, first: Formula, last: Formula) -> bool:
    return all(
        ROW in end.walk() or difference(end, given) == 0
        for end, given in ((axis.first, first), (axis.last, last))
    )
