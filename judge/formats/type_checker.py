"""Giving the names of a written format their meaning, and refusing what has none."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from judge.errors import did_you_mean
from judge.formats.expressions import (
    apply,
    compare,
    conjuncts,
    innermost,
    name_of,
    require,
)
from judge.formats.functions import bind_call
from judge.formats.model import (
    ColumnName,
    Expr,
    Format,
    Grid,
    Item,
    Kind,
    Layout,
    LayoutLine,
    Repeat,
    Rule,
    Scope,
    ValueType,
    Variable,
    characters_scope,
    encloses,
)
from judge.formats.operations import AGGREGATES, ARITHMETIC, MIRRORED
from judge.formats.printer import expr_text, format_text, line_text
from judge.formats.shorthand import spelt_out
from judge.formats.syntax import Relation, WrittenFormat, WrittenRule, items_of
from judge.formats.tokenizer import Mistake

_DECLARED_TYPES: dict[str, ValueType] = {"string": "string", "grid": "string", "real": "real"}


class _Names(NamedTuple):
    """What names mean in one rule or count."""

    variables: Mapping[str, Variable]
    tests: frozenset[Scope]
    positions: Mapping[str, Scope]  # The repetitions that `i` and `j` run over.

    def variable(self, name: str) -> Variable:
        if name in self.variables:
            return self.variables[name]
        if name in ("i", "j"):
            raise Mistake(f"'{name}' is a position, but nothing repeats in this rule. Remove it.")
        fix = did_you_mean(name, self.variables) or " Name it in an earlier line of the input."
        array, _, index = name.rpartition("_")
        if array in self.variables and index in ("i", "j"):
            fix = f" Write just {array}: a rule holds for each of its values."
        raise Mistake(f"'{name}' is not a value that has been read by then.{fix}")

    def dimensions(self, indexed: Expr) -> list[Scope]:
        """The repetition that each index picks from."""
        variable = self.variable(indexed.value)
        scopes = [variable.scope[: depth + 1] for depth in range(len(variable.scope))]
        within_test = [scope for scope in scopes if scope not in self.tests]
        if variable.is_text and len(indexed.args) > len(within_test):
            scopes.append(characters_scope(variable))
        if len(indexed.args) > len(scopes):
            raise Mistake(f"'{variable.name}' has too many indices. It takes {len(scopes)}.")
        return scopes[-len(indexed.args) :]

    def with_positions(self, check: Expr, whole_rule: Expr) -> _Names:
        """`i` runs over the innermost repetition of the unindexed names, or what it indexes.

        So it runs over P in `P <= i`, and over R in `R[i] < L[i+1]`. `j` runs one further out.
        """
        unindexed = self._innermost(check) or self._innermost(whole_rule)
        positions = {"i": unindexed, "j": unindexed[:-1]}
        indexed: dict[ColumnName, Scope] = {}
        for part in check.walk():
            if part.op == "index":
                for index, scope in zip(part.args, self.dimensions(part), strict=True):
                    for name in index.names():
                        indexed.setdefault(name, scope)
        for name in positions.keys() - self.variables.keys():
            if len(indexed.get(name, ())) > len(unindexed):
                positions[name] = indexed[name]
        if positions["i"] and positions["i"] == positions["j"]:
            raise Mistake("i and j cannot run over one repetition. Use distinct(A), or a ? line.")
        return self._replace(positions={name: scope for name, scope in positions.items() if scope})

    def _innermost(self, raw: Expr) -> Scope:
        names = (part.value for part in raw.walk() if part.op == "name")
        scopes = (self.variables[name].scope for name in names if name in self.variables)
        return max(scopes, key=len, default=())


def check_format(written: WrittenFormat, where: str) -> Format:
    """`where` starts each error message."""
    lines = _LayoutChecker(_declared_types(written.rules), where, written.text)
    layout = lines.block(written.layout, ())
    names = _Names(lines.variables, frozenset(lines.tests), {})
    rules: list[Rule] = []
    guesses: list[Rule] = []
    grids: dict[str, Grid] = {}
    for rule in written.rules:
        with _placing_mistakes(where, written.text, rule.place):
            parts = _checked_parts(rule.expr, names)
        grids |= {part.value.name: part.value for part in parts if isinstance(part.value, Grid)}
        checked = Rule(rule.text or expr_text(rule.expr), _checks_in(parts))
        (guesses if rule.is_guess else rules).append(checked)
    return Format(
        written.text or format_text(written),
        layout,
        lines.variables,
        lines.counts,
        names.tests,
        tuple(rules),
        tuple(guesses),
        written.unchecked,
        tuple(grids.values()),
    )


def check_rules(
    format: Format, rules: Iterable[WrittenRule], where: str, text: str = ""
) -> tuple[Expr, ...]:
    """The checks of further rules over the names of a format. `text` is their source."""
    parts = []
    for rule in rules:
        with _placing_mistakes(where, text, rule.place):
            parts += _checked_parts(rule.expr, _Names(format.variables, format.tests, {}))
    return _checks_in(parts)


@contextmanager
def _placing_mistakes(where: str, text: str, place: int) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise mistake.placed(where, text.removeprefix("\ufeff"), place) from None


def _declared_types(rules: Sequence[WrittenRule]) -> dict[str, ValueType]:
    """The names that are not integers. A count may need this before any rule has been checked."""
    declared: dict[str, ValueType] = {}
    words: dict[str, ValueType] = {}
    for part in (part for rule in rules for part in rule.expr.walk()):
        if part.op == "call" and part.value in _DECLARED_TYPES:
            if part.args[0].op in ("name", "index"):
                declared[part.args[0].value] = _DECLARED_TYPES[part.value]
        elif part.op == "chain":
            for relation, (left, right) in zip(part.value, pairwise(part.args), strict=True):
                if _gives_words(relation, items_of(right)[0]):
                    words |= {one.value: "word" for one in items_of(left) if one.op == "name"}
    return words | declared


def _gives_words(relation: Relation, right: Expr) -> bool:
    """As `== "L"` and `in ("L", "R")` do."""
    if relation == "in" and right.op in ("tuple", "group"):
        return right.args[0].op == "constant"
    return relation == "==" and right.op == "constant"


class _LayoutChecker:
    """Declares the variables as the lines bring them, since a count may use only earlier ones."""

    def __init__(self, types: dict[str, ValueType], where: str, text: str) -> None:
        self.variables: dict[str, Variable] = {}
        self.counts: dict[Scope, Expr | None] = {}
        self.tests: set[Scope] = set()
        self._types = types
        self._placing_mistakes = partial(_placing_mistakes, where, text)
        self._lines_so_far = 0

    def block(self, layout: Layout, scope: Scope) -> Layout:
        nodes: list[LayoutLine | Repeat] = []
        for node in layout:
            with self._placing_mistakes(node.place):
                if isinstance(node, LayoutLine):
                    nodes.append(self._line(node, scope))
                else:
                    nodes.append(self._repeat(node, scope))
        return tuple(nodes)

    def _repeat(self, repeat: Repeat, outer: Scope) -> Repeat:
        times, spelling = None, f"any number of (#{len(self.counts) + 1})"
        if repeat.times:
            times, spelling = self._count(repeat.times, outer)
        scope = (*outer, spelling)
        self.counts[scope] = times
        body = self.block(repeat.body, scope)
        if len(body) > 1:
            self.tests.add(scope)
        return repeat._replace(times=times, body=body, scope=scope)

    def _count(self, written: Expr, scope: Scope) -> tuple[Expr, str]:
        """The count, and the spelling by which its repetition is known."""
        positions = {name: within for name, within in (("i", scope), ("j", scope[:-1])) if within}
        names = _Names(self.variables, frozenset(self.tests), positions)
        count = _bind(spelt_out(written), names)
        require(Kind.NUMBER, [count], "a count")
        spelling = expr_text(written)
        for part in count.walk():
            if _is_too_involved_for_a_count(part):
                raise Mistake(f"'{spelling}' is too involved for a count. Use earlier values.")
            if part.op in AGGREGATES and encloses(part.args[0].scope, scope):
                raise Mistake(f"'{spelling}' is not known yet. Use values that have been read.")
        if not encloses(count.scope, scope):
            raise Mistake(f"'{spelling}' has many values here. Use one, or their sum.")
        return count, spelling

    def _line(self, written: LayoutLine, scope: Scope) -> LayoutLine:
        self._lines_so_far += 1
        text = written.text or line_text(written)
        line = written._replace(text=text, scope=scope, number=self._lines_so_far)
        alternatives = []
        for written_items in written.alternatives:
            items: list[Item] = []
            for item in written_items:
                items.append(item if item.word else self._declare(item, line, items))
            alternatives.append(tuple(items))
        word_place = _telling_place(alternatives) if line.is_choice else 0
        line = line._replace(alternatives=tuple(alternatives), word_place=word_place)
        for name, variable in self.variables.items():
            if variable.line.number == line.number:
                is_in_all = len(line.alternatives_with(name)) == len(alternatives)
                is_optional = not is_in_all and not variable.is_array
                self.variables[name] = variable._replace(line=line, is_optional=is_optional)
        return line

    def _declare(self, item: Item, line: LayoutLine, before: list[Item]) -> Item:
        name, length, scope = item.name, None, line.scope
        earlier = [other.name for other in before]
        if item.length:
            length, spelling = self._count(item.length, scope)
            for used in self.variables.values():
                if used.name in length.names() and used.line is line and used.name not in earlier:
                    raise Mistake(
                        f"'{used.name}' is not in this alternative. Add it before '{name}'."
                    )
            # Other alternatives leave it empty, so it pairs with no other array.
            scope = (*scope, f"{spelling} (in {name})" if line.is_choice else spelling)
            self.counts[scope] = length
        variable = Variable(name, scope, line, self._types.get(name, "integer"), length is not None)
        if name in earlier or self.variables.setdefault(name, variable) != variable:
            raise Mistake(f"'{name}' is read twice. Give one of them another name.")
        return Item(name, length)


def _is_too_involved_for_a_count(part: Expr) -> bool:
    """A count is worked out while the input is read, from the latest values or their totals."""
    if part.op in ("sum", "min", "max", "size"):
        return any(argument.op != "name" for argument in part.args)
    return part.op in AGGREGATES or part.op in ("index", "and", "or", "all", "before")


def _telling_place(alternatives: list[tuple[Item, ...]]) -> int:
    for place, items in enumerate(zip(*alternatives, strict=False)):
        if any(item.length for item in items):
            break
        words = {item.word for item in items if item.word}
        if len(words) == len(alternatives):
            return place
    raise Mistake(
        "nothing tells these alternatives apart. "
        'Give each its own quoted word in the same place, like "1" x | "2" l r.'
    )


def _checked_parts(written: Expr, names: _Names) -> list[Expr]:
    """The parts of a rule that must each hold. In each, `i` may run over another repetition."""
    whole = spelt_out(written)
    parts = []
    for part in conjuncts(whole):
        checked = _bind(part, names.with_positions(part, whole))
        if checked.kind != Kind.TRUTH:
            raise Mistake(f"this is {checked.kind}, not a rule. Compare it with something.")
        parts.append(checked)
    return parts


def _checks_in(parts: list[Expr]) -> tuple[Expr, ...]:
    """A call such as `grid(...)` stands for several."""
    return tuple(dict.fromkeys(check for part in parts for check in conjuncts(part)))


def _bind(raw: Expr, names: _Names) -> Expr:
    if raw.op == "constant":
        return raw
    if raw.op == "name":
        if raw.value in names.positions and raw.value not in names.variables:
            return Expr("position", scope=names.positions[raw.value])
        return name_of(names.variable(raw.value))
    if raw.op == "index":
        return _bind_index(raw, names)
    arguments = [_bind(argument, names) for argument in raw.args]
    if raw.op == "call":
        return bind_call(raw.value, arguments, names.variables)
    if raw.op == "keyword":
        return raw._replace(args=tuple(arguments))
    if raw.op in ARITHMETIC:
        require(Kind.NUMBER, arguments, f"'{raw.op}'")
        return apply(raw.op, arguments, Kind.NUMBER)
    if raw.op in MIRRORED or raw.op == "in":
        return compare(raw.op, *arguments)
    if raw.op == "tuple":
        return apply("tuple", arguments, Kind.TUPLE)
    require(Kind.TRUTH, arguments, f"'{raw.op}'")
    return apply(raw.op, arguments, Kind.TRUTH)


def _bind_index(raw: Expr, names: _Names) -> Expr:
    variable = names.variable(raw.value)
    dimensions = names.dimensions(raw)
    indices = [_bind(index, names) for index in raw.args]
    require(Kind.NUMBER, indices, "an index")
    picked = name_of(variable)
    character = [indices.pop()] if dimensions[-1] == characters_scope(variable) else []
    own_positions = [Expr("position", scope=scope) for scope in dimensions[: len(indices)]]
    if indices != own_positions:  # Otherwise it is A[i], which is just A.
        scope = innermost([dimensions[0][:-1], *(index.scope for index in indices)])
        picked = picked._replace(
            op="index", args=tuple(indices), scope=scope, has_gaps=True, within=variable.scope
        )
    return apply("character", [picked, *character], Kind.TEXT) if character else picked
