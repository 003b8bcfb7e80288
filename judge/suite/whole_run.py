"""`run` and `verify` from start to end: plan, build, judge, and compare with the baseline."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError, describe_error, located
from judge.grading.builds import Builds
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.problem.folder import missing_answers
from judge.problem.landmarks import absolute
from judge.problem.lookup import NoProblem
from judge.process.worker import Worker
from judge.results.baseline import against_baseline, require_complete
from judge.results.events import Planned, Replayed, Started, Status
from judge.results.records import CaseResult, RunResult, SolutionResult, Unjudged
from judge.results.verdict import Verdict
from judge.suite.planning import Assignment, NothingSelected, Planner, with_advice
from judge.suite.schedule import Schedule
lazy from judge.grading.replays import line_at_timeout, line_of_crash
lazy from judge.results.shards import share_of
lazy from judge.suite.fingerprint import digest_of
lazy from judge.suite.reuse import Reuse
lazy from judge.suite.roster import Roster, enrol

_INTERRUPTION = "the run was interrupted, so its result is incomplete. Run it again."
NOTHING_JUDGED = RunResult((), (_INTERRUPTION,), incomplete=True)


class Interrupted(KeyboardInterrupt):
    """A signal ended the run. What had been judged by then is in `run`."""

    def __init__(self, run: RunResult) -> None:
        self.run = run


def judge_paths(
    session: Session,
    paths: Sequence[Path],
    *,
    is_recorded: bool,
    first: Collection[str] = (),
    replays: bool = False,
    submitted: Roster | None = None,
) -> RunResult:
    """What cannot be judged raises JudgeError; when verifying, it joins the result's errors.

    A run that `is_recorded` can serve as a baseline. The cases named in `first` are run first.
    With `replays`, a crash or a timeout is run again afterwards to find its line.
    What is `submitted` is judged in place of the paths, and must get AC wherever it lies.
    """
    baseline = session.options.baseline
    if baseline:
        require_complete(baseline, "the baseline")
    work = _Work(session, is_recorded=is_recorded)
    try:
        work.plan(paths, submitted)
        work.build()
        work.judge(first, replays=replays)
        run = work.result()
        if baseline is None:
            return run
        # Under -k, a solution may be left out because none of its cases is selected.
        searched = [] if session.options.patterns else work.searched
        return against_baseline(run, baseline, searched)
    except KeyboardInterrupt:
        raise Interrupted(work.result_so_far()) from None


class _Work:
    """The stages of one run. Each solution keeps its number from planning on."""

    def __init__(self, session: Session, *, is_recorded: bool) -> None:
        self._session, self._options, self._is_recorded = session, session.options, is_recorded
        self._assignments: dict[int, Assignment] = {}
        self._reused: dict[int, SolutionResult] = {}
        self._errors: list[str] = []
        self._unjudged: list[Unjudged] = []
        self._schedule: Schedule | None = None
        self.searched: Collection[Path] = ()
        self._reuse: Reuse | None = None
        if is_recorded or session.options.shard:
            self._reuse = Reuse(session)

    def plan(self, paths: Sequence[Path], submitted: Roster | None) -> None:
        planner = Planner(
            self._session, is_recorded=self._is_recorded, all_must_pass=submitted is not None
        )
        if self._session.verifying:
            roster = submitted or enrol(paths, self._session)
            roster.require_entries()
            for note in roster.notes:
                self._session.emit(Status(note, lasting=True))
            planned = self._plan_all_found(planner, roster)
            self.searched = roster.searched
        else:
            planned = [planner.plan(path) for path in dict.fromkeys(map(absolute, paths))]
        for number, assignment in enumerate(planned):
            numbered = replace(assignment.empty_result, index=number)
            self._assignments[number] = replace(assignment, empty_result=numbered)
        for problem, indexes in {one.problem: one.case_indexes for one in planned}.items():
            self._errors += problem.unsupported
            self._errors += missing_answers(problem, (problem.cases[index] for index in indexes))

    def _plan_all_found(self, planner: Planner, roster: Roster) -> list[Assignment]:
        planned, unselected = [], []
        for entry in roster.entries:
            try:
                if entry.fault:
                    raise JudgeError(entry.fault)
                planned.append(planner.plan(entry.path, entry.author))
            except NothingSelected as error:
                unselected.append(str(error))
                self._leave_out(entry.author, entry.problem)
            except NoProblem as error:
                advice = "If it is no solution, list it under `exclude` in judge.toml."
                self._leave_out(entry.author, entry.problem, f"{error} {advice}")
            except (JudgeError, OSError) as error:
                self._leave_out(entry.author, entry.problem, describe_error(error))
        if not planned:
            self._errors += unselected
        return with_advice(planned)

    def _leave_out(self, author: str, problem: str, error: str = "") -> None:
        if error and error not in self._errors[-1:]:  # One file may hold back two marks.
            self._errors.append(error)
        if author:
            self._unjudged.append(Unjudged(author, problem, error))

    def build(self) -> None:
        """Every shard builds every solution: only a build shows all the files that it includes."""
        unbuilt = {}
        for number, assignment in self._assignments.items():
            carried = self._reuse.carried_over(assignment) if self._reuse else None
            if carried:
                self._reused[number] = carried
            else:
                unbuilt[number] = assignment
        outcomes = self._session.pool.map(self._built, unbuilt.values())
        for (number, planned), outcome in zip(unbuilt.items(), outcomes, strict=True):
            if isinstance(outcome, str):
                self._leave_out(planned.empty_result.author, planned.problem.name, outcome)
                del self._assignments[number]
            elif self._reuse:
                self._assignments[number] = self._reuse.marked(planned, outcome)
            else:
                self._assignments[number] = outcome

    def _built(self, worker: Worker, assignment: Assignment) -> Assignment | str:
        try:
            return assignment.built(self._session.builds, worker)
        except (JudgeError, OSError) as error:
            if not self._session.verifying:
                raise
            return located(error, assignment.empty_result.solution)

    def judge(self, first: Collection[str], *, replays: bool) -> None:
        session, ready = self._session, []
        session.emit(Planned(sum(bool(self._share(number)) for number in self._assignments)))
        for number, assignment in self._assignments.items():
            if number in self._reused:
                self._announce(self._share_of_reused(number))
                continue
            indexes, cases = self._share(number), assignment.problem.cases
            if first:
                indexes = sorted(indexes, key=lambda index: cases[index].name not in first)
            ready.append(replace(assignment, case_indexes=indexes))
        self._schedule = Schedule(session, ready, is_recorded=self._is_recorded)
        results = self._schedule.judge()
        if replays and not all(result.ok for result in results):
            _replay_failures(session, ready, results)

    def _announce(self, reused: SolutionResult) -> None:
        if not reused.cases:
            return
        self._session.emit(Started(reused, len(reused.cases)))
        if self._options.verbose:
            for case in reused.cases:
                self._session.emit(case)
        self._session.emit(reused)

    def result(self) -> RunResult:
        results = self._results()
        work = ""
        if self._options.shard:
            work = digest_of([result.fingerprint for result in results])
        if self._reuse and self._reuse.fingerprints.has_any_file_changed():
            # Nobody knows which version of the file was judged.
            results = [one if one.reused else replace(one, fingerprint="") for one in results]
        return self._run_of(results, work)

    def result_so_far(self) -> RunResult:
        run = self._run_of([replace(result, fingerprint="") for result in self._results()], "")
        return replace(run, errors=(_INTERRUPTION, *run.errors), incomplete=True)

    def _run_of(self, results: list[SolutionResult], work: str) -> RunResult:
        # A shard has nothing to say about a solution of which it got no case.
        kept = tuple(result for result in results if result.cases)
        errors, unjudged = tuple(dict.fromkeys(self._errors)), tuple(dict.fromkeys(self._unjudged))
        return RunResult(kept, errors, self._options.shard, work, unjudged=unjudged)

    def _results(self) -> list[SolutionResult]:
        """One for each solution. A case that has no result yet is SKIP."""
        judged = {one.index: one for one in self._schedule.results()} if self._schedule else {}
        results = []
        for number, assignment in self._assignments.items():
            if number in self._reused:
                results.append(self._share_of_reused(number))
            else:
                result = judged.get(number, assignment.empty_result)
                results.append(_with_skips(result, assignment, self._share(number)))
        return results

    def _share(self, number: int) -> Sequence[int]:
        indexes = self._assignments[number].case_indexes
        if self._options.shard is None:
            return indexes
        return share_of(indexes, number, self._options.shard)

    def _share_of_reused(self, number: int) -> SolutionResult:
        result = self._reused[number]
        if self._options.shard is None:
            return result
        share = set(self._share(number))
        return replace(result, cases=tuple(case for case in result.cases if case.index in share))


def _with_skips(
    result: SolutionResult, assignment: Assignment, indexes: Sequence[int]
) -> SolutionResult:
    if len(result.cases) == len(indexes):
        return result
    done, problem = {case.index: case for case in result.cases}, assignment.problem
    cases = (
        done.get(index) or CaseResult(problem.cases[index].name, Verdict.SKIP, index=index)
        for index in indexes
    )
    return replace(result, cases=tuple(cases))


def _replay_failures(
    session: Session, assignments: Sequence[Assignment], results: Sequence[SolutionResult]
) -> None:
    """Of each solution, only the failure that its report has explained."""
    by_solution = {assignment.empty_result.solution: assignment for assignment in assignments}
    for result in results:
        if result.ok or not result.unexpected or result.unexpected[0].hidden:
            continue
        if not (result.unexpected[0].signal or result.unexpected[0].verdict == Verdict.TLE):
            continue
        with suppress(JudgeError, CompileError, OSError):  # The verdict stands without it.
            text = _replay(session, by_solution[result.solution], result.unexpected[0])
            if text:
                session.emit(Replayed(text))


def _replay(session: Session, assignment: Assignment, failure: CaseResult) -> str:
    case, source = assignment.problem.cases[failure.index], assignment.source
    if failure.verdict == Verdict.TLE and assignment.solution:
        session.emit(Status(f"replaying {case.name} to see where the time goes"))
        return line_at_timeout(session.worker, assignment.solution, case)
    has_sanitizers = any("-fsanitize" in flag for flag in source.language.debug_flags)
    if failure.signal and has_sanitizers and not session.options.debug:
        builds = Builds(replace(session.options, debug=True), session.finder, session.emit)
        sanitized = builds.solution(session.worker, source, assignment.problem)
        session.emit(Status(f"replaying {case.name} with sanitizers"))
        return line_of_crash(session.worker, sanitized, case)
    return ""
