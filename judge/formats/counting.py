"""Working out a count while an input is being read, from the values so far."""

from typing import Any

from judge.formats.evaluation import NO_VALUE
from judge.formats.model import Column, Expr, Format, Line, Repeat, Scope
from judge.formats.operations import AGGREGATES, ELEMENTWISE


class Misfit(Exception):
    """The input does not have the lines of the format, so reading cannot go on."""

    def __init__(self, cause: str, node: Line | Repeat, **facts: Any) -> None:
        self.cause = cause
        self.node = node
        self.facts = facts


class Progress:
    """What has been read, and where reading is in each open repetition."""

    def __init__(
        self, format: Format, columns: dict[str, Column], counts: dict[Scope, list[int]]
    ) -> None:
        self.format, self.columns, self.counts = format, columns, counts
        self.positions = [1]
        self.places = [0]  # Which of all the runs of its scope this is.

    def count(self, expr: Expr, node: Line | Repeat) -> int:
        try:
            count = self._value(expr)
            if count >= 0 and count.denominator == 1:
                return int(count)
        except NO_VALUE:
            pass
        raise Misfit("count", node, count=expr)

    def _value(self, expr: Expr) -> Any:
        if expr.op == "name":
            variable = self.format.variables[expr.value]
            is_sparse = len(variable.line.alternatives) > 1 and not variable.is_array
            value = self.columns[expr.value][-1 if is_sparse else self.places[len(expr.scope)]]
            if isinstance(value, str) and variable.type in ("integer", "real"):
                raise ValueError
            return value
        if expr.op == "constant":
            return expr.value
        if expr.op == "position":
            return self.positions[len(expr.scope)]
        if expr.op in AGGREGATES:
            return AGGREGATES[expr.op](self._latest_run(expr.args[0]))
        return ELEMENTWISE[expr.op](*map(self._value, expr.args))

    def _latest_run(self, name: Expr) -> Column:
        column, counts = self.columns[name.value], self.counts[name.scope]
        run = self.places[len(name.scope) - 1]
        end = len(column) - sum(counts[run + 1 :])
        return column[end - counts[run] : end]
