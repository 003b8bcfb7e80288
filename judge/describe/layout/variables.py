"""What a reader of lines hands to the reader of rules.

That is the lines of the input, and its values under both the statement's symbols and their names in
the format. In rows drawn as `u_1 v_1 … u_M v_M`, the variable u has the indices (Axis(1, M),) and
the scope (M,). So a rule about `u_i` is about all of u, and one about `u_1` is about `u[1]`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from judge.describe.document.algebra import combined
from judge.describe.document.formulas import Formula, Unreadable, numeral, parse_formula
from judge.describe.layout.seen_words import DECIMAL, INTEGER
from judge.formats import syntax
from judge.formats.model import Expr, Layout

# How often each repetition around a value runs, outermost first. None is "to the end".
Counts = tuple[Expr | None, ...]
ROW = Formula("row")  # stands for the index of the current row


@dataclass(frozen=True)
class Axis:
    """An index that runs from `first` to `last`."""

    first: Formula
    last: Formula

    @property
    def count(self) -> Formula:
        return combined(self.last, numeral(1), minus=(self.first,))


@dataclass(eq=False)
class StatedVariable:
    """Each Axis among `indices` has a count in `scope`. Any other index is a label, as in H_1."""

    name: str
    letters: str
    indices: tuple[Formula | Axis, ...] = ()
    places: tuple[int, ...] = ()  # where those axes are among the indices, outermost first
    scope: Counts = ()
    in_tests: bool = False
    is_array: bool = False
    width: Expr | None = None  # The length of a string that is drawn cell by cell: its last axis.
    tags: frozenset[str] = frozenset()  # the kinds of query that hold it
    row: int = 0  # variables of one line share this
    seen: list[str] = field(default_factory=list)  # its words in the samples
    is_text: bool = False

    @property
    def expr(self) -> Expr:
        return syntax.name(self.name)

    @property
    def axes(self) -> list[Axis]:
        found = (self.indices[place] for place in self.places)
        return [index for index in found if isinstance(index, Axis)]

    @property
    def labels(self) -> tuple[Formula, ...]:
        return tuple(index for index in self.indices if isinstance(index, Formula))

    @property
    def looks_integer(self) -> bool:
        return all(map(INTEGER.fullmatch, self.seen))

    @property
    def looks_decimal(self) -> bool:
        return all(map(DECIMAL.fullmatch, self.seen))


class StatedVariables(list[StatedVariable]):
    def parse(self, text: str) -> Formula:
        return parse_formula(text, {variable.letters for variable in self})

    def is_free(self, node: Formula) -> bool:
        """Whether this is a running index such as i, and no value of the input."""
        if node.kind != "name" or node.parts or len(node.text.rstrip("'")) > 1:
            return False
        same = [variable for variable in self if variable.letters == node.text]
        return not same or (node.text in "ijkl" and all(v.indices and not v.tags for v in same))

    def is_free_index(self, node: Formula) -> bool:
        """In a subscript, i and j are running indices even if a query has a value of that name."""
        return self.is_free(node) or node in (Formula("name", "i"), Formula("name", "j"))

    def meant_by(self, node: Formula, tags: frozenset[str] = frozenset()) -> list[StatedVariable]:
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

    def _fits_exactly(self, variable: StatedVariable, indices: tuple[Formula, ...]) -> bool:
        return len(indices) == len(variable.indices) and all(
            isinstance(own, Axis) or own == index
            for own, index in zip(variable.indices, indices, strict=True)
        )

    def _fits_as_family(self, variable: StatedVariable, indices: tuple[Formula, ...]) -> bool:
        return len(indices) == len(variable.indices) and all(
            isinstance(own, Axis) or own == index or self.is_free(index)
            for own, index in zip(variable.indices, indices, strict=True)
        )

    def _fits_loosely(self, variable: StatedVariable, indices: tuple[Formula, ...]) -> bool:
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


@dataclass(frozen=True)
class StatedLayout:
    lines: Layout
    variables: StatedVariables
    tags: tuple[str, ...]  # the first word of each kind of query
    counted: frozenset[str]  # the names that counts use


# It gets the symbols that are to have a separate variable in each kind of query.
LayoutReader = Callable[[frozenset[str]], StatedLayout]
