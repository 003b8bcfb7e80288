"""A statement's formula, with its subscripts and sums, as an expression of the format."""

from collections.abc import Iterable
from dataclasses import dataclass

from judge.describe.drawn.algebra import combined, difference, replaced, terms
from judge.describe.drawn.arithmetic import spelt
from judge.describe.drawn.drawing import ROW, Axis
from judge.describe.drawn.formulas import Node, Unreadable, number
from judge.describe.drawn.variables import Variable, Variables
from judge.describe.spelling import quoted

SIGNS = {"≤": "<=", "<": "<", "≥": ">=", ">": ">", "=": "==", "≠": "!=", "∈": "in", "∉": "not in"}
EACH = Node("name", "\N{GREEK SMALL LETTER LAMDA}")  # the index of `A_1, …, A_N` once it is folded


@dataclass(frozen=True)
class Context:
    """The variables, and the kinds of query that a sentence is about, if it names some."""

    variables: Variables
    tags: frozenset[str] = frozenset()

    def all_meant_by(self, node: Node) -> list[Variable]:
        if node.kind != "name":
            raise Unreadable
        found = self.variables.meant_by(node, self.tags)
        for variable in found:
            if self.tags and variable.tags - self.tags:
                raise SharedSymbol(variable.letters)
        return found

    def meant_by(self, node: Node) -> Variable:
        found = self.all_meant_by(node)
        if len(found) > 1:
            raise Unreadable
        return found[0]


class SharedSymbol(Exception):
    """A constraint holds for a symbol in only some of the queries that have it."""


class Translator:
    """Translates the parts of one rule, in which each running index has one meaning."""

    def __init__(self, context: Context, nodes: Iterable[Node]) -> None:
        self.context = context
        self.runs: dict[Node, tuple[tuple[str, ...], Axis]] = {}
        self.has_shift = False
        self._depth = 0
        for node in nodes:
            for part in node.walk():
                if part.kind == "name" and part.parts:
                    self._bind(part)

    def _bind(self, node: Node) -> None:
        variable = self.context.all_meant_by(node)[0]
        for depth, (index, axis) in enumerate(_axes(variable, node), 1):
            letters = [term for term in terms(index) if term and self._is_running(term)]
            if len(letters) == 1 and depth <= len(variable.scope):
                self.runs.setdefault(letters[0], (variable.scope[:depth], axis))
                self._depth = max(self._depth, depth)
                self.has_shift |= index != letters[0]

    def _is_running(self, node: Node) -> bool:
        return node == EACH or self.context.variables.is_free_index(node)

    @property
    def compares_positions(self) -> bool:
        """Whether two indices run over one repetition, which no rule can say."""
        return len({scope for scope, _ in self.runs.values()}) < len(self.runs)

    def expression(self, node: Node) -> str:
        return spelt(node, self._symbol)

    def comparison(self, chain: Node) -> str:
        if chain.kind != "chain" or not set(chain.text) <= SIGNS.keys():
            raise Unreadable
        is_text = any(self._is_text(item) for part in chain.parts for item in part.items)
        words = [self._side(chain.parts[0], is_text)]
        for relation, part in zip(chain.text, chain.parts[1:], strict=True):
            if relation == "=" and part.kind == "list":
                relation, part = "∈", Node("set", parts=part.parts)
            words += [SIGNS[relation], self._side(part, is_text)]
        return " ".join(words)

    def _is_text(self, node: Node) -> bool:
        if node.kind != "name" or self.context.variables.is_free(node):
            return False
        return self.context.all_meant_by(node)[0].is_text

    def _side(self, node: Node, is_text: bool) -> str:
        if node.kind == "set":
            items = node.parts
            if len(items) == 1 and EACH in items[0].walk():
                return self.context.meant_by(items[0]).name
            return f"({self._side(Node('list', parts=items), is_text)})"
        words = []
        for item in node.items:
            is_bare_word = item.kind == "number" or (item.kind == "name" and not item.parts)
            if is_text and is_bare_word and not self._is_text_value(item):
                words.append(quoted(item.text))
            elif item in self.runs and self.context.variables.is_free(item):
                words.append(self.expression(self._position_value(item)))
            elif item.kind == "name" and not self.context.variables.is_free(item):
                words += [self._value(v, item) for v in self.context.all_meant_by(item)]
            else:
                words.append(self.expression(item))
        return ", ".join(words)

    def _is_text_value(self, node: Node) -> bool:
        return self._is_text(node) and not self.context.all_meant_by(node)[0].indices

    def _symbol(self, node: Node) -> str:
        if node.kind == "bars":
            (inner,) = node.parts
            is_sized = inner.kind == "name" and self._is_sized(inner)
            return f"{'len' if is_sized else 'abs'}({self.expression(inner)})"
        if node.kind == "sum":
            return self._sum(*node.parts)
        if node in self.runs and self.context.variables.is_free(node):
            position = self.expression(self._position_value(node))
            return position if position.isalpha() else f"({position})"
        return self._value(self.context.meant_by(node), node)

    def _is_sized(self, node: Node) -> bool:
        variable = self.context.meant_by(node)
        return variable.is_text or (variable.is_array and len(node.parts) < len(variable.indices))

    def _position_value(self, letter: Node) -> Node:
        scope, axis = self.runs[letter]
        names = {self._depth: "i", self._depth - 1: "j"}
        taken = {variable.name for variable in self.context.variables}
        if names.get(len(scope), "") in ("", *taken) or ROW in axis.first.walk():
            raise Unreadable
        return combined(Node("verbatim", names[len(scope)]), axis.first, minus=(number(1),))

    def _value(self, variable: Variable, node: Node) -> str:
        picks: list[str] = []
        for depth, (index, axis) in enumerate(_axes(variable, node), 1):
            if self._is_running(index) and (index not in self.runs or depth > len(variable.scope)):
                raise Unreadable  # such as every character of a string
            is_own = index in self.runs and len(self.runs[index][0]) == depth
            if picks or not is_own:
                for letter in [term for term in terms(index) if term in self.runs]:
                    index = replaced(index, letter, self._position_value(letter))
                picks.append(self.expression(combined(index, number(1), minus=(axis.first,))))
        return variable.name + "".join(f"[{pick}]" for pick in picks)

    def _sum(self, lower: Node, upper: Node, term: Node) -> str:
        ends = [*lower.parts, upper] if lower.text == "=" else list(lower.parts)
        if lower.text == "=":
            ends[:2] = ends[1::-1]
        if (
            len(ends) == 3
            and ends[1] in self.runs
            and not covers(self.runs[ends[1]][1], *ends[::2])
        ):
            raise Unreadable
        text = f"sum({self.expression(term)})"
        return (
            f"sum({text})" if not lower.parts and self._depth == 2 and term.kind != "sum" else text
        )


def _axes(variable: Variable, node: Node) -> list[tuple[Node, Axis]]:
    """Each index that the symbol has for a repetition or a character, with what it runs over."""
    given = [place for place in variable.places if place < len(node.parts)]
    pairs = [(node.parts[place], axis) for place, axis in zip(given, variable.axes, strict=False)]
    extra = node.parts[len(variable.indices) :]
    is_row_number = len(pairs) < len(variable.scope) or not variable.is_text
    if extra and (variable.scope or not is_row_number):
        pairs.append((extra[0], Axis(number(1), ROW)))
    return pairs


def covers(axis: Axis, first: Node, last: Node) -> bool:
    return all(
        ROW in end.walk() or difference(end, given) == 0
        for end, given in ((axis.first, first), (axis.last, last))
    )
