"""Comparing a run with a saved one."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.landmarks import project_root
from judge.process.policy import lineage
from judge.results.records import CaseResult, Change, RunResult, SolutionResult
from judge.results.verdict import Verdict

# A case is slower when it takes this many times as long, plus this much.
SLOWDOWN_FACTOR, SLOWDOWN_MS = 1.5, 50


class Baseline:
    """A saved run, in which a solution is found at once."""

    def __init__(self, run: RunResult | None) -> None:
        self.results = run.results if run else ()
        self._by_identity = {old.identity: old for old in self.results if old.identity}
        self._by_path = {old.solution: old for old in self.results}

    def find(self, now: SolutionResult) -> SolutionResult | None:
        by_path = self._by_path.get(now.solution)
        if by_path and not (by_path.identity and now.identity):
            return by_path
        return self._by_identity.get(now.identity)


def _digests(case: CaseResult) -> list[str]:
    return [digest for digest in (case.digest, case.sealed_digest) if digest]


class Recorded:
    """What a baseline says about one solution. Cases are known by their content."""

    def __init__(self, result: SolutionResult | None) -> None:
        self.result = result
        cases = result.cases if result else ()
        self._by_content = {digest: case for case in cases for digest in _digests(case)}
        self._by_name_and_content = {
            (case.name, digest): case for case in cases for digest in _digests(case)
        }
        self._timed_out = any(case.verdict == Verdict.TLE for case in cases)

    def earlier(self, case: CaseResult) -> CaseResult | None:
        for digest in _digests(case):
            named = self._by_name_and_content.get((case.name, digest))
            if found := named or self._by_content.get(digest):
                return found
        return None

    def excuses(self, case: CaseResult) -> bool:
        earlier = self.earlier(case)
        if earlier is None or case.verdict in (Verdict.JE, Verdict.SKIP):
            return False
        # Of a case that was skipped behind a TLE, all that is known is that it may be slow too.
        if earlier.verdict == Verdict.SKIP:
            return self._timed_out and case.verdict == Verdict.TLE
        return case.verdict == earlier.verdict

    def is_slower(self, case: CaseResult) -> bool:
        earlier = self.earlier(case)
        return (
            earlier is not None
            and case.verdict == earlier.verdict == Verdict.AC
            and case.cpu_ms > earlier.cpu_ms * SLOWDOWN_FACTOR + SLOWDOWN_MS
        )


def require_complete(saved: RunResult, name: str) -> None:
    if saved.incomplete:
        raise JudgeError(
            f"{name}: the run that saved this result was interrupted, so it cannot be a baseline. "
            "Save a whole run with --json."
        )


def against_baseline(run: RunResult, saved: RunResult, searched: Iterable[Path] = ()) -> RunResult:
    """`searched` are the paths in which the run looked for solutions."""
    baseline = Baseline(saved)
    results, changes, matched = [], list[Change](), set()
    for result in run.results:
        old = baseline.find(result)
        matched.add(id(old))
        result = replace(result, baseline_score=_comparable_score(old, result))
        if old and result.reused and result.cases == old.cases and result.is_whole:
            # Nothing has changed, so the cases need not be matched one by one.
            results.append(replace(result, excused=bool(result.surprise)))
            continue
        recorded = Recorded(old)
        cases = tuple(_marked(case, recorded) for case in result.cases)
        result = replace(result, cases=cases, excused=_is_excused(result, recorded))
        results.append(result)
        changes += _changes(result, recorded)
    if run.shard is None:
        unmatched = [old for old in baseline.results if id(old) not in matched]
        changes += [Change("vanished", old.solution) for old in _vanished(unmatched, searched)]
    return replace(run, results=tuple(results), changes=tuple(changes))


def _vanished(
    unmatched: list[SolutionResult], searched: Iterable[Path]
) -> Iterator[SolutionResult]:
    """Deleted, or no longer taken for a solution. The run was not asked to judge the others."""
    folders, project = set(map(os.path.abspath, searched)), project_root(Path.cwd())
    for old in unmatched:
        places = [os.path.abspath(old.solution)]
        if old.identity:  # The baseline may have been saved from another working directory.
            places.append(os.path.join(project, old.identity.removeprefix(f"{old.problem}:")))
        existing = [os.path.normpath(place) for place in places if os.path.lexists(place)]
        if not existing or not folders.isdisjoint(lineage(existing[0])):
            yield old


def _marked(case: CaseResult, recorded: Recorded) -> CaseResult:
    return replace(case, excused=recorded.excuses(case)) if case.failed else case


def _comparable_score(old: SolutionResult | None, now: SolutionResult) -> float | None:
    """None if the baseline's score is only a floor, or the problem's points have changed."""
    if old is None or old.score is None or now.score is None or old.max_score != now.max_score:
        return None
    return old.score if old.is_whole and old.has_score else None


def _is_excused(result: SolutionResult, recorded: Recorded) -> bool:
    if result.lost_points:
        return False
    if not result.surprise or recorded.result is None or result.verdict == Verdict.JE:
        return False
    if result.verdict == Verdict.CE:
        return recorded.result.verdict == Verdict.CE and all(map(recorded.earlier, result.cases))
    verdicts = {case.verdict for case in result.cases}
    stopped_as_meant = result.expectation.is_met_by_timeout and Verdict.TLE in verdicts
    if Verdict.SKIP in verdicts and not stopped_as_meant:
        return False  # What was not run is never an excuse.
    if not result.unexpected:
        return result.surprise == recorded.result.missed_expectation
    return all(map(recorded.excuses, result.unexpected))


def _changes(result: SolutionResult, recorded: Recorded) -> Iterator[Change]:
    solution, old = result.solution, recorded.result
    if old is None:
        yield Change("new", solution)
    if not result.ok:
        cases = [case for case in result.unexpected if not recorded.excuses(case)]
        if result.lost_points:
            yield Change("newly failing", solution, note=result.lost_points)
        yield from (Change("newly failing", solution, case.name, case.verdict) for case in cases)
        if not (cases or result.lost_points):
            yield Change("newly failing", solution, note=result.surprise)
    if old is None:
        return
    is_whole = not result.is_partial
    if old.missed_expectation and not old.unexpected and not result.surprise and is_whole:
        yield Change("fixed", solution, note=f"was: {old.missed_expectation}")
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
    if not is_whole:
        return
    names = {case.name for case in result.cases}
    digests = {digest for case in result.cases for digest in _digests(case)}
    for case in old.cases:
        if case.name not in names and digests.isdisjoint(_digests(case)):
            yield Change("vanished", solution, case.name)
