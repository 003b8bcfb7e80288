"""Deriving the time limit of a problem that states none, by timing its own submissions."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from judge.errors import JudgeError, shown
from judge.grading.builds import Builds
from judge.grading.judging import judge_case
from judge.grading.options import Options
from judge.grading.solution import ReadySolution, RunStyle
from judge.language.build import CompileError, processor
from judge.language.cache import note, recall, stamp
from judge.language.source import Source
from judge.language.toolchain import toolchain_for
from judge.problem.folder import hidden_fault
from judge.problem.model import Case, LimitRule, Problem
from judge.process.pool import Pool
from judge.process.worker import Worker
from judge.results.events import Event, Status
from judge.results.verdict import Verdict

_PROVISIONAL_SECONDS = 20.0


def derived_time_limit(problem: Problem, rule: LimitRule, builds: Builds, pool: Pool) -> float:
    # The measurement is cached, so only the options about confinement may affect it.
    given = builds.options
    plain = Options(allow=given.allow, no_sandbox=given.no_sandbox, reveal=given.reveal)

    def without_notes(event: Event) -> None:
        if not (isinstance(event, Status) and event.lasting):
            builds.emit(event)

    slowest = _slowest(problem, Builds(plain, builds.finder, without_notes), pool)
    steps = max(1, math.ceil(slowest * rule.multiplier / rule.resolution))
    limit = round(steps * rule.resolution, 6)
    if builds.finder.verifying:  # `run` shows it in its first line.
        basis = f"{rule.multiplier:g} times the slowest run of {slowest:.2f} s, rounded up"
        builds.emit(
            Status(f"the time limit of {problem.name} is {limit:g} s: {basis}", lasting=True)
        )
    return limit


def _bounding(problem: Problem, builds: Builds) -> Iterator[tuple[Source, list[Case]]]:
    """The submissions that can run here and must not time out, each with the cases concerned."""
    for path, submission in problem.submissions.items():
        rules = [rule for rule in submission.rules if rule.bounds_time_limit]
        cases = [case for case in problem.cases if any(rule.covers(case.name) for rule in rules)]
        if cases:
            with suppress(JudgeError):  # Judging it proper will report this.
                source = builds.source(path, problem)
                toolchain_for(source.language)
                yield source, cases


def _slowest(problem: Problem, builds: Builds, pool: Pool) -> float:
    """Kept until a file of the problem, a toolchain or the processor changes."""
    bounding = list(_bounding(problem, builds))
    files = [
        *map(str, problem.setting_files),
        *map(str, builds.finder.project(problem.project).setting_files),
        *(path for source, _ in bounding for path in source.files),
        *(toolchain_for(source.language).tool for source, _ in bounding),
        *(case.input for _, cases in bounding for case in cases),
    ]
    stamps = {path: stamp(path) for path in dict.fromkeys(files)}
    options = builds.options
    key = ("slowest run", processor(), stamps, len(files), options.allow, options.no_sandbox)
    known = recall(key)
    if isinstance(known, float):
        return known

    builds.emit(Status(f"timing the submissions of {problem.name} to derive its time limit"))
    generous = replace(problem, settings=replace(problem.settings, time_limit=_PROVISIONAL_SECONDS))
    jobs: list[tuple[ReadySolution, Case]] = []
    for source, cases in bounding:
        with suppress(CompileError):
            solution = builds.solution(pool.workers[0], source, generous)
            jobs += [(solution, case) for case in cases]
    endless: set[ReadySolution] = set()

    def seconds(worker: Worker, job: tuple[ReadySolution, Case]) -> float:
        solution, case = job
        if solution in endless:
            return 0.0
        result = judge_case(worker, solution, case, RunStyle())
        if result.verdict == Verdict.JE:
            is_hidden = options.conceals(problem, case)
            raise JudgeError(hidden_fault(case.input) if is_hidden else result.message)
        if result.verdict == Verdict.TLE:
            endless.add(solution)
            return 0.0
        return result.cpu_ms / 1000

    # A fault comes back as a value: raised in a worker, it would end the pool for other problems.
    def seconds_or_fault(worker: Worker, job: tuple[ReadySolution, Case]) -> float | JudgeError:
        try:
            return seconds(worker, job)
        except JudgeError as error:
            return error

    times = []
    for outcome in pool.map(seconds_or_fault, jobs):
        if isinstance(outcome, JudgeError):
            raise outcome
        times.append(outcome)
    if not any(times):
        raise JudgeError(
            f"{shown(problem.project)}: no accepted submission runs here, so the time limit "
            "cannot be derived. Pass --time-limit."
        )
    slowest = seconds(pool.workers[0], jobs[times.index(max(times))]) or max(times)
    note(key, slowest)
    return slowest
