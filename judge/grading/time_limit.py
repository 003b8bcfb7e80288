"""Deriving the time limit of an ICPC package that states none."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from judge.errors import JudgeError, shown
from judge.grading.judging import judge_case
from judge.grading.options import Options
from judge.grading.session import Bench, Session
from judge.language.build import CompileError, processor
from judge.language.cache import note, recall, stamp
from judge.language.source import Source
from judge.language.toolchain import toolchain_for
from judge.problem.folder import hidden_fault
from judge.problem.model import Case, Problem
from judge.process.worker import Worker
from judge.results.events import Status
from judge.results.verdict import Verdict

_PROVISIONAL_SECONDS = 20.0


def with_time_limit(session: Session, problem: Problem) -> Problem:
    rule, options = problem.limit_rule, session.options
    assert rule
    # The measurement is kept, so nothing of this command's may go into it but how it confines.
    plain = Options(
        verifying=options.verifying,
        reveal=options.reveal,
        jobs=options.jobs,
        allow=options.allow,
        no_sandbox=options.no_sandbox,
        digests=False,
    )
    with Session(plain, session.emit) as timing:
        needed = _slowest(timing, timing.problem_named(str(problem.project))) * rule.multiplier
    limit = max(1, math.ceil(needed / rule.resolution)) * rule.resolution
    return replace(problem, settings=replace(problem.settings, time_limit=limit))


def _bounding(session: Session, problem: Problem) -> Iterator[tuple[Source, list[Case]]]:
    """The submissions that can run here and must not time out, each with the cases concerned."""
    for path, submission in problem.submissions.items():
        with suppress(JudgeError):  # Judging it proper will report this.
            rules = [r for r in submission.rules if r.bounds_time_limit]
            if cases := [c for c in problem.cases if any(r.covers(c.name) for r in rules)]:
                toolchain_for((source := session.source(path, problem)).language)
                yield source, cases


def _slowest(session: Session, problem: Problem) -> float:
    """Kept until a file of the package, a toolchain or the processor changes."""
    bounding = list(_bounding(session, problem))
    files = [
        *(str(problem.project / name) for name in ("problem.yaml", "judge.toml")),
        *(path for source, _ in bounding for path in source.files),
        *(toolchain_for(source.language).tool for source, _ in bounding),
        *(case.input for _, cases in bounding for case in cases),
    ]
    stamps = {path: stamp(path) for path in dict.fromkeys(files)}
    options = session.options
    key = ("slowest run", processor(), stamps, len(files), options.allow, options.no_sandbox)
    if isinstance(known := recall(key), float):
        return known

    session.emit(Status(f"timing the submissions of {problem.name} to derive its time limit"))
    generous = replace(problem, settings=replace(problem.settings, time_limit=_PROVISIONAL_SECONDS))
    jobs: list[tuple[Bench, Case]] = []
    for source, cases in bounding:
        with suppress(CompileError):
            bench = session.bench(session.worker, source, generous)
            jobs += [(bench, case) for case in cases]
    endless: set[Bench] = set()

    def seconds(worker: Worker, job: tuple[Bench, Case]) -> float:
        if job[0] in endless:
            return 0.0
        result = judge_case(worker, *job)
        if result.verdict == Verdict.JE:
            is_hidden = options.conceals_secrets and problem.is_secret(job[1])
            raise JudgeError(hidden_fault(job[1].input) if is_hidden else result.message)
        if result.verdict == Verdict.TLE:
            endless.add(job[0])
            return 0.0
        return result.cpu_ms / 1000

    times = session.pool.map(seconds, jobs)
    if not any(times):
        raise JudgeError(
            f"{shown(problem.project)}: no accepted submission runs here, so the time limit "
            "cannot be derived. Pass --time-limit."
        )
    slowest = seconds(session.worker, jobs[times.index(max(times))]) or max(times)
    note(key, slowest)
    return slowest
