"""The order in which a stress search tries the candidates of a format.

They come in rounds, and a round holds some of each origin. So cheap inputs come first, and the
largest come soon after. The seed decides the inputs of each origin. The clock only decides when an
origin has had its share of the time, and which families are tried at the bounds.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from judge.process.worker import Worker
from judge.search.candidate import Candidate, Origin
from judge.search.supply import Supply
from judge.search.trial import Trial

# These pay for starting the programs, which takes long on a busy machine. So their time is charged
# to no origin, and they are tried even if it runs out.
FIRST_INPUTS = 12

# Calling it makes a candidate.
Job = Callable[[Worker], Candidate]


class _Allowance(NamedTuple):
    per_round: int
    share: float  # Of the time, relative to the other origins that still have inputs.


# Tuned on the wrong AtCoder submissions of `benchmarks/hidden_bugs.py`, and on `benchmarks/wrong/`.
_WHEN_COMPARING = {
    Origin.TINY: _Allowance(130, 0.17),
    Origin.SMALL: _Allowance(80, 0.12),
    Origin.LOOSENED: _Allowance(110, 0.2),
    Origin.WIDENED: _Allowance(60, 0.2),
    Origin.UNUSUAL: _Allowance(20, 0.04),
    Origin.EDITED: _Allowance(60, 0.1),
    Origin.HINTED: _Allowance(50, 0.08),
    Origin.MEDIUM: _Allowance(50, 0.13),
    Origin.LARGE: _Allowance(5, 0.1),
    Origin.LARGER: _Allowance(1, 0.08),
    Origin.MAX: _Allowance(1, 0.22),
}
# With no reference only crashes and limits can be found, and those favour large inputs. A crash
# on an unusual input would mean little, with no other program to show that it can be answered.
_WHEN_ONLY_RUNNING = {
    Origin.TINY: _Allowance(80, 0.1),
    Origin.SMALL: _Allowance(60, 0.1),
    Origin.LOOSENED: _Allowance(60, 0.1),
    Origin.WIDENED: _Allowance(30, 0.1),
    Origin.EDITED: _Allowance(10, 0.02),
    Origin.HINTED: _Allowance(10, 0.02),
    Origin.MEDIUM: _Allowance(30, 0.06),
    Origin.LARGE: _Allowance(24, 0.2),
    Origin.MAX: _Allowance(3, 0.5),
}
_TURNS_OF_EACH_FAMILY = 6  # After so many at a large size, the time is better spent on others.
_REPEATS_WHEN_EXHAUSTED = 400
_PARTS_OF_A_ROUND = 10


class Rounds:
    def __init__(self, supply: Supply, seconds: float | None, *, compares: bool) -> None:
        """`seconds` is the time of all the workers together."""
        self._supply, self._seconds, self._compares = supply, seconds, compares
        allowances = _WHEN_COMPARING if compares else _WHEN_ONLY_RUNNING
        self._active = {origin: one for origin, one in allowances.items() if supply.offers(origin)}
        self._drawn: Counter[Origin] = Counter()
        self._repeats_in_a_row: Counter[Origin] = Counter()
        self._seen: set[int] = set()
        self._tried_at_bounds: Counter[str] = Counter()
        # Workers write these.
        self._lock = threading.Lock()
        self._spent = dict.fromkeys(self._active, 0.0)
        self._seconds_by_family: dict[str, float] = {}

    @property
    def has_run_dry(self) -> bool:
        """Whether the small inputs only repeat themselves."""
        return self._active.keys().isdisjoint((Origin.TINY, Origin.SMALL))

    def note(self, trial: Trial, seconds: float) -> None:
        """Learn from a trial that took so long. Any thread may call this."""
        candidate = trial.candidate
        with self._lock:
            self._spent[candidate.origin] += seconds
            if candidate.origin == Origin.LARGE:
                family = candidate.family
                slowest = max(trial.cpu_seconds, self._seconds_by_family.get(family, 0))
                self._seconds_by_family[family] = slowest

    def jobs(self) -> Iterator[Job]:
        for number in count():
            drawn_before = self._drawn.total()
            for origin in self._order_of_round(number):
                if origin not in self._active or not self._has_time(origin):
                    continue
                job = self._heavy(origin) if origin.is_heavy else self._cheap(origin)
                if job:
                    yield job
                else:
                    del self._active[origin]
            if number and self._drawn.total() == drawn_before:
                if not self._active or self._seconds is None:
                    return
                self._seconds *= 1.2  # All have had their share, and there is time left.

    def _order_of_round(self, number: int) -> list[Origin]:
        """Cheap origins are mixed, so that even a slow program meets each of them."""
        order = [Origin.TINY] * FIRST_INPUTS if number == 0 else []
        for _ in range(_PARTS_OF_A_ROUND):
            for origin, allowance in self._active.items():
                if not origin.is_heavy:
                    order += [origin] * (allowance.per_round // _PARTS_OF_A_ROUND)
        for origin, allowance in self._active.items():
            is_put_off = origin == Origin.MAX and number == 0 and self._compares
            if origin.is_heavy and not is_put_off:
                order += [origin] * allowance.per_round
        return order

    def _has_time(self, origin: Origin) -> bool:
        """The time that exhausted origins did not use is shared among the others."""
        if self._seconds is None:
            return True
        used_by_exhausted = sum(self._spent[one] for one in self._spent.keys() - self._active)
        to_share = max(self._seconds - used_by_exhausted, self._seconds / 10)
        shares = sum(allowance.share for allowance in self._active.values())
        return self._spent[origin] <= to_share * self._active[origin].share / shares

    def _cheap(self, origin: Origin) -> Job | None:
        candidate = self._untried(origin)
        return (lambda _: candidate) if candidate else None

    def _untried(self, origin: Origin) -> Candidate | None:
        """None if there seem to be no more."""
        while self._repeats_in_a_row[origin] < _REPEATS_WHEN_EXHAUSTED:
            candidate = self._supply.make(origin, self._drawn[origin])
            self._drawn[origin] += 1
            if hash(candidate.text) not in self._seen:
                self._seen.add(hash(candidate.text))
                self._repeats_in_a_row[origin] = 0
                return candidate
            self._repeats_in_a_row[origin] += 1
            if self._supply.why_hard_to_make():
                return candidate  # Hundreds more tries here would take the search past its time.
        return None

    def _heavy(self, origin: Origin) -> Job | None:
        """It is made by the worker, so that the others need not wait."""
        families, index = self._supply.families, self._drawn[origin]
        if index >= _TURNS_OF_EACH_FAMILY * len(families):
            return None
        self._drawn[origin] += 1
        family = ""
        if origin == Origin.LARGER:
            family = families[-index % len(families)] if index % 2 else "random"
        elif origin == Origin.MAX:
            family = self._next_at_bounds(prefers_slow=not self._compares or index % 3 == 2)
            index = self._tried_at_bounds[family] * len(families)
            self._tried_at_bounds[family] += 1
        return lambda _: self._supply.make(origin, index, family)

    def _next_at_bounds(self, prefers_slow: bool) -> str:
        """The family that has been tried least there, and that was slowest at a modest size."""
        with self._lock:
            seconds = dict(self._seconds_by_family) if prefers_slow else {}
        families = self._supply.families
        return min(families, key=lambda one: (self._tried_at_bounds[one], -seconds.get(one, 0)))
