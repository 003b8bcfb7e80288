"""The two ways to judge solutions: `run`, which expects AC, and `verify`, which asks the folder."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from judge.errors import JudgeError, describe_error, did_you_mean, located, shown
from judge.grading.options import Options
from judge.grading.session import Session
from judge.language.build import CompileError
from judge.language.source import Source
from judge.problem.folder import require_sound
from judge.problem.lookup import Finder, NoProblem
from judge.problem.model import Problem
from judge.problem.places import absolute
from judge.problem.submission import BY_FOLDER
from judge.process.worker import Worker
from judge.results.baseline import against_baseline
from judge.results.confirming import timeouts_before_stopping
from judge.results.events import Status
from judge.results.expectation import ACCEPTED, Expectation
from judge.results.records import RunResult, SolutionResult
from judge.suite.schedule import Entry, judge_entries

Plan = tuple[Entry, Source]  # An entry before its solution is built.


class NothingSelected(JudgeError):
    """-k leaves none of a problem's cases."""


def judge_paths(session: Session, paths: Sequence[Path]) -> RunResult:
    """What cannot be judged raises JudgeError; when verifying, it joins the result's errors."""
    planner = Planner(session)
    if not session.options.verifying:
        return _judge(session, list(map(planner.plan, dict.fromkeys(map(absolute, paths)))), [])
    plans, errors, unselected = [], [], []
    for path in planner.discover(paths):
        try:
            plans.append(planner.plan(path))
        except NothingSelected as error:
            unselected.append(str(error))
        except NoProblem as error:
            errors.append(f"{error} If it is no solution, list it under `exclude` in judge.toml.")
        except (JudgeError, OSError) as error:
            errors.append(describe_error(error))
    return _judge(session, plans, errors + ([] if plans else unselected))


class Planner:
    """Works out each solution's problem, cases and expectation, without running it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._selection = cache(self._select)
        self._finder_of_run = Finder()

    def discover(self, paths: Sequence[Path]) -> list[Path]:
        from judge.problem import discovery

        finder = self._session.finder
        return discovery.find_solutions(paths or discovery.default_paths(), finder)

    def plan(self, path: Path) -> Plan:
        session, options = self._session, self._session.options
        problem = session.problem_of(path)
        source = session.source(path, problem)
        problem, places = self._selection(problem)
        settings = session.settings_for(source, problem)
        expectation = _expectation(path, problem) if options.verifying else ACCEPTED
        max_timeouts = timeouts_before_stopping(
            expectation,
            verifying=options.verifying,
            all_cases=options.all_cases,
            is_recorded=options.digests,
        )
        blank = SolutionResult(
            shown(path),
            problem.name,
            identity=f"{problem.name}:{os.path.relpath(path, problem.project)}",
            case_count=len(problem.cases),
            cases_folder=shown(problem.folder),
            language=source.language.name,
            author=_author(path, problem),
            time_limit=settings.time_limit,
            memory_limit=settings.memory_limit,
            expectation=expectation,
            tolerance=settings.comparison.tolerance,
            stops_at_tle=max_timeouts == 1,
            rerun=self._rerun_command(path, problem),
        )
        return Entry(blank, problem, places, None, max_timeouts), source

    def _select(self, problem: Problem) -> tuple[Problem, Sequence[int]]:
        places: Sequence[int] = range(len(problem.cases))
        if problem.cases and (patterns := self._session.options.patterns):
            names = [case.name for case in problem.cases]
            places = sorted({place for pattern in patterns for place in _matching(pattern, names)})
            if not places:
                advice = (
                    did_you_mean(patterns[0], names) or f" `{problem.command('show')}` lists them."
                )
                raise NothingSelected(
                    f"no case in {shown(problem.folder)} matches '{patterns[0]}'.{advice}"
                )
        require_sound(problem, tuple(problem.cases[place] for place in places))
        for note in problem.notes:
            self._session.emit(Status(note, lasting=True))
        return self._session.timed(problem), places

    def _rerun_command(self, path: Path, problem: Problem) -> str:
        options = self._session.options
        if options.verifying and options.cases is None:
            with suppress(JudgeError, OSError):
                if self._finder_of_run.for_solution(path).folder == problem.folder:
                    return _rerun_command(path, options)
            options = replace(options, cases=Path(shown(problem.folder)))
        return _rerun_command(path, options)


def built(session: Session, worker: Worker, plan: Plan) -> Entry:
    entry, source = plan
    try:
        return replace(entry, bench=session.bench(worker, source, entry.problem))
    except CompileError as error:
        blank = replace(entry.blank, compile_error=str(error), compile_hint=error.hint)
        return replace(entry, blank=blank)


def _judge(session: Session, plans: list[Plan], errors: list[str]) -> RunResult:
    options = session.options
    unsupported = [text for entry, _ in plans for text in entry.problem.unsupported]
    shares = [
        (_arranged(entry, number, options), source) for number, (entry, source) in enumerate(plans)
    ]

    def build(worker: Worker, plan: Plan) -> Entry | JudgeError:
        try:
            return built(session, worker, plan)
        except (JudgeError, OSError) as error:
            if not options.verifying:
                raise
            return JudgeError(located(error, plan[0].blank.solution))

    # Every shard builds every solution: only a build shows all the files that it includes.
    outcomes = session.pool.map(build, shares)
    work = _work_digest(session, plans) if options.shard else ""
    entries = [entry for entry in outcomes if isinstance(entry, Entry) and entry.places]
    results = judge_entries(session, entries)
    faults = [*errors, *(str(o) for o in outcomes if isinstance(o, JudgeError)), *unsupported]
    run = RunResult(tuple(results), tuple(dict.fromkeys(faults)), options.shard, work)
    return against_baseline(run, options.baseline) if options.baseline else run


def _arranged(entry: Entry, number: int, options: Options) -> Entry:
    places = entry.places
    if options.shard:
        from judge.results.shards import share_of

        places = share_of(places, number, options.shard)
    if first := options.first:
        places = sorted(places, key=lambda place: entry.problem.cases[place].name not in first)
    return replace(entry, blank=replace(entry.blank, index=number), places=places)


def _work_digest(session: Session, plans: list[Plan]) -> str:
    from judge.suite.fingerprint import Fingerprints, work_digest

    fingerprints = Fingerprints(session)
    parts = []
    for entry, source in plans:
        declared = session.problem_of(Path(entry.blank.solution))
        names = [entry.problem.cases[place].name for place in entry.places]
        fingerprint = fingerprints.digest(source, declared)
        parts.append((entry.blank.identity, entry.blank.expectation, names, fingerprint))
    return work_digest(parts)


def _matching(pattern: str, names: list[str]) -> list[int]:
    """A case's whole name selects just that case. Anything else may match part of a name."""
    if pattern in names:
        return [names.index(pattern)]
    return [
        place for place, name in enumerate(names) if pattern in name or fnmatchcase(name, pattern)
    ]


def _expectation(path: Path, problem: Problem) -> Expectation:
    submission = problem.submission(path)
    if submission.fault:
        raise JudgeError(submission.fault)
    return Expectation.of(submission)


def _author(path: Path, problem: Problem) -> str:
    folder = path.parent
    is_authors = folder.parent.name == "solutions" and folder.name not in (problem.name, *BY_FOLDER)
    return folder.name if is_authors else ""


def _rerun_command(path: Path, options: Options) -> str:
    name = shown(path)
    words = ["judge", "run", f"./{name}" if name.startswith("-") else name]
    valued = ("cases", "time_limit", "memory_limit", "compare", "tolerance", "checker", "language")
    for field in (*valued, "debug", "cold", "no_sandbox"):
        if (value := getattr(options, field)) is not None and value is not False:
            words += [f"--{field.replace('_', '-')}", *([str(value)] if field in valued else [])]
    for allowed in options.allow:
        words += ["--allow", str(allowed)]
    return shlex.join(words)
