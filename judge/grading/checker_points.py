"""Reading the points that a checker or an interactor gives, in either protocol."""

import math
import re
from dataclasses import dataclass

from judge.problem.scoring import Marking

_PERCENT = 100
_GIVES_POINTS = 7
_PC_BASES = (0, 50)  # `_pc(n)` exits with n, or under -DTESTSYS with 50 + n.
_ROUNDING = 1e-9  # testlib prints ten decimals.


class BadRuling(Exception):
    """The message completes "the checker failed: ..."."""


@dataclass(frozen=True)
class Mark:
    share: float | None = None  # Of what the case is worth.
    points: float | None = None  # In place of what the case is worth.


def testlib_mark(stderr: str, exit_code: int, marking: Marking | None) -> Mark | None:
    """Stderr may echo what the solution printed, so it counts only where the exit code agrees."""
    if _is_partly_correct(stderr, exit_code):
        _require_scoring(marking)
        percent = _agreed(r"(?m)^partially correct \((\d+)\)", stderr)
        return Mark(share=_number(percent, _PERCENT, "_pc") / _PERCENT)
    if exit_code == 0 and re.match(r"points (\d+\.\d+|\d+\s*\Z)", stderr):
        raise BadRuling(f"it gave points, and must then exit with {_GIVES_POINTS}")
    if exit_code != _GIVES_POINTS:
        return None
    full = _require_scoring(marking).full
    points = _agreed(r"(?m)^points +(\S+)", stderr)
    if not full:  # Nothing says what a perfect output gets.
        return Mark(share=float(_number(points, None, "points") > 0))
    share = _number(points, full, "points") / full
    return Mark(share=1.0 if share > 1 - _ROUNDING else share)


def _is_partly_correct(stderr: str, exit_code: int) -> bool:
    """Whether the checker called testlib's `_pc`.

    `_pc(1)` exits with 1, as a wrong answer does, so the first message on stderr has to tell.
    """
    first = re.search(r"(?m)^(?:ok|wrong |FAIL|points |partially correct \((\d{1,9})\))", stderr)
    if first is None or first[1] is None:
        return False
    return any((base + int(first[1])) % 256 == exit_code for base in _PC_BASES)


def _agreed(pattern: str, stderr: str) -> str:
    values: set[str] = set(re.findall(pattern, stderr))
    if len(values) != 1:
        raise BadRuling("stderr must give its points once, in a line such as `points 0.5`")
    return values.pop()


def icpc_mark(
    score: str | None, multiplier: str | None, marking: Marking | None, *, accepted: bool
) -> Mark | None:
    """From the contents of `score.txt` and `score_multiplier.txt`, where it wrote them."""
    if score is None and multiplier is None:
        if accepted and marking and marking.is_required:
            raise BadRuling("it accepted the output and wrote no score.txt")
        return None
    marking = _require_scoring(marking)
    if not accepted:
        raise BadRuling("it rejected the output and gave it a score")
    if score is not None and multiplier is not None:
        raise BadRuling("it wrote both score.txt and score_multiplier.txt")
    if score is not None:
        least = -math.inf if marking.may_be_negative else 0
        return Mark(points=_number(score, marking.full, "score.txt", least))
    if marking.is_required:
        raise BadRuling("it wrote score_multiplier.txt for a case that has no maximum score")
    return Mark(share=_number(multiplier or "", 1, "score_multiplier.txt"))


def _require_scoring(marking: Marking | None) -> Marking:
    if marking is None:
        raise BadRuling("it gave points for a case that no subtask or group scores")
    return marking


def _number(text: str, most: float | None, what: str, least: float = 0) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    limit = math.inf if most is None else most
    if not (math.isfinite(value) and least <= value <= limit * (1 + _ROUNDING)):
        wanted = "a number"
        if most is not None:
            wanted += f" from {least:g} to {most:g}"
        elif least == 0:
            wanted += " that is not negative"
        raise BadRuling(f"{what} must be {wanted}, and is '{text.strip()[:20]}'")
    return min(value, limit)
