"""Writing values as the text of an input."""

from collections.abc import Iterable

from judge.formats.evaluator import groups
from judge.formats.model import Format, Item, Layout, LayoutLine, Values


def write_input(format: Format, values: Values) -> str:
    return _texts(format, format.layout, values)[0]


def _texts(format: Format, nodes: Layout, values: Values) -> list[str]:
    """The text of these lines in each run of their scope."""
    parts = []
    for node in nodes:
        if isinstance(node, LayoutLine):
            parts.append(_lines(format, node, values))
        else:
            closing = node.until + "\n" if node.until else ""
            runs = groups(_texts(format, node.body, values), values.counts[node.scope])
            parts.append(["".join(run) + closing for run in runs])
    return parts[0] if len(parts) == 1 else list(map("".join, zip(*parts, strict=True)))


def _lines(format: Format, line: LayoutLine, values: Values) -> list[str]:
    written = [_alternative(format, line, items, values) for items in line.alternatives]
    if len(written) == 1:
        return written[0]
    return [written[taken][run] for run, taken in enumerate(values.columns[line.taken])]


def _alternative(
    format: Format, line: LayoutLine, items: tuple[Item, ...], values: Values
) -> list[str]:
    columns: list[Iterable[object]] = []
    for item in items:
        if item.word:
            columns.append([item.word] * values.total(line.scope))
        elif item.length:
            counts = values.counts[format.variables[item.name].scope]
            runs = groups(values.columns[item.name], counts)
            columns.append([" ".join(map(str, run)) for run in runs])
        else:
            columns.append(values.columns[item.name])
    rows = zip(*columns, strict=True)
    if len(items) > 1 and any(item.length for item in items):  # An empty array takes no space.
        return [" ".join(filter(None, map(str, row))) + "\n" for row in rows]
    template = " ".join(["%s"] * len(items)) + "\n"
    return [template % row for row in rows]
