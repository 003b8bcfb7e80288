"""The values of an input, under the statement's symbols and under their names in the format."""

from dataclasses import dataclass, field

from judge.describe.drawn.drawing import Axis
from judge.describe.drawn.formulas import Node, Unreadable, parse_formula
from judge.describe.words import DECIMAL, INTEGER


@dataclass(eq=False)
class Variable:
    """Each Axis among `indices` has a count in `scope`. Any other index is a label, as in H_1."""

    name: str
    letters: str
    indices: tuple[Node | Axis, ...] = ()
    places: tuple[int, ...] = ()  # where those axes are among the indices, outermost first
    scope: tuple[str, ...] = ()
    in_tests: bool = False
    is_array: bool = False
    width: str = ""  # if it is drawn as touching characters, how many; they are its last axis
    tags: frozenset[str] = frozenset()  # the kinds of query that hold it
    row: int = 0  # variables of one line share this
    seen: list[str] = field(default_factory=list)  # its words in the samples
    is_text: bool = False

    @property
    def axes(self) -> list[Axis]:
        found = (self.indices[place] for place in self.places)
        return [index for index in found if isinstance(index, Axis)]

    @property
    def labels(self) -> tuple[Node, ...]:
        return tuple(index for index in self.indices if isinstance(index, Node))

    @property
    def looks_integer(self) -> bool:
        return all(map(INTEGER.fullmatch, self.seen))

    @property
    def looks_decimal(self) -> bool:
        return all(map(DECIMAL.fullmatch, self.seen))


class Variables(list[Variable]):
    def parse(self, text: str) -> Node:
        return parse_formula(text, {variable.letters for variable in self})

    def is_free(self, node: Node) -> bool:
        """Whether this is a running index such as i, and no value of the input."""
        if node.kind != "name" or node.parts or len(node.text.rstrip("'")) > 1:
            return False
        same = [variable for variable in self if variable.letters == node.text]
        return not same or (node.text in "ijkl" and all(v.indices and not v.tags for v in same))

    def is_free_index(self, node: Node) -> bool:
        """As an index, i runs even if some query has a value called i."""
        return self.is_free(node) or node in (Node("name", "i"), Node("name", "j"))

    def meant_by(self, node: Node, tags: frozenset[str] = frozenset()) -> list[Variable]:
        """What a symbol stands for: `x_i` is both x_1 and x_2 where those are separate values."""
        same = [variable for variable in self if variable.letters == node.text]
        if tags and any(variable.tags & tags for variable in same):
            same = [variable for variable in same if variable.tags & tags]
        labelled = [variable for variable in same if variable.indices == node.parts != ()]
        if labelled:
            return labelled
        for fits in (self._fits_exactly, self._fits_as_family, self._fits_loosely):
            found = [variable for variable in same if fits(variable, node.parts)]
            if found:
                return found
        raise Unreadable(node.text)

    def _fits_exactly(self, variable: Variable, indices: tuple[Node, ...]) -> bool:
        return len(indices) == len(variable.indices) and all(
            isinstance(own, Axis) or own == index
            for own, index in zip(variable.indices, indices, strict=True)
        )

    def _fits_as_family(self, variable: Variable, indices: tuple[Node, ...]) -> bool:
        return len(indices) == len(variable.indices) and all(
            isinstance(own, Axis) or own == index or self.is_free(index)
            for own, index in zip(variable.indices, indices, strict=True)
        )

    def _fits_loosely(self, variable: Variable, indices: tuple[Node, ...]) -> bool:
        """A whole array, a row of it, a character of a string, or a query's value."""
        shared = min(len(indices), len(variable.indices))
        extra = indices[shared:]
        if len(extra) > 1 or not all(
            isinstance(own, Axis) or own == index
            for own, index in zip(variable.indices, indices, strict=False)
        ):
            return False
        is_numbered = bool(variable.scope) or variable.in_tests
        return not extra or variable.is_text or (is_numbered and self.is_free_index(extra[0]))
