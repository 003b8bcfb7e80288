"""Choosing the alternatives of lines where the lines before decide which are allowed."""

from collections import Counter

from judge.formats.evaluator import evaluate_scalar, groups
from judge.formats.generate.steps import Step
from judge.formats.generate.style import Style
from judge.formats.model import Column, Expr, Values
from judge.formats.operations import Op


def is_about_history(check: Expr, step: Step) -> bool:
    """Whether it speaks only of which lines came, like `before("1") > 0 if line("2")`."""
    ops = {part.op for part in check.walk()}
    plain: set[Op] = {
        "before",
        "if",
        "name",
        "constant",
        "position",
        "+",
        "-",
        "==",
        "<",
        "<=",
        ">",
        ">=",
    }
    terms = [part.args[0] for part in check.walk() if part.op == "before"]
    counts_lines = all(term.op == "==" and term.args[0].op == "name" for term in terms)
    return check.names() == [step.name] and ops <= plain and counts_lines and bool(check.scope)


def with_allowed_lines(step: Step, style: Style, values: Values, column: Column) -> Column:
    """The wished alternatives, with each that the lines before it forbid replaced by another."""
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
    def look_up(part: Expr) -> int:
        if part.op == "position":
            return earlier.total() + 1
        if part.op == "before":
            _, alternative = part.args[0].args
            return earlier[alternative.value]
        return taken

    # A check whose `if` does not apply gives None.
    return all(evaluate_scalar(check, look_up) is not False for check in step.history)
