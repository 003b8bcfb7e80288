"""Comparing a run with a saved one."""

from collections.abc import Iterator
from dataclasses import replace

from judge.grading.results import CaseResult, Change, RunResult, SolutionResult
from judge.grading.verdict import Verdict

# A case is slower when it takes this many times as long, plus this much.
SLOWDOWN_FACTOR, SLOWDOWN_MS = 1.5, 50
_EITHER_LIMIT = {Verdict.TLE, Verdict.MLE}


def _is_same(old: SolutionResult, new: SolutionResult) -> bool:
    return (
        old.identity == new.identity
        if old.identity and new.identity
        else old.solution == new.solution
    )


class Recorded:
    """What a baseline says about one solution. Cases are known by their content."""

    def __init__(self, baseline: RunResult | None, now: SolutionResult) -> None:
        results = baseline.results if baseline else ()
        self.result = next((result for result in results if _is_same(result, now)), None)
        cases = [case for case in (self.result.cases if self.result else ()) if case.digest]
        self._by_content = {case.digest: case for case in cases}
        self._by_name_and_content = {(case.name, case.digest): case for case in cases}

    def earlier(self, case: CaseResult) -> CaseResult | None:
        named = self._by_name_and_content.get((case.name, case.digest))
        return named or self._by_content.get(case.digest)

    def excuses(self, case: CaseResult) -> bool:
        earlier = self.earlier(case)
        if earlier is None or Verdict.JE in (case.verdict, earlier.verdict):
            return False
        if case.verdict == Verdict.SKIP:
            return earlier.verdict != Verdict.AC
        return case.verdict == earlier.verdict or {case.verdict, earlier.verdict} == _EITHER_LIMIT

    def is_slower(self, case: CaseResult) -> bool:
        earlier = self.earlier(case)
        return (
            earlier is not None
            and case.verdict == earlier.verdict == Verdict.AC
            and case.cpu_ms > earlier.cpu_ms * SLOWDOWN_FACTOR + SLOWDOWN_MS
        )


def against_baseline(run: RunResult, baseline: RunResult) -> RunResult:
    results, changes = [], list[Change]()
    for result in run.results:
        recorded = Recorded(baseline, result)
        result = replace(result, excused=_is_excused(result, recorded))
        results.append(result)
        changes += _changes(result, recorded)
    if run.shard is None:
        gone = [
            old.solution
            for old in baseline.results
            if not any(_is_same(old, result) for result in run.results)
        ]
        changes += [Change("vanished", solution) for solution in gone]
    return replace(run, results=tuple(results), changes=tuple(changes))


def _is_excused(result: SolutionResult, recorded: Recorded) -> bool:
    if not result.surprise or recorded.result is None or result.verdict == Verdict.JE:
        return False
    skipped = [case for case in result.cases if case.verdict == Verdict.SKIP]
    if result.verdict == Verdict.CE:
        return recorded.result.verdict == Verdict.CE and all(map(recorded.excuses, skipped))
    if not result.unexpected:
        return result.surprise == recorded.result.surprise and result.verdict != Verdict.SKIP
    return all(map(recorded.excuses, [*result.unexpected, *skipped]))


def _changes(result: SolutionResult, recorded: Recorded) -> Iterator[Change]:
    solution, old = result.solution, recorded.result
    if old is None:
        yield Change("new", solution)
    if not result.ok:
        cases = [case for case in result.unexpected if not recorded.excuses(case)]
        yield from (Change("newly failing", solution, case.name, case.verdict) for case in cases)
        if not cases:
            yield Change("newly failing", solution, note=result.surprise)
    if old is None:
        return
    is_whole = not result.is_partial
    if old.surprise and not old.unexpected and not result.surprise and is_whole:
        yield Change("fixed", solution, note=f"was: {old.surprise}")
    old_names = {case.name for case in old.cases}
    for case in result.cases:
        earlier = recorded.earlier(case)
        if earlier is None and case.verdict != Verdict.JE:
            yield Change("new", solution, case.name, "changed" if case.name in old_names else "")
        elif earlier and case.verdict == Verdict.AC and earlier.failed:
            yield Change("fixed", solution, case.name, f"was {earlier.verdict}")
        elif earlier and recorded.is_slower(case):
            note = f"{earlier.cpu_ms:.0f} ms, now {case.cpu_ms:.0f} ms"
            yield Change("slower", solution, case.name, note)
    names, digests = {case.name for case in result.cases}, {case.digest for case in result.cases}
    for case in old.cases if is_whole else ():
        if case.name not in names and case.digest not in digests:
            yield Change("vanished", solution, case.name)
