"""What a report says about an input: its size, and its grids."""

from typing import NamedTuple

from judge.formats.evaluator import groups
from judge.formats.input.writer import write_input
from judge.formats.model import Format, LayoutLine, Repeat, Values

_MAX_NAMES = 3


class FoundGrid(NamedTuple):
    rows: tuple[str, ...]
    wall: str
    special: str  # The cells that occur once.
    line: int  # Of its first row, counted from 1 in the input as `write_input` gives it.


def find_grids(format: Format, values: Values, most: int = 10) -> list[FoundGrid]:
    """The first grids of an input, in the order in which they stand."""
    found = []
    for grid in format.grids:
        variable = format.variables[grid.name]
        start = 0
        runs = groups(values.columns[grid.name], values.counts[variable.scope])
        for _, rows in zip(range(most), runs, strict=False):
            if len(set(map(len, rows))) == 1:  # Under a `~` rule they may be ragged.
                line = _line_number(format, values, grid.name, start)
                found.append(FoundGrid(tuple(rows), grid.wall, grid.once, line))
            start += len(rows)
    return sorted(found, key=lambda grid: grid.line)[:most]


def _line_number(format: Format, values: Values, name: str, place: int) -> int:
    marked = [""] * len(values.columns[name])
    marked[place] = "\r"  # No value holds this.
    text = write_input(format, Values({**values.columns, name: marked}, values.counts))
    return text.count("\n", 0, text.index("\r")) + 1


def is_plain_grid(format: Format) -> bool:
    """Whether an input is "H W, then H rows" and nothing else."""
    if len(format.grids) != 1 or len(format.variables) != 3 or len(format.layout) != 2:
        return False
    header, rows = format.layout
    if not isinstance(header, LayoutLine) or not isinstance(rows, Repeat) or rows.times is None:
        return False
    sides = [rows.times.value, format.grids[0].width.value]
    return [item.name for item in header.alternatives[0]] == sides


def leading_count(format: Format) -> str:
    """If an input is a count and then that many tests or lines, the name of the count."""
    match format.layout:
        case (LayoutLine(alternatives=((count,),)), Repeat(times=times)) if times:
            return count.name if (times.op, times.value) == ("name", count.name) else ""
    return ""


def describe_size(format: Format, values: Values) -> str:
    """A few characters, like "3x4", "N=5 M=7" or "T=2"."""
    for grid in format.grids:
        rows = values.columns[grid.name]
        if rows and len(format.variables[grid.name].scope) == 1:
            return f"{len(rows)}x{len(rows[0])}"
    single = {name: one for name, one in format.variables.items() if not one.scope}
    counted = {name for count in format.counts.values() if count for name in count.names()}
    parts = []
    for name in [name for name in single if name in counted] or single:
        value = values.columns[name][0]
        if isinstance(value, str):
            parts.append(f"|{name}|={len(value)}")
        elif value is not None and len(str(value)) <= 20:
            parts.append(f"{name}={value}")
    if parts:
        return " ".join(parts[:_MAX_NAMES])
    lines = write_input(format, values).count("\n")
    return "1 line" if lines == 1 else f"{lines} lines"
