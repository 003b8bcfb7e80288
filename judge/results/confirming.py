"""When a case is run again, what the two runs mean together, and when a solution stops early."""

from dataclasses import dataclass, replace

from judge.results.expectation import Expectation
from judge.results.records import CaseResult
from judge.results.verdict import TIME_MARGIN, Verdict

# Load does not make a run take more than this many times as long.
_MAX_SLOWDOWN = 3
_TIMEOUTS_UNDER_RUN, _TIMEOUTS_UNDER_VERIFY = 3, 1


@dataclass(frozen=True)
class History:
    """What a solution's earlier cases have shown."""

    failures: int = 0
    timeouts: int = 0
    has_regressed: bool = False
    overload_repeated: bool = False  # A TLE or a kill happened again in a run alone.
    overload_vanished: bool = False

    def after(self, result: CaseResult, *, is_regression: bool) -> History:
        if not result.failed:
            return self
        return replace(
            self,
            failures=self.failures + 1,
            timeouts=self.timeouts + (result.verdict == Verdict.TLE),
            has_regressed=self.has_regressed or is_regression,
        )

    def after_second_run(self, first: CaseResult, alone: CaseResult) -> History:
        if not may_be_load(first):
            return self
        if may_be_load(alone):
            return replace(self, overload_repeated=True)
        return replace(self, overload_vanished=True)


def may_be_load(result: CaseResult) -> bool:
    """A busy machine slows a program down, and one that is out of memory kills it."""
    return result.verdict == Verdict.TLE or result.signal == "SIGKILL"


def needs_second_run(
    result: CaseResult, history: History, time_limit: float, *, is_regression: bool
) -> bool:
    if result.verdict in (Verdict.SKIP, Verdict.JE):
        return False
    if abs(result.cpu_ms / 1000 / time_limit - 1) < TIME_MARGIN:
        return True
    if is_regression and not history.has_regressed:
        return True
    if may_be_load(result):
        return history.overload_vanished or not history.overload_repeated
    return result.failed and not history.failures


def reconcile(first: CaseResult, alone: CaseResult, time_limit: float) -> CaseResult:
    """The result of a case that was run again alone. That overturns only what load explains.

    With a limit of 2 s:

        first   alone         result
        TLE     AC in 1.9 s   AC
        TLE     AC in 0.1 s   TLE, flaky, unless the first run was seen to wait for a core
        WA      AC            WA, flaky
    """
    if Verdict.JE in (first.verdict, alone.verdict):
        return alone
    if not first.failed:
        return replace(alone, flaky=alone.failed and not may_be_load(alone))
    if may_be_load(first) and (may_be_load(alone) or _load_explains(first, alone, time_limit)):
        return alone
    return first if alone.verdict == first.verdict else replace(first, flaky=True)


def _load_explains(first: CaseResult, alone: CaseResult, time_limit: float) -> bool:
    if first.verdict != Verdict.TLE:
        return True
    if first.has_other_fault and not alone.failed:
        return False
    return first.waited_for_core or alone.cpu_ms / 1000 >= time_limit / _MAX_SLOWDOWN


def timeouts_before_stopping(
    expectation: Expectation, *, verifying: bool, all_cases: bool, is_recorded: bool
) -> int | None:
    """After how many TLEs a solution's other cases are skipped. None means never.

    `is_recorded` says that the result will be saved, compared or scored.
    """
    if all_cases or expectation.needs_every_case:
        return None
    if expectation.is_met_by_timeout:
        return 1
    if is_recorded:
        return None
    return _TIMEOUTS_UNDER_VERIFY if verifying else _TIMEOUTS_UNDER_RUN
