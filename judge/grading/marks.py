"""Reading the points that a checker or an interactor gives, in either protocol."""

import math
import re
from dataclasses import dataclass

from judge.problem.scoring import Marking

_PERCENT = 100
_ROUNDING = 1e-9  # testlib prints ten decimals.


class BadRuling(Exception):
    """The message completes "the checker failed: ..."."""


@dataclass(frozen=True)
class Mark:
    share: float | None = None  # Of what the case is worth.
    points: float | None = None  # In place of what the case is worth.


def testlib_mark(stderr: str, exit_code: int, marking: Marking | None) -> Mark | None:
    """`_pc(n)` exits with n, so only its message tells it from any other ruling."""
    partial = re.search(r"(?m)^partially correct \((\S*)\)", stderr)
    points = re.search(r"(?m)^points +([-+.\d]\S*|nan|inf)(?!\S)", stderr)
    if partial:
        _require_scoring(marking)
        return Mark(share=_number(partial[1], _PERCENT, "_pc") / _PERCENT)
    # Some builds of testlib exit with 0 after giving points.
    if not (exit_code == 7 or (exit_code == 0 and points)):
        return None
    full = _require_scoring(marking).full
    if not points:
        raise BadRuling("exit code 7 needs a line such as `points 0.5` on stderr")
    if not full:  # Nothing says what a perfect output gets.
        return Mark(share=float(_number(points[1], None, "points") > 0))
    share = _number(points[1], full, "points") / full
    return Mark(share=1.0 if share > 1 - _ROUNDING else share)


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
        return Mark(points=_number(score, marking.full, "score.txt"))
    if marking.is_required:
        raise BadRuling("it wrote score_multiplier.txt for a case that has no maximum score")
    return Mark(share=_number(multiplier or "", 1, "score_multiplier.txt"))


def _require_scoring(marking: Marking | None) -> Marking:
    if marking is None:
        raise BadRuling("it gave points for a case that no subtask or group scores")
    return marking


def _number(text: str, most: float | None, what: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    limit = math.inf if most is None else most
    if not (math.isfinite(value) and 0 <= value <= limit * (1 + _ROUNDING)):
        wanted = "that is not negative" if most is None else f"from 0 to {most:g}"
        raise BadRuling(f"{what} must be a number {wanted}, and is '{text.strip()[:20]}'")
    return min(value, limit)
