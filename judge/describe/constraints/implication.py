"""Whether a rule says no more than others have said."""

from collections.abc import Sequence

from judge.formats.model import Expr
from judge.formats.operations import MIRRORED


def is_implied(check: Expr, known: Sequence[Expr]) -> bool:
    """It follows chains of bounds: `2 <= K <= N` implies `N >= 1`. It may miss other reasons."""
    if check in known or (check.op == "==" and check.args[0] == check.args[1]):
        return True
    goal = _ascending(check)
    if goal.op not in ("<", "<="):
        return False
    steps = [step for step in map(_ascending, known) if step.op in ("<", "<=")]
    low, high = goal.args
    # Each is at least `low`, and strictly so if it is paired with True.
    reached = [(low, False)]
    for value, is_strict in reached:
        above = [(step.args[1], step.op == "<") for step in steps if step.args[0] == value]
        if value.op == "constant":
            numbers = [
                side for step in (*steps, goal) for side in step.args if side.op == "constant"
            ]
            above += [(one, True) for one in numbers if one.value > value.value]
        onward = [(one, is_strict or rises) for one, rises in above]
        reached += [one for one in dict.fromkeys(onward) if one not in reached]
    return (high, True) in reached or (goal.op == "<=" and (high, False) in reached)


def _ascending(check: Expr) -> Expr:
    if check.op in (">", ">="):
        return check._replace(op=MIRRORED[check.op], args=check.args[::-1])
    return check
