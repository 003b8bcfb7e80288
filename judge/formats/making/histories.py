"""Choosing the alternatives of lines where the lines before decide which are allowed."""

from collections import Counter
from typing import Any

from judge.formats.evaluation import groups
from judge.formats.making.steps import Step
from judge.formats.making.style import Style
from judge.formats.model import Column, Expr, Values
from judge.formats.operations import ELEMENTWISE


def is_about_history(check: Expr, step: Step) -> bool:
    """Whether it speaks only of which lines came, like `before("1") > 0 if line("2")`."""
    ops = {part.op for part in check.walk()}
    plain = {"before", "if", "name", "constant", "position", "+", "-", "==", "<", "<=", ">", ">="}
    terms = [part.args[0] for part in check.walk() if part.op == "before"]
    counts_lines = all(term.op == "==" and term.args[0].op == "name" for term in terms)
    return check.names() == [step.name] and ops <= plain and counts_lines and bool(check.scope)


def with_allowed_lines(step: Step, style: Style, values: Values, column: Column) -> Column:
    result = []
    for run in groups(column, values.counts[step.scope]):
        earlier: Counter[int] = Counter()
        for wished in run:
            taken = wished
            if not _is_allowed(step, wished, earlier):
                allowed = [one for one in step.choices if _is_allowed(step, one, earlier)]
                taken = style.rng.choice(allowed or [wished])
            result.append(taken)
            earlier[taken] += 1
    return result


def _is_allowed(step: Step, taken: int, earlier: Counter[int]) -> bool:
    return all(_value(check, taken, earlier) for check in step.history)


def _value(expr: Expr, taken: int, earlier: Counter[int]) -> Any:
    if expr.op == "constant":
        return expr.value
    if expr.op == "name":
        return taken
    if expr.op == "position":
        return earlier.total() + 1
    if expr.op == "before":
        return earlier[expr.args[0].args[1].value]
    if expr.op == "if":
        return not _value(expr.args[1], taken, earlier) or _value(expr.args[0], taken, earlier)
    return ELEMENTWISE[expr.op](*(_value(part, taken, earlier) for part in expr.args))
