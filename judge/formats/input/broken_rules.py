"""Saying where an input breaks a rule, and how."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple
lazy import unicodedata

from judge.formats.evaluator import (
    UNDEFINED,
    aggregated_scope,
    counts_within,
    enclosing_runs,
    evaluate,
    evaluate_in,
    failures,
)
from judge.formats.model import (
    Expr,
    Format,
    Grid,
    Kind,
    Rule,
    Scope,
    TakenAlternative,
    Values,
    encloses,
)
from judge.formats.operations import (
    AGGREGATES,
    ORDERS,
    Op,
    are_vertices,
    closing_edges,
    foreign_characters,
)

MAX_FAULTS = 20
_FIX = "Correct the input or the format."


class Fault(NamedTuple):
    """A fault at one value."""

    name: str
    place: int  # In its column.
    cause: str
    character: int = 0
    earlier: int | None = None  # The place of a value whose line stands for {line} in the cause.
    is_absence: bool = False  # It is told last, because another fault often explains it.


def brief(value: object) -> str:
    """A value for a message, with nothing in it that a terminal would obey."""
    if isinstance(value, tuple):
        return f"({', '.join(map(brief, value))})"
    try:
        text = str(value)
    except ValueError:
        return "a huge number"
    text = text if len(text) <= 30 else text[:29] + "…"
    return repr(text) if isinstance(value, str) else text


def named(character: str) -> str:
    code = f"U+{ord(character):04X}"
    if character == " ":
        return "a space"
    if character == "\u3000":
        return f"a full-width space ({code})"
    if unicodedata.east_asian_width(character) == "F":
        return f"a full-width {'digit' if character.isdigit() else 'character'} '{character}'"
    if character.isprintable():
        return f"'{character}'"
    return f"{unicodedata.name(character, 'the control character').lower()} ({code})"


def _run_around(place: int, inner: Scope, outer: Scope, values: Values) -> int:
    """The run of an outer scope that holds a run of an inner one."""
    if not outer:
        return 0
    return int(enclosing_runs(outer, inner, values)[place])


def _first_within(run: int, outer: Scope, inner: Scope, values: Values) -> int:
    for depth in range(len(outer) + 1, len(inner) + 1):
        run = sum(values.counts_of(inner[:depth])[:run])
    return run


def rule_faults(format: Format, rule: Rule, check: Expr, values: Values) -> Iterator[Fault]:
    grid = next((grid for grid in format.grids if check in grid.checks), None)
    for run in islice(failures(check, values), MAX_FAULTS):
        if check.op == "alphabet" and check.args[0].op == "name":
            yield _foreign_character(rule, check, run, values, is_grid=grid is not None)
        elif grid and check.op in ("==", ">="):
            yield from _grid_faults(grid, check, run, values)
        elif check.op in AGGREGATES:
            yield _sequence_fault(format, rule, check, run, values)
        else:
            yield _value_fault(format, rule, check, run, values)


def _foreign_character(rule: Rule, check: Expr, run: int, values: Values, is_grid: bool) -> Fault:
    name, alphabet = check.args[0].value, check.args[1].value
    text = values.columns[name][run]
    foreign = foreign_characters(text, alphabet)[0]
    if is_grid:
        cause = f"{named(foreign)} is not a cell. Use only {alphabet} with nothing between them."
    else:
        cause = f"{name} holds {named(foreign)}, which breaks `{rule.text}`. {_FIX}"
    return Fault(name, run, cause, text.index(foreign))


def _grid_faults(grid: Grid, check: Expr, run: int, values: Values) -> Iterator[Fault]:
    rows, measure = values.columns[grid.name], check.args[0]
    if measure.op == "length":
        row, width = rows[run], evaluate_in(grid.width, check.scope, values)[run]
        if not foreign_characters(row, grid.cells):
            cause = f"this row has {len(row)} cells, but the header says {brief(width)}."
            column = min(len(row), width) if isinstance(width, int) else 0
            yield Fault(grid.name, run, f"{cause} Correct the row or the header.", max(0, column))
        return
    cell, scope = measure.args[0].args[1].value, aggregated_scope(measure)
    first = _first_within(run, check.scope, scope, values)
    found: list[tuple[int, int]] = []
    for place in range(first, first + values.counts[scope][run]):
        column = rows[place].find(cell)
        while column >= 0 and len(found) < 2:
            found.append((place, column))
            column = rows[place].find(cell, column + 1)
    if found:
        cause = f"a second '{cell}'; the first is on line {{line}}. Keep only one."
        yield Fault(grid.name, found[1][0], cause, found[1][1], earlier=found[0][0])
    else:
        yield Fault(grid.name, first, f"the grid has no '{cell}'. Add one.", is_absence=True)


def _sequence_fault(format: Format, rule: Rule, check: Expr, run: int, values: Values) -> Fault:
    scope = aggregated_scope(check)
    first = _first_within(run, check.scope, scope, values)
    end = first + counts_within(check.scope, scope, values)[run]
    arguments = check.args[-2:]
    columns = [evaluate_in(argument, scope, values)[first:end] for argument in arguments]
    rows = list(zip(*columns, strict=False))
    places = [place for place, row in enumerate(rows) if None not in row and UNDEFINED not in row]
    culprit = _culprit(check.op, [rows[place] for place in places])
    used = (name for part in arguments for name in part.names())
    variables = [format.variables[name] for name in used if isinstance(name, str)]
    names = [variable.name for variable in variables if variable.scope == scope]
    if culprit is None or not names:
        return _value_fault(format, rule, check, run, values)
    place = first + places[culprit]
    shown = " and ".join(f"{name} is {brief(values.columns[name][place])}" for name in names)
    return Fault(names[0], place, f"{shown}, which breaks `{rule.text}`. {_FIX}")


def _culprit(op: Op, rows: list[tuple[Any, ...]]) -> int | None:
    """The first value that cannot follow those before it."""
    if op == "tree":
        size = len(rows) + 1
        strays = [place for place, row in enumerate(rows) if not are_vertices(size, row)]
        return next(iter(strays or closing_edges(size, rows)), None)
    seen = set()
    for place, row in enumerate(rows):
        key = frozenset(row) if op == "simple" else row
        if op in ORDERS and place and not ORDERS[op](rows[place - 1], row):
            return place
        if op in ("distinct", "permutation", "simple") and key in seen:
            return place
        if op == "simple" and len(key) == 1:
            return place
        if op == "permutation" and not 1 <= row[0] <= len(rows):
            return place
        seen.add(key)
    return None


def _value_fault(format: Format, rule: Rule, check: Expr, run: int, values: Values) -> Fault:
    facts = {}
    for label, part in _measures(check):
        value = evaluate(part, values)[_run_around(run, check.scope, part.scope, values)]
        if value is UNDEFINED:
            facts[label] = f"{label} does not exist"
            if any(index.op == "constant" and index.value == 0 for index in part.args):
                facts[label] += " (an index counts from 1)"
        elif value is not None:
            facts[label] = f"{label} is {brief(value)}"
    cause = f"{' and '.join(facts.values())}, which breaks" if facts else "this input breaks"
    # The fault is put at the value that was read last, among those of this very run if any.
    used = check.names()
    variables = [one for one in format.variables.values() if {one.name, one.line.taken} & set(used)]
    name, place = "", 0
    for variable in sorted(variables, key=lambda variable: variable.scope == check.scope):
        if encloses(variable.scope, check.scope):
            name, place = variable.name, _run_around(run, check.scope, variable.scope, values)
        elif encloses(check.scope, variable.scope):
            name, place = variable.name, _first_within(run, check.scope, variable.scope, values)
    return Fault(name, place, f"{cause} `{rule.text}`. {_FIX}")


def _measures(expr: Expr) -> Iterator[tuple[str, Expr]]:
    """The parts of a check whose values explain why it fails, each with a label."""
    names = expr.names()
    if expr.op == "name":
        if not isinstance(expr.value, TakenAlternative):
            yield expr.value, expr
    elif expr.op == "position":
        yield "the position", expr
    elif expr.op == "length" and expr.args[0].op == "set":
        yield f"the number of different {names[0]}", expr
    elif expr.op == "before":
        yield "the total before this", expr
    elif expr.op == "length" and names:
        yield f"the length of {names[0]}", expr
    elif expr.op == "occurrences" and names:
        yield f"the count in {names[0]}", expr
    elif expr.op in ("sum", "min", "max", "size"):
        label = "the count" if expr.args[0].kind == Kind.TRUTH else f"the {expr.op}"
        yield f"{label} of {names[0]}" if expr.args[0].op == "name" else label, expr
    elif expr.op in ("index", "character") and names:
        yield f"that {'character' if expr.op == 'character' else 'value'} of {names[0]}", expr
    elif expr.op not in AGGREGATES:
        for argument in expr.args:
            yield from _measures(argument)
