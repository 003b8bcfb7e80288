"""Deriving the time limit of an ICPC package that states none."""

import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.expectation import matches
from judge.grading.judging import judge_case
from judge.grading.results import Status
from judge.grading.session import Bench, Session
from judge.grading.submissions import expectation_in, submissions_of
from judge.grading.verdict import Verdict
from judge.language.build import CompileError, processor
from judge.language.cache import remembered, stamp
from judge.problem.model import Case, Problem
from judge.problem.package import Package
from judge.process.worker import Worker

_PROVISIONAL_SECONDS = 20.0


def with_time_limit(session: Session, problem: Problem) -> Problem:
    """The measurement is kept until a file of the package, or the processor, changes."""
    package = problem.package
    if package is None or package.has_time_limit or session.options.time_limit is not None:
        return problem
    files: list[Path | str] = [
        *(package.root / name for name in ("problem.yaml", "judge.toml")),
        *sorted((package.root / "submissions").rglob("*")),
        *(path for case in problem.cases for path in (case.input, case.answer or "")),
    ]
    key = ("slowest accepted run", str(package.root), processor(), list(map(stamp, files)))
    needed = remembered(key, lambda: _slowest(session, problem, package)) * package.time_multiplier
    if package.is_legacy:
        limit = float(max(1, round(needed)))
    else:
        limit = max(1, math.ceil(needed / package.time_resolution)) * package.time_resolution
    return replace(problem, settings=replace(problem.settings, time_limit=limit))


def _slowest(session: Session, problem: Problem, package: Package) -> float:
    session.emit(Status(f"timing the submissions of {problem.name} to derive its time limit"))
    generous = replace(problem, settings=replace(problem.settings, time_limit=_PROVISIONAL_SECONDS))
    # The figure is kept, so it must not depend on this command's flags.
    plain = replace(session.options, language=None, debug=False, verbose=False, digests=False)
    with Session(plain, session.emit) as timing:
        timing.submissions = frozenset(str(path.resolve()) for path in submissions_of(package))
        jobs: list[tuple[Bench, Case]] = []
        for path in submissions_of(package):
            with suppress(JudgeError, CompileError):  # Judging it proper will report these.
                rules = [r for r in expectation_in(package, path).rules if r.bounds_time_limit]
                if rules:
                    bench = timing.bench(timing.worker, timing.source(path, generous), generous)
                    jobs += [
                        (bench, case)
                        for case in problem.cases
                        if any(matches(rule.cases, case.name) for rule in rules)
                    ]
        endless: set[Bench] = set()

        def seconds(worker: Worker, job: tuple[Bench, Case]) -> float:
            result = None if job[0] in endless else judge_case(worker, *job)
            if result and result.verdict == Verdict.TLE:
                endless.add(job[0])
            is_usable = result and result.verdict not in (Verdict.TLE, Verdict.JE)
            return result.cpu_ms / 1000 if result and is_usable else 0.0

        times = timing.pool.map(seconds, jobs)
        if not any(times):
            raise JudgeError(
                f"{shown(package.root)}: no accepted submission runs here, so the time limit "
                "cannot be derived. Pass --time-limit."
            )
        slowest = max(times)
        return seconds(timing.worker, jobs[times.index(slowest)]) or slowest
